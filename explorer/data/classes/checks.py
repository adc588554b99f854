"""Whether a fit accounts for the association within each pair of features."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import chdtrc, xlogy

from explorer.arrays import Floats
from explorer.data.fitting.cases import pair_tables
from explorer.data.fitting.search import Fit, check_fit_of
from explorer.data.table import Table

# These affect the answer.
LEVEL = 0.05  # for all the pairs together
_RAKINGS = 20


@dataclass(frozen=True)
class PairResidual:
    """Pearson's χ² of two features' table, over the cases that answered both.

    The p-value is that of the table's G², which a tiny expected count does not inflate. It is too
    high rather than too low, as the fit has seen the same data. A pair `stands_out` if it is below
    5 % over the number of pairs.
    """

    features: tuple[int, int]
    chi_squared: float
    freedom: int
    p_value: float
    stands_out: bool

    @property
    def residual(self) -> float:
        """The bivariate residual, as other tools print it."""
        return self.chi_squared / self.freedom


def pair_residuals(table: Table, fit: Fit) -> tuple[PairResidual, ...]:
    """For every pair of features i < j, in order."""
    check_fit_of(table, fit)
    pairs, found = list(combinations(range(table.n), 2)), []
    for pair, (observed, expected) in zip(pairs, pair_tables(table, fit)):
        if table.has_missing:
            expected = _raked(expected, observed)
        chi_squared = _ratio((observed - expected) ** 2, expected).sum()
        deviance = 2 * xlogy(observed, _ratio(observed, expected)).sum()
        freedom = (observed.shape[0] - 1) * (observed.shape[1] - 1)
        p_value = float(chdtrc(freedom, max(deviance, 0)))
        stands_out = p_value < LEVEL / len(pairs)
        found.append(PairResidual(pair, float(chi_squared), freedom, p_value, stands_out))
    return tuple(found)


def _raked(expected: Floats, observed: Floats) -> Floats:
    """With the observed margins, since the cases that answered both need not be typical."""
    for axis in [0, 1] * _RAKINGS:
        expected = expected * _ratio(
            *(own.sum(axis, keepdims=True) for own in (observed, expected))
        )
    return expected


def _ratio(above: Floats, below: Floats) -> Floats:
    return above / np.where(below > 0, below, 1)
