from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer as ex
from explorer.integral.bayes_factor import BayesFactor
from explorer.naive_bayes.selection import Contest, score_map
from tests.truths import truths

TRUTH = ex.NaiveBayes([0.75, 0.2, 0.12, 0.17, 0.2, 0.6], [0.33, 0.12, 0.07, 0.77, 0.2, 0.6], 0.42)
PRINTED = Contest(TRUTH, (0, 1, 2), (2, 3, 4, 5))
LINKS = st.sets(st.integers(0, 3)).map(lambda links: tuple(sorted(links)))


def factor_of(contest):
    curves = (ex.evidence(contest.truth, links=links) for links in (contest.first, contest.second))
    return BayesFactor(contest, *curves)


@given(truths(4, 4, extremes=True), LINKS, LINKS)
def test_the_gap_is_the_difference_of_the_fits(truth, first, second):
    gap = Contest(truth, first, second).fit_gap
    assert gap == pytest.approx(truth.fit(first) - truth.fit(second), abs=1e-13)


def test_the_printed_parameters_do_not_tie_but_a_nearby_b4_does():
    assert PRINTED.fit_gap == pytest.approx(4.04e-4, abs=1e-6)
    assert PRINTED.tied("b4").truth.b[3] == pytest.approx(0.8550244575679945, abs=1e-12)


@given(truths(4, 4), LINKS, LINKS, st.sampled_from(["a1", "b2", "b4", "t"]))
def test_a_tie_holds_to_the_largest_size(truth, first, second, name):
    contest = Contest(truth, first, second)
    if (tied := contest.tied(name)) is not None:
        assert abs(tied.fit_gap) * 1e12 < 0.01
    else:
        moved = [
            replace(contest, truth=truth.with_parameter(name, v)) for v in (0.013, 0.507, 0.991)
        ]
        assert len({np.sign(other.fit_gap) for other in moved}) == 1


def test_an_unlinked_feature_cannot_make_a_tie():
    assert Contest(TRUTH, (0, 1), (2, 3)).tied("a6") is None


def test_at_the_tie_the_paper_is_right_but_late():
    factor = factor_of(PRINTED.tied("b4"))
    assert factor.at(np.array([1e4, 1e5, 1e6, 1e8])) == pytest.approx(
        [1.26, 1.03, -0.09, -2.4], abs=0.07
    )
    (early, first), (late, second) = factor.turns()
    assert (first, second) == (1, 2) and 10 < early < 100 and 5e5 < late < 1e6
    wrong = factor.wrong_ranges()
    assert wrong["bic"][-1] == pytest.approx((1e6, 1e12), rel=0.2)
    assert wrong["adjusted"][0][0] < 100 and 5e5 < wrong["adjusted"][0][1] < 1e6
    assert factor.probability(8)[0] == pytest.approx(1 / (1 + np.exp(-1.26)), abs=0.015)


def test_no_score_is_wrong_between_a_model_and_itself():
    factor = factor_of(Contest(TRUTH, (0, 1), (0, 1)))
    assert not factor.at(factor.sizes).any() and not factor.turns()
    assert not any(factor.wrong_ranges().values())


def test_the_map_holds_each_cells_own_scores():
    found = next(score_map(PRINTED, "b4", "a1", 1e4))
    truth = TRUTH.with_parameter("a1", found.grid[0]).with_parameter("b4", found.grid[20])
    gap = 1e4 * (truth.fit((0, 1, 2)) - truth.fit((2, 3, 4, 5)))
    assert found.scores["bic"][0, 20] == pytest.approx(gap + np.log(1e4) / 2)
    assert found.scores["adjusted"][0, 20] == pytest.approx(gap - np.log(1e4) / 2)
    assert np.isnan(found.scores["bic"][1:]).all()
