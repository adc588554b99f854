"""A Plotly figure with its text alternative, and its numbers.

Figures are plain dicts of NumPy arrays: Plotly's own classes take ten times as long to build.
Plotly reads some HTML in labels, so users' text in them must pass through `html.escape`.
"""

import base64
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape, unescape
from itertools import repeat
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.figures.glossary import terms_of_labels
from explorer.spreadsheet import csv_bytes, spreadsheet_cell

Trace = dict[str, Any]
Columns = Mapping[str, Sequence[Any] | Floats]

# For a trace that the page explains in words. Only an export's legend names it.
IN_CAPTION = {"meta": "in caption", "showlegend": True}


@dataclass(frozen=True, eq=False)
class Chart:
    """`name` is the stem of its files, `alt` says what it shows, and `columns` are its numbers.

    `quantity` says what those numbers are, where their headings do not. It may hold tags. `key`
    explains what the legend cannot, in short entries of our own HTML.

    An export has no page around it, so it adds plain text: a `full_title` if the title is too
    short, sentences on what is `given` (see given.py), and `notes` on marks that no legend names.
    """

    name: str
    title: str
    alt: str
    traces: list[Trace]
    layout: dict[str, Any]
    columns: Columns
    quantity: str = ""
    key: Sequence[str] = ()
    full_title: str = ""
    given: Sequence[str] = ()
    notes: Sequence[str] = ()

    def seen_from(self, azimuth: float, elevation: float) -> "Chart":
        """A chart in space with its camera in this direction, in degrees."""
        scene = self.layout["scene"]
        around, above = math.radians(azimuth), math.radians(elevation)
        level = math.cos(above)
        direction = np.array([level * math.cos(around), level * math.sin(around), math.sin(above)])
        eye = direction * math.hypot(*scene["camera"]["eye"].values())
        camera = scene["camera"] | {"eye": dict(zip("xyz", eye))}
        return replace(self, layout=self.layout | {"scene": scene | {"camera": camera}})

    def without_hover(self) -> "Chart":
        """A chart in space, less the values that its hover shows, a third of its bytes."""
        traces = [
            {
                name: own
                for name, own in trace.items()
                if name not in ("customdata", "hovertemplate")
            }
            | {"hoverinfo": "skip"}
            for trace in self.traces
        ]
        return replace(self, traces=traces)

    def figure(self) -> dict[str, Any]:
        heading = {"text": f"<b>{escape(self.title)}</b>", "x": 0, "xref": "container", "y": 1}
        heading |= {"yanchor": "top", "pad": {"t": 5, "l": 2}}
        if self.key:
            heading |= {"subtitle": {"text": " · ".join(self.key)}, "pad": {"t": 20, "l": 2}}
        axes = (self.layout.get(axis, {}).get("title", {}) for axis in ("xaxis", "yaxis"))
        labels = [*(t.get("name", "") for t in self.traces), *(t.get("text", "") for t in axes)]
        frame = {
            "meta": {"terms": terms_of_labels(labels)},
            "title": heading,
            "margin": {"l": 8, "r": 14, "t": 30, "b": 8},
            "legend": {"orientation": "h", "x": 0, "xref": "container", "y": 0, "yref": "container"}
            | {"yanchor": "bottom", "xanchor": "left", "tracegroupgap": 0},
            "dragmode": "turntable" if "scene" in self.layout else False,
        }
        return {"data": self.traces, "layout": frame | self.layout}

    def json(self) -> str:
        return figure_json(self.figure())

    def csv(self) -> bytes:
        columns: dict[str, Iterable[Any]] = dict(self.columns)
        if self.quantity:
            plain = re.sub("<[^>]*>", "", self.quantity.replace("<sub>", "_"))
            columns["quantity"] = repeat(unescape(plain))
        rows = [columns, *zip(*columns.values())]
        return csv_bytes(map(spreadsheet_cell, row) for row in rows)


def figure_json(content: Any) -> str:
    """JSON of anything that holds figures."""
    return json.dumps(content, default=_packed, separators=(",", ":"), ensure_ascii=False)


def _packed(value: Any) -> Any:
    """Arrays travel in about single precision, and long ones as base64."""
    array = np.asarray(value)
    if array.dtype.kind not in "fiu" or array.ndim == 0:
        return array.tolist()
    if array.size <= 64:
        return _shortened(array.tolist())
    if array.dtype.kind == "f":
        kind = "f4"
    elif array.min() < 0 or array.max() >= 2**16:
        kind = "i4"
    else:
        kind = "u1" if array.max() < 2**8 else "u2"
    data = base64.b64encode(array.astype(f"<{kind}").tobytes()).decode()
    return {"dtype": kind, "bdata": data, "shape": ",".join(map(str, array.shape))}


def _shortened(value: Any) -> Any:
    if isinstance(value, list):
        return [_shortened(item) for item in value]
    return float(f"{value:.8g}") if math.isfinite(value) else None
