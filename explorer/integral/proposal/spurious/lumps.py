"""An adaptive mixture of Gaussians: one on each peak found, and two around the origin.

It only shapes a proposal. The update is that of Cappé et al. (2008), with every estimate shrunk
toward its old value. A Gaussian's exponent is linear in the monomials 1, y_i and y_i·y_j, so the
densities and the update are one matrix product each.
"""

import numpy as np

from explorer.arrays import Floats

# These affect only the speed.
_MOST_PEAKS, _APART = 16, 1.2
_FIRST_SPREADS = (0.6, 0.75, 1)  # of a peak's lump, the central one and the wide one, which stays
_FIRST_SHARES = (0.55, 0.25, 0.2)  # of all peaks together, and of those two
_TRUST, _LOWEST = 0.2, -10  # the power of a peak's height in its share, and the least log height
_KEPT_SHARE = 0.15  # of the draws, that follow the first shares
_MEAN_MEMORY, _SHAPE_MEMORY = 2.5, 10  # the old values count as this many draws
_SHARE_MEMORY = 0.3
_WIDER = 1.15  # times the covariances
_TINY = 1e-300


class Lumps:
    """On the highest of these (d, M) points that lie apart. `heights` are log densities."""

    def __init__(self, points: Floats, heights: Floats) -> None:
        peaks: list[int] = []
        d, left = len(points), np.argsort(-heights)
        while len(left) and len(peaks) < _MOST_PEAKS:
            peaks.append(left[0])
            left = left[np.linalg.norm(points[:, left] - points[:, left[:1]], axis=0) > _APART]
        own = np.exp(_TRUST * np.maximum(heights[peaks] - heights[peaks[0]], _LOWEST))
        self._first_shares = np.append(_FIRST_SHARES[0] * own / own.sum(), _FIRST_SHARES[1:])
        self._means = np.vstack([points.T[peaks], np.zeros((2, d))])
        spreads = np.repeat(_FIRST_SPREADS, [len(peaks), 1, 1])
        self._covariances = spreads[:, None, None] ** 2 * np.eye(d)
        self._rows, self._columns = np.tril_indices(d + 1)
        self._set(self._first_shares)

    def draw(self, levels: Floats, normals: Floats) -> Floats:
        """(d, M) points from as many standard normal ones. Rising `levels` pick their lumps."""
        ends, points = np.searchsorted(levels, np.cumsum(self._used)), np.empty_like(normals)
        for mean, factor, own in zip(self._means, self._factors, map(slice, [0, *ends], ends)):
            points[:, own] = factor @ normals[:, own] + mean[:, None]
        return points

    def log_ratio(self, points: Floats) -> Floats:
        """ln of the mixture's density over the standard normal's."""
        return np.log(self._joints(points)[1].sum(axis=0) + _TINY)

    def adapt(self, points: Floats, weights: Floats) -> None:
        """Move each lump toward the weighted points that it explains."""
        monomials, claims = self._joints(points)
        claims *= weights / (claims.sum(axis=0) + _TINY)
        totals = claims.sum(axis=1) + _TINY
        worth = totals**2 / (claims @ weights + _TINY)
        worth[-1] = 0
        moments = np.empty((len(totals), len(points) + 1, len(points) + 1))
        packed = claims @ monomials.T / totals[:, None]
        moments[:, self._rows, self._columns] = moments[:, self._columns, self._rows] = packed
        found = moments[:, 1:, 0]
        self._means += (worth / (worth + _MEAN_MEMORY))[:, None] * (found - self._means)
        around = moments[:, 1:, 1:] - _squares(found) + _squares(found - self._means)
        trust = (worth / (worth + _SHAPE_MEMORY))[:, None, None]
        self._covariances += trust * (around - self._covariances)
        self._set(_SHARE_MEMORY * self._shares + (1 - _SHARE_MEMORY) * totals / totals.sum())

    def _set(self, shares: Floats) -> None:
        self._shares = shares
        self._used = (1 - _KEPT_SHARE) * shares + _KEPT_SHARE * self._first_shares
        self._factors = np.linalg.cholesky(_WIDER * self._covariances)
        # Twice the exponent is a quadratic form in (1, y): |y|² − |standard @ (1, y)|² + constant.
        inverse = np.linalg.inv(self._factors)
        standard = np.concatenate([-inverse @ self._means[..., None], inverse], axis=2)
        forms = np.eye(standard.shape[2]) - standard.mT @ standard
        forms[:, 0, 0] += 2 * np.log(self._used * np.einsum("kii->ki", inverse).prod(axis=1)) - 1
        halves = np.where(self._rows == self._columns, 0.5, 1)
        self._exponents = halves * forms[:, self._rows, self._columns]

    def _joints(self, points: Floats) -> tuple[Floats, Floats]:
        """The monomials, and each lump's part of the ratio."""
        terms = np.vstack([np.ones(points.shape[1]), points])
        monomials = np.empty((len(self._rows), points.shape[1]))
        for i, term in enumerate(terms):
            np.multiply(term, terms[: i + 1], out=monomials[i * (i + 1) // 2 :][: i + 1])
        return monomials, np.exp(self._exponents @ monomials)


def _squares(vectors: Floats) -> Floats:
    return vectors[:, :, None] * vectors[:, None]
