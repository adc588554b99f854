"""The meaning of every symbol and term, from assets/glossary.toml, and how text points to it.

assets/web/glossary.js shows a marked term's meaning on hover, tap or focus.
"""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from explorer.paths import ASSETS

MARK = re.compile(r"\[\[([^][|]+)(?:\|([^][]+))?\]\]")


@dataclass(frozen=True)
class Term:
    """One term. The data file describes the fields."""

    section: str
    symbol: str
    meaning: str
    title: str = ""
    elsewhere: str = ""
    labels: Sequence[str] = ()

    @property
    def headword(self) -> str:
        return f"<b>{self.symbol}</b>" + (self.title and f": {self.title}")

    @property
    def definition(self) -> str:
        return self.meaning + (self.elsewhere and f" <small>Elsewhere: {self.elsewhere}</small>")


@cache
def entries() -> dict[str, Term]:
    sections = tomllib.loads((ASSETS / "glossary.toml").read_text(encoding="utf-8"))
    return {
        name: Term(section, **{"symbol": name} | fields)
        for section, terms in sections.items()
        for name, fields in terms.items()
    }


def explained(text: str) -> str:
    """Our own HTML or Markdown, with each [[name]] or [[name|other words]] made a term.

    Users' text must not pass through here: escape it, and join it to the result.
    """

    def term(mark: re.Match[str]) -> str:
        name, words = mark.groups()
        start = f'<span class="nb-term" {term_attributes(name)}>'
        return f"{start}{words or entries()[name].symbol}</span>"

    return MARK.sub(term, text)


def unmarked(text: str) -> str:
    """Our own HTML as plain text, with each mark's words alone."""
    words = MARK.sub(lambda mark: mark[2] or entries()[mark[1]].symbol, text)
    return re.sub("</?[a-z]+>", "", words)


def term_attributes(name: str) -> str:
    """What makes any element a term, such as a label in a drawing."""
    if name not in entries():
        raise KeyError(f"assets/glossary.toml has no term {name!r}.")
    return f'data-term="{name}" tabindex="-1"'


def terms_of_labels(labels: Iterable[str]) -> dict[str, str]:
    """The term that explains each of a chart's own labels, for its layout's `meta.terms`."""
    return {
        label: name
        for label in labels
        for start, name in _label_starts()
        if label.startswith(start)
    }


@cache
def _label_starts() -> list[tuple[str, str]]:
    return [(start, name) for name, entry in entries().items() for start in entry.labels]


def tips() -> dict[str, str]:
    """What the browser shows for each term."""
    return {
        name: f"<p>{entry.headword}</p><p>{entry.definition}</p>"
        for name, entry in entries().items()
    }


def glossary_html() -> str:
    """Every entry, by section."""
    parts = []
    for section, own in groupby(entries().values(), lambda entry: entry.section):
        rows = "".join(f"<dt>{entry.headword}</dt><dd>{entry.definition}</dd>" for entry in own)
        parts.append(f'<h2 class="nb-heading">{section}</h2><dl>{rows}</dl>')
    return f'<div class="nb-glossary">{"".join(parts)}</div>'
