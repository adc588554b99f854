"""The best fits of a growing sample at all of its sizes, side by side."""

import numpy as np

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.data.fitting.climbing import race
from explorer.data.fitting.starts import fresh_starts
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.two_classes import as_classes, as_parameters, split
from explorer.naive_bayes.model import NaiveBayes, mixture_table
from explorer.samples.tables import shortfall

# These affect the answer. On a huge singular sample a climb crawls along a thin ridge, so only the
# highest go on: the rounds say how many Newton steps they take, and how many of them are kept.
STARTS, _FINALISTS = 32, 8
_ROUNDS = ((12, 8), (40, 3), (250, 1))


def least_shortfall(truth: NaiveBayes, counts: Integers, starts: int = STARTS) -> Floats:
    """The least `shortfall` found for each of the (sizes, cells) tables, with every link."""
    if truth.n <= 2:  # two classes can give any such table
        return np.zeros(len(counts))
    likelihood = Likelihood(binary_patterns(truth.n), counts.T)
    true = np.tile(np.reshape([*truth.parameters.values()], (-1, 1, 1)), len(counts))
    rng, sizes = np.random.default_rng(0), counts.sum(axis=1)
    # A sample's noise is best fitted by a class of about √N cases, with probabilities near 0 or 1.
    a = rng.beta(0.3, 0.3, (truth.n, starts // 2, len(counts))).clip(0.02, 0.98)
    b, t = np.broadcast_to(truth.x[:, None, None], a.shape), 0 * a[:1] + 0.5 / np.sqrt(sizes + 4)
    known = as_classes(np.hstack([true, np.vstack([a, b, t])]))
    points = np.concatenate([known, fresh_starts(likelihood, starts, rng)], axis=2)
    for steps, kept in _ROUNDS:
        points, values, _ = race(likelihood, points, _FINALISTS, steps)
        points = np.take_along_axis(points, np.argsort(-values, axis=0)[None, None, :kept], axis=2)
    tables = mixture_table(*split(np.hstack([true, as_parameters(points)])))
    return np.asarray(shortfall(counts, np.moveaxis(tables, 0, -1)).min(axis=0))
