"""The charts of the Trees page."""

from collections.abc import Iterable

from explorer.arguments import checked_list
from explorer.figures.chart import Chart
from explorer.figures.trees.covariances import covariance_chart
from explorer.figures.trees.drawing import tree_chart
from explorer.figures.trees.fiber import fiber_chart, has_fiber_chart
from explorer.figures.trees.layout import TreeLayout
from explorer.figures.trees.marks import (
    Marks,
    eta_marks,
    fiber_marks,
    penalty_marks,
    subtree_marks,
)
from explorer.naive_bayes.model import MAX_FEATURES
from explorer.plotting.registry import chart_of, checked_view
from explorer.trees.fibers import Fiber
from explorer.trees.model import MarkovTree
from explorer.trees.penalty import TreePenalty
from explorer.trees.structure import tree_structure


@chart_of.register
def _(tree: MarkovTree, view: str = "tree", leaves: Iterable[str] | None = None) -> Chart:
    if checked_view(view, ("tree", "covariances", "fiber")) == "covariances":
        return covariance_chart(tree, tree_structure(tree))
    if view == "fiber":
        if not has_fiber_chart(tree):
            raise ValueError(
                f"A fiber is drawn for one hidden node and up to {MAX_FEATURES} leaves."
            )
        return fiber_chart(tree)
    if leaves is None:
        return _drawing(tree, eta_marks())
    chosen = checked_list(leaves, "leaves", "names")
    if not chosen or any(name not in tree.leaves for name in chosen):
        raise ValueError(f"leaves must name one or more of {', '.join(map(repr, tree.leaves))}.")
    return _drawing(tree, subtree_marks(tree, chosen))


@chart_of.register
def _(found: TreePenalty) -> Chart:
    return _drawing(found.tree, penalty_marks(found))


@chart_of.register
def _(fiber: Fiber) -> Chart:
    return _drawing(fiber.tree, fiber_marks(fiber))


def _drawing(tree: MarkovTree, marks: Marks) -> Chart:
    return tree_chart(TreeLayout(tree), tree_structure(tree), marks)
