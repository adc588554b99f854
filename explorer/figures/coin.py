"""The coin's four pictures. Without `revealed`, each leaves out what answers its question."""

import math
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.coin.evidence import Tosses
from explorer.coin.shapes import band, class_ridge, class_shares, peak, ridge
from explorer.figures.chart import Chart, Trace
from explorer.figures.notation import counted, magnitude
from explorer.figures.palette import (
    ADJUSTED,
    COMPUTED,
    FIRST,
    GREY,
    LINES,
    SECOND,
    TRUTH,
    translucent,
)
from explorer.figures.space import scene_layout, segments, surface, trace_at

VIEWS = {"fair": "Fair or biased", "peak": "One coin", "ridge": "Two coins", "class": "Two tests"}

# The ridge is shaded where the likelihood is at least these shares of its best.
_HEIGHTS = (0.1, 0.5, 0.9)
_SLICES = 21
_TOPS = (0.36, 0.48, 1.15)  # of the first picture's axis, which holds still as long as it can
_WIDEST = 0.5  # no u is larger
_FAINT = {"color": GREY, "width": 1.5, "dash": "dot"}
_SHADED = {"mode": "lines", "line": LINES["computed"], "fillcolor": translucent(COMPUTED, 0.3)}


def coin_chart(view: str, tosses: Tosses, size: float, t: float, revealed: bool = True) -> Chart:
    """One of VIEWS. All but the first keep the tosses' share of heads at any `size`."""
    if view == "fair":
        return fair_or_biased_chart(tosses, revealed)
    if view == "class":
        return stack_chart(tosses.best_bias, t, revealed)
    draw = peak_chart if view == "peak" else ridge_chart
    return draw(tosses.best_bias, size, tosses.count, revealed)


def fair_or_biased_chart(tosses: Tosses, revealed: bool) -> Chart:
    bias = np.linspace(0, 1, 201)
    chance, best = tosses.chance(bias), float(tosses.chance(tosses.best_bias))
    fair, average = float(tosses.if_fair), float(tosses.if_any_bias)
    hover = "θ = %{x:.2f} gives %{y:.3f}<extra></extra>"
    curve = {"x": bias, "y": chance, "name": "Likelihood", "hovertemplate": hover, **_SHADED}
    traces: list[Trace] = [curve | {"fill": "tozeroy", "showlegend": False}]
    # The two models' labels stand on the side that the peak leaves free.
    is_right_free = tosses.best_bias <= 0.5
    dots = [("fair coin", 0.5, fair, FIRST, "left" if is_right_free else "right")]
    if tosses.best_bias != 0.5:
        dots.append(("best fit", tosses.best_bias, best, TRUTH, "auto"))
    labels = []
    for name, x, y, colour, anchor in dots:
        dot = {"mode": "markers", "marker": {"color": colour, "size": 11}, "cliponaxis": False}
        traces.append({"x": [x], "y": [y], "name": name, "hovertemplate": hover, **dot})
        labels.append(_label(name, x, y, anchor))
    if revealed:
        line = {"color": SECOND, "width": 3, "dash": "dash"}
        traces.append(_outline(np.array([[0, 1], [average, average]]), "any bias", line))
        end, anchor = (1, "right") if is_right_free else (0, "left")
        labels.append(_label("any bias", end, average, anchor, above=average > fair))
    top = next(top for top in _TOPS if best < 0.9 * top)
    layout = {
        "xaxis": _unit_axis("the coin’s bias θ, its chance of heads"),
        "yaxis": {"title": {"text": "likelihood", "standoff": 6}, "range": [0, top]},
        "annotations": labels,
        "showlegend": False,
    }
    title = f"The chance of {counted(tosses.heads, 'head')} in {tosses.count} tosses"
    alt = f"It is {best:.3f} at the best bias, and {fair:.3f} for a fair coin."
    alt += f" Its average over all biases is {average:.3f}." * revealed
    return Chart(
        "fair-or-biased",
        title,
        alt,
        traces,
        layout,
        {"θ": bias, "likelihood": chance},
        notes=["The curve is the chance at each bias."]
        + ["The dashed line is its average over all biases."] * revealed,
    )


def peak_chart(share: float, size: float, first_size: float, revealed: bool) -> Chart:
    """The peak at `first_size` stays as an outline."""
    bias, height = peak(share, size)
    hover = "θ = %{x:.4f} has %{y:.3f} of the best<extra></extra>"
    curve = {"x": bias, "y": height, "name": f"N = {magnitude(size)}", "hovertemplate": hover}
    traces = [curve | _SHADED | {"fill": "tozeroy"}]
    if size != first_size:
        traces.append(_outline(peak(share, first_size), f"N = {magnitude(first_size)}", _FAINT))
    if revealed:
        left, right = share + np.array([-0.5, 0.5]) / math.sqrt(size)
        box = np.array([[left, left, right, right], [0, 1, 1, 0]])
        traces.append(_outline(box, "BIC’s area, 1/√N", LINES["bic"] | {"width": 2}))
    layout = {
        "xaxis": _unit_axis("the coin’s bias θ"),
        "yaxis": {"title": {"text": "likelihood ÷ its best", "standoff": 6}, "range": [0, 1.05]},
        "showlegend": True,
    }
    title = f"The likelihood at N = {magnitude(size)}"
    alt = f"It has one peak, at θ = {share:g}, which narrows as the tosses grow in number."
    return Chart(
        "peak",
        title,
        alt,
        traces,
        layout,
        {"θ": bias, "likelihood ÷ its best": height},
        full_title=f"One coin: the likelihood at N = {magnitude(size)}",
        given=[f"{share:.0%} of the N tosses are heads."],
    )


def ridge_chart(share: float, size: float, first_size: float, revealed: bool) -> Chart:
    """The band at `first_size` stays as an outline."""
    shade = {"mode": "none", "fill": "toself", "fillcolor": translucent(COMPUTED, 0.28)}
    traces = [
        trace_at(band(share, size, height), **shade, hoverinfo="skip", name="Good fits")
        | {"showlegend": height == _HEIGHTS[0]}
        for height in _HEIGHTS
    ]
    p, q = crest = ridge(share)
    hover = f"%{{x:.2f}} × %{{y:.2f}} = {share:g}<extra></extra>"
    best = {"mode": "lines", "line": {"color": ADJUSTED, "width": 2}, "hovertemplate": hover}
    traces.append(trace_at(crest, **best, name=f"Best fits: p·q = {share:g}"))
    if size != first_size:
        edge = band(share, first_size, _HEIGHTS[0])
        traces.append(_outline(edge, f"N = {magnitude(first_size)}", _FAINT))
    if revealed:
        turn = np.linspace(0, 2 * np.pi, 61)
        disc = math.sqrt(share) + np.array([np.cos(turn), np.sin(turn)]) / math.sqrt(np.pi * size)
        traces.append(_outline(disc, "BIC’s area, 1/N", LINES["bic"] | {"dash": "solid"}))
    layout = {
        "xaxis": _unit_axis("the first coin’s bias p"),
        "yaxis": _unit_axis("the second coin’s bias q") | {"range": [0, 1.04]},
        "showlegend": True,
    }
    title = f"The biases that fit well at N = {magnitude(size)}"
    shades = ", ".join(f"{height:.0%}" for height in _HEIGHTS)
    alt = (
        f"They form a band along the curve p·q = {share:g}, from one edge of the square to another."
    )
    return Chart(
        "ridge",
        title,
        alt,
        traces,
        layout,
        {"p": p, "q": q},
        full_title=f"Two coins: the biases that fit well at N = {magnitude(size)}",
        given=[f"Both coins show heads in {share:.0%} of the N tosses."],
        notes=[f"The shades are where the likelihood is at least {shades} of its best."]
        + [f"The dotted lines bound the palest at N = {magnitude(first_size)}."]
        * (size != first_size),
    )


def stack_chart(share: float, t: float, revealed: bool) -> Chart:
    """The best fits of the hidden class: the ridge at this t, and the sheet of all such ridges."""
    corners = np.array([[t] * 5, [0, _WIDEST, _WIDEST, 0, 0], [0, 0, _WIDEST, _WIDEST, 0]])
    traces = [_outline(corners, "", {"color": GREY, "width": 2}) | {"showlegend": False}]
    shown = [class_ridge(share, t)]
    hover = "t = %{x:.2f}, u₁ = %{y:.2f}, u₂ = %{z:.2f}<extra></extra>"
    if revealed:
        shown += [class_ridge(share, own) for own in np.linspace(*class_shares(share), _SLICES)]
        traces.append(surface(np.stack(shown[1:], axis=1), ADJUSTED, 0.35, hovertemplate=hover))
        traces.append(_outline(segments(shown[1:]), "At other t", {"color": ADJUSTED, "width": 3}))
    line = {"color": TRUTH, "width": 8}
    traces.append(
        trace_at(
            shown[0], mode="lines", line=line, hovertemplate=hover, name=f"The ridge at t = {t:g}"
        )
    )
    least, most = class_shares(share)
    axes = [
        {"title": {"text": "t"}, "range": [min(least, 0.15), max(most, 0.85)], "dtick": 0.2},
        *({"title": {"text": name}, "range": [0, _WIDEST], "dtick": 0.2} for name in ("u₁", "u₂")),
    ]
    layout = scene_layout(axes, eye=(-1.1, -1.5, 0.6), shape=(1.5, 1, 1)) | {"showlegend": True}
    alt = "At each share t of healthy patients, they form a ridge on which u₁·u₂ is constant."
    alt += " The ridges stack up to a sheet." * revealed
    columns = dict(zip(("t", "u₁", "u₂"), np.hstack(shown)))
    title = "The best fits with positive strengths"
    return Chart(
        "stack",
        title,
        alt,
        traces,
        layout,
        columns,
        full_title="Two tests and a hidden class: the best fits with positive strengths",
        given=[f"The tests disagree in {share:.0%} of the cases."],
        notes=[
            "t is the share of class 1, and uᵢ = (aᵢ − bᵢ)/2 the strength of test i.",
            f"The grey frame is the slice t = {t:g}.",
            *["The ridges stack up to the green sheet."] * revealed,
        ],
    )


def _unit_axis(title: str) -> dict[str, Any]:
    return {"title": {"text": title, "standoff": 4}, "range": [0, 1], "dtick": 0.2}


def _outline(points: Floats, name: str, line: dict[str, Any]) -> Trace:
    return trace_at(points, mode="lines", line=line, name=name, hoverinfo="skip")


def _label(name: str, x: float, y: float, anchor: str, above: bool = True) -> dict[str, Any]:
    """A name with its height. An "auto" anchor centres it, unless it is near an edge."""
    if anchor == "auto":
        anchor = "left" if x < 0.2 else "right" if x > 0.8 else "center"
    across = {"xanchor": anchor, "xshift": {"left": 6, "center": 0, "right": -6}[anchor]}
    up = {"yanchor": "bottom", "yshift": 4} if above else {"yanchor": "top", "yshift": -2}
    return {"text": f"{name}: {y:.3f}", "x": x, "y": y, "showarrow": False, **across, **up}
