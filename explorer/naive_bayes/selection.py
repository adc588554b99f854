"""The choice between two link structures for one truth, as in Figure 4.

Every quantity is ln(first/second), so a positive one favours the first model.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.special import rel_entr

from explorer.arrays import Floats
from explorer.naive_bayes.model import NaiveBayes, mixture_table, product_table
from explorer.naive_bayes.penalty import Penalty, penalty
from explorer.naive_bayes.theorems import dimension

# Differences in fit below this are rounding.
_ROUNDING = 1e-14
_MAP_CELLS = 31


@dataclass(frozen=True)
class Contest:
    truth: NaiveBayes
    first: tuple[int, ...]
    second: tuple[int, ...]

    @cached_property
    def penalties(self) -> tuple[Penalty, Penalty] | None:
        """None where assumption A2 fails."""
        if self.truth.empty_cell():
            return None
        return penalty(self.truth, self.first), penalty(self.truth, self.second)

    @cached_property
    def fit_gap(self) -> float:
        """The difference in f_Y. It is exactly 0 if both models catch the same dependence."""
        values = np.array([[value] for value in self.truth.parameters.values()])
        return float(self._fit_gaps(values, self.truth.links)[0])

    def scores(self, sizes: Floats) -> dict[str, Floats]:
        """The ln Bayes factor by "bic", and under A2 by "adjusted" and "refined" (constants)."""
        fit = sizes * self.fit_gap
        first, second = (dimension(self.truth.n, len(links)) for links in (self.first, self.second))
        found = {"bic": fit - (first - second) / 2 * np.log(sizes)}
        if self.penalties is not None:
            one, other = self.penalties
            found["adjusted"] = fit + one.adjusted(sizes) - other.adjusted(sizes)
            if one.constant is not None and other.constant is not None:
                found["refined"] = found["adjusted"] + one.constant - other.constant
        return found

    def tied(self, name: str) -> "Contest | None":
        """The contest with this parameter moved to its nearest tie in fit, if there is one."""
        parameters, n = self.truth.parameters, self.truth.n

        def moved(value: float) -> Contest:
            return replace(self, truth=self.truth.with_parameter(name, value))

        grid = np.linspace(0, 1, 401)
        values = np.array(np.broadcast_arrays(*(parameters | {name: grid}).values()))
        gaps = self._fit_gaps(values, tuple(range(n)))
        clear = np.abs(gaps) > _ROUNDING
        if not clear.any():
            return self
        grid, signs = grid[clear], np.sign(gaps[clear])
        roots = [
            brentq(lambda value: moved(value).fit_gap, grid[i], grid[i + 1], xtol=1e-18, rtol=9e-16)
            for i in np.flatnonzero(signs[:-1] != signs[1:])
        ]
        if not roots and name != "t":  # the gap can touch 0 where a link vanishes
            partner = parameters[{"a": "b", "b": "a"}[name[0]] + name[1:]]
            roots = [partner] if moved(partner).fit_gap == 0 else []
        return moved(min(roots, key=lambda root: abs(root - parameters[name]))) if roots else None

    def _fit_gaps(self, values: Floats, dependent: tuple[int, ...]) -> Floats:
        """For (2n + 1, M) parameters. A model gains its linked features' total correlation."""
        n, gains = self.truth.n, []
        for links in (self.first, self.second):
            shared = np.intersect1d(links, dependent).astype(int)
            a, b, t = values[shared], values[n + shared], values[-1]
            independent = product_table(
                (t * a + (1 - t) * b).clip(1e-25, 1 - 1e-16), np.ones_like(t)
            )
            gain = rel_entr(mixture_table(a, b, t), independent).sum(axis=0)
            gains.append(gain * (len(shared) > 1))
        return gains[0] - gains[1]


@dataclass(frozen=True)
class ScoreMap:
    """Each score's ln Bayes factor, with rows for `y` and columns for `x`. NaN is pending."""

    x: str
    y: str
    grid: Floats
    scores: dict[str, Floats]


def score_map(contest: Contest, x: str, y: str, size: float) -> Iterator[ScoreMap]:
    """Vary two parameters over the centres of a grid. Yields the map after each row."""
    grid = (np.arange(_MAP_CELLS) + 0.5) / _MAP_CELLS
    names = ("bic", "adjusted", "refined")
    scores = np.full((len(names), len(grid), len(grid)), np.nan)
    for row, height in enumerate(grid):
        for column, width in enumerate(grid):
            truth = contest.truth.with_parameter(y, height).with_parameter(x, width)
            found = replace(contest, truth=truth).scores(np.array(size))
            scores[:, row, column] = [found.get(name, np.nan) for name in names]
        yield ScoreMap(x, y, grid, dict(zip(names, scores.copy())))
