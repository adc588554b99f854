"""The Newton diagram of Zwiernik's talk, as coordinates ready to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import ceil, inf

import numpy as np
from scipy.spatial import ConvexHull

from explorer.algebra.newton.polyhedron import facets_of
from explorer.algebra.newton.program import NewtonProgram, Vector, solve_newton_program
from explorer.algebra.polynomials.budget import Budget
from explorer.algebra.polynomials.operations import Number, undominated, weighted_degree
from explorer.algebra.polynomials.polynomial import Exponents, Polynomial, exponents_of
from explorer.algebra.problem import Weights, checked_problem

MAX_DRAWN_VARIABLES = 3


@dataclass(frozen=True)
class Face:
    """The hull of `points`, continued without end along the axes in `unbounded`.

    `outline` is its part inside the box [0, extent]^d: a point, a segment's two ends, or a
    convex polygon's corners in order. It is empty beyond three variables.
    """

    points: tuple[Exponents, ...]
    unbounded: tuple[int, ...]
    outline: tuple[Exponents, ...]


@dataclass(frozen=True)
class NewtonDiagram:
    """The diagonal ρ·direction enters the polyhedron at ρ = `distance`, inside `face`.

    The direction is 1 + h. The Newton pair is (1/distance, codimension): it is (λ, m) only where
    `rlct` finds that the method applies. `facets` is empty beyond three variables.
    """

    variables: tuple[str, ...]
    exponents: tuple[Exponents, ...]
    direction: Vector
    program: NewtonProgram
    face: Face
    face_polynomial: Polynomial
    facets: tuple[Face, ...]
    extent: int
    polynomial: Polynomial

    @property
    def distance(self) -> Fraction:
        return 1 / self.program.value

    @property
    def hit(self) -> Vector:
        return tuple(self.distance * step for step in self.direction)

    @property
    def codimension(self) -> int:
        return self.program.multiplicity


def newton_diagram(polynomial: str | Polynomial, weights: Weights = None) -> NewtonDiagram:
    """The diagram of f at the origin, under the prior ∏|x_j|^h_j with h from `weights`."""
    parsed, costs = checked_problem(polynomial, weights)
    f = parsed.to_flint()
    exponents, lowest = exponents_of(f), exponents_of(undominated(f))
    program = solve_newton_program(lowest, costs)
    extent = 1 + max(ceil(max(costs) / program.value), *(max(point) for point in exponents))
    drawn = len(costs) <= MAX_DRAWN_VARIABLES

    def face_of(normal: Sequence[Number], level: int) -> Face:
        points = tuple(point for point in exponents if weighted_degree(point, normal) == level)
        unbounded = tuple(j for j, entry in enumerate(normal) if entry == 0)
        return Face(points, unbounded, _outline(points, unbounded, extent) if drawn else ())

    face = face_of(program.minimiser, 1)
    on_face = tuple(term for term in parsed.terms if term[0] in face.points)
    facets = facets_of(lowest, Budget(inf)) if drawn else []
    return NewtonDiagram(
        parsed.variables,
        tuple(exponents),
        costs,
        program,
        face,
        Polynomial(parsed.variables, on_face),
        tuple(face_of(facet.normal, facet.level) for facet in facets),
        extent,
        parsed,
    )


def _outline(
    points: Sequence[Exponents], unbounded: Sequence[int], extent: int
) -> tuple[Exponents, ...]:
    """See `Face`. Each point is also pushed to the box's wall along each unbounded axis."""
    ends = ([(k, extent) if j in unbounded else (k,) for j, k in enumerate(p)] for p in points)
    corners = sorted({corner for choices in ends for corner in product(*choices)})
    offsets = np.array(corners) - corners[0]
    dimension = np.linalg.matrix_rank(offsets)
    if dimension < 2:
        return (corners[0], corners[-1]) if dimension else (corners[0],)
    in_plane = offsets @ np.linalg.svd(offsets, full_matrices=False)[2][:2].T
    return tuple(corners[k] for k in ConvexHull(in_plane).vertices)
