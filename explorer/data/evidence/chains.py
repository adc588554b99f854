"""Markov chains on the posterior of a table, which start from the prior and are cooled to it."""

import math

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from explorer.arrays import Floats
from explorer.data.evidence.ridges import along_ridge
from explorer.data.fitting.peaks import Peaks
from explorer.naive_bayes.likelihood.classes import Likelihood

# These affect only how fast the chains settle and mix.
_COOLING_SPREAD = 1.0  # the standard deviation of the log weights in one stage of cooling,
_FASTEST_COOLING = 3.0  # which multiplies the power of the likelihood by at most this
_COOLING_WORK = 3e10  # and by just this once so much is spent, in the units of `Likelihood.cost`
_FIRST_STEP, _ACCEPTANCE, _JITTER = 0.5, 0.85, (0.5, 1.3)
_LEAPS, _LEAPS_PER_SPREAD, _COOLING_LEAPS = (8, 32), 3.0, 6
_AT_PEAKS, _HEAT = 1 / 4, 4  # the share of chains that go to peaks, chosen at this temperature
_MOVE_COST = 1000  # beside the likelihood, in the units of its `cost`
_RIDGES_FROM, _RIDGES_PER_DECADE = 1000, 1.2  # cases, and the moves along ridges for each tenfold


class Chains:
    """`points` are the chains' states, and `values` their log-likelihoods."""

    def __init__(self, likelihood: Likelihood, count: int, rng: Generator) -> None:
        self.likelihood, self.rng = likelihood, rng
        self.points = likelihood.from_prior(count, rng)
        self.values = likelihood.log_likelihoods(self.points)
        self.leaps, self.sweeps, self.work = _COOLING_LEAPS, 0, 0
        self._step, self._turn = _FIRST_STEP, 0
        power = 0.0
        while power < 1:  # sequential Monte Carlo, without its estimate of the evidence
            rise = _COOLING_SPREAD / max(float(self.values.std()), _COOLING_SPREAD)
            rise = 1 if self.work > _COOLING_WORK else rise
            rise = min(rise, 1 - power, (_FASTEST_COOLING - 1) * power or 1)
            levels = (np.arange(count) + rng.random()) / count
            chosen = np.searchsorted(softmax(rise * self.values).cumsum()[:-1], levels)
            self.points, self.values = self.points.take(chosen, 2), self.values[chosen]
            power = 1 if rise == 1 - power else power + rise
            self.sweep(tune=True, power=power)

    def send_to(self, peaks: Peaks) -> None:
        """Put some chains at peaks, since cooling can miss a narrow one that forms late.

        A peak's mass is at least its likelihood over N^d. So every chain below that goes too.
        """
        likelihood, rng, count = self.likelihood, self.rng, len(self.values)
        chosen = rng.choice(len(peaks.values), count, p=softmax(peaks.values / _HEAT))
        totals = likelihood.evaluate(peaks.points, with_values=False)[1]
        near = likelihood.normalised(rng.standard_gamma(totals[..., chosen] + 1))
        floor = peaks.values[0] - likelihood.dimension * math.log(likelihood.counts.sum() + 3)
        going = (rng.random(count) < _AT_PEAKS) | (self.values < floor)
        self._move(going, near, likelihood.log_likelihoods(near))

    def _move(self, chosen: np.ndarray, points: Floats, values: Floats) -> None:
        """The chains for which `chosen` is True go to these points."""
        self.points = np.where(chosen, points, self.points)
        self.values = np.where(chosen, values, self.values)

    def sweep(self, tune: bool = False, power: float = 1) -> None:
        """A Hamiltonian trajectory and some moves along ridges, on the likelihood to this power."""
        from explorer.integral.bridge.hamiltonian import trajectory  # numba loads slowly

        likelihood, rng, count = self.likelihood, self.rng, len(self.values)
        tempered = likelihood.to_power(power)
        size, step = float(tempered.counts.sum()), self._step * rng.uniform(*_JITTER, count)
        points, values, log_odds = trajectory(
            tempered.evaluate, self.points, likelihood.edges, size, step, self.leaps, rng
        )
        accepted = log_odds > -rng.standard_exponential(count)
        self._move(accepted, points, values / power)
        ridge_moves = max(math.ceil(_RIDGES_PER_DECADE * math.log10(size / _RIDGES_FROM)), 0)
        for _ in range(ridge_moves):
            self._turn += 1
            points, log_odds = along_ridge(likelihood, self.points, self._turn, rng)
            values = likelihood.log_likelihoods(points)
            log_odds = log_odds + power * (values - self.values)
            self._move(log_odds > -rng.standard_exponential(count), points, values)
        self.sweeps += 1
        self.work += (self.leaps + 1 + ridge_moves) * count * (likelihood.cost + _MOVE_COST)
        if tune:
            self._step = min(self._step * math.exp(accepted.mean() - _ACCEPTANCE), 1)
        if tune and power == 1:
            # A trajectory should cross the spread of the shares, in the units of its steps.
            spread = 2 * np.sqrt(size * np.sort(self.points[-1], axis=0)).std(axis=1).max()
            self.leaps = int(np.clip(_LEAPS_PER_SPREAD * spread / self._step, *_LEAPS))
