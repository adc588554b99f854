"""Metropolis moves along the ridges near a singularity, where small steps would take too long.

Two classes with profiles a and b, of which the first has the part t of their joint share, keep the
means x = t·a + (1 − t)·b, and change t and d = a − b. The map to (x, d, t) has Jacobian 1.
"""

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.classes import Likelihood

# These affect only the speed.
_REACHES = (-1, 0.4)  # the range of log₁₀ of a move's standard deviation
_SHAKEN = 3  # the mean number of features that a shake moves
_SHAKE, _SHAKE_DECADES = 0.3, 0.4  # its size as a share of the reach, and its mean fall below that

RidgeStep = tuple[Floats, Floats, Floats | float]  # the new d and logit t, and the log Jacobian


def along_ridge(
    likelihood: Likelihood, points: Floats, turn: int, rng: Generator
) -> tuple[Floats, Floats]:
    """Trial points, and the log Jacobians: −∞ for a trial that would leave its simplex."""
    one, other = rng.permutation(likelihood.classes)[:2]
    (a, first), (b, second) = ((points[:-1, k], points[-1, k]) for k in (one, other))
    joint, count = first + second, points.shape[2]
    x = (first * a + second * b) / joint
    reach = np.power(10, rng.uniform(*_REACHES, count)) * rng.standard_normal(count)
    move = (_slide_share, _shake_differences, _slide_share, _trade_loadings)[turn % 4]
    d, odds, log_jacobian = move(likelihood, a - b, np.log(first / second), reach, rng)
    trial, t, rest = points.copy(), expit(odds), expit(-odds)
    trial[:-1, one], trial[-1, one] = x + rest * d, joint * t
    trial[:-1, other], trial[-1, other] = x - t * d, joint * rest
    inside = trial.min(axis=(0, 1)) > 0
    trial = likelihood.normalised(np.where(inside, trial, points))
    return trial, np.where(inside, log_jacobian, -np.inf)


def _slide_share(
    likelihood: Likelihood, d: Floats, odds: Floats, reach: Floats, rng: Generator
) -> RidgeStep:
    """Change t, and keep either d or the covariances t(1 − t)·d_i·d_j."""
    moved = odds + reach
    log_ratio = 2 * np.log(np.cosh(odds / 2) / np.cosh(moved / 2))  # of t(1 − t)
    power = -0.5 * (rng.random(len(odds)) < 0.5)
    free = likelihood.cells - likelihood.n
    return d * np.exp(power * log_ratio), moved, (1 + power * free) * log_ratio


def _trade_loadings(
    likelihood: Likelihood, d: Floats, odds: Floats, reach: Floats, rng: Generator
) -> RidgeStep:
    """Scale one of the two largest differences up and the others down. Its covariances stay."""
    sizes, chains = likelihood.feature_sums(np.abs(d)), np.arange(len(odds))
    largest = sizes.argsort(axis=0)[-2:]
    pivots = largest[rng.integers(len(largest), size=len(odds)), chains]
    exponents = np.where(np.arange(likelihood.n)[:, None] == pivots, reach, -reach) / 2
    sizes *= np.exp(exponents)
    # The reverse move exists only while the pivot is still among the two largest.
    rank = (sizes > sizes[pivots, chains]).sum(axis=0)
    log_jacobian = np.where(rank < 2, (likelihood.values - 1) @ exponents, -np.inf)
    return d * np.exp(exponents)[likelihood.feature_of], odds, log_jacobian


def _shake_differences(
    likelihood: Likelihood, d: Floats, odds: Floats, reach: Floats, rng: Generator
) -> RidgeStep:
    """A random step in the differences of a few features."""
    shaken = rng.random((likelihood.n, len(odds))) < _SHAKEN / likelihood.n
    scale = _SHAKE * reach * 10 ** -rng.exponential(_SHAKE_DECADES, len(odds))
    step = shaken[likelihood.feature_of] * scale * rng.standard_normal(d.shape)
    step -= (likelihood.feature_sums(step) / likelihood.values[:, None])[likelihood.feature_of]
    return d + step, odds, 0
