"""The Fiber tab: all parameters with the same distribution, and the tripod's recovery of them."""

from html import escape
from typing import Any

from explorer.figures.glossary import explained
from explorer.figures.notation import counted
from explorer.figures.tables import heading, table, tag
from explorer.figures.trees.fiber import fiber_chart, has_fiber_chart
from explorer.figures.trees.marks import Marks, fiber_marks
from explorer.figures.trees.notation import node_list, rounded
from explorer.naive_bayes.model import MAX_FEATURES
from explorer.trees.cumulants import coordinates
from explorer.trees.fibers import Fiber, tree_fiber
from explorer.trees.model import MarkovTree, degrees
from explorer.trees.tripod import (
    TripodRecovery,
    independences,
    is_tripod,
    recover_tripod,
    tripod_submodels,
)
from explorer.ui.pages.trees.panel import HEIGHT, Panel, side_by_side
from explorer.ui.pages.trees.state import PRESETS
from explorer.ui.runtime.session import compute
from explorer.ui.widgets.bridge import chart, markup, small_print
from explorer.ui.widgets.controls import button_html

_OPEN = "Open the tripod"
_NOT_DRAWN = (
    f"<p>The fiber is drawn for a tree with one hidden node and up to {MAX_FEATURES} leaves. The "
    "[[tripod]] also recovers its parameters from [[central moment|moments]].</p>"
)
_AXES = (
    "Axes as on the Explore page: t = P(hidden = 1) and uᵢ = [[η]]ᵢ/2. That page’s s has the "
    "opposite sign to [[Zwiernik]]’s, which the formulas use, and its a and b are swapped."
)


def marks(panel: Panel) -> Marks:
    fiber = _fiber(panel)
    return fiber_marks(fiber) if fiber else Marks()


def render(panel: Panel) -> None:
    tree, store, fiber = panel.tree, panel.store, _fiber(panel)
    description = "" if fiber is None else _description(panel, fiber)
    if not has_fiber_chart(tree):
        with panel.beside:
            markup(
                "fiber",
                description + explained(_NOT_DRAWN) + button_html("tripod", _OPEN, _OPEN),
                lambda *_: store.set(store.state.with_tree(PRESETS["Tripod"])),
            )
        return
    with panel.beside:
        _drawing(tree)
    with panel.below:
        if not is_tripod(tree):
            markup("fiber", description)
            return
        _submodels(panel)
        found = compute("recovery", recover_tripod, tree).value
        halves = [description + _moments(tree, found), _recovery(tree, found)] if found else []
        markup("fiber", side_by_side(*halves))


def _fiber(panel: Panel) -> Fiber | None:
    return compute("fiber", tree_fiber, panel.tree).value


def _description(panel: Panel, fiber: Fiber) -> str:
    structure = panel.penalty.structure
    if fiber.kind == "finite":
        name = counted(fiber.points or 0, "point")
        why = "The leaves determine them, apart from which state of a hidden node is called 1."
    elif fiber.kind == "singular":
        name = f"singular, of dimension {fiber.dimension}"
        why = (
            "A [[degenerate|degenerate node]] can be constant, or have its edges cut. Each choice "
            "is a piece, and the pieces cross. The dimension is that of the largest."
        )
    else:
        name = f"a manifold with corners, of dimension {fiber.dimension}"
        why = f"With [[passing]] = {structure.l2}, it has two dimensions for each passing node"
        why += f", less B = {structure.boundary_term}" * bool(structure.boundary_term)
        why += ". It is smooth, but has corners where a probability reaches 0 or 1."
    return explained(
        heading(f"The [[fiber]] is {name} {tag('exact')}")
        + f"<p>It holds all parameters that give the leaves this same distribution. {why}</p>"
    )


def _drawing(tree: MarkovTree) -> None:
    chart("zero-set", fiber_chart(tree), HEIGHT - 45)
    small_print(_AXES)


def _submodels(panel: Panel) -> None:
    store, statements = panel.store, independences(panel.tree)

    def choose(statement: str, _: Any) -> None:
        state, submodels = store.state, tripod_submodels(store.state.uncut)
        whole, *_ = submodels.values()
        chosen = submodels.get(statement, whole)
        store.set(state.with_tree(whole).edited(chosen).rerooted(state.tree.root))

    ends = degrees(panel.penalty.structure.isolated)
    isolated = tuple(leaf for leaf in panel.tree.leaves if leaf in ends)
    buttons = "".join(
        button_html(statement, escape(statement), statement, pressed=leaves == isolated)
        for statement, leaves in statements.items()
    )
    markup("submodels", f'<div class="nb-row" style="gap:0.4rem">Submodel {buttons}</div>', choose)


def _moments(tree: MarkovTree, found: TripodRecovery) -> str:
    """The formulas number the leaves 1, 2, 3, whatever their names."""
    moments = zip(("μ₁₂", "μ₁₃", "μ₂₃", "μ₁₂₃"), (*found.pair_moments, found.triple_moment))
    values = [*moments, ("Δ = μ₁₂₃² + 4μ₁₂μ₁₃μ₂₃", found.discriminant)]
    listed = ", ".join(
        f"{name} = {rounded(value)}".replace(" ", "&nbsp;") for name, value in values
    )
    renamed = f"Here 1, 2, 3 stand for {node_list(tree, tree.leaves)}. " * (
        tree.leaves != ("1", "2", "3")
    )
    return f"<p>{renamed}The leaves’ {explained('[[central moment]]')}s are {listed}.</p>"


def _recovery(tree: MarkovTree, found: TripodRecovery) -> str:
    text = heading(f"From the moments back to the parameters {tag('exact')}")
    if found.s_squared is None or found.eta_squared is None:
        return text + (
            "<p>The formulas s² = μ₁₂₃²/Δ and η₁² = Δ/μ₂₃² need three covariances other than 0. "
            "In a submodel Δ = 0, and the moments do not determine the parameters.</p>"
        )
    points = [coordinates(solution) for solution in found.solutions]
    rows: list[list[Any]] = [
        ["<i>s</i>² = μ₁₂₃²/Δ", found.s_squared, *(s[tree.hidden[0]] for s, _ in points)],
        *(
            [f"<i>η</i>{number}² = Δ/μ{pair}²", square, *(eta[leaf] for _, eta in points)]
            for number, pair, leaf, square in zip(
                "₁₂₃", ("₂₃", "₁₃", "₁₂"), tree.leaves, found.eta_squared
            )
        ),
    ]
    cells = [[formula, *map(rounded, values)] for formula, *values in rows]
    return text + table(["Formula", "Square", "One point", "Label swap"], cells, "Recovery")
