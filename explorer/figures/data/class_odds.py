"""The odds against each number of classes, by the integral and by the scores that stand for it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.arrays import Floats
from explorer.data.classes.choice import ClassChoice
from explorer.data.classes.verdict import STRENGTHS
from explorer.data.scores import EVIDENCE
from explorer.figures.chart import Chart, Trace
from explorer.figures.data.notation import LONGEST_ODDS, SYMBOLS, in_full, odds, style_of
from explorer.figures.data.verdict import kind_of
from explorer.figures.notation import counted
from explorer.figures.palette import COMPUTED, LINES, PAPER, translucent

_INTEGRAL = "Marginal likelihood"
_SCORES = ("AIC", "Singular BIC", "BIC")  # the later is drawn on top
_OPEN_ODDS = STRENGTHS["strong"]
_TICKS = (1, STRENGTHS["positive"], _OPEN_ODDS, 1e3, 1e6, 1e12, 1e30, 1e100, 1e300)
_LEAST_DEPTH = math.log(1e3)
_LABEL_GAP, _OVERHANG = 7, 22  # pixels: from a point, and beyond the first or last one


def class_odds_chart(choice: ClassChoice) -> Chart:
    """Each score is measured from its own best. What is not computed yet is left out."""
    gaps = choice.gaps()
    against = {name: -np.array(gaps[name]) for name in (*_SCORES, EVIDENCE)}
    traces = [_curve(name, name, against[name]) for name in _SCORES]
    traces.append(_integral(choice, against[EVIDENCE]))
    labels: list[dict[str, Any]] = []
    if choice.verdict:
        fewest, is_higher = choice.verdict.at_least, against[EVIDENCE] <= against["BIC"]
        labels += _labels(traces[-1], against[EVIDENCE], is_higher, fewest)
        labels += _labels(traces[-2], against["BIC"], ~is_higher, fewest)

    bottom = _height(max(own.max(initial=_LEAST_DEPTH) for own in against.values()))
    top = -0.1 * bottom
    ticks = np.log(_TICKS)
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    band |= {"y0": _height(math.log(_OPEN_ODDS)), "y1": top, "line": {"width": 0}}
    layout = {
        "xaxis": {
            "title": {"text": "number of classes", "standoff": 6},
            "tickvals": list(range(1, choice.up_to + 1)),
            "range": [0.5, choice.up_to + 0.5],
            "showgrid": False,
        },
        "yaxis": {
            "title": {"text": "odds against", "standoff": 8},
            "tickvals": _height(ticks),
            "ticktext": ["best", *map(_ratio, ticks[1:-1]), "10³⁰⁰ : 1"],
            "range": [bottom - top, top],
        },
        "shapes": [band | {"fillcolor": translucent(COMPUTED, 0.1)}],
        "annotations": labels,
        "hovermode": "closest",
        "showlegend": True,
    }
    for rank, trace in enumerate(reversed(traces)):
        trace["legendrank"] = rank
    kind = kind_of(choice).replace("not converged", "estimated, and hollow if not converged")
    key = [
        f"<b>Shaded</b> left open, up to {_OPEN_ODDS} to 1",
        f"<b>Solid</b> {kind}",
        "<b>Broken</b> asymptotic",
    ]
    title, quantity = "The odds against each number of classes", "ln odds against the score's best"
    alt, columns = _alt(against), _columns(choice, against)
    given = [f"N = {counted(choice.size, 'case')}, and uniform priors."]
    return Chart("classes", title, alt, traces, layout, columns, quantity, key, given=given)


def _height(log_odds: ArrayLike) -> Any:
    """Linear in the log odds while they are short, and logarithmic in them beyond."""
    return -np.log1p(np.minimum(log_odds, LONGEST_ODDS) / 2)


def _ratio(log_odds: float) -> str:
    return f"{odds(log_odds)} : 1" if log_odds else "best"


def _curve(score: str, name: str, against: Floats, errors: Sequence[float] = ()) -> Trace:
    style = style_of(score)
    hover = [
        f"{name}: {_ratio(gap)}" + f" against {k}, or {in_full(-gap, error)} in logs" * bool(gap)
        for k, (gap, error) in enumerate(zip(against, errors or 0 * against), start=1)
    ]
    return {
        "name": name,
        "x": list(range(1, len(against) + 1)) or [None],
        "y": _height(against) if len(against) else [None],
        "mode": "lines+markers",
        "line": LINES[style] | {"width": 3.5 if score == EVIDENCE else 2},
        "marker": {"symbol": SYMBOLS[style], "size": 12 if score == EVIDENCE else 9},
        "hovertext": hover,
        "hoverinfo": "text",
        "cliponaxis": False,
    }


def _integral(choice: ClassChoice, against: Floats) -> Trace:
    """An estimate that has not converged is hollow."""
    errors = choice.verdict.log_odds_errors if choice.verdict else ()
    trace = _curve(EVIDENCE, _INTEGRAL, against, errors)
    symbols = ["circle" if own.converged else "circle-open" for own in choice.evidences]
    trace["marker"]["symbol"] = symbols or "circle"
    return trace


def _labels(
    trace: Trace, against: Floats, is_higher: Iterable[bool], around: int
) -> Iterator[dict[str, Any]]:
    """For the points next to `around`, on the side where neither line runs."""
    for place, (gap, above) in enumerate(zip(against, is_higher)):
        if place == 0:  # at either end it must stay in the frame, so a line may pass behind it
            anchor, shift = "left", -_OVERHANG
        elif place == len(against) - 1:
            anchor, shift = "right", _OVERHANG
        else:
            anchor, shift = "right" if (place < against.argmin()) == above else "left", 0
        if gap and abs(place + 1 - around) <= 1:
            yield {
                "text": _ratio(gap),
                "x": place + 1,
                "y": _height(gap),
                "xanchor": anchor,
                "xshift": shift,
                "yanchor": "bottom" if above else "top",
                "yshift": _LABEL_GAP if above else -_LABEL_GAP,
                "font": {"color": trace["line"]["color"], "size": 14, "weight": 600},
                "bgcolor": PAPER,
                "borderpad": 0,
                "showarrow": False,
            }


def _alt(against: dict[str, Floats]) -> str:
    named = {"BIC": against["BIC"], "the marginal likelihood": against[EVIDENCE]}
    sentences = [
        f"By {name}, from one class up: {', '.join(map(_ratio, own))}."
        for name, own in named.items()
        if len(own)
    ]
    return " ".join(sentences) or "No number of classes has been fitted yet."


def _columns(choice: ClassChoice, against: dict[str, Floats]) -> dict[str, Any]:
    def padded(values: Sequence[Any] | Floats) -> list[Any]:
        return [*values, *[""] * (choice.up_to - len(values))]

    columns = {name: padded(own + 0.0) for name, own in reversed(against.items())}
    columns["standard error"] = padded(choice.verdict.log_odds_errors if choice.verdict else ())
    columns["kind of the evidence"] = padded([own.kind for own in choice.evidences])
    return {"classes": list(range(1, choice.up_to + 1)), **columns}
