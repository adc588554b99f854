import numpy as np
import pytest
from scipy.special import erf, gammaln

from explorer import rlct
from explorer.algebra.integrands import FIGURES
from explorer.tempering.sampler import estimate_slopes


def dirichlet(size):
    shares = np.array([0.2, 0.2, 0.2, 0.4])
    beta = gammaln(size * shares + 1).sum() - gammaln(size + 4)
    return np.log(6) + beta - size * shares @ np.log(shares)


def gaussian(size):
    return np.log(np.sqrt(np.pi / size) * erf(np.sqrt(size)) / 2)


@pytest.mark.parametrize(("name", "closed_form"), [("1a", gaussian), ("1c", dirichlet)])
def test_the_sampled_integral_matches_its_closed_form(name, closed_form):
    for found in estimate_slopes(FIGURES[name], [1, 100, 1e6]):
        error = found.log_integral - closed_form(found.size)
        assert abs(error) < 4 * found.log_integral_error


@pytest.mark.parametrize("name", FIGURES)
def test_the_polynomial_agrees_with_f_near_the_minimum(name):
    figure = FIGURES[name]
    points = 1e-5 * np.random.default_rng(0).normal(size=(len(figure.minimum), 20))
    assert figure.f(points) == pytest.approx(figure.polynomial.evaluate(points), rel=1e-3, abs=0)


@pytest.mark.parametrize("name", FIGURES)
def test_laplace_holds_just_where_the_hessian_has_full_rank(name):
    figure, result = FIGURES[name], rlct(FIGURES[name].near_minimum)
    regular = figure.hessian_rank == len(figure.minimum)
    assert regular == (result.coefficient == result.laplace_coefficient) == (name != "2")
