"""Any polynomial: its pair (λ, m), how that was found, and the computed slope as a check."""

import re
from html import escape

import streamlit as st

from explorer.algebra.coefficient import LearningCoefficient
from explorer.algebra.polynomials import parser
from explorer.figures.glossary import explained
from explorer.figures.method.polynomial_formulas import polynomial_latex, weight_latex
from explorer.figures.notation import estimate, magnitude, score_terms
from explorer.figures.slopes import VIEWS, Prediction
from explorer.figures.tables import heading, line_key, note, table, tag, verdict
from explorer.tempering.sampler import TemperingRun
from explorer.ui.pages.method.inputs import polynomial_input
from explorer.ui.pages.method.showing import pair, prose
from explorer.ui.pages.method.state import State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import switch
from explorer.ui.widgets.slope_check import slope_check

_SYNTAX = (
    "Type an f ≥ 0 that is 0 at the origin, with + − * / ^ or ** and brackets: up to "
    f"{parser.MAX_VARIABLES} variables, degree {parser.MAX_DEGREE}, {parser.MAX_LENGTH:,} "
    f"characters and {parser.MAX_TERMS:,} expanded terms."
)


def polynomial_tab(store: Store[State]) -> None:
    state, result = store.state, polynomial_input(store)
    st.caption(_SYNTAX)
    if result is None:
        return
    left, right = st.columns(2, gap="medium")
    with right, st.container(gap="xsmall"):
        predicted = Prediction.of_polynomial(result)
        check = slope_check(
            state.f, predicted, weights=state.weights, view=state.view, at_once=True
        )
        if not check.error:
            switch(store, "view", "Vertical axis of the integral", VIEWS)
    with left, st.container(gap="xsmall"):
        weight = weight_latex(dict(state.weights))
        prose(f"$f = {polynomial_latex(result.polynomial)}$")
        prose(rf"$I = \int e^{{-N f}} {{{weight}}}$ over a small neighbourhood of the origin")
        answers = explained(_answer(result) + _comparison(result, check.value))
        markup("answer", answers + _steps(result))


def _answer(result: LearningCoefficient) -> str:
    if not result.exact:
        return verdict(f"<b>[[λ]] ≤ {result.coefficient}</b> {tag('upper bound')}") + (
            "<p>No method here resolves this f, so the learning coefficient λ is only bounded, and "
            "f ≥ 0 is not proved. The [[effective penalty]] estimates λ. If f is a sum of squares, "
            "type it as one.</p>"
        )
    terms = score_terms(result.coefficient, result.multiplicity)
    return verdict(
        f"<b>{pair(result.coefficient, result.multiplicity)}</b> {tag('exact')}<br>"
        f"ln I = {terms} + a [[constant]] {tag('asymptotic')}"
    ) + note(
        "The learning coefficient λ, or [[RLCT]], multiplies −ln N. Its multiplicity m, less 1, "
        "multiplies ln ln N."
    )


def _comparison(result: LearningCoefficient, progress: TemperingRun | None) -> str:
    slope = "not available"
    if progress and progress.estimates:
        last = progress.estimates[-1]
        slope = f"{estimate(last.slope, last.slope_error)} {tag('estimated')}"
        slope += f" at N = {magnitude(last.size)}"
    d = len(result.variables)
    rows = [
        [line_key("computed") + "Computed [[effective penalty]]", slope],
        [line_key("bic") + "[[Laplace]]’s [[d]]/2", f"{result.laplace_coefficient}, from d = {d}"],
        [
            "[[Newton diagram]]",
            f"{result.newton.value} {tag('exact' if result.newton_applies else 'upper bound')}",
        ],
    ]
    return heading("Other routes to λ") + table(None, rows, "Other routes to λ")


def _steps(result: LearningCoefficient) -> str:
    items = (re.sub("`([^`]*)`", r"<code>\1</code>", escape(step)) for step in result.steps)
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f'<div class="nb-extra">{heading("How it was found")}<ol>{listed}</ol></div>'
