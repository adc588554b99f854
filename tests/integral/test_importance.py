"""The sampler and its parts on integrals that have nothing to do with the model."""

import numpy as np
import pytest
from scipy import stats

from explorer.integral.importance import Draws, integrate, train

PRECISIONS = np.array([1.0, 4, 400])
BATCHES = [256 * 2 ** (batch // 2) for batch in range(12)]


def gaussians(points, row):
    """exp(−precision·x²/2), whose integral is √(2π/precision) and whose mean loss is ½."""
    return 0, PRECISIONS[row] * points[0] ** 2 / 2


def cauchy(rows, count, rng, scales=(1, 1, 1)):
    for row in rows:
        for x in scales[row] * rng.standard_cauchy((2, 1, count // 2)):
            yield Draws(row, x[None], stats.cauchy.logpdf(x, scale=scales[row]))


def assert_integrals(found, expected):
    assert np.all(np.abs(found.log_integral - np.log(expected)) < 4 * found.standard_error)


def test_each_row_is_sampled_until_it_meets_the_tolerance():
    found = integrate(gaussians, cauchy, 3, BATCHES, 0.04, np.random.default_rng(0))
    assert found.converged.all() and found.standard_error.max() <= 0.04
    assert_integrals(found, np.sqrt(2 * np.pi / PRECISIONS))
    assert np.all(np.abs(found.mean_loss - 0.5) < 4 * found.loss_error)


def test_a_row_whose_batches_run_out_says_so():
    found = integrate(gaussians, cauchy, 3, BATCHES[:4], 0.03, np.random.default_rng(0))
    assert found.converged.tolist() == (found.standard_error <= 0.03).tolist()
    assert found.converged[0] and not found.converged[2]


def test_the_stated_error_is_the_spread_over_seeds():
    runs = [integrate(gaussians, cauchy, 1, [256], 1, np.random.default_rng(s)) for s in range(200)]
    spread = np.std([run.log_integral for run in runs])
    stated = np.sqrt(np.mean([run.standard_error**2 for run in runs]))
    assert stated == pytest.approx(spread, rel=4 / np.sqrt(2 * 200))


def test_training_goes_on_only_in_the_rows_whose_weights_are_uneven():
    scales, trained = np.ones(3), []

    def proposal(rows, count, rng):
        trained.append(rows.tolist())
        return cauchy(rows, count, rng, scales)

    def narrow(weights):
        assert len(weights) == len(trained[-1])
        scales[trained[-1]] /= 4

    train(gaussians, proposal, narrow, 3, [512] * 6, np.random.default_rng(0))
    assert trained == [[0, 1, 2], [2], [2]]


def test_a_batch_with_very_uneven_weights_teaches_the_proposal_and_does_not_count():
    seen = []

    def wrong_at_first(rows, count, rng):
        for draws in cauchy(rows, count, rng):
            draws.log_density[0, 0] -= 30 * (not seen)
            yield draws

    rng = np.random.default_rng(0)
    found = integrate(gaussians, wrong_at_first, 2, BATCHES, 0.05, rng, seen.append)
    assert found.converged.all()
    assert_integrals(found, np.sqrt(2 * np.pi / PRECISIONS[:2]))


def test_a_capped_share_and_its_rest_add_up_with_the_error_that_they_state():
    """The first proposal is too narrow for the first row, and does not serve the last."""
    narrow, cap = stats.norm(scale=0.4), 3.0

    def capped(rows, count, rng):
        for row in rows:
            x = narrow.rvs((1, count), random_state=rng)
            yield Draws(row, x[None], narrow.logpdf(x), np.log(cap))

    def rest(points, row):
        loss = gaussians(points, row)[1]
        taken = np.log(cap) + narrow.logpdf(points[0]) + loss
        return -np.logaddexp(0, taken) * (row < 2), loss

    def run(rng):
        share = integrate(gaussians, capped, 3, [256], 1, rng, rows=np.arange(2))
        return integrate(rest, cauchy, 3, [1024], 1, rng, beside=share)

    runs = [run(np.random.default_rng(seed)) for seed in range(200)]
    for value, error, expected in (
        ("log_integral", "standard_error", np.log(2 * np.pi / PRECISIONS) / 2),
        ("mean_loss", "loss_error", 0.5),
    ):
        values, errors = (np.array([getattr(own, name) for own in runs]) for name in (value, error))
        spread = values.std(axis=0)
        assert np.all(np.abs(values.mean(axis=0) - expected) < 4 * spread / np.sqrt(200))
        assert np.sqrt((errors**2).mean(axis=0)) == pytest.approx(spread, rel=0.2)
