"""Where each lump starts, and how wide it is."""

import numpy as np
from scipy.special import logit

from explorer.arrays import Floats
from explorer.divergence import NEGLIGIBLE
from explorer.integral.proposal.first_guess.outline import Outline
from explorer.integral.proposal.mixture import (
    CORNER,
    DEEP_MIDDLE,
    ENDS,
    HIGH_END,
    LOW_END,
    LUMPS,
    MIDDLE,
    PEAK,
    RIDGE,
    SHEET,
    WIDE,
)
from explorer.integral.proposal.pivot import gaussian_in_charts

_MIDDLES, _DEEPER = [MIDDLE, DEEP_MIDDLE], 5  # the second lies at so much more L
_SURE = 3  # standard errors that come off a covariance before it bounds an end
_END_INSET = 0.4  # of an end's L from that bound
_LEAST_LENGTH = 0.1  # of the L that three correlations give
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
_ALONG = (0, 0, 0, 1.55, 1.55, 1.3, 0.5, 2, 3)  # and of the third coordinate, for each lump
_WIDER, _WIDER_BY = (1.5, 2), (0, 0.4)  # the wide lump's first two deviations: times, and plus
_WIDER_PEAK = 1.4  # times Laplace's covariance


def first_places(outline: Outline) -> tuple[Floats, Floats]:
    """The means as (3, sizes, charts, LUMPS), and the covariances, with one more axis of 3."""
    means, deviations = _along_ridge(outline)
    means[1:, ..., SHEET] = _sheet(outline) - _SHEET_INSET
    deviations[1:, ..., SHEET] = _SHEET_SPREAD
    if len(outline.x) > 2:
        length, spread = _measured_length(outline)
        fraction = np.minimum(length / outline.depth, _DEEPEST_RIDGE)
        means[1:, ..., RIDGE] = logit(fraction).T, means[2, ..., MIDDLE]
        deviations[1, ..., RIDGE] = (spread / (length * (1 - fraction))).T
    spreads = np.eye(3)[..., None, None, None] * deviations**2
    # The table itself gives the pivot's x. Laplace's may be far off, if the peak is singular.
    at_peak, of_peak = gaussian_in_charts(outline.peak, outline.depth)
    stretch = np.ones_like(at_peak)
    stretch[0] = deviations[0, ..., PEAK, None] / np.sqrt(of_peak[0, 0])
    means[1:, ..., [PEAK, CORNER]] = at_peak[1:]
    spreads[..., [PEAK, CORNER]] = _WIDER_PEAK * of_peak * stretch * stretch[:, None]
    return means, spreads


def _small_class(sizes: Floats, sigma: Floats, revealed: Floats) -> Floats:
    """The share at which a class unlike the rest shows in the pivot's covariances, by chart.

    That takes one case at least, and more if the chart leaves the other feature little room.
    """
    shows = (revealed * sigma * sigma[:, None] + 1 / sizes) * np.maximum(sigma / sigma[:, None], 1)
    if len(sigma) > 1:
        np.einsum("iim->im", shows)[:] = np.inf
    return np.asarray(shows.min(axis=0))


def _sheet(outline: Outline) -> Floats:
    """The highest ln(−ln A) and ln(−ln B), as (2, sizes, charts).

    Another feature's a and b stay between 0 and 1 only if 1 − A is at most P(pivot = 0 | its value)
    over P(pivot = 0). Likewise for B and 1. Each cell is allowed one standard error more.
    """
    sizes, x, covariances = outline.sizes, outline.x, outline.covariances
    margins, signs = np.array([1 - x, x]), np.array([[1, -1], [-1, 1]])[..., None, None, None]
    independent = margins[:, None, :, None] * margins[None, :, None]
    cases = sizes * (independent + signs * covariances).clip(0)
    ratios = ((cases + np.sqrt(cases) + 1) / (sizes * independent)).min(axis=(1, 3))
    return np.log(-np.log1p(-np.minimum(ratios, _LOOSEST))).swapaxes(1, 2)


def _measured_length(outline: Outline) -> tuple[Floats, Floats]:
    """L and its standard error, as (charts, sizes), from A·B = ρ_pq·ρ_pr/ρ_qr.

    p is the pivot, and q and r are the two others with the highest correlations.
    """
    sizes, (first, second, third) = outline.sizes, outline.linked[:3]
    rows, p = np.arange(len(sizes)), np.arange(len(outline.x))[:, None]
    q, r = np.where(p == first, third, first), np.where(p == second, third, second)
    found = [outline.correlations[i, j, rows] for i, j in ((p, q), (p, r), (q, r))]
    three = np.hypot(found, sizes**-0.5)
    length = np.log(three[2] / (three[0] * three[1])).clip(_LEAST_LENGTH)
    return length, np.sqrt((1 / (sizes * three**2)).sum(axis=0))


def _longest_at_ends(outline: Outline) -> Floats:
    """The highest L that gives the pivot's covariances if A = 1, and if B = 1: (sizes, charts, 2).

    With A = 1, Cov(X_p, X_q) = x_p·B·(a_q − x_q), and a_q stays inside the cube and the chart.
    """
    sizes, sigma, units = outline.sizes, outline.sigma, outline.units
    noise = sigma[:, None] * sigma / np.sqrt(sizes) + 1 / sizes
    sure = np.abs(outline.covariances) - _SURE * noise
    margins = np.array([outline.x, 1 - outline.x])
    in_cube = np.where(outline.covariances > 0, margins[::-1, None], margins[:, None])
    in_chart = margins[::-1, :, None] * units / units[:, None]
    least = (sure / np.minimum(in_cube, in_chart)).max(axis=2) / margins
    return -np.log(least.clip(NEGLIGIBLE, _LOOSEST)).T


def _along_ridge(outline: Outline) -> Floats:
    """The means and standard deviations, each (3, sizes, charts, lumps), along A·B = const."""
    sizes, x, alpha = outline.sizes[:, None], outline.x.T, outline.alpha
    depth, n = outline.depth.T[..., None], len(outline.x)
    # A·B is near the strongest correlation, or near the weakest that N cases could reveal.
    revealed = _REVEALED[0] * _REVEALED[1] ** (n - 3) / np.sqrt(outline.sizes)
    level = outline.strongest + revealed
    small = _small_class(outline.sizes, outline.sigma, revealed).T
    means, deviations = both = np.zeros((2, 3, *x.shape, LUMPS))
    means[0] = logit(x)[..., None]
    deviations[0] = ((sizes + _ADDED_CASES) * x * (1 - x))[..., None] ** -0.5
    # A prior with α > 1 gives the small class of an end some more cases, which may be of any kind.
    added = _PRIOR_CASES * max(alpha - 1, 0)
    means[0, ..., ENDS] = logit((sizes * x + added) / (sizes + 2 * added))
    # At an end of the ridge one class has the share `small`.
    floors = np.zeros_like(means[0])
    floors[..., LOW_END], floors[..., HIGH_END] = small / x, small / (1 - x)
    # Where the pivot is hardly ever seen to vary, the small class may be of any kind: A·B nears 1.
    highest = np.full_like(floors, _HIGHEST_RIDGE)
    highest[..., ENDS] += _RARE_RISE * np.stack([1 - x, x], axis=-1) ** _RARE_POWER
    length = -np.log(np.minimum(np.maximum(level[:, None, None], floors), highest))
    # A rare pivot's ends lie at very different L, and the deeper one must cover what lies between.
    between = np.zeros_like(length)
    between[..., ENDS] = (length[..., ENDS] - length[..., ENDS[::-1]]).clip(0) * _BETWEEN
    length -= between
    # In the middle t = ½, which takes ln B − ln A = −logit x, and so an L above |logit x|.
    length[..., MIDDLE] = np.maximum(length[..., MIDDLE], np.abs(logit(x)) + 1)
    length[..., DEEP_MIDDLE] = length[..., MIDDLE] + _DEEPER
    means[2][..., _MIDDLES] = 2 * np.arctanh(-logit(x)[..., None] / length[..., _MIDDLES])
    deeper = _SMALL_PRIOR * max(1 / alpha - 1, 0)
    length[..., [*ENDS, WIDE]] += deeper
    longest = _longest_at_ends(outline)
    longest -= np.minimum(_END_INSET, longest / 2)
    length[..., ENDS] = np.minimum(length[..., ENDS], longest)
    length = np.minimum(length, _DEEPEST_RIDGE * depth)
    ends = np.log1p(_END_DISTANCE * n * length)
    means[2, ..., LOW_END], means[2, ..., HIGH_END] = -ends[..., LOW_END], ends[..., HIGH_END]
    means[1] = logit(length / depth)
    deviations[1] = np.hypot(_ACROSS * (1 + deeper), between)
    deviations[1] /= np.maximum(length * (1 - length / depth), 1)
    deviations[2] = _ALONG
    deviations[:2, ..., WIDE] = (deviations[:2, ..., WIDE].T * _WIDER + _WIDER_BY).T
    return both
