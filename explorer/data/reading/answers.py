"""The features' answers. A value beyond a column's two is an answer only if the user says so."""

from typing import Any

import numpy as np

from explorer.data.reading.choices import Choices, Question
from explorer.data.reading.columns import ODD, TICK_BOX, Codes, Column
from explorer.data.table import MAX_VALUES, Coding, Patterns
from explorer.text import listed, quoted

_SHOWN = 6  # odd values in one question


def coded(
    features: list[Column], main: Codes, yes: dict[Column, str], choices: Choices
) -> tuple[Patterns, tuple[Coding, ...]]:
    """Each row's answers. Asks about blanks that may mean no, and about further values."""
    names = [column.name for column in features]
    if all(column.kind == TICK_BOX and not column.blank_is_no for column in features):
        raise Question(
            f"Like tick boxes, {listed(names, 3)} hold one value or a blank. Is a blank a no?",
            {"Yes, a blank means no": {"blank_is_no": True}},
        )
    answers, codings = zip(*(c.coded(c.codes(main, yes.get(c))) for c in features))
    plain = {c: c.plain_codes(main) for c, own in zip(features, answers) if ODD in own}
    if not plain:
        return np.array(answers).T, codings
    scales = [c for c in plain if not c.named and len(plain[c]) == len(c.levels) > 2]
    odd = [column for column in plain if column not in scales]
    # A missing code holds in every column without named values, so a scale with it comes first.
    doubted = {value for column in odd for value in column.levels.keys() - {*plain[column]}}
    if not odd or any(doubted & column.levels.keys() for column in scales):
        asked = scales
        cause, options = _about_scales(asked, choices)
    else:
        asked = [column for column in odd if plain[column] == plain[odd[0]]]
        cause, options = _about_odd_values(asked, plain[odd[0]], choices)
    if others := [column.name for column in features if column not in asked]:
        options[f"Leave out {listed([c.name for c in asked], 3)}"] = {"features": others}
    raise Question(cause, options)


def _about_scales(columns: list[Column], choices: Choices) -> tuple[str, dict[str, Any]]:
    values = list(dict.fromkeys(c.spelling[value] for c in columns for value in c.in_order()))
    cause = (
        f"There are more than two values in {listed([c.name for c in columns], 6)}: "
        f"{listed(values, len(values))}. Are they all answers? If not, name the missing codes."
    )
    return cause, {"Yes, all are answers": _as_answers(columns, choices)}


def _about_odd_values(
    columns: list[Column], codes: Codes, choices: Choices
) -> tuple[str, dict[str, Any]]:
    odd: dict[str, str] = {}  # each value, and where it first stands
    for column in columns:
        rows = np.flatnonzero(column.coded(codes)[0] == ODD)
        rows = np.sort(rows[np.unique(column.cells[rows], return_index=True)[1]])[: _SHOWN + 1]
        for line, text in zip(column.grid.lines[rows], column.text(rows)):
            odd.setdefault(text, f"{quoted(text)} in line {line}, column {quoted(column.name)}")
    values = list(odd)[:_SHOWN]
    options = {f"Yes, {listed(values, 3)}: missing": {"missing": [*choices.missing, *values]}}
    if len(odd) <= _SHOWN and all(len(column.levels) <= MAX_VALUES for column in columns):
        options["No, they are answers"] = _as_answers(columns, choices)
    texts = [*filter(None, map(columns[0].spelling.get, codes))]
    beside = listed(texts, MAX_VALUES, ", " if texts[2:] else " and ")
    found = "; ".join(odd[value] for value in values)
    return f"Beside {beside} there are more values: {found}. Are they missing?", options


def _as_answers(columns: list[Column], choices: Choices) -> dict[str, Any]:
    """The argument that keeps every value of these columns."""
    own = {c.name: [c.spelling[value] for value in c.in_order()] for c in columns}
    return {"values": {name: list(codes) for name, codes in choices.values} | own}
