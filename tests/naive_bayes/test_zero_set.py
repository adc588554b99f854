from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

import explorer as ex
from explorer.naive_bayes.model import mixture_table
from explorer.naive_bayes.zero_set import landmarks, strongest, zero_set
from tests.truths import truths


@given(truths(extremes=True))
def test_every_point_is_in_the_cube_and_gives_the_true_table(truth):
    for piece in zero_set(truth, strongest(truth, tuple(range(truth.n)))):
        a, b, t = piece.parameters(truth.x)
        assert min(a.min(), b.min()) > -1e-9 and max(a.max(), b.max()) < 1 + 1e-9
        assert np.abs(mixture_table(a, b, t).T - truth.table()).max() < 1e-9


@given(truths(fewest=2, most=2).filter(lambda truth: len(truth.links) == 2))
def test_a_sheet_ends_on_the_walls_of_the_cube(truth):
    a, b, _ = zero_set(truth, (0, 1))[0].parameters(truth.x)
    assert np.all(np.sign(truth.u) == np.sign(a - b).T)  # it is the true point's own sheet
    to_wall = np.minimum([*a, *b], 1 - np.array([*a, *b])).min(axis=0)
    assert np.abs([to_wall[0], to_wall[-1], to_wall[:, 0], to_wall[:, -1]]).max() < 1e-12


@pytest.mark.parametrize(
    ("n", "expected"),
    [
        (3, [("5/2", 1), ("9/4", 1), ("2", 1), ("2", 1), ("2", 1)]),
        (2, [("3/2", 1), ("3/2", 2), ("3/2", 1), ("3/2", 2), ("3/2", 3)]),
    ],
)
def test_c1_to_c5_contribute_what_the_appendix_says(n, expected):
    truth = ex.NaiveBayes([0.2, 0.3, 0.5][:n], [0.2, 0.3, 0.5][:n], 0.5)
    marks = landmarks(truth, (0, 1), n, 1)
    assert [(m.coefficient, m.multiplicity) for m in marks] == [
        (Fraction(c), m) for c, m in expected
    ]
    for mark in marks:
        assert mixture_table(*mark.point.parameters(truth.x)).ravel() == pytest.approx(
            truth.table()
        )
