"""The marginal likelihood along a sample, by routes that do not share its arithmetic."""

from itertools import product

import mpmath
import numpy as np
import pytest

import explorer as ex
from explorer.samples.tables import margin, shortfall
from tests.samples.metropolis import log_likelihoods, mean_and_error, metropolis

REGULAR = ex.NaiveBayes([0.2, 0.3, 0.25], [0.8, 0.7, 0.9], 0.6)
TYPE_1 = ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)
TYPE_2 = ex.NaiveBayes([0.2, 0.3, 0.5], [0.2, 0.3, 0.5], 0.5)
BORDER = ex.NaiveBayes([0, 0, 0.2], [0.6, 1, 0.8], 0.4)  # the patterns 10* are impossible
WIDE = ex.NaiveBayes([0.2, 0.3, 0.25, 0.5, 0.1], [0.8, 0.7, 0.9, 0.5, 0.1], 0.6)


def tables(path):
    return [ex.Table.from_counts(counts) for counts in path.counts]


@pytest.mark.parametrize(
    ("truth", "links"),
    [
        *((truth, None) for truth in (REGULAR, TYPE_1, TYPE_2, BORDER, WIDE)),
        *((REGULAR, links) for links in ([0, 2], [1], [])),
        (WIDE, [0, 2, 3]),
    ],
)
def test_small_samples_have_their_exact_sums(truth, links):
    path = ex.sampled_evidence(truth, [1, 2, 5, 10, 15] + [30] * (truth.n == 3), links, seed=1)
    exact = [ex.data_evidence(own, links, method="exact").log_evidence for own in tables(path)]
    assert path.converged.all()
    assert (np.abs(path.log_evidence - exact) <= 4 * path.standard_error + 1e-10).all()


@pytest.mark.parametrize("truth", [REGULAR, TYPE_1, TYPE_2])
def test_larger_samples_agree_with_the_sampler_for_observed_tables(truth):
    path = ex.sampled_evidence(truth, [1e3, 1e6], seed=2, tolerance=0.01)
    for table, value, error in zip(tables(path), path.log_evidence, path.standard_error):
        other = ex.data_evidence(table, tolerance=0.02)
        assert other.method != "blow-up"
        assert abs(value - other.log_evidence) < 4 * np.hypot(error, other.standard_error)


@pytest.mark.parametrize(
    ("n", "a", "size", "seed"), [(6, 0.6, 1e4, 1), (8, 0.6, 1e4, 0), (10, 0.66, 1e3, 1)]
)
def test_among_equal_links_the_peak_is_found_in_whichever_the_sample_favours(n, a, size, seed):
    path = ex.sampled_evidence(ex.NaiveBayes([a] * n, [1 - a] * n, 0.5), [size] * 8, seed=seed)
    other = ex.data_evidence(tables(path)[0], tolerance=0.005)
    error = np.hypot(path.standard_error.mean(), other.standard_error)
    assert abs(path.log_evidence.mean() - other.log_evidence) < 2 * error


def test_the_excess_keeps_its_digits_at_a_trillion():
    path = ex.sampled_evidence(TYPE_2, [1e12], links=[], seed=5)
    with mpmath.workdps(40):
        exact = 0
        for i, mean in enumerate(map(mpmath.mpf, TYPE_2.a)):
            zeros, ones = map(int, margin(path.counts, [i])[0])
            exact += mpmath.log(mpmath.beta(ones + 1, zeros + 1) / mean**ones / (1 - mean) ** zeros)
    assert path.excess[0] == pytest.approx(float(exact), abs=1e-8)


def test_a_linked_integral_keeps_its_digits_at_a_trillion():
    """One linked feature has the likelihood of one coin, and the prior density of its mean."""
    coin = ex.NaiveBayes([0.2], [0.6], 0.5)
    linked, alone = (ex.sampled_evidence(coin, [1e12], own, tolerance=0.002) for own in ([0], []))
    density = -2 * (0.4 * np.log(0.4) + 0.6 * np.log(0.6))
    assert linked.excess - alone.excess == pytest.approx(np.log(density), abs=0.008)


def test_a_large_regular_sample_has_its_laplace_value():
    """With three features the best fit is the sample's own table, and the constant is known."""
    path = ex.sampled_evidence(REGULAR, [1e9, 1e12], seed=6, tolerance=0.005)
    expected = path.sizes[:, None] * REGULAR.table()
    half_chi_squared = ((path.counts - expected) ** 2 / expected).sum(axis=1) / 2
    assert path.best_fit == pytest.approx(half_chi_squared, abs=2e-3)
    assert path.excess - path.bic == pytest.approx(ex.penalty(REGULAR).constant, abs=0.02)


@pytest.mark.parametrize(("truth", "links"), [(REGULAR, None), (WIDE, [0, 1, 2])])
def test_regular_paths_lie_half_the_dimension_above_the_curve(truth, links):
    sizes, half = [1e6, 1e9, 1e12], float(ex.penalty(truth, links).bic_coefficient)
    paths = [ex.sampled_evidence(truth, sizes, links, seed, tolerance=0.1) for seed in range(80)]
    heights = np.array([path.excess for path in paths]) - ex.evidence(truth, sizes, links).excess
    # Each is half a χ² with d degrees of freedom, and sizes this far apart are independent.
    assert heights.mean() == pytest.approx(half, abs=3 * np.sqrt(half / heights.size))
    assert heights.var() == pytest.approx(half, rel=0.35)


@pytest.mark.parametrize("truth", [TYPE_1, TYPE_2])
def test_singular_paths_fall_by_the_learning_coefficient(truth):
    paths = [ex.sampled_evidence(truth, [1e6, 1e12], seed=k, tolerance=0.1) for k in range(30)]
    slopes = np.array([-np.diff(path.excess)[0] / np.log(1e6) for path in paths])
    error = slopes.std() / np.sqrt(len(slopes))
    assert error < 0.05
    assert slopes.mean() == pytest.approx(float(ex.penalty(truth).coefficient), abs=3.5 * error)


def test_the_fall_is_that_over_the_decades_around_a_size():
    path = ex.sampled_evidence(REGULAR, 10.0 ** np.arange(4, 9), links=[])
    heights, (fall, error) = path.excess + path.misfit, path.fall(2)
    expected = [heights[0] - heights[1], (heights[1] - heights[3]) / 2]
    assert fall[[0, 2]] * np.log(10) == pytest.approx(expected) and not error.any()
    assert np.isnan(ex.sampled_evidence(REGULAR, 5, links=[]).fall()[0]).all()


def test_a_model_that_lacks_a_true_link_falls_in_proportion_to_the_size():
    path, whole = (ex.sampled_evidence(REGULAR, [100, 1e10], links) for links in ([0, 1], None))
    assert (path.counts == whole.counts).all() and not whole.misfit.any()
    under_truth = path.counts @ np.log(REGULAR.table())
    assert path.log_evidence - path.excess == pytest.approx(under_truth, rel=1e-14)
    gap = REGULAR.fit(range(3)) - REGULAR.fit([0, 1])
    assert path.misfit[1] == pytest.approx(1e10 * gap, rel=1e-3)
    assert abs(path.excess[1] + path.misfit[1] - ex.evidence(REGULAR, 1e10, [0, 1]).excess[0]) < 10


@pytest.mark.parametrize("links", [None, [0, 2], []])
def test_counts_multiplied_by_k_at_a_beta_of_one_over_k_have_the_original_evidence(links):
    counts = np.array([3, 1, 1, 0, 1, 0, 2, 4])
    exact = ex.data_evidence(ex.Table.from_counts(counts), links, method="exact")
    found = ex.data_evidence(ex.Table.from_counts(8 * counts), links, beta=1 / 8)
    assert abs(found.log_evidence - exact.log_evidence) <= 4 * found.standard_error + 1e-10
    error = np.hypot(found.loss_error / 8, exact.loss_error)
    assert abs(found.mean_loss / 8 - exact.mean_loss) <= 4 * error + 1e-10


def test_a_tempered_path_agrees_with_its_tempered_table():
    path = ex.sampled_evidence(WIDE, [1000], [0, 1, 3], tolerance=0.01, beta=1 / 8)
    other = ex.data_evidence(tables(path)[0], [0, 1, 3], tolerance=0.02, beta=1 / 8)
    error = np.hypot(path.standard_error[0], other.standard_error)
    assert path.log_evidence[0] == pytest.approx(other.log_evidence, abs=4 * error)
    error = np.hypot(path.loss_error[0], other.loss_error)
    assert path.mean_loss[0] == pytest.approx(other.mean_loss, abs=4 * error)


def test_the_tempered_mean_loss_is_that_of_a_metropolis_sampler():
    path = ex.sampled_evidence(TYPE_1, [2000], seed=3, tolerance=0.005, beta=1 / 8)
    draws = metropolis(path.counts[0] / 8)[::5]
    mean, error = mean_and_error(-log_likelihoods(draws, path.counts[0]))
    assert path.mean_loss[0] == pytest.approx(mean, abs=3.5 * np.hypot(error, path.loss_error[0]))


@pytest.mark.parametrize("links", [[], [0, 1], None])
def test_the_mean_loss_is_the_slope_in_beta(links):
    betas = np.array([0.22, 0.25, 0.28])
    path = ex.sampled_evidence(REGULAR, [400] * 3, links, tolerance=0.002, beta=betas)
    simpson = path.excess_loss @ [1, 4, 1] / 6 * 0.06
    assert path.excess[0] - path.excess[2] == pytest.approx(
        simpson, abs=0.012 if links != [] else 1e-4
    )


@pytest.mark.parametrize("links", [None, [0, 1, 3], [0, 1], []])
def test_the_best_fits_are_those_of_the_tables(links):
    path = ex.sampled_evidence(WIDE, [1, 20, 300, 1e5], links, seed=4, tolerance=1)
    fits = [ex.fit(table, links).log_likelihood for table in tables(path)]
    assert path.best_fit + path.true_log_likelihood == pytest.approx(fits, abs=1e-4)


@pytest.mark.parametrize("truth", [TYPE_1, TYPE_2, BORDER])
def test_the_best_fit_of_a_huge_sample_is_as_high_as_that_of_its_table(truth):
    path = ex.sampled_evidence(truth, [1e7, 1e9], tolerance=1)
    fits = np.array([ex.fit(table).log_likelihood for table in tables(path)])
    assert (path.best_fit + path.true_log_likelihood > fits - 0.02).all()
    assert (path.best_fit < shortfall(path.counts, truth.table()) + 1e-6).all()


def test_at_type_1_the_best_fit_is_the_highest_point_of_the_sheet():
    """Four directions of the noise are always fitted. The fifth, a₃ − b₃, turns along the sheet."""
    path, table = ex.sampled_evidence(TYPE_1, [1e12], seed=2, tolerance=1), TYPE_1.table()
    noise = (path.counts[0] - 1e12 * table) / np.sqrt(1e12 * table)
    pair, (x1, x2, _) = table.reshape(4, 2).sum(axis=1), TYPE_1.x
    contrast = noise.reshape(4, 2) @ [-1, 1] / np.sqrt(2)  # X₃ is a fair coin
    covariance, gains = pair[3] - x1 * x2, []
    for a1, b1 in product(np.linspace(x1, 1, 150)[1:], np.linspace(0, x1, 150)[:-1]):
        t = (x1 - b1) / (a1 - b1)
        a2, b2 = x2 + np.array([1 - t, -t]) * covariance / (t * (1 - t) * (a1 - b1))
        if a2 <= 1 and b2 >= 0:
            direction = (np.outer([1 - a1, a1], [1 - a2, a2]).ravel() - pair) / np.sqrt(pair)
            gains.append((direction @ contrast) ** 2 / (direction @ direction))
    free = noise @ noise - contrast @ contrast + (np.sqrt(pair) @ contrast) ** 2
    assert path.best_fit[0] == pytest.approx((free + max(gains)) / 2, abs=0.05)


def test_sizes_are_rounded_and_the_seed_fixes_the_result():
    first, again, other = (ex.sampled_evidence(TYPE_1, [3.16, 31.6], seed=k) for k in (3, 3, 4))
    assert first.sizes.tolist() == [3, 32] and first.counts.shape == (2, 8)
    assert (first.excess == again.excess).all() and (first.counts != other.counts).any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"truth": [0.5]}, "truth must be a NaiveBayes"),
        ({"sizes": [100, 10]}, "10 follows 100"),
        ({"sizes": [0]}, "sizes must be a number from 1"),
        ({"sizes": []}, "sizes must hold 1 to"),
        ({"seed": -1}, "seed must be"),
        ({"links": [3]}, "links must hold"),
        ({"beta": 0}, "beta must be a number"),
        ({"beta": "hot"}, "beta must be"),
        ({"beta": [1, 1]}, "one for each of the 25 sizes"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ex.sampled_evidence(**{"truth": TYPE_1} | arguments)
