"""A polynomial with rational coefficients, as a plain value."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from explorer.arrays import Floats

Exponents = tuple[int, ...]
# A variable's position, a number, ("+" or "*", *operands), ("-", operand) or ("^", base, power).
Formula = int | Fraction | tuple[Any, ...]


@dataclass(frozen=True)
class Polynomial:
    """Σ coefficient · ∏ variable^exponent, over `terms` of (exponents, coefficient)."""

    variables: tuple[str, ...]
    terms: tuple[tuple[Exponents, Fraction], ...]
    formula: Formula | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_flint(cls, f: fmpq_mpoly, formula: Formula | None = None) -> "Polynomial":
        terms = zip(exponents_of(f), map(as_fraction, f.coeffs()))
        return cls(tuple(f.context().names()), tuple(terms), formula)

    def to_flint(self) -> fmpq_mpoly:
        return ring(self.variables).from_dict({powers: as_fmpq(c) for powers, c in self.terms})

    def evaluate(self, points: Floats) -> Floats:
        """The values at (variables, draws) points.

        The formula is followed as typed, since expanding (x + y)² would cancel near its zeros.
        """
        points = np.asarray(points, dtype=float)
        values = np.zeros(points.shape[1:])
        if self.formula is not None:
            return values + follow(self.formula, points, float)
        for exponents, coefficient in self.terms:
            term = float(coefficient)
            for coordinate, exponent in zip(points, exponents):
                if exponent:
                    term = term * _power(coordinate, exponent)
            values += term
        return values

    def __str__(self) -> str:
        return str(self.to_flint())


def ring(variables: tuple[str, ...]) -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get(variables, "lex")


def exponents_of(f: fmpq_mpoly) -> list[Exponents]:
    return [tuple(map(int, monomial)) for monomial in f.monoms()]


def as_fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def as_fmpq(number: Fraction | int) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def follow(formula: Formula, variables: Any, number: Callable[[Fraction], Any]) -> Any:
    """The formula's value, in any arithmetic that `variables` and `number` supply."""
    if isinstance(formula, int):
        return variables[formula]
    if isinstance(formula, Fraction):
        return number(formula)
    operation, *operands = formula
    if operation == "^":
        return _power(follow(operands[0], variables, number), operands[1])
    values = (follow(operand, variables, number) for operand in operands)
    if operation == "-":
        return -next(values)
    return reduce(operator.add if operation == "+" else operator.mul, values)


def _power(base: Any, exponent: int) -> Any:
    """By squaring: NumPy's general power is many times slower for negative bases."""
    if exponent <= 1:
        return base if exponent else base**0
    half = _power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half
