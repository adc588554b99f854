"""The likelihood's fast path: two classes, and the shares Y of all 2ⁿ binary patterns in order.

Each class's table is the outer product of two half-tables, so a cell of θ costs two products and
is never stored. `points` is (a, b, t) as (2n + 1, M), and every innermost loop runs over the M.
"""

import numpy as np

from explorer.arrays import Floats
from explorer.compiled import inlined, kernel, quick_log
from explorer.divergence import NEGLIGIBLE

_TILE_CELLS = 2048  # speed only: points times cells of a half-table, so as to fit the first cache


def observed_information(tables: Floats, points: Floats) -> tuple[Floats, Floats]:
    """The gradient of −K as (parameters, M), and its Hessian's negative, with one more axis.

    `tables` has one row, or one for each point. The information is what known classes would give,
    less Σ Y·r₁r₂·v·vᵀ, where v is the difference of the classes' scores (Louis 1982).
    """
    n, parts = len(points) // 2, np.split(points, len(tables), axis=1)
    packed = np.dstack(
        [membership_moments(*given) for given in zip(tables, map(np.ascontiguousarray, parts))]
    )
    low, high = np.sort(np.indices((n + 1, n + 1)), axis=0)
    moments = packed[high * (high + 1) // 2 + low]
    first, second = (moments[n, :, w] + moments[n, :, 1] for w in (0, 2))  # Σ Y·r·z
    ones = np.concatenate([first[:n], second[:n], first[n:]])
    zeros = np.concatenate([first[n] - first[:n], second[n] - second[:n], second[n:]]).clip(0)
    # v = slopes·z, for z = (x, 1).
    signs, own = np.repeat([1, -1], n)[:, None], np.arange(2 * n)
    slopes = np.zeros((2 * n + 1, n + 1, points.shape[1]))
    slopes[own, own % n] = signs / (points * (1 - points))[:-1]
    slopes[:-1, n], slopes[-1, n] = -signs / (1 - points[:-1]), 1 / (points[-1] * (1 - points[-1]))
    information = -(slopes.T.mT @ moments[:, :, 1].T @ slopes.T).T
    np.einsum("iim->im", information)[:] += ones / points**2 + zeros / (1 - points) ** 2
    return ones / points - zeros / (1 - points), information


@kernel
def divergences(table: Floats, points: Floats) -> Floats:
    """K = Σ Y ln(Y/θ). Taking the ratio before the logarithm keeps the error near 10⁻¹⁶."""
    head, tail = _half_tables(points)
    found = np.zeros(points.shape[1])
    for i in range(len(head)):
        for j in range(len(tail)):
            share = table[i * len(tail) + j]
            if share > NEGLIGIBLE:
                inverse = 1 / share
                for m in range(len(found)):
                    theta = head[i, 0, m] * tail[j, 0, m] + head[i, 1, m] * tail[j, 1, m]
                    found[m] -= share * quick_log(theta * inverse)
    return found


@kernel
def membership_moments(table: Floats, points: Floats) -> Floats:
    """Σ Y·w·z_i·z_j for z = (x_1, …, x_n, 1), as (pairs, 3, M), with `pair(i, j)` as the index.

    The three weights w are r₁², r₁r₂ and r₂², where r is P(class | x).
    """
    n, count = len(points) // 2, points.shape[1]
    tile = _TILE_CELLS >> n - n // 2
    if count <= tile:
        return _tile_moments(table, points)
    moments = np.empty((pair(n, n) + 1, 3, count))
    for start in range(0, count, tile):
        width = min(tile, count - start)
        own = np.empty((len(points), width))
        for i in range(len(points)):
            for m in range(width):
                own[i, m] = points[i, np.uint64(start + m)]
        found = _tile_moments(table, own)
        for place in range(len(moments)):
            for w in range(3):
                for m in range(width):
                    moments[place, w, np.uint64(start + m)] = found[place, w, m]
    return moments


@kernel
def _tile_moments(table: Floats, points: Floats) -> Floats:
    """z_i·z_j picks the cells with certain bits set, so its sum comes from halves of the table."""
    head, tail = _half_tables(points)
    n, count = len(points) // 2, points.shape[1]
    moments = np.zeros((pair(n, n) + 1, 3 * count))
    weights = np.empty((len(tail), 3, count))
    sums = weights.reshape(len(tail), 3 * count)
    for i in range(len(head)):
        for j in range(len(tail)):
            share = table[i * len(tail) + j]
            for m in range(count):
                one, other = head[i, 0, m] * tail[j, 0, m], head[i, 1, m] * tail[j, 1, m]
                inverse = 1 / (one + other)
                one, other = one * inverse, other * inverse
                weights[j, 0, m] = share * one * one
                weights[j, 1, m] = share * one * other
                weights[j, 2, m] = share * other * other
        _sum_over_supersets(sums)
        for p in range(n + 1):
            for q in range(p + 1):
                bits = (1 << n >> p + 1) | (1 << n >> q + 1)
                if bits // len(tail) & ~i == 0:
                    place, j = pair(p, q), bits & len(tail) - 1
                    for m in range(3 * count):
                        moments[place, m] += sums[j, m]
    return moments.reshape(-1, 3, count)


@inlined
def pair(i: int, j: int) -> int:
    """The place of (i, j) in a lower triangle, row by row, for i ≥ j."""
    return i * (i + 1) // 2 + j


@kernel
def _sum_over_supersets(cells: Floats) -> None:
    """Give each cell with at most two bits set the sum of all the cells that have those bits."""
    bit = len(cells) // 2
    while bit:
        for j in range(len(cells)):
            surplus = j // bit  # the bits that are done with, and then less the two lowest
            surplus &= surplus - 1
            surplus &= surplus - 1
            if j & bit == 0 and surplus == 0:
                for m in range(cells.shape[1]):
                    cells[j, m] += cells[j | bit, m]
        bit //= 2


@kernel
def _half_tables(points: Floats) -> tuple[Floats, Floats]:
    """(cells, class, M) for the first features, times the class's share, and for the others."""
    n, count = len(points) // 2, points.shape[1]
    head, tail = np.empty((1 << n // 2, 2, count)), np.empty((1 << n - n // 2, 2, count))
    for m in range(count):
        head[0, 0, m], head[0, 1, m] = points[2 * n, m], 1 - points[2 * n, m]
        tail[0, 0, m] = tail[0, 1, m] = 1
    for feature in range(n - 1, -1, -1):
        half, last = (head, n // 2 - 1) if feature < n // 2 else (tail, n - 1)
        filled = 1 << last - feature
        for cell in range(filled):
            for k in range(2):
                for m in range(count):
                    mean = points[k * n + feature, m]
                    half[cell + filled, k, m] = half[cell, k, m] * mean
                    half[cell, k, m] *= 1 - mean
    return head, tail
