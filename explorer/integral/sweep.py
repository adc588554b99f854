"""The effective penalty along a path to a singular point."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.arguments import Links, checked_choice, checked_class_prior, checked_links
from explorer.arrays import Floats
from explorer.integral.curve import evidence
from explorer.integral.record import SIZES
from explorer.naive_bayes.approach import DECADES, Path
from explorer.naive_bayes.model import NaiveBayes, checked_truth

# These affect the answer: the map's resolution, and the standard error of ln I behind each cell.
_ROWS = 25
_TOLERANCE, _COARSE_TOLERANCE = 0.05, 0.1
_COARSE_FROM = 6  # links, from which a row at the finer tolerance would be slow
_STRIDES = (8, 4, 2, 1)  # only the order of the work: both ends, every 8th row, and so on


@dataclass(frozen=True)
class PenaltyMap:
    """Rows are shares of the distance `left`, down to 0; columns are SIZES. NaN is pending."""

    left: Floats
    effective_penalty: Floats
    error: Floats
    path: Path
    class_prior: float


def map_penalty(
    truth: NaiveBayes, target: str = "type1", links: Links = None, class_prior: float = 1
) -> PenaltyMap:
    """The finished map of the way from a truth to "type1", "type2" or "t0"."""
    linked = checked_links(links, checked_truth(truth).n)
    path = Path(truth, linked, checked_choice(target, "target", DECADES))
    if not path.leads_somewhere:
        raise ValueError("The truth is already as singular as this target. Link more features.")
    return deque(penalty_map(path, checked_class_prior(class_prior)), maxlen=1)[0]


def penalty_map(path: Path, class_prior: float) -> Iterator[PenaltyMap]:
    """Yields the map after each row, taking the rows from coarse to fine."""
    left = np.append(np.logspace(0, -DECADES[path.target], _ROWS), 0)
    slope, error = np.full((2, len(left), len(SIZES)), np.nan)
    tolerance = _TOLERANCE if len(path.links) < _COARSE_FROM else _COARSE_TOLERANCE
    passes = (row for stride in _STRIDES for row in range(0, _ROWS, stride))
    for row in dict.fromkeys([0, _ROWS, *passes]):
        curve = evidence(path.at(left[row]), SIZES, path.links, 0, class_prior, tolerance)
        slope[row], error[row] = curve.effective_penalty, curve.penalty_error
        yield PenaltyMap(left, slope.copy(), error.copy(), path, class_prior)
