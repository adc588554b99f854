"""The first rows of the user's file, under each column's role and its yes."""

from html import escape
from typing import Any

from explorer.data.reading.preview import Reading
from explorer.data.table import Coding
from explorer.figures.glossary import explained
from explorer.figures.notation import counted
from explorer.figures.tables import note, table
from explorer.text import short_labels, shortened
from explorer.ui.pages.data.inputs.entries import Entry
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import button_html, select_html

_FEATURE, _FREQUENCY, _UNUSED = _ROLES = ("feature", "frequency", "not used")
_COLUMNS = 50  # shown at a time
_LEADING = 2  # unused columns that may stand before the first feature
_LENGTH = 22
_MEANINGS = explained("A [[feature]] is an answer, and a [[frequency]] counts [[case|cases]].")


def preview(entry: Entry) -> None:
    reading = entry.reading
    if reading is None or not reading.cells:
        return
    names = list(reading.cells)
    report = reading.table.report if reading.table else None
    codings = {coding.feature: coding for coding in report.codings} if report else {}
    pairs = {name: coding for name, coding in codings.items() if len(coding.values) == 2}

    def change(control: str, role: Any) -> None:
        action, _, place = control.partition(":")
        if action == "show":
            entry.first_shown = int(place)
        elif action == "flip":
            chosen = names[int(place) : int(place) + 1] if place else names
            noes = {name: pairs[name].values[0] for name in chosen if name in pairs}
            flipped = {name: no for name, no in noes.items() if no is not None}
            entry.choose(yes=dict(entry.choices.yes) | flipped)
        elif int(place) < len(names):
            _set_role(entry, reading, names[int(place)], role)

    start = entry.first_shown
    # Survey tools write a screenful of their own columns first. Those move to the end.
    first = reading.first_answers if reading.first_answers > _LEADING else 0
    places = [*range(first, len(names)), *range(first)]
    shown = [(j, names[j]) for j in places[start : start + _COLUMNS]]
    labels = short_labels([name for _, name in shown], _LENGTH)
    header = [
        f'<span title="{escape(n)}">{escape(own)}</span>' for (_, n), own in zip(shown, labels)
    ]
    roles = (select_html(f"role:{j}", f"Role of {n}", _ROLES, _role(reading, n)) for j, n in shown)
    rows = [["Role", *roles]]
    if codings:
        flip_all = button_html("flip", "⇄", "Swap yes and no in every feature")
        answers = (_yes(j, codings.get(name)) for j, name in shown)
        rows.append([f"Yes is {flip_all}" if pairs else "Answers", *answers])
    for i, line in enumerate(reading.lines):
        rows.append(
            [f"Line {line}", *(escape(shortened(reading.cells[n][i], _LENGTH)) for _, n in shown)]
        )
    body = table(["", *header], rows, "The first rows of your table") + _pager(start, len(names))
    swap = " ⇄ swaps yes and no." * bool(pairs)
    body += note(_MEANINGS + swap + f" The first {first} columns are shown last." * bool(first))
    summary = f"<summary>The first rows of your {counted(len(names), 'column')}</summary>"
    markup(
        "preview", f'<details open class="nb-extra nb-preview">{summary}{body}</details>', change
    )


def _role(reading: Reading, name: str) -> str:
    if name in reading.features:
        return _FEATURE
    return _FREQUENCY if name == reading.frequency else _UNUSED


def _set_role(entry: Entry, reading: Reading, name: str, role: str) -> None:
    features = set(entry.features)
    if (role == _FEATURE) != (name in features):
        entry.choose(features=[own for own in reading.cells if own in features ^ {name}])
    if role == _FREQUENCY or name == reading.frequency:
        entry.choose(frequency=name if role == _FREQUENCY else False)


def _yes(place: int, coding: Coding | None) -> str:
    if coding is None:
        return ""
    if len(coding.values) > 2:
        names = escape(", ".join(coding.labels))
        return f'<span title="{names}">{len(coding.values)} values</span>'
    no, yes = coding.values
    label = escape(shortened("none seen" if yes is None else yes or "blank", _LENGTH))
    spoken = f"Swap yes and no in {coding.feature}"
    return button_html(f"flip:{place}", f"{label} ⇄", spoken, usable=no is not None)


def _pager(start: int, columns: int) -> str:
    if columns <= _COLUMNS:
        return ""
    stop = min(start + _COLUMNS, columns)
    back = button_html(f"show:{start - _COLUMNS}", "←", "Earlier columns", usable=start > 0)
    on = button_html(f"show:{stop}", "→", "Later columns", usable=stop < columns)
    return f'<div class="nb-row">{back} Columns {start + 1} to {stop} of {columns:,} {on}</div>'
