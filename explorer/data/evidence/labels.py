"""One labelling of the classes among the K! that give the same likelihood.

A point's classes are put in the order that is nearest to a reference point, in √P(cell, class). The
points that this leaves as they are form one of K! congruent regions.
"""

import numpy as np

from explorer.arrays import Floats, Integers

_ROUNDS = 3  # of averaging a reference; speed only


def marks(points: Floats) -> Floats:
    """√P(cell, class), without the shares' own row."""
    return np.sqrt(points[:-1] * points[-1])


def nearest_order(points: Floats, reference: Floats) -> Integers:
    """(K, M): the class of each point that takes each place of the (cells, K) reference marks.

    best[set] is the highest score with which a set of classes can fill the first places.
    """
    cells, classes = reference.shape
    scores = (reference.T @ marks(points).reshape(cells, -1)).reshape(classes, classes, -1)
    count, bits = scores.shape[2], 1 << np.arange(classes)
    best = np.full((2**classes, count), -np.inf)
    best[0] = 0
    for taken in range(1, 2**classes):
        own = scores[taken.bit_count() - 1]
        for k in range(classes):
            if taken >> k & 1:
                np.maximum(best[taken], best[taken ^ 1 << k] + own[k], out=best[taken])
    order, left = np.empty((classes, count), dtype=int), np.full(count, 2**classes - 1)
    for place in reversed(range(classes)):
        through = best.ravel()[(left ^ bits[:, None]) * count + np.arange(count)] + scores[place]
        order[place] = np.where(left & bits[:, None], through, -np.inf).argmax(axis=0)
        left = left ^ bits[order[place]]
    return order


def reordered(points: Floats, order: Integers) -> Floats:
    count = points.shape[2]
    return points.reshape(len(points), -1).take(order * count + np.arange(count), axis=1)


def relabelled(points: Floats, reference: Floats) -> Floats:
    return reordered(points, nearest_order(points, reference))


def central_reference(points: Floats, first: int) -> Floats:
    """The mean marks of the points, as k-means finds it from one of them, by rising share."""
    reference = marks(points[..., first])
    for _ in range(_ROUNDS):
        reference = marks(relabelled(points, reference)).mean(axis=2)
    return reference[:, (reference**2).sum(axis=0).argsort()]
