"""A growing sample has the laws of independent cases, also at 10¹²."""

import numpy as np
import pytest
from scipy import stats

from explorer.integral.record import SIZES
from explorer.samples.growth import first_cases, growing_counts

TABLE = np.array([0.5, 0.2, 0.3 - 2e-12, 2e-12, 0])
HALF_DECADES = np.round(SIZES).astype(np.int64)


def test_each_row_contains_the_one_before_and_no_impossible_case():
    sizes = np.array([1, 1, 2, 7, 10, 2500, 2501, 5 * 10**11, 10**12 - 1, 10**12])
    for seed in range(20):
        counts = growing_counts(TABLE, sizes, seed)
        assert (counts.sum(axis=1) == sizes).all() and (np.diff(counts, axis=0) >= 0).all()
        assert not counts[:, -1].any()


def test_other_sizes_do_not_redraw_the_sample():
    more = np.sort([*HALF_DECADES, 2500, 7 * 10**11])
    counts = growing_counts(TABLE, more, 3)
    assert (counts[np.isin(more, HALF_DECADES)] == growing_counts(TABLE, HALF_DECADES, 3)).all()
    assert (counts[more == 2500] == growing_counts(TABLE, np.array([2500]), 3)).all()
    assert (counts != growing_counts(TABLE, more, 4)).any()


def test_the_counts_are_a_random_walk_up_to_a_trillion():
    sizes = np.array([5 * 10**11, 10**12])  # the first lies between two half decades
    counts = np.array([growing_counts(TABLE, sizes, seed) for seed in range(500)])
    steps = np.diff(counts, axis=1, prepend=0)
    scores = (steps[..., 1] - 0.2 * 5e11) / np.sqrt(0.16 * 5e11)
    assert all(stats.kstest(own, "norm").pvalue > 0.001 for own in scores.T)
    assert abs(np.corrcoef(scores.T)[0, 1]) < 3.5 / np.sqrt(500)
    assert counts[:, 1, 3].mean() == pytest.approx(2, abs=3.5 * np.sqrt(2 / 500))  # Poisson


def test_the_first_cases_are_hypergeometric():
    rng, counts = np.random.default_rng(0), np.array([3, 2, 4])
    draws = [first_cases(counts, 4, rng) for _ in range(3000)]
    kinds, seen = np.unique(draws, axis=0, return_counts=True)
    expected = 3000 * stats.multivariate_hypergeom.pmf(kinds, counts, 4)
    assert stats.chisquare(seen, expected).pvalue > 0.001
