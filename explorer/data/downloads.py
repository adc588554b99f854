"""Results as CSV files."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.classes.bootstrap import BootstrapTest
from explorer.data.classes.choice import ClassChoice
from explorer.data.fitting.cases import class_columns, class_probabilities
from explorer.data.fitting.search import Fit
from explorer.data.reading.choices import Choices
from explorer.data.reading.grid import Grid
from explorer.data.reading.layout import find_cases
from explorer.data.table import Table
from explorer.spreadsheet import csv_bytes, spreadsheet_cell

_CELLS_AT_ONCE = 10**6  # affects only the memory


def csv_file(make_frame: Callable[..., pd.DataFrame], *arguments: Any) -> bytes:
    frame = make_frame(*arguments)
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    return csv_bytes(map(spreadsheet_cell, row) for row in [frame.columns, *cells])


def criteria_file(choice: ClassChoice, tests: Sequence[BootstrapTest]) -> bytes:
    """A row for each number of classes. The headings carry the sign convention."""
    frame = choice.frame()
    signed = [name for name in frame if name.endswith(("AIC", "BIC"))]
    frame = frame.rename(columns={name: f"{name} (smaller is better)" for name in signed})
    if verdict := choice.verdict:
        frame["probability"] = verdict.probabilities
        frame["left open"] = [classes in verdict.left_open for classes in frame.index]
    for test in tests:
        columns = ["bootstrap p", "its standard error", "replicates"]
        frame.loc[test.classes, columns] = test.p_value, test.standard_error, test.done
    return csv_file(frame.reset_index)


def classified_file(grid: Grid, choices: Choices, table: Table, fit: Fit) -> bytes:
    """Every row and column of the user's file, with each case's class probabilities appended.

    Semicolons stay, with the decimal commas that a spreadsheet then expects.
    """
    separator, mark = (";", ",") if grid.separator == ";" else (",", ".")
    cases = find_cases(grid, choices.header)
    by_line = np.full((len(grid.lines), fit.classes), np.nan)
    by_line[np.searchsorted(grid.lines, cases.lines)] = class_probabilities(table, fit)
    header = int(np.searchsorted(grid.lines, cases.header[0])) if cases.header else None
    names = [*map(spreadsheet_cell, cases.names)]

    def rows() -> Iterator[Sequence[str]]:
        if header is None:
            yield [*names, *class_columns(fit)]
        step = _CELLS_AT_ONCE // grid.cells.shape[1]
        for start in range(0, len(by_line), step):
            part, columns = slice(start, start + step), []
            for column in grid.cells.T:
                used, places = np.unique(column[part], return_inverse=True)
                texts = [*map(spreadsheet_cell, grid.texts.take(used).to_pylist())]
                columns.append(np.array(texts, dtype=object)[places])
            for chances in by_line[part].T:
                used, places = np.unique(chances, return_inverse=True)
                texts = ["" if p != p else f"{p:.12g}".replace(".", mark) for p in used.tolist()]
                columns.append(np.array(texts, dtype=object)[places])
            cells = np.column_stack(columns)
            if header is not None and start <= header < start + step:
                own = names if len(cases.header) == 1 else cells[header - start, : -fit.classes]
                cells[header - start] = [*own, *class_columns(fit)]
            yield from cells.tolist()

    return csv_bytes(rows(), separator)
