"""What is given when the other features are drawn: one table at one size, and M pivots.

The *values* of the k = n − 1 other features are a (2k, M) array, with every a before every b.
Class 1, that of the a, is the smaller.
"""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.compiled import inlined, kernel
from explorer.naive_bayes.likelihood.two_classes import NEAREST

# The rows of `pivots`, which is (4 + k, M). Those from REACH on hold the largest |a − b| that each
# other feature may have in the pivot's chart.
FEATURE, A, B, T, REACH = range(5)


class Counts(NamedTuple):
    """`size` times the shares in `table`. `least` is the divergence K near the posterior's peak."""

    table: Floats
    size: float
    least: float
    means: Floats
    covariances: Floats
    is_rare: bool


@inlined
def other(j: int, feature: int) -> int:
    """The j-th of the features other than this one."""
    return j + (j >= feature)


@inlined
def inside(probability: float) -> float:
    return min(max(probability, NEAREST), 1 - NEAREST)


@inlined
def room_in_chart(a: float, b: float, reach: float) -> tuple[float, float]:
    """How far a − b may fall and rise. Rounding never brings either to 0."""
    return max(reach + (a - b), NEAREST * reach), max(reach - (a - b), NEAREST * reach)


@kernel
def whole_points(pivots: Floats, values: Floats) -> Floats:
    """(a, b, t) as (2n + 1, R, M), from R sets of values."""
    repeats, k, count = len(values), values.shape[1] // 2, values.shape[2]
    points = np.empty((2 * k + 3, repeats, count))
    for r in range(repeats):
        for i in range(2 * k + 2):
            kind, feature = divmod(i, k + 1)
            for m in range(count):
                points[i, r, m] = pivots[A + kind, m]
            for j in range(max(feature - 1, 0), min(feature + 1, k)):
                for m in range(count):
                    value, kept = values[r, kind * k + j, m], points[i, r, m]
                    points[i, r, m] = (
                        value if other(j, int(pivots[FEATURE, m])) == feature else kept
                    )
        for m in range(count):
            points[2 * k + 2, r, m] = pivots[T, m]
    return points
