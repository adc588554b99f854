"""The effective penalty along a path to a singular point."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.integral.curve import evidence
from explorer.integral.record import SIZES
from explorer.naive_bayes.approach import DECADES, Path

_ROWS = 25


@dataclass(frozen=True)
class PenaltyMap:
    """Rows are shares of the distance `left`, down to 0; columns are SIZES. NaN is pending."""

    left: Floats
    effective_penalty: Floats
    error: Floats


def penalty_map(path: Path, class_prior: float) -> Iterator[PenaltyMap]:
    """Yields the map after each row, taking the rows from coarse to fine."""
    left = np.append(np.logspace(0, -DECADES[path.target], _ROWS), 0)
    slope, error = np.full((2, len(left), len(SIZES)), np.nan)
    tolerance = 0.05 if len(path.links) <= 5 else 0.1  # a row costs seconds with many links
    for row in sorted(range(len(left)), key=lambda row: -np.gcd(row % _ROWS, 8)):
        curve = evidence(path.at(left[row]), SIZES, path.links, 0, class_prior, tolerance)
        slope[row], error[row] = curve.effective_penalty, curve.penalty_error
        yield PenaltyMap(left, slope.copy(), error.copy())
