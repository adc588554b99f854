"""Where the table lies in a grid: titles above it, its header, its rows and remarks below it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Integers
from explorer.data.cells import ANSWER_PAIRS, MISSING_MARKS, Meaning, meaning, quoted
from explorer.data.grid import HEAD_ROWS, Grid

_TOTALS = {"total", "totals", "total:", "grand total", "sum", "summe", "gesamt", "totale", "totaal"}
# Single letters are left out, since they are also common column names.
_ANSWER_WORDS = {word for pair in ANSWER_PAIRS for word in pair if len(str(word)) > 1}


@dataclass(frozen=True, eq=False)
class Layout:
    header: list[str] | None
    rows: Integers
    columns: Integers
    notes: tuple[str, ...]


def find_layout(grid: Grid) -> Layout:
    rows = np.flatnonzero(grid.cells.any(axis=1))
    if not len(rows):
        raise ValueError("The file is empty.")
    head = [[meaning(text) for text in grid.row(i)] for i in rows[:HEAD_ROWS]]
    seen = [Counter(column) for column in zip(*head)]
    start = _first_data_row(head, seen)
    above, body = rows[:start], rows[start:]
    end = len(body)
    while end > 1 and _is_remark(grid, body[end - 1], body[: end - 1]):
        end -= 1
    body, below = body[:end], body[end:]
    header_row = _header_row(grid, above, body)
    skipped = [*(i for i in above if i != header_row), *below]
    header = None
    if header_row is not None:
        repeats = (grid.cells[body] == grid.cells[header_row]).all(axis=1)
        skipped += list(body[repeats])
        body = body[~repeats]
        header = _aligned_header(grid, header_row, body)
    filled = np.asarray(grid.cells[body].any(axis=0))
    _check_lengths(grid, body, filled, header_row)
    columns = np.flatnonzero(filled if header is None else filled | (np.array(header) != ""))
    notes = [
        f"Line {grid.lines[i]} was skipped, as it holds no answers: {_shown(grid, i)}."
        for i in skipped[:10]
    ]
    if len(skipped) > 10:
        notes.append(f"So were {len(skipped) - 10} more such lines.")
    if header is None:
        notes.append("There is no header, so the columns are numbered.")
    return Layout(header and [header[j] for j in columns], body, columns, tuple(notes))


def _shown(grid: Grid, row: int) -> str:
    return quoted(" ".join(filter(None, grid.row(row))))


def _is_value(cell: Meaning) -> bool:
    return isinstance(cell, float) or cell in MISSING_MARKS or cell in _ANSWER_WORDS


def _first_data_row(head: list[list[Meaning]], seen: list[Counter[Meaning]]) -> int:
    """The first row of numbers, answer words, or texts that recur in their columns."""
    width = max(sum(cell != "" for cell in row) for row in head)
    for place, row in enumerate(head):
        filled = [(j, cell) for j, cell in enumerate(row) if cell != ""]
        cells = [cell for _, cell in filled]
        if place == 0 and len(cells) > 3 and cells in (_run(0, cells), _run(1, cells)):
            continue  # columns named 0, 1, 2, 3, …
        words = [cell for cell in cells if not _is_value(cell)]
        if place == 0 and len(set(words)) == len(cells) > 2:
            continue  # a header stays one, also if it is repeated further down
        values = sum(_is_value(cell) or seen[j][cell] > 1 for j, cell in filled)
        coded = sum(_is_value(cell) and seen[j][cell] > 1 for j, cell in filled)
        if values == len(filled) or (
            2 * len(filled) > width and max(values, 2 * coded) > len(words)
        ):
            return place
    raise ValueError(
        "No rows of answers were found. The table needs one row for each case or pattern, "
        f"starting within the first {HEAD_ROWS} lines."
    )


def _run(first: int, like: list[Meaning]) -> list[int]:
    return list(range(first, first + len(like)))


def _is_remark(grid: Grid, row: int, earlier: Integers) -> bool:
    """Whether a last row is a total or a lone remark, by a text that no earlier row has there."""
    filled = np.flatnonzero(grid.cells[row])
    first = grid.cells[row, filled[0]]
    text = meaning(grid.texts[first])
    if _is_value(text) or (grid.cells[earlier, filled[0]] == first).any():
        return False
    return text in _TOTALS or len(filled) == 1 < len(np.flatnonzero(grid.cells[earlier[0]]))


def _header_row(grid: Grid, above: Integers, body: Integers) -> int | None:
    """The row above the data that names most columns."""
    filled = grid.cells[body].any(axis=0)
    names = {int(i): len(set(grid.cells[i]) - {0}) for i in above}
    full = [i for i in names if 2 * np.count_nonzero(grid.cells[i]) >= filled.sum()]
    best = [i for i in full if names[i] == max(names[j] for j in full)]
    if filled.sum() == 1:
        best = best[-1:]
    if len(best) > 1:
        first, second = (f"line {grid.lines[i]} ({_shown(grid, i)})" for i in best[:2])
        raise ValueError(f"Both {first} and {second} could be the header. Delete one of them.")
    return best[0] if best else None


def _aligned_header(grid: Grid, row: int, body: Integers) -> list[str]:
    """R's write.table gives its row names no header field, which shifts the others."""
    header, labels = grid.row(row), grid.cells[body, 0]
    one_short = (grid.lengths[body] == grid.lengths[row] + 1).all()
    if one_short and grid.cells[body, grid.lengths[row]].any():
        if len(np.unique(labels)) < len(labels):
            raise ValueError(
                f"The header in line {grid.lines[row]} has {grid.lengths[row]} fields, but the "
                f"rows have {grid.lengths[row] + 1}. Name every column."
            )
        return ["", *header[:-1]]
    return header


def _check_lengths(grid: Grid, body: Integers, filled: np.ndarray, header_row: int | None) -> None:
    """A row with a field too few or too many may have its answers in the wrong columns."""
    lengths = grid.lengths[body]
    usual = int(np.bincount(lengths).argmax())
    if header_row is not None and (lengths == grid.lengths[header_row]).any():
        usual = int(grid.lengths[header_row])
    needed = np.flatnonzero(filled[:usual]).max(initial=-1) + 1
    if header_row is not None:
        needed = max(needed, np.flatnonzero(grid.cells[header_row])[-1] + 1)
    wrong = (lengths < needed) | grid.cells[body, usual:].any(axis=1)
    if wrong.any():
        row = body[wrong.argmax()]
        raise ValueError(
            f"Line {grid.lines[row]} has {grid.lengths[row]} fields where {max(usual, needed)} "
            f"are expected: {_shown(grid, row)}. Give every row all its fields, with NA for a "
            "missing answer."
        )
