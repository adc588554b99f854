import numpy as np
import pytest
from scipy.special import xlogy

import explorer as ex
from explorer.arrays import binary_patterns
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.full_table import divergences, observed_information
from explorer.naive_bayes.likelihood.two_classes import as_classes


def example(n, empty, points):
    rng = np.random.default_rng(n)
    table = rng.random(2**n) * (np.arange(2**n) >= empty * 2**n)
    return table / table.sum(), rng.uniform(0.05, 0.95, (2 * n + 1, points))


@pytest.mark.parametrize("n", [1, 2, 5, 10])
@pytest.mark.parametrize("empty", [0, 0.4])
def test_the_fast_path_equals_the_general_one(n, empty):
    table, points = example(n, empty, 150)
    general = Likelihood(binary_patterns(n), table).log_likelihoods(as_classes(points))
    fast = xlogy(table, table).sum() - divergences(table, points)
    np.testing.assert_allclose(fast, general, rtol=0, atol=2e-11)


@pytest.mark.parametrize("n", [1, 2, 5, 10])
def test_the_gradient_and_information_are_the_numerical_derivatives(n):
    table, points = example(n, 0.2, 2)
    general, steps = Likelihood(binary_patterns(n), table), 1e-6 * np.eye(len(points))

    def slopes(function):
        return (function(points[:, [1]] + steps) - function(points[:, [1]] - steps)) / 2e-6

    gradient, information = observed_information(np.array([table[::-1], table]), points)
    expected = slopes(lambda at: general.log_likelihoods(as_classes(at)))
    np.testing.assert_allclose(gradient[:, 1], expected, atol=1e-7)
    hessian = slopes(lambda at: observed_information(table[None], at)[0])
    np.testing.assert_allclose(information[..., 1], -hessian, atol=1e-6)


@pytest.mark.parametrize("n", [3, 10])
def test_the_fast_path_keeps_the_digits_of_a_tiny_divergence(n):
    truth = ex.NaiveBayes(np.linspace(0.7, 0.9, n), np.linspace(0.3, 0.2, n), 0.4)
    table, point = truth.table(), np.array([*truth.parameters.values()])[:, None]
    step = 1e-6 * np.linspace(-1, 1, len(point))
    quadratic = step @ observed_information(table[None], point)[1][..., 0] @ step / 2
    assert divergences(table, point + step[:, None])[0] == pytest.approx(quadratic, rel=1e-3, abs=0)
