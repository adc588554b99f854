"""Shortening and sorting the names and text that users give."""

import re

_LONGEST_NUMBER = 60  # no name is longer


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def natural_order(name: str) -> tuple[str, str]:
    """A sorting key that puts X2 before X10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(_LONGEST_NUMBER), name), name
