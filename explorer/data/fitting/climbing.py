"""Local maxima of the likelihood from many starts at once.

The starts race by EM with momentum, and the slower half drops out again and again. EM crawls along
the ridges near a singularity, so the finalists end with damped Newton steps. Both work on the
square roots of the probabilities, in which a peak on the border is an ordinary one.
"""

import numpy as np

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.curvature import Curvature

# These affect the answer: which starts go on, and how near a climb comes to its peak.
_FIRST_HEAT, _HEAT = 24, 12  # steps of EM before the first half drops out, and between later ones
_EM_TELLS, _CHEAP = 2000, 50  # cases, and parameters
_TOLERANCE = 1e-7  # a climb ends when a step promises less log-likelihood,
_NEWTON_STEPS = 400  # or after this many,
_STALLED_GAIN, _STALLED_DAMPING = 1e-10, 1e-11  # or when a step gains nothing, all but undamped,
_MOST_DAMPING = 1e4  # or when even a tiny step fails
_ROUNDING = 1e-15  # of a log-likelihood, relative
_NEWTON_UP_TO, _LONG_HEATS = 256, 200  # parameters. With more, EM goes on for up to so many heats.
_LIFT = 1e-3  # cases, that a finalist gets in each cell: a probability of 0 could never grow
_TINY = 1e-30  # the least probability
# These affect the speed, and at most which peak a given start reaches.
_FIRST_DAMPING, _LEAST_DAMPING = 1e-3, 1e-13
_DAMPING_FACTORS = (0.2, 8)  # after a step that gains, and after one that loses


def race(likelihood: Likelihood, starts: Floats, finalists: int) -> tuple[Floats, Floats]:
    """Where each of the (cells + 1, K, starts, tables) starts ends, and its log-likelihood there.

    Only each table's `finalists` are sure to have reached a peak. With many cases EM tells little
    about where a start will end, so there are more of them as far as Newton steps are cheap.
    """
    number, tables = starts.shape[2:]
    more = min(
        likelihood.counts.sum(axis=0).max() / _EM_TELLS, (_CHEAP / likelihood.dimension) ** 4
    )
    finalists = int(finalists * max(more, 1) ** 0.5)
    points = np.maximum(starts.reshape(*starts.shape[:2], -1), _TINY)
    values, running = np.empty(number * tables), np.arange(number * tables)
    for heat in range(number):
        own = likelihood.of_tables(running % tables)
        steps = _HEAT if heat else _FIRST_HEAT
        points[..., running], values[running] = _em(own, points.take(running, 2), steps)
        if (left := len(running) // tables) <= finalists:
            break
        places = running.reshape(left, tables)
        ahead = np.argsort(-values[places], axis=0, kind="stable")[: max(left // 2, finalists)]
        running = np.take_along_axis(places, ahead, axis=0).ravel()
    points[..., running], values[running] = _finish(own, points.take(running, 2))
    return points.reshape(starts.shape), values.reshape(number, tables)


def _em_step(likelihood: Likelihood, points: Floats) -> tuple[Floats, Floats]:
    """The next points, and the log-likelihoods of the given ones."""
    values, totals = likelihood.evaluate(points)
    totals += _TINY
    return likelihood.normalised(totals), values


def _em(likelihood: Likelihood, points: Floats, steps: int) -> tuple[Floats, Floats]:
    """Nesterov's momentum, which starts afresh whenever a step loses."""
    before, run = np.sqrt(points), np.zeros(points.shape[2])
    last: Floats = run - np.inf
    for _ in range(steps):
        stepped, values = _em_step(likelihood, points)
        run = np.where(values >= last, run + 1, 0)
        roots, last = np.sqrt(stepped), values
        before -= roots
        before *= -run / (run + 3)
        before += roots
        points, before = likelihood.normalised(before * before + _TINY), roots
    return stepped, likelihood.log_likelihoods(stepped)


def _finish(likelihood: Likelihood, points: Floats) -> tuple[Floats, Floats]:
    points = likelihood.normalised(points + _LIFT / likelihood.counts.sum(axis=0))
    values = likelihood.log_likelihoods(points)
    if likelihood.dimension > _NEWTON_UP_TO:
        for _ in range(_LONG_HEATS):
            last, (points, values) = values, _em(likelihood, points, _FIRST_HEAT)
            if np.abs(values - last).max() < _TOLERANCE + _ROUNDING * np.abs(values).max():
                break
        return points, values
    damping, active = np.full(len(values), _FIRST_DAMPING), np.arange(len(values))
    for _ in range(_NEWTON_STEPS):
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
