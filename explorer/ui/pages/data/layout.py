"""The Data page: a table comes in on the left, and the open tab shows what it supports."""

from dataclasses import replace

import streamlit as st

from explorer.figures.given import truth_given
from explorer.ui.pages.data.inputs.columns import column_controls
from explorer.ui.pages.data.inputs.entries import entries
from explorer.ui.pages.data.inputs.loading import current_table
from explorer.ui.pages.data.inputs.sources import source_controls
from explorer.ui.pages.data.state import EXAMPLES, TABS, State
from explorer.ui.pages.data.tabs.classes import classes_tab
from explorer.ui.pages.data.tabs.fit import fit_tab
from explorer.ui.pages.data.tabs.ranking import ranking_tab
from explorer.ui.pages.data.tabs.repeated import repeated_controls, repeated_tab
from explorer.ui.pages.data.tabs.report import report_tab, summary_html
from explorer.ui.pages.data.tabs.two_classes import two_classes_tab
from explorer.ui.runtime.session import Store, session
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import switch

_TABS = {
    "classes": classes_tab,
    "fit": fit_tab,
    "two": two_classes_tab,
    "links": ranking_tab,
    "table": report_tab,
}


def render(store: Store[State]) -> None:
    state = store.state
    side, main = (column.container(gap="xsmall") for column in st.columns([1, 3.2], gap="medium"))
    # The reading comes first on the page, but keeps a place of its own so that charts keep theirs.
    reading = main.container(key="optional-reading", gap="xsmall")
    with main:
        switch(store, "tab", "View", TABS)
    if state.tab == "repeated":
        with side:
            repeated_controls(store)
        with main:
            repeated_tab(store)
        return
    with side:
        source_controls(store)
    with reading:
        table = current_table(state)
    if state.is_private:
        entry = entries().by_source[state.source]
        session().python = state.python(entry.python(), not table or table.is_binary)
        with side:
            column_controls(entry)
    if table:
        with main, st.container(key=f"data-{state.tab}", gap="xsmall"):
            markup("summary", summary_html(table))
            _TABS[state.tab](store, table)
        current, source = session(), _source_given(state)
        current.charts = [replace(own, given=[*source, *own.given]) for own in current.charts]


def _source_given(state: State) -> list[str]:
    """What a saved chart says of its table, which does not know where it came from."""
    if state.source == "example":
        return [f"Data: {EXAMPLES[state.example].title} ({EXAMPLES[state.example].credit})."]
    if state.source == "sample":
        return [truth_given(state.entered), f"A sample from it, with seed {state.seed}."]
    return []  # a file's name can be private
