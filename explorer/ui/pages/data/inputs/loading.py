"""From the chosen source to a table, in workers."""

from html import escape

import streamlit as st

from explorer.data.reading.choices import Choices, Question
from explorer.data.reading.preview import read_with_preview, worksheets_then_grid
from explorer.data.reading.tables import check_top
from explorer.data.table import MAX_VALUES, Table, sample_table
from explorer.ui.pages.data.inputs.entries import Entry, entries
from explorer.ui.pages.data.inputs.preview import preview
from explorer.ui.pages.data.state import EXAMPLES, State
from explorer.ui.runtime.session import compute
from explorer.ui.widgets.bridge import markup, notice
from explorer.ui.widgets.controls import button_html

_SHORT_BYTES = 30_000  # even as a workbook, this much is read in a fifth of a second
_LARGE_BYTES = 10**7
_FORMATS = (
    "Give one row for each case, or each pattern once with its frequency, or strings such as 0011 "
    "with a count. Any codes will do (0/1, 1/2, yes/no). A feature may have up to "
    f"{MAX_VALUES} values, and answers may be missing."
)


def current_table(state: State) -> Table | None:
    """None while there is none, in which case the reason shows here."""
    if state.source == "example":
        return EXAMPLES[state.example].table
    if state.source == "sample":
        return compute("sample", sample_table, state.entered, int(state.size), state.seed).value
    entry = entries().by_source[state.source]
    if entry.file is not None:
        return _read(state.source, entry)
    verb = state.source.capitalize()
    if entry.refusal:
        notice(entry.refusal, "error")
    elif not entries().chosen_here:
        notice(
            "This link was made with a private table, and the data did not travel with it. Nor did "
            f"the column choices. {verb} the same table to go on.",
            "warning",
        )
    notice(f"{verb} a table of answers. {_FORMATS}")
    return None


def _read(source: str, entry: Entry) -> Table | None:
    """Each source has its own slots, so that a look at the other one parses nothing again."""
    assert entry.file
    file, choices, long = entry.file, entry.choices, len(entry.file.data) > _SHORT_BYTES
    early = st.container(key="optional-top")
    if len(file.data) > _LARGE_BYTES and choices.features is None and entry.reading is None:
        # Its message stands in while the whole file is read for the columns to choose from.
        with early:
            compute(f"{source}-top", check_top, file, Choices(), long=True, private=True)
    outcome = compute(
        f"{source}-grid", worksheets_then_grid, file, choices.worksheet, long=long, private=True
    )
    entry.worksheets, entry.grid = outcome.value or (entry.worksheets, None)
    reading, error = None, outcome.error
    if entry.grid:
        read = compute(
            f"{source}-table", read_with_preview, entry.grid, choices, long=long, private=True
        )
        reading, error = read.value, read.error
    entry.reading = reading or (entry.reading if entry.grid else None)
    preview(entry)
    if reading is None:
        if not error:
            notice("Reading the table…")
        return None
    with early:  # above the preview, where a phone shows it too
        if reading.question:
            _ask(reading.question, entry)
        if reading.refusal:
            notice(reading.refusal, "error")
    return reading.table


def _ask(question: Question, entry: Entry) -> None:
    buttons = "".join(button_html(label, escape(label), label) for label in question.answers)
    markup(
        "question",
        f'<div class="nb-notice nb-warning nb-question" role="status"><p>{escape(question.cause)}'
        f'</p><div class="nb-row">{buttons}</div></div>',
        lambda label, _: entry.choose(**question.answers.get(label, {})),
    )
