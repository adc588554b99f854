"""Where the climbs start. Everything here can affect the answer, by which peaks are found."""

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.classes import Likelihood

_SMOOTHING = 0.5  # answers of each value that are added to the means, to keep them off 0
_TILTS = (0.3, 1.5)  # the range of the standard deviation of a random class's log odds
_LIKENESS = (0.3, 0.9)  # and of the way that a class goes from the means to one case's answers
_SMALL, _SMALL_POWERS = 1 / 3, (0.3, 1)  # the chance of a small share: 1/N to such a power
_SPLIT, _SPLIT_PARTS, _OFF_BORDER = 0.3, (0.1, 1), 0.02  # the same for a class split off another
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
    tilted = _tilted(means, shape, rng)
    cases = rng.integers(len(likelihood.counts), size=shape)
    answers = likelihood.indicators(cases.ravel()).T.reshape(tilted.shape)
    likeness = rng.uniform(*_LIKENESS, shape)
    starts = np.where(rng.random(shape) < 0.5, tilted, (1 - likeness) * means + likeness * answers)
    small = (likelihood.counts.sum(axis=0) + 1) ** -rng.uniform(*_SMALL_POWERS, shape)
    starts[-1] = np.where(rng.random(shape) < _SMALL, small, 1 / likelihood.classes)
    return likelihood.normalised(starts)


def altered_peaks(likelihood: Likelihood, peaks: Floats, rng: Generator) -> Floats:
    """Each of these peaks of one table, blurred, and with one class replaced.

    That is more often a small one. The new class is fresh, or is split off another, larger one.
    """
    classes, count = peaks.shape[1:]
    blur, kept = 10 ** rng.uniform(*_BLURS, (classes, count)), peaks.copy()
    kept[:-1] += blur * (smoothed_means(likelihood)[:-1] - peaks[:-1])
    # Gumbel noise picks a class in proportion to a power of its share.
    leaning, noise = np.log(peaks[-1]) / 2, rng.gumbel(size=(2, classes, count))
    replaced, parent = (noise[0] - leaning).argmax(axis=0), (noise[1] + leaning).argmax(axis=0)
    split = kept[:, None, parent, np.arange(count)]
    split = _tilted(np.sqrt(split * (split + _OFF_BORDER)), (1, count), rng)
    split[-1] = kept[-1, parent, np.arange(count)] * rng.uniform(*_SPLIT_PARTS, count)
    new = np.where(rng.random(count) < _SPLIT, split, fresh_starts(likelihood, count, rng)[..., 0])
    return likelihood.normalised(np.where(np.arange(classes)[:, None] == replaced, new, kept))


def _tilted(profiles: Floats, shape: tuple[int, ...], rng: Generator) -> Floats:
    noise = rng.standard_normal((len(profiles), *shape))
    return profiles * np.exp(rng.uniform(*_TILTS, shape) * noise)
