"""What each view adds to the drawing of a tree."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from explorer.figures.notation import ratio
from explorer.figures.trees.notation import variable_letter
from explorer.trees.fibers import Fiber
from explorer.trees.model import Edge, MarkovTree
from explorer.trees.monomials import Variable
from explorer.trees.penalty import TreePenalty

_ETA = "The number on an edge is its η = P(1 | 1) − P(1 | 0)."


@dataclass(frozen=True)
class Marks:
    """Badges on the variables' edges and nodes, and a band along some edges.

    `full_title` and `note` are for exports, as in a `Chart`.
    """

    title: str = "The tree"
    badges: Mapping[Variable, str] = field(default_factory=dict)
    band: Collection[Edge] = ()
    show_eta: bool = False
    full_title: str = "A latent tree"
    note: str = ""


def eta_marks() -> Marks:
    return Marks("The tree, with each edge’s η", show_eta=True, note=_ETA)


def subtree_marks(tree: MarkovTree, leaves: Sequence[str]) -> Marks:
    title, (_, edges) = "The subtree that joins the chosen leaves", tree.span(leaves)
    note = f"The grey band is that subtree. {_ETA}"
    return Marks(title, band=edges, show_eta=True, full_title=title, note=note)


def penalty_marks(penalty: TreePenalty) -> Marks:
    solution = {variable: str(x) for variable, x in penalty.solution.items() if x}
    full_title = (
        f"A latent tree with λ = {ratio(penalty.coefficient)} and m = {penalty.multiplicity}, "
        f"where BIC has d/2 = {ratio(penalty.bic_coefficient)}"
    )
    if not solution:
        return Marks(full_title=full_title)
    note = "A badge x says that this parameter shrinks like 1/√Nˣ."
    return Marks(
        "How much of each parameter is fixed: x", solution, full_title=full_title, note=note
    )


def fiber_marks(fiber: Fiber) -> Marks:
    zeros = {own: f"{variable_letter(fiber.tree, own)} = 0" for own in fiber.vanishing}
    full_title = f"A latent tree whose fiber has dimension {fiber.dimension}"
    if not zeros:
        return Marks(full_title=full_title)
    note = "Badges mark the parameters that are 0 on a largest piece of the fiber."
    return Marks("Zeros on a largest piece of the fiber", zeros, full_title=full_title, note=note)
