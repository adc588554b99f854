"""Draws of the other features given the pivot: around their peak, and at times a second centre.

Among *rare* features, a class of a few cases can be unlike all the data at a bounded cost. The peak
then stands on a wide plateau around a = 1/2.
"""

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.integral.proposal.gaussian import Gaussians, sample
from explorer.integral.proposal.given import REACH, Counts, T, whole_points
from explorer.integral.proposal.peaks import MAX_STEPS, climb
from explorer.integral.proposal.start import starting_values

# These affect only how even the weights are.
_RARE_FROM, _RARE_MEAN = 4, 0.12  # so many features, so near to 0 or 1 on average,
_SMALL_CLASS = 25  # and a class of fewer cases
_PLATEAU_REACH = 0.8  # the share of the chart's range of a − b that the plateau's centre stays in


def draw_others(counts: Counts, pivots: Floats, uniforms: Floats) -> tuple[Floats, Floats]:
    """Turn (R, 2k, M) uniforms into whole points, and their log density given the pivot."""
    peak = climb(counts, pivots, starting_values(counts, pivots), MAX_STEPS)
    values = uniforms.copy()
    log_density = sample(peak, pivots, values, len(values))
    own, centres = _second_centres(counts, pivots, peak.mode)
    if len(own):
        # Half of the draws are made anew, and all get the density of the mixture.
        theirs, half = pivots.take(own, axis=1), len(values) // 2
        first = Gaussians(*(array.take(own, axis=1) for array in peak))
        second = climb(counts, theirs, centres.copy(), 1)._replace(mode=centres)
        mixed = np.concatenate([uniforms[:half].take(own, -1), values[half:].take(own, -1)])
        densities = sample(second, theirs, mixed, half), sample(first, theirs, mixed, 0)
        values[..., own], log_density[:, own] = mixed, np.logaddexp(*densities) - np.log(2)
    return whole_points(pivots, values), log_density


def are_rare(means: Floats) -> bool:
    return len(means) >= _RARE_FROM and bool(np.minimum(means, 1 - means).mean() < _RARE_MEAN)


def _second_centres(counts: Counts, pivots: Floats, modes: Floats) -> tuple[Integers, Floats]:
    """The places of the pivots that need one, and its values there."""
    if not counts.is_rare:
        return np.arange(0), modes
    own = np.flatnonzero(counts.size * pivots[T] < _SMALL_CLASS)
    b, reach = np.split(modes, 2)[1].take(own, axis=1), pivots[REACH:].take(own, axis=1)
    return own, np.vstack([np.clip(0.5, b - _PLATEAU_REACH * reach, b + _PLATEAU_REACH * reach), b])
