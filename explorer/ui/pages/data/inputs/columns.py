"""The choices that concern a whole file: its worksheet, header, features and missing codes.

Column names appear only as options, which Streamlit shows as plain text. Labels are Markdown.
"""

import csv
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.data.reading.choices import Choices
from explorer.data.reading.grid import TOP_ROWS
from explorer.ui.pages.data.inputs.entries import Entry
from explorer.ui.widgets.controls import bound, button


def column_controls(entry: Entry) -> None:
    choices = entry.choices
    if len(entry.worksheets) > 1:
        sheets = {"The first with answers": None} | {f"“{name}”": name for name in entry.worksheets}
        _menu("Worksheet", sheets, choices.worksheet, lambda name: entry.choose(worksheet=name))
    if entry.grid is None or entry.reading is None:
        return
    names = list(entry.reading.cells)
    bound(
        st.multiselect,
        "Features",
        [name for name in entry.features if name in names],
        lambda picked: entry.choose(features=[name for name in names if name in picked]),
        key="data-features",
        options=names,
    )
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        bound(
            st.text_input,
            "Missing codes",
            ", ".join(map(_field, choices.missing)),
            lambda text: entry.choose(missing=_fields(text)),
            key="data-missing",
            placeholder="such as 9, −99",
        )
        if not entry.grid.names:
            lines: list[tuple[int, ...]] = [
                (line,) for line in entry.grid.lines[:TOP_ROWS].tolist()
            ]
            lines[:0] = [choices.header] if choices.header and choices.header[1:] else []
            headers: dict[str, Any] = {"Automatic": None, "None": ()}
            headers |= {f"Line {' to '.join(map(str, own))}": own for own in lines}
            _menu("Header", headers, choices.header, lambda own: entry.choose(header=own))
    bound(
        st.checkbox,
        "A blank means no, as in tick boxes",
        choices.blank_is_no,
        lambda ticked: entry.choose(blank_is_no=ticked),
        key="data-blank",
    )
    if choices != Choices():
        button("Undo my choices", setattr, entry, "choices", Choices())


def _fields(text: str) -> list[str]:
    """Codes between commas. One that holds a comma stands in quotes."""
    return [
        code.strip() for code in next(csv.reader([text], skipinitialspace=True)) if code.strip()
    ]


def _field(code: str) -> str:
    return '"' + code.replace('"', '""') + '"' if "," in code or '"' in code else code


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
