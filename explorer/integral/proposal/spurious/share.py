"""The share of the integrand f that this proposal q takes over from the blow-up.

It takes f·c·q/(f + c·q), for a c some times the integral. That is nearly all of f wherever q covers
it, and its weights stay below c. The rest, f²/(f + c·q), is left to the blow-up. The two add up to
f whatever q and c are, so a poor q costs time and nothing else.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy.special import log_expit, ndtri

from explorer.arrays import Floats, Integers
from explorer.integral.importance import Draws, Estimates, PriorAndLoss, effective_share, integrate
from explorer.integral.proposal.given import Counts
from explorer.integral.proposal.sobol import sobol_points
from explorer.integral.proposal.spurious.coordinates import Coordinates
from explorer.integral.proposal.spurious.lumps import Lumps
from explorer.integral.proposal.spurious.search import climbed_starts
from explorer.naive_bayes.likelihood.full_table import divergences
from explorer.naive_bayes.likelihood.two_classes import NEAREST

# These affect the error bars. A table is taken on from these sizes, by its number of features,
_LEAST_SIZES = {6: 1000, 7: 10, 8: 10, 9: 5, 10: 5}
_CLEAR = 60  # if the χ² of its pairs of features is no more than this above that of pure noise,
_GAIN = 1  # and a class could gain this in ln L: from noise, or from more than pairs of features
# These affect only the speed.
_TRAINED = 0.08  # the effective share at which the pilots may end, from the second on
_PILOTS = (1024, 2048, 2048, 2048, 4096)
_BATCHES = [2048 * factor for factor in (1, 1, 1, 1, 2, 4, 8, 16, 32)]
_CAP = 100  # c over the last pilot's integral
_OWN_TOLERANCE = 0.85  # times the tolerance of the whole
_PIECE = 2048  # draws at a time


class SpuriousClasses:
    """Trained on creation, for those of the tables whose noise can hold such a class."""

    def __init__(
        self, tables: list[Counts], class_prior: float, integrand: PriorAndLoss, rng: Generator
    ) -> None:
        self._integrand, self._integrals, self._n = integrand, len(tables), len(tables[0].means)
        rows = [row for row, counts in enumerate(tables) if _can_hold(counts, class_prior)]
        self._spaces = {row: Coordinates(tables[row], class_prior) for row in rows}
        self._lumps = {row: self._first_lumps(tables[row], row, rng) for row in self._spaces}
        self._log_caps: dict[int, float] = {}
        for pilot, count in enumerate(_PILOTS):
            if not rows:
                break
            batches = self._batches(rows, count, rng)
            rows = [own[0] for own in batches if self._learn(*own) < _TRAINED or not pilot]

    def integrate(self, tolerance: float, rng: Generator) -> Estimates | None:
        """The share of each integral, which is 0 for other tables. None if all are others."""
        if not self._spaces:
            return None
        own, rows = _OWN_TOLERANCE * tolerance, np.array([*self._spaces])
        return integrate(self._integrand, self.draw, self._integrals, _BATCHES, own, rng, rows=rows)

    def rest(self, points: Floats, row: int) -> tuple[Floats | float, Floats]:
        """The integrand without the share."""
        log_prior, loss = self._integrand(points, row)
        if row not in self._spaces:
            return log_prior, loss
        coordinates, log_density = self._spaces[row].of(points.reshape(len(points), -1))
        log_density += self._lumps[row].log_ratio(coordinates)
        log_weights = log_prior - loss - log_density.reshape(loss.shape)
        return log_prior + log_expit(log_weights - self._log_caps[row]), loss

    def draw(self, rows: Integers, count: int, rng: Generator) -> Iterator[Draws]:
        if not (taken := [row for row in rows.tolist() if row in self._spaces]):
            return
        for row, *parts in self._batches(taken, count, rng):
            for piece in zip(*(np.split(part, count // _PIECE, axis=1) for part in parts)):
                points, log_density = self._placed(row, *piece)
                yield Draws(row, points[:, None], log_density[None], self._log_caps[row])

    def _first_lumps(self, counts: Counts, row: int, rng: Generator) -> Lumps:
        starts = climbed_starts(counts, self._spaces[row], rng)
        points, log_density = self._spaces[row].points(starts, np.zeros_like(starts[1:]))
        heights = self._log_weights(points, log_density, row) - (starts**2).sum(axis=0) / 2
        return Lumps(starts, heights)

    def _learn(self, row: int, coordinates: Floats, scores: Floats) -> float:
        """Adapt to a pilot, and set the cap by it. Returns its effective share."""
        log_weights = self._log_weights(*self._placed(row, coordinates, scores), row)
        weights = np.exp(log_weights - log_weights.max())
        self._log_caps[row] = np.log(_CAP * weights.mean()) + log_weights.max()
        weights = weights.clip(max=weights.mean() * np.sqrt(len(weights)))
        self._lumps[row].adapt(coordinates, weights)
        return float(effective_share(weights))

    def _batches(
        self, rows: list[int], count: int, rng: Generator
    ) -> Iterator[tuple[int, Floats, Floats]]:
        """Each row's coordinates and scores of b, all from one set of random numbers."""
        uniforms = sobol_points(2 * self._n + 2, count, rng)
        order = np.argsort(uniforms[0])
        levels, back = uniforms[0, order], np.argsort(order)
        normals, scores = np.split(ndtri(uniforms[1:]), [self._n + 1])
        normals = normals.take(order, axis=1)
        for row in rows:
            yield row, self._lumps[row].draw(levels, normals).take(back, axis=1), scores

    def _placed(self, row: int, coordinates: Floats, scores: Floats) -> tuple[Floats, Floats]:
        """Whole points and their log density. One whose class is not the smaller has no weight."""
        points, log_density = self._spaces[row].points(coordinates, scores)
        log_density += self._lumps[row].log_ratio(coordinates)
        return points, np.where(points[-1] <= 0.5, log_density, np.inf)

    def _log_weights(self, points: Floats, log_density: Floats, row: int) -> Floats:
        log_prior, loss = self._integrand(points[:, None], row)
        return (log_prior - loss - log_density)[0]


def _can_hold(counts: Counts, class_prior: float) -> bool:
    n = len(counts.means)
    if counts.size < _LEAST_SIZES.get(n, math.inf):
        return False
    if 2 * class_prior > n:  # the prior's mass along a ridge t·d² = const goes as d^(n − 2α)
        return False
    x = counts.means.clip(NEAREST, 1 - NEAREST)
    products = np.outer(x * (1 - x), x * (1 - x))
    chi_squared = counts.size * (counts.covariances**2 / products).sum() / 2
    if chi_squared > math.comb(n, 2) + _CLEAR:
        return False
    unlinked = divergences(counts.table, np.concatenate([x, x, [0.5]])[:, None])[0]
    return bool(max(counts.size * counts.least, counts.size * unlinked - chi_squared / 2) > _GAIN)
