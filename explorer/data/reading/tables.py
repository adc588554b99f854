"""The reader's steps in order: a grid, the cases in it, their features, and the table."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from typing import Literal

import numpy as np
import pandas as pd

from explorer.data.dummies import dummy_warnings
from explorer.data.reading import features as items
from explorer.data.reading import formats
from explorer.data.reading.answers import coded
from explorer.data.reading.choices import ANY_COLUMN, Choices
from explorer.data.reading.columns import Column
from explorer.data.reading.frequencies import find_frequency, frequencies
from explorer.data.reading.grid import EMPTY, Grid
from explorer.data.table import MISSING, Report, Table, tabulate
from explorer.text import quoted


def read_table(
    source: str | PathLike[str] | pd.DataFrame,
    features: Iterable[str] | None = None,
    frequency: str | Literal[False] | None = None,
    missing: str | float | Iterable[str | float] | None = None,
    worksheet: str | None = None,
    *,
    header: int | Iterable[int] | None = None,
    blank_is_no: bool = False,
    yes: Mapping[str, str | float] | None = None,
    values: Iterable[str | float] | Mapping[str, Iterable[str | float]] | None = None,
) -> Table:
    """A text, xlsx, SPSS or Stata file, or a data frame. `table.report` tells how it was read.

    Where the file is ambiguous, a ValueError names the cause and the argument that settles it.
    """
    roles = {"features": features, "frequency": frequency, "header": header}
    choices = Choices.of(**roles, missing=missing, blank_is_no=blank_is_no, yes=yes, values=values)
    if isinstance(source, pd.DataFrame):
        grid = formats.grid_from_frame(source, {})
    else:
        check_top(file := formats.File.at(source), choices)
        grid = open_grid(file, worksheet)
    return table_from(items.columns_of(grid, choices), choices)


def open_grid(file: formats.File, worksheet: str | None = None) -> Grid:
    """Of a workbook, the named worksheet, or else the first with several features, or with one."""
    sheets = file.worksheets
    if not sheets:
        return formats.grid_from_file(file)
    if worksheet is not None and worksheet not in sheets:
        raise ValueError(f"The workbook has no worksheet {quoted(str(worksheet))}.")
    grids, scores = {}, dict.fromkeys([worksheet] if worksheet else sheets, 0)
    for name in scores if len(scores) > 1 else ():
        with suppress(ValueError):
            grids[name] = formats.grid_from_worksheet(sheets[name])
            scores[name] = items.count_features(grids[name])
        if scores[name] > 1:
            break
    name = max(scores, key=scores.__getitem__)
    grid = grids.get(name) or formats.grid_from_worksheet(sheets[name])
    note = f"Worksheet {quoted(name)} was read, one of {len(sheets)}."
    return replace(grid, notes=(note,)) if len(sheets) > 1 else grid


def check_top(file: formats.File, choices: Choices) -> None:
    """Refuses a large text file at once if its top already has too many features."""
    found = 0
    if choices.features is None and len(file.data) > 2**22:
        with suppress(ValueError):  # the whole file will tell of any other fault
            top = formats.File("", file.data[: file.data.rfind(b"\n", 0, 2**19) + 1])
            found = items.count_features(formats.grid_from_file(top))
    items.check_few_enough(found)


def table_from(columns: list[Column], choices: Choices) -> Table:
    counter = items.named(columns, choices.frequency) if choices.frequency else None
    for name in dict(choices.values).keys() - {ANY_COLUMN}:
        if (column := items.named(columns, name)).name != name:
            raise ValueError(f"In values, write {quoted(name)} as {quoted(column.name)}.")
    features, main = items.chosen(columns, counter, choices)
    yes = {items.named(columns, name): code for name, code in choices.yes}
    rows, codings = coded(features, main, yes, choices)
    unused = [column for column in columns if column not in features]
    if choices.blank_is_no:  # where every case has an id or the like, a row without is no case
        has_text = columns[0].grid.has_text()
        if any(((c.cells > EMPTY) == has_text).all() for c in unused):
            rows[~has_text] = MISSING
    answered = rows.max(axis=1) > MISSING
    unchosen = items.sharing(unused, main)  # these too tell the patterns apart
    if choices.frequency is None and len(unused) > len(unchosen) and answered.any():
        patterns = np.column_stack([rows, *(c.coded(c.codes(main))[0] for c in unchosen)])
        levels = [len(coding.values) for coding in codings] + [2] * len(unchosen)
        others = [column for column in unused if column not in unchosen]
        counter = find_frequency(others, patterns, levels, answered)
    counts = frequencies(counter, answered) if counter else np.ones(len(rows), dtype=np.int8)

    names, labels = [c.feature for c in codings], [c.labels for c in codings]
    table, row_patterns = tabulate(rows, counts, names, labels)
    gone = {"a frequency of 0": counts == 0, "no answer to any feature": (counts > 0) & ~answered}
    reasons = {c.name: c.description() for c in unused if c is not counter}
    report = Report(
        rows_read=len(rows),
        rows_used=int((row_patterns >= 0).sum()),
        rows_left_out={reason: int(which.sum()) for reason, which in gone.items() if which.any()},
        columns_left_out=reasons | {c.name: "was not chosen" for c in unchosen if c is not counter},
        codings=codings,
        frequency=counter.name if counter else None,
        notes=(*columns[0].grid.notes, *items.by_alphabet(features, yes)),
        warnings=dummy_warnings(table),
        row_lines=columns[0].grid.lines,
        row_patterns=row_patterns,
    )
    return replace(table, report=report)
