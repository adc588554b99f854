"""What holds for two classes and binary features only, where a point is (a, b, t)."""

import numpy as np

from explorer.arrays import Floats

NEAREST = 1e-15  # the closest that a drawn probability comes to 0 or 1


def split(values: Floats) -> tuple[Floats, Floats, Floats]:
    """a, b and t."""
    n = len(values) // 2
    return values[:n], values[n:-1], values[-1]


def joined(a: Floats, b: Floats, t: Floats) -> Floats:
    return np.concatenate([a, b, t[None]])


def as_classes(parameters: Floats) -> Floats:
    """From (2n + 1, …) parameters (a, b, t) to the likelihood's (2n + 1, 2, …) points."""
    a, b, t = split(parameters)
    points = np.empty((len(parameters), 2, *parameters.shape[1:]))
    points[1::2, 0], points[1::2, 1], points[-1] = a, b, (t, 1 - t)
    points[:-1:2] = 1 - points[1::2]
    return points


def as_parameters(points: Floats) -> Floats:
    """The inverse of `as_classes`."""
    return joined(points[1::2, 0], points[1::2, 1], points[-1, 0])


def to_means(points: Floats) -> tuple[Floats, Floats, Floats]:
    """The means x = t·a + (1 − t)·b, the differences d = a − b, and t."""
    a, b, t = split(points)
    return t * a + (1 - t) * b, a - b, t


def swapped(points: Floats) -> Floats:
    """The same distributions, with the class labels exchanged."""
    a, b, t = split(points)
    return joined(b, a, 1 - t)
