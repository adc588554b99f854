import csv
import io
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given

from explorer import MarkovTree
from explorer.figures.trees.covariances import covariance_chart
from explorer.figures.trees.drawing import tree_chart
from explorer.figures.trees.layout import TreeLayout
from explorer.figures.trees.marks import Marks
from explorer.figures.trees.notation import rounded
from explorer.trees.newick.text import from_newick
from explorer.trees.presets import PRESETS, star
from explorer.trees.structure import tree_structure
from explorer.ui.page_jobs import written_cumulant, written_listing
from tests.trees.examples import CUT, joint, trees


def drawn(tree):
    return tree_chart(TreeLayout(tree), tree_structure(tree), Marks(show_eta=True))


def rows_of(chart):
    return list(csv.DictReader(io.StringIO(chart.csv().decode("utf-8-sig"))))


@given(trees())
def test_a_click_anywhere_on_an_edge_finds_that_edge(tree):
    layout = TreeLayout(tree)
    for edge in tree.edges:
        assert {layout.edge_near(*point) for point in layout.handles(edge).T[::5]} == {edge}


@given(trees(max_nodes=13))
def test_no_two_edges_cross(tree):
    layout = TreeLayout(tree)
    x = np.arange(0.05, layout.depth, 0.1)
    heights = [np.interp(x, *layout.path(e), left=np.nan, right=np.nan) for e in tree.edges]
    for first, second in combinations(heights, 2):
        assert not ((first >= second).any() and (first <= second).any())


def test_the_drawing_marks_an_isolated_edge_that_is_not_cut():
    chart = drawn(from_newick(f"(1,2,(3{CUT},4{CUT})b)a"))
    legend = {trace.get("name") for trace in chart.traces}
    assert {"isolated", "isolated, η ≠ 0", "l₂ = 1 passing", "l₀ = 1 degenerate"} <= legend
    row = next(row for row in rows_of(chart) if row["node"] == "b")
    assert (row["kind"], row["isolated"], row["eta"]) == ("degenerate", "True", "0.7")


def test_the_matrix_holds_the_covariances_of_the_joint_table():
    tree = from_newick("((1,4)a,2,3)b")
    for row in rows_of(covariance_chart(tree, tree_structure(tree))):
        q = joint(tree, [row["leaf"], row["other leaf"]])
        expected = q[1, 1] * q[0, 0] - q[0, 1] * q[1, 0]
        assert float(row["covariance"]) == pytest.approx(expected)


def test_a_covariance_too_small_for_a_float_is_not_shown_as_zero():
    tree = from_newick(f"(1[&a=1e-400,b=2e-400],2,3{CUT})h")
    shades, numbers = covariance_chart(tree, tree_structure(tree)).traces
    assert numbers["text"][1:3] == ["&gt;0", "<b>0</b>"]
    assert shades["z"][0][1] > shades["z"][0][2] == 0
    assert numbers["hovertext"][1] == "Cov(1, 2) = 1.68·10⁻⁴⁰¹"


def test_names_stay_text_in_the_charts_and_formulas():
    tree = MarkovTree(0.4, [("<a>", leaf, 0.1, 0.8) for leaf in ("<s>", "$|`", "=1+1")])
    for chart in (drawn(tree), covariance_chart(tree, tree_structure(tree))):
        assert "&lt;s&gt;" in chart.json()
        assert not any(name in chart.json() for name in ("<s>", "<a>"))
        assert "'=1+1" in chart.csv().decode("utf-8-sig")
    assert not {*"<>`"} & {*written_listing(tree, "cumulants")}


@pytest.mark.parametrize(
    ("value", "text"),
    [("0", "0"), ("1", "1"), ("-2/3", "−0.6667"), ("0.0001", "0.0001"), ("1e-5", "10⁻⁵")],
)
def test_exact_values_are_rounded_to_significant_digits(value, text):
    assert rounded(Fraction(value)) == text


def test_formulas_are_written_in_the_talks_order():
    quartet = written_cumulant(PRESETS["quartet"], ("1", "2", "3", "4"))
    assert r"\frac{1}{4}(1 - s_{a}^{2}) s_{a} s_{b} \eta_{1}" in quartet
    assert r"\kappa_{1234} = \mu_{1234} - \mu_{12} \mu_{34}" in quartet
    assert r"\eta_{1} = b_{1} - a_{1}" in written_listing(star(2), "coordinates")


def test_long_sums_and_tables_say_what_they_leave_out():
    tree = star(12)
    assert r"+ \dots$ (89 terms)" in written_cumulant(tree, tree.leaves)
    assert written_listing(tree, "table").endswith("the first 64 of 4,096.")


def test_the_table_lists_each_patterns_probability():
    text = written_listing(PRESETS["tripod"], "table")
    for pattern, q in joint(PRESETS["tripod"], "123").items():
        assert f"{''.join(map(str, pattern))} | {rounded(q)} |" in text


def test_a_pattern_that_floats_would_lose_keeps_its_probability():
    tree = from_newick(f"(1[&a=.{'9' * 20},b=.{'9' * 20}],2[&a=.5,b=.5])h")
    assert "| 00 | 5·10⁻²¹ |" in written_listing(tree, "table")


def test_names_that_start_alike_are_told_apart():
    species = ("erecta", "melanogaster", "pseudoobscura", "sechellia", "simulans", "yakuba")
    tree = from_newick(f"({','.join(f'Drosophila_{name}' for name in species)})")
    ticks = covariance_chart(tree, tree_structure(tree)).layout["xaxis"]["ticktext"]
    tips = [label["text"] for label in drawn(tree).layout["annotations"]]
    for name, tick, tip in zip(species, ticks, tips):
        assert name[:5] in tick and name[:5] in tip
