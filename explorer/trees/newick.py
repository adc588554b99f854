"""Trees as Newick text. Probabilities travel in comments: (1[&a=0.1,b=0.8],2,3)h[&p=0.4];"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from string import ascii_lowercase
from typing import NamedTuple, NoReturn

from explorer.trees.model import MAX_HIDDEN, MarkovTree, check_size
from explorer.trees.presets import DEFAULT_ROOT_PROBABILITY, DEFAULT_STEPS
from explorer.trees.values import probability_text, shown

MAX_LENGTH = 25_000

_BARE_NAME = r"""[^\s(),:;\[\]'"]+"""
_TOKEN = re.compile(
    rf"""(?P<comment>\[[^\]]*\])|(?P<quoted>'(?:[^']|'')*+'|"[^"]*")|(?P<bare>{_BARE_NAME})"""
    r"|(?P<sign>[(),:;])|(?P<stray>\S)"
)
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_SUPPORT = re.compile(rf"{_NUMBER}(?:/{_NUMBER})*")
_PROBABILITY = re.compile(r"[&,]\s*([abp])\s*=([^,\]]*)")
_STRAYS = {"[": "the comment is never closed", "]": "this ']' closes no comment"}


class _Token(NamedTuple):
    kind: str  # a group of _TOKEN, the sign itself, or "end"
    text: str
    position: int


@dataclass
class _Node:
    name: str = ""
    children: list["_Node"] = field(default_factory=list)
    probabilities: dict[str, str] = field(default_factory=dict)

    def walk(self) -> Iterator[tuple["_Node", "_Node"]]:
        """Every (parent, child) pair below, depth first."""
        for child in self.children:
            yield self, child
            yield from child.walk()


def from_newick(text: str) -> MarkovTree:
    """The tree written in `text`, with default probabilities wherever it gives none.

    Branch lengths, support values and other comments are skipped. Unnamed nodes get names.
    """
    if not isinstance(text, str):
        raise ValueError(f"Newick must be text, not {type(text).__name__}.")
    if len(text) > MAX_LENGTH:
        raise ValueError(f"The Newick text has {len(text)} characters; the limit is {MAX_LENGTH}.")
    root = _Reader(text).tree()
    # A root with one child is an observed leaf only if it is named: ((1,2,3)); is the tripod.
    while len(root.children) == 1 and not root.name and not root.probabilities:
        root = root.children[0]
    if not root.children:
        raise ValueError("A Newick tree needs at least two leaves in brackets, as in (1,2,3);")
    _fill_names(root)
    edges = [
        (parent.name, child.name, child.probabilities.get("a", a), child.probabilities.get("b", b))
        for (parent, child), (a, b) in zip(root.walk(), cycle(DEFAULT_STEPS))
    ]
    return MarkovTree(root.probabilities.get("p", DEFAULT_ROOT_PROBABILITY), edges)


def to_newick(tree: MarkovTree, probabilities: bool = True) -> str:
    """Text that `from_newick` turns back into exactly this tree, or else into its shape."""

    def written(node: str) -> str:
        plain = re.fullmatch(_BARE_NAME, node) and not (
            node in tree.hidden and _SUPPORT.fullmatch(node)
        )
        text = node if plain else "'" + node.replace("'", "''") + "'"
        if children := tree.children(node):
            text = f"({','.join(map(written, children))}){text}"
        if not probabilities:
            return text
        if node == tree.root:
            return f"{text}[&p={probability_text(tree.root_probability)}]"
        edge = tree.edge(node)
        return f"{text}[&a={probability_text(edge.a)},b={probability_text(edge.b)}]"

    return written(tree.root) + ";"


def _fill_names(root: _Node) -> None:
    nodes = [root, *(child for _, child in root.walk())]
    hidden = [len(node.children) > (node is root) for node in nodes]
    check_size(hidden.count(False), hidden.count(True))
    taken = Counter(node.name for node in nodes if node.name)
    for name, uses in taken.items():
        if uses > 1:
            raise ValueError(f"The name {shown(name)} is repeated; each node needs its own.")
    numbers = (name for name in map(str, count(1)) if name not in taken)
    letters = (
        name
        for primes in count()
        for letter in ascii_lowercase
        if (name := f"{letter}{primes or ''}") not in taken
    )
    for node, is_hidden in zip(nodes, hidden):
        node.name = node.name or next(letters if is_hidden else numbers)


class _Reader:
    """Recursive descent over  node = ["(" node {"," node} ")"] [name] [":" length]."""

    def __init__(self, text: str) -> None:
        tokens = [
            _Token(found["sign"] or str(found.lastgroup), found[0], found.start())
            for found in _TOKEN.finditer(text)
        ]
        self.pending = [_Token("end", "", len(text)), *tokens[::-1]]

    def tree(self) -> _Node:
        root = self.node(depth=0)
        if self.take(";"):
            self.read_comments(_Node())
            if self.pending[-1].kind != "end":
                self.fail("text follows the final ';', and only one tree can be read")
        if self.pending[-1].kind != "end":
            self.fail_unexpected({")": "this ')' has no '('", ",": "this ',' is outside brackets"})
        return root

    def node(self, depth: int) -> _Node:
        if depth > MAX_HIDDEN + 1:
            raise ValueError(f"The brackets nest too deep: the limit is {MAX_HIDDEN} hidden nodes.")
        node = _Node()
        self.read_comments(node)
        if self.take("("):
            node.children.append(self.node(depth + 1))
            while self.take(","):
                node.children.append(self.node(depth + 1))
            if not self.take(")"):
                self.fail_unexpected(dict.fromkeys((";", "end"), "a ')' is missing"))
            self.read_comments(node)
        if quoted := self.take("quoted"):
            node.name = quoted[1:-1].replace("''", "'") if quoted[0] == "'" else quoted[1:-1]
        elif bare := self.take("bare"):
            hidden = len(node.children) > (depth == 0)
            node.name = "" if hidden and _SUPPORT.fullmatch(bare) else bare
        self.read_comments(node)
        if self.take(":"):
            self.read_comments(node)
            if not re.fullmatch(_NUMBER, self.pending[-1].text):
                self.fail("a branch length must follow ':'")
            self.take("bare")
            self.read_comments(node)
        return node

    def take(self, kind: str) -> str:
        return self.pending.pop().text if self.pending[-1].kind == kind else ""

    def read_comments(self, node: _Node) -> None:
        while comment := self.take("comment"):
            if comment.startswith("[&"):
                node.probabilities.update(_PROBABILITY.findall(comment))

    def fail_unexpected(self, causes: dict[str, str]) -> NoReturn:
        kind, text, _ = self.pending[-1]
        if kind == "stray":
            self.fail(_STRAYS.get(text, "the quote is never closed"))
        hint = " (is a comma missing, or the quotes around a name with spaces?)"
        self.fail(causes.get(kind, f"unexpected {shown(text)}{hint * (kind != ':')}"))

    def fail(self, cause: str) -> NoReturn:
        raise ValueError(f"Broken Newick at character {self.pending[-1].position + 1}: {cause}.")
