"""A mixture of Gaussians, fitted to draws by EM. It only shapes a proposal, and never biases it."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats

# These affect only the speed.
_EM_STEPS, _THINNING = 3, 3  # all but the last step see only every third point
_LEAST_WORTH = 8  # a component that claims fewer independent draws is dropped
_IGNORED = 0.02  # it ignores the points of which it claims less
_NOISE, _NOISE_PER_DIMENSION = (
    (1.5, 9),
    1 / 25,
)  # times its variance comes off a squared correlation
_THIN, _LEAST_EIGENVALUE = 0.25, 1e-13  # eigenvalues of the correlations
_FEW, _WIDENING = 2, 0.25  # below 2 draws a dimension, eigenvalues are at least ¼·dimensions/draws


@dataclass(frozen=True, eq=False)
class Gaussian:
    """A draw is  mean + spread·(axes @ (deviations·z))  for a standard normal z."""

    log_share: float
    mean: Floats
    spread: Floats
    axes: Floats
    deviations: Floats

    def log_joint(self, points: Floats) -> Floats:
        standard = (self.axes / self.deviations / self.spread[:, None]).T @ (points - self.mean)
        log_volume = np.log(self.spread * self.deviations * np.sqrt(2 * np.pi)).sum()
        return self.log_share - log_volume - np.einsum("im,im->m", standard, standard) / 2

    def draw(self, count: int, rng: Generator) -> Floats:
        factor = self.axes * self.deviations * self.spread[:, None]
        return self.mean + factor @ rng.standard_normal((len(factor), count))


class Gaussians:
    """Fitted to (dimensions, M) points that are `worth` so many independent draws.

    Each point first joins the nearest of `number` seeds, as measured by its column of `marks`.
    """

    def __init__(
        self, points: Floats, worth: float, marks: Floats, number: int, rng: Generator
    ) -> None:
        few, marks = np.ascontiguousarray(points[:, ::_THINNING]), marks[:, ::_THINNING]
        distances = np.empty((0, count := few.shape[1]))
        for seeded in range(number):  # as in k-means++
            chances = distances.min(axis=0) + 1e-300 if seeded else np.ones(count)
            seed = marks[:, [rng.choice(count, p=chances / chances.sum())]]
            distances = np.vstack([distances, ((marks - seed) ** 2).sum(axis=0)])
        self._fit(few, (distances == distances.min(axis=0)).astype(float), min(worth, count))
        for own in [few] * (_EM_STEPS - 2) + [points]:
            claims = self._scaled_joints(own)[1]
            self._fit(own, claims / claims.sum(axis=0), min(worth, own.shape[1]))

    def _fit(self, points: Floats, claims: Floats, worth: float) -> None:
        sizes, worth_each = claims.sum(axis=1), worth / points.shape[1]
        claims = claims[sizes >= min(_LEAST_WORTH / worth_each, sizes.max())]
        self.parts = [_fitted(points, own, claims.sum(), worth_each) for own in claims]

    def log_density(self, points: Floats) -> Floats:
        shift, scaled = self._scaled_joints(points)
        return shift + np.log(scaled.sum(axis=0))

    def draw(self, count: int, rng: Generator) -> Floats:
        """Independent draws, grouped by their components."""
        shares = np.exp([part.log_share for part in self.parts])
        counts = rng.multinomial(count, shares / shares.sum())
        return np.hstack([part.draw(own, rng) for part, own in zip(self.parts, counts)])

    def _scaled_joints(self, points: Floats) -> tuple[Floats, Floats]:
        logs = np.array([part.log_joint(points) for part in self.parts])
        shift = logs.max(axis=0)
        return shift, np.exp(np.maximum(logs - shift, -100))


def _fitted(points: Floats, claims: Floats, total: float, worth_each: float) -> Gaussian:
    """The weighted mean and covariance, with each correlation shrunk by its share of noise."""
    kept = np.flatnonzero(claims > _IGNORED)
    points, weights = points.take(kept, axis=1), claims[kept] / claims[kept].sum()
    worth, d = claims.sum() * worth_each, len(points)
    mean = (points @ weights)[:, None]
    points -= mean
    points *= np.sqrt(weights)
    covariance = points @ points.T
    spread = np.sqrt(covariance.diagonal()) + 1e-12
    correlation = covariance / np.outer(spread, spread) * (1 - np.eye(d))
    noise = np.clip(_NOISE_PER_DIMENSION * d, *_NOISE) * (1 - correlation**2) ** 2 / worth
    shrunk = correlation * np.maximum(1 - noise / (correlation**2 + 1e-300), 0)
    sizes, axes = np.linalg.eigh(shrunk)
    # Shrinking blurs the thinnest directions, so there the draws themselves give the variances.
    found = 1 + np.einsum("ia,ia->a", axes, correlation @ axes)
    variances = np.where(np.minimum(found, 1 + sizes) < _THIN, found, 1 + sizes)
    # Few draws show some directions too narrow.
    floor = _WIDENING * min(d / worth, 4) if worth < _FEW * d else _LEAST_EIGENVALUE
    deviations = np.sqrt(np.maximum(variances, floor))
    return Gaussian(np.log(claims.sum() / total), mean, spread, axes, deviations)
