"""The bridge between draws of a posterior and draws of a proposal (Meng & Wong 1996).

With w = unnormalised posterior / proposal, and any c > 0,

    integral = c · E_proposal[w/(w + c)] / E_posterior[c/(w + c)].

Both terms are bounded. So mass that the proposal misses is still counted, by the chains that visit
it, and does not hide in rare large weights.
"""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from explorer.arrays import Floats

_FAR = 50  # a log weight this far from ln c has a term of 0 or 1


def bridge(of_chains: Floats, of_proposal: Floats) -> tuple[float, float]:
    """ln of the integral and its standard error, from the log weights of both kinds of draws.

    `of_chains` is (sweeps, chains). Its error comes from the spread between the chains.
    """
    if (top := of_proposal.max()) == -np.inf:
        return float(of_chains.min()), np.inf
    low, high = min(of_chains.min(), top) - _FAR, max(of_chains.max(), top) + _FAR

    def solve(log_odds: float) -> tuple[float, Floats, Floats]:
        def terms(value: float) -> tuple[Floats, Floats]:
            return expit(value + log_odds - of_chains), expit(of_proposal - value - log_odds)

        def gap(value: float) -> float:
            chains, proposal = terms(value)
            return float(chains.mean() - np.exp(log_odds) * proposal.mean())

        value = brentq(gap, low, high, xtol=1e-5)
        return value, *terms(value)

    # The best c is the integral times the ratio of the numbers of independent draws.
    _, chains, _ = solve(0)
    worth = of_chains.shape[1] / max(persistence(chains), 1 / len(chains))
    value, chains, proposal = solve(np.log(len(of_proposal) / worth))
    return value, float(np.hypot(_relative_error(chains.mean(axis=0)), _relative_error(proposal)))


def persistence(values: Floats) -> Floats:
    """The share of the variance of (…, sweeps, chains) that lies between the chains.

    It is 1 over the number of independent draws that a chain is worth.
    """
    return values.mean(axis=-2).var(axis=-1) / np.maximum(values.var(axis=(-2, -1)), 1e-300)


def _relative_error(terms: Floats) -> float:
    return float(terms.std(ddof=1) / np.sqrt(len(terms)) / terms.mean()) if terms.any() else np.inf
