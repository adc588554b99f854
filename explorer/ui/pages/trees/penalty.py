"""The Penalty tab: λ and m term by term, against BIC and Zwiernik, and the linear program."""

from html import escape

from explorer.figures.glossary import explained
from explorer.figures.notation import SCORE_NAMES, counted, ratio, score_terms
from explorer.figures.tables import heading, table, tag
from explorer.figures.trees.marks import Marks, penalty_marks
from explorer.figures.trees.notation import node_list, subscripted, variable_letter
from explorer.trees.model import MarkovTree
from explorer.trees.penalty import TreePenalty
from explorer.ui.pages.trees.panel import Panel, definitions, side_by_side
from explorer.ui.widgets.bridge import markup


def marks(panel: Panel) -> Marks:
    return penalty_marks(panel.penalty)


def render(panel: Panel) -> None:
    tree, penalty = panel.tree, panel.penalty
    with panel.beside:
        markup("terms", _comparison(penalty) + _reasons(penalty) + _terms(tree, penalty))
    with panel.below:
        markup("program", _program(tree, penalty))


def _comparison(penalty: TreePenalty) -> str:
    slide = ["no claim", "", ""]
    if claim := penalty.slide:
        m = claim.multiplicity
        terms = score_terms(claim.coefficient, m or 1) + " + c ln ln N" * (m is None)
        slide = [ratio(claim.coefficient), str(m or "open"), terms]
    own = penalty.coefficient, penalty.multiplicity
    bic = penalty.bic_coefficient
    rows: list[list[object]] = [
        ["[[BIC]]", ratio(bic), 1, score_terms(bic)],
        ["[[Zwiernik]]’s formula", *slide],
        [
            f"<b>[[singularity-adjusted|{SCORE_NAMES['adjusted']}]]</b>",
            *(f"<b>{cell}</b>" for cell in (ratio(own[0]), own[1], score_terms(*own))),
        ],
    ]
    header = [f"[[score|Score]] {tag('asymptotic')}", "[[λ]]", "[[m]]", "Adds to the fit"]
    return explained(table(header, rows, "Three penalties"))


def _reasons(penalty: TreePenalty) -> str:
    """Why BIC and Zwiernik's formula differ from λ, where they do."""
    structure, claim = penalty.structure, penalty.slide
    causes = []
    if structure.passing:
        causes.append("a [[passing|passing node]] leaves parameters free")
    if structure.degenerate:
        causes.append("a [[degenerate|degenerate node]] can fit in several ways")
    bic = "<b>BIC is right here.</b>"
    if penalty.coefficient != penalty.bic_coefficient:
        bic = f"<b>BIC charges too much:</b> {explained(', and '.join(causes))}."
    if claim is None:
        slide = "With degenerate nodes, Zwiernik’s formula needs three edges at every hidden node."
    elif claim.corrections:
        reasons = " ".join(escape(correction.reason) for correction in claim.corrections)
        slide = f"<b>Zwiernik’s formula differs.</b> {reasons}"
    else:
        slide = explained("Zwiernik’s λ = [[d]]/2 − [[passing]] − 5[[degenerate]]/4 agrees.")
    return f'<p style="margin:0.5rem 0 0.7rem;overflow-wrap:anywhere">{bic}<br>{slide}</p>'


def _terms(tree: MarkovTree, penalty: TreePenalty) -> str:
    structure = penalty.structure
    d, b, tau = penalty.regular_term, penalty.boundary_term, ratio(penalty.singular_term)
    counts = f"{len(tree.leaves)} + {len(structure.forest)} + {structure.l3} − {structure.l2}"
    terms = {
        f"D = {d}": "What the distribution determines:<br>"
        f"leaves + linked edges + [[branching]] − [[passing]] = {counts}.",
        f"B = {b}": "Parameters that only the boundary holds in place.",
        f"τ = {tau}": "The cost of the zero covariances: the [[linear program]] below.",
        f"m = {penalty.multiplicity}": "1 + the dimension of the program’s set of solutions.",
    }
    total = f"λ = (D + B + τ)/2 = ({d} + {b} + {tau})/2 = {ratio(penalty.coefficient)}"
    listed = explained(definitions(terms))
    return heading(f"{total} {tag('exact')}") + f'<div class="nb-extra">{listed}</div>'


def _program(tree: MarkovTree, penalty: TreePenalty) -> str:
    monomials, solution = penalty.singularity.monomials, penalty.solution
    if not monomials:
        return (
            "<p>No covariance is 0, so there are no monomials and τ = 0. Try cutting an edge.</p>"
        )
    rows = [
        [
            "&nbsp;".join(
                subscripted(variable_letter(tree, v), tree, v.node) for v in monomial.factors
            ),
            node_list(tree, monomial.ends).replace(" ", "&nbsp;"),
            "&nbsp;+&nbsp;".join(str(solution[v]) for v in monomial.factors) + "&nbsp;≥&nbsp;1",
        ]
        for monomial in monomials
    ]
    count = counted(len(monomials), "monomial")
    choice = (
        "The tree shows the only solution"
        if penalty.multiplicity == 1
        else f"The solutions fill a set of dimension {len(penalty.program.face_directions)}, and "
        "the tree shows one inside it"
    )
    text = heading(f"The deepest [[singularity]]: [[monomial|{count}]]") + (
        "<p>Near it, the [[divergence]] from the true distribution behaves like the sum of their "
        "squares. Each is a term in the covariance of a pair of nodes. Let each variable shrink "
        "like N<sup>−x/2</sup>. A monomial is small enough once its x add up to 1, and the "
        "least total of all x is "
        f"<b>τ = {ratio(penalty.singular_term)}</b> {tag('exact')}. {choice}.</p>"
    )
    return side_by_side(explained(text), table(["Monomial", "Pair", "Its x"], rows, "Monomials"))
