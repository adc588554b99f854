"""The leaves' covariance matrix, in which only an exact zero is blank."""

from fractions import Fraction
from itertools import chain, combinations, product
from math import sqrt
from typing import Any

from explorer.figures.chart import Chart, Trace
from explorer.figures.notation import signed
from explorer.figures.palette import GREY, TRUTH, translucent
from explorer.figures.trees.notation import node_label, node_list, rounded, tree_given
from explorer.trees.model import MarkovTree
from explorer.trees.structure import TreeStructure

# These affect only the look.
_SHORTER_FROM, _SMALLER_FROM = 7, 9  # leaves at which the cells' numbers, and their type, shrink
_FAINTEST = 0.2  # the shade of the weakest correlation, on a scale to 1
_LEVEL_CHARACTERS = 36  # as many as fit side by side under the matrix


def covariance_chart(tree: MarkovTree, structure: TreeStructure) -> Chart:
    """The leaves are in the drawing's order, and the shade grows with |correlation|."""
    leaves = [node for node in tree.nodes if node in tree.leaves]
    n, cells = len(leaves), list(product(leaves, repeat=2))
    matrix = dict(zip(product(tree.leaves, repeat=2), chain(*structure.covariances)))

    def shade(i: str, j: str) -> float:
        if not matrix[i, j]:
            return 0
        correlation = sqrt(matrix[i, j] ** 2 / (matrix[i, i] * matrix[j, j]))
        return _FAINTEST + (1 - _FAINTEST) * correlation

    scale = [[0, translucent(GREY, 0.08)], [_FAINTEST / 2, translucent(TRUTH, 0.1)]]
    scale.append([1, translucent(TRUTH, 0.6)])
    shades: Trace = {"type": "heatmap", "z": [[shade(i, j) for j in leaves] for i in leaves]}
    shades |= {"colorscale": scale, "zmin": 0, "zmax": 1, "showscale": False}
    numbers: Trace = {
        "x": [leaves.index(j) for _, j in cells],
        "y": [leaves.index(i) for i, _ in cells],
        "mode": "text",
        "name": "covariances",
        "text": [_cell(matrix[cell], 2 if n >= _SHORTER_FROM else 3) for cell in cells],
        "hovertext": [
            f"Cov({node_list(tree, cell)}) = {rounded(matrix[cell], 6)}" for cell in cells
        ],
        "hoverinfo": "text",
        "textfont": {"size": 11} if n >= _SMALLER_FROM else {},
    }
    axis: dict[str, Any] = {"showgrid": False, "zeroline": False, "fixedrange": True, "ticks": ""}
    labels = [node_label(tree, leaf, 10) for leaf in leaves]
    axis |= {"tickvals": list(range(n)), "ticktext": labels}
    # Plotly's own slant runs off to the right, and it then drops the last label.
    slant = {"tickangle": -40} if n * max(map(len, labels)) > _LEVEL_CHARACTERS else {}
    layout = {
        "xaxis": axis | slant | {"range": [-0.5, n - 0.5]},
        "yaxis": axis | {"range": [n - 0.5, -0.5]},
        "showlegend": False,
    }
    pairs = list(combinations(leaves, 2))
    zeros = sum(not matrix[pair] for pair in pairs)
    alt = f"Of the {len(pairs)} pairs of leaves, {zeros} have a covariance of exactly 0."
    columns: dict[str, list[Any]] = {
        "leaf": [i for i, _ in cells],
        "other leaf": [j for _, j in cells],
        "covariance": [float(matrix[cell]) for cell in cells],
    }
    traces = [shades | {"xgap": 2, "ygap": 2, "hoverinfo": "skip"}, numbers]
    return Chart(
        "covariances",
        "Covariances of the leaves",
        alt,
        traces,
        layout,
        columns,
        full_title="The covariances of a latent tree’s leaves",
        given=tree_given(tree),
        notes=["The shade grows with |correlation|. A bold 0 is exact."],
    )


def _cell(value: Fraction, decimals: int) -> str:
    """A value too small for its cell shows its sign, so that it is never taken for 0."""
    if not value:
        return "<b>0</b>"
    if not round(value, decimals):
        return "&gt;0" if value > 0 else "&lt;0"
    text = signed(float(value), decimals)
    return text if decimals > 2 else text.replace("0.", ".")
