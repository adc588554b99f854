"""The penalty of a latent tree: E F_N = N·S + λ ln N − (m − 1) ln ln N + O(1)."""

from dataclasses import dataclass, field
from fractions import Fraction

from explorer.algebra.newton.program import NewtonProgram, solve_newton_program
from explorer.trees.distribution import checked_positive
from explorer.trees.model import MarkovTree
from explorer.trees.monomials import DeepestSingularity, Variable, deepest_singularity
from explorer.trees.slide import SlideClaim, slide_claim
from explorer.trees.structure import TreeStructure, tree_structure


@dataclass(frozen=True)
class TreePenalty:
    """λ = (D + B + τ)/2 and m, both exact.

    D, the `regular_term`, counts the parameters that the distribution determines. B, the
    `boundary_term`, counts those that only the boundary holds in place. τ, the `singular_term`,
    is the value of the linear program on the monomials of the deepest singularity.
    """

    coefficient: Fraction
    multiplicity: int
    regular_term: int
    boundary_term: int
    singular_term: Fraction
    bic_coefficient: Fraction
    slide: SlideClaim | None = field(repr=False)
    structure: TreeStructure = field(repr=False)
    singularity: DeepestSingularity = field(repr=False)
    program: NewtonProgram = field(repr=False)
    tree: MarkovTree = field(repr=False, compare=False)

    @property
    def solution(self) -> dict[Variable, Fraction]:
        """An optimal x, summing to τ: the posterior has each variable of the size N^(−x/2).

        For m > 1 it is one point inside a face of solutions, spanned by `program.face_directions`.
        """
        return dict(zip(self.singularity.variables, self.program.minimiser))


def tree_penalty(tree: MarkovTree) -> TreePenalty:
    """(λ, m) for the tree's own distribution, under a prior bounded away from 0 and ∞.

    The distribution must have no empty cell. docs/trees.md derives the result.
    """
    structure = tree_structure(checked_positive(tree))
    singularity = deepest_singularity(tree, structure)
    program = solve_newton_program(singularity.exponents, [1] * len(singularity.variables))
    regular = len(tree.leaves) + len(structure.forest) + structure.l3 - structure.l2
    return TreePenalty(
        coefficient=(regular + structure.boundary_term + program.value) / 2,
        multiplicity=program.multiplicity,
        regular_term=regular,
        boundary_term=structure.boundary_term,
        singular_term=program.value,
        bic_coefficient=Fraction(tree.dimension, 2),
        slide=slide_claim(tree, structure),
        structure=structure,
        singularity=singularity,
        program=program,
        tree=tree,
    )
