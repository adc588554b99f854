"""The mixture over the pivot's coordinates, before it has seen a draw.

Each chart has lumps at the peak; at the two ends and the middle of the ridge A·B = const along
which a singular posterior spreads; and a wide one. The mixture adapts from there, and its density
is known exactly, so everything here affects only the speed. The constants were fitted to make the
sampler quick on random truths of every kind.
"""

import numpy as np
from scipy.special import logit

from explorer.arrays import Floats, Integers
from explorer.integral.proposal.laplace import Laplace
from explorer.integral.proposal.mixture import (
    CORNER,
    HIGH_END,
    LOW_END,
    LUMPS,
    MIDDLE,
    PEAK,
    WIDE,
    ChartMixture,
)
from explorer.integral.proposal.pivot import gaussian_in_charts

_SHARES = (0.03, 0, 0.35, 0.35, 0.15, 0)  # the middle's is times α, and the corner's follows below
_STRONGEST_GAIN = 0.12  # what the strongest feature's chart gains with each other feature
_PEAK_SHARES = (0.02, 0.95)  # the least and the most that its peak gets besides
_CLEAR_PEAK = 23  # that share is N·correlation² over this
_SECOND_PEAK, _CORNER_SHARE = 0.28, 0.13  # relative to that: the next chart's peak, and a corner
_REVEALED = (0.74, 0.84)  # √N times the weakest correlation that shows: at n = 3, and per feature
_HIGHEST_RIDGE, _DEEPEST_RIDGE = 0.2, 0.8  # its A·B at most, and its L as a share of the depth
_RARE_RISE, _RARE_POWER = 0.6, 8  # an end's A·B may be higher by the first times (1 − x)^second
_END_DISTANCE = 0.4  # an end lies where ln A / ln B is 1 + this·n·L, or the reciprocal
_SMALL_PRIOR = 0.36  # times 1/α − 1: how much deeper, and how much wider, the ends lie for α < 1
_PRIOR_CASES = 0.75  # times α − 1: the cases of either value that the ends gain for α > 1
_ADDED_CASES = 1.7  # that the spread of x is worked out with
_ACROSS = 1.3  # the standard deviation of L
_ALONG = (0, 0, 1.4, 1.4, 1.8, 2.6)  # and of the third coordinate, for each lump
_WIDER, _WIDER_BY = (1.5, 2), (0, 0.4)  # the wide lump's first two deviations: times, and plus
_WIDER_PEAK = 1.27  # times Laplace's covariance


def first_mixture(
    sizes: Floats,
    x: Floats,
    correlation: Floats,
    ranks: Integers,
    peak: Laplace,
    depth: Floats,
    alpha: float,
) -> ChartMixture:
    """`x`, `depth` and `ranks`, the features from weak to strong, are (charts, sizes).

    `correlation` is the strongest between two features, and α is that of the class prior.
    """
    n, rows = len(x), np.arange(len(sizes))
    # A·B is near the strongest correlation, or near the weakest that N cases could reveal.
    level = correlation + _REVEALED[0] * _REVEALED[1] ** (n - 3) / np.sqrt(sizes)
    means, deviations = _ridge(sizes[:, None], x.T, level, depth.T[..., None], alpha)
    covariances = np.eye(3)[..., None, None, None] * deviations**2
    means[..., [PEAK, CORNER]], of_peak = gaussian_in_charts(peak, depth)
    covariances[..., [PEAK, CORNER]] = _WIDER_PEAK * of_peak

    shares = np.tile(np.divide(_SHARES, n), (len(sizes), n, 1))
    shares[..., MIDDLE] *= alpha
    shares[rows, ranks[-1]] *= 1 + _STRONGEST_GAIN * (n - 1)
    clear = np.clip(sizes * correlation**2 / _CLEAR_PEAK, *_PEAK_SHARES)
    shares[rows, ranks[-1], PEAK] += clear
    # The sheets of a type 1 point reach into the chart of the second strongest feature.
    shares[rows, ranks[-min(n, 2)], PEAK] += _SECOND_PEAK * clear
    shares[..., CORNER] = _CORNER_SHARE * shares[..., PEAK]
    shares /= shares.sum(axis=(1, 2), keepdims=True)
    return ChartMixture(shares, means, covariances, depth.T)


def _ridge(sizes: Floats, x: Floats, level: Floats, depth: Floats, alpha: float) -> Floats:
    """The means and standard deviations, each (3, sizes, charts, lumps), around A·B = level."""
    means, deviations = both = np.zeros((2, 3, *x.shape, LUMPS))
    means[0] = logit(x)[..., None]
    deviations[0] = ((sizes + _ADDED_CASES) * x * (1 - x))[..., None] ** -0.5
    # A prior with α > 1 gives the small class of an end some more cases, which may be of any kind.
    added = _PRIOR_CASES * max(alpha - 1, 0)
    means[0, ..., [LOW_END, HIGH_END]] = logit((sizes * x + added) / (sizes + 2 * added))
    # At an end of the ridge one class is small, but it still holds about one of the N cases.
    floors = np.zeros_like(means[0])
    floors[..., LOW_END], floors[..., HIGH_END] = 1 / (sizes * x), 1 / (sizes * (1 - x))
    # Where the pivot is hardly ever seen to vary, that case may be any, and A·B nears 1.
    highest = np.full_like(floors, _HIGHEST_RIDGE)
    highest[..., [LOW_END, HIGH_END]] += _RARE_RISE * np.stack([1 - x, x], axis=-1) ** _RARE_POWER
    length = -np.log(np.minimum(np.maximum(level[:, None, None], floors), highest))
    # In the middle t = ½, which takes ln B − ln A = −logit x, and so an L above |logit x|.
    length[..., MIDDLE] = np.maximum(length[..., MIDDLE], np.abs(logit(x)) + 1)
    means[2, ..., MIDDLE] = 2 * np.arctanh(-logit(x) / length[..., MIDDLE])
    deeper = _SMALL_PRIOR * max(1 / alpha - 1, 0)
    length[..., [LOW_END, HIGH_END, WIDE]] += deeper
    length = np.minimum(length, _DEEPEST_RIDGE * depth)
    ends = np.log1p(_END_DISTANCE * x.shape[1] * length)
    means[2, ..., LOW_END], means[2, ..., HIGH_END] = -ends[..., LOW_END], ends[..., HIGH_END]
    means[1] = logit(length / depth)
    deviations[1] = _ACROSS * (1 + deeper) / np.maximum(length * (1 - length / depth), 1)
    deviations[2] = _ALONG
    deviations[:2, ..., WIDE] = (deviations[:2, ..., WIDE].T * _WIDER + _WIDER_BY).T
    return both
