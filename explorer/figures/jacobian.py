"""A Jacobian matrix at one point, as a grid of its entries."""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import Chart
from explorer.figures.notation import magnitude
from explorer.figures.palette import FIRST, GREY, SECOND, translucent

_MOST_LABELLED = 9  # columns


def decimal(value: float, digits: int = 5) -> str:
    """Any number, to this many significant digits and with a true minus sign."""
    return ("−" if value < 0 else "") + magnitude(abs(value), digits)


def jacobian_chart(name: str, matrix: Floats, rows: Sequence[str], columns: Sequence[str]) -> Chart:
    """Zeros are grey, and the colours follow a square root so that small entries show."""
    entries = matrix.tolist()
    shades = [translucent(SECOND, 0.7), translucent(GREY, 0.08), translucent(FIRST, 0.7)]
    grid = {
        "type": "heatmap",
        "x": list(columns),
        "y": list(rows),
        "z": np.sign(matrix) * np.sqrt(np.abs(matrix)),
        "zmin": -1,
        "zmax": 1,
        "colorscale": list(zip((0, 0.5, 1), shades)),
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "text": [[decimal(entry) for entry in row] for row in entries],
        "hovertemplate": "∂%{y}/∂%{x} = %{text}<extra></extra>",
    }
    labels = [
        {"x": j, "y": i, "text": decimal(float(entry), 2), "showarrow": False}
        for (i, j), entry in np.ndenumerate(matrix)
        if entry and len(columns) <= _MOST_LABELLED
    ]
    axis = {"showgrid": False, "zeroline": False, "type": "category", "dtick": 1}
    layout = {"xaxis": axis, "yaxis": axis | {"autorange": "reversed"}, "annotations": labels}
    alt = (
        f"A matrix of {len(rows)} rows and {len(columns)} columns, in which "
        f"{np.count_nonzero(matrix)} entries are not 0."
    )
    table = {"row": rows, **dict(zip(columns, matrix.T))}
    return Chart("jacobian", f"Jacobian of {name} at these parameters", alt, [grid], layout, table)
