"""The exact evidence of a feature without a link: a Beta function (Eq. 50)."""

import numpy as np
from scipy.special import digamma, gammaln, xlogy

from explorer.arrays import Floats
from explorer.integral.record import Evidence

# Beyond this count, Stirling's series is more precise than a difference of `gammaln`.
_LARGE = 1e4


def unlinked_evidence(mean: float, sizes: Floats) -> Evidence:
    """ln B(Nγ + 1, N(1 − γ) + 1) for a feature with mean γ."""
    shares = np.array([mean, 1 - mean, 1])
    remainder, slope = np.array([1, 1, -1]) @ _stirling_remainder(shares[:, None] * sizes)
    exact = np.zeros_like(sizes)
    fit = float(xlogy(shares, shares).sum())
    penalty = sizes / (sizes + 1) - slope
    return Evidence(sizes, fit, remainder - np.log1p(sizes), exact, penalty, exact)


def _stirling_remainder(k: Floats) -> Floats:
    """ln k! − k ln k + k, stacked with its derivative in ln k."""
    large = np.maximum(k, _LARGE)
    series = [np.log(2 * np.pi * large) / 2 + 1 / (12 * large), 1 / 2 - 1 / (12 * large)]
    direct = [gammaln(k + 1) - xlogy(k, k) + k, k * digamma(k + 1) - xlogy(k, k)]
    return np.where(k > _LARGE, series, direct)
