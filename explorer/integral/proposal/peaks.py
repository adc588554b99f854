"""The peak of the other features' posterior, given the pivot, by Newton's steps."""

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.compiled import kernel
from explorer.integral.proposal.derivatives import add_barrier, likelihood_terms
from explorer.integral.proposal.gaussian import Gaussians
from explorer.integral.proposal.given import REACH, Counts, inside, room_in_chart, whole_points
from explorer.integral.proposal.triangular import factorise, solve
from explorer.naive_bayes.likelihood.full_table import divergences, membership_moments, pair

# These only shape the proposal, so they affect only the speed. A gain is the fall in N·K that a
# step promises, and k the number of other features.
MAX_STEPS, _LANES = 15, 8
_LEAST_CURVATURE = 0.5  # as a share of the barrier's, for the observed information to be used
_MOST_APPROACH = 0.9  # the share of the way to a wall that one step may go
_SETTLED_GAIN = 2  # times k
_SETTLED_CHANGE = (0.25, 0.6)  # relative, in the distance to a wall: if the gain is above 1, or not
_HOPELESS_GAINS, _HOPELESS_LOSS, _HOPELESS_EACH = 8, 20, 4  # give up if N·K > 8·gain + 20 + 4·k


@kernel
def climb(counts: Counts, pivots: Floats, values: Floats, steps: int) -> Gaussians:
    """Step from these values, in place, until each pivot's have settled or can carry no weight."""
    size, count = values.shape
    found = Gaussians(values, values, values, values)
    active: Integers = np.arange(count)
    for step in range(steps):
        points = whole_points(pivots, values.reshape(1, size, len(active))).reshape(size + 3, -1)
        moments = membership_moments(counts.table, points)
        gradient, information = likelihood_terms(counts.size, pivots, values, moments)
        slope, curvature = add_barrier(pivots, values, gradient, information)
        factor = _definite_factor(information, curvature)
        gain, change = _move(pivots, values, gradient, solve(factor, gradient))
        latest = Gaussians(values, factor, slope, curvature)
        if step == 0:
            found = latest
        else:
            for place in range(len(latest)):
                _set_columns(found[place], active, latest[place])

        moving = _moving(gain, change, size // 2)
        losses, left = divergences(counts.table, _columns(points, moving)), 0
        for m, place in enumerate(moving):
            allowed = _HOPELESS_GAINS * gain[place] + _HOPELESS_LOSS + _HOPELESS_EACH * size // 2
            if counts.size * (losses[m] - counts.least) <= allowed:
                moving[left], active[left] = place, active[place]
                left += 1
        if not left:
            break
        moving, active = _padded(moving, left), _padded(active, left)
        pivots, values = _columns(pivots, moving), _columns(values, moving)
    return found


@kernel
def _definite_factor(information: Floats, wall_curvature: Floats) -> Floats:
    """The Cholesky factor of the observed information, or where that is too flat, of the other.

    Away from a good fit the scores' products are too large, and would make the draws too narrow.
    """
    size, count = wall_curvature.shape
    observed, products, flatness = information[0], information[1], np.zeros(count)
    factorise(observed, size)
    for i in range(size):
        for m in range(count):
            flatness[m] += (
                not observed[pair(i, i), m] ** 2 > _LEAST_CURVATURE * wall_curvature[i, m]
            )
    for flat in flatness:
        if flat:
            factorise(products, size)
            for place in range(len(observed)):
                for m in range(count):
                    own, instead = observed[place, m], products[place, m]
                    observed[place, m] = instead if flatness[m] else own
            break
    return observed


@kernel
def _move(pivots: Floats, values: Floats, gradient: Floats, step: Floats) -> tuple[Floats, Floats]:
    """Take the step, each feature stopping before its nearest wall.

    Returns the gain, and the largest relative change that the step asks of a distance to a wall.
    """
    k, count = len(values) // 2, values.shape[1]
    gain, change = np.zeros(count), np.zeros(count)
    for i in range(k):
        for m in range(count):
            a, b, reach = values[i, m], values[k + i, m], pivots[REACH + i, m]
            by_a, by_b = step[i, m], step[k + i, m]
            of_cube = -by_a / a, by_a / (1 - a), -by_b / b, by_b / (1 - b)
            to_fall, to_rise = room_in_chart(a, b, reach)
            of_chart = (by_b - by_a) / to_fall, (by_a - by_b) / to_rise
            approach = max(max(of_cube), max(of_chart))
            change[m] = max(change[m], approach, -min(of_cube), -min(of_chart))
            gain[m] += (gradient[i, m] * by_a + gradient[k + i, m] * by_b) / 2
            taken = 1 / max(approach / _MOST_APPROACH, 1.0)
            values[i, m], values[k + i, m] = inside(a + taken * by_a), inside(b + taken * by_b)
    return gain, change


@kernel
def _moving(gain: Floats, change: Floats, k: int) -> Integers:
    """The places of the points that need another step."""
    places, found = np.arange(len(gain)), 0
    for m in range(len(gain)):
        if gain[m] > _SETTLED_GAIN * k or change[m] > _SETTLED_CHANGE[0 if gain[m] > 1 else 1]:
            places[found] = m
            found += 1
    return _padded(places, found)


@kernel
def _padded(places: Integers, count: int) -> Integers:
    """The first `count`, with the last repeated to fill a vector. Odd ones would go one by one."""
    end = min(count + -count % _LANES, len(places))
    for m in range(count, end):
        places[m] = places[count - 1]
    return places[:end]


@kernel
def _columns(array: Floats, which: Integers) -> Floats:
    """`array[:, which]`, which numba would take long to compile."""
    found = np.empty((len(array), len(which)))
    for i in range(len(array)):
        for m in range(len(which)):
            found[i, m] = array[i, which[m]]
    return found


@kernel
def _set_columns(array: Floats, which: Integers, given: Floats) -> None:
    for i in range(len(array)):
        for m in range(len(which)):
            array[i, which[m]] = given[i, m]
