"""What the Explore page says in words agrees with the theorems."""

import re

import pytest

import explorer as ex
from explorer.integral.record import SIZES
from explorer.ui.pages.explore.explanation import introduction, penalty_html
from explorer.ui.pages.explore.sentences import sentence
from explorer.ui.pages.explore.state import State

B = (0.2, 0.3, 0.4, 0.5, 0.6)


def plain(html):
    return re.sub("<[^>]*>", "", html)


def with_true_links(count, **fields):
    return State(tuple(b + 0.3 * (i < count) for i, b in enumerate(B)), B, **fields)


def opening(state):
    """What shows before the formulas are unfolded."""
    return plain(penalty_html(state, None, False).split("<details")[0])


def test_the_introduction_spells_out_bic_and_links_the_paper():
    assert "Bayesian information criterion (BIC)" in plain(introduction())
    assert 'href="https://www.jmlr.org/papers/v6/rusakov05a.html"' in introduction()


@pytest.mark.parametrize("links", [None, (), (0,), (0, 1), (0, 1, 4), (0, 1, 2, 3)])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 5])
def test_the_parameters_said_to_cost_something_are_twice_lambda(count, links):
    state = with_true_links(count, links=links)
    text, penalty = opening(state), state.penalty
    paid = re.search(r"(?:just|mean:|all d =|its d =) (\d+)", text)[1]
    assert int(paid) == 2 * penalty.coefficient
    assert f"d = {penalty.dimension} parameters" in text and f"Theorem {penalty.case}" in text
    assert ("charges too much" in text) == (penalty.coefficient < penalty.bic_coefficient)
    assert ("ln ln N" in text) == (penalty.multiplicity > 1)


def test_an_impossible_pattern_is_named():
    text = opening(State((0, 0.2, 0.5), (0.3, 0, 0.5)))
    assert "pattern 110 has probability 0" in text and "A2" not in text


def test_bic_is_not_called_right_where_a_regular_point_acts_like_a_singular_one():
    state = State((0.22, 0.33, 0.52), (0.2, 0.3, 0.5), 0.4)
    said = plain(sentence(state, ex.evidence(state.truth, SIZES)))
    assert "λ = 7/2, as in BIC. But at N = 10,000 it acts like 2.0, as type 2 does" in said
    assert "right only once N is large enough" in opening(state)
