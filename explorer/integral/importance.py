"""The one importance sampler: ∫ exp(−N·K) dμ at many sizes N at once, from any proposal.

Every size gets growing batches of scrambled Sobol points, and the proposal adapts after each. The
first batch only trains it, and so does any batch that shows it to be poor. The others add up until
the standard error meets the tolerance. That error is the spread between blocks of the batches. A
whole Sobol set is better balanced than its blocks are, so it errs on the safe side.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np
import scipy  # its stats take half a second to load, which the server itself can spare
from threadpoolctl import ThreadpoolController

from explorer.arrays import Floats, Integers
from explorer.integral.likelihood import Likelihood, cache_sized
from explorer.integral.record import Evidence
from explorer.naive_bayes.model import log_class_prior

_BLOCKS = 16
_PILOT = 128
# Later batches, as multiples of the first that counts.
_GROWTH = (1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32)


@dataclass(frozen=True)
class Draws:
    """R draws for each of some Sobol points. `slots` indexes the flattened (rows, M) points.

    `a` and `b` are (n, R, slots); `t` and `log_density` broadcast to (R, slots).
    """

    slots: Integers
    a: Floats
    b: Floats
    t: Floats
    log_density: Floats


class Proposal(Protocol):
    """A density on the cube of (a, b, t) for each of `sizes`."""

    likelihood: Likelihood
    sizes: Floats
    dimension: int

    def draw(self, rows: Integers, uniforms: Floats, rng: np.random.Generator) -> Iterator[Draws]:
        """Draws at `sizes[rows]` from (dimension, M) uniforms, in pieces of any size."""

    def adapt(self, weights: Floats) -> None:
        """Learn from the normalised (rows, M) weights of the last draw."""


# The matrices are small, so more BLAS threads would double the CPU time and gain nothing.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def integrate(proposal: Proposal, class_prior: float, tolerance: float, seed: int) -> Evidence:
    """The evidence at each of the proposal's sizes, under t ~ Beta(class_prior, class_prior)."""
    sizes, rng = proposal.sizes, np.random.default_rng(seed)
    rows = np.arange(len(sizes))
    unit = 512 if tolerance < 0.1 else _PILOT
    # Block sums of the weights and of weight × N·K, in units of exp(shift).
    sums = np.zeros((2, len(sizes), _BLOCKS))
    shift, counted = np.zeros((2, len(sizes)))
    restart = np.ones(len(sizes), dtype=bool)
    for batch, count in enumerate([_PILOT, *(unit * factor for factor in _GROWTH)]):
        log_weights, losses = _weigh_points(proposal, rows, count, class_prior, rng)
        shift[rows[restart]], counted[rows[restart]] = -np.inf, 0
        top = log_weights.max(axis=1)
        weights = np.exp(log_weights - top[:, None])
        blocks = (
            np.array([weights, weights * losses]).reshape(2, len(rows), _BLOCKS, -1).sum(axis=3)
        )
        joint = np.maximum(shift[rows], top)
        sums[:, rows] *= np.exp(shift[rows] - joint)[:, None]
        sums[:, rows] += blocks * np.exp(top - joint)[:, None]
        shift[rows] = joint
        counted[rows] += count

        weights /= weights.sum(axis=1, keepdims=True)
        efficiency = 1 / (count * (weights**2).sum(axis=1))
        restart = (batch == 0) | ((efficiency < 0.05) & (batch < 4))
        unfinished = restart | (_relative_error(sums[0, rows], sums[0, rows]) > tolerance)
        if not unfinished.any():
            break
        proposal.adapt(weights)
        rows, restart = rows[unfinished], restart[unfinished]

    mass, loss = sums
    penalty = loss.sum(axis=1) / mass.sum(axis=1)
    return Evidence(
        sizes,
        proposal.likelihood.fit,
        shift + np.log(mass.sum(axis=1) / counted),
        _relative_error(mass, mass),
        penalty,
        _relative_error(loss - penalty[:, None] * mass, mass),
    )


def _relative_error(blocks: Floats, mass: Floats) -> Floats:
    return blocks.std(axis=1, ddof=1) * np.sqrt(blocks.shape[1]) / mass.sum(axis=1)


def _weigh_points(
    proposal: Proposal, rows: Integers, count: int, class_prior: float, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Each point's log weight and N·K, both averaged over its draws, as (rows, count)."""
    log_weights, losses = np.empty((2, len(rows) * count))
    for draws, each, loss in weighted_draws(proposal, rows, count, class_prior, rng):
        top = each.max(axis=0)
        weights = np.exp(each - top)
        total = weights.sum(axis=0)
        log_weights[draws.slots] = top + np.log(total / len(weights))
        losses[draws.slots] = (weights * loss).sum(axis=0) / total
    return log_weights.reshape(-1, count), losses.reshape(-1, count)


def weighted_draws(
    proposal: Proposal, rows: Integers, count: int, class_prior: float, rng: np.random.Generator
) -> Iterator[tuple[Draws, Floats, Floats]]:
    """Draws from `count` points at each of `sizes[rows]`, with their log weights and their N·K."""
    shifted = _sobol(proposal.dimension, count) ^ rng.integers(2**30, size=(proposal.dimension, 1))
    sizes = proposal.sizes[rows]
    for draws in proposal.draw(rows, (shifted + 0.5) / 2**30, rng):
        loss = sizes[draws.slots // count] * _divergence(proposal.likelihood, draws)
        yield draws, log_class_prior(draws.t, class_prior) - draws.log_density - loss, loss


def _divergence(likelihood: Likelihood, draws: Draws) -> Floats:
    n, *shape = draws.a.shape
    a, b, t = (
        draws.a.reshape(n, -1),
        draws.b.reshape(n, -1),
        np.broadcast_to(draws.t, shape).ravel(),
    )
    parts = [likelihood.divergence(a[:, s], b[:, s], t[s]) for s in cache_sized(likelihood, len(t))]
    return np.concatenate(parts).reshape(shape)


@lru_cache(maxsize=64)
def _sobol(dimension: int, count: int) -> Integers:
    """Scrambled Sobol points as 30-bit integers, ready for a digital shift."""
    points = scipy.stats.qmc.Sobol(dimension, bits=30, rng=0).random(count).T
    return (points * 2**30).astype(np.int32, order="C")
