"""Marginal likelihoods of N tosses, of which exactly a `share` are heads.

Each model has a uniform prior, and its likelihood depends on its parameters through θ alone. So
its integral is one over θ, with the density that the prior gives θ:

    one coin        θ                          1
    two coins       θ = p·q                    −ln θ
    hidden class    θ = 1/2 − 2·covariance     ln²|1 − 2θ| / 2
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Integral

import numpy as np
from scipy.integrate import quad
from scipy.special import digamma, polygamma, xlogy

from explorer.arrays import Floats
from explorer.integral.record import Evidence
from explorer.integral.unlinked import unlinked_evidence

# Quadrature stops this many multiples of 1/√N from the peak. By Pinsker's inequality the
# likelihood is below e⁻⁷² of its best there, so this does not affect the answer.
_REACH = 6
_TOLERANCE = 1.49e-8  # affects the answer: the relative error that `quad` aims at by default
_MOST_TOSSES = 1000  # with many more, a binomial coefficient is beyond a float


@dataclass(frozen=True)
class Tosses:
    """Two accounts of a count of heads: a fair coin, and a coin of any bias."""

    heads: int
    count: int

    def __post_init__(self) -> None:
        for name, low, high in (("count", 1, _MOST_TOSSES), ("heads", 0, self.count)):
            value = getattr(self, name)
            if not isinstance(value, Integral) or not low <= int(value) <= high:
                raise ValueError(
                    f"{name} must be a whole number from {low} to {high}, not {value!r}."
                )

    def chance(self, bias: Floats | float) -> Floats:
        """The probability of this many heads, in any order."""
        tails = self.count - self.heads
        return np.asarray(math.comb(self.count, tails) * bias**self.heads * (1 - bias) ** tails)

    @property
    def best_bias(self) -> float:
        return self.heads / self.count

    @property
    def if_fair(self) -> Fraction:
        return Fraction(math.comb(self.count, self.heads), 2**self.count)

    @property
    def if_any_bias(self) -> Fraction:
        """The mean of `chance` over all biases, which is the same for every count."""
        return Fraction(1, self.count + 1)

    @property
    def odds_on_fair(self) -> Fraction:
        return self.if_fair / self.if_any_bias


def loss(share: float, offset: Floats | float) -> Floats:
    """The log-likelihood lost per toss at θ = share + offset, precise however small that is.

    It is the `divergence` of two cells. That takes θ itself, whose rounding would show in the
    quadrature at large N.
    """
    with np.errstate(divide="ignore"):
        heads, tails = np.log1p(offset / share), np.log1p(-offset / (1 - share))
    return np.asarray(-share * heads - (1 - share) * tails)


def one_coin(share: float, sizes: Floats) -> Evidence:
    """I = B(h + 1, N − h + 1), for h heads."""
    return unlinked_evidence(share, sizes)


def two_coins(share: float, sizes: Floats) -> Evidence:
    """A toss counts as heads if both coins show heads: I = B(h + 1, N − h + 1)·ℓ.

    ℓ = ψ(N + 2) − ψ(h + 1) is the mean of −ln θ under one coin's posterior.
    """
    single, heads = one_coin(share, sizes), share * sizes
    length = digamma(sizes + 2) - digamma(heads + 1)
    growth = sizes * polygamma(1, sizes + 2) - heads * polygamma(1, heads + 1)
    excess, slope = single.excess + np.log(length), single.effective_penalty - growth / length
    return replace(single, excess=excess, effective_penalty=slope)


def hidden_class(share: float, sizes: Floats) -> Evidence:
    """Two tests, each positive for half of all patients. Heads means that they disagree.

    The prior is uniform on all (s, u₁, u₂) that keep the probabilities within [0, 1]. Then
    1 − 2θ = 4(1 − s²)u₁u₂ is a random sign times a product of three uniform numbers. The errors
    are the quadrature's own estimates.
    """
    area, area_error, lost, lost_error = np.array([_moments(share, size) for size in sizes]).T
    slope, error = lost / area, area_error / area
    fit = float(xlogy(share, share) + xlogy(1 - share, 1 - share))
    slope_error, converged = lost_error / area + slope * error, error <= _TOLERANCE
    return Evidence(sizes, fit, np.log(area), error, slope, slope_error, "quadrature", converged)


def _moments(share: float, size: float) -> tuple[float, ...]:
    """∫ exp(−N·loss) and ∫ N·loss·exp(−N·loss) against the prior, each followed by its error."""
    reach, fair = _REACH / math.sqrt(size), 0.5 - share

    def integrand(offset: float, power: int) -> float:
        lost = size * float(loss(share, offset))
        return lost**power * math.exp(-lost) * math.log(2 * abs(offset - fair)) ** 2 / 2

    low, high = max(-reach, -share), min(reach, 1 - share)
    breaks = [place for place in {0, fair} if low < place < high]
    return tuple(
        number
        for power in (0, 1)
        for number in quad(integrand, low, high, (power,), epsabs=0, points=breaks, limit=200)
    )
