"""Which of the theorems' coefficients a computed curve acts like, and for how long."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.integral.record import Evidence
from explorer.naive_bayes.theory.theorems import Singularity

# These affect the answer.
_NEAR = 0.15  # how far from a level the slope may stray
_LEAST_DECADES = 1 - 1e-9  # for how long it must stay: a decade, to within rounding
_STEPS = 240  # into which the range of ln N is cut


@dataclass(frozen=True)
class Plateau:
    """The slope stays near this level up to `until`, or to the curve's end if that is None."""

    singularity: Singularity
    level: Fraction
    until: float | None


def plateau(curve: Evidence, size: float, known: dict[Singularity, Fraction]) -> Plateau | None:
    """The level that the slope stays near for a decade or more around `size`, if there is one."""
    decades = np.log10(curve.sizes)
    fine = np.union1d(np.linspace(decades[0], decades[-1], _STEPS + 1), [np.log10(size)])
    slope = np.interp(fine, decades, curve.effective_penalty)
    here = int(np.searchsorted(fine, np.log10(size)))
    singularity = min(known, key=lambda name: abs(slope[here] - known[name]))
    away = np.flatnonzero(np.abs(slope - float(known[singularity])) > _NEAR)
    first = away[away <= here].max(initial=-1) + 1
    last = away[away >= here].min(initial=len(fine)) - 1
    if last < first or fine[last] - fine[first] < _LEAST_DECADES:
        return None
    until = None if last == len(fine) - 1 else 10 ** fine[last]
    return Plateau(singularity, known[singularity], until)
