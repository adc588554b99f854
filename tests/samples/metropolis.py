"""A plain Metropolis sampler that shares no code with the product. The benchmarks use it too."""

import itertools

import numpy as np


def log_likelihoods(points, counts):
    """Of (…, 2n + 1) points (a, b, t), for all 2ⁿ counts."""
    n = points.shape[-1] // 2
    patterns = np.array([*itertools.product([False, True], repeat=n)])
    a, b, t = points[..., None, :n], points[..., None, n:-1], points[..., -1:]
    first, second = (np.where(patterns, p, 1 - p).prod(axis=-1) for p in (a, b))
    return np.log(t * first + (1 - t) * second) @ counts


def metropolis(counts, chains=400, steps=1500, seed=0):
    """(steps / 2, chains, 2n + 1) draws under uniform priors. Counts may be fractions.

    The chains start from the prior and are cooled. Each half steps along differences of the other.
    """
    rng, d = np.random.default_rng(seed), 2 * len(counts).bit_length() - 1
    points, kept = rng.random((2, chains // 2, d)), []
    values = log_likelihoods(points, counts)
    for step in range(steps):
        power = min(1, sum(counts) ** (4 * step / steps - 1))
        for own, other in ((0, 1), (1, 0)):
            pair = rng.choice(points[other], (2, chains // 2))
            trial = points[own] + 10 ** rng.uniform(-1.5, 0, (chains // 2, 1)) * (pair[0] - pair[1])
            inside = ((trial > 0) & (trial < 1)).all(axis=1)
            reached = log_likelihoods(np.where(inside[:, None], trial, 0.5), counts)
            taken = inside & (power * (reached - values[own]) > -rng.exponential(size=len(trial)))
            points[own, taken], values[own, taken] = trial[taken], reached[taken]
        if step >= steps // 2:
            kept.append(points.reshape(chains, d).copy())
    return np.array(kept)


def mean_and_error(values):
    """Of (steps, chains) values, by the spread between the chains."""
    means = values.mean(axis=0)
    return means.mean(axis=0), means.std(axis=0, ddof=1) / np.sqrt(len(means))
