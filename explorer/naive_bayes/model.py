"""The model's parameters and the table of probabilities that they give."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from scipy.special import betaln, xlogy

from explorer.arguments import checked_list, checked_number
from explorer.arrays import Floats

MAX_FEATURES = 10
# These affect the truth that a new link gives: its |a − b|, and the range of its (a + b)/2.
LINK_GAP, _LINK_CENTRES = 0.3, (0.2, 0.8)


@dataclass(frozen=True, init=False)
class NaiveBayes:
    """a_i = P(X_i = 1 | c1), b_i = P(X_i = 1 | c2) and t = P(c1), for 1 to 10 features."""

    a: tuple[float, ...]
    b: tuple[float, ...]
    t: float

    def __init__(self, a: Iterable[float], b: Iterable[float], t: float) -> None:
        for name, given in (("a", a), ("b", b)):
            values = checked_list(given, name, "probabilities")
            if not 1 <= len(values) <= MAX_FEATURES:
                raise ValueError(f"{name} must hold 1 to {MAX_FEATURES} values, not {len(values)}.")
            checked = tuple(checked_number(v, f"{name}[{i}]") for i, v in enumerate(values))
            object.__setattr__(self, name, checked)
        object.__setattr__(self, "t", checked_number(t, "t"))
        if len(self.a) != len(self.b):
            raise ValueError(
                f"a and b must have the same length, not {len(self.a)} and {len(self.b)}."
            )

    @property
    def n(self) -> int:
        return len(self.a)

    @property
    def parameters(self) -> dict[str, float]:
        """The values by name: a1 … an, b1 … bn, t."""
        names = [f"{letter}{i + 1}" for letter in "ab" for i in range(self.n)]
        return dict(zip([*names, "t"], [*self.a, *self.b, self.t]))

    @property
    def links(self) -> tuple[int, ...]:
        """The features that depend on the class. Exact: there is no tolerance."""
        if self.t in (0, 1):
            return ()
        return tuple(i for i in range(self.n) if self.a[i] != self.b[i])

    @property
    def x(self) -> Floats:
        """The means x_i = t·a_i + (1 − t)·b_i (Eq. 21)."""
        a, b = np.array(self.a), np.array(self.b)
        return np.where(a == b, a, self.t * a + (1 - self.t) * b)

    @property
    def u(self) -> Floats:
        """The half differences u_i = (a_i − b_i)/2 (Eq. 21)."""
        return (np.array(self.a) - np.array(self.b)) / 2

    @property
    def s(self) -> float:
        """s = 2t − 1 (Eq. 21)."""
        return 2 * self.t - 1

    def exact_mean(self, i: int) -> Fraction:
        """x_i without rounding. New parameters are made from this, so that 0.46 stays 0.46."""
        a, b, t = map(as_written, (self.a[i], self.b[i], self.t))
        return t * a + (1 - t) * b

    def table(self) -> Floats:
        """The statistics Y: one probability for each pattern, in binary order (Eq. 12)."""
        return mixture_table(np.array(self.a), np.array(self.b), np.array(self.t))

    def marginal(self, features: Iterable[int]) -> "NaiveBayes":
        """The model of these features alone."""
        kept = list(features)
        return NaiveBayes([self.a[i] for i in kept], [self.b[i] for i in kept], self.t)

    def resized(self, n: int) -> "NaiveBayes":
        """The first n features, with fair coins added where there are too few."""
        return NaiveBayes((*self.a, *[0.5] * n)[:n], (*self.b, *[0.5] * n)[:n], self.t)

    def with_parameter(self, name: str, value: float) -> "NaiveBayes":
        """A copy with one of `parameters` changed."""
        *means, t = (self.parameters | {name: value}).values()
        return NaiveBayes(means[: self.n], means[self.n :], t)

    def with_feature(self, i: int, a: float, b: float) -> "NaiveBayes":
        return self.with_parameter(f"a{i + 1}", a).with_parameter(f"b{i + 1}", b)

    def with_link_toggled(self, i: int, gap: float = LINK_GAP) -> "NaiveBayes":
        """Set a_i = b_i = x_i, or move them `gap` apart if they are equal."""
        mean = float(self.exact_mean(i))
        if self.a[i] != self.b[i]:
            return self.with_feature(i, mean, mean)
        centre, half = float(np.clip(mean, *_LINK_CENTRES)), float(gap / 2)
        return self.with_feature(i, round(centre - half, 3), round(centre + half, 3))

    def empty_cell(self) -> str | None:
        """A pattern of probability 0, such as "011", or None if assumption A2 holds.

        A product of small parameters can underflow, so all between 0 and 1 are taken to be ½.
        """
        if {0, 1}.isdisjoint((*self.a, *self.b)):
            return None
        a, b, t = (np.where(np.mod(p, 1), 0.5, p) for p in (self.a, self.b, self.t))
        empty = np.flatnonzero(mixture_table(a, b, t) == 0)
        return f"{empty[0]:0{self.n}b}" if len(empty) else None

    def fit(self, links: Iterable[int]) -> float:
        """f_Y: the best log-likelihood per observation of a model with these links (Eq. 50)."""
        linked = list(links)
        blocks = [[i] for i in range(self.n) if i not in linked] + ([linked] if linked else [])
        cells = np.concatenate([self.marginal(block).table() for block in blocks])
        return float(xlogy(cells, cells).sum())


def as_written(value: float) -> Fraction:
    """The decimal that a float is shown as: 0.1 is 1/10, not its binary neighbour."""
    return Fraction(repr(float(value)))


def checked_truth(truth: Any) -> NaiveBayes:
    if not isinstance(truth, NaiveBayes):
        raise ValueError(f"truth must be a NaiveBayes, not {type(truth).__name__}.")
    return truth


def log_class_prior(t: Floats | float, class_prior: float) -> Floats:
    """The log density of t ~ Beta(α, α)."""
    if class_prior == 1:
        return np.zeros(np.shape(t))
    return (class_prior - 1) * (np.log(t) + np.log1p(-t)) - betaln(class_prior, class_prior)


def product_table(means: Floats, weight: Floats) -> Floats:
    """weight · ∏ p^x (1 − p)^(1−x) for every pattern x: (n, …) means p give (2ⁿ, …) cells.

    Each feature doubles the table, so a cell costs two products however large n is.
    """
    table = np.empty((2 ** len(means), *np.shape(weight)), dtype=means.dtype)
    table[0] = weight
    for done, mean in enumerate(means[::-1]):
        known = table[: 2**done]
        np.multiply(known, mean, out=table[2**done : 2 ** (done + 1)])
        known *= 1 - mean
    return table


def half_tables(a: Floats, b: Floats, t: Floats) -> tuple[Floats, Floats]:
    """Each class's table is the outer product of these two, each (cells, class, …).

    They cover the first and the second half of the features, and the first includes the share.
    """
    means, shares, half = np.array([a, b]).swapaxes(0, 1), np.array([t, 1 - t]), len(a) // 2
    return product_table(means[:half], shares), product_table(means[half:], np.ones_like(shares))


def mixture_table(a: Floats, b: Floats, t: Floats) -> Floats:
    """θ(a, b, t) of Eq. 10, for one model or for many along the trailing axes."""
    return np.einsum("ic...,jc...->ij...", *half_tables(a, b, t)).reshape(-1, *np.shape(t))
