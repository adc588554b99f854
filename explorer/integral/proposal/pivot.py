"""Coordinates for t and the pivot's a and b, in which the posterior is a few round lumps.

With the labels chosen so that a > b, and x = t·a + (1 − t)·b, write

    a = x + (1 − x)·A,    b = x·(1 − B),    t = x·B / (a − b).

Then (x, A, B) fills a cube, and A·B is the squared correlation of the pivot with the class. The
coordinates are logit x, logit(L / depth) with L = −ln(A·B), and ln(ln A / ln B). They put every
wall at infinity, and they straighten the ridges A·B = const that a singular point brings.
"""

import numpy as np
from scipy.special import logit

from explorer.arrays import Floats
from explorer.integral.proposal.laplace import Laplace
from explorer.naive_bayes.likelihood.two_classes import NEAREST, split, to_means

# These affect the answer, by less than e⁻⁵⁰ of the prior's mass.
FULL_DEPTH = 200.0  # L stops here unless more is known
_FARTHEST = 60  # and each coordinate here
_MARGINS = (1e-9, 0.3)  # speed only: how far below 1 a peak's L/depth starts, at least and at most


def pivot_parameters(
    points: Floats, depth: Floats
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """a, b, t, |a − b| and the Jacobian ∂(a, b, t)/∂(coordinates) at (3, M) points.

    Class 1 comes out as the smaller, because t is more precise near 0 than near 1.
    """
    odds = np.exp(np.clip(points, -_FARTHEST, _FARTHEST))
    rest = 1 / (1 + odds)
    x, fraction, portion = shares = odds * rest
    length = depth * fraction
    rise, fall = np.exp(-length * portion), np.exp(-length * rest[2])
    above, below = rest[0] * rise, x * fall
    gap = above + below
    jacobian = above * below / gap * length * depth * (shares * rest).prod(axis=0)
    high, low = np.clip([x + above, x - below], NEAREST, 1 - NEAREST)
    smaller = below < above
    t = np.minimum(above, below) / gap
    return np.where(smaller, high, low), np.where(smaller, low, high), t, gap, jacobian


def to_corner(points: Floats, depth: Floats) -> tuple[Floats, Floats]:
    """(logit x, ln(−ln A), ln(−ln B)), and the Jacobian of that change.

    Where another feature's a or b is 0 or 1, A or B alone is held fixed. Such a peak is bent in the
    usual coordinates, and straight in these.
    """
    against, odds = np.exp(np.clip([-points[1], points[2]], -_FARTHEST, _FARTHEST))
    fraction = 1 / (1 + against)
    of_b = np.log(depth * fraction / (1 + odds))
    return np.array([points[0], of_b + points[2], of_b]), against * fraction


def from_corner(points: Floats, depth: Floats) -> Floats:
    """The inverse. A point beyond the depth lands so far out that it has no weight."""
    fraction = np.exp(points[1:].clip(-_FARTHEST, _FARTHEST)).sum(axis=0) / depth
    across = np.minimum(logit(np.minimum(fraction, 1)), _FARTHEST)
    return np.array([points[0], across, points[1] - points[2]])


def gaussian_in_charts(gaussian: Laplace, depth: Floats) -> tuple[Floats, Floats]:
    """A Gaussian in (a, b, t), in each chart's coordinates to first order.

    Returns means as (3, sizes, charts, 2), and covariances. The last axis has the usual coordinates
    and those of `to_corner`. A name that starts with d is the change of that quantity along each of
    the Gaussian's axes.
    """
    point, deviations, steps = gaussian
    n, (a, b, t), x = len(depth), split(point), to_means(point)[0]
    da, db, dt = deviations[:, :n], deviations[:, n:-1], deviations[:, -1:]
    dx = t * da + (1 - t) * db + (a - b) * dt
    high, low, share = np.maximum(a, b), np.minimum(a, b), np.where(a > b, t, 1 - t)
    dhigh, dlow, dshare = (np.where(a > b, *pair) for pair in ((da, db), (db, da), (dt, -dt)))
    # Where a = b the coordinates have no derivative, so the gap includes its own uncertainty.
    gap = np.sqrt((a - b) ** 2 + gaussian.gap_variances / 2)

    # −ln A = ln(1 + odds against A), and likewise for B.
    against = np.array([(1 - high) / (1 - share), low / share]) / gap
    dlog_against = np.array(
        [dshare / (1 - share) - dhigh / (1 - high), dlow / low - dshare / share]
    )
    dlog_against -= (dhigh - dlow) / gap
    logs = np.log1p(against)
    dlogs = (against / (1 + against))[:, None] * dlog_against
    length = logs.sum(axis=0)
    dlength = dlogs.sum(axis=0)
    margin = np.clip(np.linalg.norm(dlength, axis=0) / depth, *_MARGINS)
    fraction = np.minimum(length / depth, 1 - margin)
    centres = [logit(x), logit(fraction), np.log(logs[0] / logs[1])], [logit(x), *np.log(logs)]
    dlogit, dfraction = dx / (x * (1 - x)), dlength / (length * (1 - fraction))
    dlog_a, dlog_b = dlogs / logs[:, None]
    moves = np.array([[dlogit, dfraction, dlog_a - dlog_b], [dlogit, dlog_a, dlog_b]])
    means = centres + np.einsum("likpm,km->lipm", moves, steps)
    return means.transpose(1, 3, 2, 0), np.einsum("likpm,ljkpm->ijmpl", moves, moves)
