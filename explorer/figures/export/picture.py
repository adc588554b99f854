"""A chart as a figure that stands alone, in a frame of a fixed size.

Lengths are in the pixels that all charts are designed in, where type is `EM` high. A picture is
scaled as a whole, so its frame's width decides how large its type comes out.
"""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape, unescape
from typing import Any

from explorer.figures.chart import IN_CAPTION, Chart, Trace

EM = 13
# These affect only the look.
_TITLE, _SMALL = 1.25 * EM, 0.84 * EM  # sizes of type
_LEADING = 1.3  # Plotly's own, as a multiple of the type's size
_LETTER = {_TITLE: 0.56, _SMALL: 0.49}  # the mean width of a letter, likewise
_EDGE = 10
_GLUE = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Format:
    """A frame, the width in inches at which it is meant to be shown, and the pixels of its PNG."""

    width: int
    height: int
    inches: float
    pixels: int

    @property
    def points(self) -> float:
        """The size of its type when it is shown so."""
        return EM / self.width * self.inches * 72


FORMATS = {
    "slide": Format(688, 387, 40 / 3, 1920),
    "paper": Format(736, 529, 160 / 25.4, 1890),  # 300 dpi
}


def standing_alone(chart: Chart) -> Chart:
    """With its full title, every mark in its legend, and a label on the line at the chosen N."""
    traces = [
        {name: own for name, own in trace.items() if name != "meta"} for trace in chart.traces
    ]
    has_more = any(trace.get("meta") == IN_CAPTION["meta"] for trace in chart.traces)
    layout = dict(chart.layout)
    if has_more:
        layout["showlegend"] = True
    if lines := [shape for shape in layout.get("shapes", ()) if "name" in shape]:
        # The label is a shape's, which unlike an annotation has its x in the axis's own units.
        layout["shapes"] = [*layout["shapes"], *map(_label, lines)]
        layout["margin"] = chart.figure()["layout"]["margin"] | {"t": 24 + 1.5 * EM}
    return replace(chart, title=chart.full_title or chart.title, traces=traces, layout=layout)


def _label(line: Trace) -> Trace:
    label = {"text": line["name"], "textposition": "top center", "yanchor": "bottom", "padding": 1}
    place = {name: line[name] for name in ("x0", "x1", "yref", "y0", "y1")}
    return place | {"type": "rect", "line": {"width": 0}, "label": label}


def picture(chart: Chart, width: int, height: int) -> dict[str, Any]:
    """The Plotly figure. The frame grows downwards if the words would crowd out the chart."""
    alone = standing_alone(chart)
    key = [unescape(re.sub("<[^>]*>", "", entry.replace("</b>", ":"))) for entry in alone.key]
    paragraphs = " ".join(alone.given), " ".join([*alone.notes, "; ".join(key) + "." * bool(key)])
    title, depth = heading(alone.title, paragraphs, width)
    layout = alone.figure()["layout"]
    del layout["meta"]
    margin = layout["margin"]
    sides = {"l": margin["l"] + 4, "r": margin["r"] + 18, "t": depth + margin["t"] - 24}
    legend = layout["legend"] | {"traceorder": "grouped", "tracegroupgap": 0, "x": 0.005}
    if "scene" in layout:
        sides |= {"l": _EDGE, "r": _EDGE}
        legend["itemsizing"] = "constant"  # a dot of the cloud would be too small to see
    layout |= {"title": title, "margin": margin | sides, "legend": legend, "width": width}
    layout["height"] = max(height, round(depth + 0.65 * height))
    # Plotly gives all entries of a legend the width of the longest, unless they are in groups.
    data = [{"legendgroup": str(place)} | trace for place, trace in enumerate(alone.traces)]
    return {"data": data, "layout": layout}


def heading(title: str, paragraphs: Iterable[str], width: int) -> tuple[dict[str, Any], float]:
    """Plotly's `title` for this plain text, and how far down it reaches."""
    large = _wrapped(title, _TITLE, width)
    small = [line for paragraph in paragraphs for line in _wrapped(paragraph, _SMALL, width)]
    settings = {
        "text": "<br>".join(f"<b>{line}</b>" for line in large),
        "font": {"size": _TITLE},
        "subtitle": {"text": "<br>".join(small), "font": {"size": _SMALL}},
        **{"xref": "container", "x": 0, "xanchor": "left", "y": 1, "yanchor": "top"},
        "pad": {"l": _EDGE, "t": _EDGE + _TITLE * bool(small or large[1:])},
    }
    return settings, _EDGE + _LEADING * (len(large) * _TITLE + len(small) * _SMALL) + 6


def _wrapped(text: str, size: float, width: int) -> list[str]:
    """Lines of Plotly's markup. An equation is not broken at its sign."""
    joined = re.sub(" ([=≈~]) ", rf"{_GLUE}\1{_GLUE}", text)
    letters = int((width - 2 * _EDGE) / (_LETTER[size] * size))
    lines = textwrap.wrap(joined, letters, break_on_hyphens=False)
    return [as_markup(line.replace(_GLUE, " ")) for line in lines]


def as_markup(text: str) -> str:
    """A chart's plain words, for Plotly or a page."""
    return escape(text, quote=False).replace("N·f_Y", "N·f<sub>Y</sub>")
