"""A fast route through the long, plain part of a large text file."""

import io
from dataclasses import dataclass

from explorer.arrays import Integers

_HEAD_CHARACTERS = 2**16
_LEAST_CHARACTERS = 2**20


@dataclass(frozen=True, eq=False)
class Bulk:
    """The lines from character `start` on. Each column has its texts and rows' places there."""

    start: int
    first_line: int
    columns: list[tuple[list[str], Integers]]


def plain_bulk(text: str, separator: str, most_columns: int) -> Bulk | None:
    """None if the text is short, or if it has quotes, blank lines or uneven rows below its head."""
    start = text.find("\n", _HEAD_CHARACTERS) + 1
    if len(text) < _LEAST_CHARACTERS or not start or text.find('"', start) >= 0:
        return None
    import pyarrow as pa
    from pyarrow import csv

    data = text[start:].rstrip("\r\n").encode()
    width = data[: data.find(b"\n")].count(separator.encode()) + 1
    if width > most_columns:
        return None
    names = list(map(str, range(width)))
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=names, use_threads=False),
            csv.ParseOptions(delimiter=separator),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != data.count(b"\n") + 1:
        return None
    coded = (column.combine_chunks().dictionary_encode() for column in table.columns)
    line = len(io.StringIO(text[:start], newline=None).readlines()) + 1
    return Bulk(start, line, [(c.dictionary.to_pylist(), c.indices.to_numpy()) for c in coded])
