"""The maps T1, T2 and T3 of Rusakov & Geiger's Section 5.1, as formulas and at given parameters.

    (a, b, t)  ←T1→  (x, u, s)  ─T2→  z  ←T3→  θ

Numbers cover all n features. The formulas of T2 and T3 number 2ⁿ − 1, so they cover the first
four: the moments of those are unchanged, and θ is then their marginal table.

Numbers are found in rational arithmetic and rounded last, so a 0 is exactly 0. The one exception is
T3's Jacobian beyond four features, which has up to a million entries and is never shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
import sympy
from sympy.polys.matrices import DomainMatrix

from explorer.algebra.polynomials.polynomial import as_fraction
from explorer.arrays import Floats
from explorer.naive_bayes.model import NaiveBayes, as_written, checked_truth
from explorer.naive_bayes.moments import (
    ExactPoint,
    S,
    cell_jacobian,
    cells_from_moments,
    exact_jacobian,
    exact_moments,
    feature_sets,
    indexed,
    moment_formula,
    moment_symbol,
    moments_from_raw,
    point_symbols,
    raw_from_cells,
)

MAX_FORMULA_FEATURES = 4
SIGMA = sympy.Symbol("sigma")

Equations = tuple[tuple[sympy.Symbol, sympy.Expr], ...]


@dataclass(frozen=True)
class MapFormulas:
    """`jacobian` has a row for each of `forward`, and a column for each of `inputs`.

    `determinant` is None if that matrix is not square. T3's `inverse` goes through the ν_I.
    """

    inputs: tuple[sympy.Symbol, ...]
    forward: Equations
    inverse: Equations
    jacobian: sympy.ImmutableMatrix
    determinant: sympy.Expr | None


@dataclass(frozen=True, eq=False)
class Transformation:
    """One map at one point. `recovered` is the inverse applied to `outputs`.

    T2 can be inverted only at a regular point, and there only up to the label swap, which is the
    sign σ in its formulas. Elsewhere its `inverse` is empty and `recovered` is None.
    `midway` holds the values that the inverse passes through, which are T3's ν_I.
    """

    name: str
    model: NaiveBayes
    formulas: MapFormulas
    input_names: tuple[sympy.Symbol, ...]
    inputs: Floats
    output_names: tuple[sympy.Symbol, ...]
    outputs: Floats
    recovered: Floats | None
    jacobian: Floats
    rank: int
    determinant: float | None
    midway: Floats = field(default_factory=lambda: np.empty(0))


def t1(model: NaiveBayes) -> Transformation:
    """(a, b, t) → (x, u, s): Eqs. 21 and 22."""
    formulas = _t1_formulas(checked_truth(model).n)
    inputs = [as_written(value) for value in model.parameters.values()]
    names, outputs = point_symbols(model.n), ExactPoint.of(model).flat
    return Transformation(
        "T1",
        model,
        formulas,
        formulas.inputs,
        _floats(inputs),
        names,
        _floats(outputs),
        _values([right for _, right in formulas.inverse], names, outputs),
        _values(formulas.jacobian, formulas.inputs, inputs).reshape(len(inputs), -1),
        len(inputs),
        float(sympy.Rational(formulas.determinant)),
    )


def t2(model: NaiveBayes) -> Transformation:
    """(x, u, s) → z: Eq. 27. The rank is exact, with no tolerance."""
    point = ExactPoint.of(checked_truth(model))
    moments, exact = exact_moments(point), exact_jacobian(point)
    names = tuple(map(moment_symbol, feature_sets(model.n)))
    inverse: Equations = ()
    recovered = None
    if len(model.links) >= 3:
        inverse = _t2_inverse(model.n, model.links[:3])
        sigma = Fraction((-1) ** sum(point.u[i] < 0 for i in model.links[:3]))
        known = [*map(as_fraction, moments), sigma]
        recovered = _values([right for _, right in inverse], (*names, SIGMA), known)
    return Transformation(
        "T2",
        model,
        replace(_t2_formulas(min(model.n, MAX_FORMULA_FEATURES)), inverse=inverse),
        point_symbols(model.n),
        _floats(point.flat),
        names,
        _floats(moments),
        recovered,
        _floats(exact.entries()).reshape(len(names), -1),
        exact.rank(),
        float(exact.det()) if exact.nrows() == exact.ncols() else None,
    )


def t3(model: NaiveBayes) -> Transformation:
    """z → θ, the inverse of Eqs. 24 to 26. The cell 00…0 is left out: it is 1 minus the rest."""
    n = checked_truth(model).n
    formulas = _t3_formulas(min(n, MAX_FORMULA_FEATURES))
    moments = np.array(exact_moments(ExactPoint.of(model)))
    cells = cells_from_moments(moments)
    raw = raw_from_cells(cells)
    jacobian = cell_jacobian(moments if n <= MAX_FORMULA_FEATURES else _floats(moments))
    return Transformation(
        "T3",
        model,
        formulas,
        tuple(map(moment_symbol, feature_sets(n))),
        _floats(moments),
        _cell_symbols(n),
        _floats(cells),
        _floats(moments_from_raw(raw)),
        _floats(jacobian),
        len(moments),
        float(sympy.Rational(formulas.determinant)),  # which is the same for every n
        _floats(raw),
    )


MAPS = {"T1": t1, "T2": t2, "T3": t3}


def first_features(whole: Transformation) -> Transformation:
    """The same map of as many features as have formulas. T1 has them for all."""
    if whole.name == "T1" or whole.model.n <= MAX_FORMULA_FEATURES:
        return whole
    return MAPS[whole.name](whole.model.marginal(range(MAX_FORMULA_FEATURES)))


def _formulas(
    inputs: Sequence[sympy.Symbol],
    forward: Equations,
    inverse: Equations,
    row_operations: sympy.Matrix | None = None,
) -> MapFormulas:
    """`row_operations` make a dense Jacobian triangular, and so its determinant quick."""
    jacobian = sympy.ImmutableMatrix([right for _, right in forward]).jacobian(inputs)
    determinant = None
    if jacobian.is_square:
        operations = sympy.eye(jacobian.rows) if row_operations is None else row_operations
        matrix = DomainMatrix.from_Matrix(operations * jacobian).to_field()
        determinant = sympy.factor(matrix.domain.to_sympy(matrix.det()) / operations.det())
    return MapFormulas(tuple(inputs), forward, inverse, jacobian, determinant)


@cache
def _t1_formulas(n: int) -> MapFormulas:
    a, b, t = np.array(indexed("a", n)), np.array(indexed("b", n)), sympy.Symbol("t")
    x, u = np.array(indexed("x", n)), np.array(indexed("u", n))
    forward = zip(point_symbols(n), [*(t * a + (1 - t) * b), *((a - b) / 2), 2 * t - 1])
    inverse = zip((*a, *b, t), [*(x + u * (1 - S)), *(x - u * (1 + S)), (1 + S) / 2])
    return _formulas((*a, *b, t), tuple(forward), tuple(inverse))


@cache
def _t2_formulas(n: int) -> MapFormulas:
    forward = tuple((moment_symbol(each), moment_formula(each, n)) for each in feature_sets(n))
    return _formulas(point_symbols(n), forward, ())


def _t2_inverse(n: int, linked: tuple[int, ...]) -> Equations:
    """(x, u, s) from the moments of three linked features i, j, k (Zwiernik 2011).

    `root` is ±√(z_ijk² + 4·z_ij·z_ik·z_jk), which equals 2(1 − s²)·u_i·u_j·u_k.
    """

    def z(*features: int) -> sympy.Symbol:
        return moment_symbol(tuple(sorted(features)))

    i, j, k = linked
    root = SIGMA * sympy.sqrt(z(i, j, k) ** 2 + 4 * z(i, j) * z(i, k) * z(j, k))
    u = [root * (1 / z(j, k) if f == i else z(i, f) / z(i, j) / z(i, k)) / 2 for f in range(n)]
    return tuple(zip(point_symbols(n), [*map(z, range(n)), *u, -z(i, j, k) / root]))


@cache
def _t3_formulas(n: int) -> MapFormulas:
    moments = tuple(map(moment_symbol, feature_sets(n)))
    raw = tuple(moment_symbol(features, "nu") for features in feature_sets(n))
    cells = _cell_symbols(n)
    forward = zip(cells, map(sympy.expand, cells_from_moments(np.array(moments))))
    inverse = (
        *zip(raw, raw_from_cells(np.array(cells))),
        *zip(moments, map(sympy.expand, moments_from_raw(np.array(raw)))),
    )
    to_raw = sympy.Matrix(raw_from_cells(np.eye(len(cells), dtype=int)))
    return _formulas(moments, tuple(forward), inverse, to_raw)


def _cell_symbols(n: int) -> tuple[sympy.Symbol, ...]:
    patterns = ("".join(str(int(i in ones)) for i in range(n)) for ones in feature_sets(n))
    return tuple(sympy.Symbol(f"theta_{pattern}") for pattern in patterns)


def _values(
    expressions: Sequence[sympy.Expr], names: Sequence[sympy.Symbol], at: Sequence[Fraction]
) -> Floats:
    known = dict(zip(names, map(sympy.Rational, at)))
    return _floats([expression.xreplace(known) for expression in expressions])


def _floats(exact: Any) -> Floats:
    return np.array(exact, dtype=float)
