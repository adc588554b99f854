"""The best fits of a growing sample at all of its sizes, side by side.

A huge singular sample has its peak somewhere on a thin ridge, along which a climb can only crawl.
So besides random starts there are draws of the truth's posterior, which lie all along that ridge.
"""

from functools import lru_cache

import numpy as np

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.data.fitting.climbing import race
from explorer.data.fitting.starts import fresh_starts
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.two_classes import as_classes, as_parameters, joined, split
from explorer.naive_bayes.model import NaiveBayes, mixture_table
from explorer.samples.posterior import posterior
from explorer.samples.tables import shortfall

# These affect the answer, by which peaks are found.
_RANDOM, _DRAWN, _FINALISTS = 32, 64, 8  # starts
_ROUNDS = ((6, 16), (20, 4), (250, 1))  # the Newton steps of each, and the starts that it keeps
_SPACING = 100.0  # of the sizes at which the posterior is drawn


def least_shortfall(truth: NaiveBayes, counts: Integers) -> Floats:
    """The least `shortfall` found for each of the (sizes, cells) tables, with every link."""
    if truth.n <= 2:  # two classes can give any such table
        return np.zeros(len(counts))
    likelihood = Likelihood(binary_patterns(truth.n), counts.T)
    powers = np.round(np.log(counts.sum(axis=1)) / np.log(_SPACING)).tolist()
    drawn = as_classes(np.stack([_draws(truth, _SPACING**power) for power in powers], axis=-1))
    random = fresh_starts(likelihood, _RANDOM, np.random.default_rng(0))
    points = np.concatenate([drawn, random], axis=2)
    for steps, kept in _ROUNDS:
        points, values, _ = race(likelihood, points, _FINALISTS, steps)
        points = np.take_along_axis(points, np.argsort(-values, axis=0)[None, None, :kept], axis=2)
    found = shortfall(counts, mixture_table(*split(as_parameters(points[:, :, 0]))).T)
    return np.minimum(found, shortfall(counts, truth.table()))


@lru_cache(maxsize=32)  # a page's samples share their truth
def _draws(truth: NaiveBayes, size: float) -> Floats:
    found = posterior(truth, size, draws=_DRAWN)
    return joined(found.a.T, found.b.T, found.t)
