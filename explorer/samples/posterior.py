"""Equally weighted draws from the posterior, for a truth's counts N·Y or for a table."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from explorer.arguments import (
    Links,
    checked_class_prior,
    checked_links,
    checked_number,
    checked_seed,
)
from explorer.arrays import Floats
from explorer.data.evidence.estimate import checked_beta
from explorer.data.evidence.posterior import MAX_DRAWS, posterior_draws
from explorer.data.table import Table, checked_count
from explorer.integral.curve import TOLERANCE, posterior_near
from explorer.integral.record import MAX_SIZE
from explorer.naive_bayes.likelihood.two_classes import split, swapped
from explorer.naive_bayes.model import NaiveBayes
from explorer.samples.loss import checked_source

# These affect the answer: the points in a batch, and how many there may be for each draw.
_BATCH, _MOST_POINTS = 4096, 64


@dataclass(frozen=True, eq=False)
class Posterior:
    """`a` and `b` are (draws, n), and `t` is (draws,). The class labels are in random order.

    `converged` is False if the work allowed ran out before the draws could be trusted.
    """

    a: Floats
    b: Floats
    t: Floats
    size: float
    beta: float
    converged: bool
    source: NaiveBayes | Table = field(repr=False)
    links: tuple[int, ...] = field(repr=False)
    class_prior: float = field(repr=False)

    @property
    def s(self) -> Floats:
        return 2 * self.t - 1

    @property
    def u(self) -> Floats:
        return (self.a - self.b) / 2


def posterior(
    source: NaiveBayes | Table,
    size: float | None = None,
    links: Links = None,
    seed: int = 0,
    class_prior: float = 1,
    beta: float = 1,
    draws: int = 2000,
) -> Posterior:
    """Draws from the prior times L^β. A truth needs a `size`, and a table has its own."""
    source = checked_source(source, "The posterior")
    linked, alpha = checked_links(links, source.n), checked_class_prior(class_prior)
    beta, draws = checked_beta(beta), checked_count(draws, "draws", 1, MAX_DRAWS)
    rng = np.random.default_rng(checked_seed(seed))
    if isinstance(source, Table):
        if size is not None or alpha != 1:
            raise ValueError("A table has its own size and uniform priors: pass only its beta.")
        size, ones, zeros = source.size, source.answers(1), source.answers(0)
    else:
        size = checked_number(size, "size", 1, MAX_SIZE)
        ones, zeros = size * source.x, size * (1 - source.x)
    # Without a link a feature has a Beta posterior, and without any so has t (Eq. 50).
    a = rng.beta(beta * ones + 1, beta * zeros + 1, (draws, source.n))
    t: Floats = rng.beta(alpha, alpha, draws)
    b, converged = a.copy(), True
    b[:, linked] = rng.random((draws, len(linked)))  # the prior, if no linked feature has an answer
    if (ones + zeros)[list(linked)].any():
        part = source.marginal(linked)
        if isinstance(part, Table):
            found = posterior_draws(part, draws, seed + 1, beta=beta)
            a[:, linked], b[:, linked], t, converged = found.a, found.b, found.t, found.converged
        else:
            points, converged = _of_truth(part, beta * size, alpha, draws, rng)
            own_a, own_b, t = split(points)
            a[:, linked], b[:, linked] = own_a.T, own_b.T
    return Posterior(a, b, t, size, beta, converged, source, linked, alpha)


def _of_truth(
    truth: NaiveBayes, size: float, alpha: float, draws: int, rng: Generator
) -> tuple[Floats, bool]:
    """The importance sampler's points, resampled once they are worth as many independent draws."""
    target = posterior_near(truth, truth.table(), np.array([size]), alpha)
    target.integrate(TOLERANCE, rng)  # which trains its proposal
    pieces: list[Floats] = []
    worth = 0.0
    while worth < draws and _BATCH * len(pieces) < _MOST_POINTS * draws:
        pieces.append(target.weighted_points(0, _BATCH, rng))
        weights = softmax(np.concatenate([piece[-1] for piece in pieces]))
        worth = 1 / (weights @ weights)
    levels = (rng.permutation(draws) + rng.random()) / draws
    chosen = np.hstack(pieces)[:-1, np.searchsorted(weights.cumsum()[:-1], levels)]
    return np.where(rng.random(draws) < 0.5, swapped(chosen), chosen), bool(worth >= draws)
