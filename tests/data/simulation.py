"""Simulated tables, and a likelihood written without the code under test."""

import numpy as np

import explorer as ex


def simulated(a, b, t, size, missing=0.0, seed=0):
    rng = np.random.default_rng(seed)
    means = np.where(rng.random((size, 1)) < t, a, b)
    answers = (rng.random(means.shape) < means).astype(np.int8)
    answers[rng.random(means.shape) < missing] = -1
    return ex.Table.from_rows(answers)


def joints(table, a, b, t):
    """P(pattern, class) for both classes. a and b are (…, n), and t is (…)."""

    def given(means):
        means = np.asarray(means)[..., None, :]
        factors = np.where(table.patterns == 1, means, 1 - means)
        return np.where(table.patterns < 0, 1, factors).prod(axis=-1)

    t = np.asarray(t)[..., None]
    return t * given(a), (1 - t) * given(b)


def log_likelihood(table, a, b, t):
    return np.log(sum(joints(table, a, b, t))) @ table.counts
