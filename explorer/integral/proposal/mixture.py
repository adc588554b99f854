"""Adaptive mixtures over the pivot's three coordinates: one for each size, across all the charts.

A lump's draw is mean + C·z, where C·Cᵀ is its covariance and the entries of z are independent
Student t variables, drawn by their quantiles so that Sobol points can serve.

The update is that of mixture population Monte Carlo (Cappé et al. 2008). A pilot has only a few
points for each lump, so every estimate is shrunk toward its old value and toward its like in the
other charts. Two fixed parts keep the weights bounded: a wide lump, and the first shares.
"""

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.compiled import kernel
from explorer.integral.proposal.pivot import from_corner, to_corner
from explorer.integral.proposal.triangular import factorise

# Each chart's lumps. The first two, up to PEAK, lie in the coordinates of `to_corner`.
LUMPS = 9
(
    SHEET,  # of a type 1 point
    CORNER,  # the peak, where it lies in a corner of the cube
    PEAK,
    LOW_END,  # of the ridge A·B = const of a type 2 point, where one class is small
    HIGH_END,
    MIDDLE,  # of that ridge, where t = ½
    DEEP_MIDDLE,  # for a rare pivot, whose middle is long and bent
    RIDGE,  # the whole thin ridge of weak links, which can hold a second peak. It stays as it is,
    WIDE,  # and so does this safeguard
) = range(LUMPS)
ENDS = [LOW_END, HIGH_END]

_HEIGHT = 3 / 8  # of the density of t with 4 degrees of freedom, whose quantiles have a closed form
_I, _J = np.tril_indices(3)
# These affect the error bars: a pilot is too small to tell that a lump has no mass.
_WIDE_SHARE, _FIRST_SHARE = 0.04, 0.25
# These affect only the speed.
_SCALE = 0.89  # of the t law that best covers a unit Gaussian
# The old values count as this many draws: each lump's shape; and the shares of the kinds of lump,
# of the charts, and of single lumps. The last two are for each chart.
_SHAPE_MEMORY = np.array([5, 2, 2, 7, 7, 6, 6, 6, 6])
_KIND_MEMORY, _CHART_MEMORY, _LUMP_MEMORY = 4.5, 1.2, 2.4
_ALIKE = 3  # in logit x. A far rarer pivot's lumps lie elsewhere, and would drag the others off.
_LEAST_CLAIM = 1e-3  # a lump with fewer draws stays, as rounding would ruin a narrow variance
_LEAST_SHARE = 1e-100


class ChartMixture:
    """`shares` is (rows, charts, LUMPS), and `means` and `covariances` add axes of 3 in front.

    `depth` is (rows, charts).
    """

    def __init__(self, shares: Floats, means: Floats, covariances: Floats, depth: Floats) -> None:
        self._shares, self._first_shares, self._depth = shares, shares.copy(), depth
        self._means, self._covariances = means, covariances[_I, _J]
        rarity = np.abs(means[0, ..., WIDE])  # of each chart's pivot, as |logit x|
        self._likeness = np.exp(-(((rarity[..., None] - rarity[:, None]) / _ALIKE) ** 2))

    def draw(self, rows: Integers, uniforms: Floats) -> tuple[Integers, Floats, Floats]:
        """The chart, coordinates and log density of M points in each row, from (4, M) uniforms."""
        shares = (1 - _FIRST_SHARE) * self._shares[rows] + _FIRST_SHARE * self._first_shares[rows]
        charts = shares.shape[1]
        shares *= 1 - _WIDE_SHARE
        shares[..., WIDE] = _WIDE_SHARE / charts
        factors = _SCALE**2 * self._covariances.take(rows, axis=1).reshape(len(_I), -1)
        factorise(factors, 3)
        means = self._means.take(rows, axis=1).reshape(3, -1)

        # In the order of their levels, the points of a lump and of a chart lie together. Each row's
        # shares sum to 1, so one running sum serves all rows.
        order = np.argsort(uniforms[0])
        levels = (np.arange(len(rows))[:, None] + uniforms[0, order]).ravel()
        starts = np.concatenate([[0], np.searchsorted(levels, shares.cumsum()[:-1]), [len(levels)]])
        lump = np.repeat(np.arange(shares.size), np.diff(starts))
        points = _points(means, factors, lump, _student_quantile(uniforms[1:, order]))
        chart, starts = lump // LUMPS, starts[::LUMPS].copy()
        depth, own = self._depth[rows].take(chart), np.flatnonzero(lump < chart * LUMPS + PEAK)
        points[:, own] = from_corner(points[:, own], depth[own])
        in_corner, jacobian = to_corner(points, depth)
        densities = _densities(shares.ravel(), means, factors, starts, points, in_corner)
        densities[:PEAK] *= jacobian
        total = densities.sum(axis=0)
        self._last = rows, order, starts, points, in_corner, densities, total
        back = (np.arange(len(rows))[:, None] * len(order) + order.argsort()).ravel()
        return (chart % charts).take(back), points.take(back, axis=1), np.log(total).take(back)

    def adapt(self, weights: Floats) -> None:
        """Move each lump toward the points of the last draw that it explains.

        `weights` is (rows, M). The points count as their effective number.
        """
        rows, order, starts, points, in_corner, densities, total = self._last
        scale = weights.sum(axis=1) / (weights**2).sum(axis=1)
        worth = (weights[:, order] * scale[:, None]).ravel() / total
        means, old = self._means.take(rows, axis=1), self._covariances[:, rows]
        sums = _claimed(means.reshape(3, -1), starts, points, in_corner, densities * worth)
        (claimed,), offsets, squares = np.split(sums.reshape(-1, *means.shape[1:]), [1, 4])

        # Along and across the ridge, the lumps of like charts first move together.
        likeness = self._likeness[rows]
        joint = likeness @ offsets / (likeness @ claimed + _SHAPE_MEMORY)
        joint[0] = joint[..., :LOW_END] = 0
        move = (offsets + _SHAPE_MEMORY * joint) / (claimed + _SHAPE_MEMORY)
        squares += _SHAPE_MEMORY * (old + joint[_I] * joint[_J])
        squares /= claimed + _SHAPE_MEMORY
        moved = (claimed > _LEAST_CLAIM) & (np.arange(LUMPS) < RIDGE)
        self._means[:, rows] = means + moved * move
        self._covariances[:, rows] = np.where(moved, squares - move[_I] * move[_J], old)

        shares, charts = self._shares[rows], means.shape[2]
        memories = _KIND_MEMORY, _CHART_MEMORY * charts, _LUMP_MEMORY * charts
        for pooled, memory in zip([(1,), (2,), ()], memories):
            own, had = (part.sum(axis=pooled, keepdims=True) for part in (claimed, shares))
            shares *= own / (had + _LEAST_SHARE) + memory
            shares /= shares.sum(axis=(1, 2), keepdims=True)
        self._shares[rows] = shares


@kernel
def _points(means: Floats, c: Floats, lump: Integers, standard: Floats) -> Floats:
    """A draw from each of these lumps. Every row uses the same `standard` draws."""
    points = np.empty((3, len(lump)))
    for start in range(0, len(lump), standard.shape[1]):
        for column in range(standard.shape[1]):
            m, j = start + column, lump[start + column]
            z0, z1, z2 = standard[0, column], standard[1, column], standard[2, column]
            points[0, m] = means[0, j] + c[0, j] * z0
            points[1, m] = means[1, j] + c[1, j] * z0 + c[2, j] * z1
            points[2, m] = means[2, j] + c[3, j] * z0 + c[4, j] * z1 + c[5, j] * z2
    return points


@kernel
def _densities(
    shares: Floats, means: Floats, c: Floats, starts: Integers, points: Floats, in_corner: Floats
) -> Floats:
    """(LUMPS, M): the share times the density of each lump in a point's chart.

    `starts` says where each chart's points begin. Unsigned places need no test of their sign.
    """
    densities = np.empty((LUMPS, points.shape[1]))
    for j in range(len(shares)):
        chart, kind = divmod(j, LUMPS)
        own = in_corner if kind < PEAK else points
        x, y, z = means[0, j], means[1, j], means[2, j]
        per_0, per_2, per_5 = 1 / c[0, j], 1 / c[2, j], 1 / c[5, j]
        c1, c3, c4 = c[1, j], c[3, j], c[4, j]
        height = shares[j] * _HEIGHT**3 * per_0 * per_2 * per_5
        for m in range(np.uint64(starts[chart]), np.uint64(starts[chart + 1])):
            z0 = (own[0, m] - x) * per_0
            z1 = (own[1, m] - y - c1 * z0) * per_2
            z2 = (own[2, m] - z - c3 * z0 - c4 * z1) * per_5
            fall = (1 + z0 * z0 / 4) * (1 + z1 * z1 / 4) * (1 + z2 * z2 / 4)
            densities[kind, m] = height / (fall * fall * np.sqrt(fall))
    return densities


@kernel
def _claimed(
    means: Floats, starts: Integers, points: Floats, in_corner: Floats, claims: Floats
) -> Floats:
    """Each lump's sum of its claims times 1, the 3 offsets from its mean, and their 6 products."""
    sums = np.zeros((10, means.shape[1]))
    for j in range(means.shape[1]):
        chart, kind = divmod(j, LUMPS)
        if kind == WIDE:
            continue
        own = in_corner if kind < PEAK else points
        x, y, z = means[0, j], means[1, j], means[2, j]
        s = su = sv = sw = uu = vu = vv = wu = wv = ww = 0.0
        for m in range(np.uint64(starts[chart]), np.uint64(starts[chart + 1])):
            u, v, w, claim = own[0, m] - x, own[1, m] - y, own[2, m] - z, claims[kind, m]
            s, su, sv, sw = s + claim, su + claim * u, sv + claim * v, sw + claim * w
            uu, vu, vv = uu + claim * u * u, vu + claim * v * u, vv + claim * v * v
            wu, wv, ww = wu + claim * w * u, wv + claim * w * v, ww + claim * w * w
        for i, total in enumerate((s, su, sv, sw, uu, vu, vv, wu, wv, ww)):
            sums[i, j] = total
    return sums


def _student_quantile(level: Floats) -> Floats:
    """The quantile of Student's t with 4 degrees of freedom, which solves a cubic."""
    root = 2 * np.sqrt(level * (1 - level))
    return 2 * np.sign(level - 0.5) * np.sqrt(np.abs(np.cos(np.arccos(root) / 3) / root - 1))
