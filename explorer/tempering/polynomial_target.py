"""K = f, a polynomial, on a box around the origin with a prior proportional to ∏|x_j|^h_j."""

from math import ceil, floor, log10

import numpy as np
from numpy.random import Generator

from explorer.algebra.polynomial import Polynomial
from explorer.algebra.problem import Weights, checked_problem
from explorer.arrays import Floats
from explorer.tempering.moves import STANDARD_MOVES
from explorer.tempering.sampler import MAX_SIZE

MIN_WEIGHT = -0.9  # nearer to −1, the prior's draws underflow

_SETTLING_DECADES = 16  # of N, so that lower powers of ln N have faded from the last slope
_ACCURATE_DECADES = 12  # of N, before rounding shows in terms that cancel
_MAX_SIZES = 20


class NegativeValueError(ValueError):
    """f is negative at `point`, by more than rounding can explain."""

    def __init__(self, point: dict[str, float], value: float) -> None:
        place = ", ".join(f"{name} = {x:.3g}" for name, x in point.items())
        super().__init__(f"f must not be negative, but it is {value:.3g} at {place}.")
        self.point, self.value = point, value


class PolynomialTarget:
    """The box is |x_j| ≤ radii[j], small enough that the slope belongs to the origin."""

    moves = STANDARD_MOVES

    def __init__(self, polynomial: str | Polynomial, weights: Weights = None) -> None:
        self.f, costs = checked_problem(polynomial, weights)
        self.powers = np.array([float(cost - 1) for cost in costs])
        if self.powers.min() < MIN_WEIGHT:
            raise ValueError(f"The integral is computed only for weights of {MIN_WEIGHT} or more.")
        self.exponents = np.array([powers for powers, _ in self.f.terms])
        self.coefficients = np.array([float(coefficient) for _, coefficient in self.f.terms])
        log_radii, leading = _box(self.exponents, np.log10(np.abs(self.coefficients)))
        self.radii: Floats = 10**log_radii

        log_terms = np.log10(np.abs(self.coefficients)) + self.exponents @ log_radii
        can_cancel = (self.exponents % 2).any() or (self.coefficients < 0).any()
        first, limit = floor(-log_terms.max()), round(log10(MAX_SIZE))
        if first + _ACCURATE_DECADES > limit:
            raise ValueError("The coefficients of f differ too much in size to integrate it.")
        self.max_size = 10.0 ** (first + _ACCURATE_DECADES) if can_cancel else MAX_SIZE
        last = min(
            floor(-log_terms[leading].min()) + _SETTLING_DECADES, round(log10(self.max_size))
        )
        stride = ceil((last - first) / _MAX_SIZES)
        self.sizes = tuple(10.0**power for power in range(last, first - 1, -stride))[::-1]

    def draw(self, count: int, rng: Generator) -> Floats:
        shape = (len(self.radii), count)
        lengths = self.radii[:, None] * rng.power(1 + self.powers[:, None], shape)
        return lengths * rng.choice([-1, 1], shape)

    def evaluate(self, points: Floats) -> tuple[Floats, Floats]:
        inside = ((points != 0) & (np.abs(points) <= self.radii[:, None])).all(axis=0)
        points = np.where(inside, points, self.radii[:, None])
        values = self.f.evaluate(points)
        if values[lowest := values.argmin()] < 0:
            self._refuse_unless_rounding(points[:, lowest], values[lowest])
        log_prior = np.where(inside, self.powers @ np.log(np.abs(points)), -np.inf)
        return log_prior, np.maximum(values, 0)

    def _refuse_unless_rounding(self, point: Floats, value: float) -> None:
        terms = self.coefficients * (point**self.exponents).prod(axis=1)
        rounding = (len(terms) + self.exponents.sum(axis=1).max()) * np.finfo(float).eps
        if terms.sum() < -rounding * np.abs(terms).sum() - np.finfo(float).tiny:
            raise NegativeValueError(dict(zip(self.f.variables, point.tolist())), float(value))


def _box(exponents: np.ndarray, log_coefficients: Floats) -> tuple[Floats, np.ndarray]:
    """log₁₀ of the radii, and which terms are no multiple of another.

    Zeros away from the origin need a term to catch up with one that divides it. As in Fujiwara's
    bound on roots, we stop at half the radius where that first happens. It is no proof in several
    variables, where terms that do not divide each other can also cancel.
    """
    log_radii = np.zeros(exponents.shape[1])
    leading = np.ones(len(exponents), dtype=bool)
    for divisor, log_coefficient in zip(exponents, log_coefficients):
        extra = exponents - divisor
        multiples = (extra >= 0).all(axis=1) & extra.any(axis=1)
        leading &= ~multiples
        meeting = (log_coefficient - log_coefficients[multiples]) / extra[multiples].sum(axis=1)
        bounds = np.where(extra[multiples], meeting[:, None] - log10(2), 0)
        log_radii = np.minimum(log_radii, bounds.min(axis=0, initial=0))
    return log_radii, leading
