"""Random points that fill the unit cube evenly, as do any of their halves, quarters and so on."""

from functools import lru_cache

import numpy as np
from numpy.random import Generator
from scipy.stats import qmc

from explorer.arrays import Floats, Integers

_BITS = 30


def sobol_points(dimension: int, count: int, rng: Generator) -> Floats:
    """(dimension, count). A random digital shift makes each point uniform."""
    shift = rng.integers(2**_BITS, size=(dimension, 1))
    return ((_scrambled(dimension, count) ^ shift) + 0.5) / 2**_BITS


@lru_cache(maxsize=64)
def _scrambled(dimension: int, count: int) -> Integers:
    points = qmc.Sobol(dimension, bits=_BITS, rng=0).random(count).T
    return (points * 2**_BITS).astype(np.int32, order="C")
