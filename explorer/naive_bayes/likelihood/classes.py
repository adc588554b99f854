"""The likelihood of counted patterns of answers, for K classes and features with any values.

    ln L = Σ_x count(x) · ln θ_x,    θ_x = Σ_k share_k · ∏_j P(X_j = x_j | class k)

Values count from 0. A negative one is a missing answer, whose factor is left out: that sums θ over
the feature's values, and takes the answer to be missing at random.

A *cell* is one value of one feature. A *point* is (cells + 1, K): each cell's probability in each
class, feature by feature, and then the shares. `points` has M of them along a last axis.
"""

from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property
from types import ModuleType

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats, Integers

_LOG_ZERO = -1e200  # stands for ln 0, which would give NaN when an indicator of 0 multiplies it
# These affect how much of a sampler's or a search's budget a point takes, beside its products.
_PATTERN_COST, _CELL_COST = 2, 40
_GROUPED_FROM = 8  # speed only: features
_SHARED_BY, _MOST_SHARED = 6, 32  # speed only: patterns for each product of a group, and products


class Likelihood:
    """`counts` is (patterns,), or (patterns, M) if each point has a table of its own.

    Counts may be fractions. `values` says how many each feature has, by default 2. Feature j's
    cells run from `edges[j]` to `edges[j + 1]`, and `feature_of` names each cell's feature.
    """

    def __init__(
        self,
        patterns: Integers,
        counts: Floats | Integers,
        classes: int = 2,
        values: Sequence[int] | None = None,
    ) -> None:
        self.patterns, self.counts, self.classes = patterns, counts.astype(float), classes
        self.n = patterns.shape[1]
        self.values = np.array(values or [2] * self.n)
        self.edges = np.append(0, self.values.cumsum())
        self.feature_of = np.repeat(np.arange(self.n), self.values)
        self.cells = len(self.feature_of)
        self.dimension = classes * (self.cells - self.n + 1) - 1
        # The rows of a point that each pattern multiplies. The row after the last stands for 1.
        rows = np.where(patterns < 0, self.cells + 1, self.edges[:-1].astype(np.int16) + patterns)
        self._rows = np.pad(rows.astype(np.uint16), [(0, 0), (1, 0)], constant_values=self.cells)

    @property
    def cost(self) -> int:
        """About the time that a sampler spends on one point, in fifths of a nanosecond."""
        products = sum(part.size for part in self._products) + _PATTERN_COST * len(self.patterns)
        return self.classes * (products + _CELL_COST * self.cells)

    def with_counts(self, counts: Floats) -> "Likelihood":
        other = copy(self)
        other._products = self._products
        other.counts = np.ascontiguousarray(counts, dtype=float)
        return other

    def to_power(self, power: float) -> "Likelihood":
        return self.with_counts(power * self.counts)

    def of_tables(self, which: Integers) -> "Likelihood":
        """With only these columns of `counts`, if it has one for each point."""
        return self if self.counts.ndim == 1 else self.with_counts(self.counts[:, which])

    def indicators(self, rows: slice | Integers = slice(None)) -> Floats:
        """(patterns, cells + 1): 1 for each cell that a pattern has, and last a constant 1."""
        factors = self._rows[rows]
        found = np.zeros((len(factors), self.cells + 2))
        found[np.arange(len(factors))[:, None], factors] = 1
        return found[:, :-1]

    def log_joints(self, point: Floats) -> Floats:
        """ln P(pattern, class) at one point, as (patterns, K)."""
        with np.errstate(divide="ignore"):
            logs = np.vstack([np.maximum(np.log(point), _LOG_ZERO), np.zeros(self.classes)])
        return sum((logs[column] for column in self._rows.T), np.zeros(1))

    def log_likelihoods(self, points: Floats) -> Floats:
        return self.evaluate(points, with_totals=False)[0]

    def evaluate(
        self, points: Floats, with_values: bool = True, with_totals: bool = True
    ) -> tuple[Floats, Floats]:
        """ln L, and the *totals*: the cases that each class is expected to have in each cell.

        The totals are shaped like the points. They are EM's E-step, and ∂ ln L / ∂ ln probability.
        """
        points = np.ascontiguousarray(points, dtype=float)
        values = np.zeros(points.shape[2] * with_values)
        totals = np.empty((len(points) * with_totals, *points.shape[1:]))
        counts = np.ascontiguousarray(self.counts).reshape(len(self.patterns), -1)
        _compiled().sum_over_patterns(*self._products, counts, points, values, totals)
        return values, totals

    def cell_counts(self) -> Floats:
        """(cells + 1, tables): the cases in each cell, and last all the cases."""
        tables = self.counts.size // len(self.counts)
        return self.evaluate(np.ones((self.cells + 1, 1, tables)), with_values=False)[1][:, 0]

    def feature_sums(self, cells: Floats) -> Floats:
        """From (cells, …) to (features, …)."""
        return (self._membership @ cells.reshape(self.cells, -1)).reshape(-1, *cells.shape[1:])

    def normalised(self, points: Floats) -> Floats:
        """With each feature's cells in each class, and the shares, scaled to a sum of 1."""
        points = np.array(points, dtype=float, order="C")
        _compiled().normalise(points.reshape(*points.shape[:2], -1), self.edges)
        return points

    def from_prior(self, count: int, rng: Generator) -> Floats:
        """Points that are uniform on every simplex."""
        return self.normalised(rng.standard_exponential((self.cells + 1, self.classes, count)))

    @cached_property
    def _products(self) -> tuple[Integers, Integers]:
        return _grouped(self._rows, self.cells + 1)

    @cached_property
    def _membership(self) -> Floats:
        return (np.arange(self.n)[:, None] == self.feature_of).astype(float)


def _grouped(rows: Integers, ones: int) -> tuple[Integers, Integers]:
    """The `factors` and `shared` products of the compiled loop.

    A few neighbouring features have few joint answers, so their products are formed only once.
    """
    most = min(len(rows) // _SHARED_BY, _MOST_SHARED)
    factors, shared, start = [], np.empty((0, 4), dtype=np.uint16), 0
    while start < rows.shape[1]:
        column, products, width = rows[:, start], rows[:0, :1], 1
        while width < min(4, rows.shape[1] - start) and rows.shape[1] > _GROUPED_FROM:
            keys = column.astype(np.int64) * (ones + 1) + rows[:, start + width]
            _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
            if len(firsts) > most:
                break
            width += 1
            column, products = ones + 1 + len(shared) + places, rows[firsts, start : start + width]
        factors.append(column)
        shared, start = np.vstack([shared, _in_fours(products, ones)]), start + width
    return _in_fours(np.column_stack(factors), ones), shared


def _in_fours(rows: Integers, ones: int) -> Integers:
    padding = [(0, 0), (0, -rows.shape[1] % 4)]
    return np.ascontiguousarray(np.pad(rows, padding, constant_values=ones), dtype=np.uint16)


@cache
def _compiled() -> ModuleType:
    """Loaded on first use, as numba takes half a second and the server itself never needs it."""
    from explorer.naive_bayes.likelihood import sums

    return sums
