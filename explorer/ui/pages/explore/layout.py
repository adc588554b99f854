"""The Explore page: controls, the zero set, the integral against N, and the penalty."""

from dataclasses import replace

import streamlit as st

from explorer.figures.explore.evidence import VIEWS
from explorer.ui.pages.explore.approach import approach_controls
from explorer.ui.pages.explore.comparison import marginal_likelihood
from explorer.ui.pages.explore.estimators import estimators_view
from explorer.ui.pages.explore.explanation import introduction, penalty_html
from explorer.ui.pages.explore.geometry import penalty_map_view, zero_set_view
from explorer.ui.pages.explore.inputs import inputs
from explorer.ui.pages.explore.state import TABS, State
from explorer.ui.runtime.session import Store, session
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import button_html, size_slider, switch
from explorer.ui.widgets.curves import constant_of
from explorer.ui.widgets.phone import on_phone

_ON_THE_WAY = ("approach", "map")  # the tabs that carry the truth to a target
_SIDES = {"map": ("Map", "Curve"), "estimators": ("Free energy", "Estimate")}


def render(store: Store[State]) -> None:
    state = store.state
    with on_phone("top"):
        is_wanted = not session().frame.state.step  # a lesson has its own words
        markup("introduction", f'<div class="nb-extra">{introduction()}</div>' * is_wanted)
    side, main = st.columns([1, 3.1], gap="medium")
    with side:
        inputs(store)
    with main, st.container(gap="xsmall"):
        with on_phone("next"):
            _views(store)
        with on_phone("chart"):
            _chart_switch(store)
            left, right = st.columns([1.06, 1])
        summary, formulas = on_phone("verdict"), on_phone("last")
        with formulas:
            outcome = state.penalty and constant_of(replace(state.penalty, truth=state.source))
            constant = outcome.value if outcome else None
            is_pending = bool(outcome and (outcome.error or not outcome.done))
            html = penalty_html(state, constant, is_pending)
            markup("penalty", html, lambda *_: store.update(table=not store.state.table))
        height = 425 if state.tab in _ON_THE_WAY else 465
        if state.tab == "estimators":
            text = estimators_view(store, left, right, height)
        else:
            with left:
                (penalty_map_view if state.tab == "map" else zero_set_view)(store, height)
            with right:
                text = marginal_likelihood(store, constant, height)
        with summary:
            markup("sentence", f'<p class="nb-notice">{text or "Computing the integral…"}</p>')


def _views(store: Store[State]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="explore-views"):
        switch(store, "tab", "View", TABS, front=None)
        size_slider(store, play=True)
        if store.state.tab != "estimators":
            switch(store, "view", "Vertical axis of the marginal likelihood", VIEWS, front=None)
    with st.container(key="optional-approach"):
        if store.state.tab in _ON_THE_WAY:
            approach_controls(store)


def _chart_switch(store: Store[State]) -> None:
    """A phone has room for one of the two charts. explore.css shows this there, and obeys it."""
    state = store.state
    names = dict(zip(("left", "right"), _SIDES.get(state.tab, ("Zero set", "Curve"))))
    buttons = "".join(
        button_html(side, name, f"Show the {name.lower()}", pressed=side == state.in_front)
        for side, name in names.items()
    )
    markup("front", buttons, lambda side, _: store.update(front=side))
