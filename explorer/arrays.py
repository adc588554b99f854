"""Array types and the order of a table's cells."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]


def binary_patterns(n: int) -> NDArray[np.int8]:
    """All 2ⁿ rows of answers, in binary order with X1 as the most significant bit."""
    return ((np.arange(2**n)[:, None] >> np.arange(n - 1, -1, -1)) & 1).astype(np.int8)
