"""The published tables that come with the app."""

import json
from dataclasses import dataclass
from functools import cache

from explorer.data.table import Table
from explorer.paths import ASSETS


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    description: str
    credit: str
    table: Table


@cache
def examples() -> tuple[Example, ...]:
    entries = json.loads((ASSETS / "examples" / "tables.json").read_text(encoding="utf-8"))
    return tuple(
        Example(
            entry["name"],
            entry["title"],
            entry["description"],
            entry["credit"],
            Table.from_counts(entry["counts"], entry["features"]),
        )
        for entry in entries
    )
