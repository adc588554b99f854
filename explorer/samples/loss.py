"""The model's loss and its gradient, for those who bring their own sampler."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from explorer.arguments import Links, checked_links
from explorer.arrays import Floats, binary_patterns
from explorer.data.table import Table, checked_binary, checked_count
from explorer.naive_bayes.likelihood.classes import Likelihood
from explorer.naive_bayes.likelihood.two_classes import NEAREST, as_classes
from explorer.naive_bayes.model import NaiveBayes


class Loss:
    """−ln L per case, of a table or of a truth's own shares Y.

    A point holds every feature's a, then the linked features' b, then t. Without links it is just
    the a. Arrays of points have these along their last axis. The prior is uniform on the unit cube.
    """

    def __init__(self, source: NaiveBayes | Table, links: Links = None) -> None:
        source = checked_source(source, "The loss")
        if isinstance(source, NaiveBayes):
            patterns, weights = binary_patterns(source.n), source.table()
        else:
            patterns, weights = source.patterns, source.counts.astype(float)
        n, self.links = source.n, checked_links(links, source.n)
        self._likelihood = Likelihood(patterns[weights > 0], weights[weights > 0] / weights.sum())
        # Which of (a, b, t) a point holds, and where each of them is found in a point.
        self._held = [*range(n), *(n + i for i in self.links), *[2 * n] * bool(self.links)]
        self._places = np.array([*range(n), *range(n), 0])
        self._places[self._held] = np.arange(self.dimension)

    @property
    def dimension(self) -> int:
        return len(self._held)

    def point(self, model: NaiveBayes) -> Floats:
        """These parameters as a point. A feature without a link gets its mean."""
        if not isinstance(model, NaiveBayes) or model.n != self._likelihood.n:
            raise ValueError(f"model must be a NaiveBayes with {self._likelihood.n} features.")
        a = np.where(np.isin(range(model.n), self.links), model.a, model.x)
        return np.array([*a, *model.b, model.t])[self._held]

    def __call__(self, points: ArrayLike) -> Floats:
        """The loss at each point. Outside the cube it is infinite."""
        columns, shape = self._columns(points)
        is_inside = ((columns >= 0) & (columns <= 1)).all(axis=0)
        found = -self._likelihood.log_likelihoods(as_classes(columns.clip(0, 1)))
        return np.where(is_inside, found, np.inf).reshape(shape[:-1])[()]

    def gradient(self, points: ArrayLike) -> Floats:
        """The loss's derivatives, in the shape of the points."""
        columns, shape = self._columns(points)
        if ((columns < 0) | (columns > 1)).any():
            raise ValueError("The gradient needs points from 0 to 1. Reflect them at the border.")
        columns = columns.clip(NEAREST, 1 - NEAREST)
        # The totals are the derivatives in the logarithms of each probability and its complement.
        own = as_classes(columns)
        by_cell = self._likelihood.evaluate(own, with_values=False)[1] / own
        by_value, by_share = by_cell[:-1:2] - by_cell[1::2], by_cell[-1, 1] - by_cell[-1, 0]
        slopes = np.vstack([by_value[:, 0], by_value[:, 1], by_share])
        # An unlinked feature's one probability is both its a and its b.
        return np.asarray(slopes.T @ np.eye(self.dimension)[self._places]).reshape(shape)

    def batch(self, size: int, rng: Generator) -> Self:
        """The loss of so many cases, drawn with replacement: a minibatch."""
        if not isinstance(rng, Generator):
            raise ValueError("rng must come from numpy.random.default_rng.")
        counts = rng.multinomial(checked_count(size, "size", 1), self._likelihood.counts)
        drawn = copy(self)
        drawn._likelihood = self._likelihood.with_counts(counts / size)
        return drawn

    def _columns(self, points: ArrayLike) -> tuple[Floats, tuple[int, ...]]:
        """The (2n + 1, M) columns of (a, b, t), and the shape that the points came in."""
        try:
            given = np.asarray(points, dtype=float)
        except (TypeError, ValueError):
            given = np.empty(0)
        if given.shape[-1:] != (self.dimension,):
            raise ValueError(f"points must have {self.dimension} numbers along their last axis.")
        if np.isnan(given).any():
            raise ValueError("points holds NaN. A sampler's steps may be too large.")
        return given.reshape(-1, self.dimension).T[self._places], given.shape


def checked_source(source: Any, subject: str) -> NaiveBayes | Table:
    if isinstance(source, NaiveBayes):
        return source
    if not isinstance(source, Table):
        raise ValueError(f"{subject} needs a NaiveBayes or a Table, not a {type(source).__name__}.")
    return checked_binary(source, subject)
