"""A reading for the page, which can show a file's columns also while a choice is open or wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.data.reading.choices import Choices, Question
from explorer.data.reading.features import candidates, columns_of, groups
from explorer.data.reading.formats import File
from explorer.data.reading.grid import Grid
from explorer.data.reading.tables import open_grid, table_from
from explorer.data.table import Table

_ROWS = 3


@dataclass(frozen=True, eq=False)
class Reading:
    """The first cells of each column by its name, and then a table, a question or a refusal."""

    cells: dict[str, list[str]]
    lines: tuple[int, ...] = ()
    first_answers: int = 0  # the place of the first column with the main codes
    features: tuple[str, ...] = ()
    frequency: str | None = None
    table: Table | None = None
    question: Question | None = None
    refusal: str | None = None


def worksheets_then_grid(
    file: File, worksheet: str | None
) -> Iterator[tuple[tuple[str, ...], Grid | None]]:
    """The names come first, so that another worksheet can be chosen if this one is refused."""
    yield tuple(file.worksheets), None
    yield tuple(file.worksheets), open_grid(file, worksheet)


def read_with_preview(grid: Grid, choices: Choices) -> Reading:
    columns, table, fault = [], None, None
    try:
        table = table_from(columns := columns_of(grid, choices), choices)
    except ValueError as error:
        fault = error
    if table and choices.features is None:
        default = table.features
    else:
        likeliest = next(iter(candidates(columns, groups(columns).values())[0]), [])
        default = tuple(c.name for c in likeliest if c.name != choices.frequency)
    cells = {column.name: column.text(slice(_ROWS)) for column in columns}
    reading = Reading(
        cells,
        tuple(columns[0].grid.lines[:_ROWS].tolist()) if columns else (),
        list(cells).index(default[0]) if default else 0,
        default if choices.features is None else choices.features,
        choices.frequency or None,
    )
    if table is None:
        if isinstance(fault, Question):
            return replace(reading, question=fault)
        return replace(reading, refusal=str(fault))
    assert table.report
    return replace(reading, features=table.features, frequency=table.report.frequency, table=table)
