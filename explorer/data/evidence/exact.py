"""The evidence of two classes in a small table, as a finite sum (Lin, Sturmfels & Xu 2009).

Expanding ∏ (t·A_x + (1 − t)·B_x)^count puts each case in a class. A term depends only on how many
cases class 1 received in each cell, and integrates to Dirichlet's Beta functions. Every term is
positive, so floating point loses nothing to cancellation.
"""

import math

import numpy as np
from scipy.special import gammaln, logsumexp

from explorer.arrays import Floats, blocks
from explorer.naive_bayes.likelihood.classes import Likelihood

# This affects which tables get an exact answer.
MAX_WORK = 4e6  # terms formed, times the parameters in each: about a tenth of a second


def is_small(likelihood: Likelihood) -> bool:
    """Whether the sum is affordable, by an upper bound on its terms."""
    terms, work, extents = 1.0, 0.0, np.ones(likelihood.cells + 1)
    if len(likelihood.counts) > MAX_WORK**0.5:  # each pattern adds at least one term
        return False
    for step, count in zip(_steps(likelihood), likelihood.counts.tolist()):
        extents += step * count
        work += terms * (count + 1) * len(extents)
        if work > MAX_WORK:
            return False
        terms *= count + 1
        if _can_merge(extents):
            terms = min(terms, extents.prod())
    return True


def exact_log_evidence(likelihood: Likelihood) -> float:
    """ln I with every feature linked, under uniform priors.

    The patterns are dealt to the classes one at a time. A term holds class 1's totals and the log
    of the number of ways to reach them. Terms with the same counters, packed into a key, merge.
    """
    design, steps = likelihood.indicators(), _steps(likelihood)
    counts = likelihood.counts.astype(np.int64)
    extents = counts @ steps + 1
    merging = _can_merge(extents)
    place_values = np.cumprod([1, *extents[:-1]]) if merging else np.zeros_like(extents)
    totals, keys, log_ways = np.zeros((1, design.shape[1])), np.zeros(1, np.int64), np.zeros(1)
    for row, step, count in zip(design, steps, counts):
        taken = np.arange(count + 1)
        log_binomials = gammaln(count + 1) - gammaln(taken + 1) - gammaln(count - taken + 1)
        log_ways = np.add.outer(log_ways, log_binomials).ravel()
        keys = np.add.outer(keys, taken * (step @ place_values)).ravel()
        kept = np.arange(len(keys))
        if merging:
            order = np.argsort(keys, kind="stable")
            firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
            kept, log_ways = order[firsts], np.logaddexp.reduceat(log_ways[order], firsts)
        keys = keys[kept]
        totals = totals[kept // (count + 1)] + np.outer(kept % (count + 1), row)
    for part in blocks(len(totals), design.shape[1]):
        log_ways[part] += _log_masses(likelihood, totals[part].T, (counts @ design)[:, None])
    return float(logsumexp(log_ways))


def _log_masses(likelihood: Likelihood, first: Floats, overall: Floats) -> Floats:
    """ln ∫ P(data, classes | ω) dω, for each column of class 1's totals."""
    values, found = likelihood.values[:, None], -gammaln(overall[-1] + 2)
    for totals in (first, overall - first):
        answered = likelihood.feature_sums(totals[:-1])
        found = found + gammaln(totals + 1).sum(axis=0)
        found += (gammaln(values) - gammaln(answered + values)).sum(axis=0)
    return found


def _steps(likelihood: Likelihood) -> np.ndarray:
    """What a case adds to the smallest counters that fix a term.

    They count the cases in each cell, but a feature's gaps take the place of its commonest value.
    """
    steps = likelihood.indicators().astype(np.int8)
    overall = likelihood.counts @ steps
    for first, last, answers in zip(likelihood.edges, likelihood.edges[1:], likelihood.patterns.T):
        steps[:, first + overall[first:last].argmax()] = answers < 0
    return steps


def _can_merge(extents: np.ndarray) -> bool:
    """Whether the counters fit into one 64-bit key."""
    return math.prod(map(int, extents)) < 2**62
