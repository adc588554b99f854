import numpy as np
import pytest
from scipy import stats

import explorer as ex
from tests.samples.metropolis import mean_and_error, metropolis

FIGURE_6A = ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)
REGULAR = ex.NaiveBayes([0.2, 0.3, 0.25], [0.8, 0.7, 0.9], 0.6)


def summaries(a, b, t):
    """Functions that do not depend on the class labels."""
    t = t[..., None]
    return np.concatenate([t * a + (1 - t) * b, np.abs(a - b), t * (1 - t)], axis=-1)


def assert_like_metropolis(found, counts):
    chains = metropolis(counts)[::5]
    mean, error = mean_and_error(summaries(chains[..., :3], chains[..., 3:6], chains[..., 6]))
    own = summaries(found.a, found.b, found.t)
    own_error = own.std(axis=0) * np.sqrt(2 / len(own))  # a draw is worth at least half of one
    assert found.converged
    assert (np.abs(own.mean(axis=0) - mean) < 4 * np.hypot(error, own_error)).all()


@pytest.mark.parametrize(("truth", "size", "beta"), [(FIGURE_6A, 1e4, 0.1), (REGULAR, 30, 1)])
def test_a_truths_draws_are_like_a_metropolis_samplers(truth, size, beta):
    found = ex.posterior(truth, size=size, beta=beta, draws=4000)
    assert found.a.shape == found.b.shape == (4000, 3) and found.t.shape == (4000,)
    assert_like_metropolis(found, beta * size * truth.table())


@pytest.mark.parametrize(("size", "beta"), [(12, 1), (4000, 1 / 8)])
def test_a_tables_draws_are_like_a_metropolis_samplers(size, beta):
    counts = ex.sampled_evidence(FIGURE_6A, size, links=[]).counts[0]
    found = ex.posterior(ex.Table.from_counts(counts), beta=beta, draws=4000)
    assert_like_metropolis(found, beta * counts)


def test_a_table_of_exact_counts_has_the_truths_posterior():
    """Two different samplers, with a link missing."""
    table = ex.Table.from_counts((5000 * REGULAR.table()).round())
    one, other = ex.posterior(table, links=[0, 2]), ex.posterior(REGULAR, 5000, links=[0, 2])
    for own, theirs in zip(*(summaries(x.a, x.b, x.t)[:500].T for x in (one, other))):
        assert stats.ks_2samp(own, theirs).pvalue > 1e-4


def test_links_without_an_answer_keep_their_prior():
    found = ex.posterior(ex.Table.from_rows([[1, -1], [0, -1]], [5, 1]), links=[1])
    for values in (found.a[:, 1], found.b[:, 1], found.t):
        assert stats.kstest(values, "uniform").pvalue > 0.001
    assert abs(np.corrcoef(found.a[:, 1], found.b[:, 1])[0, 1]) < 0.1


def test_far_along_a_sheet_the_mean_loss_is_the_learning_coefficient():
    found, loss = ex.posterior(FIGURE_6A, size=1e10), ex.Loss(FIGURE_6A)
    losses = 1e10 * (loss(np.c_[found.a, found.b, found.t]) - loss(loss.point(FIGURE_6A)))
    # Five directions are Gaussian, and any part of the draws is a sample too.
    assert stats.kstest(2 * losses[:500], "chi2", [5]).pvalue > 0.001


def test_the_draws_cover_the_sheets_and_then_shrink_to_two_points():
    truth = ex.NaiveBayes([0.8, 0.7, 0.51], [0.2, 0.3, 0.5], 0.3)
    wide, narrow = (ex.posterior(truth, size).t for size in (1e3, 1e9))
    assert np.histogram(wide, 6, (0.2, 0.8))[0].min() > 133
    assert np.minimum(narrow, 1 - narrow) == pytest.approx(0.3, abs=0.02)
    assert np.mean(narrow < 0.5) == pytest.approx(0.5, abs=0.06)


def test_the_prior_moves_the_draws_from_the_planes_to_the_axis():
    truth = ex.NaiveBayes([0.2, 0.3, 0.5], [0.2, 0.3, 0.5], 0.5)
    on_planes, on_axis = (
        np.abs(2 * ex.posterior(truth, 1e8, class_prior=alpha).t - 1) for alpha in (0.5, 6)
    )
    assert np.median(on_planes) > 0.99
    assert np.median(on_axis) < 0.4


def test_a_feature_without_a_link_has_a_beta_posterior():
    found = ex.posterior(FIGURE_6A, 40, links=[1, 2], beta=0.5)
    assert (found.a[:, 0] == found.b[:, 0]).all() and (found.a[:, 1] != found.b[:, 1]).all()
    assert stats.kstest(found.a[:, 0], "beta", [20 * 0.18 + 1, 20 * 0.82 + 1]).pvalue > 0.001


@pytest.mark.parametrize(
    ("source", "arguments", "cause"),
    [
        ([0.5], {}, "needs a NaiveBayes or a Table"),
        (ex.Table.from_counts([1, 2]), {"size": 10}, "its own size"),
        (ex.Table.from_rows([[0], [1], [2]]), {}, "needs binary features"),
        (REGULAR, {}, "size must be a number"),
        (REGULAR, {"size": 10, "beta": 2}, "beta must be"),
        (REGULAR, {"size": 10, "draws": 0}, "draws must be"),
    ],
)
def test_bad_arguments_are_named(source, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ex.posterior(source, **arguments)
