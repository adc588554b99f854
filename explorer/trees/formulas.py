"""The maps of `cumulants` as SymPy equations, beside their values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice

import sympy

from explorer.arguments import checked_list
from explorer.trees import cumulants
from explorer.trees.model import MarkovTree


@dataclass(frozen=True)
class Equation:
    """symbol = expression, which is `value` for the tree at hand."""

    symbol: sympy.Symbol
    expression: sympy.Expr
    value: Fraction


@dataclass(frozen=True)
class CumulantEquations:
    """For one set I of leaves: κ_I in (s, η), κ_I in the central moments μ, and μ_I in κ."""

    leaves: tuple[str, ...]
    from_coordinates: Equation
    from_moments: Equation
    moment: Equation


def symbol(letter: str, *nodes: str) -> sympy.Symbol:
    """A symbol whose name is LaTeX, and safe to show whatever the nodes are called."""
    separator = "" if all(len(node) == 1 for node in nodes) else ","
    return sympy.Symbol(f"{letter}_{{{separator.join(map(_latex_name, nodes))}}}")


def coordinate_equations(tree: MarkovTree) -> tuple[Equation, ...]:
    """(s, η) from the parameters, down from the root."""
    (s, eta), (s_value, eta_value) = _coordinate_symbols(tree), cumulants.coordinates(tree)
    equations = [Equation(s[tree.root], 1 - 2 * symbol("p", tree.root), s_value[tree.root])]
    for parent, child, *_ in tree.edges:
        a, b = symbol("a", child), symbol("b", child)
        equations.append(Equation(eta[child], b - a, eta_value[child]))
        equations.append(Equation(s[child], 1 - a - b + s[parent] * (b - a), s_value[child]))
    return tuple(equations)


def parameter_equations(tree: MarkovTree) -> tuple[Equation, ...]:
    """The parameters from (s, η)."""
    s, eta = _coordinate_symbols(tree)
    equations = [Equation(symbol("p", tree.root), (1 - s[tree.root]) / 2, tree.root_probability)]
    for parent, child, *values in tree.edges:
        step = cumulants.step_from_coordinates(s[parent], s[child], eta[child])
        equations += map(Equation, (symbol("a", child), symbol("b", child)), step, values)
    return tuple(equations)


def leaf_sets(tree: MarkovTree, limit: int) -> tuple[tuple[str, ...], ...]:
    """The first `limit` of the 2ⁿ − n − 1 sets that have a cumulant, the small ones first."""
    sizes = range(2, len(tree.leaves) + 1)
    sets = (leaves for size in sizes for leaves in combinations(tree.leaves, size))
    return tuple(islice(sets, limit))


def cumulant_equations(tree: MarkovTree, leaves: Iterable[str]) -> CumulantEquations:
    chosen = _checked_leaves(tree, leaves)
    index, terms = cumulants.index_of(tree, chosen), cumulants.partitions(tree, chosen)
    # Only these sets occur when the blocks of I are split further.
    blocks = {block: cumulants.leaves_at(tree, block) for split in terms[index] for block in split}
    kappa = {block: symbol(r"\kappa", *names) for block, names in blocks.items()}
    mu = {block: symbol(r"\mu", *names) for block, names in blocks.items()}
    at_tree = cumulants.coordinates(tree)
    values = {block: cumulants.cumulant(tree, names, *at_tree) for block, names in blocks.items()}

    ring, *generators = sympy.ring(list(mu.values()), sympy.ZZ)
    needed = {block: terms[block] for block in sorted(blocks)}
    solved = cumulants.cumulants_from_moments(needed, dict(zip(mu, generators)).__getitem__)
    monomial = cumulants.cumulant(tree, chosen, *_coordinate_symbols(tree))
    return CumulantEquations(
        leaves=chosen,
        from_coordinates=Equation(kappa[index], monomial, values[index]),
        from_moments=Equation(kappa[index], ring(solved[index]).as_expr(), values[index]),
        moment=Equation(
            mu[index], *(cumulants.sum_of_products(terms[index], of) for of in (kappa, values))
        ),
    )


def _coordinate_symbols(tree: MarkovTree) -> tuple[dict[str, sympy.Symbol], ...]:
    return tuple({node: symbol(letter, node) for node in tree.nodes} for letter in ("s", r"\eta"))


def _checked_leaves(tree: MarkovTree, leaves: Iterable[str]) -> tuple[str, ...]:
    given = checked_list(leaves, "leaves", "names")
    for name in given:
        if tree.checked_node(name) not in tree.leaves:
            raise ValueError(f"{name!r} is a hidden node, and cumulants belong to sets of leaves.")
    if len(set(given)) < 2:
        raise ValueError("A tree cumulant needs at least two different leaves.")
    return tuple(leaf for leaf in tree.leaves if leaf in given)


def _latex_name(name: str) -> str:
    if re.fullmatch("[0-9]+|[A-Za-z]", name):
        return name
    escaped = re.sub("[^A-Za-z0-9 .-]", lambda found: f'{{\\char"{ord(found[0]):X}}}', name)
    return rf"\text{{{escaped}}}"
