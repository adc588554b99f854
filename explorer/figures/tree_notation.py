"""A tree's names, symbols and exact numbers as text. HTML and Plotly both read this markup."""

from collections.abc import Iterable
from decimal import Context
from fractions import Fraction
from html import escape

from explorer.figures.notation import power_of_ten
from explorer.text import shortened
from explorer.trees.model import Edge, MarkovTree
from explorer.trees.monomials import Variable


def node_label(name: str, length: int = 14) -> str:
    """A user's name for a node, made safe for the content of an element."""
    return escape(shortened(name, length), quote=False)


def node_list(names: Iterable[str]) -> str:
    return ", ".join(map(node_label, names)) or "none"


def edge_label(edge: Edge) -> str:
    return f"{node_label(edge.parent)} → {node_label(edge.child)}"


def subscripted(letter: str, node: str, length: int = 14) -> str:
    return f"<i>{letter}</i><sub>{node_label(node, length)}</sub>"


def variable_letter(tree: MarkovTree, variable: Variable) -> str:
    return "η" if variable.kind == "eta" else "p" if variable.node == tree.root else "a"


def rounded(value: Fraction, digits: int = 4) -> str:
    """To significant digits. Only 0 reads as 0, however far a value is below a float's range."""
    context = Context(prec=digits)
    number = context.divide(abs(value.numerator), value.denominator).normalize(context)
    power, sign = number.adjusted(), "−" * (value < 0)
    if -4 <= power < digits:
        return f"{sign}{number:f}"
    return sign + f"{number.scaleb(-power):f}·{power_of_ten(power)}".removeprefix("1·")
