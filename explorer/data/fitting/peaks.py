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
_PATIENCE, _PATIENCE_PER_PAIR = (96, 3072), 0.5  # starts, and for each pair of parameters
_FRESH_ARRIVALS = 40  # fresh starts at the best value, which make more patience needless
_MOST_STARTS, _WORK = 8192, 1e9  # the budget: the second is starts times `Likelihood.cost`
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
    points: Floats = np.empty((*shape, 0))
    values: Floats = np.empty(0)
    reached, is_fresh = np.empty(0), np.empty(0, dtype=bool)  # for every start so far
    while len(reached) < budget:
        number = min(each, budget - len(reached))
        altered = int(_ALTERED * number) if len(values) else 0
        begun = fresh_starts(likelihood, number - altered, rng)
        if altered:
            chosen = points[..., (len(values) * rng.random(altered) ** 2).astype(int)]
            begun = np.concatenate([altered_peaks(likelihood, chosen, rng)[..., None], begun], 2)
        ends, heights, final = race(likelihood, begun, _FINALISTS)
        reached = np.append(reached, heights)
        is_fresh = np.append(is_fresh, np.arange(number) >= altered)
        points, values = np.dstack([points, ends[:, :, final]]), np.append(values, heights[final])
        order = np.argsort(-values, kind="stable")
        order = order[np.diff(values[order], prepend=np.inf) < -_SAME_VALUE][:_KEPT]
        points, values = points[..., order], values[order]
        at_best = reached > values[0] - _SAME_VALUE
        if starts is None and _is_confirmed(likelihood, values[0], at_best, is_fresh):
            break
    return Peaks(points, values, len(reached), int(at_best.sum()))


def _is_confirmed(
    likelihood: Likelihood, best: float, at_best: np.ndarray, is_fresh: np.ndarray
) -> bool:
    """Whether several starts have reached the best value, and a higher one has had time to show.

    More parameters have more peaks. No model does better than the patterns' own shares.
    """
    counts, first = likelihood.counts, int(at_best.argmax())
    if at_best.sum() < SEVERAL:
        return False
    saturated = counts @ np.log(counts / counts.sum())
    if best > saturated - _SAME_VALUE and (likelihood.patterns >= 0).all():
        return True
    patience = np.clip(_PATIENCE_PER_PAIR * likelihood.dimension**2, *_PATIENCE)
    if (at_best & is_fresh).sum() >= _FRESH_ARRIVALS:
        patience = _PATIENCE[0]
    return bool(len(at_best) - first >= max(patience, first))
