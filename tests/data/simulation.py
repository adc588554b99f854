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


def of_classes(levels, classes, size, missing=0.0, seed=0):
    """A sample from equal classes whose profiles are drawn from the uniform prior."""
    rng = np.random.default_rng(seed)
    own = rng.integers(classes, size=size)
    bounds = [rng.dirichlet([1] * many, classes).cumsum(axis=1)[own] for many in levels]
    answers = np.column_stack([(bound < rng.random((size, 1))).sum(axis=1) for bound in bounds])
    answers[rng.random(answers.shape) < missing] = -1
    return ex.Table.from_rows(answers, levels=levels)


def pattern_joints(table, shares, profiles):
    """P(class, pattern) as (…, K, patterns), from (…, K) shares and (…, K, values) profiles."""
    found = np.asarray(shares)[..., None]
    for answers, profile in zip(table.patterns.T, profiles):
        found = found * np.where(answers < 0, 1, np.asarray(profile)[..., answers])
    return found


def joints_of(table, fit):
    return pattern_joints(table, fit.shares, zip(*fit.profiles))
