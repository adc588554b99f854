"""The maximum-likelihood fit of a table, and what to watch out for in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, Literal

import numpy as np
from scipy.special import xlogy

from explorer.arguments import Links, checked_links
from explorer.arrays import Floats
from explorer.data.fitting.identity import is_identified
from explorer.data.fitting.peaks import SEVERAL, highest_peaks
from explorer.data.table import Table, checked_count, checked_table
from explorer.naive_bayes import model
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.text import short_labels

MAX_CLASSES = 8
# This affects the answer: a gain over one class, or a number of cases, that is reported as 0.
_NEGLIGIBLE = 1e-6
# These affect only the flags.
_COINCIDING = 0.01  # the largest difference between two classes' probabilities
_FEW_CASES = 2  # in a class
_COUNTED_UP_TO = 2**24  # cells, for which the number of empty ones is written out


@dataclass(frozen=True)
class Flag:
    kind: Literal[
        "border",
        "coinciding",
        "dummies",
        "empty class",
        "empty cells",
        "unidentified",
        "few starts",
    ]
    message: str


@dataclass(frozen=True)
class Fit:
    """The classes by falling share. profiles[k][i][v] = P(X_i = v | class k).

    With binary features and up to two classes, a_i = P(X_i = 1 | c1), b_i = P(X_i = 1 | c2) and
    t = P(c1) ≥ ½. One class has a = b and t = 1.
    """

    links: tuple[int, ...]
    shares: tuple[float, ...]
    profiles: tuple[tuple[tuple[float, ...], ...], ...]
    log_likelihood: float
    starts: int
    starts_at_best: int
    flags: tuple[Flag, ...]

    @property
    def classes(self) -> int:
        return len(self.shares)

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(map(len, self.profiles[0]))

    @property
    def dimension(self) -> int:
        linked = sum(self.levels[i] - 1 for i in self.links)
        return sum(self.levels) - len(self.levels) + (self.classes - 1) * (linked + 1)

    @property
    def kind(self) -> Literal["exact", "best found"]:
        """Only the fit of one class has a closed form. A search can miss the highest peak."""
        return "best found" if len(self.links) > 1 else "exact"

    @property
    def a(self) -> tuple[float, ...]:
        return self._ones(0)

    @property
    def b(self) -> tuple[float, ...]:
        return self._ones(-1)

    @property
    def t(self) -> float:
        return self.shares[0]

    @property
    def point(self) -> Floats:
        """As the likelihood takes it: (cells + 1, K)."""
        return np.vstack(
            [np.transpose([np.concatenate(own) for own in self.profiles]), self.shares]
        )

    def as_model(self) -> model.NaiveBayes:
        """For up to 10 features."""
        return model.NaiveBayes(self.a, self.b, self.t)

    def _ones(self, k: int) -> tuple[float, ...]:
        check_two_binary(self.classes, self.levels)
        return tuple(values[1] for values in self.profiles[k])


def fit(table: Table, links: Links = None, starts: int | None = None, *, classes: int = 2) -> Fit:
    """The best of many starts, which are the same on every run. `links=[]` is one class too."""
    linked = checked_links(links, checked_table(table).n)
    classes, starts = checked_classes(classes), checked_starts(starts)
    linked, classes = (linked, classes) if linked and classes > 1 else ((), 1)
    means = [own / own.sum() if own.any() else own + 1 / len(own) for own in value_counts(table)]
    profiles, shares = [np.tile(own, (classes, 1)) for own in means], np.eye(classes)[0]
    alone, gain, tried, at_best = separate_log_likelihoods(table), 0.0, 1, 1
    if len(linked) > 1 and (table.patterns[:, list(linked)] >= 0).any():
        part = table.marginal(linked)
        likelihood = Likelihood(part.patterns, part.counts, classes, part.levels)
        peaks = highest_peaks(likelihood, starts)
        gain = max(peaks.values[0] - alone[list(linked)].sum(), 0)
        tried, at_best = peaks.starts, peaks.starts_at_best
        if gain > _NEGLIGIBLE:
            best = peaks.points[:, np.argsort(-peaks.points[-1, :, 0], kind="stable"), :1]
            best = likelihood.normalised(best * (best > _NEGLIGIBLE / table.size))[..., 0]
            shares = best[-1]
            for i, own in zip(linked, np.split(best[:-1], likelihood.edges[1:-1])):
                profiles[i] = own.T
    by_class = tuple(tuple(tuple(own[k].tolist()) for own in profiles) for k in range(classes))
    value = float(alone.sum() + gain)
    found = Fit(linked, tuple(shares.tolist()), by_class, value, tried, at_best, ())
    return replace(found, flags=_flags(table, found))


def value_counts(table: Table) -> list[Floats]:
    """For each feature, how many cases gave each of its values."""
    return [
        np.bincount(answers + 1, table.counts, many + 1)[1:].astype(float)
        for answers, many in zip(table.patterns.T, table.levels)
    ]


def separate_log_likelihoods(table: Table) -> Floats:
    """Each feature's best log-likelihood on its own. They add up to that of one class."""
    return np.array([xlogy(own, own / max(own.sum(), 1)).sum() for own in value_counts(table)])


def checked_starts(starts: int | None) -> int | None:
    return None if starts is None else checked_count(starts, "starts", 1, 10_000)


def checked_classes(classes: Any, name: str = "classes", least: int = 1) -> int:
    return checked_count(classes, name, least, MAX_CLASSES)


def check_two_binary(classes: int, levels: Sequence[int]) -> None:
    if classes > 2 or max(levels) > 2:
        raise ValueError("a and b need up to two classes and binary features. Use .profiles.")


def check_fit_of(table: Table, fit: Any) -> None:
    if not isinstance(fit, Fit) or fit.levels != checked_table(table).levels:
        raise ValueError("fit must be the result of fit() for this table.")


def _flags(table: Table, fit: Fit) -> tuple[Flag, ...]:
    flags = [Flag("dummies", text) for text in (table.report.warnings if table.report else ())]
    border = [i for i in range(table.n) if any(0 in own[i] for own in fit.profiles)]
    if border:
        labels = short_labels(table.features, 30)
        names = ", ".join(labels[i] for i in border)
        message = f"A probability is estimated at 0 or 1 for {names}: the fit is on the border."
        flags.append(Flag("border", message))
    cells = fit.point[:-1]
    for k, other in combinations(range(fit.classes), 2):
        if np.abs(cells[:, k] - cells[:, other]).max() < _COINCIDING:
            message = (
                f"Classes {k + 1} and {other + 1} coincide: "
                f"no probability differs by as much as {_COINCIDING}."
            )
            flags.append(Flag("coinciding", message))
            break
    if small := [k for k in range(1, fit.classes) if fit.shares[k] * table.size < _FEW_CASES]:
        names = ", ".join(str(k + 1) for k in small)
        cases = f"{sum(fit.shares[k] for k in small) * table.size:.2g} of the cases"
        words = ("Class", "is", "it holds") if len(small) == 1 else ("Classes", "are", "they hold")
        message = f"{words[0]} {names} {words[1]} all but empty: {words[2]} {cases}."
        flags.append(Flag("empty class", message))
    if not is_identified(tuple(table.levels[i] for i in fit.links), fit.classes):
        message = (
            f"These features cannot identify {fit.classes} classes: "
            "other parameters fit exactly as well as these."
        )
        flags.append(Flag("unidentified", message))
    if fit.starts_at_best < min(SEVERAL, fit.starts / 4):
        message = f"Only {fit.starts_at_best} of {fit.starts:,} starts reached this fit"
        flags.append(Flag("few starts", f"{message}, so a better may exist."))
    patterns = math.prod(table.levels)
    if empty := patterns - int((table.patterns >= 0).all(axis=1).sum()):
        number = f"{empty:,} of the {patterns:,}" if patterns <= _COUNTED_UP_TO else "Most"
        message = (
            f"{number} complete patterns were never observed, "
            "while the theorems assume that every pattern occurs."
        )
        flags.append(Flag("empty cells", message))
    return tuple(flags)
