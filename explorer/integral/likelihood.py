"""What the sampler needs to know of the statistics Y."""

from typing import Protocol

import numpy as np

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.divergence import NEGLIGIBLE, divergence
from explorer.naive_bayes.model import NaiveBayes, mixture_table, product_table


class Likelihood(Protocol):
    """Patterns of answers with their shares of the sample.

    `patterns` is (P, n) and holds 0, 1, or −1 for a missing answer. `shares` sums to 1. `fit` is
    the best log-likelihood per observation. Methods take a and b as (n, M) and t as (M,).
    """

    patterns: Integers
    shares: Floats
    fit: float

    def divergence(self, a: Floats, b: Floats, t: Floats) -> Floats:
        """K = fit − the log-likelihood per observation."""

    def classify(self, a: Floats, b: Floats, t: Floats) -> tuple[Floats, Floats]:
        """P(c1 | pattern) and P(c2 | pattern) as (2, P, M), and K."""


class TableLikelihood:
    """The likelihood of counts that are exactly N times a model's own table."""

    def __init__(self, truth: NaiveBayes) -> None:
        self._table = truth.table()
        self._occupied = np.flatnonzero(self._table > NEGLIGIBLE)
        self.patterns: Integers = binary_patterns(truth.n)[self._occupied]
        self.shares = self._table[self._occupied]
        self.fit = truth.fit(range(truth.n))

    def divergence(self, a: Floats, b: Floats, t: Floats) -> Floats:
        return divergence(self._table, mixture_table(a, b, t))

    def classify(self, a: Floats, b: Floats, t: Floats) -> tuple[Floats, Floats]:
        joint = product_table(np.stack([a, b], axis=1), np.stack([t, 1 - t])).swapaxes(0, 1)
        if len(self.shares) < len(self._table):
            joint = joint[:, self._occupied]
        theta = joint[0] + joint[1]
        joint /= theta
        return joint, divergence(self.shares, theta)


def cache_sized(likelihood: Likelihood, count: int) -> list[slice]:
    """Slices of `count` draws, short enough that their tables stay in the processor's cache."""
    length = max(64, 2**15 // len(likelihood.shares))
    return [slice(start, start + length) for start in range(0, count, length)]


def moments(likelihood: Likelihood) -> tuple[Floats, Floats]:
    """The features' means and covariances, each over the rows that answered."""
    answered = (likelihood.patterns >= 0) * 1.0
    shares = likelihood.shares
    means = shares @ (likelihood.patterns == 1) / np.maximum(shares @ answered, NEGLIGIBLE)
    centred = (likelihood.patterns - means) * answered
    together = np.maximum((answered.T * shares) @ answered, NEGLIGIBLE)
    return means, (centred.T * shares) @ centred / together
