import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.trees.distribution import means
from explorer.trees.editing import cut_edge, reroot, restore_edge, with_edge
from explorer.trees.presets import PRESETS
from tests.trees.examples import INTERIOR, joint, trees


@given(trees(max_nodes=7), st.data())
def test_rerooting_keeps_the_joint_distribution_of_all_nodes(tree, data):
    root = data.draw(st.sampled_from(tree.nodes))
    turned = reroot(tree, root)
    assert (turned.root, turned.leaves) == (root, tree.leaves)
    assert joint(turned, tree.nodes) == joint(tree, tree.nodes)


@given(trees(INTERIOR))
def test_rerooting_there_and_back_gives_the_same_tree(tree):
    assert reroot(reroot(tree, tree.nodes[-1]), tree.root) == tree


def test_rerooting_through_a_constant_node_cuts_the_turned_edge():
    tree = with_edge(PRESETS["quartet"], "b", 0, 0)
    turned = reroot(tree, "3")
    assert turned.edge("a").is_cut
    assert joint(turned, tree.nodes) == joint(tree, tree.nodes)


def test_cutting_makes_the_sides_independent_and_keeps_each():
    tree = PRESETS["quartet"]
    left, right = joint(tree, "12"), joint(tree, "34")
    product = {x + y: p * q for x, p in left.items() for y, q in right.items()}
    assert joint(cut_edge(tree, "b"), "1234") == product


@given(trees(), st.data())
def test_restoring_links_the_edge_again_and_keeps_the_means(tree, data):
    child = data.draw(st.sampled_from(tree.nodes[1:]))
    cut = cut_edge(tree, child)
    restored = restore_edge(cut, child)
    assert restored.edge(child).eta > 0
    assert restore_edge(restored, child) == restored
    if 0 < means(tree)[child] < 1:
        assert means(restored) == means(tree)
        assert cut_edge(restored, child) == cut


@given(trees(), st.data())
def test_restoring_the_old_eta_undoes_a_cut(tree, data):
    edge = data.draw(st.sampled_from(tree.edges))
    restored = restore_edge(cut_edge(tree, edge.child), edge.child, edge.eta)
    assert (restored == tree) != edge.is_cut


def test_a_missing_node_or_edge_is_named():
    with pytest.raises(ValueError, match="no node named 'x'"):
        reroot(PRESETS["tripod"], "x")
    with pytest.raises(ValueError, match="'h' is the root"):
        cut_edge(PRESETS["tripod"], "h")
