"""Results as CSV text in which users' text stays text."""

import re

import pandas as pd

_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


def csv_text(frame: pd.DataFrame) -> str:
    """A text that a spreadsheet would run as a formula gets an apostrophe in front."""
    safe = frame.rename(columns=_as_text)
    for j, kind in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(j, safe.iloc[:, j].map(_as_text))
    return safe.to_csv(index=False, lineterminator="\n")


def _as_text(cell: object) -> object:
    """Where semicolons or tabs separate fields, a formula could also start after one of those."""
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
