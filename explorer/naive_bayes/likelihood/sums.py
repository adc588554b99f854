"""The likelihood's compiled loops: over the patterns, and over the simplices of a point."""

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.compiled import kernel, log

_POINTS_AT_ONCE = 32  # speed only
_LEAST_THETA = 1e-290  # keeps an impossible pattern from dividing by 0


@kernel
def sum_over_patterns(
    factors: Integers,
    shared: Integers,
    counts: Floats,
    points: Floats,
    values: Floats,
    totals: Floats,
) -> None:
    """Add ln L to `values`, and fill `totals`. Either is skipped if it is empty.

    `factors` lists, in fours, the rows of `own` whose product is P(pattern, class). Those are a
    point's rows, a row of ones, and the products of the fours in `shared`. The classes of a block
    of points lie side by side in a row, so that the innermost loops are long.
    """
    rows, classes, count = points.shape
    for start in range(0, count, _POINTS_AT_ONCE):
        width = min(_POINTS_AT_ONCE, count - start)
        shape = rows + 1 + len(shared), classes * width
        own, sums = np.ones(shape), np.zeros(shape)
        joint, theta, cases = np.empty(classes * width), np.empty(width), np.empty(width)
        joints, found = joint.reshape(classes, width), np.zeros(width)
        for row in range(rows):
            for k in range(classes):
                source, target = points[row, k, start:], own[row, k * width :]
                for m in range(width):
                    target[m] = source[m]
        for x in range(len(shared)):
            a, b, c, d = shared[x, 0], shared[x, 1], shared[x, 2], shared[x, 3]
            for i in range(len(joint)):
                own[rows + 1 + x, i] = own[a, i] * own[b, i] * own[c, i] * own[d, i]
        for x in range(len(factors)):
            for j in range(0, factors.shape[1], 4):
                a, b, c, d = factors[x, j], factors[x, j + 1], factors[x, j + 2], factors[x, j + 3]
                for i in range(len(joint)):
                    product = own[a, i] * own[b, i] * own[c, i] * own[d, i]
                    joint[i] = joint[i] * product if j else product
            for m in range(width):
                theta[m], cases[m] = _LEAST_THETA, counts[x, 0]
            if counts.shape[1] > 1:
                for m in range(width):
                    cases[m] = counts[x, start + m]
            for k in range(classes):
                for m in range(width):
                    theta[m] += joints[k, m]
            if len(values):
                for m in range(width):
                    found[m] += cases[m] * log(theta[m])
            if len(totals):
                for m in range(width):
                    cases[m] /= theta[m]
                for k in range(classes):
                    for m in range(width):
                        joints[k, m] *= cases[m]
                for j in range(factors.shape[1]):
                    a = factors[x, j]
                    if a != rows:
                        for i in range(len(joint)):
                            sums[a, i] += joint[i]
        for x in range(len(shared) if len(totals) else 0):
            for a in shared[x]:
                for i in range(len(joint)):
                    sums[a, i] += sums[rows + 1 + x, i]
        for m in range(min(width, len(values))):
            values[start + m] = found[m]
        for row in range(len(totals)):
            for k in range(classes):
                source, target = sums[row, k * width :], totals[row, k, start:]
                for m in range(width):
                    target[m] = source[m]


@kernel
def normalise(points: Floats, edges: Integers) -> None:
    """Scale each class's cells between two edges, and the classes' shares, to a sum of 1."""
    rows, classes, count = points.shape
    _scale(points.reshape(rows, classes * count), edges)
    _scale(points[rows - 1], np.array([0, classes]))


@kernel
def _scale(rows: Floats, edges: Integers) -> None:
    factors = np.empty(rows.shape[1])
    for simplex in range(len(edges) - 1):
        for m in range(len(factors)):
            factors[m] = 0
        for i in range(edges[simplex], edges[simplex + 1]):
            for m in range(len(factors)):
                factors[m] += rows[i, m]
        for m in range(len(factors)):
            factors[m] = 1 / factors[m]
        for i in range(edges[simplex], edges[simplex + 1]):
            for m in range(len(factors)):
                rows[i, m] *= factors[m]
