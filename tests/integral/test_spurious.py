"""The proposal for a small class that fits a sample's noise."""

import numpy as np
import pytest
from scipy import stats

import explorer as ex
from explorer.integral.proposal.given import Counts
from explorer.integral.proposal.spurious.coordinates import Coordinates
from explorer.integral.proposal.spurious.lumps import Lumps


def independent(n):
    x = np.linspace(0.2, 0.8, n).round(2)
    return ex.NaiveBayes(x, x, 0.5)


@pytest.mark.parametrize(("n", "size", "seed"), [(8, 1e4, 27), (9, 1e4, 17), (10, 3e3, 22)])
def test_a_peak_that_the_blow_up_hardly_ever_draws_is_counted(n, size, seed):
    """Alone, it is 0.2 to 0.5 too low on these samples, and states an error of 0.02."""
    path = ex.sampled_evidence(independent(n), [size], seed=seed)
    other = ex.data_evidence(ex.Table.from_counts(path.counts[0]), tolerance=0.015)
    assert path.converged.all() and other.method == "bridge"
    error = np.hypot(path.standard_error[0], other.standard_error)
    assert abs(path.log_evidence[0] - other.log_evidence) < 3 * error


def test_the_shares_of_the_two_proposals_add_up_to_the_exact_sum():
    path = ex.sampled_evidence(independent(7), [10], seed=1, tolerance=0.005)
    exact = ex.data_evidence(ex.Table.from_counts(path.counts[0]), method="exact")
    assert abs(path.log_evidence[0] - exact.log_evidence) < 3 * path.standard_error[0]
    assert abs(path.mean_loss[0] - exact.mean_loss) < 3 * np.hypot(
        path.loss_error[0], exact.loss_error
    )


@pytest.mark.parametrize("class_prior", [0.25, 3, 8])
def test_every_size_converges_beside_constant_and_rare_features(class_prior):
    x = [0, 1, 1e-9, 0.02, 0.3, 0.5, 0.6, 0.9]
    path = ex.sampled_evidence(ex.NaiveBayes(x, x, 0.5), [10, 1e3, 1e12], class_prior=class_prior)
    assert path.converged.all() and np.isfinite(path.excess).all()


@pytest.mark.parametrize(("size", "class_prior"), [(10, 1), (1e4, 1), (100, 0.25)])
def test_the_density_of_the_coordinates_is_that_of_their_jacobian(size, class_prior):
    space = Coordinates(Counts(None, size, 0, np.array([0.1, 0.5, 0.7]), None, False), class_prior)
    start, step = np.random.default_rng(0).normal(size=(7, 1)), 1e-6
    given = start + step * np.eye(7, 8, 1)
    points, log_density = space.points(given[:4], given[4:])
    volume = np.linalg.slogdet((points[:, 1:] - points[:, :1]) / step)[1]
    expected = stats.norm.logpdf(start).sum() - volume - np.log(2)
    assert log_density[0] == pytest.approx(expected, abs=1e-3)
    back, same = space.of(points)
    assert back == pytest.approx(given[:4]) and same == pytest.approx(log_density)


def test_the_lumps_learn_a_target_and_weigh_their_own_draws_rightly():
    rng, count = np.random.default_rng(0), 4096
    target = stats.multivariate_normal([1.5, -1], [[0.1, 0.05], [0.05, 0.2]])
    lumps, spreads = Lumps(rng.normal(size=(2, 5)), np.zeros(5)), []
    for _ in range(4):
        points = lumps.draw(np.sort(rng.random(count)), rng.normal(size=(2, count)))
        log_density = lumps.log_ratio(points) + stats.norm.logpdf(points).sum(axis=0)
        weights = np.exp(target.logpdf(points.T) - log_density)
        assert weights.mean() == pytest.approx(1, abs=4 * weights.std() / np.sqrt(count))
        lumps.adapt(points, weights)
        spreads.append(weights.std())
    assert spreads[-1] < 0.7 < spreads[0] / 2
