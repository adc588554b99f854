"""Results as CSV text."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from explorer.spreadsheet import spreadsheet_cell


def csv_text(frame: pd.DataFrame) -> str:
    safe = frame.rename(columns=spreadsheet_cell)
    for j, kind in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(j, safe.iloc[:, j].map(spreadsheet_cell))
    return safe.to_csv(index=False, lineterminator="\n")


def csv_file(make_frame: Callable[..., pd.DataFrame], *arguments: Any) -> bytes:
    """With a byte order mark, without which Excel garbles column names that are not ASCII."""
    return csv_text(make_frame(*arguments)).encode("utf-8-sig")
