from fractions import Fraction

import numpy as np
import pytest
import sympy

from explorer import NaiveBayes
from explorer.algebra.polynomials.parser import parse_polynomial
from explorer.algebra.presets import PRESETS
from explorer.naive_bayes.moments import ExactPoint, exact_moments, point_symbols
from explorer.naive_bayes.principal_part import V, points_of_zero_set, principal_part
from explorer.naive_bayes.theory.theorems import theorem_case
from explorer.naive_bayes.zero_set import landmarks


def truth(n, linked):
    b = np.linspace(0.3, 0.6, n).round(2)
    return NaiveBayes(np.where(np.arange(n) < linked, 0.8, b), b, 0.4)


CASES = [(1, 1), (2, 0), (2, 2), (3, 0), (3, 1), (3, 2), (3, 3), (5, 0), (5, 2), (5, 3)]


@pytest.mark.parametrize(("n", "linked"), CASES)
def test_the_points_share_the_table_and_their_best_pair_is_the_theorems(n, linked):
    points = points_of_zero_set(truth(n, linked)).values()
    for model in points:
        assert model.table() == pytest.approx(truth(n, linked).table())
    best = min((part.coefficient, -part.multiplicity) for part in map(principal_part, points))
    theorem = theorem_case(n, n, linked)
    assert best == (theorem.coefficient, -theorem.multiplicity)


@pytest.mark.parametrize(("n", "linked"), [(3, 0), (3, 2), (4, 0), (4, 2), (4, 3)])
def test_the_principal_part_bounds_phi_along_curves(n, linked):
    """A wrong power of any variable would move the ratio by 10¹² between the two scales."""
    rng = np.random.default_rng(0)
    for model in points_of_zero_set(truth(n, linked)).values():
        part = principal_part(model)
        centre = exact_moments(part.point)
        for orders in rng.integers(1, 5, (12, 2 * n + 1)) + np.r_[[5] * n, [0] * (n + 1)]:
            ratios = []
            for scale in (10**6, 10**12):
                step = [Fraction(j + 1, scale ** int(k)) for j, k in enumerate(orders)]
                flat = tuple(p + d for p, d in zip(part.point.flat, step))
                moved = exact_moments(ExactPoint(flat[:n], flat[n:-1], flat[-1]))
                changes = [sympy.Rational(str(z - z0)) for z, z0 in zip(moved, centre)]
                known = dict(zip(point_symbols(n), map(sympy.Rational, step))) | {V: changes[n]}
                ratios.append(float(sum(c**2 for c in changes) / part.expression.xreplace(known)))
            assert ratios[1] == pytest.approx(ratios[0], rel=0.05)


@pytest.mark.parametrize("n", [3, 10])
def test_c1_to_c5_contribute_as_in_the_paper(n):
    points = points_of_zero_set(truth(n, 0))
    found = [principal_part(points[f"C{k}"]).coefficient for k in range(1, 6)]
    assert found == [Fraction(2 * n - 1, 2), Fraction(3 * n, 4), *[Fraction(n + 1, 2)] * 3]


@pytest.mark.parametrize("n", [2, 3, 5])
def test_the_zero_sets_labels_agree_with_the_derived_parts(n):
    points = points_of_zero_set(truth(n, 0))
    for mark in landmarks(truth(n, 0), (0, 1), n, 1):
        part = principal_part(points[mark.point.name])
        assert (part.coefficient, part.multiplicity) == (mark.coefficient, mark.multiplicity)


def test_the_presets_are_the_derived_parts():
    texts = {preset.name: preset.text for preset in PRESETS}
    for case in ("C1", "C2", "C3", "C4", "C5"):
        derived = principal_part(points_of_zero_set(truth(3, 0))[case]).polynomial
        assert parse_polynomial(str(derived)) == parse_polynomial(texts[f"{case}, three features"])


def test_a_type_1_point_gives_the_brackets_of_equations_45_and_46():
    s, u1, u2 = sympy.symbols("s u1 u2")
    for model in points_of_zero_set(truth(3, 2)).values():
        (p, q, _), s0 = model.u, model.s
        first = -2 * s0 * p * q * s if s0 else -p * q * s**2
        expected = sympy.Poly(first + (1 - s0**2) * (q * u1 + p * u2), s, u1, u2)
        found = sympy.Poly(principal_part(model).v_leading, s, u1, u2)
        assert found.monoms() == expected.monoms()
        assert np.array(found.coeffs(), float) == pytest.approx(expected.coeffs(), rel=1e-5)
    assert model.s == 0


def test_means_that_underflow_leave_only_the_truth():
    points = points_of_zero_set(NaiveBayes([0.3, 0.3, 0.2], [0.3, 0, 0], 1e-300))
    assert list(points) == ["own"]
