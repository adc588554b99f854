"""The q-fiber: all parameters that give the leaves the same distribution q as the tree's own."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from explorer.trees.distribution import checked_positive
from explorer.trees.model import MarkovTree
from explorer.trees.monomials import DeepestSingularity, Variable, deepest_singularity
from explorer.trees.structure import tree_structure


@dataclass(frozen=True)
class Fiber:
    """A singular fiber is a union of pieces that cross, and has the dimension of the largest.

    On one largest piece, the `vanishing` variables are 0 and the singularity's others are free.
    `points` counts a finite fiber: one point for each way to label the hidden nodes' states.
    """

    kind: Literal["finite", "manifold with corners", "singular"]
    dimension: int
    points: int | None
    vanishing: tuple[Variable, ...]
    tree: MarkovTree = field(repr=False, compare=False)


def tree_fiber(tree: MarkovTree) -> Fiber:
    """Its dimension is 2·l₂ − B, plus the singularity's variables that can stay nonzero together.

    A passing node has two free parameters, and the boundary holds B of those in place.
    """
    structure = tree_structure(checked_positive(tree))
    singularity = deepest_singularity(tree, structure)
    vanishing = _fewest_zeros(singularity)
    free = len(singularity.variables) - len(vanishing)
    dimension = 2 * structure.l2 - structure.boundary_term + free
    if dimension == 0:
        return Fiber("finite", 0, 2 ** len(tree.hidden), vanishing, tree)
    if structure.l0:
        return Fiber("singular", dimension, None, vanishing, tree)
    return Fiber("manifold with corners", dimension, None, vanishing, tree)


def _fewest_zeros(singularity: DeepestSingularity) -> tuple[Variable, ...]:
    """A smallest set of variables that meets every monomial: the Newton program in integers."""
    if not singularity.monomials:
        return ()
    ones = np.ones(len(singularity.variables))
    meets_all = LinearConstraint(singularity.exponents, lb=1)
    chosen = milp(ones, constraints=meets_all, integrality=ones, bounds=Bounds(0, 1)).x
    return tuple(variable for variable, x in zip(singularity.variables, chosen) if round(x))
