"""One sample that grows to 10¹² cases, seen only through its counts at chosen sizes.

The counts at the half decades depend on nothing but the table and the seed. Those in between are
drawn given their neighbours, so asking for another size never redraws the sample.
"""

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats, Integers
from explorer.integral.record import SIZES

_ANCHORS = np.round([0, *SIZES]).astype(np.int64)


def growing_counts(table: Floats, sizes: Integers, seed: int) -> Integers:
    """(sizes, cells): the counts of the first N cases from this table. The sizes never fall."""
    # NumPy gives the last cell whatever rounding has left over, so that must be a likely one.
    order = np.roll(np.arange(len(table)), -1 - table.argmax())
    cells, found = table[order] / table.sum(), np.empty((len(sizes), len(table)), dtype=np.int64)
    counts = np.zeros(len(table), dtype=np.int64)
    stages = np.searchsorted(_ANCHORS, sizes)
    for stage in range(1, stages.max() + 1):
        # With a stream for each stage, a small change of the table changes the path little.
        rng = np.random.default_rng([seed, stage])
        coming = rng.multinomial(_ANCHORS[stage] - _ANCHORS[stage - 1], cells)
        for row in np.flatnonzero(stages == stage):
            added = first_cases(coming, sizes[row] - counts.sum(), rng)
            counts, coming = counts + added, coming - added
            found[row, order] = counts
        counts = counts + coming
    return found


def first_cases(counts: Integers, number: int, rng: Generator) -> Integers:
    """The counts of so many of these cases, chosen without replacement.

    NumPy's hypergeometric law ends at 10⁹ cases. Here a coin for each case sends it to the front or
    the back of the queue, and only the part in which the cut falls is split again.
    """
    taken = np.zeros_like(counts)
    while 0 < number < counts.sum():
        front = rng.binomial(counts, number / counts.sum())
        if front.sum() > number:
            counts = front
        else:
            taken, counts, number = taken + front, counts - front, number - front.sum()
    return taken + counts if number else taken
