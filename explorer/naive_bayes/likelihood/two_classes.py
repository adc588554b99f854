"""What holds for two classes and binary features only, where a point is (a, b, t)."""

import numpy as np
from scipy.special import betaln

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.patterns import Likelihood

NEAREST = 1e-15  # the closest that a drawn probability comes to 0 or 1


def split(values: Floats) -> tuple[Floats, Floats, Floats]:
    """a, b and t of points; or the ones, zeros and cases of totals of the indicators."""
    n = len(values) // 2
    return values[:n], values[n:-1], values[-1]


def joined(a: Floats, b: Floats, t: Floats) -> Floats:
    return np.concatenate([a, b, t[None]])


def as_classes(parameters: Floats) -> Floats:
    """From (2n + 1, …) parameters (a, b, t) to the likelihood's (2n + 1, 2, …) points."""
    a, b, t = split(parameters)
    points = np.empty((len(parameters), 2, *parameters.shape[1:]))
    points[1::2, 0], points[1::2, 1], points[-1] = a, b, (t, 1 - t)
    points[:-1:2] = 1 - points[1::2]
    return points


def as_parameters(points: Floats) -> Floats:
    """The inverse of `as_classes`."""
    return joined(points[1::2, 0], points[1::2, 1], points[-1, 0])


def from_means(x: Floats, d: Floats, t: Floats) -> Floats:
    """The points with means x = t·a + (1 − t)·b and differences d = a − b. The Jacobian is 1."""
    return joined(x + (1 - t) * d, x - t * d, t)


def to_means(points: Floats) -> tuple[Floats, Floats, Floats]:
    """x, d and t."""
    a, b, t = split(points)
    return t * a + (1 - t) * b, a - b, t


def swapped(points: Floats) -> Floats:
    """The same distributions, with the class labels exchanged."""
    a, b, t = split(points)
    return joined(b, a, 1 - t)


def successes_and_failures(first: Floats, second: Floats) -> Floats:
    """The exponents of ω and of 1 − ω in P(data, classes | ω), from the two classes' totals."""
    (a_ones, a_zeros, in_first), (b_ones, b_zeros, in_second) = split(first), split(second)
    return np.array([joined(a_ones, b_ones, in_first), joined(a_zeros, b_zeros, in_second)])


def allocation_shapes(likelihood: Likelihood, in_first: Floats) -> Floats:
    """The Beta posterior of each parameter under uniform priors, given every case's class.

    `in_first` is (indicators, M): the totals over class 1, for M ways of allocating the cases.
    """
    overall = likelihood.counts @ likelihood.design
    return successes_and_failures(in_first, overall[:, None] - in_first) + 1


def allocation_log_masses(likelihood: Likelihood, in_first: Floats) -> Floats:
    """ln ∫ P(data, classes | ω) dω for those allocations: a product of Beta functions."""
    return betaln(*allocation_shapes(likelihood, in_first)).sum(axis=0)


def feature_means(likelihood: Likelihood, added: float = 0) -> Floats:
    """Each feature's share of ones in each table, with `added` more answers of either kind."""
    ones, zeros, _ = split(likelihood.design.T @ likelihood.counts)
    return (ones + added) / (ones + zeros + 2 * added)


def covariances(likelihood: Likelihood, means: Floats) -> Floats:
    """(n, n, …) for each table, with a diagonal of zeros. Missing answers count as average ones."""
    is_one, is_zero, _ = split(likelihood.design.T)
    centre = means.T[..., None]
    centred = is_one * (1 - centre) - is_zero * centre
    shares = (likelihood.counts / likelihood.counts.sum(axis=0)).T[..., None, :]
    return ((centred * shares) @ centred.mT * (1 - np.eye(likelihood.n))).T
