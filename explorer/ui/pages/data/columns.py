"""The choice of worksheet, features, frequency and missing code.

Column names appear only as options, which Streamlit shows as plain text. Labels are Markdown.
"""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.ui.controls import bound
from explorer.ui.pages.data.entries import Entry


def column_controls(entry: Entry) -> None:
    if entry.worksheets:
        sheets = {"The first with answers": None} | {f"“{name}”": name for name in entry.worksheets}
        _menu("Worksheet", sheets, entry.worksheet, entry.open_worksheet)
    if not entry.columns:
        return
    chosen = entry.features
    if chosen is None:
        chosen = tuple(c.name for c in entry.columns if c.is_default and c.name != entry.frequency)
    names = [column.name for column in entry.columns]
    bound(
        st.multiselect,
        "Features",
        list(chosen),
        lambda picked: setattr(entry, "features", tuple(name for name in names if name in picked)),
        key="data-features",
        options=[c.name for c in entry.columns if c.can_be_feature or c.name in chosen],
    )
    counts = {"Automatic": None, "None": False} | {f"“{name}”": name for name in names}
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        _menu("Frequency column", counts, entry.frequency, lambda c: setattr(entry, "frequency", c))
        bound(
            st.text_input,
            "Missing code",
            entry.missing,
            lambda code: setattr(entry, "missing", code.strip()),
            key="data-missing",
            placeholder="such as −99",
        )


def _menu(
    label: str, options: Mapping[str, Any], value: Any, choose: Callable[[Any], None]
) -> None:
    shown = next((text for text, option in options.items() if option == value), next(iter(options)))
    key = f"data-{label.split()[0].lower()}"
    bound(
        st.selectbox,
        label,
        shown,
        lambda text: choose(options[text]),
        key=key,
        options=list(options),
    )
