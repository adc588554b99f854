"""A latent tree, marked with its isolated edges and the kinds of its hidden nodes."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from explorer.figures.chart import IN_CAPTION, Chart, Trace
from explorer.figures.palette import ADJUSTED_DARK, FIRST, GREY, GREY_PALE, INK, TRUTH, translucent
from explorer.figures.space import line_at, segments
from explorer.figures.trees.layout import TreeLayout
from explorer.figures.trees.marks import Marks
from explorer.figures.trees.notation import edge_label, node_label, rounded, short_name, tree_given
from explorer.trees.distribution import means
from explorer.trees.model import Edge
from explorer.trees.monomials import Variable
from explorer.trees.structure import TreeStructure

# Each kind of hidden node: its count's symbol, its marker, its fill and the colour of its name.
_KINDS = {
    "branching": ("l₃", "circle", INK, "white"),
    "passing": ("l₂", "hexagon2", GREY_PALE, INK),
    "degenerate": ("l₀", "square", FIRST, "white"),
}
# These affect only the look.
_LABELLED_DEPTH = 5  # a deeper tree has no room for η on its edges
_MIDDLE = 0.55  # of a level: where an edge's label stands
_LEAF_GAP = 0.11  # of the tree's depth: how far before its leaf a long edge has its label
_SLOPING = 0.15  # of a row: an edge that still falls this much has its label to one side


def tree_chart(layout: TreeLayout, structure: TreeStructure, marks: Marks) -> Chart:
    """A click on an edge gives a point for `layout.edge_near`."""
    tree = layout.tree
    uncut = [edge for edge in structure.isolated if not edge.is_cut]
    cut = [edge for edge in structure.isolated if edge.is_cut]
    traces = [
        _edges(layout, marks.band, "", color=translucent(GREY, 0.35), width=15),
        _edges(layout, structure.forest, "linked", color=TRUTH, width=3.5),
        _edges(layout, cut, "isolated", color=GREY, width=2, dash="6px,5px"),
        _edges(layout, uncut, "isolated, η ≠ 0", color=GREY, width=2),
        *(_hidden(layout, kind, getattr(structure, kind)) for kind in _KINDS),
        _leaves(layout),
        _handles(layout),
    ]
    longest = max(len(short_name(tree, tip)) for tip in layout.tips)
    spare = max(0.5, (4 - len(layout.tips)) / 2)
    hidden = {"visible": False, "fixedrange": True}
    frame = {
        "xaxis": hidden | {"range": [-0.08 * layout.depth, 1.02 * layout.depth]},
        "yaxis": hidden | {"range": [len(layout.tips) - 1 + spare, -spare - 0.1]},
        "margin": {"l": 4, "r": 12 + 9 * longest, "t": 30, "b": 48},
        "annotations": [*_names(layout), *_values(layout, marks)],
        "hovermode": "closest",
        "showlegend": True,
    }
    isolated = ", ".join(f"{edge.parent} to {edge.child}" for edge in structure.isolated)
    alt = (
        f"A tree with {len(tree.leaves)} leaves, rooted at {tree.root}. Isolated edges: "
        f"{isolated or 'none'}. Of its hidden nodes, {structure.l3} are branching, {structure.l2} "
        f"passing and {structure.l0} degenerate."
    )
    drawn = [trace for trace in traces if len(trace["x"])]
    return Chart(
        "tree",
        marks.title,
        alt,
        drawn,
        frame,
        _columns(layout, structure, marks),
        full_title=marks.full_title,
        given=tree_given(tree),
        notes=["Only the leaves are observed.", *filter(None, [marks.note])],
    )


def _edges(layout: TreeLayout, edges: Collection[Edge], name: str, **line: Any) -> Trace:
    points: Any = segments([layout.path(edge) for edge in edges]) if edges else ([], [])
    return line_at(points, name, **line)


def _nodes(layout: TreeLayout, nodes: Sequence[str], **style: Any) -> Trace:
    x, y = np.array([layout.places[node] for node in nodes]).reshape(-1, 2).T
    return {"x": x, "y": y, "hoverinfo": "skip", "cliponaxis": False, **style}


def _hidden(layout: TreeLayout, kind: str, nodes: Sequence[str]) -> Trace:
    symbol, shape, fill, ink = _KINDS[kind]
    size = _node_size(layout) * {"square": 0.9, "hexagon2": 1.12}.get(shape, 1)
    return _nodes(
        layout,
        nodes,
        name=f"{symbol} = {len(nodes)} {kind}",
        mode="markers+text",
        marker={"symbol": shape, "size": size, "color": fill, "line": {"color": GREY, "width": 1}},
        # Plotly never fills a text in again once it has been empty.
        text=[node_label(layout.tree, node) if _fits(node) else " " for node in nodes],
        textfont={"color": ink},
    )


def _leaves(layout: TreeLayout) -> Trace:
    marker = {"size": 11, "color": TRUTH, "line": {"color": INK, "width": 1}}
    return _nodes(
        layout, layout.tree.leaves, mode="markers", marker=marker, name="leaf", **IN_CAPTION
    )


def _handles(layout: TreeLayout) -> Trace:
    points = [layout.handles(edge) for edge in layout.tree.edges]
    notes = [
        f"<b>{edge_label(layout.tree, edge)}</b>: η = {rounded(edge.eta)}<br>"
        f"Click to {'restore' if edge.is_cut else 'cut'}"
        for edge, own in zip(layout.tree.edges, points)
        for _ in own.T
    ]
    x, y = np.hstack(points)
    style = {"mode": "markers", "marker": {"opacity": 0, "size": 14}, "showlegend": False}
    return {"x": x, "y": y, "name": "edges", "hovertext": notes, "hoverinfo": "text", **style}


def _names(layout: TreeLayout) -> list[Trace]:
    """Each name that does not stand inside its node, and the word "root"."""
    tree, rise = layout.tree, _node_size(layout) / 2
    labels = [
        _label(layout.places[tip], f"<b>{node_label(tree, tip)}</b>", xanchor="left", xshift=8)
        for tip in layout.tips
    ]
    for node in tree.nodes:
        outside = node not in layout.tips and (node in tree.leaves or not _fits(node))
        name = f"<b>{node_label(tree, node, 10)}</b>" * outside
        if text := "<br>".join(filter(None, ["root" * (node == tree.root), name])):
            side = {"xanchor": "left", "xshift": -24} if node == tree.root else {}
            # A leaf root is level with its child, whose name stands above.
            below = node == tree.root and node in tree.leaves
            shift = {"yanchor": "top" if below else "bottom", "yshift": -rise if below else rise}
            labels.append(_label(layout.places[node], text, **shift, **side))
    return labels


def _values(layout: TreeLayout, marks: Marks) -> list[Trace]:
    def middle(edge: Edge) -> Sequence[float]:
        """Halfway along a short edge, and near the leaf on a long one."""
        level = max(_MIDDLE, layout.length(edge) - _LEAF_GAP * layout.depth)
        return layout.along(
            edge, np.array(level if edge.child in layout.tips else _MIDDLE)
        ).tolist()

    labels = []
    if marks.show_eta and layout.depth <= _LABELLED_DEPTH:
        for edge in layout.tree.edges:
            place = middle(edge)
            # On a slope, the label stands off to the side where the edge is lower.
            drop = layout.places[edge.child][1] - place[1]
            side = "left" if drop > _SLOPING else "right" if drop < -_SLOPING else "center"
            above = {"yanchor": "bottom", "yshift": 5 * (edge in marks.band)}
            labels.append(_label(place, rounded(edge.eta, 2), xanchor=side, **above))
    crowded = layout.depth > _LABELLED_DEPTH
    font = {"color": "white", **({"size": 11} if crowded else {})}
    badge = {"bgcolor": ADJUSTED_DARK, "font": font, "borderpad": 0 if crowded else 1}
    for (kind, node), value in marks.badges.items():
        text = f"\N{THIN SPACE}{value}\N{THIN SPACE}"
        if kind == "eta":
            labels.append(_label(middle(layout.tree.edge(node)), text, **badge))
        else:
            below = {"yanchor": "top", "yshift": -_node_size(layout) / 2, "xshift": -8 * crowded}
            labels.append(_label(layout.places[node], text, **badge, **below))
    return labels


def _label(place: Sequence[float], text: str, **style: Any) -> Trace:
    return {"x": place[0], "y": place[1], "text": text, "showarrow": False, **style}


def _fits(name: str) -> bool:
    return len(name) <= 2


def _node_size(layout: TreeLayout) -> float:
    return 28 if layout.depth <= 6 else 19 if layout.depth <= 12 else 14


def _columns(layout: TreeLayout, structure: TreeStructure, marks: Marks) -> dict[str, list[Any]]:
    """A row for each node, with the edge that leads to it."""
    tree, p = layout.tree, means(layout.tree)
    kinds = {node: kind for kind in _KINDS for node in getattr(structure, kind)}
    columns: dict[str, list[Any]] = {
        "node": list(tree.nodes),
        "kind": [kinds.get(node, "leaf" if node in tree.leaves else "") for node in tree.nodes],
        "P(node = 1)": [float(p[node]) for node in tree.nodes],
        "parent": ["", *(edge.parent for edge in tree.edges)],
        **{
            name: ["", *(float(getattr(e, name)) for e in tree.edges)] for name in ("a", "b", "eta")
        },
        "isolated": ["", *(edge in structure.isolated for edge in tree.edges)],
    }
    for kind in sorted({variable.kind for variable in marks.badges}):
        columns[f"{marks.title}: {kind}"] = [
            marks.badges.get(Variable(kind, node), "") for node in tree.nodes
        ]
    return columns
