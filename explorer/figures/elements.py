"""What the browser's scripts get in order to draw a chart or a piece of our own HTML."""

from typing import Any

from explorer.figures.chart import Chart
from explorer.figures.palette import IN_THE_DARK

# It has a "kind", and a "key" under which it is redrawn in place.
Element = dict[str, Any]


def chart_element(key: str, drawn: Chart | None, height: int = 360, caption: str = "") -> Element:
    """`caption` is our own HTML. Without a chart, the element fades the last one."""
    element: Element = {"kind": "chart", "key": key, "height": height, "inDark": IN_THE_DARK}
    element |= {"camera": None, "clickable": False, "tools": ""}
    if drawn is None:
        return element
    entries = "".join(f"<li>{entry}</li>" for entry in drawn.key)
    element |= {"name": drawn.name, "figure": drawn.json(), "alt": drawn.alt, "title": drawn.title}
    return element | {"foot": (entries and f"<ul>{entries}</ul>") + caption}


def markup_element(key: str, html: str) -> Element:
    """Users' text in it must be escaped."""
    return {"kind": "markup", "key": key, "html": html, "refused": {}}
