from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

import explorer as ex
from explorer.naive_bayes.theory import constants
from tests.reference import rows
from tests.truths import KINDS, random_truth, truths

LARGEST = np.array([1e12])


def with_shared_links(n, shared):
    return ex.NaiveBayes([0.3] * n, [0.6] * shared + [0.3] * (n - shared), 0.4)


@pytest.mark.parametrize(
    ("n", "linked", "shared", "case", "coefficient", "multiplicity", "dimension"),
    [
        (4, 4, 3, "4a", "9/2", 1, 9),
        (4, 4, 2, "4b", "7/2", 1, 9),
        (4, 4, 1, "4c", "5/2", 1, 9),
        (2, 2, 2, "4d", "3/2", 1, 5),
        (2, 2, 1, "4e", "3/2", 3, 5),
        (1, 1, 1, "4f", "1/2", 1, 3),
        (6, 3, 3, "5a", "5", 1, 10),
        (6, 4, 2, "5b", "9/2", 1, 11),
        (6, 3, 0, "5c", "7/2", 1, 10),
        (6, 2, 2, "5d", "7/2", 1, 9),
        (6, 2, 1, "5e", "7/2", 3, 9),
        (6, 1, 1, "5f", "3", 1, 8),
        (6, 0, 0, "5f", "3", 1, 6),
    ],
)
def test_every_case_of_the_theorems(n, linked, shared, case, coefficient, multiplicity, dimension):
    found = ex.penalty(with_shared_links(n, shared), range(linked))
    expected = (case, Fraction(coefficient), multiplicity, dimension)
    assert (found.case, found.coefficient, found.multiplicity, found.dimension) == expected


def test_classification_has_no_tolerance():
    assert ex.penalty(ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5 + 1e-16], 0.6)).case == "4a"
    for t, case in ((0, "4c"), (1, "4c"), (1e-300, "4a")):
        assert ex.penalty(ex.NaiveBayes([0.1, 0.2, 0.6], [0.3, 0.4, 0.5], t)).case == case


@pytest.mark.parametrize(
    ("n", "alpha", "coefficient", "multiplicity"),
    [
        (3, 1.5, "9/4", 2),
        (4, 2, "3", 2),
        (2, 0.5, "5/4", 1),
        (2, 3, "3/2", 2),
        (3, 0.3, "33/20", 1),
    ],
)
def test_the_prior_changes_type_2(n, alpha, coefficient, multiplicity):
    found = ex.penalty(with_shared_links(n, 0), class_prior=alpha)
    assert (found.coefficient, found.multiplicity) == (Fraction(coefficient), multiplicity)
    assert (found.constant is None) == (alpha >= n / 2)
    slope = ex.evidence(found.truth, LARGEST, class_prior=alpha, tolerance=0.004).effective_penalty
    assert slope == pytest.approx(found.adjusted_slope(LARGEST), abs=0.04)


@pytest.mark.parametrize("row", rows("evidence"), ids=lambda row: row["name"])
def test_the_asymptote_meets_the_reference_curve(row):
    found = ex.penalty(
        ex.NaiveBayes(row["a"], row["b"], row["t"]), row["links"], row["class_prior"]
    )
    assert (found.coefficient, found.multiplicity) == (
        Fraction(row["coefficient"]),
        row["multiplicity"],
    )
    sizes = np.array(row["sizes"][-3:])
    rest = row["excess"][-3:] - found.adjusted(sizes)
    if row["multiplicity"] > 1:  # the gap closes as 1/ln N
        assert found.constant == pytest.approx(np.polyfit(1 / np.log(sizes), rest, 1)[1], abs=0.02)
    elif row["class_prior"] < 1.5:
        assert found.constant == pytest.approx(rest[-1], abs=0.01)


@pytest.mark.parametrize("alpha", [0.25, 1, 5])
@pytest.mark.parametrize(
    ("kind", "n"), [("regular", 1), ("type 1", 4), ("border", 4), ("regular", 3)]
)
def test_the_constant_holds_for_other_truths_and_priors(kind, n, alpha):
    truth = random_truth(np.random.default_rng(n), kind, n)
    found = ex.penalty(truth, class_prior=alpha)
    curve = ex.evidence(truth, LARGEST, class_prior=alpha, tolerance=0.005)
    assert curve.excess == pytest.approx(found.adjusted(LARGEST) + found.constant, abs=0.02)


def test_floats_give_the_constant_of_the_precise_arithmetic(monkeypatch):
    rng = np.random.default_rng(0)
    cases = [random_truth(rng, kind, n) for kind in KINDS for n in (3, 4, 5, 6) * 3]
    cases = [truth for truth in cases if not truth.empty_cell()]
    usual = [ex.penalty(truth).constant for truth in cases]
    monkeypatch.setattr(constants, "_MOST_CONDITION", 0)
    monkeypatch.setattr(constants, "_regular", constants._regular.__wrapped__)  # not the cached
    precise = [ex.penalty(truth).constant for truth in cases]
    assert precise == pytest.approx(usual, abs=1e-9)
    assert precise != usual  # so both routes were taken


def test_the_constant_keeps_its_precision_next_to_a_singular_set():
    # det F falls as ε¹² here, so the constant rises by 6 ln 10 with each decade.
    constants = [
        ex.penalty(ex.NaiveBayes(np.add([0.2, 0.3, 0.5], gap), [0.2, 0.3, 0.5], 0.3)).constant
        for gap in (1e-6, 1e-10)
    ]
    assert constants[1] - constants[0] == pytest.approx(24 * np.log(10), abs=1e-3)


@given(truths(extremes=True))
def test_a2_fails_exactly_when_a_cell_is_empty(truth):
    cell = truth.empty_cell()
    if cell is None:
        constant = ex.penalty(truth).constant
        assert constant is None or np.isfinite(constant)
    else:
        assert truth.table()[int(cell, 2)] == 0
        with pytest.raises(ValueError, match=f"{cell} has probability 0.*A2"):
            ex.penalty(truth)


@pytest.mark.parametrize(
    ("a", "b", "t", "cause"),
    [
        ([0.1], [0.1, 0.2], 0.5, "same length"),
        ([1.5], [0.1], 0.5, r"a\[0\] must be a number from 0 to 1, not 1.5"),
        ([0.1], ["x"], 0.5, r"b\[0\]"),
        ([0.1], [0.1], float("nan"), "t must be"),
        ([], [], 0.5, "1 to 10"),
        ([0.1] * 11, [0.1] * 11, 0.5, "1 to 10"),
        (0.1, [0.1], 0.5, "a must be a list"),
    ],
)
def test_bad_parameters_name_their_cause(a, b, t, cause):
    with pytest.raises(ValueError, match=cause):
        ex.NaiveBayes(a, b, t)
