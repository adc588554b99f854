"""Cases in which a resolution of singularities is known outright. Each gives None elsewhere."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

from flint import fmpq_mat, fmpq_mpoly

from explorer.algebra.budget import Budget, TooHard
from explorer.algebra.curves import has_real_arc, in_plane, singular_points
from explorer.algebra.germ import Germ
from explorer.algebra.operations import (
    constant_term,
    initial_form,
    product,
    undominated,
    weighted_degree,
)
from explorer.algebra.plane import resolve_point
from explorer.algebra.poles import Crossing, Divisor, Threshold, leading_pole
from explorer.algebra.polyhedron import doubtful_faces
from explorer.algebra.polynomial import exponents_of
from explorer.algebra.roots import RATIONALS, X, Y
from explorer.algebra.zeros import any_proved, has_torus_zero, is_definite, is_smooth_on_torus


def by_smooth_factors(germ: Germ, budget: Budget) -> Threshold | None:
    """Factors with independent gradients are coordinates, beside the weighted variables."""
    coordinates = germ.factors[0][0].context().gens()
    bare = [g for g, _ in germ.factors]
    weighted = [x for x, cost in zip(coordinates, germ.costs) if cost != 1 and x not in bare]
    gradients = [
        [constant_term(g.derivative(j)) for j in range(len(coordinates))] for g in bare + weighted
    ]
    if fmpq_mat(gradients).rank() < len(gradients):
        return None
    crossing = tuple(
        Divisor(power, germ.costs[coordinates.index(g)] if g in coordinates else Fraction(1))
        for g, power in germ.factors
    )
    return leading_pole([crossing], f"{germ} is a monomial once its factors are the coordinates.")


def by_plane_blow_ups(germ: Germ, budget: Budget) -> Threshold | None:
    if len(germ.costs) != 2:
        return None
    branches = [(in_plane(g, (0, 1)), power) for g, power in germ.factors]
    return leading_pole(
        resolve_point(branches, germ.costs, RATIONALS, budget),
        f"{germ} has two variables: it is resolved by blowing up points, "
        "and moving each real root of the leading form to the origin.",
    )


def newton_condition(f: fmpq_mpoly, budget: Budget) -> bool | None:
    """Whether no compact face's polynomial vanishes on the torus. None if that stays unknown."""
    outline = undominated(f)
    if is_definite(outline):
        return True
    try:
        faces = (initial_form(outline, normal) for normal in doubtful_faces(outline, budget))
        vanishes = any_proved(has_torus_zero(face, budget) for face in faces)
    except TooHard:
        return None
    return None if vanishes is None else not vanishes


def by_newton_polyhedron(germ: Germ, budget: Budget) -> Threshold | None:
    """Varchenko's toric resolution, for faces whose polynomials have only simple torus zeros.

    Its divisors give the Newton value. A factor g^k with such zeros adds the pole 1/k, which
    meets the leading divisors if a face inside the one that the diagonal hits has the zeros.
    """
    vanishing: list[tuple[int, tuple[int, ...]]] = []
    for normal in () if is_definite(germ.outline) else doubtful_faces(germ.outline, budget):
        forms = [(initial_form(g, normal), power) for g, power in germ.factors]
        verdicts = [has_torus_zero(form, budget) for form, _ in forms]
        with_zeros = [form for form, verdict in zip(forms, verdicts) if verdict]
        if None in verdicts:
            return None
        if with_zeros and not is_smooth_on_torus(product(g for g, _ in with_zeros), budget):
            return None
        vanishing += [(power, normal) for _, power in with_zeros]

    value, multiplicity = germ.program.value, germ.program.multiplicity
    odd = any(power % 2 for g, power in germ.factors if len(g) == 1)
    if not vanishing:
        step = f"No face polynomial of {germ} vanishes on the torus: its Newton value is exact."
        return Threshold(value, multiplicity, True, odd, (step,))
    highest = max(power for power, _ in vanishing)
    pole = Fraction(1, highest)
    if pole < value:
        value, multiplicity = pole, 1
    elif pole == value:
        multiplicity += any(k == highest and _is_hit(germ, normal) for k, normal in vanishing)
    step = (
        f"The factors of {germ} have only simple zeros on its faces. "
        f"These add {pole} as a rival to the Newton value {germ.program.value}."
    )
    return Threshold(value, multiplicity, True, odd or any(k % 2 for k, _ in vanishing), (step,))


def _is_hit(germ: Germ, normal: tuple[int, ...]) -> bool:
    """Whether the face of this normal lies in the face that the diagonal hits."""
    scale = lcm(*(x.denominator for x in germ.program.minimiser))
    hit = initial_form(germ.outline, [int(x * scale) for x in germ.program.minimiser])
    return set(exponents_of(initial_form(germ.outline, normal))) <= set(exponents_of(hit))


def by_polar_coordinates(germ: Germ, budget: Budget) -> Threshold | None:
    """A quasi-homogeneous f in three variables is a power of the radius times a plane curve."""
    if len(germ.costs) != 3:
        return None
    for normal in doubtful_faces(germ.outline, budget):
        if all(initial_form(g, normal) == g for g, _ in germ.factors):
            degree = sum(k * weighted_degree(exponents_of(g)[0], normal) for g, k in germ.factors)
            radius = Divisor(degree, sum((w * c for w, c in zip(normal, germ.costs)), Fraction(0)))
            sides = [(j, side) for j in range(3) for side in (1, -1)[: 2 - normal[j] % 2]]
            return leading_pole(
                [(radius, *c) for side in sides for c in _slice_crossings(germ, *side, budget)],
                f"{germ} is quasi-homogeneous: in polar coordinates a plane curve is left, "
                "which is resolved at each of its real singular points.",
            )
    return None


def _slice_crossings(germ: Germ, fixed: int, side: int, budget: Budget) -> Iterator[Crossing]:
    """Every kind of crossing in the plane where the variable `fixed` equals `side`."""
    free = [j for j in range(3) if j != fixed]
    costs = [germ.costs[j] for j in free]
    branches = [(in_plane(g.subs({fixed: side}), free), power) for g, power in germ.factors]
    yield from resolve_point(branches, costs, RATIONALS, budget)
    for g, power in branches:
        if has_real_arc(g / g.term_content(), budget):
            yield (Divisor(power, Fraction(1)),)
    curve = product(g for g, _ in branches)
    for axis, cost in zip((X, Y), costs):
        if cost != 1 and not (curve % axis).is_zero():
            curve = curve * axis
    for point in singular_points(curve, budget):
        moved = [(point.moved_to_origin(g, budget), power) for g, power in branches]
        local_costs = [cost if on else Fraction(1) for cost, on in zip(costs, point.on_axes)]
        yield from resolve_point(moved, local_costs, point.y.modulus, budget)
