"""What every chart against the sample size N shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import IN_CAPTION, Chart, Trace
from explorer.figures.notation import estimate, magnitude, power_of_ten
from explorer.figures.palette import GREY, LINES, PAPER, PINS, TRUTH, translucent

# Two dashed lines that are the same take turns, in these patterns of one period.
_TURNS = ("9px,13px", "0px,11px,9px,2px")
_THIN = {"mode": "lines", "legendgroup": "samples", "showlegend": False}
_THIN_WIDTH = 1.1
_PIN_STYLES = {f"pin {place}": (place, *look) for place, look in enumerate(PINS)}


@dataclass(frozen=True)
class Curve:
    """Values at each size, in a style of palette.LINES or "pin 0", "pin 1" and so on.

    With errors, it gets a band of two. `sizes` is for a curve that has only some of the chart's.
    One that is `in_caption` is named under the chart on the page, and in the legend of exports.
    One with a `seed` is that sample's: it is thin, and has no band and no entry of its own.
    """

    name: str
    style: str
    values: Floats
    errors: Floats | None = None
    sizes: Floats | None = None
    in_caption: bool = False
    seed: int | None = None


def size_axis(low: float, high: float) -> dict[str, Any]:
    first, last = np.log10([low, high])
    ticks = range(int(np.ceil(first)), int(last + 1e-9) + 1, 2 if last - first > 8 else 1)
    return {
        "type": "log",
        "title": {"text": "sample size N", "standoff": 4},
        "range": [first, last],
        "tickvals": [10.0**tick for tick in ticks],
        "ticktext": [power_of_ten(tick) for tick in ticks],
        "tickangle": 0,
    }


def symmetric(values: Floats) -> Floats:
    """Places on a scale that is linear near 0, and logarithmic to either side."""
    return np.asarray(np.arcsinh(values) / np.log(10))


def chart_against_size(
    name: str,
    title: str,
    alt: str,
    sizes: Floats,
    curves: Sequence[Curve],
    label: str,
    limits: tuple[float, float] | None = None,
    chosen: float | None = None,
    symmetric_log: bool = False,
    shapes: Sequence[dict[str, Any]] = (),
    annotations: Sequence[dict[str, Any]] = (),
) -> Chart:
    """Curves on a vertical axis called `label`, with a marker at the `chosen` N.

    The axis holds still at `limits`. It gives way, in coarse steps, only to keep an estimated curve
    in view.
    """
    place = symmetric if symmetric_log else np.asarray
    bands: list[Trace] = []
    lines: list[Trace] = []
    # A sample's sizes are whole numbers, so it has rows of its own.
    rows = np.unique(np.concatenate([sizes, *(c.sizes for c in curves if c.sizes is not None)]))
    columns: dict[str, Any] = {"N": rows}
    for rank, curve in enumerate(curves):
        own = sizes if curve.sizes is None else curve.sizes
        errors = np.zeros_like(own) if curve.errors is None else curve.errors
        look = _look(curve, own, curves)
        heading = curve.name + f", seed {curve.seed}" * (curve.seed is not None)
        columns[heading] = _spread(curve.values, own, rows)
        if curve.errors is not None:
            columns[f"{heading}: standard error"] = _spread(errors, own, rows)
        if curve.errors is not None and curve.seed is None:
            edges = np.concatenate([curve.values + 2 * errors, (curve.values - 2 * errors)[::-1]])
            around, known = np.concatenate([own, own[::-1]]), np.isfinite(edges)
            band = {"x": around[known], "y": place(edges[known]), "mode": "none", "fill": "toself"}
            band["fillcolor"] = translucent(look["line"]["color"], 0.25)
            bands.append(band | {"hoverinfo": "skip", "showlegend": False})
        text = [
            f"{estimate(value, error)} at N = {magnitude(size)}" if np.isfinite(value) else ""
            for size, value, error in zip(own, curve.values, errors)
        ]
        trace = {"x": own, "y": place(curve.values), "name": heading, "text": text}
        hover = f"{heading}: %{{text}}<extra></extra>"
        trace |= IN_CAPTION if curve.in_caption else {}
        lines.append(trace | look | {"hovertemplate": hover, "legendrank": rank})
    # Where lines meet, the computed one covers the thinner ones, and only beads lie on top of it.
    ranks = {"computed": 1, "refined": 2, "tempered": 2}
    layers = [ranks.get(curve.style, 0) if curve.seed is None else -1 for curve in curves]
    traces = bands + [lines[k] for k in np.argsort(layers, kind="stable")]
    if seeds := sorted({curve.seed for curve in curves if curve.seed is not None}):
        entry = {"x": [None], "y": [None], "name": "Samples", "showlegend": True}
        traces.append(_THIN | entry | {"line": {"color": GREY, "width": _THIN_WIDTH}})

    axis: dict[str, Any] = {"title": {"text": label, "standoff": 6}}
    if limits is not None:
        low, high = place(np.array(limits, dtype=float))
        estimated = [place(curve.values) for curve in curves if curve.errors is not None]
        step, drawn = (high - low) / 4, np.concatenate([[low], *estimated])
        below, above = np.ceil(
            np.maximum([low - np.nanmin(drawn), np.nanmax(drawn) - high], 0) / step
        )
        axis["range"] = [low - below * step, high + above * step]
    if symmetric_log:
        axis |= _symmetric_ticks(max(np.nanmax(np.abs(curve.values)) for curve in curves))
        axis["tickvals"] = place(axis["tickvals"])
    marker: Trace = {"type": "line", "x0": chosen, "x1": chosen, "yref": "paper", "y0": 0, "y1": 1}
    marker |= {"line": {"color": TRUTH, "width": 1.5}}
    marker["name"] = f"N = {magnitude(chosen or 0)}"  # an export writes it above the line
    layout = {
        "xaxis": size_axis(rows[0], rows[-1]),
        "yaxis": axis,
        "hovermode": "closest",
        "showlegend": True,
        "shapes": [*shapes, *([marker] if chosen else [])],
        "annotations": list(annotations),
    }
    is_estimated = any(np.nansum(curve.errors) for curve in curves if curve.errors is not None)
    notes = ["A band around a curve spans ±2 standard errors."] * is_estimated
    if seeds:
        which = f"seed{'s' * (len(seeds) > 1)} {', '.join(map(str, seeds))}"
        notes.append(f"Each thin line is instead a growing sample from the truth ({which}).")
    return Chart(name, title, alt, traces, layout, columns, quantity=label, notes=notes)


def _look(curve: Curve, sizes: Floats, curves: Sequence[Curve]) -> Trace:
    """A style in which the curve can be told from any other that it runs along."""
    if curve.style in _PIN_STYLES:
        place, colour, symbol = _PIN_STYLES[curve.style]
        marked = np.arange(len(sizes)) % len(PINS) == place  # so that pins take turns too
        marker = {"symbol": symbol, "size": 9 * marked, "opacity": 1, "line": {"width": 0}}
        line = {"color": colour, "width": 2.5}
        return {"mode": "lines+markers", "line": line, "marker": marker, "cliponaxis": False}
    line = LINES[curve.style]
    if curve.seed is not None:
        return _THIN | {"line": {"color": line["color"], "width": _THIN_WIDTH}, "opacity": 0.65}
    if curve.style == "computed":
        return {"mode": "lines", "line": line, "uid": "trailing"}  # it leaves a trail during Play
    if curve.style == "refined":
        is_decade = np.isclose(np.log10(sizes), np.log10(sizes).round())
        rim = {"color": line["color"], "width": 1.8}
        beads = {"size": 7 * is_decade, "color": PAPER, "opacity": 1, "line": rim}
        return {"mode": "markers", "line": line, "marker": beads, "cliponaxis": False}
    twins = [
        other.style
        for other in curves
        if other.style in ("bic", "adjusted")
        and other.seed is None
        and len(other.values) == len(curve.values)
        and np.allclose(other.values[1:], curve.values[1:], rtol=1e-12, equal_nan=True)
    ]
    if len(twins) == 2 and curve.style in twins:
        line = line | {"dash": _TURNS[twins.index(curve.style)], "width": LINES["bic"]["width"]}
    return {"mode": "lines", "line": line}


def _spread(values: Floats, own: Floats, sizes: Floats) -> list[float | str]:
    """A column for all the sizes, which is blank where the curve has no value."""
    known = dict(zip(own, values))
    return [known.get(size, "") for size in sizes]


def _symmetric_ticks(largest: float) -> dict[str, Any]:
    powers = range(14) if largest < 1e4 else range(2, 14, 2)
    values = np.array([0, *(sign * 10.0**power for power in powers for sign in (1, -1))])
    labels = ["0", *(sign + power_of_ten(power) for power in powers for sign in ("", "−"))]
    return {"tickvals": values, "ticktext": labels}
