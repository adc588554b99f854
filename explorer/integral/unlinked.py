"""The exact evidence of features without a link: a Beta function for each (Eq. 50)."""

import numpy as np
from scipy.special import digamma, gammaln, xlogy

from explorer.arrays import Floats
from explorer.integral.record import Evidence

_LARGE = 1e4  # from this count on, Stirling's series has more digits than a difference of `gammaln`


def unlinked_evidence(means: Floats | float, sizes: Floats) -> Evidence:
    """∏ B(Nγ + 1, N(1 − γ) + 1) over the features' means γ."""
    shares = np.vstack([means, 1 - means])
    excess, slope = beta_integrals(*shares[..., None] * sizes)
    fit, error = float(xlogy(shares, shares).sum()), np.zeros_like(sizes)
    return Evidence(sizes, fit, excess, error, slope, error, "exact", np.full(len(sizes), True))


def beta_integrals(ones: Floats, zeros: Floats) -> tuple[Floats, Floats]:
    """The excess and the effective penalty of (features, sizes) counts, summed over the features.

    A feature's Beta function is ones!·zeros! / (N!·(N + 1)). The leading terms of Stirling's
    formula for the three factorials make the best fit, so the excess needs only their remainders.
    """
    sizes = ones + zeros
    of_ones, of_zeros, of_all = stirling_remainder(np.array([ones, zeros, sizes])).swapaxes(0, 1)
    remainder, growth = of_ones + of_zeros - of_all
    return (remainder - np.log1p(sizes)).sum(axis=0), (sizes / (sizes + 1) - growth).sum(axis=0)


def stirling_remainder(k: Floats) -> Floats:
    """ln k! − k ln k + k, stacked with its derivative in ln k."""
    large = np.maximum(k, _LARGE)
    series = [np.log(2 * np.pi * large) / 2 + 1 / (12 * large), 1 / 2 - 1 / (12 * large)]
    direct = [gammaln(k + 1) - xlogy(k, k) + k, k * digamma(k + 1) - xlogy(k, k)]
    return np.where(k > _LARGE, series, direct)
