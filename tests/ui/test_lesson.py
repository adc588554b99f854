"""The lesson's steps are valid, and its claims are the product's."""

import re
from fractions import Fraction
from urllib.parse import parse_qsl

import numpy as np
import pytest

import explorer as ex
from explorer.coin.shapes import class_shares
from explorer.figures.coin import VIEWS as COIN_VIEWS
from explorer.samples.contest import fit_spread
from explorer.ui.catalog import PAGES, page_module
from explorer.ui.lesson.scenes import parts_of
from explorer.ui.lesson.text import prose
from explorer.ui.pages.coin.state import HIGHEST_T, LOWEST_T, MODELS, SHARE, State
from explorer.ui.steps import STEPS, Scene
from explorer.ui.widgets.controls import Slider
from tests.browser.driver import ROOT

# Stored links and class plans hold these names and count on their answers' places.
RELEASED = {"regular": 2, "sheets": 3, "type-1": 3, "type-2": 2, "crossings": 2, "nearly": 2}
RELEASED |= {"crossover": 3, "choice": 2, "real-data": 3, "which-singularity": 1}
RELEASED |= {"laplace": 3, "blow-up": 3, "tree-cut": 3, "tree-root": 2}


def state_of(name, answered=True):
    step = STEPS[name]
    state, problems = page_module(step.page).State.from_query(step.query(answered))
    assert problems == []
    return state


def right_answer(name):
    return STEPS[name].options[STEPS[name].answer - 1]


def printed(state, capsys):
    exec(state.python(), {})
    return [float(word) for word in capsys.readouterr().out.split()]


@pytest.mark.parametrize("step", STEPS.values(), ids=list(STEPS))
def test_an_answer_changes_the_page(step):
    before, after = (state_of(step.name, answered) for answered in (False, True))
    if step.options:
        assert before != after and step.question and step.explanation
        assert 1 <= step.answer <= len(step.options)
    assert "*" not in prose(step.setup) + prose(step.question) + prose(step.explanation)


def test_released_steps_remain_and_every_page_has_one():
    assert {name: STEPS[name].answer for name in RELEASED} == RELEASED
    assert {step.page for step in STEPS.values()} == PAGES.keys()


def test_prose_keeps_markup_as_text_and_formulas_whole():
    assert prose("<b> & **ln *N***\n\n1 + 2") == (
        "<p>&lt;b&gt; &amp; <b>ln\xa0<i>N</i></b></p><p>1\xa0+\xa02</p>"
    )


def test_a_scene_takes_single_sliders_and_falls_back_on_the_pages_charts():
    rows = {name: Slider(name, name, name, 0.5).html() for name in ("t", "a1", "a10")}
    drawn = {
        "truth": {"kind": "markup", "key": "truth", "html": f"<div>{''.join(rows.values())}</div>"},
        **{key: {"kind": "chart", "key": key} for key in ("map", "evidence")},
    }
    parts = parts_of(Scene("", ("evidence",), ("a1",)), drawn)
    assert [part["key"] for part in parts.charts] == ["evidence"]
    assert [(part["key"], part["html"]) for part in parts.sliders] == [
        ("truth", rows["a1"].partition("<!--")[0])
    ]
    assert len(parts_of(Scene("", ("zero-set",)), drawn).charts) == 2


def test_the_class_plans_links_open_their_steps_in_presentation_mode():
    plan = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
    links = [(page, dict(parse_qsl(query))) for page, query in re.findall(r"`/(\w*)\?(.*?)`", plan)]
    assert len(links) > 5
    for page, query in links:
        assert query["present"] == "1"
        assert "step" not in query or STEPS[query["step"]].page == (page or "explore")


def test_the_fair_coin_wins(capsys):
    state = state_of("fair-coin")
    assert printed(state, capsys)[2] == pytest.approx(state.tosses.odds_on_fair)
    assert state.tosses.odds_on_fair > 2
    assert right_answer("fair-coin") == "The fair coin"


@pytest.mark.parametrize("name", ["peak", "ridge"])
def test_a_hundred_times_the_tosses_leave_a_tenth_of_the_area(name, capsys):
    before, after = (printed(state_of(name, done), capsys)[0] for done in (False, True))
    assert before / after == pytest.approx(10, rel=0.1) and "10 times" in right_answer(name)


def test_the_two_tests_pay_a_half(capsys):
    slope = printed(state_of("hidden-class"), capsys)[1]
    assert slope == pytest.approx(Fraction(right_answer("hidden-class")), abs=1e-3)
    low, high = class_shares(SHARE)
    assert low < LOWEST_T < HIGHEST_T < high


@pytest.mark.parametrize("size", [1, 1e3, 1e12])
@pytest.mark.parametrize("tab", MODELS)
def test_the_coins_snippet_gives_the_pages_numbers_in_high_precision(tab, size, capsys):
    found = MODELS[tab].evidence(SHARE, np.array([size]))
    expected = [np.exp(found.excess[0]), found.effective_penalty[0]]
    assert printed(State(tab, size=size), capsys) == pytest.approx(expected, rel=1e-7, abs=0)


def test_the_coin_has_a_step_for_each_picture():
    states = [state_of(name) for name, step in STEPS.items() if step.page == "coin"]
    assert [state.tab for state in states] == list(COIN_VIEWS) and states[0] == State()


@pytest.mark.parametrize("name", ["regular", "type-1", "type-2"])
def test_the_right_answer_is_the_pages_coefficient(name):
    assert state_of(name).penalty.coefficient == Fraction(right_answer(name))


def test_the_two_doctors_expect_the_same_table():
    hers, his = (state_of("same-data", answered).truth for answered in (False, True))
    assert (1 - hers.t, 1 - his.t) == pytest.approx((0.4, 0.04))
    assert his.table() == pytest.approx(hers.table(), abs=1e-15)


def test_a_product_costs_what_its_cheapest_factor_does():
    assert right_answer("blow-up").startswith(f"{ex.rlct('u1^2*u2^6').coefficient},")


def test_crossings_creep_up_to_three_halves():
    state = state_of("crossings")
    assert (state.penalty.coefficient, state.penalty.multiplicity) == (Fraction(3, 2), 3)
    slopes = ex.evidence(state.truth, [1e2, 1e4, 1e12]).effective_penalty
    assert (np.diff([*slopes, 1.5]) > 0).all()
    assert f"is only {state.penalty.adjusted_slope(1e12):.2f}" in STEPS["crossings"].explanation


def test_an_almost_useless_test_pays_five_halves_at_first():
    state = state_of("nearly")
    slopes = ex.evidence(state.truth, [state.size, 1e9]).effective_penalty
    assert slopes == pytest.approx([2.5, 3.5], abs=0.15)
    assert state.truth == state_of("cloud").truth
    assert state.pins == (state_of("nearly", answered=False).current,)


def test_tests_ten_times_weaker_need_thousands_of_times_the_data():
    path = state_of("crossover").path
    curves = [ex.evidence(path.at(left)) for left in (1, 0.1, 0.01)]
    edges = [curve.sizes[curve.effective_penalty > 3.3][0] for curve in curves]
    assert np.diff(np.log10(edges)) == pytest.approx([4, 4], abs=0.51)


def test_real_samples_wander_but_pay_five_halves():
    state = state_of("samples")
    paths = [ex.sampled_evidence(state.truth, [1e6, 1e12], seed=k) for k in state.seeds]
    slopes = [-np.diff(path.excess)[0] / np.log(1e6) for path in paths]
    assert np.mean(slopes) == pytest.approx(2.5, abs=0.2) and "5/2" in right_answer("samples")
    assert all((path.bic < path.excess).all() for path in paths)


def test_chance_swamps_the_penalties_of_the_tie():
    state = state_of("chance")
    noise = fit_spread(state.contest) * np.sqrt(state.size)
    assert f"here {round(noise, -1):.0f}." in STEPS["chance"].explanation
    assert all(abs(score) < 10 for score in state.contest.scores(state.size).values())


@pytest.mark.parametrize(("name", "rest"), [("to-type-1", 2.5), ("to-type-2", 2)])
def test_on_the_way_the_curve_rests_at_the_targets_penalty_for_ever_longer(name, rest):
    path = state_of(name).path
    near, nearer = (ex.evidence(path.at(left)) for left in (0.1, 0.01))
    assert ex.penalty(path.at(0)).coefficient == rest
    assert nearer.effective_penalty[nearer.sizes == 1e4] == pytest.approx(rest, abs=0.15)
    climbs = [curve.sizes[curve.effective_penalty > 3.3][0] for curve in (near, nearer)]
    assert climbs[1] >= 30 * climbs[0]
    assert right_answer(name) in ("It moves to larger N", f"At {rest}")


@pytest.mark.parametrize("name", ["to-empty-class", "exercise-2", "exercise-3"])
def test_the_right_answer_ends_in_the_pages_coefficient(name):
    assert right_answer(name).split()[-1] == str(state_of(name).penalty.coefficient)


def test_the_exercises_are_the_class_plans():
    """tests/test_manual.py checks the plan's answers, for these truths."""
    first, fourth = state_of("exercise-1"), state_of("exercise-4")
    assert first.truth == ex.NaiveBayes([0.1, 0.2, 0.5, 0.5, 0.5], [0.3, 0.4, 0.5, 0.5, 0.5], 0.6)
    assert right_answer("exercise-1") == f"By {np.log(1e6):.1f}"
    assert [state_of(f"exercise-{k}").penalty.case for k in (2, 3)] == ["4c", "5d"]
    assert fourth.truth == ex.NaiveBayes([0.22, 0.33, 0.52], [0.2, 0.3, 0.5], 0.4)
    assert right_answer("exercise-4") == "7/2, and about 2" and fourth.size == 1e4
    assert state_of("exercise-5").contest == type(state_of("exercise-5"))().contest
    assert right_answer("exercise-5") == "The adjusted one, and then BIC"
