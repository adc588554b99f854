"""Cells for CSV files, in which users' text stays text."""

import re
from typing import Any

# Where semicolons or tabs separate fields, a formula could also start after one of those.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


def spreadsheet_cell(value: Any) -> Any:
    """A gap for NaN, and an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return "" if value != value else value
