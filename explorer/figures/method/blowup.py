"""A blow-up's tree of charts, and the poles that its leaves give."""

from fractions import Fraction
from html import escape

from explorer.algebra.blowup import BlowUp
from explorer.figures.chart import Chart, Columns, Trace
from explorer.figures.given import polynomial_given
from explorer.figures.notation import counted, lowered, ratio
from explorer.figures.palette import ADJUSTED, GREY, LINES
from explorer.figures.space import line_at

# These affect only the look.
_LONGEST_NAME = 4  # pivots
_MOST_LABELS = 16  # of rows


def chart_name(path: tuple[str, ...]) -> str:
    shown = path if len(path) <= _LONGEST_NAME else ("…", *path[1 - _LONGEST_NAME :])
    return " › ".join(map(lowered, shown)) or "start"


def pole_text(pole: Fraction) -> str:
    return f"−{ratio(-pole)}"


def poles_chart(tree: BlowUp) -> Chart:
    """One row for each leaf. The rightmost pole is −λ once all are resolved."""
    leaves, half = tree.leaves, Fraction(len(tree.polynomial.variables), 2)
    rows = [
        (place, leaf, name, pole)
        for place, leaf in enumerate(leaves)
        for name, pole in leaf.poles.items()
    ]
    traces: list[Trace] = []
    for resolved, label, marker in (
        (True, "Pole", {"color": ADJUSTED}),
        (False, "Pole, chart unresolved", {"color": GREY, "symbol": "circle-open"}),
    ):
        kept = [row for row in rows if row[1].resolved == resolved]
        traces.append(
            {
                "x": [float(pole) for *_, pole in kept],
                "y": [place for place, *_ in kept],
                "text": [f"{escape(lowered(name))}: {pole_text(pole)}" for *_, name, pole in kept],
                "name": label,
                "mode": "markers",
                "marker": marker | {"size": 11, "line": {"width": 2, "color": marker["color"]}},
                "hovertemplate": "%{text}<extra></extra>",
            }
        )
    ends = [len(leaves) - 0.5, -0.5]
    lines = [("−d/2", -half, "bic")]
    alt = "No pole has appeared yet."
    if tree.bound is not None:
        alt = f"The largest pole so far is {pole_text(-tree.bound)}."
        if tree.threshold is not None:
            lines.append(("−λ", -tree.bound, "adjusted"))
    for name, pole, style in lines:
        line = line_at([[float(pole)] * 2, ends], f"{name} = {pole_text(pole)}", **LINES[style])
        traces.insert(0, line)
    lowest = float(min([-half, *(pole for *_, pole in rows)]))
    labelled = range(0, len(leaves), 1 + len(leaves) // _MOST_LABELS)
    layout = {
        "xaxis": {"title": {"text": "ζ", "standoff": 4}, "range": [1.12 * lowest, 0]},
        "yaxis": {
            "range": ends,
            "zeroline": False,
            "tickvals": list(labelled),
            "ticktext": [escape(chart_name(leaves[place].path)) for place in labelled],
        },
        "showlegend": True,
    }
    columns: Columns = {
        "chart": [" > ".join(leaf.path) or "start" for _, leaf, _, _ in rows],
        "status": [leaf.status for _, leaf, _, _ in rows],
        "variable": [name for *_, name, _ in rows],
        "pole": [float(pole) for *_, pole in rows],
    }
    stage = f"after {counted(len(tree.steps), 'blow-up')}" if tree.steps else "before any blow-up"
    given = polynomial_given(tree.polynomial, (cost - 1 for cost in tree.root.costs))
    return Chart(
        "poles",
        "Poles of J(ζ) in each chart",
        alt,
        traces,
        layout,
        columns,
        full_title=f"The poles of f’s zeta function J(ζ), {stage}",
        given=[given],
        notes=["Each row is a chart, named by its pivots. The poles are exact."],
    )
