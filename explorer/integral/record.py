"""The result of every evidence computation."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats

MAX_SIZE = 1e12
SIZES = tuple(10 ** (half / 2) for half in range(25))


@dataclass(frozen=True, eq=False)
class Evidence:
    """ln I at each sample size N. An error of 0 marks an exact value.

    `fit` is f_Y, `excess` is ln I − N·f_Y, and `effective_penalty` is −d excess / d ln N.
    """

    sizes: Floats
    fit: float
    excess: Floats
    standard_error: Floats
    effective_penalty: Floats
    penalty_error: Floats

    @property
    def log_evidence(self) -> Floats:
        return self.sizes * self.fit + self.excess

    def __mul__(self, other: "Evidence") -> "Evidence":
        """The evidence of two independent parts of a model together (Eq. 50)."""
        return Evidence(
            self.sizes,
            self.fit + other.fit,
            self.excess + other.excess,
            np.hypot(self.standard_error, other.standard_error),
            self.effective_penalty + other.effective_penalty,
            np.hypot(self.penalty_error, other.penalty_error),
        )
