"""The choice between two link structures for one truth, as in Figure 4.

Every quantity is ln(first/second), so a positive one favours the first model.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlog1py

from explorer.arguments import Links, checked_links
from explorer.arrays import Floats
from explorer.divergence import NEGLIGIBLE
from explorer.naive_bayes.crossings import crossings
from explorer.naive_bayes.likelihood.two_classes import split
from explorer.naive_bayes.model import NaiveBayes, checked_truth, mixture_table, product_table
from explorer.naive_bayes.theory.penalty import Penalty, penalty
from explorer.naive_bayes.theory.theorems import dimension

# These affect the answer: what counts as a tie.
_INDIFFERENT, _ERRORS = 1e-3, 2  # a ln Bayes factor within this, plus so many errors, picks neither
_ROUNDING = 1e-14  # rounding moves a gain in fit by less than this times the gain's square root
_DIGITS = 16  # that a float holds


def choice(log_factor: Floats, error: Floats | float = 0) -> Floats:
    """+1 for the first model and −1 for the second, or 0 within two standard errors of even."""
    return np.sign(log_factor) * (np.abs(log_factor) > _ERRORS * error + _INDIFFERENT)


def disagree(scores: Mapping[str, Floats]) -> NDArray[np.bool_]:
    """Where one of these scores picks the first model, and another the second."""
    picks = choice(np.array(list(scores.values())))
    return np.asarray((picks > 0).any(axis=0) & (picks < 0).any(axis=0))


@dataclass(frozen=True)
class Contest:
    truth: NaiveBayes
    first: tuple[int, ...]
    second: tuple[int, ...]

    @classmethod
    def checked(cls, truth: NaiveBayes, first: Links, second: Links) -> "Contest":
        n = checked_truth(truth).n
        return cls(truth, checked_links(first, n), checked_links(second, n))

    @cached_property
    def penalties(self) -> tuple[Penalty, Penalty] | None:
        """None where assumption A2 fails."""
        if self.truth.empty_cell():
            return None
        return penalty(self.truth, self.first), penalty(self.truth, self.second)

    @cached_property
    def fit_gap(self) -> float:
        """The difference in f_Y. It is exactly 0 if the fits are equal to within rounding."""
        (gap,), (rounding,) = self._fit_gaps("t")(np.array([self.truth.t]))
        return float(gap) if abs(gap) > rounding else 0.0

    @property
    def catch_the_same(self) -> bool:
        """Whether the models capture the same dependence. One true link alone captures none."""
        first, second = ({*links} & {*self.truth.links} for links in (self.first, self.second))
        return first == second or max(len(first), len(second)) < 2

    def scores(
        self,
        sizes: Floats,
        constants: tuple[float | None, ...] | None = None,
        fit: Floats | None = None,
    ) -> dict[str, Floats]:
        """The ln Bayes factor by "bic", under A2 by "adjusted", and with constants by "refined".

        The two models' O(1) terms are computed unless `constants` gives them, or is empty. `fit` is
        the difference of the best log-likelihoods, if the counts are not N·Y.
        """
        fit = sizes * self.fit_gap if fit is None else fit
        first, second = (dimension(self.truth.n, len(links)) for links in (self.first, self.second))
        found: dict[str, Floats] = {"bic": fit - (first - second) / 2 * np.log(sizes)}
        if self.penalties is not None:
            one, other = self.penalties
            found["adjusted"] = fit + one.adjusted(sizes) - other.adjusted(sizes)
            terms = (one.constant, other.constant) if constants is None else constants
            if terms and terms[0] is not None and terms[1] is not None:
                found["refined"] = found["adjusted"] + terms[0] - terms[1]
        return found

    def with_parameter(self, name: str, value: float) -> "Contest":
        return replace(self, truth=self.truth.with_parameter(name, value))

    def tied(self, name: str) -> "Contest | None":
        """The contest with this parameter moved to the nearest point where the better fit changes.

        None if there is no such point. Fits that meet only because a link is cut are no tie.
        """
        given = self.truth.parameters[name]
        if not (roots := self.solve(name)):
            return None
        root = min(roots, key=lambda root: abs(root - given))
        exact = self.with_parameter(name, root)
        # The root's last digits are noise, so the shortest decimal that ties takes its place.
        shorter = (self.with_parameter(name, float(f"{root:.{k}g}")) for k in range(1, _DIGITS + 1))
        ties = (found for found in shorter if not found.fit_gap)
        return next((found for found in ties if found.truth.links == exact.truth.links), exact)

    def solve(self, name: str, gap: float = 0) -> list[float]:
        """The values of a parameter at which `fit_gap` passes `gap`. None of them cuts a link."""
        partner = {"a": "b", "b": "a"}.get(name[0], "") + name[1:]
        cut = self.truth.parameters.get(partner)
        return crossings(self._fit_gaps(name), gap, cut)

    def _fit_gaps(self, name: str) -> Callable[[Floats], tuple[Floats, Floats]]:
        """The difference in f_Y at values of one parameter, and a bound on its rounding."""
        gains = [_gain_along(self.truth, links, name) for links in (self.first, self.second)]

        def at(values: Floats) -> tuple[Floats, Floats]:
            first, second = (gain(values) for gain in gains)
            return first - second, _ROUNDING * np.sqrt(np.maximum(np.abs(first), np.abs(second)))

        return at


def _gain_along(truth: NaiveBayes, links: tuple[int, ...], name: str) -> Callable[[Floats], Floats]:
    """The gain of a model with these links, as a function of one parameter of the truth."""
    given = truth.parameters
    place, column = [*given].index(name), np.array([*given.values()])[:, None]

    def at(values: Floats) -> Floats:
        columns = column.repeat(len(values), axis=1)
        columns[place] = values
        a, b, t = split(columns)
        dependent = (a != b).any(axis=1)
        shared = [i for i in links if dependent[i]]
        return _gain(a[shared], b[shared], t)

    if name == "t" or place % truth.n in links:
        return at
    constant = at(column[place])
    return lambda values: constant.repeat(len(values))


def _gain(a: Floats, b: Floats, t: Floats) -> Floats:
    """What linking these features adds to f_Y: their total correlation, Σ Y ln(Y/θ).

    θ is the table of independent features. Subtracting Σ (Y − θ) = 0 makes every term of second
    order in Y − θ, so that rounding shrinks with the gain, and weak links keep their digits.
    """
    if len(a) < 2:
        return np.zeros_like(t)
    # The gain does not depend on which answer is 1, and a mean has more digits near 0 than near 1.
    a, b = np.where(t * a + (1 - t) * b > 0.5, [1 - a, 1 - b], [a, b])
    table, independent = mixture_table(a, b, t), product_table(t * a + (1 - t) * b, np.ones_like(t))
    excess = table - independent
    ratio = np.maximum(excess / np.maximum(independent, NEGLIGIBLE), np.nextafter(-1, 0))
    return (xlog1py(table, ratio) - excess).sum(axis=0)
