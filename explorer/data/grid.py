"""Delimited text and workbooks as one grid of cells, before any interpretation."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from operator import itemgetter

import numpy as np

from explorer.arrays import Integers
from explorer.data.bulk import Bulk, plain_bulk

MAX_BYTES = 100 * 2**20
MAX_COLUMNS = 2000
MAX_CELLS = MAX_BYTES  # no text within the limit has more, but gaps in a worksheet cost no bytes
HEAD_ROWS = 200  # the layout is judged from these

_WORKSHEET_ROWS = 2**20  # the most that the format allows
_SEPARATORS = "\t;|,"

NumberedRows = Iterable[tuple[int, Sequence[str]]]


@dataclass(frozen=True, eq=False)
class Grid:
    """Cell (i, j) reads texts[cells[i, j]]. Text 0 is the empty one, which also pads short rows."""

    texts: list[str]
    cells: Integers
    lengths: Integers  # the fields that each row had before padding
    lines: Integers

    def row(self, i: int) -> list[str]:
        return [self.texts[cell] for cell in self.cells[i]]


def check_byte_count(size: int, subject: str = "The file holds") -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{subject} more than the limit of {MAX_BYTES // 2**20} MB. "
            "Remove columns, or give each pattern once with a frequency."
        )


def check_column_count(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,} "
            "(100 of them as features). Put one case in each row, and remove unused columns."
        )


def grid_from_text(text: str, most_rows: int | None = None) -> Grid:
    text = text.removeprefix("\ufeff")
    if "\0\0" in text or text[:200].count("\0") > 20:
        raise ValueError("The file is not plain UTF-8 text. Save it as CSV UTF-8 or as xlsx.")
    head = text[: 2**22]
    separator = _separator(list(islice(io.StringIO(head, newline=None), HEAD_ROWS)))
    bulk = None
    if most_rows is not None:
        text = head
    elif separator in _SEPARATORS and (bulk := plain_bulk(text, separator, MAX_COLUMNS)):
        text = text[: bulk.start]
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return _grid(islice(_fields(lines, separator), most_rows), bulk)


def _separator(head: list[str]) -> str:
    """The separator that splits most lines into the same number of fields."""
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\n', head[0])):
        return declared[1]
    unquoted = re.sub(r'"[^"]*"', "q", "".join(head))
    lines = [line for line in unquoted.split("\n") if line.strip()]

    def agreeing(separator: str) -> int:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return max(widths.values(), default=0)

    best = max(_SEPARATORS, key=agreeing)
    spaced = sum(len(line.split()) > 1 for line in lines)
    if 2 * sum(best in line for line in lines) > len(lines):
        return best
    return " " if 2 * spaced > len(lines) else best


def _fields(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be read ({error}). Check its quotes.") from None


class Workbook:
    """An xlsx file, whose visible worksheets are read on request."""

    def __init__(self, data: bytes) -> None:
        import openpyxl

        with _reading_workbook(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry declares.
            unpacked = sum(entry.file_size for entry in archive.infolist())
        check_byte_count(unpacked, "The workbook unpacks to")
        with _reading_workbook():
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        self.worksheets = {s.title: s for s in book.worksheets if s.sheet_state == "visible"}

    def grid(self, name: str, most_rows: int | None = None) -> Grid:
        if name not in self.worksheets:
            raise ValueError(f"The workbook has no worksheet {name!r}.")
        grid = _grid(islice(self._rows(name), most_rows))
        return replace(grid, lengths=np.full(len(grid.cells), grid.cells.shape[1]))

    def _rows(self, name: str) -> Iterator[tuple[int, list[str]]]:
        with _reading_workbook():
            self.worksheets[name].reset_dimensions()  # some programs declare a wrong size
            rows = self.worksheets[name].iter_rows(values_only=True)
            yield from enumerate(map(_worksheet_row, islice(rows, _WORKSHEET_ROWS)), 1)


@contextmanager
def _reading_workbook() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they would quote cells into the log
            yield
    except Exception:  # openpyxl passes on whatever its zip and XML layers raise
        raise ValueError("The file is not a readable xlsx workbook. Save it again.") from None


def _worksheet_row(values: Sequence[object]) -> list[str]:
    row = ["" if value is None else str(value) for value in values]
    while row and not row[-1]:
        row.pop()
    return row


def _grid(rows: NumberedRows, bulk: Bulk | None = None) -> Grid:
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
    flat = [np.zeros(0, np.int32)]
    lengths: list[int] = []
    lines: list[int] = []
    width, filled = 0, filter(itemgetter(1), rows)
    while chunk := list(islice(filled, 256)):
        places, fields = zip(*chunk)
        lines += places
        lengths += map(len, fields)
        width = max(width, *lengths[-len(chunk) :])
        _check_extent(len(lines), width)
        flat.append(np.fromiter(map(numbers.__getitem__, chain.from_iterable(fields)), np.int32))
    if bulk:
        block = np.column_stack(
            [
                np.array([numbers[text.lstrip(" ")] for text in own], np.int32)[places]
                for own, places in bulk.columns
            ]
        )
        lines += range(bulk.first_line, bulk.first_line + len(block))
        lengths += [block.shape[1]] * len(block)
        width = max(width, block.shape[1])
        _check_extent(len(lines), width)
        flat.append(block.ravel())
    texts = list(map(str.strip, numbers))
    renumbered = np.arange(len(texts), dtype=np.int32) * np.fromiter(map(bool, texts), bool)
    widths = np.array(lengths, dtype=int)
    cells = np.zeros((len(lines), width), dtype=np.int32)
    cells[np.arange(width) < widths[:, None]] = renumbered[np.concatenate(flat)]
    return Grid(texts, cells, widths, np.array(lines, dtype=int))


def _check_extent(rows: int, columns: int) -> None:
    check_column_count(columns)
    if rows * columns > MAX_CELLS:
        raise ValueError(f"The table spans more than {MAX_CELLS:,} cells.")
