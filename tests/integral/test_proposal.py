"""The parts of the blow-up proposal, each against a plainer route."""

import numpy as np
import pytest
from scipy import stats

from explorer.integral.proposal.derivatives import likelihood_terms
from explorer.integral.proposal.gaussian import Gaussians, sample
from explorer.integral.proposal.given import whole_points
from explorer.integral.proposal.laplace import laplace
from explorer.integral.proposal.mixture import LUMPS, ChartMixture
from explorer.integral.proposal.pivot import from_corner, to_corner
from explorer.integral.proposal.triangular import factorise, solve
from explorer.naive_bayes.likelihood.full_table import membership_moments, observed_information


def test_many_small_systems_are_solved_as_lapack_solves_them():
    rng = np.random.default_rng(0)
    roots, vectors = rng.normal(size=(7, 5, 9)), rng.normal(size=(5, 7))
    matrices = roots @ roots.mT
    packed = matrices.T[np.tril_indices(5)]
    factorise(packed, 5)
    expected = np.linalg.solve(matrices, vectors.T[..., None])[..., 0].T
    assert solve(packed, vectors) == pytest.approx(expected)


@pytest.mark.parametrize("n", [2, 5])
def test_the_others_derivatives_are_the_whole_ones_without_the_pivot(n):
    rng = np.random.default_rng(n)
    table, values = rng.dirichlet(np.ones(2**n)), rng.uniform(0.1, 0.9, (2 * n - 2, n))
    pivots = np.vstack([np.arange(n), rng.uniform(0.1, 0.9, (n + 2, n))])
    points = whole_points(pivots, values[None])[:, 0]
    gradient, packed = likelihood_terms(1.0, pivots, values, membership_moments(table, points))
    whole_gradient, whole = observed_information(table[None], points)
    for p in range(n):
        others = np.delete(np.arange(2 * n), [p, n + p])
        assert points[[*others, p, n + p, -1], p].tolist() == [*values[:, p], *pivots[1:4, p]]
        assert gradient[:, p] == pytest.approx(whole_gradient[others, p])
        expected = whole[others[:, None], others, p][np.tril_indices(2 * n - 2)]
        assert packed[0, :, p] == pytest.approx(expected)


def test_draws_stay_inside_the_walls_and_have_the_density_that_is_claimed():
    count, reach = 40_000, 0.3
    one = [0.2, 0.35], [3, -1, 4], [1, 0], [4, 2]
    gaussians = Gaussians(*(np.outer(part, np.ones(count)) for part in one))
    pivots = np.outer([0, 0.7, 0.4, 0.3, reach], np.ones(count))
    values = np.random.default_rng(0).random((1, 2, count))
    log_density = sample(gaussians, pivots, values, 1)
    assert np.all((values > 0) & (values < 1) & (np.abs(np.diff(values, axis=1)) <= reach))
    assert sample(gaussians, pivots, values, 0) == pytest.approx(log_density, abs=1e-6)
    volumes = np.exp(-log_density)
    assert volumes.mean() == pytest.approx(1 - (1 - reach) ** 2, abs=4 * stats.sem(volumes[0]))


def test_the_mixture_has_the_density_that_it_claims_also_in_a_corner():
    rng, depth = np.random.default_rng(0), np.array([[5.0, 9.0]])
    shares = np.tile([0.15, 0.15, 0.05, 0.05, 0.03, 0.03, 0.02, 0.02, 0], (1, 2, 1))
    covariances = np.eye(3)[..., None, None, None] * rng.uniform(0.5, 2, (1, 2, LUMPS))
    mixture = ChartMixture(shares, rng.normal(0, 0.5, (3, 1, 2, LUMPS)), covariances, depth)
    for _ in range(2):
        charts, points, log_density = mixture.draw(np.array([0]), rng.random((4, 40_000)))
        weights = (1 + charts) * stats.norm.pdf(points).prod(axis=0) / np.exp(log_density)
        assert weights.mean() == pytest.approx(3, abs=4 * stats.sem(weights))
        mixture.adapt(weights[None])
    near = rng.normal(size=(3, 10))
    assert from_corner(to_corner(near, depth[0, 0])[0], depth[0, 0]) == pytest.approx(near)


def test_laplace_has_the_beta_posteriors_of_separated_classes():
    """On the border a Beta(N, 1) has its mean and deviation 1/N inside, and t is binomial."""
    table, point = np.array([[0.7, 0, 0, 0, 0, 0, 0, 0.3]]), np.array([1, 1, 1, 0, 0, 0, 0.3])
    centre, deviations, _ = laplace(table, np.array([1e6]), point)
    cases, spread = np.repeat([3e5, 7e5], 3), np.linalg.norm(deviations[..., 0], axis=0)
    assert np.minimum(centre, 1 - centre)[:6, 0] * cases == pytest.approx(1, rel=0.01)
    assert np.all((spread[:6] * cases > 1) & (spread[:6] * cases < 2))
    assert spread[6] == pytest.approx(np.sqrt(0.21 / 1e6), rel=1e-3)
