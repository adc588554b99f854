"""The way from a fit of two classes to the Explore page, where it becomes the truth."""

import streamlit as st

from explorer.data.fitting.search import Fit
from explorer.data.table import Table
from explorer.naive_bayes.model import MAX_FEATURES
from explorer.ui.address import store_of
from explorer.ui.pages.data.state import State
from explorer.ui.runtime.session import session
from explorer.ui.widgets.controls import button


def explore_button(state: State, table: Table, fit: Fit | None, meaning: str = "") -> None:
    """It waits while `fit` is None. `meaning` says what it opens, in words of our own."""
    too_wide = table.n > MAX_FEATURES
    button("Open in Explore", _open, fit, table.size, disabled=too_wide or fit is None)
    if too_wide:
        meaning = f"Explore takes up to {MAX_FEATURES} features."
    elif state.is_private:
        meaning += " Explore’s link will hold the fitted probabilities and N."
    if meaning:
        st.caption(meaning)


def _open(fit: Fit, size: int) -> None:
    """Explore's model keeps every link, so a truth with fewer shows its singularity."""
    store = store_of("explore")
    store.set(type(store.state)(size=float(size)).with_truth(fit.as_model()))
    session().destination = "explore"
