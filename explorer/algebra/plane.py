"""Resolution in two variables: blow up real points until only normal crossings are left.

This always ends, whatever the weights. Irrational points are handled in their number fields.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq_mpoly

from explorer.algebra.budget import Budget
from explorer.algebra.operations import product
from explorer.algebra.poles import Crossing, Divisor
from explorer.algebra.roots import A, X, Y, real_roots

# Square-free, coprime polynomials in PLANE, each with its power in f.
Branches = Sequence[tuple[fmpq_mpoly, int]]

_PLAIN_AXIS = Divisor(0, Fraction(1))
_FIRST_PRECISION = 48


class _Point(NamedTuple):
    """The origin of a chart. `axes` are x = 0 and y = 0; terms of degree ≥ `precision` are lost."""

    modulus: fmpq_mpoly
    branches: Branches
    axes: tuple[Divisor, Divisor]
    precision: int


class _PrecisionLost(Exception):
    pass


def resolve_point(
    branches: Branches, costs: Sequence[Fraction], modulus: fmpq_mpoly, budget: Budget
) -> list[Crossing]:
    """The normal crossings above the origin. High powers are dropped, and restored if missed."""
    orders = [sum(e * _axis_orders(g)[j] for g, e in branches) for j in (0, 1)]
    axes = Divisor(orders[0], costs[0]), Divisor(orders[1], costs[1])
    branches = [(g / (X**i * Y**j), e) for g, e in branches for i, j in [_axis_orders(g)]]
    precision = _FIRST_PRECISION
    while True:
        try:
            return list(_crossings(_Point(modulus, branches, axes, precision), budget))
        except _PrecisionLost:
            precision += precision // 2


def _axis_orders(g: fmpq_mpoly) -> tuple[int, int]:
    x_order, y_order, _ = g.term_content().degrees()
    return int(x_order), int(y_order)


def _crossings(start: _Point, budget: Budget) -> Iterator[Crossing]:
    points = [start]
    while points:
        budget.check()
        point = points.pop()
        through = [(g, power) for g, power in point.branches if (g % X % Y).is_zero()]
        if not through:
            yield point.axes
        elif len(through) == 1 and point.axes[1] == _PLAIN_AXIS and _crosses_axis(through[0][0]):
            yield point.axes[0], Divisor(through[0][1], Fraction(1))
        else:
            points += _blown_up(point._replace(branches=through), budget)


def _crosses_axis(g: fmpq_mpoly) -> bool:
    """Whether g = 0 is smooth and not tangent to x = 0."""
    return not (g % X % Y**2).is_zero()


def _blown_up(point: _Point, budget: Budget) -> Iterator[_Point]:
    """The points of the new divisor, x = 0 in both charts, at which anything meets it."""
    pulled_back = [g.compose(X, X * Y, A) for g, _ in point.branches]
    if any(g.is_zero() for g in pulled_back):
        raise _PrecisionLost
    orders = [_axis_orders(g)[0] for g in pulled_back]
    precision = point.precision - max(orders)
    if precision < 2:
        raise _PrecisionLost
    powers = [power for _, power in point.branches]
    x_axis, y_axis = point.axes
    order = x_axis.order + y_axis.order + sum(k * power for k, power in zip(orders, powers))
    divisor = Divisor(order, x_axis.cost + y_axis.cost)

    def strict(images: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
        return [g / X**k % X**precision for g, k in zip(images, orders)]

    first = strict(pulled_back)
    second = strict([g.compose(X * Y, X, A) for g, _ in point.branches])
    yield _Point(point.modulus, list(zip(first, powers)), (divisor, y_axis), precision)
    yield _Point(point.modulus, list(zip(second, powers)), (divisor, x_axis), precision)

    tangents = product(g % X for g in first) % point.modulus
    for root in real_roots(tangents / Y ** _axis_orders(tangents)[1], point.modulus, budget):
        needed = precision if root.multiplicity > 1 else 2  # a simple root is a normal crossing
        moved = [root.moved_to_origin(g % X**needed, budget) % Y**needed for g in first]
        yield _Point(root.modulus, list(zip(moved, powers)), (divisor, _PLAIN_AXIS), needed)
