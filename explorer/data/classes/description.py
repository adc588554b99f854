"""All that is worth knowing about one fit, gathered for the page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from explorer.data.classes.checks import PairResidual, pair_residuals
from explorer.data.classes.choice import ClassScores, class_scores
from explorer.data.classes.intervals import Intervals, profile_intervals
from explorer.data.fitting.cases import ExpectedCounts, cells_of
from explorer.data.fitting.search import fit
from explorer.data.table import Table


@dataclass(frozen=True, eq=False)
class Description:
    scores: ClassScores
    cells: ExpectedCounts
    pairs: tuple[PairResidual, ...]
    intervals: Intervals | None = None


def description_in_stages(table: Table, classes: int, seed: int) -> Iterator[Description]:
    """Without the intervals, which take the longest, and then with them."""
    best = fit(table, classes=classes)
    found = Description(
        class_scores(table, best), cells_of(table, best), pair_residuals(table, best)
    )
    yield found
    yield replace(found, intervals=profile_intervals(table, best, seed=seed))


def two_and_three(table: Table) -> list[ClassScores]:
    """Enough to tell whether two classes are too few."""
    return [class_scores(table, fit(table, classes=classes)) for classes in (2, 3)]
