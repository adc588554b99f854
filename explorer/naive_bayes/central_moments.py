"""T3 and its inverse: between a table's cells θ and its moments z (Rusakov & Geiger, Eqs. 24–26).

ν_I = E ∏ X_i. z_i is a mean, and any other z_I is E ∏ (X_i − z_i). Given the means, each map is
linear and acts on one feature at a time. Vectors hold numbers or SymPy expressions in the order of
`feature_sets`, where the set I also stands for the cell with ones at I.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Floats
from explorer.naive_bayes.moments import feature_sets

Vector = NDArray[Any]


def raw_from_cells(cells: Vector) -> Vector:
    """T31, which is linear: `cells` may be a matrix with a vector in each column."""
    return _feature_by_feature([[[1, 1], [0, 1]]] * _features(cells), 0, cells)


def moments_from_raw(raw: Vector) -> Vector:
    """T32."""
    means = raw[: _features(raw)]
    central = _feature_by_feature([[[1, 0], [-mean, 1]] for mean in means], 1, raw)
    return np.r_[means, central[len(means) :]]


def cells_from_moments(moments: Vector) -> Vector:
    """T3."""
    return _feature_by_feature(_to_cells(moments), 1, _centred(moments))


def cell_jacobian(moments: Floats) -> Floats:
    """∂θ/∂z. Raising z_i acts on the cells as adding each central moment to that with i would."""
    n = _features(moments)
    central = dict(zip([(), *feature_sets(n)], [1, *_centred(moments)]))
    changes = np.eye(len(moments))
    for row, features in enumerate(feature_sets(n)):
        for i in features:
            changes[row, i] = central[tuple(j for j in features if j != i)]
    return _feature_by_feature(_to_cells(moments), 0, changes)


def _features(vector: Vector) -> int:
    return len(vector).bit_length()


def _centred(moments: Vector) -> Vector:
    n = _features(moments)
    return np.r_[0 * moments[:n], moments[n:]]


def _to_cells(moments: Vector) -> list[list[list[Any]]]:
    return [[[1 - mean, -1], [mean, 1]] for mean in moments[: _features(moments)]]


def _feature_by_feature(steps: Sequence[list[list[Any]]], empty: int, values: Vector) -> Vector:
    """The Kronecker product of the 2 × 2 `steps` times `values`, with `empty` for the empty set."""
    n = len(steps)
    positions = [sum(2 ** (n - 1 - i) for i in features) for features in feature_sets(n)]
    table = np.full((2**n, *values.shape[1:]), empty, dtype=values.dtype)
    table[positions] = values
    for feature, step in enumerate(steps):
        table = (np.array(step) @ table.reshape(2**feature, 2, -1)).reshape(table.shape)
    return table[positions]
