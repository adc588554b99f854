"""Which of a slider's notches a file holds, when it cannot afford them all."""

from collections.abc import Iterator

_FINE = 50  # with more notches than these, a slider is one for a probability


def notches_by_use(count: int, start: float) -> Iterator[int]:
    """Those of 0 … count − 1 that are not `start` itself, the most telling first.

    The ends come first, and then every tenth and every second notch, whose values are round. Each
    fills the widest gap. A fine start's neighbours come early, as they can leave a singularity.
    """
    taken = {start}

    def distance(notch: int) -> float:
        return min(abs(notch - other) for other in taken)

    every = range(count)
    neighbours = [notch for notch in every if abs(notch - start) <= 1 and count > _FINE]
    for group in ((0, count - 1), every[::10], neighbours, every[::2], every):
        while left := [notch for notch in group if notch not in taken]:
            notch = max(left, key=distance)
            taken.add(notch)
            yield notch
