"""Local maxima of the likelihood from many starts at once.

The starts race by EM with momentum, and the slower half drops out again and again. EM crawls along
the ridges near a singularity, so the finalists end with damped Newton steps. Both work on the
square roots of the probabilities, in which a peak on the border is an ordinary one.
"""

import math

import numpy as np

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.curvature import Curvature

# These affect the answer: which starts go on. A heat of EM ends when half of the starts gain less
# than _SETTLED in a step, which _STRICTER multiplies for each heat.
_SETTLED, _STRICTER, _STEPS = 3e-3, 0.3, (6, 128)
_NEAR_CASES, _NEAR_SHARE = 0.5, 1e-3  # by which two starts may differ, and still be alike
_EM_TELLS, _CHEAP = 2000, 64  # cases up to which EM ranks the starts well, and parameters
# These affect the answer: how near a climb comes to its peak.
_TOLERANCE = 1e-7  # a climb ends when a step promises less log-likelihood,
_NEWTON_STEPS = 400  # or after this many,
_STALLED_GAIN, _STALLED_DAMPING = 1e-10, 1e-11  # or when a step gains nothing, all but undamped,
_MOST_DAMPING = 1e4  # or when even a tiny step fails
_ROUNDING = 1e-15  # of a log-likelihood, relative
_NEWTON_UP_TO, _LONG_HEATS = 256, 40  # parameters. With more, EM goes on for up to so many heats.
_LIFT = 1e-3  # cases, that a finalist gets in each cell: a probability of 0 could never grow
_TINY = 1e-30  # the least probability
# These affect the speed, and at most which peak a given start reaches.
_FIRST_DAMPING, _LEAST_DAMPING = 1e-3, 1e-13
_DAMPING_FACTORS = (0.2, 8)  # after a step that gains, and after one that loses


def race(
    likelihood: Likelihood, starts: Floats, finalists: int, newton_steps: int = _NEWTON_STEPS
) -> tuple[Floats, Floats, np.ndarray]:
    """Where the (cells + 1, K, starts, tables) starts end, ln L there, and which were finalists.

    Only those are sure to have reached a peak. With many cases EM tells little about where a start
    will end, so a table gets more than `finalists` of them, as far as Newton steps are cheap.
    """
    number, tables = starts.shape[2:]
    more = math.sqrt(likelihood.counts.sum(axis=0).max() / _EM_TELLS)
    finalists = int(finalists * max(min(more, (_CHEAP / likelihood.dimension) ** 2), 1))
    points = np.maximum(starts.reshape(*starts.shape[:2], -1), _TINY)
    values, running = np.empty(number * tables), np.arange(number * tables)
    for heat in range(number):
        own, settled = likelihood.of_tables(running % tables), _SETTLED * _STRICTER**heat
        points[..., running], values[running] = _em(own, points.take(running, 2), settled)
        if len(places := running.reshape(-1, tables)) <= finalists:
            break
        follows = _follows(likelihood, points[..., places], values[places])
        ahead = np.lexsort([-values[places], follows], axis=0)[: max(len(places) // 2, finalists)]
        running = np.take_along_axis(places, ahead, axis=0).ravel()
    points[..., running], values[running] = _finish(own, points.take(running, 2), newton_steps)
    is_finalist = np.bincount(running, minlength=len(values)).reshape(number, tables) > 0
    return points.reshape(starts.shape), values.reshape(number, tables), is_finalist


def _follows(likelihood: Likelihood, points: Floats, values: Floats) -> np.ndarray:
    """For (starts, tables): whether a higher start has nearly the same classes, in any order.

    Such starts drop out first, or those bound for one peak would crowd out all the others.
    """
    classes, number, tables = points.shape[1:]
    marks = np.sqrt(points[:-1] * points[-1] / likelihood.n).reshape(-1, classes * number, tables).T
    lengths = (marks**2).sum(axis=2)
    nearest = (
        (lengths[..., None] - 2 * marks @ marks.mT).reshape(tables, classes, number, -1).min(1)
    )
    gaps = (nearest + lengths[:, None]).reshape(tables, number, classes, number).sum(axis=2)
    near = np.reshape(_NEAR_CASES / likelihood.counts.sum(axis=0) + _NEAR_SHARE, (-1, 1, 1))
    return ((gaps < near) & (values.T[..., None] > values.T[:, None])).any(axis=1).T


def _em_step(likelihood: Likelihood, points: Floats) -> tuple[Floats, Floats]:
    """The next points, and the log-likelihoods of the given ones."""
    values, totals = likelihood.evaluate(points)
    totals += _TINY
    return likelihood.normalised(totals), values


def _em(likelihood: Likelihood, points: Floats, settled: float) -> tuple[Floats, Floats]:
    """One heat. The momentum is Nesterov's, and starts afresh whenever a step loses."""
    before, run = np.sqrt(points), np.zeros(points.shape[2])
    last: Floats = run - np.inf
    for done in range(_STEPS[1]):
        stepped, values = _em_step(likelihood, points)
        if done >= _STEPS[0] and 2 * np.count_nonzero(abs(values - last) < settled) > len(run):
            break
        run = (run + 1) * (values >= last)
        roots, last = np.sqrt(stepped), values
        before -= roots
        before *= -run / (run + 3)
        before += roots
        points, before = likelihood.normalised(before * before + _TINY), roots
    return stepped, likelihood.log_likelihoods(stepped)


def _finish(likelihood: Likelihood, points: Floats, steps: int) -> tuple[Floats, Floats]:
    points = likelihood.normalised(points + _LIFT / likelihood.counts.sum(axis=0))
    values = likelihood.log_likelihoods(points)
    if likelihood.dimension > _NEWTON_UP_TO:
        for _ in range(_LONG_HEATS):
            last, (points, values) = values, _em(likelihood, points, _TOLERANCE)
            if (values - last < _STEPS[1] * _TOLERANCE + _ROUNDING * np.abs(values)).all():
                break
        return points, values
    damping, active = np.full(len(values), _FIRST_DAMPING), np.arange(len(values))
    for _ in range(steps):
        own = likelihood.of_tables(active)
        trial, promised = _newton_step(own, points.take(active, 2), damping)
        trial = _em_step(own, trial)[0]  # which returns to the ridge
        reached = own.log_likelihoods(trial)
        gain, rounding = reached - values[active], _ROUNDING * np.abs(reached)
        better = gain >= -rounding
        points[..., active[better]], values[active[better]] = trial[..., better], reached[better]
        stalled = (np.abs(gain) < _STALLED_GAIN + rounding) & (damping < _STALLED_DAMPING)
        damping = np.maximum(damping * np.where(better, *_DAMPING_FACTORS), _LEAST_DAMPING)
        going = (promised > _TOLERANCE) & (damping < _MOST_DAMPING) & ~stalled
        active, damping = active[going], damping[going]
        if not len(active):
            break
    return points, values


def _newton_step(likelihood: Likelihood, points: Floats, damping: Floats) -> tuple[Floats, Floats]:
    """The end of the step (|H| + damping)⁻¹·gradient, and the gain promised without damping.

    |H| is the information with its eigenvalues made positive, so that saddles repel.
    """
    local = Curvature(likelihood, points)
    curvatures, axes = np.linalg.eigh(local.information)
    curvatures, along = np.abs(curvatures), np.vecmat(local.gradient, axes)
    step = np.matvec(axes, along / (curvatures + damping[:, None]))
    promised = (along**2 / (curvatures + _LEAST_DAMPING)).sum(axis=1)
    return np.maximum(local.moved(step), _TINY), promised
