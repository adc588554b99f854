"""The marginal likelihood of an observed table, under uniform priors."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.random import Generator
from scipy.special import digamma, gammaln, xlogy

from explorer.arguments import Links, checked_links, checked_number, checked_seed, checked_tolerance
from explorer.arrays import Floats
from explorer.data.evidence.bridging import MAX_PARAMETERS, bridged
from explorer.data.evidence.chains import Chains
from explorer.data.evidence.exact import exact_log_evidence, is_small
from explorer.data.fitting.peaks import Peaks, highest_peaks
from explorer.data.fitting.search import checked_classes, checked_starts, value_counts
from explorer.data.table import Table, checked_table
from explorer.integral import proposal
from explorer.integral.unlinked import stirling_remainder
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.two_classes import as_parameters

Method = Literal["exact", "blow-up", "bridge"]

# These affect the answer.
# The errors to aim at, and those that will do after a few seconds: for two classes, and for more.
_OF_TWO, _OF_MORE = (0.0075, 0.04), (0.04, 0.05)
_BLOW_UP_TO = 4  # features. On sparser tables of real counts, its estimates run low.
_STARTS = 64  # of the search for the peaks that sampling begins from
_LOSS_CHAINS, _LOSS_BURN_IN, _LOSS_SWEEPS = 128, 4, 20  # for the mean loss beside an exact sum
_LEAST_BETA = 1e-12
_NEEDS = {
    "exact": "two classes, beta=1, and few enough cases to sum over their classes",
    "blow-up": (
        f"two classes, at most {_BLOW_UP_TO} linked features, all binary, "
        "no empty cell and no missing answer"
    ),
}


@dataclass(frozen=True)
class DataEvidence:
    """ln ∫ L^β dμ, and the method that gave it. An exact value has an error of 0.

    `converged` is False if the work allowed ran out before the tolerance was met and the chains
    agreed. The true error can then be well above the stated one. `mean_loss` is the mean of −ln L
    under the posterior at β.
    """

    log_evidence: float
    standard_error: float
    method: Method
    converged: bool
    mean_loss: float
    loss_error: float

    @property
    def kind(self) -> Literal["exact", "estimated", "not converged"]:
        if self.method == "exact":
            return "exact"
        return "estimated" if self.converged else "not converged"


def data_evidence(
    table: Table,
    links: Links = None,
    seed: int = 0,
    tolerance: float | None = None,
    method: Method | None = None,
    starts: int | None = None,
    *,
    classes: int = 2,
    beta: float = 1,
) -> DataEvidence:
    """ln I of so many classes with these links, or ln ∫ L^β dμ. `links=[]` is one class too.

    By default a small table gets the "exact" sum, and any other the "bridge". A `method` that does
    not suit the table is refused. Sampling starts from the prior and from the peaks that `starts`
    find, and goes on until the error is below `tolerance`, or for about half a minute. By default
    that is 0.0075 for two classes and 0.04 for more, or after a few seconds 0.04 and 0.05.
    """
    linked = checked_links(links, checked_table(table).n)
    classes, beta, starts = checked_classes(classes), checked_beta(beta), checked_starts(starts)
    tolerances = _OF_TWO if classes == 2 else _OF_MORE
    if tolerance is not None:
        tolerances = checked_tolerance(tolerance), float(tolerance)
    rng = np.random.default_rng(checked_seed(seed))
    linked = linked if classes > 1 else ()
    suitable = suitable_methods(table, linked, classes, beta)
    if method is not None and method not in get_args(Method):
        raise ValueError(f"method must be one of {get_args(Method)} or None, not {method!r}.")
    if method is not None and method not in suitable:
        raise ValueError(f"method={method!r} needs {_NEEDS[method]}. Use method='bridge'.")
    alone = [counts for i, counts in enumerate(value_counts(table)) if i not in linked]
    value, loss = sum((_unlinked(beta * counts) for counts in alone), np.zeros(2)).tolist()
    if (part := _linked_part(table, linked)) is None:
        return DataEvidence(value, 0.0, "exact", True, loss / beta, 0.0)
    method = method or ("exact" if "exact" in suitable else "bridge")
    likelihood = Likelihood(part.patterns, beta * part.counts, classes, part.levels)
    found = _linked_evidence(likelihood, method, tolerances, starts, rng)
    return replace(
        found,
        log_evidence=value + found.log_evidence,
        mean_loss=(loss + found.mean_loss) / beta,
        loss_error=found.loss_error / beta,
    )


def suitable_methods(
    table: Table, links: tuple[int, ...], classes: int = 2, beta: float = 1
) -> list[Method]:
    """The methods that can integrate this model. For a rough value, the first is the quickest."""
    if (part := _linked_part(table, links)) is None:
        return list(get_args(Method))
    likelihood = Likelihood(part.patterns, part.counts, classes, part.levels)
    is_full = part.is_binary and not part.has_missing and len(part.counts) == 2**part.n
    suits = {
        "exact": classes == 2 and beta == 1 and is_small(likelihood),
        "blow-up": classes == 2 and is_full and part.n <= _BLOW_UP_TO,
        "bridge": True,
    }
    return [method for method in get_args(Method) if suits[method]]


def checked_beta(beta: Any) -> float:
    return checked_number(beta, "beta", _LEAST_BETA, 1)


def check_width(parameters: int) -> None:
    if parameters > MAX_PARAMETERS:
        raise ValueError(
            f"This model has {parameters:,} parameters, and the posterior can be sampled for up to "
            f"{MAX_PARAMETERS:,}. Take fewer classes or features."
        )


def peaks_to_sample(likelihood: Likelihood, starts: int | None = None) -> Peaks:
    return highest_peaks(likelihood, starts or _STARTS)


def _unlinked(counts: Floats) -> Floats:
    """ln I and the mean of −ln L for one feature by itself: a Dirichlet integral (Eq. 50).

    With n answers and L values it is (L − 1)!·∏ count! / (n + L − 1)!. Stirling's leading terms
    make the best log-likelihood, and taking them apart keeps the digits.
    """
    n, values = counts.sum(), len(counts)
    remainders = stirling_remainder(np.append(counts, n))[0]
    value = xlogy(counts, counts / (n or 1)).sum() + remainders[:-1].sum() - remainders[-1]
    value += gammaln(values) - np.log(n + np.arange(1, values)).sum()
    return np.array([value, counts @ (digamma(n + values) - digamma(counts + 1))])


def _linked_part(table: Table, links: tuple[int, ...]) -> Table | None:
    """The table of the linked features, or None if they have no answer to integrate over."""
    return table.marginal(links) if (table.patterns[:, list(links)] >= 0).any() else None


def _linked_evidence(
    likelihood: Likelihood,
    method: Method,
    tolerances: tuple[float, float],
    starts: int | None,
    rng: Generator,
) -> DataEvidence:
    if method == "exact":
        loss = _sampled_loss(likelihood, rng)
        return DataEvidence(exact_log_evidence(likelihood), 0.0, method, True, *loss)
    check_width(likelihood.dimension)
    peaks = peaks_to_sample(likelihood, starts)
    if method == "bridge":
        found = bridged(likelihood, peaks, tolerances, rng)
        value, error, converged = found.log_evidence, found.standard_error, found.converged
        return DataEvidence(value, error, method, converged, found.mean_loss, found.loss_error)
    size, best, top = likelihood.counts.sum(), peaks.points[..., 0], float(peaks.values[0])
    peak = as_parameters(best).clip(1e-12, 1 - 1e-12)
    posterior = proposal.BlownUpPosterior(likelihood.counts / size, np.array([size]), peak)
    own = posterior.integrate(tolerances[0], rng)
    value, error = top + own.log_integral.item(), own.standard_error.item()
    loss = own.mean_loss.item() - top, own.loss_error.item()
    return DataEvidence(value, error, method, own.converged.item(), *loss)


def _sampled_loss(likelihood: Likelihood, rng: Generator) -> tuple[float, float]:
    """The mean of −ln L for a small table, with the error that the chains' spread gives."""
    chains, by_chain = Chains(likelihood, _LOSS_CHAINS, rng), np.zeros(_LOSS_CHAINS)
    for done in range(-_LOSS_BURN_IN, _LOSS_SWEEPS):
        chains.sweep(tune=done < 0)
        by_chain -= (done >= 0) * chains.values / _LOSS_SWEEPS
    return float(by_chain.mean()), float(by_chain.std(ddof=1)) / math.sqrt(_LOSS_CHAINS)
