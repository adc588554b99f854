"""A file's cells as they stand, and the limits on their number."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from explorer.arrays import Integers

MAX_BYTES = 100 * 2**20
LIMITS = {"columns": 2000, "rows": 6 * 10**6, "cells": 60 * 10**6}  # 100 MB of 0/1 are 52 million
MAX_PACKED_CELLS = 20 * 10**6  # in workbooks, SPSS and Stata files, where gaps cost next to nothing
TOP_ROWS = 200  # the separator and the header are judged from these
ABSENT, EMPTY = 0, 1  # the first two texts: past the end of a short row, and an empty cell
_ADVICE = "Remove unused columns and stray cells, or give each pattern once with a frequency."

Rows = tuple[ArrayLike, pa.ListArray]  # the line that each starts in, and its fields


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """The cell in row i and column j holds texts[cells[i, j]]."""

    texts: pa.Array
    cells: Integers
    lines: Integers  # where each row starts in the file, from 1
    names: tuple[str, ...] = ()  # of the columns, once only cases are left below them
    header: tuple[int, ...] = ()  # the lines that gave the names
    ordered: frozenset[str] = frozenset()  # columns whose texts stand in the order of a scale
    separator: str = ","
    notes: tuple[str, ...] = ()

    def has_text(self) -> Any:
        """Whether each row has a filled cell."""
        return self.cells.max(axis=1) > EMPTY

    def text(self, where: Any) -> Any:
        """The texts of cells[where], as an array of the same shape."""
        cells = self.cells[where]
        texts = pc.utf8_trim_whitespace(self.texts.take(np.ravel(cells)))
        return np.asarray(texts).reshape(cells.shape)


def grid_from_rows(batches: Iterable[Rows], separator: str = ",") -> Grid:
    starts, rows = zip(([], pa.array([[""]])), *batches)  # its one text becomes EMPTY
    lengths = np.concatenate([own.value_lengths() for own in rows])[1:]
    check_extent(len(lengths), width := int(lengths.max(initial=0)))
    coded = pa.chunked_array([own.flatten() for own in rows]).dictionary_encode()
    del rows
    texts = pa.concat_arrays([pa.array([""]), coded.chunks[0].dictionary])
    kind = np.min_scalar_type(len(texts))
    places = np.concatenate([np.asarray(part.indices, kind) + EMPTY for part in coded.chunks])
    cells = np.full((len(lengths), width), ABSENT, dtype=kind, order="F")  # it is read by columns
    cells[np.arange(width) < lengths[:, None]] = places[1:]
    return Grid(texts, cells, np.concatenate(starts[1:], dtype=np.int32), separator=separator)


def check_byte_count(size: int, subject: str = "The file holds") -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{subject} more than the limit of {MAX_BYTES // 2**20} MB. {_ADVICE}")


def check_extent(rows: int, columns: int, most_cells: int = LIMITS["cells"]) -> None:
    if not rows * columns:
        raise ValueError("The table is empty.")
    spans = {"columns": columns, "rows": rows, "cells": rows * columns}
    for unit, limit in (LIMITS | {"cells": most_cells}).items():
        if spans[unit] > limit:
            raise ValueError(
                f"The table spans {spans[unit]:,} {unit}; the limit is {limit:,}. {_ADVICE}"
            )
