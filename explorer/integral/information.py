"""The log-likelihood's gradient and Gauss–Newton information at many parameters at once.

The score of a_j at a pattern y is P(c1 | y)·(y_j − a_j) / (a_j(1 − a_j)), or 0 if y_j is missing.
So all the sums over patterns are moments of y, and matrix products give them.
"""

from collections.abc import Sequence

import numpy as np

from explorer.arrays import Floats, Integers
from explorer.integral.likelihood import Likelihood, cache_sized

# The two classes of the aa, ab and bb blocks.
_ROW_CLASS, _COLUMN_CLASS = [0, 0, 1], [0, 1, 1]


class Information:
    """For the a and b of the features whose answers are the columns of `answers`."""

    def __init__(self, likelihood: Likelihood, answers: Integers) -> None:
        self._likelihood = likelihood
        n = answers.shape[1]
        basis = np.stack([answers.T == 1, answers.T >= 0])
        products = (basis[:, None, :, None] & basis[:, None]).reshape(4 * n * n, -1)
        # Without missing answers, most of these products are the same.
        found: dict[bytes, int] = {}
        packed = np.packbits(products, axis=1)
        index = np.array([found.setdefault(row.tobytes(), len(found)) for row in packed])
        self._index = index.reshape(2, 2, n, n)
        self._seconds = products[np.unique(index, return_index=True)[1]] * likelihood.shares
        self._firsts = basis.reshape(2 * n, -1) * likelihood.shares

    def at(
        self, both: Floats, t: Floats, means: Floats, groups: Sequence[tuple[slice, Integers]]
    ) -> tuple[Floats, Floats, Floats]:
        """Σ Y·score as (2, k, M); the aa, ab and bb blocks of Σ Y·score·scoreᵀ; and K.

        `both` stacks all of a and b. Each group names the k columns wanted for a slice of the
        points, and `means` holds those columns' own a and b.
        """
        _, k, count = means.shape
        firsts = np.empty((2, len(self._firsts), count))
        seconds = np.empty((3, len(self._seconds), count))
        divergence = np.empty(count)
        for part in cache_sized(self._likelihood, count):
            classes, divergence[part] = self._likelihood.classify(
                both[0, :, part], both[1, :, part], t[part]
            )
            firsts[..., part] = self._firsts @ classes
            for second, row, column in zip(seconds, _ROW_CLASS, _COLUMN_CLASS):
                second[:, part] = self._seconds @ (classes[row] * classes[column])

        single, paired = np.empty((2, 2, k, count)), np.empty((3, 2, 2, k, k, count))
        for part, columns in groups:
            single[..., part] = firsts.reshape(2, 2, -1, count)[:, :, columns, part]
            paired[..., part] = seconds[:, self._index[..., columns[:, None], columns], part]

        inverse = 1 / (means * (1 - means))
        blocks = np.empty((3, k, k, count))
        for block, moments, row, column in zip(blocks, paired, _ROW_CLASS, _COLUMN_CLASS):
            half = moments[:, 0] - means[column] * moments[:, 1]
            np.multiply(half[0] - means[row, :, None] * half[1], inverse[column], out=block)
            block *= inverse[row, :, None]
        return (single[:, 0] - means * single[:, 1]) * inverse, blocks, divergence
