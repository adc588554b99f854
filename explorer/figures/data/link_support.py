"""The probability of each kind of singularity and of each link."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explorer.data.ranking import Ranking, Support
from explorer.data.scores import SHARED_LINKS
from explorer.figures.chart import Chart, Trace
from explorer.figures.data.notation import feature_axis, percentage, plotted
from explorer.figures.notation import counted
from explorer.figures.palette import COMPUTED, REFINED

# For each way of weighing the structures: the probabilities, and their standard errors.
Bars = dict[str, tuple[Sequence[float], Sequence[float]]]

_BY_EVIDENCE, _BY_SINGULAR_BIC = (
    "By the marginal likelihood (estimated)",
    "By singular BIC (asymptotic)",
)
_MARKERS = {
    _BY_EVIDENCE: {"color": COMPUTED},
    _BY_SINGULAR_BIC: {"color": REFINED, "pattern": {"shape": "/", "solidity": 0.6, "size": 6}},
}
_MEANINGS = {"regular": "3 or more links", "type 1": "2 links", "type 2": "no hidden class"}


def singularity_chart(ranking: Ranking) -> Chart:
    kinds = list(ranking.by_singular_bic.singularities)
    bars: Bars = {
        name: ([*support.singularities.values()], [*support.singularity_errors.values()])
        for name, support in _supports(ranking).items()
    }
    ticks = [f"{kind}<br>{_MEANINGS[kind]}" for kind in kinds]
    axis = {"tickvals": [0, 1, 2], "ticktext": ticks, "tickangle": 0}
    drawn = _chart("singularity", "Which singularity", kinds, axis, bars)
    return _described(drawn, "Which kind of singularity the data support", ranking)


def link_chart(ranking: Ranking) -> Chart:
    bars: Bars = {name: (s.links, s.link_errors) for name, s in _supports(ranking).items()}
    features = ranking.features
    title = "Which features depend on the class"
    drawn = _chart("link", title, features, feature_axis(features), bars)
    return _described(drawn, "The probability that each feature depends on the class", ranking)


def _described(drawn: Chart, full_title: str, ranking: Ranking) -> Chart:
    given = f"N = {counted(ranking.size, 'case')}, and two hidden classes."
    support = ranking.by_evidence or ranking.by_singular_bic
    note = f"A link joins a feature to the class. The first bars are over {support.taken_over}."
    return replace(drawn, full_title=full_title, given=[given], notes=[note])


def support_sentence(ranking: Ranking) -> str:
    support = ranking.by_evidence or ranking.by_singular_bic
    kinds = ", ".join(
        f"{kind} {percentage(probability, support.singularity_errors[kind])}"
        for kind, probability in support.singularities.items()
        if SHARED_LINKS[kind] <= len(ranking.features)
    )
    method = "By the marginal likelihood" if ranking.by_evidence else "By singular BIC, so far"
    if not all(leader.converged for leader in ranking.leaders):
        method += ", some of which has not converged"
    return f"{method}: {kinds}. This is taken over {support.taken_over}."


def _supports(ranking: Ranking) -> dict[str, Support]:
    both = {_BY_EVIDENCE: ranking.by_evidence, _BY_SINGULAR_BIC: ranking.by_singular_bic}
    return {name: support for name, support in both.items() if support}


def _chart(
    subject: str, title: str, names: Sequence[str], axis: dict[str, Any], bars: Bars
) -> Chart:
    traces: list[Trace] = []
    columns: dict[str, Sequence[Any]] = {subject: names}
    for method, (values, errors) in bars.items():
        columns[method] = values
        if method == _BY_EVIDENCE:
            columns["standard error"] = errors
        text = [f"{plotted(name)}: {percentage(*bar)}" for name, *bar in zip(names, values, errors)]
        bar: Trace = {"type": "bar", "x": list(range(len(names))), "y": values, "name": method}
        traces.append(bar | {"marker": _MARKERS[method], "hovertext": text, "hoverinfo": "text"})
    vertical = {
        "title": {"text": "probability", "standoff": 8},
        "range": [0, 1.02],
        "tickformat": ".0%",
    }
    layout = {"xaxis": axis, "yaxis": vertical, "bargap": 0.3, "showlegend": True}
    method, (values, _) = next(iter(bars.items()))
    alt = f"{method}: {', '.join(f'{n} {percentage(p)}' for n, p in zip(names, values))}."
    return Chart(f"{subject}-probabilities", title, alt, traces, layout, columns, "probability")
