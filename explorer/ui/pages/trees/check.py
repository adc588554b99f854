"""The Check tab: the integral itself, whose slope should settle at λ."""

import streamlit as st

from explorer.figures.slopes import VIEWS, Prediction
from explorer.figures.trees.marks import Marks
from explorer.tempering.tree_target import checked_sampleable
from explorer.ui.pages.trees.panel import HEIGHT, Panel
from explorer.ui.pages.trees.state import MAX_SEED
from explorer.ui.widgets.bridge import notice, small_print
from explorer.ui.widgets.controls import switch, whole_number_box
from explorer.ui.widgets.slope_check import slope_check

_CAPTION = (
    "<i>I</i> is the integral of exp(−N·K) under the uniform prior, where K is the [[divergence]] "
    "from the truth, so ln <i>I</i> is the Explore page’s [[excess]]. The sampler knows nothing of "
    "the formula for λ, and another seed gives an independent run. Band: ±2 [[standard error]]s. "
    "Weak edges, and lower powers of ln N when m > 1, delay the limit."
)


def marks(panel: Panel) -> Marks:
    return Marks()


def render(panel: Panel) -> None:
    store, penalty = panel.store, panel.penalty
    try:
        checked_sampleable(panel.tree)
    except ValueError as refusal:
        with panel.beside:
            notice(f"{refusal} The penalty above is exact all the same.")
        return
    predicted = Prediction.of_tree(penalty)
    with panel.beside, st.container(gap="xsmall"):
        state = store.state
        slope_check(panel.tree, predicted, seed=state.seed, view=state.view, height=HEIGHT - 45)
    with panel.below:
        with st.container(horizontal=True, vertical_alignment="center"):
            switch(store, "view", "Vertical axis", VIEWS)
            st.markdown("Seed", width="content")
            whole_number_box(
                store,
                "seed",
                "Seed",
                0,
                MAX_SEED,
                key="seed",
                label_visibility="collapsed",
                width=130,
            )
        small_print(_CAPTION)
