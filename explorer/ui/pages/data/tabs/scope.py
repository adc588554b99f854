"""Tells when a tab of the two-class theory does not apply to the table."""

from html import escape

import streamlit as st

from explorer.data.classes.description import two_and_three
from explorer.data.table import Table
from explorer.figures.data.verdict import doubts_about_two
from explorer.figures.glossary import explained
from explorer.figures.tables import warning
from explorer.text import quoted
from explorer.ui.pages.data.state import TABS, State
from explorer.ui.runtime.session import Store, compute
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import button_html

_WAY_OUT = button_html("classes", TABS["classes"], f"Open {TABS['classes']}")


def is_in_scope(store: Store[State], table: Table) -> bool:
    """False for features with more values. A table that needs more classes only gets a warning."""
    state, text = store.state, ""
    with st.container(key="optional-scope"):
        if not table.is_binary:
            name = next(own for own, levels in zip(table.features, table.levels) if levels > 2)
            text = (
                "This tab does not apply. It rests on Rusakov and Geiger’s theorems, which need "
                f"yes/no features, and {escape(quoted(name))} has more than two values. "
                "The first two tabs take any features."
            )
        elif fits := compute(
            f"{state.source}-scope", two_and_three, table, long=True, private=state.is_private
        ).value:
            text = explained(doubts_about_two(*fits))
        if text:
            markup("scope", warning(f"{text} {_WAY_OUT}"), lambda tab, _: store.update(tab=tab))
    return table.is_binary
