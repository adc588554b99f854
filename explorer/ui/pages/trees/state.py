"""The Trees page's state and presets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Self

from explorer.figures.slopes import VIEWS
from explorer.figures.trees.fiber import has_fiber_chart
from explorer.tempering.tree_target import can_sample
from explorer.trees import presets
from explorer.trees.distribution import empty_cell
from explorer.trees.editing import cut_edge, reroot, restore_edge, with_edge
from explorer.trees.model import MAX_HIDDEN, MAX_LEAVES, MarkovTree
from explorer.trees.newick.text import from_newick, revised, to_newick
from explorer.trees.values import exact_probability, probability_text
from explorer.ui.links import (
    Codec,
    Document,
    LinkedState,
    features,
    list_of,
    one_of,
    setting,
    whole,
)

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

Transition = tuple[Fraction, Fraction]  # an edge's a and b
# What a cut edge had before. A link may give only its η, which is 0 if nothing is known.
Memory = Transition | Fraction


def _write_tree(tree: MarkovTree) -> str:
    """Newick, without the probabilities if they are the defaults."""
    shape = to_newick(tree, probabilities=False)
    return (shape if from_newick(shape) == tree else to_newick(tree)).removesuffix(";")


def _read_memory(text: str) -> Memory:
    if ":" in text:
        a, b = (exact_probability(part, "each of a:b") for part in text.split(":", 1))
        return a, b
    size = exact_probability(text.removeprefix("-"), "the size of each η")
    return -size if text.startswith("-") else size


def _write_memory(memory: Memory) -> str:
    return ":".join(map(probability_text, memory if isinstance(memory, tuple) else [memory]))


_TREE = Codec(from_newick, _write_tree)
_MEMORIES = list_of(Codec(_read_memory, _write_memory), 0, MAX_LEAVES + MAX_HIDDEN)
_QUARTET = presets.PRESETS["quartet"]


@dataclass(frozen=True)
class State(LinkedState):
    """`restore` holds what is remembered of each cut edge, in the order of the edges.

    `leaves` are the places in `tree.leaves` of the set whose cumulant is shown.
    """

    tree: MarkovTree = setting(cut_edge(_QUARTET, "4"), _TREE)
    restore: tuple[Memory, ...] = setting((), _MEMORIES)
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
    def transitions(self) -> dict[str, Transition]:
        """Each edge's (a, b) or, if it is cut, those that it had, where they are known."""
        known = {edge.child: (edge.a, edge.b) for edge in self.tree.edges}
        for child, memory in zip(_cut(self.tree), self.restore):
            if isinstance(memory, tuple):
                known[child] = memory
            elif memory:
                edge = restore_edge(self.tree, child, memory).edge(child)
                known[child] = edge.a, edge.b
        return {child: (a, b) for child, (a, b) in known.items() if a != b}

    @property
    def uncut(self) -> MarkovTree:
        """The tree with every cut undone that is remembered."""
        known = self.transitions
        edges = [(parent, v, *known.get(v, (a, b))) for parent, v, a, b in self.tree.edges]
        return MarkovTree(self.tree.root_probability, edges)

    def with_tree(self, tree: MarkovTree) -> Self:
        """Start afresh from this tree."""
        return replace(self, tree=tree, restore=(), leaves=None)

    def edited(self, tree: MarkovTree) -> Self:
        """Other probabilities on the same edges. Those that are now cut remember their own."""
        return self._remembering(tree, self.transitions)

    def retyped(self, text: str) -> Self:
        """The tree in this Newick. Nodes that stay keep their values and cuts, and stay chosen."""
        tree, names = revised(self.tree, text)
        root = next((old for old, new in names.items() if new == tree.root), self.tree.root)
        known = self.rerooted(root).transitions
        state = self._remembering(tree, {names[v]: known[v] for v in names.keys() & known.keys()})
        chosen = {names.get(self.tree.leaves[place]) for place in self.leaves or ()}
        places = tuple(place for place, leaf in enumerate(tree.leaves) if leaf in chosen)
        return replace(state, leaves=places if len(places) > 1 else None)

    def toggled(self, child: str) -> Self:
        if not self.tree.edge(child).is_cut:
            return self.edited(cut_edge(self.tree, child))
        if transition := self.transitions.get(child):
            return self.edited(with_edge(self.tree, child, *transition))
        return self.edited(restore_edge(self.tree, child))

    def rerooted(self, root: str) -> Self:
        """An edge that turns round has other values, so what is remembered turns with it."""
        turned = replace(self, tree=reroot(self.uncut, root), restore=())
        return turned.edited(reroot(self.tree, root))

    def _remembering(self, tree: MarkovTree, known: dict[str, Transition]) -> Self:
        memories = tuple(known.get(child, Fraction(0)) for child in _cut(tree))
        return replace(self, tree=tree, restore=memories if any(memories) else ())

    def document(self) -> Document:
        return Document(
            "The tree with its probabilities", "Newick", "tree.nwk", to_newick(self.tree)
        )

    def reconciled(self) -> tuple[Self, list[str]]:
        state, problems = self, []
        if self.restore and len(self.restore) != len(_cut(self.tree)):
            problems.append("Ignored restore in the link: it needs a:b or one η for each cut edge.")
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
        return "\n".join(
            [
                *(["from fractions import Fraction\n"] if self.tab == "cumulants" else []),
                "import explorer as ex\n",
                f"tree = ex.MarkovTree({_literal(self.tree.root_probability)}, [",
                *edges,
                "])",
                "print([[float(cell) for cell in row] for row in ex.covariances(tree)])",
                *(self._tab_code() if empty_cell(self.tree) is None else ["ex.plot(tree).show()"]),
            ]
        )

    def _tab_code(self) -> list[str]:
        """The lines for the penalty and for the open tab."""
        lines = [
            "p = ex.tree_penalty(tree)",
            "print(p.coefficient, p.multiplicity, p.bic_coefficient)",
        ]
        if self.tab == "structure":
            lines += ["ex.plot(tree).show()", "ex.plot(tree, view='covariances').show()"]
        elif self.tab == "penalty":
            lines.append("print(p.regular_term, p.boundary_term, p.singular_term, p.solution)")
            lines.append("ex.plot(p).show()")
        elif self.tab == "cumulants":
            lines.append("table = ex.leaf_table(tree, Fraction)")
            lines.append("means, kappa = ex.cumulants_from_table(tree, table)")
            lines.append(f"print(float(kappa[ex.index_of(tree, {self.chosen_leaves!r})]))")
            lines.append(f"ex.plot(tree, leaves={self.chosen_leaves!r}).show()")
        elif self.tab == "fiber":
            lines += ["fiber = ex.tree_fiber(tree)", "print(fiber)", "ex.plot(fiber).show()"]
            lines += ["ex.plot(tree, view='fiber').show()"] * has_fiber_chart(self.tree)
        else:
            lines.append("ex.plot(tree).show()")
            if can_sample(self.tree):
                lines.append("target = ex.TreeTarget(tree)")
                lines.append(f"estimates = ex.estimate_slopes(target, seed={self.seed})")
                lines.append("print(*estimates, sep='\\n')")
                lines.append(f"ex.plot(estimates, target, view={self.view!r}).show()")
        return lines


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
