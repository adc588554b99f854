"""Draws of the other features around a peak, inside the walls that a pivot leaves.

The values are drawn one at a time, every b before every a, each around its Gaussian mean given
those before. A logistic law, cut off at the walls, stands in for the Gaussian. It inverts cheaply,
and its tails are at least as long as the posterior's, also where that falls linearly from a wall.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.compiled import kernel, quick_exp, quick_log
from explorer.integral.proposal.given import REACH
from explorer.naive_bayes.likelihood.full_table import pair
from explorer.naive_bayes.likelihood.two_classes import NEAREST

# These affect only the speed.
_LOGISTIC_SCALE = 0.59  # that of the logistic law that best covers a unit Gaussian
_RELEASED = 0.8  # the share of the barrier that is taken out again, as the draws meet the walls
_LEAST_PRECISION = 0.1  # the share of it that a value keeps all the same
_FARTHEST_MEAN = 3.0  # in scales outside the walls. The tail has the same shape from there on.


class Gaussians(NamedTuple):
    """M Gaussians over the values, by their mode and the Cholesky factor of their precision.

    The barrier's shares of each value's slope and curvature come with them.
    """

    mode: Floats
    factor: Floats
    wall_slope: Floats
    wall_curvature: Floats


@kernel
def sample(gaussians: Gaussians, pivots: Floats, values: Floats, drawn: int) -> Floats:
    """The (R, M) log densities of (R, 2k, M) values.

    The first `drawn` of the R come in as uniform numbers, and are turned into draws in place.
    """
    repeats, size, count = values.shape
    (mode, factor, wall_slope, wall_curvature), k = gaussians, size // 2
    density = np.ones((repeats, count))
    centre, scale, per_root, mean = [np.empty(count) for _ in range(4)]
    low, high, below, mass = [np.empty(count) for _ in range(4)]
    for i in range(size - 1, -1, -1):
        for m in range(count):
            precision = factor[pair(i, i), m] ** 2
            loosened = precision - _RELEASED * wall_curvature[i, m]
            variance = 1 / max(loosened, _LEAST_PRECISION * precision)
            centre[m] = mode[i, m] - _RELEASED * wall_slope[i, m] * variance
            scale[m], per_root[m] = _LOGISTIC_SCALE * np.sqrt(variance), 1 / factor[pair(i, i), m]
        for r in range(repeats):
            for m in range(count):
                mean[m], low[m], high[m] = centre[m], NEAREST, 1 - NEAREST
            for j in range(i + 1, size):
                for m in range(count):
                    mean[m] -= per_root[m] * factor[pair(j, i), m] * (values[r, j, m] - mode[j, m])
            if i < k:
                for m in range(count):
                    b, reach = values[r, k + i, m], pivots[REACH + i, m]
                    low[m], high[m] = max(b - reach, low[m]), min(b + reach, high[m])
            for m in range(count):
                slack, inverse = _FARTHEST_MEAN * scale[m], 1 / scale[m]
                mean[m] = min(max(mean[m], low[m] - slack), high[m] + slack)
                below[m] = 1 / (1 + quick_exp((mean[m] - low[m]) * inverse))
                mass[m] = max(1 / (1 + quick_exp((mean[m] - high[m]) * inverse)) - below[m], 0.0)
            if r < drawn:
                for m in range(count):
                    level = below[m] + values[r, i, m] * mass[m]
                    value = mean[m] + scale[m] * quick_log(level / (1 - level))
                    values[r, i, m] = min(max(value, low[m]), high[m])
                    density[r, m] *= level * (1 - level) / (scale[m] * mass[m])
            else:
                for m in range(count):
                    tail = quick_exp(-abs(values[r, i, m] - mean[m]) / scale[m])
                    density[r, m] *= tail / ((1 + tail) ** 2 * scale[m] * mass[m])
    for r in range(repeats):
        for m in range(count):
            density[r, m] = quick_log(density[r, m])
    return density
