import numpy as np
import pytest

import explorer as ex
from tests.samples.metropolis import log_likelihoods, mean_and_error, metropolis

FIGURE_6A = ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)
REGULAR = ex.NaiveBayes([0.2, 0.3, 0.25], [0.8, 0.7, 0.9], 0.6)


@pytest.mark.parametrize("sampled", [False, True])
def test_a_metropolis_sampler_reports_the_estimate(sampled):
    found = ex.estimators(FIGURE_6A, [1e4], seed=1, sampled=sampled)
    sample = ex.sampled_evidence(FIGURE_6A, [1e4], [], seed=1).counts[0]
    counts = (sample if sampled else 1e4 * FIGURE_6A.table()) / np.log(1e4)
    losses = counts @ np.log(FIGURE_6A.table()) - log_likelihoods(metropolis(counts)[::5], counts)
    mean, error = mean_and_error(losses)
    assert error < 0.04
    assert found.estimate[0] == pytest.approx(mean, abs=3.5 * error)


def test_the_estimate_is_the_slope_at_a_smaller_size_and_not_the_coefficient():
    found, step = ex.estimators(FIGURE_6A, [1e4, 1e12]), 0.25
    around = 1e4 / np.log(1e4) * np.exp([-step, step])
    slope = -np.diff(ex.evidence(FIGURE_6A, around, tolerance=0.002).excess)[0] / (2 * step)
    assert found.estimate == pytest.approx([slope, 2.5], abs=0.025)
    assert found.estimate[0] > found.effective_penalty[0] + 0.1 > 2.6


def test_wbic_lacks_the_constant():
    found = ex.estimators(REGULAR, [1e8])
    assert found.wbic - found.free_energy == pytest.approx(
        ex.penalty(REGULAR).constant, abs=4 * found.wbic_error[0]
    )


def test_a_model_that_lacks_a_true_link_is_measured_from_its_nearest_point():
    found = ex.estimators(REGULAR, [1e12], [0, 1], sampled=True, tolerance=0.025)
    assert found.estimate[0] == pytest.approx(2, abs=0.4) and found.effective_penalty is None
    assert found.free_energy[0] == pytest.approx(2 * np.log(1e12), abs=12)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"sizes": [2, 10]}, "3 or more"), ({"sampled": "yes"}, "True or False")],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ex.estimators(FIGURE_6A, **arguments)
