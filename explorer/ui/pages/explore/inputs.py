"""The Explore page's column of controls."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import streamlit as st

from explorer.arguments import MAX_CLASS_PRIOR, MIN_CLASS_PRIOR
from explorer.figures.diagrams import network
from explorer.figures.explore.table_bars import table_bars
from explorer.figures.glossary import explained
from explorer.figures.notation import indexed
from explorer.figures.tables import note, tag
from explorer.naive_bayes.model import NaiveBayes
from explorer.ui.pages.explore.state import PRESETS, State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import Slider, bound, preset_menu, sliders
from explorer.ui.widgets.truth import toggled, truth_controls

_COUNTS = {
    False: "No [[sample]] is drawn: the counts are exactly <i>N·Y</i>.",
    True: "Thin lines are [[sample|samples]]. All else is for counts <i>N·Y</i>.",
}


def inputs(store: Store[State]) -> None:
    state = store.state

    def set_truth(truth: NaiveBayes) -> None:
        store.set(store.state.with_truth(truth))

    def open_preset(name: str) -> None:
        store.set(replace(store.state.with_truth(PRESETS[name]), links=None, pair=None, prior=1.0))

    current = next((name for name, truth in PRESETS.items() if truth == state.truth), None)
    with st.container(key="extra-preset-source"):
        st.html(note(explained("Presets. The figures are [[Rusakov & Geiger]]’s:")))
    truth_controls(
        lambda: store.state.truth, set_truth, lambda: preset_menu(PRESETS, current, open_preset)
    )

    markup("table-bars", _table(state))
    true = network("True network", state.truth.n, state.truth.links)
    fitted = network("Fitted network", state.truth.n, state.fitted)
    figures = "".join(
        f"<figure>{drawing}<figcaption>{explained(caption)}</figcaption></figure>"
        for drawing, caption in (
            (true, "[[truth|Truth]]"),
            (fitted, "[[fitted model|Fitted model]]"),
        )
    )
    markup("networks", f'<div class="nb-row nb-extra">{figures}</div>')
    advanced = st.expander("Advanced: links, prior, axes", key="advanced", on_change="rerun")
    if advanced.open:
        with advanced:
            _advanced(store)


def _table(state: State) -> str:
    """The data as the fitted model sees them. They stand still when the truth moves within U₀."""
    what = (
        "The linked features’ data [[Y]]" if state.links else "The data [[Y]]: each pattern’s share"
    )
    bars = table_bars(state.source.marginal(state.links) if state.links else state.source)
    caption = explained(f"{what} {tag('exact')}")
    counts = note(explained(_COUNTS[state.samples]))
    return f'<figure class="nb-bars"><figcaption>{caption}</figcaption>{bars}{counts}</figure>'


def _advanced(store: Store[State]) -> None:
    state = store.state

    def refit(links: tuple[int, ...]) -> None:
        # The approach depends on the links, so it starts again from where it has got to.
        store.set(replace(store.state.with_truth(store.state.truth), links=links))

    def press(name: str, _: Any) -> None:
        refit(toggled(store.state.fitted, int(name.removeprefix("link:"))))

    editor = network("Fitted model", state.truth.n, state.fitted, editable="link")
    advice = "Click a feature to cut or restore its [[link]] in the [[fitted model]]."
    markup("links", f"<p>{explained(advice)}</p>{editor}", press)
    st.html(explained("The [[prior]] on [[t]] is Beta([[α]], α), which is uniform at α = 1."))
    prior = Slider("prior", "α", "Prior α", state.prior, MIN_CLASS_PRIOR, MAX_CLASS_PRIOR, 0.25)
    sliders("prior", [prior], lambda _, alpha: store.update(prior=alpha))
    if len(state.fitted) > 2:
        names = {(): "The two strongest"} | {
            pair: ", ".join(indexed("u", i) for i in pair) for pair in combinations(state.fitted, 2)
        }
        bound(
            st.selectbox,
            "Axes of the zero set, beside s",
            state.pair or (),
            lambda pair: store.update(pair=pair or None),
            key="pair",
            options=list(names),
            format_func=names.get,
        )
