from itertools import product

import numpy as np
import pytest

from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.curvature import Curvature

# Classes, each feature's values, patterns, and the share of answers that are missing.
SHAPES = {
    "binary": (2, [2, 2, 2], 12, 0),
    "missing answers": (2, [2, 2, 2, 2], 30, 0.3),
    "three classes": (3, [2, 2, 2], 12, 0),
    "ten values": (2, [3, 2, 10], 20, 0),
    "all at once": (8, [3, 2, 4], 40, 0.25),
    "wide": (2, [2] * 16, 10, 0.1),
    "wide and long": (3, [2] * 9 + [3, 10, 2], 2100, 0.1),
}
shapes = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def example(classes, values, number, missing, points=2):
    rng = np.random.default_rng(0)
    patterns = rng.integers(values, size=(number, len(values)), dtype=np.int8)
    patterns[rng.random(patterns.shape) < missing] = -1
    likelihood = Likelihood(patterns, rng.uniform(0.1, 5, number), classes, values)
    cells = [rng.dirichlet([8] * many, (points, classes)).T for many in values]
    return likelihood, np.vstack([*cells, rng.dirichlet([8] * classes, points).T[None]])


def plain_joints(likelihood, points):
    """P(pattern, class) by the definition, as (patterns, K, points)."""
    joints = np.tile(points[-1], (len(likelihood.patterns), 1, 1))
    for answers, first in zip(likelihood.patterns.T, np.cumsum([0, *likelihood.values])):
        joints[answers >= 0] *= points[first + answers[answers >= 0]]
    return joints


@shapes
def test_values_and_totals_follow_the_definition(shape):
    likelihood, points = example(*shape, points=70)
    joints, counts = plain_joints(likelihood, points), likelihood.counts
    values, totals = likelihood.evaluate(points)
    np.testing.assert_allclose(values, counts @ np.log(joints.sum(axis=1)), rtol=1e-13)
    np.testing.assert_allclose(likelihood.log_joints(points[..., 3]), np.log(joints[..., 3]))
    cases = counts[:, None, None] * joints / joints.sum(axis=1, keepdims=True)
    answers = likelihood.patterns.T
    expected = [cases[own == v].sum(0) for own, many in zip(answers, shape[1]) for v in range(many)]
    np.testing.assert_allclose(totals, [*expected, cases.sum(axis=0)])


@shapes
def test_the_gradient_and_information_are_the_numerical_derivatives(shape):
    likelihood, points = example(*shape, points=1)
    local, size = Curvature(likelihood, points), 0.003
    for way in np.random.default_rng(1).standard_normal((5, 1, likelihood.dimension)):
        way /= np.linalg.norm(way)
        moved = np.dstack([local.moved(step * way) for step in (-size, 0, size)])
        before, at, after = likelihood.counts @ np.log(plain_joints(likelihood, moved).sum(axis=1))
        slope, bend = (after - before) / (2 * size), (2 * at - before - after) / size**2
        assert local.gradient[0] @ way[0] == pytest.approx(slope, abs=1e-5)
        assert way[0] @ local.information[0] @ way[0] == pytest.approx(bend, abs=1e-4)


def test_each_point_can_have_a_table_of_its_own():
    likelihood, points = example(*SHAPES["all at once"], points=100)
    counts = np.random.default_rng(1).integers(1, 4, size=(40, 100))
    together = likelihood.with_counts(counts)
    found = *together.evaluate(points), Curvature(together, points).information.T
    for place in (0, 99):
        alone, point = likelihood.with_counts(counts[:, place]), points[..., [place]]
        expected = *alone.evaluate(point), Curvature(alone, point).information.T
        for own, other in zip(found, expected):
            np.testing.assert_allclose(own[..., [place]], other, atol=1e-9)
        assert together.of_tables([place]).log_likelihoods(point) == pytest.approx(expected[0])


def test_a_missing_answer_sums_over_its_values():
    _, points = example(*SHAPES["all at once"])
    patterns = np.array([[-1, 1, 2], [0, 1, 2], [1, 1, 2], [2, 1, 2]])
    joints = np.exp(Likelihood(patterns, np.ones(4), 8, [3, 2, 4]).log_joints(points[..., 0]))
    np.testing.assert_allclose(joints[0], joints[1:].sum(axis=0))


def test_a_point_on_the_border_gives_exact_zeros():
    likelihood = Likelihood(np.array([*product([0, 1], repeat=2)]), np.ones(4))
    point = np.array([[0, 1, 1, 0, 0.25], [0.5, 0.5, 0.5, 0.5, 0.75]]).T
    joints = np.exp(likelihood.log_joints(point)).T
    assert joints[0].tolist() == [0, 0, 0.25, 0]
    assert joints[1] == pytest.approx([0.75 / 4] * 4)
