"""Where the search for the other features' peak begins. It affects only the speed."""

import numpy as np

from explorer.arrays import Floats
from explorer.compiled import kernel
from explorer.integral.proposal.given import FEATURE, REACH, A, B, Counts, T, inside, other

_ADDED_CASES = 4  # half of them ones, which keep x off the walls
_MOST_FOLLOWING = 0.7  # how far x follows the pivot's mean, in units of its variance
_FLAT_PRECISION = 8  # that of a uniform d, times its range squared
_MARGIN = 0.7  # of d from its walls, in standard deviations


@kernel
def starting_values(counts: Counts, pivots: Floats) -> Floats:
    """Each feature's mean x is the table's, and its d = a − b solves Cov(X_p, X) = t(1 − t)·d_p·d.

    Both are shrunk toward the middle of their range, which for d is Eq. 23 within the chart.
    """
    k, count, size = len(pivots) - REACH, pivots.shape[1], counts.size
    values, cases = np.empty((2 * k, count)), size + _ADDED_CASES
    own, mean, covariance = np.empty(count), np.empty(count), np.empty(count)
    for j in range(k):
        for m in range(count):
            p = int(pivots[FEATURE, m])
            own[m], mean[m] = counts.means[p], counts.means[other(j, p)]
            covariance[m] = counts.covariances[p, other(j, p)]
        for m in range(count):
            t, gap, reach = pivots[T, m], pivots[A, m] - pivots[B, m], pivots[REACH + j, m]
            x = (size * mean[m] + _ADDED_CASES / 2) / cases
            pivot_x = (size * own[m] + _ADDED_CASES / 2) / cases
            variance, pivot_variance = x * (1 - x), pivot_x * (1 - pivot_x)
            follow = covariance[m] * (pivots[B, m] + t * gap - pivot_x) / pivot_variance
            most = _MOST_FOLLOWING * variance
            x += min(max(follow * size / cases, -most), most)
            low = -min(x / (1 - t), (1 - x) / t, reach)
            high = min((1 - x) / (1 - t), x / t, reach)
            lever = t * (1 - t) * gap
            # A covariance is never known better than to about one case.
            strength = size * lever / (pivot_variance * variance + 1 / size)
            flat = _FLAT_PRECISION / (high - low) ** 2
            precision = strength * lever + flat
            d = (strength * covariance[m] + flat * (low + high) / 2) / precision
            margin = _MARGIN / np.sqrt(precision)
            d = min(max(d, low + margin), high - margin)
            values[j, m], values[k + j, m] = inside(x + (1 - t) * d), inside(x - t * d)
    return values
