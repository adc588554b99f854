"""What a fit leaves unexplained: in the counts of patterns, and in pairs of features."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.data.classes.checks import PairResidual
from explorer.data.fitting.cases import ExpectedCounts
from explorer.data.fitting.search import Fit
from explorer.data.table import Table
from explorer.figures.chart import Chart, Trace
from explorer.figures.data.notation import feature_axis, fit_given, p_value, plotted
from explorer.figures.notation import magnitude
from explorer.figures.palette import GREY, LINES, MISFIT, translucent
from explorer.text import short_labels

_WRITTEN_UP_TO = 12  # features, for which each cell shows its number
_DARKEST = 10  # the residual from which cells get no darker


def pairs_chart(features: Sequence[str], residuals: Sequence[PairResidual]) -> Chart:
    """The lower triangle of the features against each other. It takes two features or more."""
    n, names = len(features), short_labels(features, 40)
    values = np.full((n, n), np.nan)
    hover = [[""] * n for _ in range(n)]
    for pair in residuals:
        i, j = pair.features
        values[j, i], hover[j][i] = pair.residual, plotted(_pair_text(names, pair))
    cells: Trace = {"type": "heatmap", "z": values, "hovertext": hover, "hoverinfo": "text"}
    cells |= {"zmin": 0, "zmax": _DARKEST, "showscale": False, "hoverongaps": False}
    cells["colorscale"] = [[0, translucent(MISFIT, 0.08)], [1, translucent(MISFIT, 0.8)]]
    cells["xgap"] = cells["ygap"] = 2 if n <= 30 else 0
    x, y = np.transpose([pair.features for pair in residuals])
    marks: Trace = {"x": x, "y": y, "mode": "text", "hoverinfo": "skip", "showlegend": False}
    if n <= _WRITTEN_UP_TO:
        marks["text"] = [_cell_text(pair) for pair in residuals]
        marks["textfont"] = {"size": 13 if n <= 8 else 10}
    else:
        marks["text"] = ["*" * pair.stands_out for pair in residuals]
    # The triangle has no column for the last feature, and no row for the first.
    across, down = feature_axis(features, range(n - 1)), feature_axis(features, range(1, n))
    layout = {
        "xaxis": across | {"ticks": ""},
        "yaxis": down | {"range": down["range"][::-1], "ticks": ""},
        "hovermode": "closest",
        "showlegend": False,
    }
    alt = f"The largest residual is {_pair_text(names, max(residuals, key=lambda p: p.residual))}."
    columns: dict[str, Any] = {
        "feature": [features[i] for i in x],
        "other feature": [features[j] for j in y],
        "chi squared": [pair.chi_squared for pair in residuals],
        "degrees of freedom": [pair.freedom for pair in residuals],
        "residual": [pair.residual for pair in residuals],
        "approximate p": [pair.p_value for pair in residuals],
        "stands out": [pair.stands_out for pair in residuals],
    }
    key = ["<b>Cells</b> χ² per degree of freedom", "<b>*</b> stands out at 5%, among all pairs"]
    title = "Residuals of pairs of features"
    return Chart("pairs", title, alt, [cells, marks], layout, columns, key=key)


def _pair_text(names: Sequence[str], pair: PairResidual) -> str:
    first, second = (names[i] for i in pair.features)
    chance = p_value(pair.p_value)
    return f"{first} and {second}: {pair.residual:,.2f}, p {'≈ ' * (chance[0] != '<')}{chance}"


def _cell_text(pair: PairResidual) -> str:
    text = f"{pair.residual:.1f}" if pair.residual < 100 else magnitude(pair.residual, 2)
    return f"<b>{text}*</b>" if pair.stands_out else text


def counts_chart(table: Table, fit: Fit, cells: ExpectedCounts) -> Chart:
    """On square-root axes a Poisson count has a standard deviation of about ½ at any size."""
    x, y = np.sqrt(cells.expected), np.sqrt(cells.observed)
    top = 1.06 * max(x.max(), y.max(), 1)
    band: Trace = {"x": [0, top, top, 0], "y": [1, top + 1, top - 1, -1], "fill": "toself"}
    band |= {"mode": "none", "fillcolor": translucent(GREY, 0.16), "hoverinfo": "skip"}
    equal: Trace = {"x": [0, top], "y": [0, top], "mode": "lines", "line": LINES["guide"]}
    text = [
        f"{pattern}: {observed:,} observed, {magnitude(expected)} expected"
        for pattern, observed, expected in zip(cells.patterns, cells.observed, cells.expected)
    ]
    dots: Trace = {
        "x": x,
        "y": y,
        "text": list(map(plotted, text)),
        "mode": "markers",
        "cliponaxis": False,
    }
    dots["marker"] = {"color": translucent(GREY, 0.8), "size": 8}
    meaning = "Two answers together" if cells.of_pairs else "A pattern of answers"
    traces = [
        band | {"name": "± 2 Poisson s.d."},
        equal | {"showlegend": False, "hoverinfo": "skip"},
        dots | {"name": meaning, "hovertemplate": "%{text}<extra></extra>"},
    ]
    counts = _round_counts(top)
    axis: dict[str, Any] = {"tickvals": np.sqrt(counts), "ticktext": list(map(magnitude, counts))}
    axis["range"] = [-0.02 * top, top]
    layout = {
        "xaxis": axis | {"title": {"text": "expected (square-root scale)", "standoff": 6}},
        "yaxis": axis | {"title": {"text": "observed", "standoff": 8}},
        "hovermode": "closest",
        "showlegend": True,
    }
    alt = f"The largest departure is {text[np.abs(y - x).argmax()]}."
    columns: dict[str, Any] = {
        "pair" if cells.of_pairs else "pattern": cells.patterns,
        "observed": cells.observed,
        "expected": cells.expected,
    }
    title, given = "Observed against expected counts", fit_given(table, fit)
    return Chart(
        "counts",
        title,
        alt,
        traces,
        layout,
        columns,
        given=given,
        notes=["On the dotted line the two are equal."],
    )


def _round_counts(top: float) -> list[int]:
    """0 and those of 1, 2, 5, 10, … that keep their distance on a square-root axis up to `top`."""
    counts = [0]
    for count in (digit * 10**power for power in range(13) for digit in (1, 2, 5)):
        if counts[-1] ** 0.5 + top / 8 < count**0.5 < top:
            counts.append(count)
    return counts
