"""Cholesky factors of many small matrices, which LAPACK would take one at a time.

A matrix is its lower triangle, row by row, and M of them make a (pairs, M) array.
"""

import numpy as np

from explorer.arrays import Floats
from explorer.compiled import kernel
from explorer.naive_bayes.likelihood.full_table import pair

_ROUNDING = 1e-14  # the least share of a diagonal entry that elimination is trusted to leave


@kernel
def factorise(matrices: Floats, size: int) -> None:
    """Overwrite each with C, where C·Cᵀ is the matrix. Its diagonal is kept above 0."""
    count = matrices.shape[1]
    left = np.empty(count)
    for j in range(size):
        top = pair(j, j)
        for i in range(j, size):
            here = pair(i, j)
            for m in range(count):
                left[m] = matrices[here, m]
            for back in range(1, j + 1):
                for m in range(count):
                    left[m] -= matrices[here - back, m] * matrices[top - back, m]
            if i == j:
                for m in range(count):
                    matrices[top, m] = np.sqrt(max(left[m], _ROUNDING * matrices[top, m]))
            else:
                for m in range(count):
                    matrices[here, m] = left[m] / matrices[top, m]


@kernel
def solve(factors: Floats, vectors: Floats) -> Floats:
    """(C·Cᵀ)⁻¹·v, for v of shape (size, M)."""
    size, count = vectors.shape
    found = vectors.copy()
    for i in range(size):
        for j in range(i):
            for m in range(count):
                found[i, m] -= factors[pair(i, j), m] * found[j, m]
        for m in range(count):
            found[i, m] /= factors[pair(i, i), m]
    for i in range(size - 1, -1, -1):
        for j in range(i + 1, size):
            for m in range(count):
                found[i, m] -= factors[pair(j, i), m] * found[j, m]
        for m in range(count):
            found[i, m] /= factors[pair(i, i), m]
    return found
