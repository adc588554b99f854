"""The one importance sampler. It estimates several integrals ∫ prior·exp(−loss) side by side.

It knows no model: an integrand and a proposal are functions. Each integral, a *row*, gets batches
of points until its standard error meets the tolerance. A point may hold several draws that were
made together, and its weight is their mean.

Two proposals can share an integral: one with capped weights, and the other `beside` its result.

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
    """R draws for each of S points: `points` is (dimension, R, S), and `log_density` (R, S).

    With a cap c, a weight w counts as w·c/(w + c). The rest is then for another proposal to find.
    """

    row: int
    points: Floats
    log_density: Floats
    log_cap: float | None = None


# A batch of `count` points for each of these rows in turn, in pieces of any size.
Proposal = Callable[[Integers, int, Generator], Iterator[Draws]]
# The log prior and the loss at a row's (dimension, R, S) points.
PriorAndLoss = Callable[[Floats, int], tuple[Floats | float, Floats]]
# Improves a proposal by the (rows, count) weights of its last batch.
Adapt = Callable[[Floats], None]


@dataclass(frozen=True, eq=False)
class Estimates:
    """For each row, the block sums of the weights and of weight × loss, in units of exp(`shift`).

    `converged` is False where the batches ran out before the error met the tolerance.
    """

    shift: Floats
    mass: Floats
    loss: Floats
    converged: np.ndarray

    @property
    def log_integral(self) -> Floats:
        with np.errstate(divide="ignore"):
            return self.shift + np.log(self.mass.sum(axis=1))

    @property
    def standard_error(self) -> Floats:
        return _relative_error(self.mass, self.mass)

    @property
    def mean_loss(self) -> Floats:
        """Under the normalised integrand."""
        return self.loss.sum(axis=1) / self.mass.sum(axis=1)

    @property
    def loss_error(self) -> Floats:
        return _relative_error(self.loss - self.mean_loss[:, None] * self.mass, self.mass)


def train(
    integrand: PriorAndLoss,
    proposal: Proposal,
    adapt: Adapt,
    integrals: int,
    batches: Sequence[int],
    rng: Generator,
    beside: Estimates | None = None,
) -> None:
    """Adapt each row's proposal until a batch has fairly even weights. These draws are not kept."""
    rows = np.arange(integrals)
    for count in batches:
        top, weights, _ = _weigh_points(integrand, proposal, rows, count, rng)
        adapt(weights)
        if not len(rows := rows[_share_beside(weights, top, beside, rows) < _TRAINED]):
            break


def integrate(
    integrand: PriorAndLoss,
    proposal: Proposal,
    integrals: int,
    batches: Sequence[int],
    tolerance: float,
    rng: Generator,
    adapt: Adapt | None = None,
    beside: Estimates | None = None,
    rows: Integers | None = None,
) -> Estimates:
    """`batches` holds numbers of points, each a multiple of BLOCKS.

    `beside` holds parts of the integrals that were found apart. The result and its tolerance
    include them. If `rows` are named, the other integrals are 0.
    """
    rows = np.arange(integrals) if rows is None else rows
    shift, counted = np.full(integrals, -np.inf), np.zeros(integrals)
    sums, converged = np.zeros((2, integrals, BLOCKS)), np.full(integrals, True)
    for batch, count in enumerate(batches):
        top, weights, weighted_loss = _weigh_points(integrand, proposal, rows, count, rng)
        added = np.reshape([weights, weighted_loss], (2, len(rows), BLOCKS, -1)).sum(axis=3)
        shift[rows], sums[:, rows] = _sum(shift[rows], sums[:, rows], top, added)
        counted[rows] += count
        unit, total = shift, sums / counted.clip(1)[:, None]
        if beside is not None:
            unit, total = _sum(unit, total, beside.shift, np.array([beside.mass, beside.loss]))
        converged[rows] = _relative_error(total[0, rows], total[0, rows]) <= tolerance
        if converged.all():
            break
        if adapt:
            adapt(weights)
            if batch < min(_LEARNING_BATCHES, len(batches) - 1):
                is_poor = _share_beside(weights, top, beside, rows) < _POOR
                afresh = rows[is_poor & ~converged[rows]]
                shift[afresh], counted[afresh] = -np.inf, 0
        rows = np.flatnonzero(~converged)
    return Estimates(unit, total[0], total[1], converged)


def weighted_draws(
    integrand: PriorAndLoss, proposal: Proposal, rows: Integers, count: int, rng: Generator
) -> Iterator[tuple[Draws, Floats, Floats]]:
    """One batch's draws, with their log weights and their losses."""
    for draws in proposal(rows, count, rng):
        log_prior, loss = integrand(draws.points, draws.row)
        log_weights = log_prior - draws.log_density - loss
        if draws.log_cap is not None:
            log_weights = -np.logaddexp(-log_weights, -draws.log_cap)
        yield draws, log_weights, loss


def effective_share(weights: Floats) -> Floats:
    """How many independent draws the points along the last axis are worth, each."""
    return weights.mean(axis=-1) ** 2 / (weights**2).mean(axis=-1)


def _weigh_points(
    integrand: PriorAndLoss, proposal: Proposal, rows: Integers, count: int, rng: Generator
) -> tuple[Floats, Floats, Floats]:
    """Each row's highest log weight, and in its units each point's weight and weight × loss."""
    pieces = [found[1:] for found in weighted_draws(integrand, proposal, rows, count, rng)]
    log_weights, loss = (np.hstack(part).reshape(-1, len(rows), count) for part in zip(*pieces))
    top = log_weights.max(axis=(0, 2))
    weights = np.exp(log_weights - top[:, None]) / len(log_weights)
    return top, weights.sum(axis=0), (weights * loss).sum(axis=0)


def _sum(shift: Floats, sums: Floats, other_shift: Floats, other: Floats) -> tuple[Floats, Floats]:
    """Of two sets of block sums, each in its own units."""
    joint = np.maximum(shift, other_shift)
    own, theirs = np.exp([shift - joint, other_shift - joint])[..., None]
    return joint, sums * own + other * theirs


def _share_beside(
    weights: Floats, shift: Floats, beside: Estimates | None, rows: Integers
) -> Floats:
    """The effective share of these rows. What is known `beside` them evens their weights."""
    if beside is not None:
        known = beside.log_integral[rows]
        weights = _sum(shift, weights, known, np.ones(1))[1]
    return effective_share(weights)


def _relative_error(sums: Floats, mass: Floats) -> Floats:
    """The standard error of the total of each row's block sums, over the total of its mass."""
    return sums.std(axis=1, ddof=1) * np.sqrt(BLOCKS) / mass.sum(axis=1)
