"""The Coin page: on each tab one picture, one slider and the numbers that it gives."""

import numpy as np
import streamlit as st

from explorer.figures.chart import Chart
from explorer.figures.coin import VIEWS, coin_chart
from explorer.ui.pages.coin.explanation import charge_html, odds_html
from explorer.ui.pages.coin.state import (
    FIRST_TOSSES,
    HIGHEST_T,
    LOWEST_T,
    MODELS,
    SHARE,
    State,
)
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import chart, markup
from explorer.ui.widgets.controls import Slider, size_slider, sliders, switch

_HEIGHT = 440


def render(store: Store[State]) -> None:
    state = store.state
    with st.container(gap="xsmall"):
        switch(store, "tab", "View", VIEWS, revealed=True)
        # A key for each tab, as a flat chart and one in space share no drawing.
        chart(state.tab, _picture(state), _HEIGHT)
        _sliders(store)
        if state.tab == "fair":
            markup("result", odds_html(state.tosses))
        else:
            model = MODELS[state.tab]
            found = model.evidence(SHARE, np.array([FIRST_TOSSES.count, state.size]))
            markup("result", charge_html(model.dimension, found))


def _picture(state: State) -> Chart:
    tosses = state.tosses if state.tab == "fair" else FIRST_TOSSES
    return coin_chart(state.tab, tosses, state.size, state.t, state.revealed)


def _sliders(store: Store[State]) -> None:
    state = store.state
    if state.tab == "fair":
        heads = Slider("heads", "heads", "Heads", state.heads, 0, FIRST_TOSSES.count, 1)
        sliders("heads", [heads], lambda _, count: store.update(heads=_whole(count)))
        return
    if state.tab == "class":
        share = Slider("t", "<i>t</i>", "t", state.t, LOWEST_T, HIGHEST_T)
        sliders("t", [share], lambda _, t: store.update(t=t))
    size_slider(store, play=True)


def _whole(count: float) -> int:
    if not count.is_integer():
        raise ValueError(f"Heads must be a whole number, not {count:g}.")
    return int(count)
