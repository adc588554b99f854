from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer as ex
from explorer.figures.explore.pins import MAX_PINS, Pin
from explorer.figures.zero_set import Projection
from explorer.ui.pages.explore import State
from explorer.ui.runtime.session import Frame
from tests.truths import truths

PIN = "0.1,0.2,0.5_0.3,0.4,0.5_0.6"


def opened(query):
    return State.from_query(dict(parse_qsl(query)))


def clicked(state, *place):
    view = Projection(state.source, state.fitted, state.shown)
    return state.moved_to(view.truth_at(place)).reconciled()[0]


def test_a_stored_link_with_pins_opens_whole():
    state, problems = opened(f"pins={PIN}~0.9,0.1_0.2,0.1_0.5_2_4&domain=0&cloud=1&front=right")
    second = Pin(ex.NaiveBayes([0.9, 0.1], [0.2, 0.1], 0.5), (1,), 4)
    assert not problems and state.pins == (State().current, second)
    assert (state.domain, state.cloud, state.in_front) == (False, True, "right")


@given(st.lists(truths(extremes=True, most=10), max_size=MAX_PINS, unique=True), st.data())
def test_pins_survive_their_link_to_the_last_bit(chosen, data):
    def pin_of(truth):
        links = data.draw(st.sets(st.sampled_from(range(truth.n))))
        return Pin(truth, tuple(sorted(links)), data.draw(st.sampled_from([1.0, 0.25, 1.1])))

    state = State(pins=tuple(map(pin_of, chosen)))
    assert State.from_query(state.to_query()) == (state, [])


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("pins=0.1_0.2", "its a, b and t"),
        ("pins=0.1_0.2_7", "its t must be a number from 0 to 1"),
        ("pins=0.1,0.3_0.2_0.5", "same length"),
        ("pins=0.1_0.2_0.5_2_1", "beyond its X1"),
        ("pins=0.1_0.2_0.5_1_nan", "its prior must be"),
        ("pins=" + "~".join(f"0.{k}_0.2_0.5" for k in range(5)), "0 to 4 values, not 5"),
        (f"pins={PIN}~{PIN}", "twice"),
        ("origin=0.1_0.2_0.5", "same table Y"),
        ("origin=0.1,0.2,0.5_0.3,0.4,0.5_0.61", "same table Y"),
    ],
)
def test_a_bad_pin_or_origin_is_named_and_the_rest_is_kept(query, named):
    state, problems = opened(query + "&size=77")
    assert len(problems) == 1 and named in problems[0]
    assert state.size == 77 and state.source == state.truth


@pytest.mark.parametrize("text", ["zero-set,181,0", "zero-set,0,90", "1,2", "<b>,1,2", "a,nan,1"])
def test_a_bad_camera_is_named(text):
    frame, (problem,) = Frame.from_query({"camera": text})
    assert frame.camera is None and "azimuth" in problem


def test_pinning_toggles_and_stops_at_the_limit():
    state = State()
    for t in (0.1, 0.2, 0.3, 0.4, 0.5, 0.2):
        state = replace(state, t=t)
        state = state.with_pin_toggled(state.current)
    assert {k: pin.truth.t for k, pin in state.pinned.items()} == {0: 0.1, 2: 0.3, 3: 0.4}


def test_a_pin_keeps_its_place_and_so_its_colour_and_a_new_one_fills_the_gap():
    state, _ = opened("pins=0.1_0.2_0.5~0.3_0.2_0.5")
    first, second = state.pins
    state = state.with_pin_toggled(first)
    assert opened("pins=-~0.3_0.2_0.5~-") == State.from_query(state.to_query()) == (state, [])
    assert state.with_pin_toggled(state.current).pins == (state.current, second)
    assert state.with_pin_toggled(second) == State()


def test_a_pin_brings_back_its_settings_from_any_n():
    pinned, _ = opened("a=0.8,0.7,0.9,0.1&b=0.2,0.3,0.25,0.4&links=1,2,4&prior=2&left=0.1")
    for other in (State(), State(a=(0.5,), b=(0.5,), links=())):
        assert other.opened(pinned.current).reconciled()[0].current == pinned.current


def test_moves_keep_the_integral_until_a_slider_changes_the_table():
    state = clicked(clicked(State(), -0.5, 0.2, 0.06), 0.7, -0.1, -0.2)
    assert state.truth.s > 0.6 and state.source == State().truth
    assert State.from_query(state.to_query()) == (state, [])
    edited = state.with_truth(state.truth.with_parameter("t", 0.5))
    assert edited.source == edited.truth


def test_a_move_keeps_the_axes_even_on_the_way_to_a_target():
    state, _ = opened("a=0.2,0.3,0.9&b=0.2,0.3,0.1")
    assert clicked(state, 0, 0.1, 0).shown == state.shown == (0, 2)
    state, _ = opened("a=0.2,0.7,0.9&b=0.3,0.3,0.1&target=type2&left=0")
    moved = clicked(state, -1, 0.1, 0.1)
    assert (moved.shown, moved.t, moved.source) == ((1, 2), 0, state.truth)


def test_the_snippet_gives_the_moved_truth_and_the_curves_on_the_page():
    state = clicked(opened("pins=0.9,0.1_0.2,0.1_0.5_2_4")[0], -0.5, 0.2, 0.06)
    names = {}
    exec(state.python(), names)
    assert names["truth"] == state.truth != State().truth
    assert list(names["e"].excess) == list(ex.evidence(State().truth).excess)
    pinned = ex.evidence(state.pins[0].truth, links=[1], class_prior=4)
    assert list(names["pinned"][0].excess) == list(pinned.excess)
