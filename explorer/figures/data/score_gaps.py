"""Each score's ln Bayes factor of two classes over one, and how far it is from the integral's."""

import math
from collections.abc import Sequence
from typing import Any

from explorer.data.comparison import EVIDENCE, Score
from explorer.figures.chart import Chart, Columns, Trace
from explorer.figures.data.notation import SYMBOLS, difference, in_full, style_of, title_of
from explorer.figures.notation import counted, magnitude
from explorer.figures.palette import COMPUTED, LINES, translucent


def score_gap_chart(scores: Sequence[Score]) -> Chart:
    """A stem joins each score to the integral, once that is known."""
    shown = scores[1:]  # the log-likelihood has no penalty, so it approximates nothing
    integral = next((score for score in shown if score.name == EVIDENCE), None)
    traces: list[Trace] = []
    shapes: list[dict[str, Any]] = []
    for row, score in enumerate(shown):
        style = style_of(score.name)
        colour = LINES[style]["color"]
        marker = {"color": colour, "size": 13, "symbol": SYMBOLS[style]}
        trace: Trace = {"x": [score.difference], "y": [row], "name": score.name, "marker": marker}
        trace |= {"mode": "markers+text", "text": [difference(score)], "cliponaxis": False}
        trace["textposition"] = "bottom center" if score is integral else "top center"
        traces.append(trace | {"hovertemplate": f"%{{text}} ({score.kind})<extra></extra>"})
        if integral:
            stem = {"x0": score.difference, "x1": integral.difference, "y0": row, "y1": row}
            shapes.append(stem | {"line": {"color": translucent(colour, 0.55), "width": 3}})
    if integral:
        upright = {"x0": integral.difference, "x1": integral.difference, "y0": -0.6}
        shapes.append(upright | {"y1": len(shown) - 1, "line": {"color": COMPUTED, "width": 2}})

    values = [score.difference for score in shown]
    low, high = min(values), max(values)
    width = max(high - low, 1)
    if low - width < 0 < high + width:  # 0 divides the verdicts, so it shows if it is near
        low, high = min(low, 0), max(high, 0)
    room = max(high - low, 1) * 0.025 * max(len(in_full(value)) for value in values)  # for labels
    layout = {
        "xaxis": {
            "title": {"text": "above 0 favours two classes", "standoff": 6},
            "range": [low - room, high + room],
            "tickformat": ",~f",
            "nticks": 6 if high < 1e4 else 4,
        },
        "yaxis": {
            "tickvals": list(range(len(shown))),
            "ticktext": [title_of(score).replace(", ", ",<br>") for score in shown],
            "range": [len(shown) - 0.25, -0.75],
            "showgrid": False,
            "zeroline": False,
        },
        "shapes": [shape | {"type": "line", "layer": "below"} for shape in shapes],
        "showlegend": False,
    }
    columns: Columns = {
        "score": [score.name for score in shown],
        "ln Bayes factor": values,
        "standard error": [score.standard_error for score in shown],
        "kind": [score.kind for score in shown],
    }
    alt = " ".join(f"{title_of(score)}: {difference(score)}." for score in shown)
    return Chart(
        "scores",
        "ln Bayes factor, two classes over one",
        alt,
        traces,
        layout,
        columns,
        full_title="Two classes or one: each score’s ln Bayes factor",
        given=[f"N = {counted(scores[0].size, 'case')}."] if scores[0].size else (),
        notes=["The scores are asymptotic."]
        + ["A stem joins each to the upright line, which is the integral’s value."]
        * bool(integral),
    )


def gap_sentences(scores: Sequence[Score]) -> tuple[str, str]:
    """BIC against the integral: the two numbers, and what their gap means, with terms marked."""
    named = {score.name: score for score in scores}
    bic, integral = named["BIC"].difference, named.get(EVIDENCE)
    opening = f"BIC puts the ln [[Bayes factor]] of two classes over one at {in_full(bic)}."
    if integral is None:
        return opening, "Computing the integral…"
    finding = f"{opening} The integral gives {difference(integral)}"
    meaning = _meaning(bic, integral)
    if integral.kind == "not converged":
        return f"{finding}, but has [[not converged]].", f"{meaning} That is provisional."
    return f"{finding}.", meaning


def _meaning(bic: float, integral: Score) -> str:
    computed = integral.difference
    if abs(computed) <= max(2 * integral.standard_error, 1e-9):
        return "The integral cannot tell the two models apart."
    winner = "two classes" if computed > 0 else "one class"
    if bic * computed <= 0:
        return f"The integral favours {winner}, and BIC does not."
    gap = abs(computed - bic)
    if gap < math.log(2):
        return f"Both favour {winner}, at odds within a factor of 2."
    verb = "understates" if abs(bic) < abs(computed) else "overstates"
    factor = magnitude(math.exp(gap), 2) if gap < 700 else "more than 10³⁰⁰"
    return f"Both favour {winner}, but BIC {verb} the odds by a factor of {factor}."
