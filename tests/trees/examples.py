"""Trees that several tests share."""

from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import strategies as st

from explorer.trees.model import MarkovTree

CUT, COPY = "[&a=.3,b=.3]", "[&a=0,b=1]"

# Newick, λ and m. `python -m benchmarks.trees unusual` measures each one's slope.
UNUSUAL = {
    "one edge": ("(2)1", "3/2", 1),
    "one cut edge": (f"(2{CUT})1", "3/2", 1),
    "chain of two hidden nodes": ("(((2)v)u)1", "3/2", 1),
    "cut chain, leaf root": (f"(((2)v{CUT})u)1", "3/2", 3),
    "cut chain, hidden root": (f"(1,(2)v{CUT})u", "3/2", 4),
    "constant node in a chain": ("((2)u[&a=1,b=1])1", "3/2", 2),
    "long arm of a tripod": ("(1,2,((3)v)u)h", "7/2", 1),
    "long arm, cut": (f"(1,2,((3{CUT})v)u)h", "5/2", 3),
    "hidden node copies a leaf": (f"(1{COPY},2,3)h", "7/2", 1),
    "leaf copied along a chain": (f"(1,2,(3{COPY})u{COPY})h", "9/2", 1),
    "one zero along a long chain": ("(1,2,((3[&a=0])v[&a=0])u[&a=0])h", "9/2", 1),
    "zero on only part of a chain": ("(1,2,(3)u[&a=0])h", "7/2", 1),
    "zero in a chain through the root": ("((1,2)h[&a=0],3[&a=.2,b=1])r", "4", 1),
    "quartet that is a star": (f"(1,2,(3,4)b{COPY})a", "11/2", 1),
    "cherry under a constant root": ("(1,2,(3,4)b)a[&p=1]", "3", 1),
    "constant node under a cherry": ("(1,2,(3,4)b[&a=0,b=0])a", "13/4", 1),
    "degenerate root between cherries": (f"((1,2)a{CUT},(3,4)b)r", "7/2", 3),
    "hidden stem above a cut star": (f"((1{CUT},2{CUT},3{CUT})h,4)r", "3", 4),
}

TENTHS = [Fraction(k, 10) for k in range(11)]
INTERIOR = st.sampled_from(TENTHS[1:-1])
ANY = st.sampled_from([*TENTHS, 0, 0, 1, 1])


@st.composite
def trees(draw, values=ANY, max_nodes=9):
    """Any shape and root, with about a third of the edges cut."""
    edges = []
    for child in range(1, draw(st.integers(2, max_nodes))):
        a = draw(values)
        b = draw(values) if draw(st.integers(0, 2)) else a
        edges.append((f"v{draw(st.integers(0, child - 1))}", f"v{child}", a, b))
    return MarkovTree(draw(values), edges)


def joint(tree, nodes):
    """The distribution of these nodes, by enumerating the states of all."""
    table = dict.fromkeys(product((0, 1), repeat=len(nodes)), Fraction(0))
    for states in product((0, 1), repeat=len(tree.nodes)):
        y = dict(zip(tree.nodes, states))
        chances = [(tree.root_probability, y[tree.root])]
        chances += [(b if y[parent] else a, y[child]) for parent, child, a, b in tree.edges]
        table[tuple(y[v] for v in nodes)] += prod(p if one else 1 - p for p, one in chances)
    return table
