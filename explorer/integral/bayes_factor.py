"""The computed Bayes factor between two models, and where a score disagrees with it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicHermiteSpline
from scipy.special import expit

from explorer.arguments import Links
from explorer.arrays import Floats
from explorer.integral.curve import evidence
from explorer.integral.record import SIZES, Evidence
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.selection import Contest, choice

_FINE_SIZES = 601  # affects how exactly a change of preference is placed


@dataclass(frozen=True, eq=False)
class BayesFactor:
    """ln(I₁/I₂) from the curves of a contest's two models, at the same increasing sizes.

    `constants` holds the models' O(1) terms, as far as they are known.
    """

    contest: Contest
    first: Evidence
    second: Evidence
    constants: tuple[float | None, ...] = ()

    def scores(self, sizes: Floats) -> dict[str, Floats]:
        return self.contest.scores(sizes, self.constants)

    @property
    def sizes(self) -> Floats:
        return self.first.sizes

    @property
    def errors(self) -> Floats:
        different = self.contest.first != self.contest.second
        return different * np.hypot(self.first.standard_error, self.second.standard_error)

    def at(self, sizes: Floats) -> Floats:
        """Between the computed sizes, a cubic through their values and slopes."""
        excess = self.first.excess - self.second.excess
        slope = self.second.effective_penalty - self.first.effective_penalty
        nodes, kept = np.unique(np.log(self.sizes), return_index=True)
        spline = CubicHermiteSpline(nodes, excess[kept], slope[kept])
        return sizes * self.contest.fit_gap + spline(np.log(sizes))

    def probability(self, place: int) -> tuple[float, float]:
        """P(first | data) under equal prior odds at one of the sizes, and its standard error."""
        share = float(expit(self.at(self.sizes)[place]))
        return share, share * (1 - share) * float(self.errors[place])

    def preference(self, sizes: Floats) -> Floats:
        """The integral's `choice` at each size."""
        errors = np.interp(np.log(sizes), np.log(self.sizes), self.errors)
        return choice(self.at(sizes), errors)

    def wrong(self, sizes: Floats) -> dict[str, NDArray[np.bool_]]:
        """For each score, whether it picks one model and the integral the other."""
        preference, scores = self.preference(sizes), self.scores(sizes)
        return {name: choice(score) * preference < 0 for name, score in scores.items()}

    def turns(self) -> list[tuple[float, int]]:
        """Each N at which the preference changes, with the model then preferred (1 or 2)."""
        sizes = self._fine_sizes()
        preference = self.preference(sizes)
        sizes, signs = sizes[preference != 0], preference[preference != 0]
        changes = np.flatnonzero(signs[:-1] != signs[1:])
        return [
            (float(np.sqrt(sizes[i] * sizes[i + 1])), 1 if signs[i] < 0 else 2) for i in changes
        ]

    def wrong_ranges(self) -> dict[str, list[tuple[float, float]]]:
        """For each score, the ranges of N where it picks the model that the integral does not."""
        sizes, ranges = self._fine_sizes(), {}
        for name, wrong in self.wrong(sizes).items():
            edges = np.diff(wrong, prepend=False, append=False)
            starts, stops = np.flatnonzero(edges).reshape(-1, 2).T
            ranges[name] = list(zip(sizes[starts].tolist(), sizes[stops - 1].tolist()))
        return ranges

    def _fine_sizes(self) -> Floats:
        return np.geomspace(self.sizes[0], self.sizes[-1], _FINE_SIZES)


def bayes_factor(
    truth: NaiveBayes, first: Links, second: Links, sizes: Iterable[float] = SIZES, seed: int = 0
) -> BayesFactor:
    """Of the model with the `first` links over that with the `second`, at two or more sizes."""
    contest = Contest.checked(truth, first, second)
    one = evidence(truth, sizes, contest.first, seed)
    if len({*one.sizes}) < 2:
        raise ValueError("sizes must hold at least two different sample sizes.")
    other = evidence(truth, one.sizes, contest.second, seed)
    constants = tuple(own.constant for own in contest.penalties or ())
    return BayesFactor(contest, one.in_order(), other.in_order(), constants)
