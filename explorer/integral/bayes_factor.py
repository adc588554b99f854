"""The computed Bayes factor between two models, and where a score disagrees with it."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicHermiteSpline
from scipy.special import expit

from explorer.arrays import Floats
from explorer.integral.record import Evidence
from explorer.naive_bayes.selection import Contest

# A score this near 0 picks neither model. Rounding in N·f_Y stays below it.
INDIFFERENT = 1e-3


@dataclass(frozen=True, eq=False)
class BayesFactor:
    """ln(I₁/I₂) from the curves of a contest's two models, at the same increasing sizes."""

    contest: Contest
    first: Evidence
    second: Evidence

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

    def turns(self) -> list[tuple[float, int]]:
        """Each N at which the preference changes, with the model then preferred (1 or 2)."""
        sizes, preference = self._preference()
        sizes, signs = sizes[preference != 0], preference[preference != 0]
        changes = np.flatnonzero(signs[:-1] != signs[1:])
        return [
            (float(np.sqrt(sizes[i] * sizes[i + 1])), 1 if signs[i] < 0 else 2) for i in changes
        ]

    def wrong_ranges(self) -> dict[str, list[tuple[float, float]]]:
        """For each score, the ranges of N where it picks the model that the integral does not."""
        sizes, preference = self._preference()
        ranges = {}
        for name, score in self.contest.scores(sizes).items():
            edges = np.diff(score * preference < -INDIFFERENT, prepend=False, append=False)
            starts, stops = np.flatnonzero(edges).reshape(-1, 2).T
            ranges[name] = list(zip(sizes[starts].tolist(), sizes[stops - 1].tolist()))
        return ranges

    def _preference(self) -> tuple[Floats, Floats]:
        """±1 on a fine grid of sizes, or 0 where the factor is within two errors of even."""
        sizes = np.geomspace(self.sizes[0], self.sizes[-1], 601)
        values, errors = self.at(sizes), np.interp(np.log(sizes), np.log(self.sizes), self.errors)
        return sizes, np.sign(values) * (np.abs(values) > 2 * errors + INDIFFERENT)
