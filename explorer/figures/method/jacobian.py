"""A Jacobian matrix at one point, as a grid of its entries."""

from collections.abc import Iterable

import numpy as np
import sympy

from explorer.figures.chart import Chart
from explorer.figures.given import truth_given
from explorer.figures.notation import decimal, lowered
from explorer.figures.palette import FIRST, GREY, SECOND, translucent
from explorer.naive_bayes.symbolic import Transformation

# These affect only the look.
_MOST_LABELLED = 7  # columns
_FAINTEST = 0.001  # added to each size, so that the smallest entry still leaves the grey of 0


def jacobian_chart(found: Transformation) -> Chart:
    """Zeros are grey. Any other entry, however small, has the colour of its sign."""
    name, matrix = lowered(found.name), found.jacobian
    rows, columns = plain_names(found.output_names), plain_names(found.input_names)
    entries = matrix.tolist()
    shades = {0: (SECOND, 0.65), 0.49: (SECOND, 0.15), 0.5: (GREY, 0.07)}
    shades |= {0.51: (FIRST, 0.15), 1: (FIRST, 0.65)}
    grid = {
        "type": "heatmap",
        "x": list(columns),
        "y": list(rows),
        "z": np.sign(matrix) * np.sqrt(np.abs(matrix) + _FAINTEST),
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[place, translucent(*shade)] for place, shade in shades.items()],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": [[decimal(entry) for entry in row] for row in entries],
        "hovertemplate": "∂%{y}/∂%{x} = %{text}<extra></extra>",
    }
    labels = [
        {"x": j, "y": i, "text": decimal(float(entry), 2), "showarrow": False}
        | {"font": {"size": 12}}
        for (i, j), entry in np.ndenumerate(matrix)
        if entry and len(columns) <= _MOST_LABELLED
    ]
    axis = {"showgrid": False, "zeroline": False, "type": "category", "dtick": 1, "ticks": ""}
    layout = {"xaxis": axis, "yaxis": axis | {"autorange": "reversed"}, "annotations": labels}
    alt = (
        f"A matrix of {len(rows)} rows and {len(columns)} columns, in which "
        f"{np.count_nonzero(matrix)} entries are not 0."
    )
    table = {"row": rows, **dict(zip(columns, matrix.T))}
    title = f"Jacobian of {name} at these parameters"
    return Chart(
        "jacobian",
        title,
        alt,
        [grid],
        layout,
        table,
        quantity=title,
        full_title=f"The Jacobian of the map {name}, of rank {found.rank}",
        given=[truth_given(found.model, "parameters")],
        notes=["Each cell is ∂row/∂column: violet if positive, ochre if negative, and grey if 0."],
    )


def plain_names(symbols: Iterable[sympy.Symbol]) -> list[str]:
    return [lowered(symbol.name.replace("theta", "θ").replace("_", "")) for symbol in symbols]
