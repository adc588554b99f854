"""What the first guess knows of the tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.integral.proposal.laplace import Laplace


@dataclass(frozen=True, eq=False)
class Outline:
    """The means `x`, `depth` and the `units` in which charts compare |a − b| are (charts, sizes).

    `covariances` is (n, n, sizes), with a diagonal of zeros. `alpha` is that of the class prior.
    """

    sizes: Floats
    x: Floats
    covariances: Floats
    units: Floats
    peak: Laplace
    depth: Floats
    alpha: float

    @cached_property
    def sigma(self) -> Floats:
        return np.sqrt(self.x * (1 - self.x))

    @cached_property
    def correlations(self) -> Floats:
        """Without their signs."""
        return np.abs(self.covariances) / (self.sigma[:, None] * self.sigma)

    @cached_property
    def strongest(self) -> Floats:
        """The highest correlation at each size."""
        return self.correlations.max(axis=(0, 1))

    @cached_property
    def linked(self) -> Integers:
        """The features at each size, from the highest correlation with any other to the lowest."""
        return np.argsort(-self.correlations.max(axis=0), axis=0)
