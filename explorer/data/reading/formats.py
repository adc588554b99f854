"""Text, workbooks, SPSS and Stata files and data frames as grids."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from bs4 import UnicodeDammit

from explorer.data.reading import grid as grids
from explorer.data.reading.grid import Grid, check_byte_count, check_extent
from explorer.data.table import as_text

_NOT_A_TABLE = (
    "This is not a table that can be read. Save it as CSV, xlsx, SPSS .sav or Stata .dta."
)
# Control characters, or the start of a PDF, of markup or of JSON.
_OTHER_CONTENT = re.compile(r"[\0-\x08]|\A\s*(%PDF|<[!?h]|\{[\\\s\"]|\[\s*[\[{])")
_LONGEST_LINE = 2**20
_BATCH = 5000  # lines; affects only speed and memory


@dataclass(frozen=True, eq=False, repr=False)
class File:
    """A file's content, or pasted text. The name only tells the format, and is never opened."""

    name: str
    data: bytes

    @classmethod
    def at(cls, path: Any) -> "File":
        try:
            check_byte_count(Path(path).stat().st_size)
            return cls(Path(path).name, Path(path).read_bytes())
        except (OSError, TypeError) as error:
            raise ValueError(f"The source cannot be opened: {error!s:.200}.") from None

    @cached_property
    def worksheets(self) -> dict[str, Any]:
        """A workbook's visible worksheets by name. Other files have none."""
        check_byte_count(len(self.data))
        if not (self.name.lower().endswith((".xlsx", ".xlsm")) or self.data.startswith(b"PK\3\4")):
            return {}
        from openpyxl import load_workbook

        with _library():
            unpacked = sum(entry.file_size for entry in ZipFile(BytesIO(self.data)).infolist())
        check_byte_count(unpacked, "The workbook unpacks to")
        with _library():
            book = load_workbook(BytesIO(self.data), read_only=True)
        return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}


def grid_from_file(file: File) -> Grid:
    if not file.name.lower().endswith((".sav", ".zsav", ".dta")):
        return _grid_from_text(file.data)
    import pyreadstat

    read = pyreadstat.read_dta if file.name.lower().endswith(".dta") else pyreadstat.read_sav
    with _library():
        about = read(BytesIO(file.data), metadataonly=True)[1]
        columns = about.number_columns or 0
        rows = about.number_rows or len(file.data) // columns  # SPSS may leave the number open
    check_extent(rows, columns, grids.MAX_PACKED_CELLS)
    with _library():
        frame, about = read(BytesIO(file.data), row_limit=rows)
    return grid_from_frame(frame, about.variable_value_labels)


def grid_from_frame(frame: pd.DataFrame, labels: dict[str, Any]) -> Grid:
    """`labels` holds each column's value labels. A code with one reads "1: Yes"."""
    if frame.index.nlevels > 1:  # as `value_counts` leaves the patterns
        frame = frame.reset_index(allow_duplicates=True)
    check_extent(*frame.shape)
    texts, cells = ["", ""], np.zeros(frame.shape, dtype=np.int32, order="F")
    ordered = {name for name, kind in frame.dtypes.items() if getattr(kind, "ordered", False)}
    for j, (name, series) in enumerate(frame.items()):
        hashable = series.map(as_text, na_action="ignore") if series.dtype == object else series
        places, values = pd.factorize(hashable, sort=name in ordered)
        named = labels.get(name, {})
        if pd.api.types.infer_dtype(series) == "boolean":  # they share the codes 0 and 1
            values, named = (values.astype(str) == "True") * 1, {0: "False", 1: "True"}
        cells[:, j] = np.where(places < 0, grids.EMPTY, places + len(texts))
        texts += [
            f"{as_text(v)}: {named[v]}" if v in named else as_text(v) for v in values.tolist()
        ]
    names, lines = tuple(map(str, frame.columns)), np.arange(1, len(frame) + 1)
    return Grid(pa.array(texts), cells, lines, names, ordered=frozenset(map(str, ordered)))


def grid_from_worksheet(sheet: Any) -> Grid:
    # The parser under `iter_rows`, which would pad each row up to its last styled cell, and
    # does not tell which cells are merged.
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with _library(), sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats
        )
        parsed = (cell for _, row in parser.parse() for cell in row if cell["value"] is not None)
        filled = [(cell["row"], cell["column"], as_text(cell["value"])) for cell in parsed]
    merged = [area.bounds for area in parser.merged_cells.mergeCell] if parser.merged_cells else []
    height = max([0, *(row for row, _, _ in filled), *(bottom for *_, bottom in merged)])
    width = max((column for _, column, _ in filled), default=0)
    check_extent(height, width, grids.MAX_PACKED_CELLS)
    cells = np.full((height, width), "", dtype=object)
    for row, column, text in filled:
        cells[row - 1, column - 1] = text
    for left, top, right, bottom in merged:
        cells[top - 1 : bottom, left - 1 : right] = cells[top - 1 : top, left - 1 : left]
    return grids.grid_from_rows([(np.arange(1, height + 1), pa.array(cells.tolist()))])


def _grid_from_text(data: bytes) -> Grid:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    is_endless = len(text) > _LONGEST_LINE and not re.search("[\r\n]", text[:_LONGEST_LINE])
    is_binary = "\0" in text or (text and decoded.contains_replacement_characters)
    if is_binary or is_endless or _OTHER_CONTENT.search(text[:4096]):
        raise ValueError(_NOT_A_TABLE)
    lines = TextIOWrapper(BytesIO(decoded.markup), decoded.original_encoding or "utf-8")
    del decoded, text  # which can be four times the size of the file
    top = list(islice(lines, grids.TOP_ROWS)) or [""]
    if declared := re.fullmatch(r'"?sep=(.)"?\n', top[0]):  # Excel's way of naming it
        separator, top[0] = declared[1], "\n"
    else:
        separator = max("\t;|, ", key=lambda candidate: _agreement(top, candidate))
    check_extent(
        max(data.count(b"\n"), 1), max(_widths(top, separator).most_common(1), default=[1])[0]
    )
    return grids.grid_from_rows(_records(chain(top, lines), separator), separator)


def _records(lines: Iterator[str], separator: str) -> Iterator[grids.Rows]:
    """The rows that are not empty lines, in batches."""
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    first = 1  # the number of the batch's first line
    while batch := list(islice(lines, _BATCH)):
        text = "".join(["\n", *batch])
        # With no quote, padding or empty line, a plain split gives the same fields much faster.
        if not any(mark in text for mark in ('"', f"{separator} ", "\n ", "\n\n")):
            rows = pc.split_pattern([text], "\n").values[1 : len(batch) + 1]
            yield first + np.arange(len(batch)), pc.split_pattern(rows, separator)
            first += len(batch)
            continue
        running = chain(batch, lines)  # a quoted field may run on past the batch
        reader = csv.reader(running, delimiter=separator, skipinitialspace=True, strict=True)
        joined, read = {}, 0
        try:
            for row in reader:
                if fields := "\0".join(row):  # no text holds a NUL
                    joined[first + read] = fields
                if (read := reader.line_num) >= len(batch):
                    break
        except csv.Error as error:
            cause = f"Line {first + read} cannot be read ({error})."
            raise ValueError(f"{cause} Check its quotes.") from None
        first += read
        if joined:
            yield np.array([*joined]), pc.split_pattern([*joined.values()], "\0")


def _widths(lines: list[str], separator: str) -> Counter[int]:
    """How many rows have each number of fields. Quoted text counts as one word."""
    bare = re.sub(r'"[^"]*"', "x", "".join(lines)).split("\n")
    return Counter(len(line.split(separator.strip(" ") or None)) for line in bare if line.strip())


def _agreement(lines: list[str], separator: str) -> float:
    """The share of the rows that a separator splits alike. Commas are the default."""
    widths = _widths(lines, separator)
    share = max((rows / widths.total() for width, rows in widths.items() if width > 1), default=0)
    if separator == " ":  # spaces also stand inside cells, so they yield to a fair rival
        return 0.4 * (share > 0.5)
    return share or 1e-9 * (separator == ",")


@contextmanager
def _library() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they would quote cells into the log
            yield
    except Exception:  # the readers pass on whatever their lower layers raise
        raise ValueError(_NOT_A_TABLE) from None
