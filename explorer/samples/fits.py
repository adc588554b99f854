"""The best fits of a growing sample at all of its sizes, side by side."""

import numpy as np

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.data.fitting.climbing import EDGE, climb
from explorer.data.fitting.starts import starting_points
from explorer.naive_bayes.likelihood.patterns import Likelihood
from explorer.naive_bayes.likelihood.two_classes import split
from explorer.naive_bayes.model import NaiveBayes, mixture_table
from explorer.samples.tables import shortfall

STARTS = 16  # at each size, besides the truth. It affects the answer, by which peaks are found


def least_shortfall(truth: NaiveBayes, counts: Integers, starts: int = STARTS) -> Floats:
    """The least `shortfall` found for each of the (sizes, cells) tables, with every link."""
    if truth.n <= 2:  # two classes can give any such table
        return np.zeros(len(counts))
    patterns = binary_patterns(truth.n)
    true = np.tile(np.reshape([*truth.parameters.values()], (-1, 1, 1)), len(counts))
    points = np.hstack([true, starting_points(Likelihood(patterns, counts.T), starts)])
    likelihood = Likelihood(patterns, np.tile(counts.T, starts + 1))
    peaks = climb(likelihood, points.reshape(len(points), -1))[0].reshape(points.shape)
    # A climb stops EDGE short of the border, which costs a whole unit at N = 10¹².
    on_border = np.where(np.minimum(peaks, 1 - peaks) < 2 * EDGE, peaks.round(), peaks)
    tables = mixture_table(*split(np.hstack([true, peaks, on_border])))
    return np.asarray(shortfall(counts, np.moveaxis(tables, 0, -1)).min(axis=0))
