"""A proposal for one labelling of the classes, fitted to the chains' draws."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats
from explorer.data.evidence.coordinates import Covariances, Means, Probits
from explorer.data.evidence.labels import central_reference, nearest_order, relabelled
from explorer.integral.bridge.estimator import persistence
from explorer.integral.bridge.gaussians import Gaussians
from explorer.naive_bayes.likelihood.classes import Likelihood

# These affect only the speed.
_COMPONENTS, _WORTH_EACH = (2, 8), 5  # and the independent draws for each, per dimension
_REFERENCE_SWEEPS = 4
_CHARTS_FROM = (1000, 10_000)  # cases, for two classes and for more. With fewer, probits serve.


@dataclass(frozen=True, eq=False)
class Offers:
    """Independent draws of a proposal, with their log-likelihoods and log weights."""

    points: Floats
    values: Floats
    log_weights: Floats


@dataclass(frozen=True, eq=False)
class Region:
    """The labelling that is nearest to a reference, with a chart of it."""

    likelihood: Likelihood
    reference: Floats
    chart: Probits

    def charted(self, points: Floats) -> tuple[Floats, Floats]:
        """The coordinates of (cells + 1, K, …) points once relabelled, and the log prior there."""
        ordered = relabelled(points.reshape(*points.shape[:2], -1), self.reference)
        coordinates, log_prior = self.chart.of(ordered)
        return coordinates.reshape(-1, *points.shape[2:]), log_prior.reshape(points.shape[2:])


class Proposal:
    """A Gaussian mixture, fitted to (dimensions, sweeps, chains) coordinates in a region."""

    def __init__(self, region: Region, coordinates: Floats, rng: Generator) -> None:
        self.region, classes = region, region.likelihood.classes
        d, sweeps, chains = coordinates.shape
        flat = coordinates.reshape(d, -1)
        marks = (flat - flat.mean(axis=1, keepdims=True)) / flat.std(axis=1, keepdims=True)
        squares = marks.reshape(coordinates.shape) ** 2
        worth = chains / max(float(persistence(squares).mean()), 1 / sweeps)
        marks[: classes - 1] *= math.sqrt(d / classes)  # the shares tell most about the rest
        number = int(np.clip(worth / (_WORTH_EACH * d), *_COMPONENTS))
        self._mixture = Gaussians(flat, worth, marks, number, rng)

    def log_weights(self, coordinates: Floats, log_posterior: Floats) -> Floats:
        """ln of posterior over proposal, where a point stands for all its K! labellings."""
        log_density = self._mixture.log_density(coordinates.reshape(len(coordinates), -1))
        log_labellings = math.lgamma(self.region.likelihood.classes + 1)
        return log_posterior + log_labellings - log_density.reshape(log_posterior.shape)

    def offers(self, count: int, rng: Generator) -> Offers:
        """A draw outside the region has weight 0."""
        coordinates = self._mixture.draw(count, rng).take(rng.permutation(count), axis=1)
        points, log_prior = self.region.chart.points(coordinates)
        values = self.region.likelihood.log_likelihoods(points)
        order = nearest_order(points, self.region.reference)
        inside = (order == np.arange(len(order))[:, None]).all(axis=0)
        log_weights = self.log_weights(coordinates, log_prior + values)
        return Offers(points, values, np.where(inside, log_weights, -np.inf))


def best_proposal(
    likelihood: Likelihood, points: Floats, values: Floats, rng: Generator
) -> Proposal:
    """In the chart that suits these (cells + 1, K, sweeps, chains) draws best."""
    reference = _reference(points, values)
    charts = [Probits(likelihood)]
    if likelihood.counts.sum() >= _CHARTS_FROM[likelihood.classes > 2]:
        charts.append(Means(likelihood))
        if likelihood.classes == 2:
            x = np.einsum("cktm,ktm->c", points[:-1], points[-1]) / values.size
            loadings = np.abs(points[:-1, 0] - points[:-1, 1]).mean(axis=(1, 2))
            charts.append(Covariances(likelihood, int((loadings**2 / (x * (1 - x))).argmax())))
    divergences = {}
    for chart in charts:
        region = Region(likelihood, reference, chart)
        coordinates, log_prior = region.charted(points)
        proposal = Proposal(region, coordinates, rng)
        divergences[proposal] = float(proposal.log_weights(coordinates, log_prior).mean())
    return min(divergences, key=divergences.__getitem__)


def recentred(region: Region, points: Floats, values: Floats) -> Region:
    return replace(region, reference=_reference(points, values))


def _reference(points: Floats, values: Floats) -> Floats:
    latest = points[:, :, -_REFERENCE_SWEEPS:].reshape(*points.shape[:2], -1)
    return central_reference(latest, int(values[-_REFERENCE_SWEEPS:].argmax()))
