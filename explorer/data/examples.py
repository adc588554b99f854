"""The published tables that come with the app."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

from explorer.data.table import Table
from explorer.paths import ASSETS


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    description: str
    credit: str
    features: tuple[str, ...]
    counts: tuple[int, ...]
    levels: list[list[str]] | None = None  # each feature's answers, unless they are 0 and 1

    @cached_property
    def table(self) -> Table:
        return Table.from_counts(self.counts, self.features, self.levels)


@cache
def examples() -> tuple[Example, ...]:
    entries = json.loads((ASSETS / "examples" / "tables.json").read_text(encoding="utf-8"))
    return tuple(
        Example(**entry | {name: tuple(entry[name]) for name in ("features", "counts")})
        for entry in entries
    )
