"""A computed curve of the evidence against the sample size."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from explorer.arrays import Floats
from explorer.naive_bayes.model import NaiveBayes

MAX_SIZE = 1e12
SIZES = tuple(10 ** (half / 2) for half in range(25))


@dataclass(frozen=True, eq=False)
class Evidence:
    """ln I at each sample size N. An error of 0 marks an exact value.

    `fit` is f_Y, `excess` is ln I − N·f_Y, and `effective_penalty` is −d excess / d ln N.
    `converged` is False at a size where the draws ran out before the error met the tolerance.
    The last three say what `evidence` was asked for. A coin's curve has no `truth`.
    """

    sizes: Floats
    fit: float
    excess: Floats
    standard_error: Floats
    effective_penalty: Floats
    penalty_error: Floats
    method: Literal["exact", "quadrature", "blow-up"]
    converged: np.ndarray
    truth: NaiveBayes | None = field(default=None, repr=False)
    links: tuple[int, ...] = field(default=(), repr=False)
    class_prior: float = field(default=1, repr=False)

    @property
    def log_evidence(self) -> Floats:
        return self.sizes * self.fit + self.excess

    def in_order(self) -> "Evidence":
        """With each size once, from the least to the greatest."""
        _, order = np.unique(self.sizes, return_index=True)
        values: dict[str, Any] = {
            name: own[order] for name, own in vars(self).items() if isinstance(own, np.ndarray)
        }
        return replace(self, **values)
