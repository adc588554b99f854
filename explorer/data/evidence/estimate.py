"""The marginal likelihood of an observed table, under uniform priors."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from explorer.arguments import Links, checked_links, checked_seed, checked_tolerance
from explorer.data.evidence.exact import exact_log_evidence, is_small
from explorer.data.evidence.scouting import scouted_log_evidence
from explorer.data.fitting.search import checked_starts, maxima
from explorer.data.table import Table, checked_binary
from explorer.integral.proposal.blowup import BlownUpPosterior
from explorer.integral.unlinked import unlinked_evidence
from explorer.naive_bayes.likelihood.full_table import FullTable
from explorer.naive_bayes.likelihood.patterns import Likelihood

Method = Literal["exact", "blow-up", "mixture"]

# These affect the answer.
TOLERANCE = 0.0075
_BLOW_UP_TO = 4  # features. On sparser tables of real counts, its estimates run low.
_NEEDS = {
    "exact": "a table with few enough cases to sum over their classes",
    "blow-up": f"at most {_BLOW_UP_TO} linked features, no empty cell and no missing answer",
}


@dataclass(frozen=True)
class DataEvidence:
    """ln I of a table, and the method that gave it. An exact value has an error of 0.

    `converged` is False if the work allowed ran out before the tolerance was met. The true error
    can then be well above the stated one.
    """

    log_evidence: float
    standard_error: float
    method: Method
    converged: bool

    @property
    def kind(self) -> Literal["exact", "estimated", "not converged"]:
        if self.method == "exact":
            return "exact"
        return "estimated" if self.converged else "not converged"


def data_evidence(
    table: Table,
    links: Links = None,
    seed: int = 0,
    tolerance: float = TOLERANCE,
    method: Method | None = None,
    starts: int | None = None,
) -> DataEvidence:
    """ln I of the model with these links; `links=[]` is one class.

    By default a small table gets the "exact" sum, and any other the "mixture". A `method` that does
    not suit the table is refused. Sampling starts from the peaks that `starts` find, as in `fit`,
    and goes on until the error is below `tolerance`, or for about a minute.
    """
    linked = checked_links(links, checked_binary(table, "data_evidence").n)
    tolerance, seed = checked_tolerance(tolerance), checked_seed(seed)
    starts, suitable = checked_starts(starts), suitable_methods(table, linked)
    if method is not None and method not in get_args(Method):
        raise ValueError(f"method must be one of {get_args(Method)} or None, not {method!r}.")
    if method is not None and method not in suitable:
        raise ValueError(f"method={method!r} needs {_NEEDS[method]}. Use method='mixture'.")
    alone = _unlinked_log_evidence(table, linked)
    if (part := _linked_part(table, linked)) is None:
        return DataEvidence(alone, 0.0, "exact", True)
    method = method or ("exact" if "exact" in suitable else "mixture")
    value, error, converged = _linked_evidence(part, method, tolerance, seed, starts)
    return DataEvidence(alone + float(value), float(error), method, bool(converged))


def suitable_methods(table: Table, links: tuple[int, ...]) -> list[Method]:
    """The methods that can integrate this model. For a rough value, the first is the quickest."""
    if (part := _linked_part(table, links)) is None:
        return list(get_args(Method))
    is_full = not part.has_missing and len(part.counts) == 2**part.n
    suits = {"exact": is_small(part), "blow-up": is_full and part.n <= _BLOW_UP_TO, "mixture": True}
    return [method for method in get_args(Method) if suits[method]]


def _unlinked_log_evidence(table: Table, links: tuple[int, ...]) -> float:
    """Each feature without a link is a factor (Eq. 50), with its own number of answers."""
    ones, zeros = (np.delete(table.answers(value), links) for value in (1, 0))
    factors = (unlinked_evidence(k / n, np.array([n])) for k, n in zip(ones, ones + zeros) if n)
    return float(sum(factor.log_evidence[0] for factor in factors))


def _linked_part(table: Table, links: tuple[int, ...]) -> Table | None:
    """The table of the linked features, or None if they have no answer to integrate over."""
    return table.marginal(links) if (table.patterns[:, list(links)] >= 0).any() else None


def _linked_evidence(
    table: Table, method: Method, tolerance: float, seed: int, starts: int | None
) -> tuple[float, float, bool]:
    """With every feature linked: ln I, its standard error, and whether it converged."""
    if method == "exact":
        return exact_log_evidence(table), 0, True
    likelihood, rng = Likelihood(table.patterns, table.counts), np.random.default_rng(seed)
    peaks, values = maxima(likelihood, starts)
    if method == "mixture":
        return scouted_log_evidence(likelihood, peaks, values, tolerance, rng)
    shares, sizes = FullTable(table.counts / table.size), np.array([float(table.size)])
    found = BlownUpPosterior(shares, sizes, peaks[:, values.argmax()]).integrate(tolerance, rng)
    return values.max() + found.log_integral[0], found.standard_error[0], found.converged[0]
