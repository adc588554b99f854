import numpy as np
import pytest
from scipy.special import digamma
from scipy.stats import norm

from explorer.integral.bridge.estimator import Bridge, persistence
from explorer.integral.bridge.gaussians import Gaussians
from explorer.integral.bridge.hamiltonian import trajectory


def test_trajectories_keep_dirichlet_laws_also_with_a_mass_that_does_not_suit_them():
    rng, edges, chains = np.random.default_rng(0), np.array([0, 3, 5]), 20_000
    exponents = np.array([[0, 4], [0.3, 0], [9, 1], [2, 30], [0, 7], [1, 40]])[..., None]

    def sums(values):
        parts = np.add.reduceat(values[:-1], edges[:-1]).repeat([3, 2], axis=0)
        return np.vstack([parts, values[-1:].sum(axis=1, keepdims=True).repeat(2, axis=1)])

    def density(points, _):
        return (exponents * np.log(points)).sum(axis=(0, 1)), exponents * np.ones(chains)

    points = rng.standard_gamma(exponents + np.ones(chains))
    first = points = points / sums(points)
    for _ in range(8):
        ends, _, log_odds = trajectory(density, points, edges, 300, np.full(chains, 1.2), 6, rng)
        points = np.where(np.log(rng.random(chains)) < log_odds, ends, points)
    assert (points != first).mean() > 0.99
    errors = np.log(points) - digamma(exponents + 1) + digamma(sums(exponents + 1))
    assert np.abs(errors.mean(axis=2) / errors.std(axis=2)).max() < 4 / np.sqrt(chains)


def test_the_bridges_error_is_its_spread_when_chains_are_sticky_and_the_proposal_is_narrow():
    rng, runs = np.random.default_rng(0), []
    for _ in range(200):
        chains = 0.8 * rng.standard_normal(64) + 0.6 * rng.standard_normal((10, 64))
        draws = chains, rng.normal(0.5, 0.4, 500)
        found = Bridge(*(3 + norm.logpdf(x) - norm.logpdf(x, 0.5, 0.4) for x in draws))
        runs.append(
            [[found.log_integral, found.standard_error], found.mean(*(x**2 for x in draws))]
        )
    for (values, errors), truth in zip(np.transpose(runs, (1, 2, 0)), (3, 1)):
        assert values.mean() == pytest.approx(truth, abs=4 * values.std() / np.sqrt(200))
        assert values.std() == pytest.approx(errors.mean(), rel=0.15)
    assert persistence(chains) == pytest.approx(0.64 + 0.036, abs=0.15)


@pytest.mark.parametrize("of_proposal", [-np.inf, -1e6])
def test_draws_that_do_not_overlap_get_a_large_error_and_no_exception(of_proposal):
    rng = np.random.default_rng(0)
    found = Bridge(rng.normal(0, 1e3, (5, 8)), of_proposal + rng.normal(0, 1e3, 40))
    assert np.isfinite(found.log_integral) and found.standard_error > 0.5


def test_a_mixtures_density_is_that_of_its_draws():
    rng = np.random.default_rng(0)
    points = np.hstack([rng.normal(-1, 0.8, (2, 500)), rng.normal(1, 1.2, (2, 1500))])
    mixture = Gaussians(points, 2000, points, 3, rng)
    draws = mixture.draw(40_000, rng)
    weights = np.exp(norm.logpdf(draws, 0, 0.7).sum(axis=0) - mixture.log_density(draws))
    assert weights.mean() == pytest.approx(1, abs=4 * weights.std() / 200)
