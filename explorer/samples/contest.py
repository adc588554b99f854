"""The choice between two link structures, on samples. Every quantity is ln(first/second).

On a sample the two best fits differ by N·gap + spread·√N·Z, with Z about standard normal. So a tie
of f_Y is no tie of the fits, unless both models have the same nearest table.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from explorer.arrays import Floats
from explorer.divergence import NEGLIGIBLE
from explorer.naive_bayes.selection import Contest, choice
from explorer.samples.path import SampledEvidence
from explorer.samples.tables import nearest_table


def fit_spread(contest: Contest) -> float:
    """The standard deviation of one case's log-likelihood ratio between the two nearest tables."""
    if contest.catch_the_same:
        return 0.0
    table = contest.truth.table()
    occupied = table > NEGLIGIBLE
    first, second = (
        nearest_table(contest.truth, links)[occupied] for links in (contest.first, contest.second)
    )
    ratios = np.log(np.maximum(first, NEGLIGIBLE) / np.maximum(second, NEGLIGIBLE))
    return float(np.sqrt(table[occupied] @ (ratios - table[occupied] @ ratios) ** 2))


def chance_of_disagreeing(log_factor: float, score: float, spread: float) -> float:
    """How often a score picks the other model, if chance moves it and the integral alike.

    The first two are their values for counts N·Y, and `spread` is `fit_spread`·√N. This holds once
    the spread is well above the O(1) wander of the rest.
    """
    return float(abs(ndtr(score / spread) - ndtr(log_factor / spread)))


@dataclass(frozen=True, eq=False)
class SampledFactors:
    """The two models' paths on each of some samples. Arrays are (samples, sizes)."""

    contest: Contest
    pairs: Sequence[Sequence[SampledEvidence]]

    @property
    def sizes(self) -> Floats:
        return self.pairs[0][0].sizes

    @property
    def log_factors(self) -> Floats:
        return np.array([first.excess - second.excess for first, second in self.pairs])

    @property
    def errors(self) -> Floats:
        both = [
            np.hypot(first.standard_error, second.standard_error) for first, second in self.pairs
        ]
        return (self.contest.first != self.contest.second) * np.array(both)

    @property
    def converged(self) -> NDArray[np.bool_]:
        return np.array([first.converged & second.converged for first, second in self.pairs])

    @property
    def preferences(self) -> Floats:
        return choice(self.log_factors, self.errors)

    @property
    def scores(self) -> dict[str, Floats]:
        """By "bic", and by "adjusted", which is told the true λ. The constants are for N·Y only."""
        fits = np.array([first.best_fit - second.best_fit for first, second in self.pairs])
        return self.contest.scores(self.sizes, (), fits)

    @property
    def wrong(self) -> dict[str, NDArray[np.bool_]]:
        """For each score, whether it picks one model and the integral the other."""
        return {name: choice(score) * self.preferences < 0 for name, score in self.scores.items()}
