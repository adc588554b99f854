"""The inputs that several tabs share: a polynomial with its weights, and a model's parameters."""

from dataclasses import replace
from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.algebra.presets import PRESETS
from explorer.algebra.problem import typed_variables, weights_from_text, weights_to_text
from explorer.figures.polynomial_formulas import Solved, solved
from explorer.naive_bayes.model import NaiveBayes
from explorer.ui.address import store_of
from explorer.ui.bridge import markup, notice
from explorer.ui.controls import preset_menu
from explorer.ui.pages.explore.state import PRESETS as TRUTHS
from explorer.ui.pages.method.state import MAX_TYPED, State
from explorer.ui.session import Store, compute
from explorer.ui.truth import feature_count, truth_sliders

_POLYNOMIALS = {preset.name: preset for preset in PRESETS}
_MAX_TYPED_WEIGHTS = 200


def polynomial_input(store: Store[State]) -> Solved | None:
    """The presets and text boxes. None while f is refused or still being solved."""
    state = store.state

    def open_preset(name: str) -> None:
        preset = _POLYNOMIALS[name]
        store.set(replace(store.state.with_polynomial(preset.text), weights=preset.weights))

    def enter(name: str, text: str) -> None:
        if name == "f":
            store.set(store.state.with_polynomial(text[:MAX_TYPED]))
        else:
            store.update(weights=weights_from_text(text))

    menu, boxes = st.columns([1, 3.2], gap="small")
    with menu:
        same = (p.name for p in PRESETS if (p.text, p.weights) == (state.f, state.weights))
        preset_menu(_POLYNOMIALS, next(same, None), open_preset)
    with boxes:
        f = _box("f", "<i>f</i> =", state.f, "such as x^2*y^2 + y^6, then Enter", MAX_TYPED)
        weights = weights_to_text(state.weights)
        h = _box("weights", "Prior ∏|<i>x</i>|<sup><i>h</i></sup>", weights, "h, such as y=1")
        markup("polynomial", f'<div class="nb-row nb-fields">{f}{h}</div>', enter)
    with st.container(key="optional-refusal"):
        # The short lane refuses bad text at once, even while long jobs queue.
        if compute("parse", typed_variables, state.f, state.weights).value is None:
            return None
        outcome = compute("solve", solved, state.f, state.weights, long=True)
        if not outcome.done:
            notice("Computing…")
    return outcome.value


def _box(name: str, label: str, text: str, hint: str, limit: int = _MAX_TYPED_WEIGHTS) -> str:
    return (
        f'<label><span>{label}</span><input type="text" data-name="{name}" value="{escape(text)}" '
        f'placeholder="{hint}" maxlength="{limit}" spellcheck="false" autocapitalize="off" '
        'autocomplete="off"></label>'
    )


def explored_truth() -> NaiveBayes:
    truth: NaiveBayes = store_of("explore").state.truth
    return truth


def beside_parameters(store: Store[State]) -> DeltaGenerator:
    """Draws the column of parameters, and returns the place beside it."""
    truth = store.state.entered

    def set_truth(new: NaiveBayes) -> None:
        store.set(store.state.with_truth(new))

    side, main = st.columns([1, 3.2], gap="medium")
    with side:
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            current = next((name for name, preset in TRUTHS.items() if preset == truth), None)
            preset_menu(TRUTHS, current, lambda name: set_truth(TRUTHS[name]))
            feature_count(truth.n, lambda n: set_truth(store.state.entered.resized(n)))
        truth_sliders(lambda: store.state.entered, set_truth)
        if truth == explored_truth():
            st.caption("These are the Explore page’s parameters.")
        else:
            st.button("Use Explore’s parameters", on_click=lambda: set_truth(explored_truth()))
    return main.container(gap="xsmall")
