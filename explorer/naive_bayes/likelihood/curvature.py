"""The gradient and the information matrix of the log-likelihood, at many points at once.

The square roots z of a simplex's probabilities lie on a sphere. A step δ along it changes ln p by
2δ/z − δ²/z² − |δ|². In the logarithms, the gradient of ln L is the totals T, and its Hessian is
their covariance C over the unknown classes (Louis 1982). So with n cases in the simplex,

    gradient = 2T/z,    information = diag(2T/z² + 2n) − 4·C/(z·zᵀ).
"""

from itertools import combinations

import numpy as np

from explorer.arrays import Floats, blocks
from explorer.naive_bayes.likelihood.classes import Likelihood

_FEWEST_CASES = 1e-9  # that an empty class is scaled by


class Curvature:
    """`gradient` is (M, d), and `information` (M, d, d), at points with no probability of 0.

    Their d directions are scaled so that the information would be 1 if the classes were observed.
    """

    def __init__(self, likelihood: Likelihood, points: Floats) -> None:
        self._likelihood, self._roots = likelihood, np.sqrt(points)
        totals = likelihood.evaluate(points, with_values=False)[1]
        answered = likelihood.feature_sums(totals[:-1])[likelihood.feature_of]
        cases = np.vstack([answered, np.broadcast_to(totals[-1].sum(axis=0), totals[-1:].shape)])
        z, totals, cases = (a.reshape(-1, points.shape[2]).T for a in (self._roots, totals, cases))
        self._basis = self._tangents(z) / np.sqrt(4 * cases + _FEWEST_CASES)[..., None]
        self.gradient = np.vecmat(2 * (totals / z - cases * z), self._basis)
        full = _covariances(likelihood, points) * (-4 / z)[..., None] / z[:, None]
        np.einsum("mii->mi", full)[:] += 2 * (totals / z**2 + cases)
        self.information = self._basis.mT @ full @ self._basis

    def moved(self, steps: Floats) -> Floats:
        """The points after these (M, d) steps."""
        roots = self._roots + np.matvec(self._basis, steps).T.reshape(self._roots.shape)
        return self._likelihood.normalised(roots**2)

    def _tangents(self, z: Floats) -> Floats:
        """Orthonormal directions: the other axes, reflected as a simplex's first is onto −z."""
        likelihood, classes = self._likelihood, self._likelihood.classes
        firsts = likelihood.edges[likelihood.feature_of, None] * classes + np.arange(classes)
        first = np.append(firsts, [likelihood.cells * classes] * classes)
        is_first = first == np.arange(len(first))
        mirror, others = z + is_first, np.flatnonzero(~is_first)
        together = first[:, None] == first[others]
        products = mirror[..., None] * (z / mirror[:, first])[:, None, others]
        return np.eye(len(first))[:, others] - together * products


def _covariances(likelihood: Likelihood, points: Floats) -> Floats:
    """C, from Σ_x count(x)·r_k·r_l·y·yᵀ for each pair of classes.

    Here r is P(class | x), and y holds the indicators of x.
    """
    rows, classes, count = points.shape
    pairs = list(combinations(range(classes), 2))
    (first, second), logs = np.transpose(pairs), np.log(points).T
    sums = np.zeros((count, len(pairs), rows, rows))
    for part in blocks(len(likelihood.counts), count * len(pairs) * rows // 4 + 1):
        indicators = likelihood.indicators(part)
        memberships = logs @ indicators.T
        memberships = np.exp(memberships - memberships.max(axis=1, keepdims=True))
        memberships /= memberships.sum(axis=1, keepdims=True)
        counts = likelihood.counts[part].reshape(len(indicators), -1).T[:, None]
        weights = counts * memberships[:, first] * memberships[:, second]
        weighted = np.ascontiguousarray(indicators.T) * weights[:, :, None]
        sums += (weighted.reshape(-1, len(indicators)) @ indicators).reshape(sums.shape)
    found = np.zeros((count, rows, classes, rows, classes))
    for block, (k, other) in zip(sums.swapaxes(0, 1), pairs):
        found[:, :, k, :, other] = found[:, :, other, :, k] = -block
        found[:, :, k, :, k] += block
        found[:, :, other, :, other] += block
    return found.reshape(count, rows * classes, -1)
