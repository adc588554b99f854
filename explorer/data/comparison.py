"""One class against two, under every score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from explorer.data.evidence.estimate import data_evidence
from explorer.data.fitting.search import fit
from explorer.data.progress import finished
from explorer.data.scores import (
    ADJUSTED,
    EVIDENCE,
    SHARED_LINKS,
    aic,
    bic,
    singular_bic,
    singular_penalty,
)
from explorer.data.table import Table, checked_binary


@dataclass(frozen=True)
class Score:
    """Both values are on the scale of ln I, so the larger wins. The error is the difference's."""

    name: str
    one_class: float
    two_classes: float
    kind: Literal["exact", "estimated", "asymptotic", "best found", "not converged"]
    standard_error: float = 0
    starts: tuple[int, int] | None = None  # of a search: those that reached its best, and all
    size: int | None = None  # the table's N

    @property
    def difference(self) -> float:
        """What the score makes of the ln Bayes factor of two classes over one."""
        return self.two_classes - self.one_class


def compare_classes(table: Table, seed: int = 0) -> tuple[Score, ...]:
    """The log-likelihood first and the log evidence last. Only hypotheses that n allows."""
    return finished(scores_in_stages(table, seed))


def scores_in_stages(table: Table, seed: int) -> Iterator[tuple[Score, ...]]:
    """The scores that need only the fit, and then the same with the log evidence."""
    n, size = checked_binary(table, "compare_classes").n, table.size
    best = fit(table)
    one, two = fit(table, []).log_likelihood, best.log_likelihood
    one_bic = bic(one, n, 0, size)
    adjusted = [
        Score(
            f"{ADJUSTED}, {name}", one_bic, two - singular_penalty(n, n, shared, size), "asymptotic"
        )
        for name, shared in SHARED_LINKS.items()
        if shared <= n
    ]
    singular = singular_bic(n, size, [(), tuple(range(n))], np.array([one, two]), np.zeros(2))
    unsized = (
        Score("Log-likelihood", one, two, best.kind, starts=(best.starts_at_best, best.starts)),
        Score("AIC", aic(one, n, 0), aic(two, n, n), "asymptotic"),
        Score("BIC", one_bic, bic(two, n, n, size), "asymptotic"),
        *adjusted,
        Score("Singular BIC", float(singular[0]), float(singular[1]), "asymptotic"),
    )
    quick = tuple(replace(score, size=size) for score in unsized)
    yield quick
    alone, linked = data_evidence(table, []), data_evidence(table, seed=seed)
    values = alone.log_evidence, linked.log_evidence
    yield *quick, Score(EVIDENCE, *values, linked.kind, linked.standard_error, size=size)


def comparison_frame(scores: tuple[Score, ...]) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (s.name, s.one_class, s.two_classes, s.difference, s.standard_error, s.kind)
            for s in scores
        ],
        columns=["score", "one class", "two classes", "difference", "standard error", "kind"],
    )
