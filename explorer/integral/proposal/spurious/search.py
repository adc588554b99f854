"""The ways in which a small class can fit a table's noise: the peaks of its score statistic.

With θ₀ the table of independent features, and P_a that of a class with means a, the statistic is
z(a) = √(N/V)·Σ P_a·R, where R is Y/θ₀ − 1 without its terms in single features. The sum is the
gradient function of Lindsay (1983). The posterior of a is about exp(z²/2)/V^(α/2).
"""

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from explorer.arrays import Floats, binary_patterns
from explorer.integral.proposal.given import Counts
from explorer.integral.proposal.spurious.coordinates import Coordinates
from explorer.naive_bayes.model import product_table

# These affect the error bars, by which peaks are found. Lengths are in probits of a.
_MOST_STARTS, _START_SPREAD = 256, 0.7  # there is one for each corner of the cube, up to this many
_STEPS = (1.6, 1.0, 0.6, 0.3, 0.1)
_LEAST_PULL = 1.5  # a start whose z is lower climbs as if it had this
_STRENGTHS = (0.5, 4)  # τ starts at z, within these. With few cases z overstates the gain.


def climbed_starts(counts: Counts, space: Coordinates, rng: Generator) -> Floats:
    """The (n + 1, M) coordinates that random starts reach by a few steps uphill."""
    x, n = space.x, len(space.x)
    patterns, variances = binary_patterns(n), x * (1 - x)
    residuals = counts.table / product_table(x, np.ones(1))[:, 0] - 1
    residuals -= (patterns - x.T) @ ((counts.means[:, None] - x) / variances)[:, 0]
    residuals = np.sqrt(counts.size) * residuals.reshape(2 ** (n // 2), -1)
    head_bits, tail_bits = binary_patterns(n // 2).T, binary_patterns(n - n // 2).T

    probits = rng.normal(0, _START_SPREAD, (n, min(2**n, _MOST_STARTS)))
    for step in _STEPS:
        a = ndtr(probits)
        head, tail = (product_table(half, np.ones_like(a[0])) for half in np.split(a, [n // 2]))
        by_head, by_tail = head * (residuals @ tail), tail * (residuals.T @ head)
        score, (distance, squares) = by_head.sum(axis=0), space.distance(a)
        z = score / np.sqrt(distance)
        # Derivatives in a: of the score, and of ln √V.
        ones = np.vstack([head_bits @ by_head, tail_bits @ by_tail])
        of_score = (ones - a * score) / (a * (1 - a))
        of_root = (a - x) / variances * ((1 + squares).prod(axis=0) / (1 + squares) - 1) / distance
        slope = np.maximum(z, _LEAST_PULL) * (of_score / np.sqrt(distance) - z * of_root)
        slope -= space.class_prior * of_root
        slope = slope * np.exp(-(probits**2) / 2) / np.sqrt(2 * np.pi) - probits
        probits += step * slope / np.linalg.norm(slope, axis=0)
    return np.vstack([probits, space.last(z.clip(*_STRENGTHS))])
