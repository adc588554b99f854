"""The mixture over the pivot's coordinates, before it has seen a draw.

Each chart has lumps at the peak; on the sheet of a type 1 point; at the two ends and the middle of
the ridge A·B = const of a type 2 point; and a wide one. The mixture adapts from there, and its
density is known exactly, so everything here affects only how even the weights are. The constants
were fitted to make the sampler quick on random truths of every kind.
"""

import numpy as np
from scipy.special import logit

from explorer.arrays import Floats
from explorer.divergence import NEGLIGIBLE
from explorer.integral.proposal.laplace import Laplace
from explorer.integral.proposal.mixture import (
    CORNER,
    DEEP_MIDDLE,
    HIGH_END,
    LOW_END,
    LUMPS,
    MIDDLE,
    PEAK,
    SHEET,
    WIDE,
    ChartMixture,
)
from explorer.integral.proposal.pivot import gaussian_in_charts

_ENDS, _MIDDLES = [LOW_END, HIGH_END], [MIDDLE, DEEP_MIDDLE]
_SHARES = (0.02, 0, 0.02, 0.35, 0.35, 0.15, 0, 0)  # the middle's is times α
_DEEP_SHARE, _DEEP_RARITY, _DEEPER = 0.3, 8, 5  # of that, times (1 − 4x(1 − x))^this; more L
_STRONGEST_GAIN = 0.12  # what the strongest feature's chart gains with each other feature
_PEAK_SHARES = (0.02, 2.5)  # the least and the most that its peak gets besides
_CLEAR_PEAK = 23  # that share is N·correlation² over this
_SECOND_PEAK, _CORNER_SHARE = 0.2, 0.1  # relative to that: the next chart's peak, and a corner
_SHEET_SHARE = 0.15  # relative to it too, in both those charts
_RIVAL_SHARE, _ALL_RIVALS = 0.2, 0.6  # and at most for each close rival's peak, and for all of them
_RIVAL_REACH = 1.5  # standard deviations behind the strongest, over which a rival's share falls
_END_SHARE, _END_FROM, _THIRD_SHOWS, _END_INSET = 1, 2, 5, 0.4
_SHEET_INSET, _SHEET_SPREAD = 0.8, 1.35  # of ln(−ln A) and ln(−ln B), from their highest values
_LOOSEST = 0.98  # a pair's cell bounds A or B if it is below this share of that of independence
_REVEALED = (0.74, 0.84)  # √N times the weakest correlation that shows: at n = 3, and per feature
_HIGHEST_RIDGE, _DEEPEST_RIDGE = 0.15, 0.8  # its A·B at most, and its L as a share of the depth
_RARE_RISE, _RARE_POWER = 0.65, 8  # an end's A·B may be higher by the first times (1 − x)^second
_BETWEEN = 0.35  # the share of the way to the other end that the deeper one moves, and spreads
_END_DISTANCE = 0.32  # an end lies where ln A / ln B is 1 + this·n·L, or the reciprocal
_SMALL_PRIOR = 0.36  # times 1/α − 1: how much deeper, and how much wider, the ends lie for α < 1
_PRIOR_CASES = 0.75  # times α − 1: the cases of either value that the ends gain for α > 1
_ADDED_CASES = 1.7  # that the spread of x is worked out with
_ACROSS = 1.3  # the standard deviation of L
_ALONG = (0, 0, 0, 1.55, 1.55, 1.3, 0.5, 3)  # and of the third coordinate, for each lump
_WIDER, _WIDER_BY = (1.5, 2), (0, 0.4)  # the wide lump's first two deviations: times, and plus
_WIDER_PEAK = 1.4  # times Laplace's covariance


def first_mixture(
    sizes: Floats,
    x: Floats,
    covariances: Floats,
    units: Floats,
    peak: Laplace,
    depth: Floats,
    alpha: float,
) -> ChartMixture:
    """`x`, `depth` and the `units` in which the charts compare |a − b| are (charts, sizes).

    `covariances` is (n, n, sizes), with a diagonal of zeros, and α is that of the class prior.
    """
    n, rows = len(x), np.arange(len(sizes))
    sigma = np.sqrt(x * (1 - x))
    own_correlations = np.abs(covariances / (sigma[:, None] * sigma)).max(axis=0)
    correlation = own_correlations.max(axis=0)
    # A·B is near the strongest correlation, or near the weakest that N cases could reveal.
    revealed = _REVEALED[0] * _REVEALED[1] ** (n - 3) / np.sqrt(sizes)
    level, small = correlation + revealed, _small_class(sizes, sigma, revealed).T
    ends = _sheet_ends(x, covariances, units)
    means, deviations = _ridge(sizes[:, None], x.T, level, small, ends, depth.T[..., None], alpha)
    means[1:, ..., SHEET] = _sheet(sizes, x, covariances) - _SHEET_INSET
    deviations[1:, ..., SHEET] = _SHEET_SPREAD
    spreads = np.eye(3)[..., None, None, None] * deviations**2
    # The table itself gives the pivot's x. Laplace's may be far off, if the peak is singular.
    at_peak, of_peak = gaussian_in_charts(peak, depth)
    stretch = np.ones_like(at_peak)
    stretch[0] = deviations[0, ..., PEAK, None] / np.sqrt(of_peak[0, 0])
    means[1:, ..., [PEAK, CORNER]] = at_peak[1:]
    spreads[..., [PEAK, CORNER]] = _WIDER_PEAK * of_peak * stretch * stretch[:, None]

    strengths, variances = peak.gaps / units, peak.gap_variances / units**2
    ranks = strengths.argsort(axis=0)  # from weak to strong
    shares = np.tile(np.divide(_SHARES, n), (len(sizes), n, 1))
    shares[..., MIDDLE] *= alpha
    # A rare pivot's middle is long and bent, which takes a second lump.
    rarity = (1 - 4 * sigma.T**2) ** _DEEP_RARITY
    shares[..., DEEP_MIDDLE] = _DEEP_SHARE * rarity * shares[..., MIDDLE]
    shares[rows, ranks[-1]] *= 1 + _STRONGEST_GAIN * (n - 1)
    clear = np.clip(sizes * correlation**2 / _CLEAR_PEAK, *_PEAK_SHARES)
    shares[rows, ranks[-1], PEAK] += clear
    # The peak reaches into the chart of every feature that may be the strongest.
    lags = (strengths.max(axis=0) - strengths) ** 2 / (variances + variances[ranks[-1], rows])
    rivals = _RIVAL_SHARE * (lags > 0) * np.exp(-lags / (2 * _RIVAL_REACH**2))
    shares[..., PEAK] += (clear * rivals / np.maximum(rivals.sum(axis=0) / _ALL_RIVALS, 1)).T
    # The sheets of a type 1 point reach into the chart of the second strongest feature.
    shares[rows, ranks[-min(n, 2)], PEAK] += _SECOND_PEAK * clear
    shares[rows, ranks[-2:], SHEET] += _SHEET_SHARE * clear
    # Each unlinked feature favours a small class, and so the sheets' two ends in both charts.
    third = np.sqrt(sizes) * own_correlations[ranks[-min(n, 3)], rows]
    at_ends = _END_SHARE * clear * max(1 - _END_FROM / n, 0) / (1 + (third / _THIRD_SHOWS) ** 2)
    for end in _ENDS:
        shares[rows, ranks[-2:], end] += at_ends
    shares[..., CORNER] = _CORNER_SHARE * shares[..., PEAK]
    shares /= shares.sum(axis=(1, 2), keepdims=True)
    return ChartMixture(shares, means, spreads, depth.T)


def _small_class(sizes: Floats, sigma: Floats, revealed: Floats) -> Floats:
    """The share at which a class unlike the rest shows in the pivot's covariances, by chart.

    That takes one case at least, and more if the chart leaves the other feature little room.
    """
    shows = (revealed * sigma * sigma[:, None] + 1 / sizes) * np.maximum(sigma / sigma[:, None], 1)
    if len(sigma) > 1:
        np.einsum("iim->im", shows)[:] = np.inf
    return np.asarray(shows.min(axis=0))


def _sheet(sizes: Floats, x: Floats, covariances: Floats) -> Floats:
    """The highest ln(−ln A) and ln(−ln B), as (2, sizes, charts).

    Another feature's a and b stay between 0 and 1 only if 1 − A is at most P(pivot = 0 | its value)
    over P(pivot = 0). Likewise for B and 1. Each cell is allowed one standard error more.
    """
    margins, signs = np.array([1 - x, x]), np.array([[1, -1], [-1, 1]])[..., None, None, None]
    independent = margins[:, None, :, None] * margins[None, :, None]
    cases = sizes * (independent + signs * covariances).clip(0)
    ratios = ((cases + np.sqrt(cases) + 1) / (sizes * independent)).min(axis=(1, 3))
    return np.log(-np.log1p(-np.minimum(ratios, _LOOSEST))).swapaxes(1, 2)


def _sheet_ends(x: Floats, covariances: Floats, units: Floats) -> Floats:
    """The highest L that gives the pivot's covariances if A = 1, and if B = 1: (sizes, charts, 2).

    With A = 1, Cov(X_p, X_q) = x_p·B·(a_q − x_q), and a_q stays inside the cube and the chart.
    """
    margins = np.array([x, 1 - x])
    in_cube = np.where(covariances > 0, margins[::-1, None], margins[:, None])
    in_chart = margins[::-1, :, None] * units / units[:, None]
    least = (np.abs(covariances) / np.minimum(in_cube, in_chart)).max(axis=2) / margins
    return -np.log(least.clip(NEGLIGIBLE, _LOOSEST)).T


def _ridge(
    sizes: Floats, x: Floats, level: Floats, small: Floats, longest: Floats, depth: Floats, alpha: float
) -> Floats:
    """The means and standard deviations, each (3, sizes, charts, lumps), around A·B = level."""
    means, deviations = both = np.zeros((2, 3, *x.shape, LUMPS))
    means[0] = logit(x)[..., None]
    deviations[0] = ((sizes + _ADDED_CASES) * x * (1 - x))[..., None] ** -0.5
    # A prior with α > 1 gives the small class of an end some more cases, which may be of any kind.
    added = _PRIOR_CASES * max(alpha - 1, 0)
    means[0, ..., _ENDS] = logit((sizes * x + added) / (sizes + 2 * added))
    # At an end of the ridge one class has the share `small`.
    floors = np.zeros_like(means[0])
    floors[..., LOW_END], floors[..., HIGH_END] = small / x, small / (1 - x)
    # Where the pivot is hardly ever seen to vary, the small class may be of any kind: A·B nears 1.
    highest = np.full_like(floors, _HIGHEST_RIDGE)
    highest[..., _ENDS] += _RARE_RISE * np.stack([1 - x, x], axis=-1) ** _RARE_POWER
    length = -np.log(np.minimum(np.maximum(level[:, None, None], floors), highest))
    # A rare pivot's ends lie at very different L, and the deeper one must cover what lies between.
    between = np.zeros_like(length)
    between[..., _ENDS] = (length[..., _ENDS] - length[..., _ENDS[::-1]]).clip(0) * _BETWEEN
    length -= between
    # In the middle t = ½, which takes ln B − ln A = −logit x, and so an L above |logit x|.
    length[..., MIDDLE] = np.maximum(length[..., MIDDLE], np.abs(logit(x)) + 1)
    length[..., DEEP_MIDDLE] = length[..., MIDDLE] + _DEEPER
    means[2][..., _MIDDLES] = 2 * np.arctanh(-logit(x)[..., None] / length[..., _MIDDLES])
    deeper = _SMALL_PRIOR * max(1 / alpha - 1, 0)
    length[..., [*_ENDS, WIDE]] += deeper
    length[..., _ENDS] = np.minimum(length[..., _ENDS], np.maximum(longest - _END_INSET, longest / 2))
    length = np.minimum(length, _DEEPEST_RIDGE * depth)
    ends = np.log1p(_END_DISTANCE * x.shape[1] * length)
    means[2, ..., LOW_END], means[2, ..., HIGH_END] = -ends[..., LOW_END], ends[..., HIGH_END]
    means[1] = logit(length / depth)
    deviations[1] = np.hypot(_ACROSS * (1 + deeper), between)
    deviations[1] /= np.maximum(length * (1 - length / depth), 1)
    deviations[2] = _ALONG
    deviations[:2, ..., WIDE] = (deviations[:2, ..., WIDE].T * _WIDER + _WIDER_BY).T
    return both
