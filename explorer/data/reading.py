"""From a sheet to a table: which columns are features, which value is 1, and what is left out."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from explorer.arguments import checked_list
from explorer.arrays import Integers
from explorer.data.cells import (
    ANSWER_PAIRS,
    MISSING_MARKS,
    Meaning,
    folded,
    in_code_order,
    meaning,
    quoted,
)
from explorer.data.sheet import Column, File, Sheet, sheet_from_file, sheet_from_frame
from explorer.data.table import (
    MAX_FEATURES,
    MAX_SIZE,
    MISSING,
    Coding,
    Patterns,
    Report,
    Table,
    check_feature_count,
    distinct_rows,
    tabulate,
)

# A column's name, False for one case in each row, or None to have it found.
Frequency = str | Literal[False] | None
MissingCode = str | float | None

_LISTED_LEVELS = 5
_LARGE_FILE = 2**20
_FIRST_ROWS = 500
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")


@dataclass(frozen=True)
class ColumnChoice:
    """What a column can be used for. `reason` says why it is not a feature by default."""

    name: str
    levels: tuple[str, ...]  # the first few values that are not missing
    can_be_feature: bool
    is_default: bool
    reason: str | None


def read_table(
    source: str | os.PathLike[str] | pd.DataFrame,
    features: Iterable[str] | None = None,
    frequency: Frequency = None,
    missing: MissingCode = None,
    worksheet: str | None = None,
) -> Table:
    """A CSV, TSV, xlsx or Mplus file, or a data frame. `table.report` tells how it was read."""
    if isinstance(source, pd.DataFrame):
        return select_table(sheet_from_frame(source), features, frequency, missing)
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"source must be a path or a DataFrame, not {type(source).__name__}.")
    parse = sheet_unless_too_wide if features is None else sheet_from_file
    return select_table(parse(File.at(Path(source)), worksheet), features, frequency, missing)


def sheet_unless_too_wide(file: File, worksheet: str | None = None) -> Sheet:
    """The whole sheet, or only the top of a large one if that already has too many features."""
    if len(file.data) > _LARGE_FILE:
        with suppress(ValueError):  # a fault is reported from the whole file
            top = sheet_from_file(file, worksheet, _FIRST_ROWS)
            binary = sum(c.is_default and len(c.levels) == 2 for c in column_choices(top))
            if binary > MAX_FEATURES:
                return replace(top, too_wide=True)
    return sheet_from_file(file, worksheet)


def column_choices(sheet: Sheet, missing: MissingCode = None) -> tuple[ColumnChoice, ...]:
    """Every column. By default the features are those with answer codes or with shared codes."""
    marks = _missing_marks(missing)
    levels = {column: _levels(column, marks) for column in sheet.columns}
    pairs = {
        column: in_code_order(*found)
        for column, found in levels.items()
        if len(found) == 2 and not column.named_as_frequency
    }
    uses = Counter(pairs.values())
    usual = {pair for pair in uses if pair in ANSWER_PAIRS or uses[pair] > 1} or set(uses)
    codes = {code for pair in usual or ANSWER_PAIRS for code in pair}
    choices = []
    for column, found in levels.items():
        listed = ", ".join(map(quoted, found.values())) + ", …" * (len(found) == _LISTED_LEVELS)
        reason = None
        if column.named_as_frequency:
            reason = "is named as a frequency"
        elif sheet.string_length and column not in sheet.columns[: sheet.string_length]:
            reason = "is not part of the pattern strings"
        elif not found:
            reason = "has no values"
        elif len(found) > 2:
            hint = ". If one of them marks a missing answer, name it as the missing code"
            reason = f"has more than two values: {listed}" + hint * (len(found) == 3)
        elif len(found) == 1 and not (codes >= set(found) and (usual or _all_constant(levels))):
            reason = f"has only one value: {listed}"
        elif len(found) == 2 and pairs[column] not in usual:
            reason = f"has codes that no other column shares: {listed}. Choose it to include it"
        usable = len(found) in (1, 2)
        choices.append(ColumnChoice(column.name, (*found.values(),), usable, not reason, reason))
    return tuple(choices)


def select_table(
    sheet: Sheet,
    features: Iterable[str] | None = None,
    frequency: Frequency = None,
    missing: MissingCode = None,
) -> Table:
    choices = dict(zip(sheet.columns, column_choices(sheet, missing)))
    if sheet.too_wide:
        raise ValueError(
            f"The first {_FIRST_ROWS} lines have {sum(c.is_default for c in choices.values())} "
            f"columns of binary answers. Choose 1 to {MAX_FEATURES} features among them."
        )
    counted = None if frequency is None or frequency is False else _column(sheet, frequency)
    chosen = _feature_columns(sheet, choices, features, counted)
    rows, codings = _coded(chosen, _missing_marks(missing))
    notes = list(sheet.notes)
    if frequency is None:
        counted = _find_frequency(sheet, choices, chosen, missing, notes)
    counts = np.ones(len(rows), dtype=int) if counted is None else _frequencies(sheet, counted)
    table, row_patterns = tabulate(rows, counts, [column.name for column in chosen])
    left_out = {
        "a frequency of 0": int((counts == 0).sum()),
        "no answer to any feature": int(((counts > 0) & (row_patterns < 0)).sum()),
    }
    report = Report(
        rows_read=len(rows),
        rows_used=int((row_patterns >= 0).sum()),
        rows_left_out={reason: number for reason, number in left_out.items() if number},
        columns_left_out={
            column.name: choice.reason or "was not chosen"
            for column, choice in choices.items()
            if column not in chosen and column is not counted
        },
        codings=codings,
        frequency=counted.name if counted else None,
        notes=tuple(notes),
        row_lines=sheet.lines,
        row_patterns=row_patterns,
    )
    return replace(table, report=report)


def columns_then_table(
    sheet: Sheet, features: Iterable[str] | None, frequency: Frequency, missing: MissingCode
) -> Iterator[tuple[tuple[ColumnChoice, ...], Table | None]]:
    """The columns come first, so that a choice that is refused can still be put right."""
    columns = column_choices(sheet, missing)
    yield columns, None
    yield columns, select_table(sheet, features, frequency, missing)


def _all_constant(levels: dict[Column, dict[Meaning, str]]) -> bool:
    return all(len(found) == 1 for column, found in levels.items() if not column.named_as_frequency)


def _missing_marks(missing: MissingCode) -> set[Meaning]:
    if isinstance(missing, bool) or not isinstance(missing, str | int | float | np.number | None):
        raise ValueError(f"missing must be one code, such as -99 or 'refused', not {missing!r}.")
    return {*MISSING_MARKS, meaning("" if missing is None else str(missing))}


def _levels(column: Column, marks: set[Meaning]) -> dict[Meaning, str]:
    """The first few meanings that are not missing, each with its first spelling."""
    found: dict[Meaning, str] = {}
    for value in column.values:
        if (level := meaning(value)) not in marks:
            found.setdefault(level, value)
        if len(found) == _LISTED_LEVELS:
            break
    return found


def _column(sheet: Sheet, name: object) -> Column:
    for spelling in (str, folded):
        matches = [c for c in sheet.columns if spelling(c.name) == spelling(str(name))]
        if len(matches) == 1:
            return matches[0]
    known = ", ".join(map(quoted, sheet.names[:20])) + ", …" * (len(sheet.names) > 20)
    raise ValueError(f"There is no column {quoted(str(name))}. The columns are {known}.")


def _feature_columns(
    sheet: Sheet,
    choices: dict[Column, ColumnChoice],
    features: Iterable[str] | None,
    counted: Column | None,
) -> list[Column]:
    if features is None:
        chosen = [c for c, choice in choices.items() if choice.is_default and c is not counted]
        if not chosen:
            reasons = [f"{quoted(c.name)} {c.reason}." for c in choices.values() if c.reason]
            raise ValueError(" ".join(["No column holds binary answers.", *reasons[:3]]))
    else:
        chosen = [_column(sheet, name) for name in checked_list(features, "features", "names")]
    check_feature_count(len(chosen))
    for column in chosen:
        if chosen.count(column) > 1 or column is counted:
            raise ValueError(f"Column {quoted(column.name)} is chosen twice.")
        if not choices[column].can_be_feature:
            reason = choices[column].reason
            raise ValueError(f"Column {quoted(column.name)} cannot be a feature: it {reason}.")
    return chosen


def _coded(columns: list[Column], marks: set[Meaning]) -> tuple[Patterns, tuple[Coding, ...]]:
    levels = [_levels(column, marks) for column in columns]
    pairs = Counter(in_code_order(*found) for found in levels if len(found) == 2)
    # A column with one value follows the others' codes, or else the usual ones.
    known = [*(pair for pair, _ in pairs.most_common()), (0.0, 1.0), *sorted(ANSWER_PAIRS, key=str)]
    rows = np.empty((len(columns[0].rows), len(columns)), dtype=np.int8, order="F")
    codings = []
    for j, (column, found) in enumerate(zip(columns, levels)):
        zero, one = next((pair for pair in known if set(found) <= set(pair)), (None, *found))
        codes = {level: int(level == one) for level in found}
        answers = [codes.get(meaning(value), MISSING) for value in column.values]
        rows[:, j] = np.array(answers, dtype=np.int8)[column.rows]
        gaps = int((rows[:, j] == MISSING).sum())
        codings.append(Coding(column.name, found.get(zero), found.get(one), gaps))  # type: ignore[arg-type]
    return rows, tuple(codings)


def _find_frequency(
    sheet: Sheet,
    choices: dict[Column, ColumnChoice],
    chosen: list[Column],
    missing: MissingCode,
    notes: list[str],
) -> Column | None:
    """The column named as a frequency, or the whole numbers beside a list of distinct patterns."""
    unused = [column for column in sheet.columns if column not in chosen]
    candidates = [column for column in unused if column.named_as_frequency]
    if not candidates:
        answers = [c for c in sheet.columns if c in chosen or choices[c].is_default]
        rows = _coded(answers, _missing_marks(missing))[0]
        if len(distinct_rows(rows)[0]) < len(rows):
            return None
        candidates = [c for c in unused if c not in answers and _could_count(sheet, c)]
        # Single cases would hardly all differ if they had this many chances to coincide.
        is_list = math.comb(len(rows), 2) >= 2 ** len(answers) or len(rows) == 2 ** len(answers)
        for column in candidates:
            name = quoted(column.name)
            if not is_list and not sheet.string_length:
                notes.append(f"Each row counts as one case. If {name} holds counts, choose it.")
                return None
            notes.append(f"No pattern is repeated, so {name} was taken as the frequency.")
    if len(candidates) > 1:
        first, second = (quoted(column.name) for column in candidates[:2])
        raise ValueError(f"Both {first} and {second} could be the frequency. Choose one, or none.")
    return candidates[0] if candidates else None


def _could_count(sheet: Sheet, column: Column) -> bool:
    """Whether a column holds numbers, unless they just number the rows or name the cases."""
    numbers = [meaning(_without_grouping(value)) for value in column.values]
    if re.search(r"(\b|_)id$", folded(column.name)) or not all(
        isinstance(number, float) and number >= 0 for number in numbers
    ):
        return False
    values = np.array(numbers)[column.rows]
    grouped = any(_AMBIGUOUS.fullmatch(value) for value in column.values)
    numbering = len(sheet.lines) > 2 and (np.diff(values) == 1).all()
    return (grouped or (values == np.floor(values)).all()) and not numbering


def _without_grouping(text: str) -> str:
    plain = folded(text)
    return re.sub("[ '’]", "", plain) if re.fullmatch(r"\d{1,3}([ '’]\d{3})+", plain) else plain


def _frequencies(sheet: Sheet, column: Column) -> Integers:
    # 1.000 is a thousand or one, unless every value is printed with three decimals.
    three_decimals = all(re.fullmatch(r"\d+[.,]000", value) for value in column.values)
    counts = []
    for place, value in enumerate(column.values):
        number, fault = meaning(_without_grouping(value)), None
        if _AMBIGUOUS.fullmatch(value) and not three_decimals:
            fault = "could be a decimal or have a thousands separator. Write digits only"
        elif isinstance(number, str) or not 0 <= number <= MAX_SIZE or number % 1:
            fault = f"is not a whole number from 0 to {MAX_SIZE:,}"
        if fault:
            line = sheet.lines[np.argmax(column.rows == place)]
            raise ValueError(
                f"The frequency {quoted(value)} in line {line}, column {quoted(column.name)}, "
                f"{fault}."
            )
        counts.append(int(number))
    return np.array(counts)[column.rows]
