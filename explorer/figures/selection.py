"""The Bayes factor against N, and which model each score picks over two parameters."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.figures.chart import Chart, Trace
from explorer.figures.curves import Curve, chart_against_size, symmetric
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
from explorer.samples.contest import SampledFactors, fit_spread

_LINEAR_LIMIT = 16.0
_LIMITS = (1e3, 1e6, 1e12)  # of a symmetric log scale
# A lane holds a label above its strip. Their heights are shares of the plot.
_LANE, _STRIP = 0.12, 0.027
_CLEARANCE = 0.02  # between the lanes and the lowest tick

# For each score, where it is wrong: from, to, and on what share of the samples.
_Spans = dict[str, list[tuple[float, float, float]]]


def bayes_factor_chart(
    factor: BayesFactor,
    chosen: float | None,
    draft: bool = False,
    samples: SampledFactors | None = None,
) -> Chart:
    """Under the curves, a strip for each score is shaded where it picks the wrong model.

    With `samples`, even with none so far, the strips are about them.
    """
    sizes, contest = factor.sizes, factor.contest
    name = "Computed (draft)" if draft else "Computed"
    scores = factor.scores(sizes) if samples is None else contest.scores(sizes, ())
    curves = [Curve(name, "computed", factor.at(sizes), factor.errors)]
    curves += [Curve(SCORE_NAMES[style], style, score) for style, score in scores.items()]
    spread = 0.0 if samples is None else fit_spread(contest)
    chance = 2 * spread * np.sqrt(sizes)
    reach = max(np.nanmax(np.abs(curve.values) + chance) for curve in curves)
    large, limit = bool(reach > _LINEAR_LIMIT), _LINEAR_LIMIT
    if large:  # of the fits, the samples' noise and the penalties, the first that grows sets it
        limit = _LIMITS[2 if abs(contest.fit_gap) * sizes[-1] >= 1 else 1 if spread else 0]

    if samples is None:
        spans = {s: [(*own, 1.0) for own in ranges] for s, ranges in factor.wrong_ranges().items()}
        words = "wrong where shaded", "never wrong"
    else:
        curves += _sample_curves(samples)
        spans = {style: [] for style in scores} | _sample_spans(samples)
        words = "wrong on samples where shaded", "wrong on no sample"
    shapes, notes = _lanes(spans, *words)
    lanes = len(spans) * _LANE + _CLEARANCE
    depth = (1 + lanes) / (1 - lanes)  # the axis reaches so many times further down than up
    notes += [_note("↑ M1 preferred", 1, FIRST)]
    notes += [_note("↓ M2 preferred", lanes, SECOND) | {"yanchor": "bottom"}]

    drawn = chart_against_size(
        "bayes-factor",
        "ln Bayes factor of M1 over M2, against N",
        _wrong_in_words(spans) if samples is None else _samples_in_words(samples),
        sizes,
        curves,
        "ln(I₁/I₂)" + ", symmetric log" * large,
        (-(limit**depth if large else depth * limit), limit),
        chosen,
        large,
        shapes,
        notes,
    )
    drawn.layout["yaxis"] |= _ticks(limit)
    if spread:
        edges = np.r_[curves[0].values + chance, np.nan, curves[0].values - chance]
        guide = {"x": np.r_[sizes, np.nan, sizes], "y": symmetric(edges) if large else edges}
        guide |= {"name": f"Chance: ± 2 × {magnitude(spread, 2)}·√N", "hoverinfo": "skip"}
        drawn.traces.append(guide | {"mode": "lines", "line": LINES["guide"] | {"width": 2}})
    meaning = "I₁/I₂ is the Bayes factor of M1 over M2, for counts that are exactly N·Y."
    return replace(
        drawn,
        full_title="Which model the marginal likelihood prefers, and which each score picks",
        given=_given(contest),
        notes=[meaning, "The scores are asymptotic.", *drawn.notes],
    )


def _sample_curves(samples: SampledFactors) -> list[Curve]:
    return [
        Curve("Computed", "computed", values, errors, pair[0].sizes, seed=pair[0].seed)
        for pair, values, errors in zip(samples.pairs, samples.log_factors, samples.errors)
    ]


def _sample_spans(samples: SampledFactors) -> _Spans:
    """Each size stands for the range that is nearer to it than to its neighbours."""
    if not samples.pairs:
        return {}
    sizes = samples.sizes
    edges = np.r_[sizes[0], np.sqrt(sizes[1:] * sizes[:-1]), sizes[-1]]
    return {
        style: [span for span in zip(edges, edges[1:], wrong.mean(axis=0)) if span[2]]
        for style, wrong in samples.wrong.items()
    }


def _lanes(spans: _Spans, if_any: str, if_none: str) -> tuple[list[Trace], list[Trace]]:
    """The strips, and the label above each."""
    shapes, notes = [], []
    for lane, (style, own) in enumerate(spans.items()):
        bottom, colour = (len(spans) - 1 - lane) * _LANE, LINES[style]["color"]
        strip = {"type": "rect", "yref": "paper", "y0": bottom, "y1": bottom + _STRIP}
        strip["line"] = {"width": 0}
        whole = {"xref": "paper", "x0": 0, "x1": 1, "fillcolor": translucent(GREY, 0.15)}
        shapes.append(strip | whole)
        shapes += [
            strip | {"x0": x0, "x1": x1, "fillcolor": translucent(colour, 0.25 + 0.6 * share)}
            for x0, x1, share in own
        ]
        label = _note(f"{SCORE_NAMES[style]}: {if_any if own else if_none}", bottom + _STRIP)
        place = {"yanchor": "bottom", "x": 1, "xanchor": "right", "borderpad": 0}
        notes.append(label | place | {"font": {"size": 11.5}})
    return shapes, notes


def _wrong_in_words(spans: _Spans) -> str:
    sentences = (
        f"{SCORE_NAMES[style]} picks the wrong model from N = {magnitude(x0, 1)} "
        f"to {magnitude(x1, 1)}."
        for style, own in spans.items()
        for x0, x1, _ in own
    )
    return " ".join(sentences) or "No score picks the wrong model at any N."


def _samples_in_words(samples: SampledFactors) -> str:
    if not samples.pairs:
        return "No sample has arrived yet."
    firsts, total = int((samples.preferences[:, -1] > 0).sum()), len(samples.pairs)
    return f"At N = {magnitude(samples.sizes[-1])}, M1 is preferred on {firsts} of {total} samples."


def _given(contest: Contest) -> list[str]:
    first, second = map(feature_list, (contest.first, contest.second))
    models = f"M1 links {first}, and M2 links {second}."
    return [truth_given(contest.truth), models, *["They fit equally well."] * (not contest.fit_gap)]


def _ticks(limit: float) -> dict[str, Any]:
    """Few enough for a phone, and none beside the strips."""
    if limit == _LINEAR_LIMIT:
        return {"tickvals": list(range(-15, 16, 5))}
    powers = round(np.log10(limit)) // 3 * np.arange(1, 4)
    labels = [power_of_ten(power) for power in powers]
    return {
        "tickvals": symmetric(np.r_[0, 10.0**powers, -(10.0**powers)]),
        "ticktext": ["0", *labels, *(f"−{label}" for label in labels)],
    }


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
