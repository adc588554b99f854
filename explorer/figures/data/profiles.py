"""The classes of a fit: how likely each answer is in each, with posterior intervals."""

from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.data.classes.intervals import Intervals
from explorer.data.fitting.search import Fit
from explorer.data.table import Table
from explorer.figures.chart import Chart, Trace
from explorer.figures.data.notation import feature_axis, fit_given, plotted
from explorer.figures.glossary import explained
from explorer.figures.palette import CLASSES, GREY, translucent
from explorer.figures.tables import note, tag
from explorer.figures.tables import table as table_html
from explorer.text import short_labels, shortened

Answer = tuple[int, int]  # a feature, and one of its values

_ROOMY = 30  # answers, beyond which the marks shrink
_LABELLED = 48  # answers, beyond which only the hover names them


def shown_answers(table: Table) -> list[Answer]:
    """In a binary table each feature's yes tells all. Otherwise every answer is shown."""
    if table.is_binary:
        return [(i, 1) for i in range(table.n)]
    return [(i, value) for i, levels in enumerate(table.levels) for value in range(levels)]


def profile_chart(table: Table, fit: Fit, intervals: Intervals | None = None) -> Chart:
    answers = shown_answers(table)
    events = [table.event(*answer) for answer in answers]
    chances = np.array([[profile[i][value] for i, value in answers] for profile in fit.profiles])
    # Answers stand at 0, 1, 2, …, with a free place between features that have several.
    places = np.arange(len(answers)) + (0 if table.is_binary else np.array(answers)[:, 0])
    dodge = min(0.07, 0.5 / fit.classes) if table.is_binary else min(0.2, 0.8 / fit.classes)
    traces: list[Trace] = []
    columns: dict[str, Any] = {
        "feature": [table.features[i] for i, _ in answers],
        "answer": [table.code(*answer) for answer in answers],
    }
    for k, share in enumerate(fit.shares):
        x, name = places + dodge * (k - (fit.classes - 1) / 2), f"class {k + 1}"
        hover = [f"P({event}) = {p:.3f} in {name}" for event, p in zip(events, chances[k])]
        columns[f"P(answer | {name})"] = chances[k]
        if intervals:
            low, _, high = np.transpose([intervals.profiles[i][k, value] for i, value in answers])
            hover = ["{} ({:.3f} to {:.3f})".format(*own) for own in zip(hover, low, high)]
            columns |= {f"{name}: low": low, f"{name}: high": high}
            traces.insert(k, _bars(k, x, low, high))
        traces.append(_profile(k, share, x, chances[k], hover, table.is_binary))
        columns[f"share of {name}"] = [share] * len(answers)

    layout = _binary_axes(table) if table.is_binary else _grouped_axes(table, answers, places)
    layout["yaxis"]["range"] = [-0.04, 1.04]
    if not table.is_binary:  # Plotly draws the upper axis only if a trace uses it
        traces.append({"x": [None], "y": [None], "xaxis": "x2", "showlegend": False})
    key = [f"<b>Marks</b> the fit ({fit.kind})"]
    if intervals:
        kind = "estimated" if intervals.converged else "not converged"
        key.append(f"<b>Bars</b> {intervals.level:.0%} posterior intervals ({kind})")
    layout |= {"showlegend": True, "hovermode": "closest"}
    alt, given = _alt(fit, events, chances), fit_given(table, fit)
    return Chart("profiles", "Class profiles", alt, traces, layout, columns, key=key, given=given)


def estimates_html(table: Table, fit: Fit, intervals: Intervals | None) -> str:
    """The chart's numbers, folded away."""

    def cells(values: Sequence[float], bounds: Floats | None) -> list[str]:
        if bounds is None:
            return [f"{value:.4f}" for value in values]
        return [
            f"{value:.4f} <small>({low:.2f} to {high:.2f})</small>"
            for value, (low, _, high) in zip(values, bounds)
        ]

    rows = [["Share of cases", *cells(fit.shares, intervals.shares if intervals else None)]]
    for i, value in shown_answers(table):
        chances = [profile[i][value] for profile in fit.profiles]
        bounds = intervals.profiles[i][:, value] if intervals else None
        rows.append([escape(f"P({table.event(i, value)})"), *cells(chances, bounds)])
    header = ["Parameter", *(f"Class {k + 1}" for k in range(fit.classes))]
    words = f"These give the highest likelihood {tag(fit.kind)}."
    if intervals:
        words += explained(
            f" In brackets are {intervals.level:.0%} [[posterior interval|posterior intervals]] "
            f"{tag('estimated' if intervals.converged else 'not converged')}. A fit at 0 or 1 lies "
            "outside its interval."
        )
    return (
        '<details class="nb-extra nb-numbers"><summary>The fitted probabilities</summary>'
        f"{table_html(header, rows, 'Fitted probabilities')}{note(words)}</details>"
    )


def _profile(
    k: int, share: float, x: Floats, chances: Floats, hover: Sequence[str], is_joined: bool
) -> Trace:
    """A line through a feature's values would suggest an order that they do not have."""
    colour, symbol, dash = CLASSES[k]
    is_roomy = len(x) <= _ROOMY
    return {
        "x": x,
        "y": chances,
        "name": f"Class {k + 1}: {share:.1%} of cases",
        "legendgroup": str(k),
        "text": list(map(plotted, hover)),
        "hoverinfo": "text",
        "mode": "lines+markers" if is_joined else "markers",
        "line": {"color": colour, "width": 2.2 if is_roomy else 1.5, "dash": dash},
        "marker": {"color": colour, "symbol": symbol, "size": 9 if is_roomy else 5},
    }


def _bars(k: int, x: Floats, low: Floats, high: Floats) -> Trace:
    """Lines of their own, since a fit on the border lies outside its interval."""
    return {
        "x": np.repeat(x, 3),
        "y": np.column_stack([low, high, np.full(len(x), np.nan)]).ravel(),
        "name": f"Intervals of class {k + 1}",
        "legendgroup": str(k),
        "showlegend": False,
        "hoverinfo": "skip",
        "mode": "lines",
        "line": {"color": translucent(CLASSES[k][0], 0.4), "width": 5 if len(x) <= _ROOMY else 2},
    }


def _binary_axes(table: Table) -> dict[str, Any]:
    codes = [table.code(i, 1) for i in range(table.n)]
    shared = len(set(codes)) == 1
    event = f"answer = {plotted(shortened(codes[0], 20))}" if shared else "this answer"
    return {
        "xaxis": feature_axis(table.features, codes=() if shared else codes),
        "yaxis": {"title": {"text": f"P({event} | class)", "standoff": 8}},
    }


def _grouped_axes(table: Table, answers: Sequence[Answer], places: Floats) -> dict[str, Any]:
    """The answers below, and their features above. Every other feature is shaded."""
    ends = np.cumsum(np.add(table.levels, 1)) - 1
    starts = ends - table.levels - 1
    above = feature_axis(table.features) | {"range": [-1, ends[-1]]}
    above["tickvals"] = ((starts + ends) / 2)[above["tickvals"]]
    labels = [short_labels(own, 14) for own in table.labels]
    ticks = [plotted(labels[i][value]) for i, value in answers]
    is_legible = len(ticks) <= _LABELLED * (2 if max(map(len, ticks)) == 1 else 1)
    shade = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below"}
    shade |= {"fillcolor": translucent(GREY, 0.1), "line": {"width": 0}}
    return {
        "xaxis": above | {"tickvals": places, "ticktext": ticks, "showticklabels": is_legible},
        "xaxis2": above | {"overlaying": "x", "side": "top"},
        "yaxis": {"title": {"text": "P(answer | class)", "standoff": 8}},
        "shapes": [shade | {"x0": x0, "x1": x1} for x0, x1 in zip(starts[::2], ends[::2])],
    }


def _alt(fit: Fit, events: Sequence[str], chances: Floats) -> str:
    if fit.classes == 1:
        likeliest = chances[0].argmax()
        return f"In one class, {events[likeliest]} is likeliest, at {chances[0, likeliest]:.2f}."
    widest = np.ptp(chances, axis=0).argmax()
    return (
        f"The classes hold {', '.join(f'{share:.1%}' for share in fit.shares)} of the cases. They "
        f"differ most on {events[widest]}: {', '.join(f'{p:.2f}' for p in chances[:, widest])}."
    )
