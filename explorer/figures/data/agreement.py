"""How often each score agrees with the true Bayes factor, against N."""

from typing import Any

import numpy as np

from explorer.data.repeated import SCORES, SIZES, Study
from explorer.figures.chart import Chart, Trace
from explorer.figures.curves import size_axis
from explorer.figures.data.notation import SYMBOLS, style_of
from explorer.figures.given import truth_given
from explorer.figures.notation import counted, feature_list
from explorer.figures.palette import LINES, translucent

_DODGE = 1.05  # the scores stand this factor apart in N, so that their intervals do not overlap


def agreement_chart(study: Study | None) -> Chart:
    """Before the first sample, the empty axes."""
    sizes = np.array(study.sizes if study else SIZES)
    traces: list[Trace] = []
    columns: dict[str, Any] = {"N": sizes}
    alt = "No samples have been drawn yet."
    if study:
        columns["samples"] = study.samples
        alt = "Each score's lowest agreement:"
    for place, name in enumerate(SCORES):
        style = style_of(name)
        line = LINES[style] | {"width": 2.5}
        trace: Trace = {
            "name": name,
            "mode": "lines+markers",
            "line": line,
            "x": [None],
            "y": [None],
        }
        trace["marker"] = {"symbol": SYMBOLS[style], "size": 9}
        if study:
            share, low, high = vars(study.scores[name]).values()
            columns |= {name: share, f"{name}: low": low, f"{name}: high": high}
            trace |= {"x": sizes * _DODGE ** (place - (len(SCORES) - 1) / 2), "y": share}
            trace["error_y"] = {"array": high - share, "arrayminus": share - low, "width": 0}
            trace["error_y"]["color"] = translucent(LINES[style]["color"], 0.6)
            trace["text"] = [
                "{:.0%} ({:.0%} to {:.0%}) at N = {:,}".format(*point)
                for point in zip(share, low, high, sizes)
            ]
            trace["hovertemplate"] = f"{name}: %{{text}}<extra></extra>"
            worst = np.nanargmin(share)
            alt += f" {name} {share[worst]:.0%} at N = {sizes[worst]:,}."
        traces.append(trace)
    ticks = {"tickvals": sizes, "ticktext": [f"{size:,}" for size in sizes]}
    middle: dict[str, Any] = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5}
    layout = {
        "xaxis": size_axis(sizes.min() / 1.3, sizes.max() * 1.3) | ticks,
        "yaxis": {
            "title": {"text": "share of samples"},
            "range": [-0.03, 1.04],
            "tickformat": ".0%",
        },
        "annotations": [] if study else [middle | {"text": alt, "showarrow": False}],
        "hovermode": "closest",
        "showlegend": True,
    }
    title, quantity = "Agreement with the true Bayes factor", "share of samples that agree"
    return Chart(
        "agreement",
        title,
        alt,
        traces,
        layout,
        columns,
        quantity,
        full_title="How often each score picks the model that the Bayes factor prefers",
        given=_given(study) if study else (),
        notes=["Bars are 95% intervals. The oracle knows the truth’s λ."],
    )


def _given(study: Study) -> list[str]:
    first, second = map(feature_list, study.models)
    fewest, most = int(study.samples.min()), int(study.samples.max())
    count = f"{fewest} or " * (fewest < most) + counted(most, "sample")
    models = f"M1 links {first}, and M2 links {second}."
    return [truth_given(study.truth), models, f"{count} at each N."]
