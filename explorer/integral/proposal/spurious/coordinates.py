"""Coordinates for a small class beside features that are otherwise independent, with means x.

To second order its share t and means a gain τ·z(a) − τ²/2 in log-likelihood. Here τ = t·√(N·V), V
is the χ² distance that the class puts between the table and independence for each t², and z is the
score statistic, which is standard normal for any one a. The n + 1 coordinates are the probits of a
and of τ's level in a Weibull law. The other class's means b just make up the table's.

Everything here affects only how even the weights are.
"""

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from explorer.arrays import Floats
from explorer.integral.proposal.given import Counts
from explorer.naive_bayes.likelihood.two_classes import NEAREST, joined, split

_SCALE = 1.5  # of τ's law
_LEAST_ODDS = 1e-100
_FEWEST_CASES = 2  # that a class of τ = 1 has, however unlike the rest it is
_WIDER = (1.05, 2)  # b's variance over that with known classes: at t = 0, and its rise with t


class Coordinates:
    """Between (n + 1, M) coordinates with (n, M) standard scores of b, and points (a, b, t)."""

    def __init__(self, counts: Counts, class_prior: float) -> None:
        self.class_prior, self._shape = class_prior, min(class_prior, 1)  # as t^(α − 1) near 0
        self._size, self._means = counts.size, counts.means[:, None]
        self.x = (self._size * self._means + 1) / (self._size + 2)

    def distance(self, a: Floats) -> tuple[Floats, Floats]:
        """V = ∏(1 + δ²) − 1 − Σδ², and the terms δ² = (a − x)²/(x(1 − x))."""
        squares = (a - self.x) ** 2 / (self.x * (1 - self.x))
        return np.maximum((1 + squares).prod(axis=0) - 1 - squares.sum(axis=0), NEAREST), squares

    def points(self, coordinates: Floats, scores: Floats) -> tuple[Floats, Floats]:
        """Also ln of the density that standard normal coordinates would give them."""
        a = ndtr(coordinates[:-1]).clip(NEAREST, 1 - NEAREST)
        unit, level = self._unit(a), -log_ndtr(-coordinates[-1])
        odds = np.maximum(unit * level ** (1 / self._shape), _LEAST_ODDS)
        t = odds / (1 + odds)
        centre, spread = self._other_class(a, t)
        b = (1 / (1 + np.exp(-centre - spread * scores))).clip(NEAREST, 1 - NEAREST)
        return joined(a, b, t), self._log_density(odds, level, b, spread, scores)

    def of(self, points: Floats) -> tuple[Floats, Floats]:
        """The inverse of `points`: their coordinates, and the same density."""
        a, b, t = split(points)
        odds, (centre, spread) = t / (1 - t), self._other_class(a, t)
        level = (odds / self._unit(a)) ** self._shape
        scores = (np.log(b / (1 - b)) - centre) / spread
        coordinates = np.vstack([ndtri(a), _probit_of(level)])
        return coordinates, self._log_density(odds, level, b, spread, scores)

    def last(self, strength: Floats) -> Floats:
        """The last coordinate, for this τ."""
        return _probit_of((strength / _SCALE) ** self._shape)

    def _unit(self, a: Floats) -> Floats:
        """The odds t/(1 − t) at τ's scale."""
        return _SCALE * ((self._size * self.distance(a)[0]) ** -0.5 + _FEWEST_CASES / self._size)

    def _other_class(self, a: Floats, t: Floats) -> tuple[Floats, Floats]:
        """The mean and deviation of logit b, from the cases that the small class leaves."""
        cases = self._size * (1 - t)
        ones = np.clip(self._size * (self._means - t * a), 0, cases) + 1
        zeros = cases + 2 - ones
        variance = (_WIDER[0] + _WIDER[1] * t) * (cases + 2) / (ones * zeros)
        return np.log(ones / zeros), np.sqrt(variance)

    def _log_density(
        self, odds: Floats, level: Floats, b: Floats, spread: Floats, scores: Floats
    ) -> Floats:
        """a is uniform, the odds' `level` is exponential, and logit b is normal.

        As in the blow-up, a point stands for its label swap too, which halves its density.
        """
        per_share = self._shape * level * (1 + odds) ** 2 / odds
        widths = (np.sqrt(2 * np.pi) * spread * b * (1 - b)).prod(axis=0)
        return np.log(per_share / (2 * widths)) - level - (scores**2).sum(axis=0) / 2


def _probit_of(level: Floats) -> Floats:
    return -ndtri(np.exp(-level).clip(_LEAST_ODDS, 1 - NEAREST))
