"""Laplace against singular: Figures 1 and 2 as N grows, beside their integrals."""

import streamlit as st

from explorer.algebra.coefficient import LearningCoefficient, rlct
from explorer.algebra.integrands import FIGURES, MAX_FIGURE_SIZE, Integrand, Multinomial
from explorer.figures.given import integrand_given
from explorer.figures.glossary import explained
from explorer.figures.method.level_sets import level_set_chart
from explorer.figures.method.polynomial_formulas import polynomial_latex
from explorer.figures.slopes import VIEWS, Prediction
from explorer.figures.tables import heading, tag
from explorer.ui.pages.method.showing import latest, prose
from explorer.ui.pages.method.state import State
from explorer.ui.runtime.session import Store, compute
from explorer.ui.widgets.bridge import chart, markup, small_print
from explorer.ui.widgets.controls import Slider, sliders, switch
from explorer.ui.widgets.slope_check import slope_check

_HEIGHT = 405
_NAMES = {"1a": "Bell", "1b": "Ellipses", "1c": "Multinomial", "2": "Three axes"}
_CAPTION = (
    "Read [[f]] as the log-likelihood lost per observation. The mean <i>I</i> of exp(−N·f) is then "
    "a [[marginal likelihood]] with a uniform prior. This is Figure {} of [[Rusakov & Geiger]]."
)


def laplace_tab(store: Store[State]) -> None:
    state, integrand = store.state, FIGURES[store.state.figure]
    with st.container(horizontal=True, vertical_alignment="center"):
        switch(store, "figure", "Example", _NAMES)
        slider = Slider(
            "size", explained("[[N]]"), "Sample size N", state.size, 1, MAX_FIGURE_SIZE, 0.1, True
        )
        sliders("size", [slider], lambda _, chosen: store.update(size=chosen))
        switch(store, "view", "Vertical axis of the integral", VIEWS)
    left, right = st.columns(2, gap="medium")
    with right, st.container(gap="xsmall"):
        outcome = compute("solve", rlct, integrand.near_minimum, (), long=True)
        if found := latest(outcome, "laplace", state.figure):
            predicted = Prediction.of_polynomial(found, integrand_given(integrand))
            view, size = state.view, state.size
            slope_check(integrand, predicted, view=view, at_once=True, height=_HEIGHT, chosen=size)
            small_print(_CAPTION.format(state.figure))
    with left, st.container(gap="xsmall"):
        prose(f"$f = {_formula(integrand)}$")
        chart("integrand", level_set_chart(integrand, state.size), _HEIGHT)
        markup("laplace", _explanation(integrand, found) if found else "")


def _formula(integrand: Integrand) -> str:
    if not isinstance(integrand, Multinomial):
        return polynomial_latex(integrand.polynomial)
    thetas = [rf"\theta_{k}" for k in range(1, len(integrand.shares))]
    thetas.append(f"(1 - {' - '.join(thetas)})")
    terms = (rf"{share:g} \ln {theta}" for share, theta in zip(integrand.shares, thetas))
    return rf"\text{{const}} - {' - '.join(terms)}"


def _explanation(integrand: Integrand, result: LearningCoefficient) -> str:
    d, rank = len(integrand.minimum), integrand.hessian_rank
    half = f"[[d]]/2&nbsp;=&nbsp;{result.laplace_coefficient}"
    true = f"<b>[[λ]]&nbsp;=&nbsp;{result.coefficient}</b> {tag('exact')}"
    if rank == d:
        title = "Regular: [[Laplace|Laplace’s approximation]] holds"
        text = (
            f"f has one minimum, and its [[Hessian]] has full rank d = {d}, the number of "
            "parameters. The peak narrows like 1/√N in each direction, so the integral falls like "
            f"N<sup>−λ</sup> with {true} equal to [[BIC]]’s {half}."
        )
    else:
        title = "Singular: [[Laplace|Laplace’s approximation]] fails"
        text = (
            f"f is 0 along whole axes, and where they cross its [[Hessian]] has rank {rank}, not "
            f"d = {d}, the number of parameters. The shaded regions never become ellipsoids, and "
            f"the integral falls like N<sup>−λ</sup> with {true} instead of [[BIC]]’s {half}."
        )
    return explained(f'{heading(title)}<p class="nb-extra">{text}</p>')
