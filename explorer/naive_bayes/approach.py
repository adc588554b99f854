"""Paths from a truth to a singular point, and the coefficients that lie on the way."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.naive_bayes.model import LINK_GAP, NaiveBayes, as_written
from explorer.naive_bayes.theory.theorems import Singularity, theorem_case
from explorer.naive_bayes.zero_set import strongest

# How many decades each path covers before it lands. Beyond, N = 10¹² cannot tell the difference.
DECADES = {"type1": 6, "type2": 4, "t0": 6}

# These affect which start is offered: the |a − b| of a link that `regular_start` adds.
_NEW_GAP, _LEAST_GAP = 0.75, 0.02  # as a share of the weakest link's, and at least


@dataclass(frozen=True)
class Path:
    """From `start` to a target of DECADES, for a model with these links."""

    start: NaiveBayes
    links: tuple[int, ...]
    target: str

    @property
    def shrinking(self) -> list[int]:
        """The features whose u goes to 0."""
        kept = strongest(self.start, self.links) if self.target == "type1" else ()
        return [] if self.target == "t0" else [i for i in self.links if i not in kept]

    @property
    def leads_somewhere(self) -> bool:
        """Whether the start is less singular than the target."""
        shared = len(set(self.links) & set(self.start.links))
        return shared >= (3 if self.target == "type1" else 2)

    @property
    def length(self) -> float:
        """The start's distance: t, or the largest |a − b| that shrinks."""
        gaps = 2 * np.abs(self.start.u[self.shrinking])
        return self.start.t if self.target == "t0" else float(gaps.max(initial=0))

    def at(self, left: float) -> NaiveBayes:
        """The truth with this share of the distance left: the start at 1, the target at 0.

        The case is decided exactly, so the arithmetic is exact too, and rounds only at its end.
        """
        start, share = self.start, as_written(left)
        if left == 1:
            return start
        if self.target == "t0":
            return NaiveBayes(start.a, start.b, float(share * as_written(start.t)))
        a, b = list(start.a), list(start.b)
        for i in self.shrinking:
            x = start.exact_mean(i)
            a[i], b[i] = (float(x + share * (as_written(end) - x)) for end in (a[i], b[i]))
            if left and a[i] == b[i]:  # that rounding must not land early
                a[i], b[i] = math.nextafter(a[i], start.a[i]), math.nextafter(b[i], start.b[i])
        return NaiveBayes(a, b, start.t)


def regular_start(truth: NaiveBayes, links: tuple[int, ...]) -> NaiveBayes:
    """A nearby truth with three or more features, in which the class moves all of `links`."""
    t = truth.t if 0 < truth.t < 1 else 0.5
    model = NaiveBayes(truth.a, truth.b, t).resized(max(truth.n, 3))
    # New links are the weakest, so that the way to type 1 leads back to the truth.
    gap = min([LINK_GAP, *(2 * _NEW_GAP * abs(model.u[i]) for i in model.links)])
    for i in {*links, *range(truth.n, model.n)} - set(model.links):
        model = model.with_link_toggled(i, max(gap, _LEAST_GAP))
    return model


def levels(n: int, linked: int, class_prior: float) -> dict[Singularity, Fraction]:
    """The coefficients that this model can have. Where two agree, the less singular is kept."""
    found: dict[Fraction, Singularity] = {}
    for shared in (3, 2, 0):
        if shared <= linked:
            case = theorem_case(n, linked, shared, class_prior)
            found.setdefault(case.coefficient, case.singularity)
    return {singularity: level for level, singularity in found.items()}
