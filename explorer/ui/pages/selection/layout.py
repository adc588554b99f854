"""The Model selection page: a truth, two models, and which of them each score prefers."""

from dataclasses import replace

import streamlit as st

from explorer.figures.notation import lowered
from explorer.figures.selection import bayes_factor_chart, score_map_chart
from explorer.integral.bayes_factor import BayesFactor
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.score_map import score_map
from explorer.samples.contest import SampledFactors
from explorer.ui.pages.selection.explanation import (
    chance,
    models_html,
    odds,
    question,
    sampled_verdict,
    tie_text,
    verdict,
)
from explorer.ui.pages.selection.state import PRESETS, TABS, State
from explorer.ui.runtime.session import Store, compute
from explorer.ui.widgets.bridge import chart, markup
from explorer.ui.widgets.controls import bound, size_slider, switch
from explorer.ui.widgets.curves import constant_of, curves
from explorer.ui.widgets.phone import on_phone
from explorer.ui.widgets.samples import sample_caption, sample_switch, sampled_paths
from explorer.ui.widgets.truth import link_toggled, toggled, truth_controls

_HEIGHT = 375
_SAMPLES = "Thin lines are [[sample|samples]] from the truth. The others are for counts <i>N·Y</i>."


def render(store: Store[State]) -> None:
    state = store.state
    with st.container(key="extra-question"), on_phone("top"):
        markup("question", question())
    side, main = st.columns([1, 3.2], gap="medium")
    with side, st.container(gap="xsmall"):
        _inputs(store)
    with main, st.container(gap="xsmall"):
        markup("models", models_html(state.contest), lambda name, _: _toggle_link(store, name))
        with on_phone("next"), st.container(horizontal=True, vertical_alignment="center"):
            switch(store, "tab", "View", TABS)
            size_slider(store, play=True)
            if state.tab == "map":
                _parameter_menu(store, "x", "Across")
                _parameter_menu(store, "y", "Up")
        picture = on_phone("chart")
        if state.tab == "map":
            with picture:
                _map(store)
        both, draft = curves(state.contest.truth, state.size, [state.m1, state.m2])
        penalties = enumerate(state.contest.penalties or ())
        constants = tuple(constant_of(own, f"constant-{i}").value for i, own in penalties)
        factor = BayesFactor(state.contest, both[0], both[1], constants) if both else None
        samples = None
        if state.tab == "factor":
            pairs = sampled_paths(state, state.contest.truth, [state.m1, state.m2], draft)
            samples = SampledFactors(state.contest, pairs) if state.samples else None
            with picture:
                _factor(store, factor, samples, draft)
        text, more = "Computing the marginal likelihoods…", ""
        if factor and samples and samples.pairs:
            text, more = sampled_verdict(samples, state.size), chance(factor, samples, state.size)
        elif factor:
            text, more = verdict(factor, state.size), odds(factor, state.size)
        with on_phone("verdict"):
            markup("verdict", f'<p class="nb-notice">{text}</p>')
        markup("odds", f'<p class="nb-answer">{more}</p>')


def _factor(
    store: Store[State], factor: BayesFactor | None, samples: SampledFactors | None, draft: bool
) -> None:
    def press(name: str, _: object) -> None:
        store.set(store.state.pressed(name))

    state = store.state
    drawn = bayes_factor_chart(factor, state.size, draft, samples) if factor else None
    caption = sample_caption(_SAMPLES, len(samples.pairs)) if samples else ""
    chart("factor", drawn, _HEIGHT, press, sample_switch(state), caption, False)


def _inputs(store: Store[State]) -> None:
    state = store.state

    def open_preset(name: str | None) -> None:
        if name is not None:
            kept = {own: getattr(store.state, own) for own in ("size", "tab", "samples", "seed")}
            store.set(replace(PRESETS[name], **kept))

    current = next((name for name, preset in PRESETS.items() if _same_story(preset, state)), None)
    bound(
        st.segmented_control,
        "Rusakov & Geiger’s Figure 4",
        current,
        open_preset,
        key="figure-4",
        width="stretch",
        options=list(PRESETS),
    )
    truth_controls(
        lambda: store.state.contest.truth,
        lambda truth: _set_truth(store, truth),
        lambda: _parameter_menu(store, "tie", "Tie by"),
        solved=state.tie if state.solved else "",
    )
    markup("tie", f'<p style="font-size:0.9rem" role="status">{tie_text(state)}</p>')


def _same_story(preset: State, state: State) -> bool:
    return preset.tie == state.tie and preset.contest == state.contest


def _set_truth(store: Store[State], truth: NaiveBayes) -> None:
    store.set(store.state.edited(truth))


def _toggle_link(store: Store[State], name: str) -> None:
    model, feature = name.split(":")
    state, i = store.state, int(feature)
    if model != "truth":
        store.update(**{model: toggled(getattr(state, model), i)})
    elif i < len(state.a):
        _set_truth(store, link_toggled(state.contest.truth, i))


def _parameter_menu(store: Store[State], field: str, label: str) -> None:
    state = store.state
    taken = {"x": state.y, "y": state.x}.get(field)
    names = {
        name: f"{label}: {lowered(name)}" for name in state.entered.parameters if name != taken
    }

    def choose(name: str) -> None:
        if field == "tie":
            store.set(store.state.tied_by(name))
        else:
            store.update(**{field: name})

    bound(
        st.selectbox,
        label,
        getattr(state, field),
        choose,
        key=f"parameter-{field}",
        options=["none"] * (field == "tie") + list(names),
        format_func=lambda name: names.get(name, "No tie"),
        label_visibility="collapsed",
        width="stretch" if field == "tie" else 130,
    )


def _map(store: Store[State]) -> None:
    state = store.state
    # The map sets its own two parameters, so moving them needs no new one.
    contest = state.contest.with_parameter(state.x, 0.5).with_parameter(state.y, 0.5)
    rows = compute("scores", score_map, contest, state.x, state.y, state.size, long=True).value
    chart("scores", score_map_chart(rows, state.contest.truth) if rows else None, _HEIGHT)
