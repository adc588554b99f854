"""Between a table of n binary variables and its moments E ∏_(i ∈ I) X_i, raw or central.

Arrays have 2ⁿ rows in binary order, where the set I stands at the cell with ones at I. They hold
floats, Fractions or SymPy expressions. Given the means, each map is linear and acts on one variable
at a time, so an array may also be a matrix with a vector in each column.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np


def raw_from_table(table: np.ndarray) -> np.ndarray:
    return _one_at_a_time([[[1, 1], [0, 1]]] * (len(table).bit_length() - 1), table)


def central_from_raw(means: Iterable[Any], raw: np.ndarray) -> np.ndarray:
    return _one_at_a_time([[[1, 0], [-mean, 1]] for mean in means], raw)


def table_from_central(means: Iterable[Any], central: np.ndarray) -> np.ndarray:
    return _one_at_a_time([[[1 - mean, -1], [mean, 1]] for mean in means], central)


def _one_at_a_time(steps: list[list[list[Any]]], values: np.ndarray) -> np.ndarray:
    """The Kronecker product of the 2 × 2 `steps`, times `values`."""
    for variable, step in enumerate(steps):
        values = (np.array(step) @ values.reshape(2**variable, 2, -1)).reshape(values.shape)
    return values
