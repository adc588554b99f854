"""The share of the draws that each lump starts with."""

import numpy as np

from explorer.arrays import Floats
from explorer.integral.proposal.first_guess.outline import Outline
from explorer.integral.proposal.mixture import (
    CORNER,
    DEEP_MIDDLE,
    ENDS,
    LUMPS,
    MIDDLE,
    PEAK,
    RIDGE,
    SHEET,
)

_LEAST, _END, _MIDDLE = 0.02, 0.7, 0.15  # over all charts: of sheet and peak, both ends, the middle
_BY_VOLUME, _FILL = 0.75, 0.8  # the ends' part that goes by volume, at this share of a pivot's room
_DEEP_MIDDLE, _DEEP_RARITY = 0.3, 8  # times the middle's share, and (1 − 4σ²) to this power
_STRONGEST_GAIN = 0.12  # what the strongest feature's chart gains with each other feature
_PEAK_SHARES = (0.02, 2.5)  # the least and the most that its peak gets besides
_CLEAR_PEAK = 23  # that share is N·correlation² over this
_SECOND_PEAK, _SHEET = 0.2, 0.15  # relative to that: the next chart's peak, and a pair's sheets
_RIVAL_SHARE, _ALL_RIVALS = 0.2, 0.6  # and at most for each close rival's peak, and for all of them
_RIVAL_REACH = 1.5  # standard deviations behind the strongest, over which a rival's share falls
_CORNER, _RIDGE = 0.1, 0.6  # relative to their chart's peak
# In standard errors: a third link that starts a ridge, one that ends a sheet, and a third moment.
_THIRD_HINTS, _THIRD_SHOWS, _SKEW_SHOWS = 3, 5, 5


def first_shares(outline: Outline) -> Floats:
    """(sizes, charts, LUMPS), with a sum of 1 at each size."""
    sizes, peak, n = outline.sizes, outline.peak, len(outline.x)
    rows, shares = np.arange(len(sizes)), np.zeros((len(sizes), n, LUMPS))
    shares[..., [SHEET, PEAK]] = _LEAST / n
    shares[..., ENDS] = _END * ((1 - _BY_VOLUME) / (2 * n) + _BY_VOLUME * _volumes(outline))
    shares[..., MIDDLE] = _MIDDLE * outline.alpha / n
    rarity = (1 - 4 * outline.sigma.T**2) ** _DEEP_RARITY
    shares[..., DEEP_MIDDLE] = _DEEP_MIDDLE * rarity * shares[..., MIDDLE]

    strengths, variances = peak.gaps / outline.units, peak.gap_variances / outline.units**2
    ranks = strengths.argsort(axis=0)  # from weak to strong
    shares[rows, ranks[-1]] *= 1 + _STRONGEST_GAIN * (n - 1)
    clear = np.clip(sizes * outline.strongest**2 / _CLEAR_PEAK, *_PEAK_SHARES)
    shares[rows, ranks[-1], PEAK] += clear
    shares[rows, ranks[-min(n, 2)], PEAK] += _SECOND_PEAK * clear
    # The peak reaches into the chart of every feature that may be the strongest.
    lags = (strengths.max(axis=0) - strengths) ** 2 / (variances + variances[ranks[-1], rows])
    rivals = _RIVAL_SHARE * (lags > 0) * np.exp(-lags / (2 * _RIVAL_REACH**2))
    shares[..., PEAK] += (clear * rivals / np.maximum(rivals.sum(axis=0) / _ALL_RIVALS, 1)).T
    shares[..., CORNER] = _CORNER * shares[..., PEAK]

    pair = outline.linked[:2]  # the sheets of a type 1 point lie in the charts of both its links
    shares[rows, pair, SHEET] += _SHEET * clear
    if n > 2:
        third = sizes * outline.correlations[outline.linked[2], :, rows].max(axis=1) ** 2
        # Every unlinked feature favours a small class, and so moves the mass to the sheets' ends.
        for end in ENDS:
            shares[rows, pair, end] += clear * (n - 2) / n / (1 + third / _THIRD_SHOWS**2)
        # Three links fix A·B. Until third moments show, t can lie anywhere along that ridge.
        skew = sizes * outline.strongest**3
        is_open = third / (third + _THIRD_HINTS**2) / (1 + skew / _SKEW_SHOWS**2)
        shares[..., RIDGE] = _RIDGE * is_open[:, None] * shares[..., PEAK]
    return shares / shares.sum(axis=(1, 2), keepdims=True)


def _volumes(outline: Outline) -> Floats:
    """About how much of a small class's cube of a lies at each end: (sizes, charts, 2)."""
    x, units = outline.x, outline.units
    rooms = np.array([1 - x, x])  # for the pivot's a, above x and below
    reach = _FILL * (rooms / units)[:, :, None] * units
    spans = np.minimum(reach, x) + np.minimum(reach, 1 - x)
    volumes = (rooms * spans.prod(axis=2) / np.einsum("eppm->epm", spans)).T
    return volumes / volumes.sum(axis=(1, 2), keepdims=True)
