"""Polynomials as SymPy expressions and LaTeX, built from their terms and never from text."""

from collections.abc import Sequence
from fractions import Fraction

import sympy

from explorer.algebra.polynomial import Polynomial

MAX_SHOWN_TERMS = 24


def monomial(variables: Sequence[str], exponents: Sequence[int | Fraction]) -> sympy.Expr:
    return sympy.Mul(*(sympy.Symbol(v) ** sympy.Rational(k) for v, k in zip(variables, exponents)))


def expression(f: Polynomial) -> sympy.Expr:
    return sympy.Add(*(sympy.Rational(c) * monomial(f.variables, powers) for powers, c in f.terms))


def latex(f: Polynomial) -> str:
    """Lowest degree first, as suits the origin. A long polynomial ends in dots."""
    terms = sorted(f.terms, key=lambda term: sum(term[0]))
    shown = (
        sympy.latex(expression(Polynomial(f.variables, (t,)))) for t in terms[:MAX_SHOWN_TERMS]
    )
    text = " + ".join(shown).replace("+ -", "-") or "0"
    return text + r" + \cdots" if len(terms) > MAX_SHOWN_TERMS else text
