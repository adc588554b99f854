"""The evidence and the posterior of a table, for any number of classes, by bridge sampling.

Chains draw from the posterior. Each half of them gets a proposal that is fitted to the other half's
draws, since one fitted to its own would flatter them. A round runs the chains, fits the proposals
and bridges. Rounds grow until the error is small enough. During the next one the chains also jump
to the proposals' draws, which carries them between peaks in the right proportions.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from threadpoolctl import ThreadpoolController

from explorer.arrays import Floats
from explorer.data.evidence.chains import Chains
from explorer.data.evidence.proposal import Offers, Proposal, Region, best_proposal, recentred
from explorer.data.fitting.peaks import Peaks
from explorer.integral.bridge.estimator import Bridge, persistence
from explorer.naive_bayes.likelihood.classes import Likelihood

MAX_PARAMETERS = 1200
# These affect the answer: when sampling gives up, and when the chains count as settled.
_QUICK_WORK, _WORK = 1.5e10, 1.5e11  # in the units of `Likelihood.cost`: about 3 and 30 seconds
_WEIGHING_COST = (3, 300, 2000)  # of a draw, as a polynomial in the dimension
_CHAINS, _MOST_SWEEPS = 128, 6000
_BURN_IN, _PILOT, _FIRST_ROUND = 4, 8, 20  # sweeps
_MOST_PERSISTENCE = 0.4  # of the log-likelihood and of each share, by rank
_FORGOTTEN = 1 / 4  # of the draws, the oldest, after each round
# This affects the error. The noise in one half's draws is also the other's noise in its proposal,
# which can up to double the variance that the chains' spread shows.
_DEPENDENCE = 1.5
# These affect only the speed.
_PILOT_OFFERS = 8  # for each chain
_JUMP_EVERY = 5  # sweeps
_GROWTH = (1.25, 4)  # of the sweeps that count, from round to round
_MOST_NUMBERS = 2**22  # in the draws that are kept at one time
_HALVES = slice(0, None, 2), slice(1, None, 2)

Jumps = list[tuple[Proposal, Offers]]  # for each half


@dataclass(frozen=True, eq=False)
class Bridged:
    """ln I, the posterior mean of −ln L, and the latest draws as (cells + 1, K, sweeps, chains)."""

    log_evidence: float
    standard_error: float
    converged: bool
    mean_loss: float
    loss_error: float
    points: Floats


class _Round(NamedTuple):
    """Log weights; the chains' ln L and log shares as (sweeps, K + 1, chains); the offers' ln L."""

    of_chains: Floats
    of_offers: Floats
    summaries: Floats
    at_offers: Floats


# The matrices are small, so more BLAS threads would double the CPU time and gain nothing.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def bridged(
    likelihood: Likelihood,
    peaks: Peaks,
    tolerances: tuple[float, float],
    rng: Generator,
    least_draws: int = 0,
) -> Bridged:
    """Sample until the error is small enough, the chains agree, and there are enough draws.

    The second of the `tolerances` takes over from the first after a few seconds' work.
    """
    chains = Chains(likelihood, _CHAINS, rng)
    chains.send_to(peaks)
    _run(chains, _BURN_IN, [])
    # The pilot's proposal has seen every chain, so one on a peak of little mass soon leaves it.
    points, values = _run(chains, _PILOT, [])
    pilot = best_proposal(likelihood, points, values, rng)
    jumps = [(pilot, pilot.offers(_PILOT_OFFERS * _CHAINS, rng)) for _ in _HALVES]
    points, values = _run(chains, _FIRST_ROUND, jumps)
    most = max(_MOST_NUMBERS // chains.points.size, math.ceil(least_draws / _CHAINS), _FIRST_ROUND)
    banked: list[_Round] = []  # rounds whose draws had to make room
    while True:
        latest, jumps = _weigh(pilot.region, points, values, rng)
        of_chains, of_offers, summaries, at_offers = map(np.concatenate, zip(*banked, latest))
        top = float(values.max())
        found = Bridge(of_chains - top, of_offers - top, _DEPENDENCE)
        unsettled = float(persistence(summaries.swapaxes(0, 1)).max()) / _MOST_PERSISTENCE
        sweeps = len(of_chains)
        quick, affordable = (_sweeps_left(chains, work) for work in (_QUICK_WORK, _WORK))
        is_quick = quick > _FORGOTTEN * sweeps
        error = found.standard_error
        converged = error <= tolerances[0 if is_quick else 1] and unsettled <= 1
        if (converged or affordable < _FORGOTTEN * sweeps) and values.size >= least_draws:
            loss, loss_error = found.mean(top - summaries[:, 0], top - at_offers)
            value = top + found.log_integral
            return Bridged(value, error, converged, loss - top, loss_error, points)

        # The error falls faster than by the root, since the proposals improve too.
        needs = [(error / tolerance) ** 1.5 for tolerance in tolerances]
        need = max(min(needs[0], max(needs[1], 1 + quick / sweeps)), unsettled)
        old = int(_FORGOTTEN * len(values))
        added = min((np.clip(1.1 * need, *_GROWTH) - 1) * sweeps + old, affordable)
        added = math.ceil(max(added, 2 * old, least_draws / _CHAINS - len(values) + old))
        if 2 * len(values) > most and len(values) - old + added > most:
            banked.append(latest)
            old, added = len(values), most
        more, theirs = _run(chains, min(added, most - len(values) + old), jumps)
        points = np.concatenate([points[:, :, old:], more], axis=2)
        values = np.vstack([values[old:], theirs])


def _sweeps_left(chains: Chains, work: float) -> float:
    """Until so much work is done, at the pace so far."""
    d = chains.likelihood.dimension
    each = chains.work / chains.sweeps + _CHAINS * np.polyval(_WEIGHING_COST, d)
    return float(min(work / each, _MOST_SWEEPS)) - chains.sweeps


def _run(chains: Chains, draws: int, jumps: Jumps) -> tuple[Floats, Floats]:
    """So many draws from each chain. The chains tune themselves until they have proposals."""
    points, values = [], []
    turns = math.ceil(draws / _JUMP_EVERY)
    for done in range(draws):
        if jumps and done % _JUMP_EVERY == 0:
            _jump(chains, jumps, done // _JUMP_EVERY, turns)
        chains.sweep(tune=not jumps)
        points.append(chains.points.copy())
        values.append(chains.values.copy())
    return np.stack(points, axis=2), np.array(values)


def _jump(chains: Chains, jumps: Jumps, turn: int, turns: int) -> None:
    """Each chain picks by weight among its own point and some unused offers."""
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


def _weigh(region: Region, points: Floats, values: Floats, rng: Generator) -> tuple[_Round, Jumps]:
    """Fit each half's proposal, and weigh both kinds of draws by it."""
    region = recentred(region, points, values)
    coordinates, log_prior = region.charted(points)
    jumps, of_chains = [], []
    for half, other in (_HALVES, _HALVES[::-1]):
        proposal = Proposal(region, coordinates[..., other], rng)
        jumps.append((proposal, proposal.offers(values.size // 2, rng)))
        log_posterior = (log_prior + values)[:, half]
        of_chains.append(proposal.log_weights(coordinates[..., half], log_posterior))
    of_offers = np.concatenate([offers.log_weights for _, offers in jumps])
    at_offers = np.concatenate([offers.values for _, offers in jumps])
    summaries = np.stack([values, *np.log(np.sort(points[-1], axis=0))], axis=1)
    return _Round(np.hstack(of_chains), of_offers, summaries, at_offers), jumps
