"""The Bayes factor against N, and which model each score picks over two parameters."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.figures.chart import Chart, Trace
from explorer.figures.curves import Curve, chart_against_size
from explorer.figures.given import truth_given
from explorer.figures.notation import SCORE_NAMES, feature_list, lowered, magnitude, power_of_ten
from explorer.figures.palette import (
    FIRST,
    GREY,
    LINES,
    SECOND,
    SECOND_PALE,
    TRUE_POINT,
    translucent,
)
from explorer.integral.bayes_factor import BayesFactor
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.score_map import ScoreMap
from explorer.naive_bayes.selection import Contest, choice, disagree

_LINEAR_LIMIT = 16.0
_LANE = 0.08  # the height of a strip, as a share of the plot


def bayes_factor_chart(factor: BayesFactor, chosen: float | None, draft: bool = False) -> Chart:
    """Under the curves, a strip for each score is shaded where it picks the wrong model."""
    sizes = factor.sizes
    name = "Computed (draft)" if draft else "Computed"
    curves = [Curve(name, "computed", factor.at(sizes), factor.errors)]
    curves += [
        Curve(SCORE_NAMES[style], style, score) for style, score in factor.scores(sizes).items()
    ]
    large = max(np.nanmax(np.abs(curve.values)) for curve in curves) > _LINEAR_LIMIT
    limit = 1e12 if large else _LINEAR_LIMIT
    if large and abs(factor.contest.fit_gap) * sizes[-1] < 1:  # only the penalties grow
        limit = 1e3

    shapes: list[dict[str, Any]] = []
    notes = [_note("↑ M1 preferred", 1, FIRST), _note("↓ M2 preferred", 3.1 * _LANE, SECOND)]
    notes[1]["yanchor"] = "bottom"
    wrong = factor.wrong_ranges()
    for lane, (style, ranges) in enumerate(wrong.items()):
        top, colour = (3 - lane) * _LANE, LINES[style]["color"]
        strip = {
            "type": "rect",
            "yref": "paper",
            "y0": top - 0.9 * _LANE,
            "y1": top,
            "line": {"width": 0},
        }
        shapes.append(
            strip | {"xref": "paper", "x0": 0, "x1": 1, "fillcolor": translucent(GREY, 0.1)}
        )
        shapes += [
            strip | {"x0": x0, "x1": x1, "fillcolor": translucent(colour, 0.45)}
            for x0, x1 in ranges
        ]
        label = f"{SCORE_NAMES[style]}: " + ("wrong where shaded" if ranges else "never wrong")
        notes.append(
            _note(label, top - 0.45 * _LANE)
            | {"yanchor": "middle", "x": 1, "xanchor": "right", "font": {"size": 12}}
        )

    alt = " ".join(
        f"{SCORE_NAMES[style]} picks the wrong model from N = {magnitude(x0, 1)} "
        f"to {magnitude(x1, 1)}."
        for style, ranges in wrong.items()
        for x0, x1 in ranges
    )
    drawn = chart_against_size(
        "bayes-factor",
        "ln Bayes factor of M1 over M2, against N",
        alt or "No score picks the wrong model at any N.",
        sizes,
        curves,
        "ln(I₁/I₂)" + ", symmetric log scale" * bool(large),
        (-(limit**1.7 if large else 1.7 * limit), limit),
        chosen,
        bool(large),
        shapes,
        notes,
    )
    drawn.layout["yaxis"] |= _ticks(drawn.layout["yaxis"], limit)
    return replace(
        drawn,
        full_title="Which model the marginal likelihood prefers, and which each score picks",
        given=_given(factor.contest),
        notes=["I₁/I₂ is the Bayes factor of M1 over M2. The scores are asymptotic.", *drawn.notes],
    )


def _given(contest: Contest) -> list[str]:
    first, second = map(feature_list, (contest.first, contest.second))
    return [truth_given(contest.truth), f"M1 links {first}, and M2 links {second}."]


def _ticks(axis: dict[str, Any], limit: float) -> dict[str, Any]:
    """Few enough for a phone, and none beside the strips."""
    if limit == _LINEAR_LIMIT:
        return {"tickvals": list(range(-15, 16, 5))}
    third = round(np.log10(limit)) // 3
    wanted = {"0", *(power_of_ten(third * step) for step in (1, 2, 3))}
    kept = [k for k, text in enumerate(axis["ticktext"]) if text.removeprefix("−") in wanted]
    return {name: [axis[name][k] for k in kept] for name in ("tickvals", "ticktext")}


def score_map_chart(computed: ScoreMap, truth: NaiveBayes) -> Chart:
    """A panel for each score's winner, and one for where they differ. Each marks the `truth`."""
    winners = {SCORE_NAMES[style]: choice(score) for style, score in computed.scores.items()}
    differ, compared = disagree(computed.scores), np.isfinite(computed.scores["adjusted"])
    panels = winners | {"Scores differ": np.where(compared, 2.0 * differ, np.nan)}
    kinds = {
        -1: ("picks M2", SECOND_PALE),
        0: ("a tie, or agreement", translucent(GREY, 0.12)),
        1: ("picks M1", FIRST),
    }
    kinds[2] = ("the scores disagree", GREY)
    scale = [[(kind + edge) / 4, colour] for kind, (_, colour) in kinds.items() for edge in (1, 2)]
    x, y = lowered(computed.x), lowered(computed.y)

    traces: list[Trace] = []
    layout: dict[str, Any] = {
        "annotations": [],
        "showlegend": True,
        "margin": {"l": 8, "r": 12, "t": 68, "b": 8},
    }
    for place, ((title, kind), score) in enumerate(
        zip(panels.items(), [*computed.scores.values(), None]), 1
    ):
        suffix = str(place) if place > 1 else ""
        axes = {"xaxis": f"x{suffix}", "yaxis": "y"}
        hover = f"{x} = %{{x:.2f}}, {y} = %{{y:.2f}}"
        heatmap: Trace = {
            "type": "heatmap",
            "x": computed.grid,
            "y": computed.grid,
            "z": kind,
            **axes,
        }
        if score is not None:
            heatmap["customdata"] = score
            hover += "<br>ln Bayes factor %{customdata:.3g} (asymptotic)"
        heatmap |= {"zmin": -1.5, "zmax": 2.5, "colorscale": scale, "showscale": False}
        traces.append(heatmap | {"hovertemplate": hover + "<extra></extra>", "hoverongaps": False})
        if score is None:
            band: Trace = dict(zip("xy", np.reshape(computed.band, (-1, 2)).T))
            band |= {"mode": "markers", "marker": {"color": GREY, "size": 4}, "hoverinfo": "skip"}
            traces.append(band | axes | {"name": "Band", "showlegend": False})
        here: Trace = {
            "x": [truth.parameters[computed.x]],
            "y": [truth.parameters[computed.y]],
            **axes,
        }
        here |= {"mode": "markers", "marker": TRUE_POINT | {"size": 12}, "hoverinfo": "skip"}
        traces.append(here | {"name": "True point", "showlegend": place == 1})
        domain = [(place - 1) / 4, place / 4 - 0.02]
        axis = {"domain": domain, "range": [0, 1], "tickvals": [0.2, 0.5, 0.8], "showgrid": False}
        layout[f"xaxis{suffix}"] = axis | {"title": {"text": x, "standoff": 2}, "zeroline": False}
        heading = {"x": sum(domain) / 2, "xanchor": "center", "yanchor": "bottom"}
        layout["annotations"].append(
            _note(title.replace("-", "-<br>").replace(" ", "<br>", 1), 1) | heading
        )
    layout["yaxis"] = {"range": [0, 1], "title": {"text": y}, "showgrid": False, "zeroline": False}
    for name, colour in (kinds[1], kinds[-1], kinds[2], kinds[0]):
        marker = {"color": colour, "symbol": "square", "size": 14}
        traces.append({"x": [None], "y": [None], "mode": "markers", "name": name, "marker": marker})

    across, up = np.meshgrid(computed.grid, computed.grid)
    columns = {computed.x: across.ravel(), computed.y: up.ravel()}
    columns |= {SCORE_NAMES[style]: score.ravel() for style, score in computed.scores.items()}
    if differ.mean() >= 0.01:
        extent = f"on {differ.mean():.0%} of the map"
    else:
        extent = "in a thin band" if computed.band or differ.any() else "at no point examined"
    alt = f"Over {x} and {y}, the scores pick different models {extent}."
    return Chart(
        "score-map",
        f"Each score’s pick over {x} and {y}, at N = {magnitude(computed.size)}",
        alt,
        traces,
        layout,
        columns,
        "ln Bayes factor of M1 over M2",
        given=_given(replace(computed.contest, truth=truth)),
        notes=["The scores are asymptotic. A thin band is drawn wider than it is."],
    )


def _note(text: str, top: float, colour: str | None = None) -> dict[str, Any]:
    note = {"text": text, "xref": "paper", "yref": "paper", "x": 0, "y": top, "showarrow": False}
    return note | {"xanchor": "left", "yanchor": "top", "bordercolor": colour}
