"""Coordinates in which a posterior is close to a few Gaussians.

In each chart, `of` gives the coordinates of points, and `points` is its inverse. Both also give the
log density of the prior in the coordinates, which is −∞ where they stand for no point.
"""

import numpy as np
from scipy.special import gammaln, ndtr, ndtri

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.classes import Likelihood

_TINY = 1e-100  # keeps a probability from being 0


class Probits:
    """Each simplex is broken like a stick: an entry takes a fraction of what the earlier ones left.

    The probits of those fractions have no walls, and are nearly normal under a uniform prior. The
    first K − 1 are those of the shares.
    """

    def __init__(self, likelihood: Likelihood) -> None:
        self._likelihood, classes = likelihood, likelihood.classes
        self._shape = likelihood.cells + 1, classes
        places = np.arange(np.prod(self._shape)).reshape(self._shape)
        # Simplices with equally many entries go together, as (entries, simplices) places.
        self._groups = [places[-1][:, None]]
        for many in np.unique(likelihood.values):
            cells = likelihood.edges[:-1][likelihood.values == many] + np.arange(many)[:, None]
            self._groups.append(places[cells].reshape(many, -1))
        self._log_prior = classes * gammaln(likelihood.values).sum() + gammaln(classes)

    def of(self, points: Floats) -> tuple[Floats, Floats]:
        count = points.shape[2]
        flat, found, log_prior = points.reshape(-1, count), [], np.full(count, self._log_prior)
        for group in self._groups:
            left = flat[group[-1]]
            own = np.empty((len(group) - 1, *left.shape))
            for place in reversed(range(len(own))):
                entry = flat[group[place]]
                whole = entry + left
                own[place] = np.copysign(ndtri(np.minimum(entry, left) / whole), entry - left)
                left = whole
                if place:
                    log_prior += np.log(left).sum(axis=0)
            found.append(own.reshape(-1, count))
        coordinates = np.vstack(found)
        return coordinates, log_prior + _log_normal(coordinates)

    def points(self, coordinates: Floats) -> tuple[Floats, Floats]:
        count, start = coordinates.shape[1], 0
        flat = np.empty((np.prod(self._shape), count))
        log_prior = self._log_prior + _log_normal(coordinates)
        for group in self._groups:
            left = np.ones((group.shape[1], 1))
            for place, entries in enumerate(group[:-1]):
                own, start = coordinates[start : start + len(entries)], start + len(entries)
                if place:
                    log_prior += np.log(left).sum(axis=0)
                lesser = ndtr(-np.abs(own))
                flat[entries] = left * np.where(own < 0, lesser, 1 - lesser) + _TINY
                left = left * np.where(own < 0, 1 - lesser, lesser) + _TINY
            flat[group[-1]] = left
        return flat.reshape(*self._shape, count), log_prior


class Means(Probits):
    """Many cases fix the means x = Σ share·profile far more tightly than anything else.

    So x takes the place of the last class's profile, which should be the largest class's.
    """

    def of(self, points: Floats) -> tuple[Floats, Floats]:
        points = points.copy()
        points[:-1, -1] = np.einsum("ckm,km->cm", points[:-1], points[-1])
        coordinates, log_prior = super().of(points)
        return coordinates, log_prior - self._free * np.log(points[-1, -1])

    def points(self, coordinates: Floats) -> tuple[Floats, Floats]:
        points, log_prior = super().points(coordinates)
        points[:-1, -1] -= np.einsum("ckm,km->cm", points[:-1, :-1], points[-1, :-1])
        points[:-1, -1] /= points[-1, -1]
        return self._inside(points, log_prior - self._free * np.log(points[-1, -1]))

    @property
    def _free(self) -> int:
        return self._likelihood.cells - self._likelihood.n

    def _inside(self, points: Floats, log_prior: Floats) -> tuple[Floats, Floats]:
        inside = points.min(axis=(0, 1)) > 0
        points = self._likelihood.normalised(np.where(inside, points, 1))
        return points, np.where(inside, log_prior, -np.inf)


class Covariances(Means):
    """For two classes near a type 1 singularity, where the posterior is a thin curved sheet.

    The sheet is flat in t, x, the `pivot` cell's a, and the other cells' covariances with it.
    With d = a − b, those are t(1 − t)·d_pivot·d. Each feature leaves one cell out.
    """

    def __init__(self, likelihood: Likelihood, pivot: int) -> None:
        super().__init__(likelihood)
        self._pivot, self._implied = pivot, likelihood.edges[1:] - 1
        self._implied -= self._implied == pivot
        self._kept = np.delete(np.arange(likelihood.cells), self._implied)
        self._others = self._kept[self._kept != pivot]

    def of(self, points: Floats) -> tuple[Floats, Floats]:
        (a, b), (t, rest) = points[:-1].swapaxes(0, 1), points[-1]
        probits = ndtri(np.vstack([t, a[self._pivot], (t * a + rest * b)[self._kept]]))
        lever = t * rest * (a - b)[self._pivot]
        coordinates = np.vstack([probits, lever * (a - b)[self._others]])
        return coordinates, self._log_density(probits, lever, rest)

    def points(self, coordinates: Floats) -> tuple[Floats, Floats]:
        probits, covariances = np.split(coordinates, [self._free + 2])
        t, rest = ndtr(probits[0]) + _TINY, ndtr(-probits[0]) + _TINY
        x, d = np.zeros((2, self._likelihood.cells, len(t)))
        x[self._kept] = ndtr(probits[2:])
        d[self._pivot] = (ndtr(probits[1]) - x[self._pivot]) / rest
        lever = t * rest * d[self._pivot]
        d[self._others] = covariances / np.where(lever == 0, _TINY, lever)
        x[self._implied] = 1 - self._likelihood.feature_sums(x)
        d[self._implied] = -self._likelihood.feature_sums(d)
        points = np.stack([np.vstack([x + rest * d, t]), np.vstack([x - t * d, rest])], axis=1)
        return self._inside(points, self._log_density(probits, lever, rest))

    def _log_density(self, probits: Floats, lever: Floats, rest: Floats) -> Floats:
        log_stretch = np.log(rest) + len(self._others) * np.log(np.abs(lever) + _TINY)
        return self._log_prior + _log_normal(probits) - log_stretch


def _log_normal(coordinates: Floats) -> Floats:
    squares = np.einsum("im,im->m", coordinates, coordinates)
    return -(squares + len(coordinates) * np.log(2 * np.pi)) / 2
