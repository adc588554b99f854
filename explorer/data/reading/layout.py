"""From a grid as the file has it to its cases, in named columns."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.data.reading.grid import EMPTY, TOP_ROWS, Grid
from explorer.data.reading.header import OuterRows, column_names, shown
from explorer.data.reading.words import names_a_count
from explorer.data.table import default_names


def find_cases(grid: Grid, header: tuple[int, ...] | None) -> Grid:
    """`header` holds the header's lines, or is None to have them found."""
    if grid.names:
        return grid
    has_text, lengths = grid.has_text(), np.count_nonzero(grid.cells, axis=1)
    if not len(filled := np.flatnonzero(has_text)):
        raise ValueError("The table is empty.")
    places = np.union1d(filled[:TOP_ROWS], filled[-TOP_ROWS:])
    outer = OuterRows(grid.text(places), grid.lines[places].tolist())
    head = outer.header() if header is None else _given(header, outer)
    end, is_short = len(places), lengths[places] < np.median(lengths[places])
    while end > head.stop + 1 and outer.is_remark(end - 1, is_short[end - 1]):
        end -= 1
    if head.stop >= end:
        raise ValueError("No rows of answers were found below the header.")
    is_case = np.zeros(len(lengths), dtype=bool)
    start = places[head.stop - 1] + 1 if head.stop else 0
    is_case[start : places[end - 1] + 1 if end < len(places) else None] = True
    repeats = _repeats(grid, places[head.start]) if head else places[:0]
    is_case[repeats] = False

    names = column_names(outer.rows[head.start : head.stop]) if head else [""] * grid.cells.shape[1]
    cells = np.asfortranarray(grid.cells[is_case])
    named = lengths[places[head.start]] if head else 0
    used = cells.max(axis=0) > EMPTY
    names = _aligned(grid, names, named, lengths * (is_case & has_text), used)
    notes = [] if head else ["There is no header, so the columns are numbered."]
    if not head:
        numbered = iter(default_names(len(names)))
        names = [next(numbered) if is_used else "" for is_used in used]
    aside = {
        "title": places[: head.start],
        "repeated header": repeats,
        "total or remark": places[end:],
    }
    for kind, rows in aside.items():
        if len(rows):
            first = f"Line {grid.lines[rows[0]]} was set aside as a {kind}"
            more = f" So were {len(rows) - 1} more." * (len(rows) > 1)
            notes.append(f"{first}: {shown(grid.text(rows[0]))}.{more}")
    return replace(
        grid,
        cells=cells,
        lines=grid.lines[is_case],
        names=tuple(names),
        header=tuple(outer.lines[head.start : head.stop]),
        notes=(*grid.notes, *notes),
    )


def _given(header: tuple[int, ...], outer: OuterRows) -> range:
    if wrong := set(header) - set(outer.lines[:TOP_ROWS]):
        raise ValueError(
            f"Line {min(wrong)} cannot be the header. Lines count from 1, and it must be among "
            f"the first {TOP_ROWS} that are not empty."
        )
    places = [outer.lines.index(line) for line in header]
    return outer.extended(min(places), max(places)) if header else range(0)


def _repeats(grid: Grid, header: int) -> Any:
    """Copies of the header, as where files were joined, unless all its names are also answers."""
    is_same = grid.cells == grid.cells[header]
    copies = np.flatnonzero(is_same.all(axis=1))
    if len(copies) > 1 and len(copies) in is_same.sum(axis=0):  # a name that stands only in them
        return copies[copies > header]
    return copies[:0]


def _aligned(grid: Grid, names: list[str], named: int, lengths: Any, used: Any) -> list[str]:
    """The names over their columns, of which the header has `named`. Uneven rows are refused.

    `lengths` counts the fields of each case, and is 0 for other rows.
    """
    rows = lengths > 0
    width = named if named in lengths[rows] else int(np.bincount(lengths[rows]).argmax())
    if 0 < named < width and used[width - 1]:
        if named == 2 and names_a_count(names[1]) and grid.separator == " ":
            return [*default_names(width - 1), names[1], *names[width:]]  # "0 1 1 17"
        if named < width - 1 or np.bincount(grid.cells[rows, 0]).max() > 1:
            raise ValueError(f"The header has {named} fields, but the rows have {width}.")
        names = ["", *names[:-1]]  # R's write.table gives its row names no header field
    needed = max(j + 1 for j, name in enumerate(names) if name or (j < width and used[j]))
    if (wrong := rows & ((lengths < needed) | (grid.cells[:, width:] > EMPTY).any(axis=1))).any():
        row = wrong.argmax()
        raise ValueError(
            f"Line {grid.lines[row]} has {lengths[row]} fields where {max(width, needed)} are "
            f"expected: {shown(grid.text(row))}. Write NA for a missing answer."
        )
    return names
