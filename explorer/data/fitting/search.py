"""The maximum-likelihood fit of a table, and what to watch out for in it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import xlogy

from explorer.arguments import Links, checked_links
from explorer.arrays import Floats
from explorer.data.fitting.climbing import EDGE, climb
from explorer.data.fitting.starts import shaken, starting_points
from explorer.data.table import Table, checked_binary, checked_count
from explorer.naive_bayes import model, theorems
from explorer.naive_bayes.likelihood.patterns import Likelihood
from explorer.naive_bayes.likelihood.two_classes import split, swapped

# These affect the answer. Wide tables have more local maxima, but each start costs more.
_LEAST_STARTS, _STARTS, _WIDE_STARTS, _NARROW_UP_TO = 8, 96, 256, 10  # the last in features
_MOST_PRODUCTS, _MOST_PATTERNS = 1e10, 1.5e6  # in one Newton step of all the starts
_EIGEN_COST = 20  # the products that a d × d eigenproblem takes, over d³
_SAME_DECIMALS = 3  # log-likelihoods that agree this far count as one maximum
_SAME_VALUE = 10.0**-_SAME_DECIMALS
_CONVINCING = 0.1  # with a smaller share of the starts at the best value, there are restarts:
_RESTARTS, _RESTART_SHARE = 2, 1 / 4  # so many rounds, each with this share of the starts
_NEGLIGIBLE = 1e-6  # a gain over one class, or a number of cases, that is reported as 0
# These affect only the flags.
_COINCIDING = 0.01  # the largest |a − b|
_FEW_CASES = 2  # in the smaller class
_COUNTED_UP_TO = 24  # features, for which the number of empty cells is written out


@dataclass(frozen=True)
class Flag:
    kind: Literal[
        "border", "coinciding", "dummies", "empty class", "empty cells", "unidentified", "one start"
    ]
    message: str


@dataclass(frozen=True)
class Fit:
    """a_i = P(X_i = 1 | c1), b_i = P(X_i = 1 | c2) and t = P(c1) ≥ ½. One class has t = 1."""

    links: tuple[int, ...]
    a: tuple[float, ...]
    b: tuple[float, ...]
    t: float
    log_likelihood: float
    starts: int
    starts_at_best: int
    flags: tuple[Flag, ...]

    @property
    def dimension(self) -> int:
        return theorems.dimension(len(self.a), len(self.links))

    @property
    def kind(self) -> Literal["exact", "best found"]:
        """Only the fit of one class has a closed form. A search can miss the highest peak."""
        return "best found" if len(self.links) > 1 else "exact"

    def as_model(self) -> model.NaiveBayes:
        """For up to 10 features."""
        return model.NaiveBayes(self.a, self.b, self.t)


def fit(table: Table, links: Links = None, starts: int | None = None) -> Fit:
    """The best of many starts, which are the same on every run. `links=[]` is one class."""
    linked = checked_links(links, checked_binary(table, "fit").n)
    starts = checked_starts(starts)
    ones, zeros = table.answers(1), table.answers(0)
    means = np.divide(ones, ones + zeros, out=np.full(table.n, 0.5), where=ones + zeros > 0)
    alone = separate_log_likelihoods(table)
    a, b, t = means.copy(), means.copy(), 1.0
    gains = np.zeros(1)
    if len(linked) > 1:
        part = table.marginal(linked)
        peaks, values = maxima(Likelihood(part.patterns, part.counts), starts)
        parameters = peaks[:, values.argmax()]
        gains = np.maximum(values - alone[list(linked)].sum(), 0)
        if gains.max() > _NEGLIGIBLE:
            parameters = swapped(parameters) if parameters[-1] < 0.5 else parameters
            t = float(parameters[-1])
            # EDGE keeps logarithms finite, and stands for the border itself.
            margin = max(2 * EDGE, _NEGLIGIBLE / table.size)
            on_border = np.minimum(parameters, 1 - parameters) < margin
            parameters = np.where(on_border, parameters.round(), parameters)
            a[list(linked)], b[list(linked)], _ = split(parameters)
    at_best = int((gains > gains.max() - _SAME_VALUE).sum())
    flags = _flags(table, linked, a, b, t, lone=at_best == 1 < len(gains))
    value = float(alone.sum() + gains.max())
    return Fit(linked, tuple(a.tolist()), tuple(b.tolist()), t, value, len(gains), at_best, flags)


def separate_log_likelihoods(table: Table) -> Floats:
    """Each feature's best log-likelihood on its own. They add up to that of one class."""
    ones, zeros = table.answers(1), table.answers(0)
    answered = np.maximum(ones + zeros, 1)
    return xlogy(ones, ones / answered) + xlogy(zeros, zeros / answered)


def checked_starts(starts: int | None) -> int | None:
    return None if starts is None else checked_count(starts, "starts", 1, 10_000)


def maxima(likelihood: Likelihood, starts: int | None = None) -> tuple[Floats, Floats]:
    """Where each start ended, and its log-likelihood there. By default, as many as affordable."""
    patterns, d = likelihood.design.shape
    affordable = min(
        _MOST_PRODUCTS / (d**2 * (patterns + _EIGEN_COST * d)), _MOST_PATTERNS / patterns
    )
    most = _STARTS if likelihood.n <= _NARROW_UP_TO else _WIDE_STARTS
    number = starts or int(np.clip(affordable, _LEAST_STARTS, most))
    peaks, values = climb(likelihood, starting_points(likelihood, number)[..., 0])
    if starts is None and (values > values.max() - _SAME_VALUE).mean() < _CONVINCING:
        # Few starts agree, so higher peaks may lie near the best. A find replaces the worst.
        rng = np.random.default_rng(0)
        for _ in range(_RESTARTS):
            _, highest = np.unique(-values.round(_SAME_DECIMALS), return_index=True)
            nearby = shaken(peaks[:, highest], int(_RESTART_SHARE * number), rng)
            near, reached = climb(likelihood, nearby)
            if reached.max() > values.max() + _SAME_VALUE:
                worst = values.argmin()
                peaks[:, worst], values[worst] = near[:, reached.argmax()], reached.max()
    return peaks, values


def _flags(
    table: Table, links: tuple[int, ...], a: Floats, b: Floats, t: float, lone: bool
) -> tuple[Flag, ...]:
    flags = [Flag("dummies", text) for text in (table.report.warnings if table.report else ())]
    if border := np.flatnonzero((a % 1 == 0) | (b % 1 == 0)).tolist():
        names = ", ".join(table.features[i] for i in border)
        message = f"A probability is estimated at 0 or 1 for {names}: the fit is on the border."
        flags.append(Flag("border", message))
    if links and np.abs(a - b).max() < _COINCIDING:
        message = f"The classes coincide: no probability differs by as much as {_COINCIDING}."
        flags.append(Flag("coinciding", message))
    if links and (smaller := (1 - t) * table.size) < _FEW_CASES:
        message = f"The second class is all but empty: it holds {smaller:.2g} of the cases."
        flags.append(Flag("empty class", message))
    if 0 < len(links) < 3:
        message = "With fewer than three links, other parameters fit exactly as well as these."
        flags.append(Flag("unidentified", message))
    if lone:
        flags.append(Flag("one start", "Only one start reached this fit, so a better may exist."))
    if empty := 2**table.n - int((table.patterns >= 0).all(axis=1).sum()):
        number = f"{empty:,} of the {2**table.n:,}" if table.n <= _COUNTED_UP_TO else "Most"
        message = (
            f"{number} complete patterns were never observed, "
            "while the theorems assume that every pattern occurs."
        )
        flags.append(Flag("empty cells", message))
    return tuple(flags)
