"""The sampler for any number of classes: its evidence, its draws, and the parts of its proposal."""

import math
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from scipy.special import betaln, logsumexp, softmax

import explorer as ex
from explorer.data.evidence import bridging
from explorer.data.evidence.coordinates import Covariances, Means, Probits
from explorer.data.evidence.labels import marks, nearest_order
from explorer.data.evidence.posterior import posterior_draws
from explorer.data.evidence.ridges import along_ridge
from explorer.naive_bayes.likelihood.classes import Likelihood
from tests.data.simulation import of_classes, pattern_joints

BINARY = ex.Table.from_counts([3, 1, 1, 0, 1, 0, 2, 4])
GAPPY = ex.Table.from_rows(
    [[0, 0, 0], [1, 0, 1], [2, 1, 1], [2, 1, -1], [0, 1, 0]], [4, 2, 3, 1, 1]
)


def times(table, factor):
    return ex.Table.from_rows(table.patterns, factor * table.counts, levels=table.levels)


@pytest.mark.parametrize(
    ("table", "classes", "integral"),
    [
        (BINARY, 3, "192293824700056304249/31234473725763812055552000000000"),
        (BINARY, 4, "691243106559244123726021/89955284330199778719989760000000000"),
        (GAPPY, 2, "45723050713/32237811121291776000000"),
        (GAPPY, 3, "4507376485072213/1885911950595568896000000000"),
    ],
)
def test_the_evidence_is_the_exact_sum_also_for_eight_times_the_counts(table, classes, integral):
    exact = math.log(Fraction(integral))
    if classes == 2:
        assert ex.data_evidence(table).log_evidence == pytest.approx(exact, abs=1e-12)
    found = ex.data_evidence(times(table, 8), tolerance=0.008, classes=classes, beta=1 / 8)
    assert (found.method, found.converged) == ("bridge", True)
    assert abs(found.log_evidence - exact) < 4 * found.standard_error <= 0.032


@pytest.mark.parametrize(
    ("classes", "links", "beta"),
    [(1, None, 0.3), (2, [0, 1], 0.3), (2, None, 1), (3, None, 0.13), (8, None, 0.5)],
)
def test_any_power_agrees_with_a_plain_average_over_the_prior(classes, links, beta):
    rng, count = np.random.default_rng(0), int(5e4 * (1 + 6 * beta**4))
    profiles = [rng.dirichlet([1] * many, (count, classes)) for many in GAPPY.levels]
    if links:
        profiles[2][:] = profiles[2][:, :1]
    joints = pattern_joints(GAPPY, rng.dirichlet([1] * classes, count), profiles)
    losses = -np.log(joints.sum(axis=1)) @ GAPPY.counts
    weights = softmax(-beta * losses)
    loss = weights @ losses
    found = ex.data_evidence(GAPPY, links, tolerance=0.01, classes=classes, beta=beta)
    error = math.hypot(found.standard_error, np.linalg.norm(weights - 1 / count))
    assert abs(found.log_evidence - logsumexp(-beta * losses) + math.log(count)) < 4 * error < 0.1
    error = math.hypot(found.loss_error, np.linalg.norm(weights * (losses - loss)))
    assert abs(found.mean_loss - loss) < 4 * error < 0.4


def test_the_blow_up_and_the_bridge_agree_at_a_small_power():
    table = ex.sample_table(ex.NaiveBayes([0.8, 0.7, 0.4], [0.2, 0.3, 0.4], 0.4), 10**5)
    one, other = (ex.data_evidence(table, method=own, beta=0.087) for own in ("blow-up", "bridge"))
    error = math.hypot(one.standard_error, other.standard_error)
    assert abs(one.log_evidence - other.log_evidence) < 4 * error
    assert abs(one.mean_loss - other.mean_loss) < 4 * math.hypot(one.loss_error, other.loss_error)


def test_a_class_too_many_obeys_the_identity_of_the_empty_class():
    """I(K − 1)/I(K) = P(class K holds no case | data, K)·(N + K − 1)/(K − 1) (Nobile 2004)."""
    table = of_classes([2, 3, 2, 4, 2, 2], 2, 80, missing=0.1)
    draws = posterior_draws(table, 8000, classes=3)
    joints = pattern_joints(table, draws.shares, draws.profiles)
    others = joints[:, [1, 2, 0]] + joints[:, [2, 0, 1]]
    empty = np.exp(np.log(others / joints.sum(axis=1, keepdims=True)) @ table.counts).mean(axis=1)
    two, three = (ex.data_evidence(table, tolerance=0.015, classes=k) for k in (2, 3))
    error = math.hypot(0.015, 0.015, empty.std() / empty.mean() / math.sqrt(len(empty) / 2))
    ratio = math.log(empty.mean() * (table.size + 2) / 2)
    assert abs(two.log_evidence - three.log_evidence - ratio) < 4 * error < 0.3
    np.testing.assert_allclose(draws.log_likelihood, np.log(joints.sum(axis=1)) @ table.counts)
    assert draws.shares.mean(axis=0) == pytest.approx([1 / 3] * 3, abs=0.02)


def test_a_class_too_many_costs_half_of_ln_n_in_a_huge_table():
    truth = ex.NaiveBayes([0.8, 0.7, 0.9, 0.6, 0.7], [0.2, 0.3, 0.25, 0.1, 0.3], 0.4)
    costs = []
    for size in (1e7, 1e9):
        table = ex.Table.from_counts(np.round(size * truth.table()))
        two, three = (ex.data_evidence(table, classes=k) for k in (2, 3))
        assert two.converged and three.converged
        costs.append(two.log_evidence - three.log_evidence - math.log(size) / 2)
    assert costs[0] == pytest.approx(costs[1], abs=0.2)


def test_classes_that_cooling_misses_in_a_wide_table_are_found():
    """So many features leave no doubt of any case's class, and the integral is Beta functions."""
    table = of_classes([2] * 70, 2, 400)
    cases = np.round(ex.class_probabilities(table, ex.fit(table))).T * table.counts
    ones, sizes = cases @ table.patterns, cases.sum(axis=1, keepdims=True)
    exact = betaln(ones + 1, sizes - ones + 1).sum() + betaln(*(sizes[:, 0] + 1)) + math.log(2)
    found = ex.data_evidence(table, tolerance=0.03)
    assert abs(found.log_evidence - exact) < 4 * found.standard_error <= 0.12


def test_the_mean_loss_of_many_seeds_is_the_plain_mean_of_the_posteriors_draws():
    table = of_classes([2] * 12, 2, 60)
    runs = [ex.data_evidence(table, None, seed, 0.02, "bridge") for seed in range(16)]
    weighed = [run.mean_loss for run in runs]
    plain = [-posterior_draws(table, 8000, seed=seed).log_likelihood.mean() for seed in range(16)]
    error = math.hypot(np.std(weighed, ddof=1), np.std(plain, ddof=1)) / 4
    assert abs(np.mean(weighed) - np.mean(plain)) < 3 * error < 0.1


def test_the_stated_error_is_the_spread_over_seeds():
    table = of_classes([2] * 5, 2, 150, missing=0.1)
    runs = [ex.data_evidence(table, seed=seed, classes=3) for seed in range(24)]
    for value, error in (("log_evidence", "standard_error"), ("mean_loss", "loss_error")):
        stated = np.mean([getattr(run, error) for run in runs])
        assert 0.55 < np.std([getattr(run, value) for run in runs], ddof=1) / stated < 1.45


def test_rounds_that_made_room_in_memory_still_count(monkeypatch):
    monkeypatch.setattr(bridging, "_MOST_NUMBERS", 0)
    found = ex.data_evidence(BINARY, tolerance=0.002, method="bridge")
    exact = ex.data_evidence(BINARY).log_evidence
    assert abs(found.log_evidence - exact) < 4 * found.standard_error <= 0.008


def test_chains_that_disagree_keep_a_small_error_from_passing_as_converged(monkeypatch):
    monkeypatch.setattr(bridging, "_WORK", 0)
    assert ex.data_evidence(BINARY, tolerance=0.1, classes=3).converged
    monkeypatch.setattr(bridging, "_MOST_PERSISTENCE", 0.01)
    found = ex.data_evidence(BINARY, tolerance=0.1, classes=3)
    assert (found.kind, found.standard_error < 0.1) == ("not converged", True)


def test_one_class_has_dirichlet_draws():
    draws = posterior_draws(GAPPY, 20_000, classes=1, beta=0.5)
    assert draws.profiles[0][:, 0].mean(axis=0) == pytest.approx(
        [3.5 / 8.5, 2 / 8.5, 3 / 8.5], 0.02
    )
    with pytest.raises(ValueError, match="binary features"):
        _ = draws.a


@pytest.mark.parametrize("chart", [Probits, Means, lambda own: Covariances(own, 2)])
def test_a_chart_inverts_and_has_the_priors_density(chart):
    likelihood = Likelihood(GAPPY.patterns, GAPPY.counts, 2, GAPPY.levels)
    point = likelihood.normalised(likelihood.from_prior(1, np.random.default_rng(0)) + 0.2)
    coordinates, log_prior = (own := chart(likelihood)).of(point)
    back, again = own.points(coordinates)
    assert (back, again) == (pytest.approx(point), pytest.approx(log_prior))

    def free(moved):
        points = own.points(moved)[0]
        return np.vstack([*points[[0, 1, 3, 5]], points[-1, :1]])

    slopes = (free(coordinates + 1e-6 * np.eye(9)) - free(coordinates - 1e-6 * np.eye(9))) / 2e-6
    assert log_prior[0] == pytest.approx(np.linalg.slogdet(slopes)[1] + math.log(4), abs=1e-6)


@pytest.mark.parametrize("turn", range(4))
def test_moves_along_ridges_keep_the_prior(turn):
    likelihood, rng = (
        Likelihood(GAPPY.patterns, GAPPY.counts, 3, [3, 2, 2]),
        np.random.default_rng(0),
    )
    first = points = likelihood.from_prior(10_000, rng)
    for _ in range(12):
        trial, log_odds = along_ridge(likelihood, points, turn, rng)
        points = np.where(np.log(rng.random(10_000)) < log_odds, trial, points)
    changes = (np.log(points) - np.log(first)).sum(axis=1)
    assert (points != first).any(axis=(0, 1)).mean() > 0.9
    assert (np.abs(changes.mean(axis=1)) < 4 * changes.std(axis=1) / 100 + 1e-12).all()


def test_the_nearest_order_is_the_best_of_all_orders():
    likelihood = Likelihood(GAPPY.patterns, GAPPY.counts, 5, GAPPY.levels)
    points = likelihood.from_prior(50, np.random.default_rng(0))
    reference, orders = marks(points[..., 0]), np.array([*permutations(range(5))])
    distances = [
        ((marks(points[:, own]) - reference[..., None]) ** 2).sum((0, 1)) for own in orders
    ]
    assert (orders[np.argmin(distances, axis=0)] == nearest_order(points, reference).T).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"classes": 0}, "classes must be a whole number from 1 to 8"),
        ({"classes": 2.5}, "classes must be a whole number"),
        ({"beta": 0}, "beta must be a number"),
        ({"beta": math.nan}, "beta must be a number"),
        ({"classes": 3, "method": "exact"}, "needs two classes"),
        ({"beta": 0.5, "method": "exact"}, "beta=1"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        ex.data_evidence(BINARY, **options)


def test_a_model_too_wide_to_sample_is_refused_before_any_work():
    table = of_classes([10] * 30, 1, 200)
    for call in (ex.data_evidence, posterior_draws):
        with pytest.raises(ValueError, match="1,354 parameters"):
            call(table, classes=5)
    with pytest.raises(ValueError, match="fewer classes"):
        ex.choose_classes(table)
