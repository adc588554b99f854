"""The log-likelihood of the two-class model, for many parameter vectors at once.

A parameter vector is (a_1 … a_n, b_1 … b_n, t). A missing answer contributes no factor, which
sums the likelihood over its two values.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import betaln

from explorer.arrays import Floats, Integers
from explorer.data.table import Patterns

_BLOCK = 2**17  # numbers in a temporary array that still fit in the cache


def indicators(patterns: Patterns) -> Floats:
    """For each pattern, the row [x_i = 1 …, x_i = 0 …, 1]."""
    return np.hstack([patterns == 1, patterns == 0, np.ones((len(patterns), 1), bool)], dtype=float)


def split(parameters: Floats) -> tuple[Floats, Floats, Floats]:
    """a, b and t, the last with a trailing axis of length 1."""
    n = parameters.shape[-1] // 2
    return parameters[..., :n], parameters[..., n:-1], parameters[..., -1:]


def swapped(parameters: Floats) -> Floats:
    """The same distribution, with the class labels exchanged."""
    a, b, t = split(parameters)
    return np.concatenate([b, a, 1 - t], axis=-1)


def class_logs(parameters: Floats) -> tuple[Floats, Floats]:
    """For each class, the vector whose product with a row of indicators is ln P(x, class)."""
    a, b, t = split(parameters)
    return (
        np.concatenate([np.log(a), np.log1p(-a), np.log(t)], axis=-1),
        np.concatenate([np.log(b), np.log1p(-b), np.log1p(-t)], axis=-1),
    )


def blocks(length: int, numbers_each: int) -> Iterator[slice]:
    step = max(_BLOCK // max(numbers_each, 1), 16)
    return (slice(start, start + step) for start in range(0, length, step))


def log_likelihoods(design: Floats, counts: Floats | Integers, parameters: Floats) -> Floats:
    """Σ counts · ln θ_x for each row of parameters. `counts` is one row, or one for each."""
    first, second = class_logs(parameters)
    total = np.zeros(len(parameters))
    for part in blocks(len(design), len(parameters)):
        one, other = first @ design[part].T, second @ design[part].T
        larger = np.maximum(one, other)
        # ln(eᵘ + eᵛ), several times faster than np.logaddexp
        gap = np.minimum(one, other, out=one)
        gap -= larger
        larger += np.log1p(np.exp(np.maximum(gap, -50, out=gap), out=gap), out=gap)
        total += np.vecdot(larger, counts[..., part])
    return total


def memberships(design: Floats, parameters: Floats) -> tuple[Floats, Floats]:
    """P(c1 | x) and P(c2 | x), each accurate also when it is tiny."""
    first, second = class_logs(parameters)
    odds = np.exp(np.clip((first - second) @ design.T, -200, 200))
    other = 1 / (1 + odds)
    return odds * other, other


def class_totals(
    design: Floats, counts: Floats | Integers, parameters: Floats
) -> tuple[Floats, Floats]:
    """The expected sum of the indicators over the cases of each class (the E-step)."""
    first, second = np.zeros_like(parameters), np.zeros_like(parameters)
    for part in blocks(len(design), len(parameters)):
        one, other = memberships(design[part], parameters)
        first += (one * counts[..., part]) @ design[part]
        second += (other * counts[..., part]) @ design[part]
    return first, second


def successes_and_failures(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """From the classes' totals, the exponents of ω and of 1 − ω in the complete likelihood."""
    (a_ones, a_zeros, in_first), (b_ones, b_zeros, in_second) = split(first), split(second)
    return (
        np.concatenate([a_ones, b_ones, in_first], axis=-1),
        np.concatenate([a_zeros, b_zeros, in_second], axis=-1),
    )


def allocation_log_masses(in_first: Floats, overall: Floats) -> Floats:
    """ln ∫ P(data, classes | ω) dω, for allocations that give class 1 these indicator totals."""
    successes, failures = successes_and_failures(in_first, overall - in_first)
    return betaln(successes + 1, failures + 1).sum(axis=-1)


def slope_and_information(
    design: Floats, counts: Floats | Integers, parameters: Floats
) -> tuple[Floats, Floats]:
    """The gradient, and minus the Hessian as complete less missing information (Louis 1982)."""
    rows, d = parameters.shape
    successes, failures = successes_and_failures(*class_totals(design, counts, parameters))
    up, down = 1 / parameters, 1 / (1 - parameters)
    moments = np.zeros((rows, d, d))
    for part in blocks(len(design), max(rows, d)):
        one, other = memberships(design[part], parameters)
        weights, chunk = one * other * counts[..., part], design[part]
        if rows > d and d < 32:
            products = (chunk[:, :, None] * chunk[:, None, :]).reshape(len(chunk), -1)
            moments += (weights @ products).reshape(rows, d, d)
        else:
            for row, root in enumerate(np.sqrt(weights)):
                scaled = chunk * root[:, None]
                moments[row] += scaled.T @ scaled
    # How the log odds of class 1 change with each parameter, as a matrix on the indicators.
    n = d // 2
    i = np.arange(n)
    change = np.zeros((rows, d, d))
    change[:, i, i], change[:, i, n + i] = up[:, :n], -down[:, :n]
    change[:, n + i, i], change[:, n + i, n + i] = -up[:, n:-1], down[:, n:-1]
    change[:, -1, -1] = up[:, -1] + down[:, -1]
    information = -change @ moments @ change.swapaxes(1, 2)
    information[:, range(d), range(d)] += successes * up**2 + failures * down**2
    return successes * up - failures * down, information
