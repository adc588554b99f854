"""A tree's names, symbols and exact numbers as text. HTML and Plotly both read this markup."""

from collections.abc import Iterable
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from html import escape

from explorer.figures.notation import power_of_ten
from explorer.text import short_labels
from explorer.trees.model import Edge, MarkovTree
from explorer.trees.monomials import Variable


def short_name(tree: MarkovTree, node: str, length: int = 14) -> str:
    """Plain text that tells this node from the tree's others."""
    return _short_names(tree.nodes, length)[node]


@lru_cache(maxsize=32)
def _short_names(nodes: tuple[str, ...], length: int) -> dict[str, str]:
    names = sorted(nodes)  # so that another root changes no label
    return dict(zip(names, short_labels(names, length)))


def node_label(tree: MarkovTree, node: str, length: int = 14) -> str:
    """The short name, made safe for the content of an element."""
    return escape(short_name(tree, node, length), quote=False)


def node_list(tree: MarkovTree, nodes: Iterable[str]) -> str:
    return ", ".join(node_label(tree, node) for node in nodes) or "none"


def edge_label(tree: MarkovTree, edge: Edge) -> str:
    return f"{node_label(tree, edge.parent)} → {node_label(tree, edge.child)}"


def subscripted(letter: str, tree: MarkovTree, node: str, length: int = 14) -> str:
    return f"<i>{letter}</i><sub>{node_label(tree, node, length)}</sub>"


def variable_letter(tree: MarkovTree, variable: Variable) -> str:
    return "η" if variable.kind == "eta" else "p" if variable.node == tree.root else "a"


def tree_given(tree: MarkovTree) -> list[str]:
    """The tree's probabilities, as plain sentences for a chart's `given`."""
    edges = ", ".join(
        f"{short_name(tree, parent)}→{short_name(tree, child)} ({rounded(a)}, {rounded(b)})"
        for parent, child, a, b in tree.edges
    )
    return [
        f"P({short_name(tree, tree.root)} = 1) = {rounded(tree.root_probability)}.",
        f"P(child = 1 | parent = 0, 1): {edges}.",
    ]


def rounded(value: Fraction, digits: int = 4) -> str:
    """To significant digits. Only 0 reads as 0, however far a value is below a float's range."""
    context = Context(prec=digits)
    number = context.divide(abs(value.numerator), value.denominator).normalize(context)
    power, sign = number.adjusted(), "−" * (value < 0)
    if -4 <= power < digits:
        return f"{sign}{number:f}"
    return sign + f"{number.scaleb(-power):f}·{power_of_ten(power)}".removeprefix("1·")
