"""The Trees page: the controls, the tree, and beside and below it the open tab."""

from importlib import import_module
from typing import Any

import streamlit as st

from explorer.figures.glossary import explained
from explorer.figures.notation import ratio
from explorer.figures.tables import tag
from explorer.figures.trees.drawing import tree_chart
from explorer.figures.trees.layout import TreeLayout
from explorer.figures.trees.marks import Marks
from explorer.trees.penalty import TreePenalty, tree_penalty
from explorer.trees.structure import tree_structure
from explorer.ui.pages.trees.inputs import attempt, probabilities, tree_choice
from explorer.ui.pages.trees.panel import HEIGHT, Panel
from explorer.ui.pages.trees.state import TABS, State
from explorer.ui.runtime.session import Store, compute
from explorer.ui.widgets.bridge import chart, markup
from explorer.ui.widgets.controls import switch


def render(store: Store[State]) -> None:
    state = store.state
    with st.container(gap="xsmall"):
        tree_choice(store)
        with st.container(key="figure-first"):
            side, main = st.columns([1, 3.2], gap="medium")
    with side:
        probabilities(store)
    with main, st.container(gap="xsmall"):
        bar = st.container(horizontal=True, vertical_alignment="center")
        with st.container(key="optional-refusal"):
            penalty = compute("penalty", tree_penalty, state.tree).value
        with bar:
            switch(store, "tab", "View", TABS)
            markup("headline", _headline(penalty))
        left, right = st.columns(2)
        below = st.container(gap="xsmall")

    # A distribution with an empty cell has no penalty, but its tree can still be drawn and mended.
    structure = penalty.structure if penalty else compute("zeros", tree_structure, state.tree).value
    layout, marks = TreeLayout(state.tree), Marks()

    def toggle(_: str, place: Any) -> None:
        attempt(store, lambda now: now.toggled(layout.edge_near(*place).child))

    # Tabs load on first use, so that the first view does not wait for SymPy.
    tab = import_module(f"{__package__}.{state.tab}")
    panel = Panel(store, penalty, right, below) if penalty else None
    if panel:
        marks = tab.marks(panel)
    with left:
        drawn = tree_chart(layout, structure, marks) if structure else None
        chart("tree", drawn, HEIGHT, toggle)
    if panel:
        tab.render(panel)


def _headline(penalty: TreePenalty | None) -> str:
    if penalty is None:
        return ""
    return explained(
        '<p style="margin:0;min-width:17rem" role="status">'
        f"<b>[[λ]] = {ratio(penalty.coefficient)}, [[m]] = {penalty.multiplicity}</b>, "
        f"where [[BIC]] has [[d]]/2 = {ratio(penalty.bic_coefficient)} {tag('exact')}</p>"
    )
