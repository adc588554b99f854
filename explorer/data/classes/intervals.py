"""Posterior intervals for the shares and profiles of a fit's classes."""

from dataclasses import dataclass

import numpy as np

from explorer.arguments import checked_number, checked_seed
from explorer.arrays import Floats
from explorer.data.evidence.labels import marks, relabelled
from explorer.data.evidence.posterior import posterior_points
from explorer.data.fitting.search import Fit, check_fit_of
from explorer.data.table import Table
from explorer.naive_bayes.likelihood.classes import Likelihood

_DRAWS = 4000  # affects the noise in the intervals' ends


@dataclass(frozen=True, eq=False)
class Intervals:
    """(low, median, high) along the last axis, under uniform priors, with equal tails.

    `shares` is (K, 3), and `profiles` holds a (K, values, 3) array for each feature. A fit on the
    border lies outside its interval.
    """

    level: float
    shares: Floats
    profiles: tuple[Floats, ...]
    converged: bool


def profile_intervals(table: Table, fit: Fit, level: float = 0.95, seed: int = 0) -> Intervals:
    """Each draw's classes are matched to the nearest of the fit's."""
    check_fit_of(table, fit)
    if 0 < len(fit.links) < table.n:
        raise ValueError("Intervals need a fit with every feature linked.")
    level, rng = (
        checked_number(level, "level", 0.5, 0.99),
        np.random.default_rng(checked_seed(seed)),
    )
    likelihood = Likelihood(table.patterns, table.counts, fit.classes, table.levels)
    points, converged = posterior_points(likelihood, _DRAWS, rng)
    tail = (1 - level) / 2
    ends = np.quantile(relabelled(points, marks(fit.point)), [tail, 0.5, 1 - tail], axis=2).T
    profiles = np.split(ends[:, :-1], likelihood.edges[1:-1], axis=1)
    return Intervals(level, ends[:, -1], tuple(profiles), converged)
