"""The zero set of a type 1 point (Eq. 43), as a rectangle.

Write p = x_l − b_l = t·d_l and q = a_l − x_l = (1 − t)·d_l for one feature l of the pair. Holding
the covariance c = t(1 − t)·d_l·d_k gives a_k = x_k + c/p and b_k = x_k − c/q. So each wall of the
cube bounds p or q alone. The other sheet is this one's label swap.
"""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.naive_bayes.model import NaiveBayes


@dataclass(frozen=True)
class Sheet:
    """The sheet with a_l > b_l, for the means `x` of the pair (l, k)."""

    x: Floats
    covariance: float

    @classmethod
    def of(cls, pair: NaiveBayes) -> "Sheet":
        return cls(pair.x, float(4 * pair.t * (1 - pair.t) * pair.u.prod()))

    @property
    def log_ranges(self) -> Floats:
        """The limits of ln p and of ln q, as rows."""
        room = np.array([1 - self.x[1], self.x[1]])[:: 1 if self.covariance > 0 else -1]
        sides = [abs(self.covariance), *room, self.x[0], 1 - self.x[0]]
        logs = np.log(np.maximum(sides, np.finfo(float).tiny))
        return np.stack([np.minimum(logs[0] - logs[1:3], logs[3:]), logs[3:]], axis=1)

    def grid(self, across: Floats) -> tuple[Floats, Floats]:
        """The pair's d = a − b, and (t, 1 − t), at these fractions of both log ranges."""
        low, high = self.log_ranges.T[..., None]
        p, q = np.meshgrid(*np.exp(low + across * (high - low)), indexing="ij")
        d = np.array([p + q, self.covariance / p + self.covariance / q])
        return d, np.array([p, q]) / d[0]
