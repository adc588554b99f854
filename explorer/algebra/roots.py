"""Real roots of polynomials in one variable, over the rationals or a number field.

A number field is ℚ[a]/(modulus), for an irreducible modulus with a real root. Conjugate points
behave alike, so it never matters which real root `a` stands for.
"""

from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_poly

from explorer.algebra.budget import Budget, limit
from explorer.algebra.operations import coefficients_in, substituted, terms_of
from explorer.algebra.polynomial import ring

PLANE = ring(("x", "y", "a"))
X, Y, A = PLANE.gens()
RATIONALS = A

_MAX_NORM_DEGREE = 48


class Root(NamedTuple):
    """A real root and its conjugates: `value`, in a field where the old `a` is `old_generator`."""

    modulus: fmpq_mpoly
    old_generator: fmpq_mpoly
    value: fmpq_mpoly
    multiplicity: int

    def moved_to_origin(self, g: fmpq_mpoly, budget: Budget) -> fmpq_mpoly:
        """g(x, y + root), over the root's field."""
        if self.old_generator != A:
            g = substituted(g, 2, self.old_generator, budget, self.modulus)
        return substituted(g, 1, Y + self.value, budget, self.modulus)


def univariate(g: fmpq_mpoly) -> fmpq_poly:
    """For a g in which only one variable occurs."""
    coefficients = {sum(exponents): c for exponents, c in terms_of(g)}
    return fmpq_poly([coefficients.get(k, 0) for k in range(int(g.total_degree()) + 1)])


def in_generator(p: fmpq_poly) -> fmpq_mpoly:
    return PLANE.from_dict({(0, 0, k): c for k, c in enumerate(p.coeffs()) if c})


def has_real_root(p: fmpq_poly, budget: Budget) -> bool:
    """By Sturm's theorem, for p ≠ 0."""
    if p.degree() % 2:
        return True
    chain = _sturm_chain(p, budget)
    at_plus_infinity = [q.leading_coefficient() for q in chain]
    at_minus_infinity = [(-1) ** q.degree() * c for q, c in zip(chain, at_plus_infinity)]
    return _sign_changes(at_minus_infinity) > _sign_changes(at_plus_infinity)


def points_between_roots(p: fmpq_poly, budget: Budget) -> list[fmpq]:
    """At least one rational in each interval into which the real roots of p ≠ 0 cut the line."""
    p //= p.gcd(p.derivative())
    chain = _sturm_chain(p, budget)
    monic = (p / p.leading_coefficient()).coeffs()[::-1]
    bits = (int(abs(c).ceil()).bit_length() // k + 1 for k, c in enumerate(monic[1:], start=1))
    bound = fmpq(2 ** (2 + max(bits, default=0)))  # above Fujiwara's bound on the roots
    changes = {end: _sign_changes([q(end) for q in chain]) for end in (-bound, bound)}
    intervals = [(-bound, bound)]
    while intervals:
        budget.check()
        low, high = intervals.pop()
        if changes[low] - changes[high] > 1:
            middle = (low + high) / 2
            while p(middle) == 0:
                middle = (low + middle) / 2
            changes[middle] = _sign_changes([q(middle) for q in chain])
            intervals += [(low, middle), (middle, high)]
    return list({number: point for point, number in changes.items()}.values())


def real_roots(h: fmpq_mpoly, modulus: fmpq_mpoly, budget: Budget) -> Iterator[Root]:
    """The real roots of h(y) ≠ 0, whose coefficients lie in the field of `modulus`.

    The norm of h(y − x·a) is ∏ (y − root − x·a) over all conjugates. Each irreducible factor P
    is one family of conjugate pairs (a, root). At an x that keeps them apart, P(x, ·) is the
    modulus of the field that holds both, and a = −P_x/P_y there (Trager's method).
    """
    budget.check()
    limit(int(h.degrees()[1] * modulus.total_degree()), _MAX_NORM_DEGREE)
    norm = h if modulus == RATIONALS else modulus.resultant(h.compose(X, Y - X * A, A), "a")
    for family, multiplicity in norm.factor()[1]:
        if family.degrees()[1] == modulus.total_degree():
            yield Root(modulus, A, _root_in_field(family, modulus), int(multiplicity))
            continue
        for x in count():
            minimal = univariate(family.subs({"x": x}))
            if minimal.gcd(minimal.derivative()).degree() == 0:
                break
        if has_real_root(minimal, budget):
            slope = -univariate(family.derivative("x").subs({"x": x}))
            generator = in_generator(_quotient(slope, minimal.derivative(), minimal))
            yield Root(in_generator(minimal), generator, A - x * generator, int(multiplicity))


def _root_in_field(family: fmpq_mpoly, modulus: fmpq_mpoly) -> fmpq_mpoly:
    """For a family with one root for each a: P(x, y + x·a) then leads with x^(d−1)·(y − root).

    Staying in the old field keeps the coefficients small.
    """
    leading = coefficients_in(family.compose(X, Y + X * A, A) % modulus, 0)[-1]
    constant, slope = map(univariate, coefficients_in(leading, 1))
    return in_generator(_quotient(-constant, slope, univariate(modulus)))


def _quotient(numerator: fmpq_poly, denominator: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    return numerator if numerator == 0 else numerator * denominator.xgcd(modulus)[1] % modulus


def _sturm_chain(p: fmpq_poly, budget: Budget) -> list[fmpq_poly]:
    chain = [p, p.derivative()]
    while chain[-1] != 0:
        budget.check()
        chain[-1] /= abs(chain[-1].leading_coefficient())
        chain.append(-(chain[-2] % chain[-1]))
    return chain[:-1]


def _sign_changes(values: list[fmpq]) -> int:
    return sum(left != right for left, right in pairwise(v > 0 for v in values if v != 0))
