"""A file parsed once into named columns, from which tables are then selected.

Everything happens in memory: no function here writes to disk or to a log.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.arrays import Integers
from explorer.data.cells import MISSING_MARKS, folded, quoted
from explorer.data.grid import (
    Grid,
    Workbook,
    check_byte_count,
    check_column_count,
    grid_from_text,
)
from explorer.data.layout import find_layout
from explorer.data.table import check_feature_count, default_names

_FREQUENCY_NAME = re.compile(
    r"_*(freq(uency|uencies|s)?|counts?|fweight|häufigkeit|anzahl|effectif|fréquence|frecuencia)_*"
)
_OTHER_FORMATS = {".xls", ".xlsb", ".ods", ".sav", ".dta", ".rds", ".rdata", ".parquet", ".json"}
_PATTERN_MARKS = set(".?*")
_PATTERN_CODES = [set("019"), set("129"), set("120"), set("yn"), set("tf")]


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds values[rows[i]]."""

    name: str
    values: Sequence[str] = field(repr=False)
    rows: Integers = field(repr=False)
    named_as_frequency: bool = False

    def given(self, limit: int) -> list[str]:
        """Up to `limit` of the folded values that are not missing."""
        found: dict[str, None] = {}
        for value in map(folded, self.values):
            if value not in MISSING_MARKS:
                found[value] = None
            if len(found) == limit:
                break
        return list(found)


@dataclass(frozen=True, eq=False)
class Sheet:
    columns: tuple[Column, ...]
    lines: Integers = field(repr=False)  # where each row stands in the file, from 1
    notes: tuple[str, ...] = ()
    string_length: int = 0  # this many leading columns were split from pattern strings
    worksheets: tuple[str, ...] = ()
    too_wide: bool = False  # only the first rows were read, as they showed too many features

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)


@dataclass(frozen=True, eq=False)
class File:
    """A file's content, or pasted text. The name only tells the format, and is never opened.

    It equals only itself, so finding it in a cache costs nothing however large it is.
    """

    name: str = field(repr=False)
    data: bytes = field(repr=False)

    @classmethod
    def at(cls, path: Path) -> "File":
        try:
            check_byte_count(path.stat().st_size)
            return cls(path.name, path.read_bytes())
        except OSError as error:
            raise ValueError(f"{str(path)[:200]!r} cannot be opened: {error.strerror}.") from None


def sheet_from_file(
    file: File, worksheet: str | None = None, most_rows: int | None = None
) -> Sheet:
    data = file.data
    check_byte_count(len(data))
    suffix = Path(file.name).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise ValueError(f"{suffix} files are not read. Save the table as CSV or xlsx.")
    if suffix in (".xlsx", ".xlsm") or data.startswith(b"PK\x03\x04"):
        return _sheet_from_workbook(Workbook(data), worksheet, most_rows)
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"Line {line} is not UTF-8 text. Save the file as CSV UTF-8 or as xlsx."
        ) from None
    return _sheet_from_grid(grid_from_text(text, most_rows))


def sheet_from_frame(frame: pd.DataFrame) -> Sheet:
    check_column_count(frame.shape[1])
    if frame.empty:
        raise ValueError("The data frame is empty.")
    columns = []
    for name, (_, series) in zip(_distinct_names(list(map(str, frame.columns))), frame.items()):
        try:
            rows, values = pd.factorize(series, use_na_sentinel=False)
        except TypeError:  # cells such as lists have no hash
            rows, values = pd.factorize(series.map(str))
        texts = ["" if gap else str(value).strip() for value, gap in zip(values, pd.isna(values))]
        columns.append(Column(name, texts, rows))
    return _sheet(columns, np.arange(1, len(frame) + 1), ())


def _sheet_from_workbook(book: Workbook, worksheet: str | None, most_rows: int | None) -> Sheet:
    """The named worksheet, or else the first that has a column of two values."""
    names = tuple(book.worksheets)
    faults = []
    for name in names if worksheet is None else [worksheet]:
        try:
            sheet = _sheet_from_grid(book.grid(name, most_rows))
        except ValueError as error:
            faults.append(f"Worksheet {quoted(name)}: {error}")
            continue
        if len(names) == 1:
            return sheet
        if worksheet is not None or any(len(column.given(4)) in (2, 3) for column in sheet.columns):
            notes = (*faults, f"Worksheet {quoted(name)} was read, one of {len(names)}.")
            return replace(sheet, notes=(*notes, *sheet.notes), worksheets=names)
    raise ValueError(" ".join(faults[:3]) or "No worksheet has a column of binary answers.")


def _sheet_from_grid(grid: Grid) -> Sheet:
    layout = find_layout(grid)
    names = _distinct_names(layout.header or default_names(len(layout.columns)))
    columns = []
    for name, j in zip(names, layout.columns):
        rows, cells = pd.factorize(grid.cells[layout.rows, j])
        compact = rows.astype(np.min_scalar_type(len(cells)))
        columns.append(Column(name, [grid.texts[cell] for cell in cells.tolist()], compact))
    return _sheet(columns, grid.lines[layout.rows], layout.notes)


def _sheet(columns: list[Column], lines: Integers, notes: tuple[str, ...]) -> Sheet:
    marked = (replace(c, named_as_frequency=_is_named_as_frequency(c, columns)) for c in columns)
    return _with_patterns_split(Sheet(tuple(marked), lines, notes))


def _is_named_as_frequency(column: Column, columns: list[Column]) -> bool:
    name = folded(column.name)
    if name != "n":
        return bool(_FREQUENCY_NAME.fullmatch(name))
    # An N with another column's two codes is an item, as in A, B, …, N.
    codes = (set(other.given(3)) for other in columns if other is not column)
    return not any(len(found) == 2 and found >= set(column.given(3)) for found in codes)


def _distinct_names(header: Sequence[str]) -> list[str]:
    """Empty and repeated names get their column's number."""
    uses = Counter(header)
    return [
        name if name and uses[name] == 1 else f"{name} (column {j + 1})".strip()
        for j, name in enumerate(header)
    ]


def _with_patterns_split(sheet: Sheet) -> Sheet:
    """If the answers come as strings such as 0011, one column for each position."""
    candidates = [column for column in sheet.columns if not column.named_as_frequency]
    strings = next((column for column in candidates if _holds_patterns(column)), None)
    others = [column for column in candidates if column is not strings]
    if strings is None or (
        len(sheet.columns) > 2 and any(len(column.given(3)) == 2 for column in others)
    ):
        return sheet
    texts = [_pattern(value) for value in strings.values]
    n = max(map(len, texts))
    for place, text in enumerate(texts):
        if 0 < len(text) < n:
            line = sheet.lines[np.argmax(strings.rows == place)]
            raise ValueError(
                f"The pattern {quoted(text)} in line {line}"
                f" has {len(text)} answers, but others have {n}. If a spreadsheet dropped leading "
                "zeros, format the column as text."
            )
    check_feature_count(n)
    letters = np.array(texts, dtype=f"U{n}").view("U1").reshape(-1, n)
    rest = [column for column in sheet.columns if column is not strings]
    prefix = f"{strings.name} " if set(default_names(n)) & {column.name for column in rest} else ""
    if prefix and sheet.names == default_names(len(sheet.columns)):
        prefix, rest = "", [replace(c, name=f"(column {c.name[1:]})") for c in rest]
    split = []
    for name, position in zip(default_names(n), letters.T):
        values, places = np.unique(position, return_inverse=True)
        split.append(Column(prefix + name, values.tolist(), places.astype(np.int8)[strings.rows]))
    note = f"The strings in column {quoted(strings.name)} were split into {n} answers each."
    return replace(sheet, columns=(*split, *rest), notes=(*sheet.notes, note), string_length=n)


def _pattern(value: str) -> str:
    text = value.lower().replace(" ", "").lstrip("'")
    return "" if text in MISSING_MARKS else text


def _holds_patterns(column: Column) -> bool:
    letters: set[str] = set()
    longest = 0
    for text in map(_pattern, column.values):
        if not letters.issuperset(text):
            letters.update(text)
            if not any(letters <= codes | _PATTERN_MARKS for codes in _PATTERN_CODES):
                return False
        longest = max(longest, len(text))
    decimals = all(re.fullmatch(r"(\d\.0+)?", _pattern(value)) for value in column.values)
    return longest > 1 and not decimals
