"""The Cumulants tab: one set's tree cumulant, and the maps that lead to it and back."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from explorer.figures.glossary import explained
from explorer.figures.tables import heading, tag
from explorer.figures.trees.marks import Marks, subtree_marks
from explorer.figures.trees.notation import node_label
from explorer.trees.model import MarkovTree
from explorer.trees.newick.text import to_newick
from explorer.ui.page_jobs import written_cumulant, written_listing
from explorer.ui.pages.trees.panel import Panel
from explorer.ui.pages.trees.state import LISTINGS
from explorer.ui.runtime.session import compute
from explorer.ui.widgets.bridge import markup, small_print
from explorer.ui.widgets.controls import button_html, switch
from explorer.ui.widgets.truth import toggled

# Beyond these leaves, or this much Newick text, writing the formulas is a long job (speed only).
_SHORT_LEAVES, _SHORT_TEXT = 5, 1000
_CAPTION = (
    "Following [[Zwiernik]], s = 1 − 2·P(node = 1), which has the opposite sign to the Explore "
    "page’s s, and [[η]] = b − a. μ is a [[central moment]]. Values are rounded to four digits."
)


def marks(panel: Panel) -> Marks:
    return subtree_marks(panel.tree, panel.store.state.chosen_leaves)


def render(panel: Panel) -> None:
    store, tree = panel.store, panel.tree

    def press(place: str, _: Any) -> None:
        if len(chosen := toggled(store.state.chosen, int(place))) < 2:
            raise ValueError("A tree cumulant needs two leaves or more. Add another one first.")
        store.update(leaves=chosen)

    buttons = "".join(
        button_html(str(place), node_label(tree, leaf), f"Leaf {leaf}", place in store.state.chosen)
        for place, leaf in enumerate(tree.leaves)
    )
    with panel.beside:
        markup(
            "cumulant-leaves",
            heading(explained(f"The tree cumulant [[κ]] of a set of leaves {tag('exact')}"))
            + f'<div class="nb-row" style="gap:0.3rem">{buttons}</div>',
            press,
        )
        _formulas("cumulant", written_cumulant, tree, store.state.chosen_leaves)
        small_print(_CAPTION)
    with panel.below:
        switch(store, "listing", "Map", LISTINGS)
        with st.container(key="formula-table"):
            _formulas("listing", written_listing, tree, store.state.listing)


def _formulas(slot: str, write: Callable[..., str], tree: MarkovTree, *more: Hashable) -> None:
    long = len(tree.leaves) > _SHORT_LEAVES or len(to_newick(tree)) > _SHORT_TEXT
    outcome = compute(slot, write, tree, *more, long=long)
    if not outcome.error:
        # The last text stays while its successor is written, so that a drag does not flicker.
        key = f"formulas-{slot}"
        st.session_state[key] = outcome.value or st.session_state.get(key, "")
        with st.container(key=f"{'fresh' if outcome.value else 'outdated'}-{slot}"):
            st.markdown(st.session_state[key] or "Writing the formulas…")
