"""The one importance sampler. It estimates several integrals ∫ prior·exp(−loss) side by side.

It knows no model: an integrand and a proposal are functions. Each integral, a *row*, gets batches
of points until its standard error meets the tolerance. A point may hold several draws that were
made together, and its weight is their mean.

The error is the spread between BLOCKS equal runs of each batch, so a proposal may balance its
points within a run. If it balances whole batches too, as Sobol points do, the error is overstated.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats, Integers

BLOCKS = 16  # affects how well the error itself is known
_TRAINED = 0.25  # speed only: the effective share of a batch's points at which training may end
# These affect the error bars. If one of the first few batches has an effective share below this,
# it has found a region that the proposal did not know. Its row learns from it, and starts afresh.
_LEARNING_BATCHES, _POOR = 4, 0.05


class Draws(NamedTuple):
    """R draws for each of S points: `points` is (dimension, R, S), and `log_density` (R, S)."""

    row: int
    points: Floats
    log_density: Floats


# A batch of `count` points for each of these rows in turn, in pieces of any size.
Proposal = Callable[[Integers, int, Generator], Iterator[Draws]]
# The log prior and the loss at a row's (dimension, R, S) points.
PriorAndLoss = Callable[[Floats, int], tuple[Floats | float, Floats]]
# Improves a proposal by the (rows, count) weights of its last batch.
Adapt = Callable[[Floats], None]


@dataclass(frozen=True, eq=False)
class Estimates:
    """For each row: ln of the integral, and the mean loss under the normalised integrand.

    `converged` is False where the batches ran out before the error met the tolerance.
    """

    log_integral: Floats
    standard_error: Floats
    mean_loss: Floats
    loss_error: Floats
    converged: np.ndarray


def train(
    integrand: PriorAndLoss,
    proposal: Proposal,
    adapt: Adapt,
    integrals: int,
    batches: Sequence[int],
    rng: Generator,
) -> None:
    """Adapt each row's proposal until a batch has fairly even weights. These draws are not kept."""
    rows = np.arange(integrals)
    for count in batches:
        weights = _weigh_points(integrand, proposal, rows, count, rng)[1]
        adapt(weights)
        if not len(rows := rows[_effective_share(weights) < _TRAINED]):
            break


def integrate(
    integrand: PriorAndLoss,
    proposal: Proposal,
    integrals: int,
    batches: Sequence[int],
    tolerance: float,
    rng: Generator,
    adapt: Adapt | None = None,
) -> Estimates:
    """`batches` holds numbers of points, each a multiple of BLOCKS."""
    rows, shift, counted = np.arange(integrals), np.full(integrals, -np.inf), np.zeros(integrals)
    # Block sums of the weights and of weight × loss, in units of exp(shift).
    mass, loss = sums = np.zeros((2, integrals, BLOCKS))
    for batch, count in enumerate(batches):
        top, weights, weighted_loss = _weigh_points(integrand, proposal, rows, count, rng)
        added = np.reshape([weights, weighted_loss], (2, len(rows), BLOCKS, -1)).sum(axis=3)
        joint = np.maximum(shift[rows], top)
        sums[:, rows] *= np.exp(shift[rows] - joint)[:, None]
        sums[:, rows] += added * np.exp(top - joint)[:, None]
        shift[rows] = joint
        counted[rows] += count
        unfinished = ~(_relative_error(mass[rows], mass[rows]) <= tolerance)
        if adapt and unfinished.any():
            adapt(weights)
            if batch < min(_LEARNING_BATCHES, len(batches) - 1):
                afresh = rows[unfinished & (_effective_share(weights) < _POOR)]
                shift[afresh], counted[afresh] = -np.inf, 0
        if not len(rows := rows[unfinished]):
            break

    mean_loss = loss.sum(axis=1) / mass.sum(axis=1)
    return Estimates(
        shift + np.log(mass.sum(axis=1) / counted),
        _relative_error(mass, mass),
        mean_loss,
        _relative_error(loss - mean_loss[:, None] * mass, mass),
        ~np.isin(np.arange(integrals), rows),
    )


def weighted_draws(
    integrand: PriorAndLoss, proposal: Proposal, rows: Integers, count: int, rng: Generator
) -> Iterator[tuple[Draws, Floats, Floats]]:
    """One batch's draws, with their log weights and their losses."""
    for draws in proposal(rows, count, rng):
        log_prior, loss = integrand(draws.points, draws.row)
        yield draws, log_prior - draws.log_density - loss, loss


def _weigh_points(
    integrand: PriorAndLoss, proposal: Proposal, rows: Integers, count: int, rng: Generator
) -> tuple[Floats, Floats, Floats]:
    """Each row's highest log weight, and in its units each point's weight and weight × loss."""
    pieces = [found[1:] for found in weighted_draws(integrand, proposal, rows, count, rng)]
    log_weights, loss = (np.hstack(part).reshape(-1, len(rows), count) for part in zip(*pieces))
    top = log_weights.max(axis=(0, 2))
    weights = np.exp(log_weights - top[:, None]) / len(log_weights)
    return top, weights.sum(axis=0), (weights * loss).sum(axis=0)


def _effective_share(weights: Floats) -> Floats:
    """How many independent draws a row's points are worth, each."""
    return weights.mean(axis=1) ** 2 / (weights**2).mean(axis=1)


def _relative_error(sums: Floats, mass: Floats) -> Floats:
    """The standard error of the total of each row's block sums, over the total of its mass."""
    return sums.std(axis=1, ddof=1) * np.sqrt(BLOCKS) / mass.sum(axis=1)
