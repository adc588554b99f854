"""A fit set against the patterns and rows that it came from."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import logsumexp, softmax

from explorer.arrays import Floats, Integers, blocks
from explorer.data.fitting.search import Fit, check_fit_of
from explorer.data.table import MISSING, Patterns, Table, all_patterns, distinct_rows
from explorer.naive_bayes.likelihood.classes import Likelihood

# These affect only what is shown: patterns up to so many complete ones, and so many in all.
_ALL_CELLS_UP_TO, _MOST_CELLS = 1024, 2000


@dataclass(frozen=True, eq=False)
class ExpectedCounts:
    """Patterns such as (no, ?, yes) with their counts. Empty cells are listed too.

    An incomplete pattern is expected among the cases that left out the same features, which takes
    the gaps to be independent of the answers. Patterns that are too many to show have no names.
    """

    patterns: tuple[str, ...]
    observed: Integers
    expected: Floats
    deviance: float
    of_pairs: bool = False  # the cells are pairs of features, with the cases that gave 1 to both


def cells_of(table: Table, fit: Fit) -> ExpectedCounts:
    """The patterns, or pairs of features where the patterns are too many to judge."""
    cells = observed_and_expected(table, fit)
    if cells.patterns:
        return cells
    pairs = combinations(range(table.n), 2)
    names = tuple(f"{table.event(i)} and {table.event(j)}" for i, j in pairs)
    observed, expected = np.transpose([(o[1, 1], e[1, 1]) for o, e in pair_tables(table, fit)])
    return ExpectedCounts(names, observed.astype(int), expected, cells.deviance, True)


def observed_and_expected(table: Table, fit: Fit) -> ExpectedCounts:
    patterns, observed = table.patterns, table.counts
    is_narrow = math.prod(table.levels) <= _ALL_CELLS_UP_TO
    if is_narrow and (patterns != MISSING).all(axis=1).any():
        patterns, places = distinct_rows(np.vstack([patterns, all_patterns(table.levels)]))
        observed = np.zeros(len(patterns), dtype=int)
        observed[places[: len(table.counts)]] = table.counts
    expected = np.exp(_log_expected(patterns, observed, fit))
    shown = patterns.tolist() if is_narrow and len(patterns) <= _MOST_CELLS else []
    names = tuple(f"({', '.join(table.code(i, a) for i, a in enumerate(row))})" for row in shown)
    return ExpectedCounts(names, observed, expected, deviance(table, fit))


def deviance(table: Table, fit: Fit) -> float:
    """G² = 2 Σ observed · ln(observed / expected)."""
    log_ratios = np.log(table.counts) - _log_expected(table.patterns, table.counts, fit)
    return max(float(2 * table.counts @ log_ratios), 0.0)


def free_cells(table: Table) -> int:
    """The cells less 1, for each set of features that some case answered."""
    answered = distinct_rows(np.minimum(table.patterns, 0))[0] == 0
    return sum(math.prod(own) - 1 for own in np.where(answered, table.levels, 1).tolist())


def pair_tables(table: Table, fit: Fit) -> Iterator[tuple[Floats, Floats]]:
    """Each pair's observed and expected two-way table, over the cases that answered both."""
    likelihood, point = Likelihood(table.patterns, table.counts, 1, table.levels), fit.point
    observed = np.zeros((len(point), len(point)))
    for rows in blocks(len(table.counts), len(point)):
        indicators = likelihood.indicators(rows)
        observed += (indicators.T * table.counts[rows]) @ indicators
    chances = (point * point[-1]) @ point.T
    for pair in combinations(map(slice, likelihood.edges, likelihood.edges[1:]), 2):
        yield observed[pair], observed[pair].sum() * chances[pair]


def memberships(table: Table, fit: Fit) -> Floats:
    """P(class | answers) as (patterns, K)."""
    return softmax(_log_joints(table.patterns, fit), axis=1)


def class_probabilities(table: Table, fit: Fit) -> Floats:
    """(rows read, K), with NaN for a row that was left out. Without rows, for each pattern."""
    check_fit_of(table, fit)
    by_pattern = memberships(table, fit)
    if table.report is None:
        return by_pattern
    return np.vstack([by_pattern, np.full(fit.classes, np.nan)])[table.report.row_patterns]


def class_columns(fit: Fit) -> tuple[str, ...]:
    return tuple(f"P(class {k + 1})" for k in range(fit.classes))


def class_frame(table: Table, fit: Fit) -> pd.DataFrame:
    """For a table that came as counts: each pattern with its count and class probabilities."""
    # MISSING is −1, and so picks the gap at the end.
    codes = [np.array([*labels, ""])[own] for labels, own in zip(table.labels, table.patterns.T)]
    answers = pd.DataFrame(dict(zip(table.features, codes)))
    classes = pd.DataFrame(memberships(table, fit), columns=class_columns(fit))
    return pd.concat([pd.DataFrame({"count": table.counts}), answers, classes], axis=1)


def _log_expected(patterns: Patterns, observed: Integers, fit: Fit) -> Floats:
    _, gaps = distinct_rows(np.minimum(patterns, 0))
    return logsumexp(_log_joints(patterns, fit), axis=1) + np.log(np.bincount(gaps, observed))[gaps]


def _log_joints(patterns: Patterns, fit: Fit) -> Floats:
    likelihood = Likelihood(patterns, np.ones(len(patterns)), fit.classes, fit.levels)
    return likelihood.log_joints(fit.point)
