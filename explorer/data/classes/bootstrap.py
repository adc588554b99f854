"""The bootstrap likelihood ratio test of K − 1 classes against K (McLachlan 1987)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.random import Generator

from explorer.arguments import checked_seed
from explorer.arrays import Floats
from explorer.data.fitting.search import Fit, checked_classes, fit
from explorer.data.table import MISSING, Table, checked_count, checked_table, distinct_rows

_TIE = 1e-4  # a simulated statistic this little below the table's still counts as reaching it
_MOST_PATTERNS = 10**6  # that a simulated table may have


@dataclass(frozen=True, eq=False)
class BootstrapTest:
    """`statistic` is twice the gain in ln L, and `simulated` the same for the replicates so far."""

    classes: int
    statistic: float
    simulated: Floats
    total: int

    @property
    def done(self) -> int:
        return len(self.simulated)

    @property
    def exceeding(self) -> int:
        return int((self.simulated >= self.statistic - _TIE).sum())

    @property
    def p_value(self) -> float:
        """The table counts as one more replicate, so this is never 0."""
        return (self.exceeding + 1) / (self.done + 1)

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.p_value * (1 - self.p_value) / (self.done + 1))


def bootstrap_test(
    table: Table, classes: int, replicates: int = 99, seed: int = 0
) -> Iterator[BootstrapTest]:
    """Yields the test before the first replicate and after each, so it can stop at any time.

    A replicate is drawn from the fit of one class less, and is searched as hard as the table was.
    """
    classes = checked_classes(classes, least=2)
    replicates = checked_count(replicates, "replicates", 1, 10_000)
    if min(checked_table(table).size, math.prod(table.levels)) > _MOST_PATTERNS:
        raise ValueError(
            f"The bootstrap needs at most {_MOST_PATTERNS:,} cases or possible patterns."
        )
    return _replicate(table, classes, replicates, np.random.default_rng(checked_seed(seed)))


def bootstrap_tests(table: Table, up_to: int, seed: int) -> Iterator[tuple[BootstrapTest, ...]]:
    """The tests of 2 to `up_to` classes. They take turns, so all have replicates at any stop."""
    runs = [islice(bootstrap_test(table, k, seed=seed), 1, None) for k in range(2, up_to + 1)]
    latest: dict[int, BootstrapTest] = {}
    while runs:
        if test := next(run := runs.pop(0), None):
            runs.append(run)
            latest[test.classes] = test
            yield tuple(latest.values())


def _replicate(table: Table, classes: int, total: int, rng: Generator) -> Iterator[BootstrapTest]:
    def tested(own: Table) -> tuple[Fit, float]:
        fewer, more = fit(own, classes=classes - 1), fit(own, classes=classes)
        return fewer, max(2 * (more.log_likelihood - fewer.log_likelihood), 0)

    (null, statistic), simulated = tested(table), []
    yield BootstrapTest(classes, statistic, np.empty(0), total)
    for _ in range(total):
        simulated.append(tested(simulated_like(table, null, rng))[1])
        yield BootstrapTest(classes, statistic, np.array(simulated), total)


def simulated_like(table: Table, truth: Fit, rng: Generator) -> Table:
    """As many cases, with the same answers missing, drawn from a fit.

    Groups of cases are split among the classes and then feature by feature, so N does not matter.
    """
    rows, places = distinct_rows(np.minimum(table.patterns, 0))
    dealt = rng.multinomial(np.bincount(places, table.counts).astype(np.int64), truth.shares)
    group, classes = np.nonzero(dealt)
    rows, counts = rows[group], dealt[group, classes]
    for i in range(table.n):
        dealt = rng.multinomial(counts, np.array([own[i] for own in truth.profiles])[classes])
        group, values = np.nonzero(dealt)
        rows, counts, classes = rows[group], dealt[group, values], classes[group]
        rows[:, i] = np.where(rows[:, i] == MISSING, MISSING, values)
    return Table.from_rows(rows, counts, table.features, table.labels)
