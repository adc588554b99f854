import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import MarkovTree
from explorer.trees.editing import reroot
from explorer.trees.newick import from_newick, to_newick
from tests.trees.examples import trees


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("(1,2,3)h", "(1,2,3)h;"),
        ("(,,(,));", "(1,2,(3,4)b)a;"),
        ("(a,,(1,));", "((1,3)c,2,a)b;"),
        ("(A:0.1,B:2e-3,(C:.3,D:-4)E:0.5)F:0.0;", "(A,B,(C,D)E)F;"),
        (" (\n\tA : 1 ,\r\n B , C ) ;\n", "(A,B,C)a;"),
        ("[&R] (A[a, (note)]:[&rate=2]1,B:1[&&NHX:S=x],C); [end]", "(A,B,C)a;"),
        ("((A,B)95:0.1,(C,D)95,(E,F)80.5/100);", "((A,B)b,(C,D)c,(E,F)d)a;"),
        ("('H. sapiens','it''s [x]',\"P, t\",M_m);", "('H. sapiens',M_m,'P, t','it''s [x]')a;"),
        ("((2,3)h)1;", "((2,3)h)1;"),
        ("(((1,2,3)));", "(1,2,3)a;"),
        ("((1),2)'7';", "((1)a,2)'7';"),
    ],
)
def test_newick_is_read_as_people_write_it(text, shape):
    assert to_newick(from_newick(text), probabilities=False) == shape


def test_probabilities_are_read_from_comments():
    tree = from_newick("(1[&a=0.25, b=1/3]:7,2[&height=1,b=1,a=0])h[&p=.5];")
    assert tree == MarkovTree("1/2", [("h", "1", "1/4", "1/3"), ("h", "2", 0, 1)])


@given(trees())
def test_a_rerooted_tree_survives_the_round_trip_exactly(tree):
    turned = reroot(tree, tree.nodes[-1])
    assert from_newick(to_newick(turned)) == turned


NAMES = st.text("a1.e/ '\"[]():;,&η", min_size=1, max_size=5).filter(str.strip)


@given(st.lists(NAMES, min_size=4, max_size=4, unique=True))
def test_any_names_survive_the_round_trip(names):
    root, hidden, *leaves = names
    tree = MarkovTree(0.4, [(root, hidden, 0, 1), *((hidden, leaf, 0.1, 0.2) for leaf in leaves)])
    assert from_newick(to_newick(tree)) == tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least two leaves"),
        ("(A);", "at least two leaves"),
        ("((A,B),C;", r"character 9: a '\)' is missing"),
        ("(A,B));", r"'\)' has no '\('"),
        ("A,B;", "outside brackets"),
        ("(Homo sapiens,B);", "unexpected 'sapiens'.*quotes"),
        ("((A,B)(C,D));", "comma missing"),
        ("(A:x,B);", "branch length"),
        ("('A,B);", "quote is never closed"),
        ("(A[note,B);", "comment is never closed"),
        ("(A,B);(C,D);", "only one tree"),
        ("(A,B,(C,A));", "'A' is repeated"),
        ("(A[&a=2],B);", r"P\(A = 1 \| a = 0\)"),
        ("(" + "," * 12 + ");", "13 leaves"),
        ("(" * 5000, "nest too deep"),
        ("(" + "," * 10_000 + ");", "10001 leaves"),
        ("[" * 19_000, "comment is never closed"),
        ("(A,B);" + " " * 25_000, "the limit is 25000"),
        ("(" + ",".join(["[&a=1e-999]"] * 12) + ")", "over 10000 digits"),
        ("(A[&a=.01e-999],B)", "more than 1000 digits"),
        (None, "must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_broken_newick_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        from_newick(text)
