"""The Structure tab: what the zeros among the covariances say about edges and nodes."""

from explorer.figures.glossary import entries, explained
from explorer.figures.tables import heading, tag
from explorer.figures.trees.covariances import covariance_chart
from explorer.figures.trees.marks import Marks, eta_marks
from explorer.figures.trees.notation import edge_label, node_list
from explorer.trees.model import MarkovTree
from explorer.trees.structure import TreeStructure
from explorer.ui.pages.trees.panel import HEIGHT, Panel, definitions
from explorer.ui.widgets.bridge import chart, markup


def marks(panel: Panel) -> Marks:
    return eta_marks()


def render(panel: Panel) -> None:
    structure = panel.penalty.structure
    with panel.beside:
        chart("covariances", covariance_chart(panel.tree, structure), HEIGHT)
    with panel.below:
        markup("structure", _explanation(panel.tree, structure))


def _explanation(tree: MarkovTree, structure: TreeStructure) -> str:
    isolated = ", ".join(edge_label(tree, edge) for edge in structure.isolated) or "none"
    terms = {}
    for kind in ("branching", "passing", "degenerate"):
        nodes, entry = getattr(structure, kind), entries()[kind]
        here = f" Here: {node_list(tree, nodes)}." if nodes else ""
        terms[f"{entry.symbol} = {len(nodes)} {kind}"] = entry.meaning + here
    text = (
        "<b>Click an edge to cut or restore it.</b> Only the [[leaf|leaves]] are observed. An edge "
        "is [[isolated]] when every pair of leaves whose path uses it has "
        f"[[covariance]] 0 {tag('exact')}. The others are linked."
    )
    if any(not edge.is_cut for edge in structure.isolated):
        text += " One is isolated though η ≠ 0: no dependence reaches leaves on both sides."
    return heading(f"Isolated edges: {isolated}") + f"<p>{explained(text)}</p>{definitions(terms)}"
