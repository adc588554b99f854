"""Routes to the excess that share neither the proposal nor the likelihood's kernel with a curve."""

import numpy as np
from scipy.special import logsumexp

import explorer as ex
from explorer.naive_bayes.model import mixture_table


def by_bridge(truth, size, tolerance=0.005):
    """Bridge sampling of a huge table of counts near N·Y, tempered down to N. With its error."""
    table = ex.Table.from_counts((1e11 * truth.table()).round().astype(int))
    found = ex.data_evidence(table, method="bridge", beta=size / table.size, tolerance=tolerance)
    return found.log_evidence - size * truth.fit(range(truth.n)), found.standard_error


def by_prior(truth, sizes, alpha, blocks, rng):
    """The plain mean of the likelihood over the prior, which serves up to N = 4. With its error."""
    table, means = truth.table(), []
    for _ in range(blocks):
        theta = mixture_table(*rng.random((2, truth.n, 10_000)), rng.beta(alpha, alpha, 10_000))
        fits = table @ np.log(theta) - truth.fit(range(truth.n))
        means.append(logsumexp(np.outer(sizes, fits), axis=1) - np.log(10_000))
    means = np.exp(means)
    return np.log(means.mean(axis=0)), means.std(axis=0, ddof=1) / means.mean(axis=0) / blocks**0.5
