"""The gradient and information of −N·K + barrier in the other features' values.

The barrier is the sum of the logarithms of the distances to the walls of the cube and of the
pivot's chart. It stands in for those walls, and so sets the right scale where the likelihood is
flat, or falls linearly from one of them.
"""

import numpy as np

from explorer.arrays import Floats
from explorer.compiled import inlined, kernel
from explorer.integral.proposal.given import FEATURE, REACH, room_in_chart
from explorer.naive_bayes.likelihood.full_table import pair


@kernel
def likelihood_terms(
    size: float, pivots: Floats, values: Floats, every: Floats
) -> tuple[Floats, Floats]:
    """The gradient, and two kinds of information as (2, pairs, M), from all `membership_moments`.

    A cell's score in a_j is r₁·u_j, with u_j = (x_j − a_j)/(a_j(1 − a_j)), and likewise in b_j. The
    first information is the observed one. The second, the sum of the scores' products, is never
    indefinite. They differ between two features of one class, where r² becomes r² − r = −r₁r₂.
    """
    k, count = len(values) // 2, values.shape[1]
    moments, one = _without_pivot(pivots, every), pair(k, k)
    per_variance, gradient = np.empty_like(values), np.empty_like(values)
    information = np.empty((2, pair(2 * k, 0), count))
    for i in range(2 * k):
        own, alone = pair(k, i % k), 2 * (i // k)  # r is r² + r₁r₂
        for m in range(count):
            per_variance[i, m] = 1 / (values[i, m] * (1 - values[i, m]))
            ones = moments[own, alone, m] + moments[own, 1, m]
            cases = moments[one, alone, m] + moments[one, 1, m]
            gradient[i, m] = size * per_variance[i, m] * (ones - values[i, m] * cases)
        for j in range(i + 1):
            both, its = pair(max(i % k, j % k), min(i % k, j % k)), pair(k, j % k)
            for kind in range(2):
                w, factor, place = i // k + j // k, size, pair(i, j)
                if kind == 0 and w != 1 and i != j:
                    w, factor = 1, -size
                for m in range(count):
                    with_one = moments[its, w, m] - values[j, m] * moments[one, w, m]
                    with_own = moments[both, w, m] - values[j, m] * moments[own, w, m]
                    scale = factor * per_variance[i, m] * per_variance[j, m]
                    information[kind, place, m] = scale * (with_own - values[i, m] * with_one)
    return gradient, information


@kernel
def add_barrier(
    pivots: Floats, values: Floats, gradient: Floats, information: Floats
) -> tuple[Floats, Floats]:
    """Returns the slope and curvature that it gives each value, as the draws will meet them."""
    k, count = len(values) // 2, values.shape[1]
    slope, curvature = np.empty_like(values), np.empty_like(values)
    bend_b, bend_d = np.empty(count), np.empty(count)
    for i in range(k):
        for m in range(count):
            a, b, reach = values[i, m], values[k + i, m], pivots[REACH + i, m]
            push_a, bend_a = _walls(a, 1 - a)
            push_b, bend_b[m] = _walls(b, 1 - b)
            push_d, bend_d[m] = _walls(*room_in_chart(a, b, reach))
            gradient[i, m] += push_a + push_d
            gradient[k + i, m] += push_b - push_d
            slope[i, m], curvature[i, m] = push_a + push_d, bend_a + bend_d[m]
            # With a integrated out, b keeps only the part of the barrier that a cannot relieve.
            relief = bend_d[m] / (bend_a + bend_d[m])
            slope[k + i, m] = push_b - push_d + (push_a + push_d) * relief
            curvature[k + i, m] = bend_b[m] + bend_a * relief
        for kind in range(2):
            for m in range(count):
                information[kind, pair(i, i), m] += curvature[i, m]
                information[kind, pair(k + i, k + i), m] += bend_b[m] + bend_d[m]
                information[kind, pair(k + i, i), m] -= bend_d[m]
    return slope, curvature


@kernel
def _without_pivot(pivots: Floats, every: Floats) -> Floats:
    """The moments of the other features, and of the constant 1."""
    k, count = len(pivots) - REACH, pivots.shape[1]
    moments = np.empty((pair(k + 1, 0), 3, count))
    for i in range(k + 1):
        for j in range(i + 1):
            place, both_on, one_on = pair(i, j), pair(i + 1, j + 1), pair(i + 1, j)
            for w in range(3):
                for m in range(count):
                    p = pivots[FEATURE, m]
                    late, mixed, early = (
                        every[both_on, w, m],
                        every[one_on, w, m],
                        every[place, w, m],
                    )
                    moments[place, w, m] = late if p <= j else mixed if p <= i else early
    return moments


@inlined
def _walls(below: float, above: float) -> tuple[float, float]:
    """The slope and curvature of the barrier, at these distances from two walls."""
    down, up = 1 / below, 1 / above
    return down - up, down * down + up * up
