"""What is left of Figure 4 on samples."""

import numpy as np
import pytest

import explorer as ex
from explorer.integral.bayes_factor import BayesFactor
from explorer.naive_bayes.selection import Contest
from explorer.samples.contest import SampledFactors, chance_of_disagreeing, fit_spread
from explorer.ui.pages.selection.state import State

FIGURE_4 = State().contest


def factors_of(contest, sizes, samples):
    models = contest.first, contest.second
    pairs = [
        [ex.sampled_evidence(contest.truth, sizes, links, seed, tolerance=0.1) for links in models]
        for seed in range(samples)
    ]
    return SampledFactors(contest, pairs)


def test_at_the_tie_chance_moves_the_factor_by_the_stated_spread():
    factors = factors_of(FIGURE_4, [1e8, 1e10, 1e12], 60)
    scaled = factors.log_factors / np.sqrt(factors.sizes)
    assert fit_spread(FIGURE_4) == pytest.approx(0.075, abs=5e-4)
    assert scaled.std() == pytest.approx(fit_spread(FIGURE_4), rel=3.5 / np.sqrt(2 * scaled.size))
    assert abs(scaled.mean()) < 3.5 * 0.075 / np.sqrt(scaled.size)


def test_bic_keeps_its_error_but_seldom_changes_the_choice():
    factors = factors_of(FIGURE_4, [1e12], 6)
    curves = (
        ex.evidence(FIGURE_4.truth, [1e6, 1e12], m) for m in (FIGURE_4.first, FIGURE_4.second)
    )
    expected = FIGURE_4.scores(1e12)["bic"] - BayesFactor(FIGURE_4, *curves).at(1e12)
    assert factors.scores["bic"] - factors.log_factors == pytest.approx(expected, abs=4)
    assert not factors.wrong["bic"].any()


def test_where_both_models_hold_the_truth_the_penalties_still_decide():
    contest = Contest(FIGURE_4.truth, (0, 1, 2, 3), (0, 1, 2, 3, 4))
    assert fit_spread(contest) == 0
    assert factors_of(contest, [1e12], 6).log_factors == pytest.approx(np.log(1e12) / 2, abs=6)


def test_a_model_ties_with_itself():
    factors = factors_of(Contest(FIGURE_4.truth, (0, 1), (0, 1)), [10, 1e12], 2)
    assert not factors.log_factors.any() and not factors.errors.any()


def test_the_chance_of_disagreeing_is_that_of_a_normal_shift():
    shifts = np.random.default_rng(0).normal(0, 7, 10**5)
    share = np.mean((shifts - 1 > 0) != (shifts + 4 > 0))
    assert chance_of_disagreeing(-1, 4, 7) == pytest.approx(share, abs=0.005)
