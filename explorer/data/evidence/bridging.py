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
_MOST_SWEEPS = 6000
_CHAINS, _COSTLY = (128, 32), 5e5  # the fewer from this cost on
_BURN_IN, _PILOT, _FIRST_ROUND = 4, 8, 20  # sweeps
_MOST_PERSISTENCE = 0.4  # of the log-likelihood and of each share, by rank
_FORGOTTEN = 1 / 4  # of the draws, the oldest, after each round
# This affects the error. The noise in one half's draws is also the other's noise in its proposal,
# which can up to double the variance that the chains' spread shows.
_DEPENDENCE = 1.5
# These affect only the speed.
_PILOT_OFFERS = 8  # for each chain
_JUMP_EVERY = 5  # sweeps
_GROWTH, _SPARE = (1.25, 4), 1.1  # of the sweeps from round to round, and beyond what seems needed
_OFFERS = 3  # for each draw of the chains, since they are cheaper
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
    count = _CHAINS[likelihood.cost > _COSTLY]
    chains = Chains(likelihood, count, rng)
    chains.send_to(peaks)
    _run(chains, _BURN_IN, [])
    # The pilot's proposal has seen every chain, so one on a peak of little mass soon leaves it.
    points, values = _run(chains, _PILOT, [])
    pilot = best_proposal(likelihood, points, values, rng)
    jumps = [(pilot, pilot.offers(_PILOT_OFFERS * count, rng)) for _ in _HALVES]
    points, values = _run(chains, _FIRST_ROUND, jumps)
    least = math.ceil(least_draws / count)
    most = max(_MOST_NUMBERS // chains.points.size, least, _FIRST_ROUND)
    banked: list[_Round] = []  # rounds whose draws had to make room
    while True:
        latest, jumps = _weigh(pilot.region, points, values, rng)
        of_chains, of_offers, summaries, at_offers = map(np.concatenate, zip(*banked, latest))
        top = float(values.max())
        found = Bridge(of_chains - top, of_offers - top, _DEPENDENCE)
        converged, wanted = _judge(chains, summaries, found.standard_error, tolerances)
        if not wanted and len(values) >= least:
            loss, loss_error = found.mean(top - summaries[:, 0], top - at_offers)
            value = top + found.log_integral
            return Bridged(value, found.standard_error, converged, loss - top, loss_error, points)
        kept, wanted = len(values) - int(_FORGOTTEN * len(values)), max(len(values) + wanted, least)
        if wanted > most and 2 * len(values) > most:
            banked.append(latest)
            kept = 0
        more, theirs = _run(chains, min(wanted, most) - kept, jumps)
        points = np.concatenate([points[:, :, len(values) - kept :], more], axis=2)
        values = np.vstack([values[len(values) - kept :], theirs])


def _judge(
    chains: Chains, summaries: Floats, error: float, tolerances: tuple[float, float]
) -> tuple[bool, int]:
    """Whether the estimate has converged, and how many more sweeps it should get: 0 to stop."""
    sweeps, d = len(summaries), chains.likelihood.dimension
    each = chains.work / chains.sweeps + len(chains.values) * np.polyval(_WEIGHING_COST, d)
    quick, left = (min(work / each, _MOST_SWEEPS) - chains.sweeps for work in (_QUICK_WORK, _WORK))
    unsettled = float(persistence(summaries.swapaxes(0, 1)).max()) / _MOST_PERSISTENCE
    fewest = (_GROWTH[0] - 1) * sweeps
    converged = error <= tolerances[0 if quick > fewest else 1] and unsettled <= 1
    if converged or left < fewest:
        return converged, 0
    # The error falls faster than by the root, since the proposals improve too.
    first, second = ((error / tolerance) ** 1.5 for tolerance in tolerances)
    need = max(min(first, max(second, 1 + quick / sweeps)), unsettled)
    return False, math.ceil(min((np.clip(_SPARE * need, *_GROWTH) - 1) * sweeps, left))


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
    jumps, of_chains, of_offers, at_offers = [], [], [], []
    for half, other in (_HALVES, _HALVES[::-1]):
        proposal = Proposal(region, coordinates[..., other], rng)
        log_posterior = (log_prior + values)[:, half]
        of_chains.append(proposal.log_weights(coordinates[..., half], log_posterior))
        for _ in range(_OFFERS):  # in parts, of which only the last stays in memory
            offers = proposal.offers(log_posterior.size, rng)
            of_offers.append(offers.log_weights)
            at_offers.append(offers.values)
        jumps.append((proposal, offers))
    summaries = np.stack([values, *np.log(np.sort(points[-1], axis=0))], axis=1)
    summaries = np.dstack([summaries[..., half] for half in _HALVES])  # as `of_chains` has them
    found = np.hstack(of_chains), np.hstack(of_offers), summaries, np.hstack(at_offers)
    return _Round(*found), jumps
