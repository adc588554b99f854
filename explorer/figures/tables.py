"""Tables and labels as HTML. Cells are taken as HTML, so users' text in them must be escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal

from explorer.figures.palette import LINES


def tag(kind: Literal["exact", "estimated", "asymptotic", "upper bound"]) -> str:
    """Says what kind of number stands beside it."""
    return f'<span class="nb-tag">{kind}</span>'


def line_key(style: str) -> str:
    """A sample of one of palette.LINES, which ties a formula to its curve."""
    line = LINES[style]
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


def notice_html(text: str, level: str = "info") -> str:
    role = "alert" if level == "error" else "status"
    return f'<p class="nb-notice nb-{level}" role="{role}">{escape(text)}</p>'
