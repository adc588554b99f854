"""Each score's ln Bayes factor over two parameters of the truth, and where the scores disagree."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.arguments import Links, checked_choice, checked_number
from explorer.arrays import Floats
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.selection import Contest, disagree

_LINKED = 1 / np.pi  # any value that no parameter is typed as, so that it cuts no link
_LARGEST = 1e12  # beyond this N, the rounding in a gap in fit would show
# These affect the map's resolution.
_CELLS = 31
_LINES_PER_CELL = 3  # along which the band is sought; enough for its points to merge on screen


@dataclass(frozen=True)
class ScoreMap:
    """Each score's ln Bayes factor, with rows for `y` and columns for `x`. NaN is pending.

    The scores disagree in a band that narrows as ln N / N, and soon slips between the cells'
    centres. `band` holds points (x, y) along it.
    """

    x: str
    y: str
    grid: Floats
    scores: dict[str, Floats]
    band: tuple[tuple[float, float], ...]
    contest: Contest
    size: float


def map_scores(
    truth: NaiveBayes, first: Links, second: Links, x: str, y: str, size: float
) -> ScoreMap:
    """The finished map over two parameters, such as "b4" and "t", for models with these links."""
    contest = Contest.checked(truth, first, second)
    across = checked_choice(x, "x", truth.parameters)
    up = checked_choice(y, "y", [name for name in truth.parameters if name != x])
    rows = score_map(contest, across, up, checked_number(size, "size", 1, _LARGEST))
    return deque(rows, maxlen=1)[0]


def score_map(contest: Contest, x: str, y: str, size: float) -> Iterator[ScoreMap]:
    """Vary two parameters over the centres of a grid. Yields the map after each row."""
    grid, lines = _centres(_CELLS), _centres(_CELLS * _LINES_PER_CELL).reshape(_CELLS, -1)
    names = ("bic", "adjusted", "refined")
    scores = np.full((len(names), len(grid), len(grid)), np.nan)
    band: list[tuple[float, float]] = []
    for row, height in enumerate(grid):
        for column, width in enumerate(grid):
            cell = contest.with_parameter(y, height).with_parameter(x, width)
            found = cell.scores(np.array(size))
            scores[:, row, column] = [found.get(name, np.nan) for name in names]
        for line in lines[row].tolist():
            band += [(at, line) for at in _disputed(contest.with_parameter(y, line), x, size)]
            band += [(line, at) for at in _disputed(contest.with_parameter(x, line), y, size)]
        yield ScoreMap(x, y, grid, dict(zip(names, scores.copy())), tuple(band), contest, size)


def _centres(count: int) -> Floats:
    return (np.arange(count) + 0.5) / count


def _disputed(contest: Contest, name: str, size: float) -> list[float]:
    """Values of one parameter at which the scores disagree, from each crossing of the band."""

    def disputed(value: float) -> bool:
        scores = partial(contest.with_parameter(name, value).scores, np.array(size))
        return bool(disagree(scores(constants=())) or disagree(scores()))  # constants are slow

    # Without their constants, the penalties are the same at every value that cuts no link.
    usual = contest.with_parameter(name, _LINKED)
    found = []
    for value in _solved(contest, name, _splitting_gaps(usual, size, constants=False)):
        if not disputed(value):  # only the constants can part the scores, a little to one side
            gaps = _splitting_gaps(contest.with_parameter(name, value), size, constants=True)
            value = min(_solved(contest, name, gaps), key=lambda at: abs(at - value), default=value)
        found.append(value)
    # With very weak links no gap in fit is that large, yet the constants can differ at a tie.
    return list(filter(disputed, found or contest.solve(name)))


def _solved(contest: Contest, name: str, gaps: list[float]) -> list[float]:
    return [value for gap in gaps for value in contest.solve(name, gap)]


def _splitting_gaps(contest: Contest, size: float, constants: bool) -> list[float]:
    """Gaps in fit at which the highest and the lowest score would have opposite signs."""
    scores = np.array(list(contest.scores(np.array(size), None if constants else ()).values()))
    low, high = contest.fit_gap - np.array([scores.max(), scores.min()]) / size
    # The gap may only touch 0, as it does where a link vanishes. So each side of 0 gets its own.
    return [low / 2, high / 2] if low < 0 < high else [(low + high) / 2]
