"""The search for the highest peak of a likelihood. It is the same on every run.

Starts race in rounds, and only the highest peaks are kept, so memory does not grow with the starts.
From the second round on, most starts are such a peak with one class replaced.
"""

from dataclasses import dataclass

import numpy as np
from threadpoolctl import ThreadpoolController

from explorer.arrays import Floats
from explorer.data.fitting.climbing import race
from explorer.data.fitting.starts import altered_peaks, fresh_starts
from explorer.naive_bayes.likelihood.classes import Likelihood

# These affect the answer.
SEVERAL = 5  # starts must have reached the best value before the search ends
_SAME_VALUE = 1e-3  # log-likelihoods this close count as one peak
_ROUND, _FINALISTS = 64, 4  # starts
_KEPT, _ALTERED = 12, 3 / 4  # peaks, and the share of a round that starts from them
_PLAIN = 1 / 3  # if this share of all the starts reached the best value, two rounds will do
_PATIENCE = 6  # otherwise so many rounds must pass without a higher peak
_MOST_STARTS, _WORK = 4096, 1e9  # the budget: the second is starts times `Likelihood.cost`
_LEAST_ROUND, _MOST_NUMBERS = 8, 2**18  # a round shrinks to fit the work, and to this many numbers


@dataclass(frozen=True, eq=False)
class Peaks:
    """The highest distinct peaks that were found, the best first, and their log-likelihoods."""

    points: Floats
    values: Floats
    starts: int
    starts_at_best: int


# The matrices are small, so more BLAS threads would double the CPU time and gain nothing.
@ThreadpoolController().wrap(limits=1, user_api="blas")
def highest_peaks(likelihood: Likelihood, starts: int | None = None) -> Peaks:
    """From so many starts. By default, until the best value is confirmed or the budget is spent."""
    rng, shape = np.random.default_rng(0), (likelihood.cells + 1, likelihood.classes)
    affordable = int(np.clip(_WORK / likelihood.cost, _LEAST_ROUND, _MOST_STARTS))
    each = max(min(_ROUND, affordable, _MOST_NUMBERS // (shape[0] * shape[1])), _LEAST_ROUND)
    budget = starts or affordable
    points, values, reached = np.empty((*shape, 0)), np.empty(0), np.empty(0)
    while len(reached) < budget:
        begun = fresh_starts(likelihood, min(each, budget - len(reached)), rng)
        if len(values):
            chosen = (len(values) * rng.random(int(_ALTERED * begun.shape[2])) ** 2).astype(int)
            begun[:, :, : len(chosen), 0] = altered_peaks(likelihood, points[..., chosen], rng)
        ends, heights = (found[..., 0] for found in race(likelihood, begun, _FINALISTS))
        reached = np.append(reached, heights)
        points, values = np.concatenate([points, ends], axis=2), np.append(values, heights)
        order = np.argsort(-values, kind="stable")
        order = order[np.diff(values[order], prepend=np.inf) < -_SAME_VALUE][:_KEPT]
        points, values = points[..., order], values[order]
        at_best = np.flatnonzero(reached > values[0] - _SAME_VALUE)
        if starts is None and _is_confirmed(at_best, len(reached)):
            break
    return Peaks(points, values, len(reached), len(at_best))


def _is_confirmed(at_best: np.ndarray, starts: int) -> bool:
    """From the places of the starts that reached the best value."""
    if len(at_best) >= _PLAIN * starts:
        return starts >= 2 * _ROUND
    return len(at_best) >= SEVERAL and starts - at_best[0] >= _PATIENCE * _ROUND
