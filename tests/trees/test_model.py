from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given

from explorer import MarkovTree
from explorer.trees.distribution import covariances, empty_cell, leaf_table
from explorer.trees.presets import PRESETS, star
from tests.trees.examples import joint, trees


def edges(*links):
    return [(*link, 0.2, 0.7) for link in links]


@pytest.mark.parametrize(
    "tenth", [0.1, np.float64(0.1), np.float32(0.1), Fraction(1, 10), Decimal("0.1"), "1/10", ".1"]
)
def test_a_probability_is_the_decimal_that_was_typed(tenth):
    assert MarkovTree(tenth, edges("12")).root_probability == Fraction(1, 10)


def test_the_order_of_the_edges_does_not_matter():
    tree = PRESETS["snowflake"]
    assert {MarkovTree(0.4, tree.edges[::-1]), tree} == {tree}


def test_leaves_are_in_natural_order_and_may_be_the_root():
    tree = MarkovTree(0.4, edges(("X10", "h"), ("h", "X9"), ("h", 1)))
    assert (tree.root, tree.leaves, tree.hidden) == ("X10", ("1", "X9", "X10"), ("h",))


@pytest.mark.parametrize(
    ("given_edges", "cause"),
    [
        ([], "at least one edge"),
        ("h1", "must be a list"),
        ([("h", "1", 0.1)], "An edge must be"),
        (edges("ab", "bc", "ca"), "cycle"),
        (edges("ab", "ac", "bd", "cd"), "cycle"),
        (edges("aa"), "cycle"),
        (edges("h1", "h2", "ab", "ba"), "cycle"),
        (edges("h1", "h2", "h1"), "'1' is repeated"),
        (edges("a1", "b1"), "two parents"),
        (edges("a1", "b2"), "not connected"),
        (edges(*(("h", k) for k in range(13))), "13 leaves; the limit is 12"),
        (edges(*((k, k + 1) for k in range(22))), "21 hidden nodes; the limit is 20"),
        (edges(("h", " ")), "printable"),
        (edges(("h", None)), "printable"),
        (edges(("h", "x" * 61)), "over 60 characters"),
    ],
)
def test_a_bad_shape_is_refused_with_its_cause(given_edges, cause):
    with pytest.raises(ValueError, match=cause):
        MarkovTree(0.4, given_edges)


@pytest.mark.parametrize(
    "value", [-0.1, 1.5, np.nan, np.inf, True, None, "half", "1/0", "1e-999999999", 1j]
)
def test_a_bad_probability_is_refused_by_name(value):
    with pytest.raises(ValueError, match=r"P\(1 = 1 \| h = 1\) must be a number from 0 to 1"):
        MarkovTree(0.4, [("h", "1", 0.5, value)])


@given(trees(max_nodes=7))
def test_table_covariances_and_empty_cells_agree_with_enumeration(tree):
    table = joint(tree, tree.leaves)
    assert leaf_table(tree, Fraction).tolist() == list(table.values())
    assert leaf_table(tree) == pytest.approx([float(p) for p in table.values()])
    empty = ("".join(map(str, pattern)) for pattern, p in table.items() if p == 0)
    assert empty_cell(tree) == next(empty, None)

    def both(i, j):
        return sum(p for x, p in table.items() if x[i] and x[j])

    matrix = covariances(tree)
    for i, j in combinations_with_replacement(range(len(tree.leaves)), 2):
        assert matrix[i][j] == matrix[j][i] == both(i, j) - both(i, i) * both(j, j)


def test_a_cell_that_underflows_is_not_empty():
    assert empty_cell(MarkovTree(0.4, [(*e[:2], 1e-200, 2e-200) for e in star(3).edges])) is None
