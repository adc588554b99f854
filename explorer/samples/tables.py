"""Margins and divergences of many tables at once. The last axis holds the 2ⁿ cells."""

from collections.abc import Sequence

import numpy as np
from scipy.special import xlog1py

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.divergence import NEGLIGIBLE
from explorer.naive_bayes.model import NaiveBayes


def margin(counts: Integers, features: Sequence[int]) -> Integers:
    """The (tables, cells) counts of these features alone, which are in rising order."""
    n = counts.shape[1].bit_length() - 1
    others = tuple(1 + i for i in range(n) if i not in features)
    return np.asarray(counts.reshape(-1, *[2] * n).sum(axis=others)).reshape(len(counts), -1)


def shortfall(counts: Integers, cells: Floats) -> Floats:
    """N·KL(counts/N ‖ cells): how far the log-likelihood of `cells` is below the highest possible.

    Subtracting Σ (count − expected) = 0 makes every term of second order, so that the result keeps
    about ten decimals at N = 10¹², where a log-likelihood keeps three.
    """
    expected = np.maximum(counts.sum(axis=-1, keepdims=True) * cells, NEGLIGIBLE)
    surplus = counts - expected
    return np.asarray((xlog1py(counts, surplus / expected) - surplus).sum(axis=-1))


def blocks_of(n: int, links: Sequence[int]) -> list[tuple[int, ...]]:
    """The sets of features that a model takes to be independent: the linked ones come last."""
    return [(i,) for i in range(n) if i not in links] + [tuple(links)] * bool(links)


def nearest_table(truth: NaiveBayes, links: Sequence[int]) -> Floats:
    """The model's best fit to the truth's table: that of the truth with the other links cut."""
    if len(truth.links) < 2 or {*truth.links} <= {*links}:
        return truth.table()
    patterns, table = binary_patterns(truth.n), np.ones(2**truth.n)
    for block in blocks_of(truth.n, links):
        places = patterns[:, block] @ 2 ** np.arange(len(block))[::-1]
        table *= truth.marginal(block).table()[places]
    return table
