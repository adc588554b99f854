"""The evidence and the posterior of a table, for any number of classes, by bridge sampling.

Chains draw from the posterior. Each half of them gets a proposal that is fitted to the other half's
draws, since one fitted to its own would flatter them. A round runs the chains, fits the proposals
and bridges. Rounds grow until the error is small enough. During the next one the chains also jump
to the proposals' draws, which carries them between peaks in the right proportions.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from threadpoolctl import ThreadpoolController

from explorer.arrays import Floats
from explorer.data.evidence.chains import Chains
from explorer.data.evidence.proposal import Offers, Proposal, Region, best_proposal, recentred
from explorer.data.fitting.peaks import Peaks
from explorer.integral.bridge.estimator import bridge, persistence
from explorer.naive_bayes.likelihood.classes import Likelihood

MAX_PARAMETERS = 1200
# These affect the answer: when sampling gives up, and when the chains count as settled.
_WORK = 1.5e11  # in the units of `Likelihood.cost`: about half a minute
_CHAINS = 128
_BURN_IN, _PILOT, _FIRST_ROUND = 4, 8, 20  # sweeps
_MOST_PERSISTENCE = 0.4  # of the log-likelihood and of each share, by rank
_FORGOTTEN = 1 / 4  # of the draws, the oldest, after each round
# These affect only the speed.
_PILOT_OFFERS = 8  # for each chain
_JUMP_EVERY = 5  # sweeps
_GROWTH = (1.25, 4)  # of the sweeps that count, from round to round
_MOST_NUMBERS = 2**22  # in the draws that are kept. Beyond, they are thinned.
_HALVES = slice(0, None, 2), slice(1, None, 2)

Jumps = list[tuple[Proposal, Offers]]  # for each half


@dataclass(frozen=True, eq=False)
class Bridged:
    """ln I, and the draws: (cells + 1, K, sweeps, chains) `points`, and their log-likelihoods."""

    log_evidence: float
    standard_error: float
    converged: bool
    points: Floats
    values: Floats


# The matrices are small, so more BLAS threads would double the CPU time and gain nothing.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def bridged(
    likelihood: Likelihood, peaks: Peaks, tolerance: float, rng: Generator, least_draws: int = 0
) -> Bridged:
    """Sample until the error is below `tolerance`, the chains agree, and there are enough draws."""
    chains = Chains(likelihood, _CHAINS, rng)
    chains.send_to(peaks)
    _run(chains, _BURN_IN, [])
    # The pilot's proposal has seen every chain, so one on a peak of little mass soon leaves it.
    points, values = _run(chains, _PILOT, [])
    pilot = best_proposal(likelihood, points, values, rng)
    jumps = [(pilot, pilot.offers(_PILOT_OFFERS * _CHAINS, rng)) for _ in _HALVES]
    points, values = _run(chains, _FIRST_ROUND, jumps)
    most = max(_MOST_NUMBERS // chains.points.size, 2 * least_draws // _CHAINS, 2 * _FIRST_ROUND)
    thinning = 1
    while True:
        value, error, jumps = _estimate(pilot.region, points, values, rng)
        summaries = np.array([values - values.max(), *np.log(np.sort(points[-1], axis=0))])
        unsettled = float(persistence(summaries).max()) / _MOST_PERSISTENCE
        converged = error <= tolerance and unsettled <= 1
        affordable = (_WORK / chains.work - 1) * chains.sweeps / thinning
        if (converged or affordable < len(values) / 4) and values.size >= least_draws:
            return Bridged(value, error, converged, points, values)
        # The error falls faster than by the root, since the proposals improve too.
        need = max((error / tolerance) ** 1.5, unsettled, least_draws / values.size)
        old = int(_FORGOTTEN * len(values))
        added = np.clip(1.1 * need, *_GROWTH) * len(values) - len(values) + old
        added = max(min(added, affordable), old + 1)
        points, values = points[:, :, old:], values[old:]
        while len(values) + added > most:
            points, values = points[:, :, ::2], values[::2]
            added, thinning = added / 2, 2 * thinning
        more, theirs = _run(chains, math.ceil(added), jumps, thinning)
        points, values = np.concatenate([points, more], axis=2), np.vstack([values, theirs])


def _run(chains: Chains, draws: int, jumps: Jumps, thinning: int = 1) -> tuple[Floats, Floats]:
    """So many draws from each chain. The chains tune themselves until they have proposals."""
    points, values = [], []
    turns = math.ceil(draws / _JUMP_EVERY)
    for done in range(draws):
        if jumps and done % _JUMP_EVERY == 0:
            _jump(chains, jumps, done // _JUMP_EVERY, turns)
        for _ in range(thinning):
            chains.sweep(tune=not jumps)
        points.append(chains.points.copy())
        values.append(chains.values.copy())
    return np.stack(points, axis=2), np.array(values)


def _jump(chains: Chains, jumps: Jumps, turn: int, turns: int) -> None:
    """Each chain picks by weight among its own point and some unused offers (Tjelmeland 2004)."""
    coordinates, log_prior = jumps[0][0].region.charted(chains.points)
    for half, (proposal, offers) in zip(_HALVES, jumps):
        own = proposal.log_weights(coordinates[:, half], (log_prior + chains.values)[half])
        places = np.arange(len(offers.values)).reshape(-1, len(own))[turn::turns]
        log_weights = np.vstack([own, offers.log_weights[places]])
        picks = (log_weights + chains.rng.gumbel(size=log_weights.shape)).argmax(axis=0)
        moving = np.flatnonzero(picks)
        chosen = places[picks[moving] - 1, moving]
        chains.points[..., half][..., moving] = offers.points[..., chosen]
        chains.values[half][moving] = offers.values[chosen]


def _estimate(
    region: Region, points: Floats, values: Floats, rng: Generator
) -> tuple[float, float, Jumps]:
    """ln I, its standard error, and the proposals and offers that gave them."""
    region, top = recentred(region, points, values), values.max()
    coordinates, log_prior = region.charted(points)
    jumps, of_chains = [], []
    for half, other in (_HALVES, _HALVES[::-1]):
        proposal = Proposal(region, coordinates[..., other], rng)
        jumps.append((proposal, proposal.offers(values.size // 2, rng)))
        log_posterior = (log_prior + values)[:, half]
        of_chains.append(proposal.log_weights(coordinates[..., half], log_posterior))
    of_offers = np.concatenate([offers.log_weights for _, offers in jumps])
    value, error = bridge(np.hstack(of_chains) - top, of_offers - top)
    return float(value + top), error, jumps
