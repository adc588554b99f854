"""Where the climbs start. Everything here can affect the answer, by which peaks are found."""

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.classes import Likelihood

_SMOOTHING = 0.5  # answers of each value that are added to the means, to keep them off 0
_TILTS = (0.3, 1.5)  # the range of the standard deviation of a random class's log odds
_LIKENESS = (0.3, 0.9)  # and of the way that a class goes from the means to one case's answers
_SMALL = 1 / 3  # the chance that a class starts with a few cases, and not with an equal share
_BLURS = (-1.7, -0.4)  # the range of log₁₀ of the way that a peak's classes go to the means


def smoothed_means(likelihood: Likelihood) -> Floats:
    """(cells + 1, 1, tables): the one class that has each table's answers."""
    return likelihood.normalised(likelihood.cell_counts()[:, None] + _SMOOTHING)


def fresh_starts(likelihood: Likelihood, number: int, rng: Generator) -> Floats:
    """(cells + 1, K, number, tables). A class is the means, tilted at random or toward one case.

    Small classes on the border make many local maxima, so some classes start small.
    """
    means = smoothed_means(likelihood)[:, :, None]
    shape = likelihood.classes, number, means.shape[-1]
    tilted = means * np.exp(rng.uniform(*_TILTS, shape) * rng.standard_normal((len(means), *shape)))
    cases = rng.integers(len(likelihood.counts), size=shape)
    answers = likelihood.indicators(cases.ravel()).T.reshape(tilted.shape)
    likeness = rng.uniform(*_LIKENESS, shape)
    starts = np.where(rng.random(shape) < 0.5, tilted, (1 - likeness) * means + likeness * answers)
    small = (likelihood.counts.sum(axis=0) + 1) ** -rng.uniform(0.3, 1, shape)
    starts[-1] = np.where(rng.random(shape) < _SMALL, small, 1 / likelihood.classes)
    return likelihood.normalised(starts)


def altered_peaks(likelihood: Likelihood, peaks: Floats, rng: Generator) -> Floats:
    """Each of these peaks of one table, blurred, and with one class replaced by a fresh one."""
    classes, count = peaks.shape[1:]
    blur = 10 ** rng.uniform(*_BLURS, (classes, count))
    kept = peaks.copy()
    kept[:-1] += blur * (smoothed_means(likelihood)[:-1] - peaks[:-1])
    replaced = (rng.gumbel(size=(classes, count)) - np.log(peaks[-1]) / 2).argmax(axis=0)
    fresh = fresh_starts(likelihood, count, rng)[..., 0]
    return likelihood.normalised(np.where(np.arange(classes)[:, None] == replaced, fresh, kept))
