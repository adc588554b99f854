"""A fit set against the patterns and rows that it came from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, xlogy

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.data.fitting import Fit
from explorer.data.fitting import fit as best_fit
from explorer.data.table import MISSING, Patterns, Table, distinct_rows

_ALL_CELLS_UP_TO = 10
_MOST_CELLS = 2000


@dataclass(frozen=True, eq=False)
class Cells:
    """Patterns such as 01?1 with their counts. Up to 10 features, empty cells are listed too.

    An incomplete pattern is expected among the cases that left out the same features, which takes
    the gaps to be independent of the answers.
    """

    patterns: tuple[str, ...]
    observed: Integers
    expected: Floats
    deviance: float  # G² = 2 Σ observed · ln(observed / expected)
    of_pairs: bool = False  # the cells are pairs of features, with the cases that gave 1 to both


def fit_with_cells(table: Table) -> tuple[Fit, Cells]:
    """The two-class fit and its cells: pairs of features, where patterns are too many to judge."""
    best = best_fit(table)
    cells = observed_and_expected(table, best)
    if table.n <= _ALL_CELLS_UP_TO and len(cells.patterns) <= _MOST_CELLS:
        return best, cells
    ones, answered = table.patterns == 1, table.patterns != MISSING
    both_one, both_answered = (
        (has.T * table.counts.astype(float)) @ has for has in (ones, answered)
    )
    chance = best.t * np.outer(best.a, best.a) + (1 - best.t) * np.outer(best.b, best.b)
    pairs = np.triu_indices(table.n, 1)
    names = tuple(f"{table.features[i]} and {table.features[j]}" for i, j in zip(*pairs))
    observed, expected = both_one[pairs].astype(int), (both_answered * chance)[pairs]
    return best, Cells(names, observed, expected, cells.deviance, of_pairs=True)


def observed_and_expected(table: Table, fit: Fit) -> Cells:
    patterns, observed = table.patterns, table.counts
    if table.n <= _ALL_CELLS_UP_TO and (patterns != MISSING).all(axis=1).any():
        patterns, places = distinct_rows(np.vstack([patterns, binary_patterns(table.n)]))
        observed = np.zeros(len(patterns), dtype=int)
        observed[places[: len(table.counts)]] = table.counts
    _, gaps = distinct_rows((patterns == MISSING).view(np.int8))
    expected: Floats = np.exp(np.logaddexp(*_log_joints(patterns, fit)))
    expected *= np.bincount(gaps, observed)[gaps]
    letters = np.ascontiguousarray(np.array([b"0", b"1", b"?"])[patterns])
    names = tuple(name.decode() for name in letters.view(f"S{table.n}").ravel())
    deviance = 2 * (xlogy(observed, observed) - xlogy(observed, expected)).sum()
    return Cells(names, observed, expected, float(deviance))


def class_probabilities(table: Table, fit: Fit) -> Floats:
    """P(c1 | answers) for each row read, NaN if it was left out. Without rows, for each pattern."""
    first, second = _log_joints(table.patterns, fit)
    by_pattern = expit(first - second)
    if table.report is None:
        return by_pattern
    return np.append(by_pattern, np.nan)[table.report.row_patterns]


def class_frame(table: Table, fit: Fit) -> pd.DataFrame:
    """The coded answers and class probabilities, in the order of `class_probabilities`."""
    if table.report is None:
        label, rows = {"count": table.counts}, table.patterns
    else:
        unanswered = np.full((1, table.n), MISSING, dtype=np.int8)
        label = {"line": table.report.row_lines}
        rows = np.vstack([table.patterns, unanswered])[table.report.row_patterns]
    answers = pd.DataFrame(rows, columns=table.features, dtype="Int8").mask(rows == MISSING)
    first = class_probabilities(table, fit)
    classes = pd.DataFrame({"P(class 1)": first, "P(class 2)": 1 - first})
    return pd.concat([pd.DataFrame(label), answers, classes], axis=1)


def _log_joints(patterns: Patterns, fit: Fit) -> tuple[Floats, Floats]:
    """ln P(x, c1) and ln P(x, c2), which may be −∞ for a fit on the border."""

    def log_joint(share: float, means: tuple[float, ...]) -> Floats:
        total = np.full(len(patterns), np.log(share))
        for answers, mean in zip(patterns.T, means):
            total += np.log([1 - mean, mean, 1])[answers]  # MISSING picks the last
        return total

    with np.errstate(divide="ignore"):
        return log_joint(fit.t, fit.a), log_joint(1 - fit.t, fit.b)
