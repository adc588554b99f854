"""Equally weighted draws from the posterior of a table, under uniform priors."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from explorer.arguments import checked_seed
from explorer.arrays import Floats
from explorer.data.evidence.bridging import bridged
from explorer.data.evidence.estimate import check_width, checked_beta, peaks_to_sample
from explorer.data.evidence.labels import reordered
from explorer.data.fitting.search import check_two_binary, checked_classes
from explorer.data.table import Table, checked_count, checked_table
from explorer.naive_bayes.likelihood.classes import Likelihood

MAX_DRAWS = 100_000
# These affect how well the draws stand for the posterior.
_TOLERANCES = (0.1, 0.2)  # an evidence with this error shows that the chains have found the mass
_SPACING = 2  # at least so many draws are made for each that is kept
_MOST_NUMBERS = 2**24  # in the result


@dataclass(frozen=True, eq=False)
class PosteriorDraws:
    """`shares` is (draws, K), and `profiles` holds a (draws, K, values) array for each feature.

    Every labelling of the classes is equally likely. Draws of one chain are somewhat alike.
    `log_likelihood` is ln L itself, whatever the power of L in the posterior.
    """

    shares: Floats
    profiles: tuple[Floats, ...]
    log_likelihood: Floats
    converged: bool

    @property
    def a(self) -> Floats:
        return self._ones(0)

    @property
    def b(self) -> Floats:
        return self._ones(1)

    @property
    def t(self) -> Floats:
        return self.shares[:, 0]

    def _ones(self, k: int) -> Floats:
        classes = self.shares.shape[1]
        check_two_binary(classes, [profile.shape[2] for profile in self.profiles])
        return np.column_stack([profile[:, min(k, classes - 1), 1] for profile in self.profiles])


def posterior_draws(
    table: Table, draws: int = 2000, seed: int = 0, *, classes: int = 2, beta: float = 1
) -> PosteriorDraws:
    """Draws from the density that is proportional to L^β."""
    classes = checked_classes(classes)
    likelihood = Likelihood(checked_table(table).patterns, table.counts, classes, table.levels)
    rng = np.random.default_rng(checked_seed(seed))
    return draws_of(likelihood, draws, rng, checked_beta(beta))


def draws_of(likelihood: Likelihood, draws: int, rng: Generator, beta: float = 1) -> PosteriorDraws:
    """For any likelihood, whose counts may be fractions."""
    points, converged = posterior_points(likelihood.to_power(beta), draws, rng)
    labels = rng.random(points.shape[1:]).argsort(axis=0)
    points = reordered(points, labels)
    profiles = tuple(own.T for own in np.split(points[:-1], likelihood.edges[1:-1]))
    return PosteriorDraws(points[-1].T, profiles, likelihood.log_likelihoods(points), converged)


def posterior_points(likelihood: Likelihood, draws: int, rng: Generator) -> tuple[Floats, bool]:
    """(cells + 1, K, draws) points in random order, and whether the chains converged."""
    check_width(likelihood.dimension)
    most = min(MAX_DRAWS, _MOST_NUMBERS // ((likelihood.cells + 1) * likelihood.classes))
    draws = checked_count(draws, "draws", 1, most)
    if likelihood.classes == 1:  # each feature's posterior is a Dirichlet law
        shapes = np.repeat(likelihood.cell_counts()[..., None] + 1, draws, axis=2)
        return likelihood.normalised(rng.standard_gamma(shapes)), True
    found = bridged(likelihood, peaks_to_sample(likelihood), _TOLERANCES, rng, _SPACING * draws)
    by_chain = found.points.swapaxes(2, 3).reshape(*found.points.shape[:2], -1)
    chosen = np.linspace(0, by_chain.shape[2] - 1, draws).astype(int)
    return by_chain.take(rng.permutation(chosen), axis=2), found.converged
