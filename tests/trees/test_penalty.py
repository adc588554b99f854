import subprocess
import sys
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from explorer import MarkovTree, tree_penalty
from explorer.naive_bayes.theory.theorems import theorem_case
from explorer.trees.distribution import empty_cell
from explorer.trees.editing import reroot, with_edge
from explorer.trees.newick.text import from_newick
from explorer.trees.presets import PRESETS
from explorer.trees.tripod import as_naive_bayes
from tests.reference import rows
from tests.trees.examples import ANY, CUT, INTERIOR, UNUSUAL, trees


def pair(tree):
    penalty = tree_penalty(tree)
    return penalty.coefficient, penalty.multiplicity


@pytest.mark.parametrize("row", rows("trees"), ids=lambda row: row["name"])
def test_reference_trees(row):
    penalty = tree_penalty(MarkovTree(row["root_probability"], row["edges"]))
    structure, slide = penalty.structure, penalty.slide
    assert str(penalty.coefficient) == row["coefficient"]
    assert penalty.multiplicity == row["multiplicity"]
    assert (structure.l0, structure.l2, structure.l3) == (row["l0"], row["l2"], row["l3"])
    assert (slide and str(slide.coefficient)) == row["slide_formula"]


@pytest.mark.parametrize("name", UNUSUAL)
def test_unusual_trees(name):
    text, coefficient, multiplicity = UNUSUAL[name]
    assert pair(from_newick(text)) == (Fraction(coefficient), multiplicity)


@settings(max_examples=150)
@given(ANY, st.lists(st.tuples(INTERIOR, ANY, st.booleans()), min_size=2, max_size=10))
def test_stars_rooted_at_the_hidden_node_agree_with_theorem_4(root, steps):
    edges = [("h", k, a, a if cut else b) for k, (a, b, cut) in enumerate(steps)]
    tree, n = MarkovTree(root, edges), len(steps)
    assume(empty_cell(tree) is None)
    case = theorem_case(n, linked=n, shared=len(as_naive_bayes(tree).links))
    assert pair(tree) == (case.coefficient, case.multiplicity)
    assert tree_penalty(tree).bic_coefficient == case.bic_coefficient


@pytest.mark.parametrize("n", range(3, 13))
def test_an_independent_star_rooted_at_a_leaf_follows_its_closed_form(n):
    tree = reroot(from_newick(f"({','.join([CUT] * n)})"), "1")
    assert pair(tree) == (Fraction(n, 2) + min(Fraction(n, 4), 1), 1 + (n == 4))


@st.composite
def trivalent_trees(draw):
    links = [("0", "1")]
    for leaf in range(2, draw(st.integers(3, 12))):
        parent, child = links.pop(draw(st.integers(0, len(links) - 1)))
        links += [(parent, f"h{leaf}"), (f"h{leaf}", child), (f"h{leaf}", str(leaf))]
    steps = st.sampled_from([(0.3, 0.3)] * draw(st.integers(1, 8)) + [(0.2, 0.9), (0, 0.7)])
    tree = MarkovTree(0.4, [(*link, *draw(steps)) for link in links])
    assume(empty_cell(tree) is None)
    return reroot(tree, draw(st.sampled_from(tree.nodes)))


@settings(max_examples=150)
@given(trivalent_trees())
def test_on_trivalent_trees_the_corrections_close_the_gap_to_the_slide(tree):
    penalty = tree_penalty(tree)
    slide, degenerate = penalty.slide, set(penalty.structure.degenerate)
    assert slide.coefficient + sum(c.amount for c in slide.corrections) == penalty.coefficient
    assert slide.multiplicity in (None, penalty.multiplicity)

    beside = degenerate & set(tree.neighbours(tree.root)) if tree.root in degenerate else set()
    if len(beside) == 1:
        assert penalty.multiplicity == (3 if set(tree.neighbours(*beside)) <= degenerate else 5)
    else:
        assert penalty.multiplicity == (2 if len(beside) == 2 else 1)


@given(trees(max_nodes=12))
def test_the_solution_is_feasible_and_no_penalty_exceeds_bic(tree):
    assume(empty_cell(tree) is None)
    penalty = tree_penalty(tree)
    x = penalty.solution
    assert sum(x.values()) == penalty.singular_term
    assert all(sum(x[v] for v in term.factors) >= 1 for term in penalty.singularity.monomials)
    assert Fraction(len(tree.leaves), 2) < penalty.coefficient <= penalty.bic_coefficient


def test_edges_are_isolated_by_covariances_and_not_by_their_own_eta():
    structure = tree_penalty(from_newick(f"(1,2,(3{CUT},4{CUT})b)a")).structure
    assert [(edge.child, edge.is_cut) for edge in structure.isolated] == [
        ("b", False),
        ("3", True),
        ("4", True),
    ]
    assert (structure.degenerate, structure.passing) == (("b",), ("a",))


def test_a_tiny_dependence_is_still_a_dependence():
    assert pair(with_edge(PRESETS["tripod"], "3", 0.6, 0.6000000000000001)) == (Fraction(7, 2), 1)


def test_the_independent_quartet_has_the_talks_monomials_and_one_more():
    tree = from_newick(f"(1{CUT},2{CUT},(3{CUT},4{CUT})b)a")
    found = {}
    for term in tree_penalty(tree).singularity.monomials:
        found.setdefault(term.ends, []).append(str(term))
    assert list(found) == list(combinations("1234", 2))
    assert found["1", "3"] == ["a_a·η_1·η_b·η_3"]
    assert found["3", "4"] == ["a_b·η_3·η_4", "a_a·η_b·η_3·η_4"]


def test_an_empty_cell_or_a_wrong_type_is_named():
    with pytest.raises(ValueError, match=r"impossible pattern: P\(1 = 0, 2 = 1, 3 = 0\)"):
        tree_penalty(from_newick("(1[&a=0,b=1],2[&a=0,b=1],3)"))
    with pytest.raises(ValueError, match="must be a MarkovTree, not str"):
        tree_penalty("(1,2,3)")


def test_the_penalty_does_not_load_sympy():
    code = (
        "import sys, explorer as ex\n"
        "ex.tree_penalty(ex.MarkovTree(0.4, [('h', k, 0.5, 0.5) for k in '123']))\n"
        "sys.exit('sympy' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2]).returncode == 0
    )
