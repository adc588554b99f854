"""Tables, headings and labels as HTML. Their contents are HTML, so escape users' text first."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal

from explorer.figures.glossary import term_attributes
from explorer.figures.palette import LINES

PAPER_LINK = (
    '<a href="https://www.jmlr.org/papers/v6/rusakov05a.html" target="_blank" rel="noreferrer">'
    "Asymptotic Model Selection for Naive Bayesian Networks</a>"
)


def tag(
    kind: Literal["exact", "estimated", "asymptotic", "upper bound", "best found", "not converged"],
) -> str:
    """Says what kind of number stands beside it."""
    return f'<span class="nb-tag" {term_attributes(kind)}>{kind}</span>'


def estimate_tag(converged: object) -> str:
    return tag("estimated" if converged else "not converged")


def unbroken(html: str) -> str:
    """A short formula that stays on one line."""
    return f'<span class="nb-whole">{html}</span>'


def line_key(style: str) -> str:
    """A sample of one of palette.LINES, which ties a formula to its curve."""
    line = LINES[style]
    if style == "refined":  # drawn as beads
        return f'<span class="nb-key nb-bead" style="color:{line["color"]}"></span>'
    dash = {"dash": "dashed", "dashdot": "dashed", "dot": "dotted"}.get(
        line.get("dash", ""), "solid"
    )
    return f'<span class="nb-key" style="border-top:3px {dash} {line["color"]}"></span>'


def table(header: Sequence[str] | None, rows: Iterable[Sequence[object]], label: str) -> str:
    """Each row starts with its own heading. A table that is too wide or long scrolls."""
    head = "".join(f'<th scope="col">{cell}</th>' for cell in header or ())
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
        for first, *rest in rows
    )
    return (
        f'<div class="nb-scroll" tabindex="0" role="group" aria-label="{escape(label)}">'
        f'<table class="nb-table">{head and f"<thead><tr>{head}</tr></thead>"}'
        f"<tbody>{body}</tbody></table></div>"
    )


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """For cells with LaTeX, which only Markdown typesets."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def value_list(values: Iterable[str], label: str) -> str:
    """Many short items that wrap, and scroll if need be."""
    items = "".join(f"<span>{value}</span>" for value in values)
    return (
        f'<div class="nb-row nb-scroll" tabindex="0" role="group" aria-label="{escape(label)}">'
        f"{items}</div>"
    )


def heading(html: str) -> str:
    return f'<h2 class="nb-heading">{html}</h2>'


def note(html: str) -> str:
    """Small print, which presentation mode hides."""
    return f'<p class="nb-note">{html}</p>'


def verdict(html: str) -> str:
    """A view's main result, in a box."""
    return f'<p class="nb-notice" role="status">{html}</p>'


def warning(html: str) -> str:
    """What to keep in mind about a result, in a box."""
    return f'<p class="nb-notice nb-warning" role="status">{html}</p>'


def notice_html(text: str, level: str = "info") -> str:
    """Plain text in a box. Unlike the others here, this escapes it."""
    role = "alert" if level == "error" else "status"
    return f'<p class="nb-notice nb-{level}" role="{role}">{escape(text)}</p>'
