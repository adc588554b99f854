"""The Trees page's state and presets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Self

from explorer.figures.slopes import VIEWS
from explorer.tempering.tree_target import can_sample
from explorer.trees import presets
from explorer.trees.distribution import empty_cell
from explorer.trees.editing import cut_edge, reroot, restore_edge
from explorer.trees.model import MAX_HIDDEN, MAX_LEAVES, MarkovTree
from explorer.trees.newick import from_newick, to_newick
from explorer.trees.values import exact_probability, probability_text
from explorer.ui.links import Codec, LinkedState, features, list_of, one_of, setting, whole

TABS = {
    "structure": "Structure",
    "penalty": "Penalty",
    "cumulants": "Cumulants",
    "fiber": "Fiber",
    "check": "Check",
}
LISTINGS = {
    "coordinates": "Probabilities ↔ (s, η)",
    "cumulants": "(s, η) → κ ↔ μ",
    "table": "μ ↔ the leaves’ table",
}
MAX_SEED = 9999


def _write_tree(tree: MarkovTree) -> str:
    """Newick, without the probabilities if they are the defaults."""
    shape = to_newick(tree, probabilities=False)
    return (shape if from_newick(shape) == tree else to_newick(tree)).removesuffix(";")


def _read_eta(text: str) -> Fraction:
    size = exact_probability(text.removeprefix("-"), "the size of each η")
    return -size if text.startswith("-") else size


_TREE = Codec(from_newick, _write_tree)
_ETAS = list_of(Codec(_read_eta, probability_text), 0, MAX_LEAVES + MAX_HIDDEN)
_QUARTET = presets.PRESETS["quartet"]


@dataclass(frozen=True)
class State(LinkedState):
    """`restore` holds the η that each cut edge had, in the order of the edges, or 0 if unknown.

    `leaves` are the places in `tree.leaves` of the set whose cumulant is shown.
    """

    tree: MarkovTree = setting(cut_edge(_QUARTET, "4"), _TREE)
    restore: tuple[Fraction, ...] = setting((), _ETAS)
    tab: str = setting("structure", one_of(TABS))
    leaves: tuple[int, ...] | None = setting(None, features(2, MAX_LEAVES, MAX_LEAVES))
    listing: str = setting("coordinates", one_of(LISTINGS))
    view: str = setting("slope", one_of(VIEWS))
    seed: int = setting(0, whole(0, MAX_SEED))

    @property
    def chosen(self) -> tuple[int, ...]:
        return self.leaves or tuple(range(min(len(self.tree.leaves), 3)))

    @property
    def chosen_leaves(self) -> tuple[str, ...]:
        return tuple(self.tree.leaves[place] for place in self.chosen)

    @property
    def etas(self) -> dict[str, Fraction]:
        """Each edge's η or, if it is cut, the one that it had."""
        etas = {edge.child: edge.eta for edge in self.tree.edges}
        return etas | dict(zip(_cut(self.tree), self.restore))

    @property
    def uncut(self) -> MarkovTree:
        """The tree with every cut undone whose η is remembered."""
        known = [(child, eta) for child, eta in self.etas.items() if eta]
        return reduce(lambda tree, edge: restore_edge(tree, *edge), known, self.tree)

    def with_tree(self, tree: MarkovTree) -> Self:
        """Start afresh from this tree."""
        return replace(self, tree=tree, restore=(), leaves=None)

    def edited(self, tree: MarkovTree) -> Self:
        """Other probabilities on the same edges. Those that are now cut remember their η."""
        etas = tuple(self.etas[child] for child in _cut(tree))
        return replace(self, tree=tree, restore=etas if any(etas) else ())

    def toggled(self, child: str) -> Self:
        if self.tree.edge(child).is_cut:
            return self.edited(restore_edge(self.tree, child, self.etas[child]))
        return self.edited(cut_edge(self.tree, child))

    def rerooted(self, root: str) -> Self:
        """An edge that turns round has another η, so what is remembered turns with it."""
        turned = replace(self, tree=reroot(self.uncut, root), restore=())
        return turned.edited(reroot(self.tree, root))

    def reconciled(self) -> tuple[Self, list[str]]:
        state, problems = self, []
        if self.restore and len(self.restore) != len(_cut(self.tree)):
            problems.append("Ignored restore in the link: it needs one η for each cut edge.")
            state = replace(state, restore=())
        if max(self.chosen) >= len(self.tree.leaves):
            problems.append(f"Ignored leaves in the link: the tree has {len(self.tree.leaves)}.")
            state = replace(state, leaves=None)
        return state, problems

    def python(self) -> str:
        edges = [
            f"    ({parent!r}, {child!r}, {_literal(a)}, {_literal(b)}),"
            for parent, child, a, b in self.tree.edges
        ]
        imports, lines = self._tab_code() if empty_cell(self.tree) is None else ([], [])
        return "\n".join(
            [
                "import explorer as ex",
                "from explorer.trees import distribution",
                *imports,
                f"\ntree = ex.MarkovTree({_literal(self.tree.root_probability)}, [",
                *edges,
                "])",
                "print([[float(cell) for cell in row] for row in distribution.covariances(tree)])",
                *lines,
            ]
        )

    def _tab_code(self) -> tuple[list[str], list[str]]:
        """The imports and the lines for the penalty and for the open tab."""
        imports, lines = [], ["p = ex.tree_penalty(tree)"]
        lines.append("print(p.coefficient, p.multiplicity, p.bic_coefficient)")
        if self.tab == "penalty":
            lines.append("print(p.regular_term, p.boundary_term, p.singular_term, p.solution)")
        elif self.tab == "cumulants":
            imports.append("from explorer.trees.cumulants import cumulants_from_table, index_of")
            lines.append("means, kappa = cumulants_from_table(tree, distribution.leaf_table(tree))")
            lines.append(f"print(kappa[index_of(tree, {self.chosen_leaves!r})])")
        elif self.tab == "fiber":
            imports.append("from explorer.trees.fibers import tree_fiber")
            lines.append("print(tree_fiber(tree))")
        elif self.tab == "check" and can_sample(self.tree):
            imports.append("from explorer.tempering.sampler import estimate_slopes")
            imports.append("from explorer.tempering.tree_target import TreeTarget")
            lines.append(f"print(*estimate_slopes(TreeTarget(tree), seed={self.seed}), sep='\\n')")
        return imports, lines


def _cut(tree: MarkovTree) -> list[str]:
    return [edge.child for edge in tree.edges if edge.is_cut]


def _literal(probability: Fraction) -> str:
    text = probability_text(probability)
    return repr(text) if "/" in text else text


_TRIPOD = presets.PRESETS["tripod"]
PRESETS = {name.capitalize(): tree for name, tree in presets.PRESETS.items()} | {
    "Quartet, leaf 4 cut": State().tree,
    "Independent tripod": reduce(cut_edge, _TRIPOD.leaves, _TRIPOD),
    "Independent quartet": reduce(cut_edge, _QUARTET.leaves, _QUARTET),
    "Quartet on the boundary": from_newick("(1,2,(3[&a=0],4[&a=.5,b=.5])b[&a=0])a"),
}
