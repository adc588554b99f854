"""The log-likelihood's gradient and Gauss–Newton information at many parameters at once.

The score of a_j at a pattern y is P(c1 | y)·(y_j − a_j) / (a_j(1 − a_j)), or 0 if y_j is missing.
So all the sums over patterns are moments of y, and matrix products give them.
"""

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.integral.likelihood import Likelihood, cache_sized

_CLASS_PAIRS = ((0, 0), (0, 1), (1, 1))


class Information:
    """For the a and b of k features, whose answers are the columns of the (P, k) `answers`."""

    def __init__(self, likelihood: Likelihood, answers: Integers) -> None:
        self._likelihood = likelihood
        k = answers.shape[1]
        basis = np.stack([answers.T == 1, answers.T >= 0])
        products = (basis[:, None, :, None] & basis[:, None]).reshape(4 * k * k, len(answers))
        # Without missing answers, most of these products are the same.
        found: dict[bytes, int] = {}
        packed = np.packbits(products, axis=1)
        index = np.array([found.setdefault(row.tobytes(), len(found)) for row in packed], int)
        self._index = index.reshape(2, 2, k, k)
        self._seconds = products[np.unique(index, return_index=True)[1]] * likelihood.shares
        self._firsts = basis.reshape(2 * k, len(answers)) * likelihood.shares

    def at(self, a: Floats, b: Floats, t: Floats, means: Floats) -> tuple[Floats, Floats, Floats]:
        """Σ Y·score as (2, k, M); the aa, ab and bb blocks of Σ Y·score·scoreᵀ; and K.

        `means` holds the k features' own a and b, as (2, k, M).
        """
        _, k, count = means.shape
        firsts, seconds = np.empty((2, 2 * k, count)), np.empty((3, len(self._seconds), count))
        divergence = np.empty(count)
        for part in cache_sized(self._likelihood, count):
            classes, divergence[part] = self._likelihood.classify(a[:, part], b[:, part], t[part])
            firsts[..., part] = self._firsts @ classes
            for second, (c, e) in zip(seconds, _CLASS_PAIRS):
                second[:, part] = self._seconds @ (classes[c] * classes[e])

        inverse = 1 / (means * (1 - means))
        blocks = np.empty((3, k, k, count))
        for block, second, (c, e) in zip(blocks, seconds, _CLASS_PAIRS):
            half = second[self._index[:, 0]] - means[e] * second[self._index[:, 1]]
            np.multiply(half[0] - means[c, :, None] * half[1], inverse[e], out=block)
            block *= inverse[c, :, None]
        return (firsts[:, :k] - means * firsts[:, k:]) * inverse, blocks, divergence
