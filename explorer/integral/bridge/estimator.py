"""The bridge between draws of a posterior and draws of a proposal (Meng & Wong 1996).

With w = unnormalised posterior / proposal, and any c > 0,

    integral = c · E_proposal[w/(w + c)] / E_posterior[c/(w + c)].

Both terms are bounded. So mass that the proposal misses is still counted, by the chains that visit
it, and does not hide in rare large weights.
"""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from explorer.arrays import Floats

_FAR = 50  # a log weight this far from ln c has a term of 0 or 1


class Bridge:
    """From the log weights of both kinds of draws. `of_chains` is (sweeps, chains).

    The chains' part of an error comes from the spread between them, with its variance multiplied
    by `dependence`. The error is infinite if no draw of the proposal has any weight.
    """

    def __init__(self, of_chains: Floats, of_proposal: Floats, dependence: float = 1) -> None:
        self._of_chains, self._of_proposal, self._dependence = of_chains, of_proposal, dependence
        # The best c is the integral times the ratio of the numbers of independent draws.
        self._solve(0)
        self._worth = of_chains.shape[1] / max(persistence(self._chains), 1 / len(of_chains))
        self.log_integral = self._solve(math.log(len(of_proposal) / self._worth))
        self.standard_error = math.inf
        if self._proposal.any():
            terms = self._chains / self._chains.mean(), self._proposal / self._proposal.mean()
            self.standard_error = self._error(*terms)

    def mean(self, at_chains: Floats, at_proposal: Floats) -> tuple[float, float]:
        """A function's posterior mean and its standard error, from its values at all the draws."""
        chains, proposal = self._worth * (1 - self._chains), len(self._proposal) * self._proposal
        total = chains.mean() + proposal.mean()
        mean = ((chains * at_chains).mean() + (proposal * at_proposal).mean()) / total
        error = self._error(chains * (at_chains - mean), proposal * (at_proposal - mean))
        return float(mean), error / float(total)

    def _solve(self, log_ratio: float) -> float:
        """ln of the integral, for c = integral·ratio. It keeps the terms of both means."""

        def gap(value: float) -> float:
            self._chains = expit(value + log_ratio - self._of_chains)
            self._proposal = expit(self._of_proposal - value - log_ratio)
            return float(self._chains.mean() - math.exp(log_ratio) * self._proposal.mean())

        top, low = self._of_proposal.max(), self._of_chains.min()
        if top == -np.inf:
            value = float(low)
        else:
            high = max(self._of_chains.max(), top)
            value = brentq(gap, min(low, top) - _FAR, high + _FAR, xtol=1e-5, maxiter=500)
        gap(value)
        return value

    def _error(self, chains: Floats, proposal: Floats) -> float:
        of_chains = self._dependence * chains.mean(axis=0).var(ddof=1) / chains.shape[1]
        return math.sqrt(of_chains + proposal.var(ddof=1) / len(proposal))


def persistence(values: Floats) -> Floats:
    """The share of the variance of (…, sweeps, chains) that lies between the chains.

    It is 1 over the number of independent draws that a chain is worth.
    """
    return values.mean(axis=-2).var(axis=-1) / np.maximum(values.var(axis=(-2, -1)), 1e-300)
