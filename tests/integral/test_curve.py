import subprocess
import sys
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.special import betaln, logsumexp, zeta

import explorer as ex
from explorer.integral.unlinked import unlinked_evidence
from explorer.naive_bayes.model import mixture_table
from tests.integral.routes import by_bridge, by_prior
from tests.reference import rows
from tests.truths import KINDS, random_truth, truths

REFERENCE = {row["name"]: row for row in rows("evidence")}
FIGURE_6A = ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)


@cache
def computed(name):
    row = REFERENCE[name]
    truth = ex.NaiveBayes(row["a"], row["b"], row["t"])
    return ex.evidence(truth, row["sizes"], row["links"], class_prior=row["class_prior"])


def assert_honest_over_seeds(truth, sizes, right, error, seeds=20, **options):
    curves = [ex.evidence(truth, sizes, seed=seed, **options) for seed in range(seeds)]
    misses = np.array([curve.excess for curve in curves]) - right
    errors = np.hypot([curve.standard_error for curve in curves], error)
    assert np.abs(misses).max() <= 0.1
    assert np.mean(np.abs(misses) > 3 * errors) <= 0.03
    return misses


def test_reference_curves_meet_the_accuracy_targets_with_honest_errors():
    misses, errors, slope_misses, slope_errors = [], [], [], []
    for name, row in REFERENCE.items():
        curve = computed(name)
        assert curve.fit == pytest.approx(row["fit"], abs=1e-12)
        misses += list(curve.excess - row["excess"])
        errors += list(np.hypot(curve.standard_error, row["standard_error"]))
        slope_misses += list(curve.effective_penalty - row["effective_penalty"])
        slope_errors += list(np.hypot(curve.penalty_error, 0.005))
    assert np.sqrt(np.mean(np.square(misses))) <= 0.02
    assert np.abs(misses).max() <= 0.1
    assert np.mean(np.abs(misses) > 3 * np.array(errors)) <= 0.03
    assert np.mean(np.abs(slope_misses) > 3 * np.array(slope_errors)) <= 0.03


@pytest.mark.parametrize(
    ("a", "b", "t", "size"),
    [
        ([0.25], [0.75], 0.5, 2),
        ([0.5, 0.25], [0.25, 0.75], 0.5, 32),
        ([0.5, 0.5, 0.5], [0.25, 0.5, 0], 0.5, 32),
        ([1, 1, 1], [0, 0, 0], 0.3, 200),
        ([0, 0.5, 0.5], [0.5, 0, 0.5], 0.5, 40),
        ([0, 0.5], [0, 1], 0.5, 100),
    ],
)
def test_whole_counts_agree_with_the_exact_sum(a, b, t, size):
    truth = ex.NaiveBayes(a, b, t)
    counts = size * truth.table()
    assert np.allclose(counts, counts.round())
    table = ex.Table.from_counts(counts.round().astype(int))
    exact = ex.data_evidence(table, method="exact").log_evidence
    curve = ex.evidence(truth, [size], tolerance=0.005)
    assert curve.log_evidence[0] == pytest.approx(exact, abs=4 * curve.standard_error[0])


@pytest.mark.parametrize("kind", KINDS)
def test_small_sizes_agree_with_sampling_the_prior(kind):
    rng = np.random.default_rng(KINDS.index(kind))
    truth, alpha = random_truth(rng, kind, 3), rng.choice([0.25, 1, 8])
    theta = mixture_table(*rng.random((2, 3, 200_000)), rng.beta(alpha, alpha, 200_000))
    curve = ex.evidence(truth, [1, 4], class_prior=alpha)
    plain = logsumexp(np.outer([1, 4], truth.table() @ np.log(theta)), axis=1) - np.log(200_000)
    assert np.all(np.abs(curve.log_evidence - plain) < 4 * np.hypot(curve.standard_error, 0.01))


def test_separated_classes_have_a_closed_form_at_the_largest_size():
    # Each class is a product of Beta functions, and its two labellings are alike.
    size, t, n = 1e12, 0.3, 3
    share = unlinked_evidence(t, np.array([size])).excess[0]
    exact = np.log(2) + share - n * np.log([size * t, size * (1 - t)]).sum()
    curve = ex.evidence(ex.NaiveBayes([1] * n, [0] * n, t), [size])
    assert curve.excess[0] == pytest.approx(exact, abs=4 * curve.standard_error[0])


@pytest.mark.parametrize("n", [2, 3, 5])
def test_constant_features_have_a_closed_form_too(n):
    # One class has a share near 1/N and any parameters, which leaves 2·ζ(n)/N^(n+1).
    curve = ex.evidence(ex.NaiveBayes([0] * n, [0] * n, 0.5), [1e6, 1e12])
    exact = np.log(2 * zeta(n)) - (n + 1) * np.log(curve.sizes)
    assert np.all(np.abs(curve.excess - exact) < 4 * curve.standard_error)


@pytest.mark.parametrize("size", [10, 30, 316, 1000])
def test_a_class_unlike_all_the_data_is_not_missed(size):
    # With every answer 0, putting k rows in class 1 gives a sum of Beta functions.
    n, alpha, k = 6, 8, np.arange(size + 1)
    ways = betaln(alpha + k, alpha + size - k) - betaln(k + 1, size - k + 1) - np.log(size + 1)
    exact = logsumexp(ways - n * np.log((k + 1) * (size - k + 1))) - betaln(alpha, alpha)
    truth = ex.NaiveBayes([0] * n, [0] * n, 0.5)
    assert_honest_over_seeds(truth, [size], exact, 0, seeds=40, class_prior=alpha)


def test_a_model_without_links_is_exact():
    sizes = np.array([1, 37.5, 9e3, 1e6])
    curve = ex.evidence(FIGURE_6A, sizes, links=[])
    ones = FIGURE_6A.x[:, None] * sizes
    assert curve.log_evidence == pytest.approx(
        betaln(ones + 1, sizes - ones + 1).sum(axis=0), abs=1e-7
    )
    assert not curve.standard_error.any() and curve.method == "exact" and curve.converged.all()
    above = ex.evidence(FIGURE_6A, sizes * 1.0001, links=[]).excess
    assert curve.effective_penalty == pytest.approx(
        (curve.excess - above) / np.log(1.0001), abs=1e-3
    )


@settings(max_examples=40)
@given(truths(most=4, extremes=True))
def test_any_truth_gives_a_finite_falling_curve(truth):
    curve = ex.evidence(truth, [1, 1e3, 1e6, 1e12], tolerance=0.05)
    assert np.all(np.diff(curve.excess, prepend=0) < 0)
    assert np.all(curve.standard_error <= 0.05)
    assert np.all(curve.effective_penalty > 0)
    assert curve.converged.tolist() == (curve.standard_error <= 0.05).tolist()


def test_a_curve_says_at_which_sizes_the_draws_ran_out(monkeypatch):
    monkeypatch.setattr("explorer.integral.proposal.blowup.GROWTH", (1, 1, 2))
    curve = ex.evidence(FIGURE_6A, tolerance=0.01)
    assert curve.method == "blow-up" and set(curve.converged) == {True, False}
    assert curve.converged.tolist() == (curve.standard_error <= 0.01).tolist()


def test_a_seed_fixes_the_result_and_sizes_keep_their_order():
    first, again, other = (ex.evidence(FIGURE_6A, [1e6, 10], seed=seed) for seed in (3, 3, 4))
    assert np.array_equal(first.excess, again.excess)
    assert not np.array_equal(first.excess, other.excess)
    assert first.excess[0] < first.excess[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sizes": []}, "sizes must hold"),
        ({"sizes": [0]}, "sizes must be a number from 1"),
        ({"sizes": [float("nan")]}, "not nan"),
        ({"sizes": [1e13]}, "to 1e"),
        ({"sizes": "10"}, "sizes must be a list"),
        ({"links": [3]}, "from 0 to 2"),
        ({"links": [1, 1]}, "twice"),
        ({"links": [0.5]}, "whole numbers"),
        ({"links": 2}, "links must be a list"),
        ({"seed": -1}, "seed"),
        ({"class_prior": 0}, "class_prior"),
        ({"truth": [0.1]}, "truth must be a NaiveBayes"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ex.evidence(**{"truth": FIGURE_6A} | arguments)


def test_arguments_may_be_arrays_and_fractions():
    truth = ex.NaiveBayes(np.array([0.5, 0.25]), (Fraction(1, 4), 0.75), Fraction(1, 2))
    assert ex.evidence(truth, np.array([10]), np.array([0, 1])).excess.shape == (1,)


def test_the_mathematics_loads_neither_streamlit_nor_plotly():
    code = (
        "import sys, explorer as ex; [getattr(ex, name) for name in {*ex.__all__} - {'plot'}];"
        "print({'streamlit', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("kind", "n"), [("equal links", 7), ("rare features", 8), ("type 1", 9), ("regular", 10)]
)
def test_many_features_agree_with_bridge_sampling(kind, n):
    truth, sizes = random_truth(np.random.default_rng(n), kind, n), [10, 100, 1e4]
    right, error = np.transpose([by_bridge(truth, size, 0.01) for size in sizes])
    misses = assert_honest_over_seeds(truth, sizes, right, error)
    assert np.mean(misses**2) <= 0.02**2 + np.mean(error**2)


def test_strong_links_at_a_small_size_have_no_heavy_tail():
    truth = ex.NaiveBayes([0] * 7, [0.9] * 7, 0.5)
    assert_honest_over_seeds(truth, [10**0.5], *by_bridge(truth, 10**0.5), seeds=60)


def test_a_prior_that_favours_an_empty_class_has_no_heavy_tail():
    a = [0.9, 0.8, 0.7, 0.53, 0.36, 0.73, 0.34]
    truth = ex.NaiveBayes(a, [0.2, 0.1, *a[2:]], 0.1)
    right = by_prior(truth, [1], 0.25, 30, np.random.default_rng(0))
    assert_honest_over_seeds(truth, [1], *right, seeds=60, class_prior=0.25)


@pytest.mark.parametrize("other", [0.3, 1e-9])
def test_a_constant_feature_beside_a_very_rare_one_converges(other):
    assert ex.evidence(ex.NaiveBayes([0, 1e-9, other], [0, 1e-9, 0.6], 0.4)).converged.all()


@pytest.mark.parametrize(
    ("a", "b", "t", "alpha", "size"),
    [
        ([0.64, 0, 1 - 1e-9, 0.13, 0.26], [0.64, 0.84, 1 - 1e-9, 1e-6, 0.26], 0.84, 8, 1e12),
        ([0.68, 0.4, 1e-6, 1e-12], [0.7, 0, 1e-6, 0.04], 1 - 1e-16, 1, 1e12),
        ([1e-12, 0.1], [1e-6, 1], 0.21, 1, 1e9),
        ([0, 1e-6], [0, 1e-6], 0.86, 8, 1e12),
        ([1e-4, 0.36, 0.96, 1e-12], [1e-4, 0.36, 0.96, 1e-12], 0.16, 1, 1e12),
        ([0, 1e-6, 0.29, 0.61, 0.82], [0, 1e-6, 0.29, 0.81, 0.63], 0.9, 0.25, 1e6),
        ([1e-6], [1e-6], 1e-9, 1, 1e12),
    ],
)
def test_no_seed_misses_a_chart_next_to_the_border(a, b, t, alpha, size):
    truth = ex.NaiveBayes(a, b, t)
    longer = ex.evidence(truth, [size], seed=1000, class_prior=alpha, tolerance=0.004)
    right = longer.excess, longer.standard_error
    assert_honest_over_seeds(truth, [size], *right, seeds=40, class_prior=alpha)


def widened(a, b, x, t):
    """Two links, and further features with these means."""
    return ex.NaiveBayes([*a, *x], [*b, *x], t)


WEAK = np.array([0.619, 0.44, 0.257, 0.883, 0.807, 0.518, 0.205])
HALF_GAPS = 0.00173 * np.array([1, -1, 1, -1, 1, 1, 1])
TINY_CLASS = ex.NaiveBayes(
    [0.17, 0.41, 0.78, 0.17, 0.05, 0.85, 0.79], [0.07, 0.61, 0.57, 0.04, 0.64, 0.3, 0.09], 1.2e-4
)
FAR_MASS = {
    "a sheet's end in the weaker link's chart": (
        widened([0.609, 0.195], [0.932, 0.154], [0.3, 0.5, 0.6, 0.8], 0.37),
        1e6,
        1,
    ),
    "an empty class in an unlinked chart": (
        widened([0.698, 0.562], [0.542, 0.415], [0.3, 0.26, 0.67, 0.55, 0.11], 0.83),
        1e5,
        0.25,
    ),
    "a mirrored peak": (ex.NaiveBayes(WEAK + HALF_GAPS, WEAK - HALF_GAPS, 0.156), 1e12, 1),
    "a class that no pair shows": (TINY_CLASS, 1e7, 1),
}


@pytest.mark.parametrize("name", FAR_MASS)
def test_no_seed_misses_mass_that_lies_far_from_the_truth(name):
    truth, size, alpha = FAR_MASS[name]
    longer = ex.evidence(truth, [size], seed=1000, class_prior=alpha, tolerance=0.003)
    right = longer.excess, longer.standard_error
    misses = assert_honest_over_seeds(truth, [size], *right, seeds=100, class_prior=alpha)
    assert abs(misses.mean()) < 0.01


def test_a_class_that_no_pair_shows_has_the_integral_and_the_posterior_of_bridge_sampling():
    assert_honest_over_seeds(TINY_CLASS, [1e7], *by_bridge(TINY_CLASS, 1e7, 0.015))
    table = ex.Table.from_counts((1e11 * TINY_CLASS.table()).round().astype(int))
    draws = ex.posterior(TINY_CLASS, 1e7), ex.posterior(table, beta=1e7 / table.size)
    own, other = (np.log(np.minimum(found.t, 1 - found.t)) for found in draws)
    levels = [0.25, 0.5, 0.75]
    assert np.quantile(own, levels) == pytest.approx(np.quantile(other, levels), abs=0.25)
