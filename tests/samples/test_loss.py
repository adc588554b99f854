import numpy as np
import pytest

import explorer as ex
from tests.samples.metropolis import log_likelihoods

TRUTH = ex.NaiveBayes([0.2, 0.3, 0.25], [0.8, 0.7, 0.9], 0.6)
TABLE = ex.sample_table(TRUTH, 500)
GAPPY = ex.Table.from_rows([[0, 1, -1], [1, -1, 1], [0, 0, 0]], [3, 2, 4])


def test_the_loss_is_minus_the_log_likelihood_per_case():
    points = np.random.default_rng(0).random((4, 5, 7))
    assert ex.Loss(TABLE)(points) == pytest.approx(-log_likelihoods(points, TABLE.counts) / 500)
    assert ex.Loss(TRUTH)(points) == pytest.approx(-log_likelihoods(points, TRUTH.table()))


@pytest.mark.parametrize("links", [None, [0, 2], [1], []])
def test_a_fit_has_its_own_value_and_dimension(links):
    loss, fit = ex.Loss(TABLE, links), ex.fit(TABLE, links)
    point = loss.point(fit.as_model())
    assert loss.dimension == fit.dimension == len(point)
    assert isinstance(loss(point), float)
    assert -500 * loss(point) == pytest.approx(fit.log_likelihood)
    assert np.abs(loss.gradient(point)).max() < 1e-4


@pytest.mark.parametrize("source", [TRUTH, TABLE, GAPPY])
@pytest.mark.parametrize("links", [None, [0, 2], []])
def test_the_gradient_is_the_numerical_one(source, links):
    loss = ex.Loss(source, links)
    points = np.random.default_rng(1).uniform(0.05, 0.95, (3, 1, loss.dimension))
    steps = 1e-6 * np.eye(loss.dimension)
    numerical = (loss(points + steps) - loss(points - steps)) / 2e-6
    assert loss.gradient(points[:, 0]) == pytest.approx(numerical, abs=1e-7)


def test_the_border_has_a_gradient_and_the_outside_no_likelihood():
    loss, point = ex.Loss(TRUTH), np.array([0, 1, 0.3, 0.8, 0.7, 0.9, 0.6])
    inward = 1e-9 * np.diag([1, -1, 1, 1, 1, 1, 1])
    numerical = (loss(point + inward) - loss(point)) / inward.diagonal()
    assert loss.gradient(point) == pytest.approx(numerical, abs=1e-5)
    assert loss(point - inward[0]) == np.inf and loss(np.zeros(7)) > 100  # impossible patterns


def test_batches_are_unbiased():
    loss, rng, point = ex.Loss(TABLE), np.random.default_rng(0), np.linspace(0.2, 0.8, 7)
    whole = loss.gradient(point)
    slopes = np.array([loss.batch(10, rng).gradient(point) for _ in range(1000)])
    assert (np.abs(slopes.mean(axis=0) - whole) < 4 * slopes.std(axis=0) / np.sqrt(1000)).all()
    assert (loss.gradient(point) == whole).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda _: ex.Loss([1, 2]), "needs a NaiveBayes or a Table, not a list"),
        (lambda _: ex.Loss(ex.Table.from_rows([[0], [1], [2]])), "needs binary features"),
        (lambda loss: loss([0.5] * 6), "7 numbers"),
        (lambda loss: loss("point"), "7 numbers"),
        (lambda loss: loss([np.nan] * 7), "NaN"),
        (lambda loss: loss.gradient([1.5] * 7), "from 0 to 1"),
        (lambda loss: loss.point(TRUTH.resized(2)), "with 3 features"),
        (lambda loss: loss.batch(0, np.random.default_rng(0)), "size must be"),
        (lambda loss: loss.batch(5, 0), "rng must"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(ex.Loss(TABLE))
