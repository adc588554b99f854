"""Draws of the other features given the pivot: around their peak, and on a plateau beneath it."""

import numpy as np

from explorer.arrays import Floats
from explorer.integral.proposal.gaussian import Gaussians, sample
from explorer.integral.proposal.given import REACH, Counts, T, whole_points
from explorer.integral.proposal.peaks import MAX_STEPS, climb
from explorer.integral.proposal.start import starting_values

# These affect only the speed. A plateau needs so many features, so near to 0 or 1 on average,
# and a class of fewer cases.
_RARE_FROM, _RARE_MEAN, _SMALL_CLASS = 4, 0.12, 25
_PLATEAU_REACH = 0.8  # the share of the chart's range of a − b that its centre stays in


def are_rare(means: Floats) -> bool:
    return len(means) >= _RARE_FROM and np.minimum(means, 1 - means).mean() < _RARE_MEAN


def draw_others(
    counts: Counts, pivots: Floats, uniforms: Floats, rare: bool
) -> tuple[Floats, Floats]:
    """Turn (R, 2k, M) uniforms into whole points, and their log density given the pivot."""
    peak, values = (
        climb(counts, pivots, starting_values(counts, pivots), MAX_STEPS),
        uniforms.copy(),
    )
    log_density = sample(peak, pivots, values, len(values))
    if rare and len(small := np.flatnonzero(counts.size * pivots[T] < _SMALL_CLASS)):
        own = Gaussians(*(array.take(small, axis=1) for array in peak))
        values[..., small], log_density[:, small] = _with_plateau(
            counts,
            pivots.take(small, axis=1),
            own,
            uniforms.take(small, axis=2),
            values[..., small],
        )
    return whole_points(pivots, values), log_density


def _with_plateau(
    counts: Counts, pivots: Floats, peak: Gaussians, uniforms: Floats, at_peak: Floats
) -> tuple[Floats, Floats]:
    """Draw half of each point's values anew around a = 1/2. The density is that of the mixture.

    Among rare features, a class of a few cases can be unlike all the data at a bounded cost, so
    the peak stands on a wide plateau.
    """
    b, reach = np.split(peak.mode, 2)[1], _PLATEAU_REACH * pivots[REACH:]
    middle = np.concatenate([np.clip(0.5, b - reach, b + reach), b])
    plateau = climb(counts, pivots, middle.copy(), 1)._replace(mode=middle)
    values, half = uniforms, len(uniforms) // 2
    values[half:] = at_peak[half:]
    of_plateau = sample(plateau, pivots, values, half)
    return values, np.logaddexp(of_plateau, sample(peak, pivots, values, 0)) - np.log(2)
