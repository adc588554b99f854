"""The charts at each notch of a Play, and how they are laid out as the frames of a GIF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from explorer.figures.chart import Chart, Trace, figure_json
from explorer.figures.export.picture import (
    EDGE,
    EM,
    FONT,
    LEADING,
    SMALL,
    headed,
    plain_text,
    small_print,
    standing_alone,
    wrapped,
)
from explorer.figures.palette import GREY, IN_THE_DARK, TRUTH, translucent

PIXELS = 1280, 720
# These affect only the look. Lengths are in the pixels of picture.py.
_WIDTHS = {1: 800, 2: 960}  # of a frame, by the number of its charts
_SLIDER_HEIGHT, _SLIDER_TYPE, _TRACK_START = 36, 1.3 * EM, 300
_TITLE = 1.05 * EM


@dataclass(frozen=True)
class Shot:
    """The slider's `value` as plain text, and the view's verdict there as our own HTML."""

    value: str
    charts: Sequence[Chart]
    readout: str


@dataclass(frozen=True)
class Film:
    """`slider` is the plain name of what moves."""

    slider: str
    shots: Sequence[Shot]


def storyboard(film: Film) -> str:
    """JSON with each frame's figures and their places. Every part keeps its room throughout."""
    count = len(film.shots[0].charts)
    width = _WIDTHS[min(count, 2)]
    height, column = width * PIXELS[1] // PIXELS[0], width // count
    readouts = [wrapped(plain_text(shot.readout), EM, width) for shot in film.shots]
    prints = [wrapped(" ".join(small_print(shot.charts)), SMALL, width) for shot in film.shots]
    print_top = height - 0.6 * EDGE - LEADING * SMALL * max(map(len, prints))
    readout_top = print_top - 4 - LEADING * EM * max(map(len, readouts))
    charts = [[standing_alone(own.without_hover()) for own in shot.charts] for shot in film.shots]
    titles = [wrapped(own.title, _TITLE, column, bold=True) for row in charts for own in row]
    most, room = max(map(len, titles)), round(readout_top) - _SLIDER_HEIGHT - 2

    frames = []
    for place, shot in enumerate(film.shots):
        texts = [
            _text([f"<b>{film.slider}: {shot.value}</b>"], 0.6 * EDGE, _SLIDER_TYPE),
            _text(readouts[place], readout_top, EM),
            _text(prints[place], print_top, SMALL),
        ]
        shapes = _track(place / (len(film.shots) - 1), width)
        layers = [{"x": 0, "y": 0, "figure": _backdrop(texts, shapes, width, height)}]
        for k, chart in enumerate(charts[place]):
            title = wrapped(chart.title, _TITLE, column, bold=True)
            figure = headed(chart, title + [" "] * (most - len(title)), _TITLE, [], column, room)
            layers.append({"x": k * column, "y": _SLIDER_HEIGHT, "figure": figure})
        frames.append(layers)
    scale = PIXELS[0] / width
    return figure_json({"pixels": PIXELS, "scale": scale, "inDark": IN_THE_DARK, "frames": frames})


def _text(lines: Sequence[str], top: float, size: float) -> Trace:
    place = {"x": EDGE, "y": top, "xanchor": "left", "yanchor": "top", "align": "left"}
    look = {"font": {"size": size}, "showarrow": False, "borderpad": 0}
    return {"text": "<br>".join(lines) or " ", **place, **look}


def _track(share: float, width: int) -> list[Trace]:
    """The slider, with its thumb at this share of the way."""
    y, end = _SLIDER_HEIGHT / 2, width - 2 * EDGE
    x = _TRACK_START + share * (end - _TRACK_START)
    rail = {"type": "line", "x0": _TRACK_START, "y0": y, "y1": y}
    thumb = {"type": "circle", "x0": x - 7, "x1": x + 7, "y0": y - 7, "y1": y + 7}
    return [
        rail | {"x1": end, "line": {"color": translucent(GREY, 0.35), "width": 4}},
        rail | {"x1": x, "line": {"color": TRUTH, "width": 4}},
        thumb | {"fillcolor": TRUTH, "line": {"width": 0}},
    ]


def _backdrop(texts: list[Trace], shapes: list[Trace], width: int, height: int) -> dict[str, Any]:
    """A figure without data, whose coordinates are pixels from its top left corner."""
    layout = {
        "xaxis": {"visible": False, "range": [0, width]},
        "yaxis": {"visible": False, "range": [height, 0]},
        "margin": dict.fromkeys("lrtb", 0),
        **{"width": width, "height": height, "font": FONT, "annotations": texts, "shapes": shapes},
    }
    return {"data": [], "layout": layout}
