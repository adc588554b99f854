"""A chart as a figure that stands alone, in a frame of a fixed size.

Lengths are in the pixels that all charts are designed in, where type is `EM` high. A picture is
scaled as a whole, so its frame's width decides how large its type comes out.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape, unescape
from typing import Any
from unicodedata import decomposition, east_asian_width

from explorer.figures.chart import IN_CAPTION, Chart, Trace

EM = 13
# A picture cannot hold the page's own font. These three have the same widths.
FONT = {"family": "Arial, Helvetica, 'Liberation Sans', sans-serif", "size": EM}
# These affect only the look.
_TITLE, SMALL = 1.25 * EM, 0.84 * EM  # sizes of type
LEADING = 1.3  # Plotly's own, as a multiple of the type's size
_BOLD = 1.1  # how much wider it is
EDGE, _AXIS_ROOM = 10, 66
_OWN_TITLE = 24  # the part of a chart's top margin that is for its short title
_LEAST_SHARE = 0.65  # of a frame's height that is left to the chart
_NEAR_END = 0.1  # of an axis, where a centred label could stick out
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

    @property
    def svg_pixels(self) -> int:
        return round(96 * self.inches)


FORMATS = {
    "slide": Format(688, 387, 40 / 3, 1920),
    "paper": Format(736, 529, 160 / 25.4, 1890),  # 300 dpi
}


def standing_alone(chart: Chart) -> Chart:
    """With its full title, every mark in its legend, and a label on the line at the chosen N."""
    # Plotly gives all entries of a legend the width of the longest, unless they are in groups.
    traces = [
        {"legendgroup": str(place)} | {name: own for name, own in trace.items() if name != "meta"}
        for place, trace in enumerate(chart.traces)
    ]
    has_more = any(trace.get("meta") == IN_CAPTION["meta"] for trace in chart.traces)
    layout, frame = dict(chart.layout), chart.figure()["layout"]
    layout["legend"] = frame["legend"] | {"traceorder": "grouped", "tracegroupgap": 0, "x": 0.005}
    if "scene" in layout:
        layout["legend"]["itemsizing"] = "constant"  # a dot of the cloud would be too small to see
    if has_more:
        layout["showlegend"] = True
    if lines := [shape for shape in layout.get("shapes", ()) if "name" in shape]:
        labels = [_label(line, layout["xaxis"]) for line in lines]
        layout["annotations"] = [*layout.get("annotations", ()), *labels]
        layout["margin"] = frame["margin"] | {"t": _OWN_TITLE + 1.5 * EM}
    return replace(chart, title=chart.full_title or chart.title, traces=traces, layout=layout)


def _label(line: Trace, axis: dict[str, Any]) -> Trace:
    """Above the line, and within the plot's width. The axis is logarithmic."""
    place, (low, high) = math.log10(line["x0"]), axis["range"]
    share = (place - low) / ((high - low) or 1)
    anchor = "left" if share < _NEAR_END else "right" if share > 1 - _NEAR_END else "center"
    above = {"yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False}
    return {"text": line["name"], "x": place, "xanchor": anchor, **above}


def picture(chart: Chart, width: int, height: int) -> dict[str, Any]:
    """The Plotly figure. The frame grows downwards if the words would crowd out the chart."""
    alone = standing_alone(chart)
    title = wrapped(alone.title, _TITLE, width, bold=True)
    small = [line for text in small_print([chart]) for line in wrapped(text, SMALL, width)]
    least = round(_depth(title, _TITLE, small) + _LEAST_SHARE * height)
    return headed(alone, title, _TITLE, small, width, max(height, least))


def headed(
    chart: Chart, title: Sequence[str], size: float, small: Sequence[str], width: int, height: int
) -> dict[str, Any]:
    """The figure under these lines of a title in type of this size, and of small print."""
    layout = chart.figure()["layout"]
    del layout["meta"]
    layout["title"] = {
        "text": "<br>".join(f"<b>{line}</b>" for line in title),
        "font": {"size": size},
        # Plotly sets a single line lower than the first of several.
        "subtitle": {
            "text": "<br>".join([*small, *[" "] * (len(small) == 1)]),
            "font": {"size": SMALL},
        },
        **{"xref": "container", "x": 0, "xanchor": "left", "y": 1, "yanchor": "top"},
        "pad": {"l": EDGE, "t": EDGE + 0.75 * size * (len(title) > 1)},
    }
    margin = layout["margin"]
    top = _depth(title, size, small) + margin["t"] - _OWN_TITLE
    if layout.get("xaxis2", {}).get("side") == "top":  # Plotly would make no room for its labels
        top += 1.5 * EM
    if "scene" in layout:
        layout["margin"] = {"l": EDGE, "r": EDGE, "t": top + 4, "b": EDGE}
    else:  # Plotly's own margin would put an axis's title on the very edge
        left = _AXIS_ROOM if "title" in layout.get("yaxis", {}) else EDGE
        layout["margin"] = margin | {"l": max(margin["l"], left), "r": margin["r"] + 8, "t": top}
    return {
        "data": chart.traces,
        "layout": layout | {"width": width, "height": height, "font": FONT},
    }


def _depth(title: Sequence[str], size: float, small: Sequence[str]) -> float:
    return EDGE + LEADING * (len(title) * size + len(small) * SMALL) + 6 * bool(small)


def small_print(charts: Sequence[Chart]) -> tuple[str, str]:
    """What is given, and what the marks mean. A sentence that two charts share comes once."""
    keys = ("; ".join(entry.replace("</b>", ":") for entry in chart.key) for chart in charts)
    notes = [note for chart in charts for note in chart.notes]
    notes += [f"{plain_text(key)}." for key in keys if key]
    given = [sentence for chart in charts for sentence in chart.given]
    return " ".join(dict.fromkeys(given)), " ".join(dict.fromkeys(notes))


def plain_text(html: str) -> str:
    """Our own HTML on one line. A number's tag stands in brackets."""
    html = re.sub('<span class="nb-tag[^>]*>(.*?)</span>', r"(\1)", html)
    return unescape(re.sub("<[^>]*>", "", re.sub("<br>|</p>", " ", html))).strip()


def wrapped(text: str, size: float, width: int, bold: bool = False) -> list[str]:
    """Plain text as lines of Plotly's markup. An equation is not broken at its sign."""
    room, used = (width - 2 * EDGE) / (size * (_BOLD if bold else 1)), 0.0
    lines = [""]
    # A word that is too long for any line comes in pieces.
    for word in re.findall(r"[^ ]{1,40} *", re.sub(" ([=≈~]) ", rf"{_GLUE}\1{_GLUE}", text)):
        length = sum(map(_letter_width, word))
        if used and used + length > room:
            lines, used = [*lines, ""], 0.0
        lines[-1] += word.replace(_GLUE, " ")
        used += length
    return [as_markup(line.strip()) for line in lines if line.strip()]


def _letter_width(letter: str) -> float:
    """About that of Arial, as a multiple of the type's size."""
    if letter in "mwMW—→…%" or east_asian_width(letter) == "W":
        return 0.95
    if letter in f" {_GLUE}.,:;|/()’fijlrtI·" or decomposition(letter).startswith("<su"):
        return 0.31
    return 0.72 if letter.isupper() else 0.56


def as_markup(text: str) -> str:
    """A chart's plain words, for Plotly or a page."""
    return escape(text, quote=False).replace("N·f_Y", "N·f<sub>Y</sub>")
