"""A proposal that samples in the paper's blow-up, and so follows the posterior at every N.

Chart p holds the parameters at which feature p, the pivot, has the largest |a − b|/σ. All the
singular geometry then lies in t and the pivot's a and b, which come from an adaptive mixture.
Given those, the other features are nearly Gaussian, and are drawn several times over.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.random import Generator
from threadpoolctl import ThreadpoolController

from explorer.arrays import Floats, Integers, binary_patterns
from explorer.integral.importance import Draws, Estimates, integrate, train, weighted_draws
from explorer.integral.proposal.conditional import are_rare, draw_others
from explorer.integral.proposal.first_guess.outline import Outline
from explorer.integral.proposal.first_guess.places import first_places
from explorer.integral.proposal.first_guess.shares import first_shares
from explorer.integral.proposal.given import Counts
from explorer.integral.proposal.laplace import laplace
from explorer.integral.proposal.mixture import ChartMixture
from explorer.integral.proposal.pivot import FULL_DEPTH, pivot_parameters
from explorer.integral.proposal.sobol import sobol_points
from explorer.integral.proposal.spurious.share import SpuriousClasses
from explorer.naive_bayes.likelihood.full_table import divergences
from explorer.naive_bayes.likelihood.two_classes import to_means
from explorer.naive_bayes.model import log_class_prior

# These affect the answer. A moment of Y may miss the model's by so many standard errors and so
# many cases (Bernstein's inequality). Parameters that miss by more are left out of the integral.
_ALLOWED_ERRORS, _ALLOWED_CASES = 8, 40
_LEAST_REACH = 1e-14  # so are those with a chart this thin, where a − b would be all rounding
# These affect the error bars: the points that train the proposal, and the first batch that counts.
# From a tolerance of _ROUGH on, that is as small as the first pilot.
_PILOTS, _BATCH, _ROUGH = (128, 128, 256, 256, 512, 512), 512, 0.1
# Beside a feature of very little variance the first lumps can miss some mass, so all batches are
# larger. That variance is the first from _AWKWARD_FROM features on, and the second with α > 1.
_NEAR_CONSTANT, _AWKWARD_FROM, _MORE_CARE = (1e-5, 1e-3), 4, 4
GROWTH = (1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32)  # all the batches, as multiples of the first
# These affect only the speed.
_RARE_CASES = 8  # a feature seen in fewer cases makes a poor pivot, so its σ² is raised by this/N
_WIDER_CHART = 1.45  # for the strongest feature, to keep a narrow peak clear of the chart's walls
_REPEATS, _MANY = (2, 4), 5  # draws of the others for a pivot (even): below _MANY features, or not
_PIECE = 512  # pivots at a time

# The matrices are small, so more BLAS threads would double the CPU time and gain nothing.
_on_one_thread = ThreadpoolController().wrap(limits=1, user_api="blas")


class BlownUpPosterior:
    """The integrand and the proposal for ∫ exp(−N·K) dμ at each of `sizes`.

    `tables` holds the shares of the 2ⁿ cells: once for all the sizes, or in a row for each. K is
    the divergence from them, less that of `near`, a point within a few standard errors of the peak.
    `is_truth` promises that they are that point's own table, or samples of it. Parameters too weak
    to give its covariances are then left out.
    """

    @_on_one_thread
    def __init__(
        self,
        tables: Floats,
        sizes: Floats,
        near: Floats,
        class_prior: float = 1,
        is_truth: bool = False,
    ) -> None:
        self._sizes, self._class_prior = sizes, class_prior
        n, tables = len(near) // 2, np.array(tables, ndmin=2, order="C")
        patterns = binary_patterns(n)
        means = tables @ patterns
        centred = patterns - means[:, None]
        covariances = (centred.mT * tables[:, None]) @ centred * (1 - np.eye(n))
        least = [divergences(table, near[:, None].copy())[0] for table in tables]
        near_means, gaps, t = to_means(near)
        is_rare = are_rare(near_means)
        self._counts = [
            Counts(tables[own], size, least[own], means[own], covariances[own], is_rare)
            for size, own in zip(sizes.tolist(), np.arange(len(sizes)) % len(tables))
        ]

        # From here on, arrays are (features, sizes). The charts compare |a − b|/units.
        x = (sizes * means.T + 1) / (sizes + 2)
        sigma, between = np.sqrt(x * (1 - x)), np.abs(covariances.T)
        limit = _NEAR_CONSTANT[1] if class_prior > 1 else _NEAR_CONSTANT[0] * (n >= _AWKWARD_FROM)
        self._care = _MORE_CARE if sigma.min() ** 2 < limit else 1
        units = np.sqrt(sigma**2 + _RARE_CASES / sizes)
        peak = laplace(tables, sizes, near)
        units[(peak.gaps / units).argmax(axis=0), np.arange(len(sizes))] /= _WIDER_CHART
        features = np.arange(n)
        others = features[:-1, None] + (features[:-1, None] >= features)
        self._reaches = (units[others] / units).reshape(n - 1, units.size)  # for a pivot's gap of 1
        self._depth: Floats = np.full_like(x, FULL_DEPTH)
        if is_truth:
            of_truth = t * (1 - t) * np.abs(np.outer(gaps, gaps))[..., None]
            self._depth = _depths(np.minimum(between, of_truth), sigma, units, sizes)
        outline = Outline(sizes, x, covariances.T, units, peak, self._depth, class_prior)
        self._mixture = ChartMixture(first_shares(outline), *first_places(outline), self._depth.T)

    @_on_one_thread
    def integrate(self, tolerance: float, rng: Generator) -> Estimates:
        pilots = [self._care * count for count in _PILOTS]
        first = self._care * _BATCH if tolerance < _ROUGH else _PILOTS[0]
        batches = [first * factor for factor in GROWTH]
        rows, adapt = len(self._sizes), self._mixture.adapt
        self._spurious = SpuriousClasses(self._counts, self._class_prior, self.integrand, rng)
        share, rest = self._spurious.integrate(tolerance, rng), self._spurious.rest
        train(rest, self.draw, adapt, rows, pilots, rng, share)
        return integrate(rest, self.draw, rows, batches, tolerance, rng, adapt, share)

    @_on_one_thread
    def weighted_points(self, row: int, count: int, rng: Generator) -> Floats:
        """Draws of both proposals as `integrate` left them. A last row holds the log weights."""
        rows, spurious = np.array([row]), self._spurious
        both = chain(
            weighted_draws(spurious.rest, self.draw, rows, count, rng),
            weighted_draws(self.integrand, spurious.draw, rows, count, rng),
        )
        # The draws of one point share its weight.
        parts = [np.vstack([own.points, logs[None] - np.log(len(logs))]) for own, logs, _ in both]
        return np.hstack([part.reshape(len(part), -1) for part in parts])

    def integrand(self, points: Floats, row: int) -> tuple[Floats | float, Floats]:
        """The log prior, and the loss N·K."""
        counts = self._counts[row]
        found = divergences(counts.table, points.reshape(len(points), -1)).reshape(points.shape[1:])
        return log_class_prior(points[-1], self._class_prior), counts.size * (found - counts.least)

    def draw(self, rows: Integers, count: int, rng: Generator) -> Iterator[Draws]:
        """Four Sobol coordinates give the chart and its pivot, and the rest the other features."""
        n = len(self._depth)
        uniforms = sobol_points(2 * n + 2, count, rng)
        pivots, log_density = self._pivots(rows, uniforms[:4])

        # A point's draws lie one in each stratum of every coordinate.
        repeats, piece = _REPEATS[n >= _MANY], min(_PIECE, count)
        strata = rng.permuted(np.tile(np.arange(repeats) / repeats, (2 * n - 2, 1)), axis=1)
        inner = uniforms[4:] + strata.T[..., None]
        inner -= inner >= 1
        parts, end = np.split(inner, count // piece, axis=-1), 0
        for row in rows.tolist():
            for part in parts:
                own = slice(end, end := end + piece)
                points, given = draw_others(self._counts[row], pivots[:, own].copy(), part)
                yield Draws(row, points, log_density[own] + given)

    def _pivots(self, rows: Integers, uniforms: Floats) -> tuple[Floats, Floats]:
        """The pivots of all the rows, laid out as in `given.py`, and their log density."""
        charts, coordinates, log_density = self._mixture.draw(rows, uniforms)
        places = charts * len(self._sizes) + np.repeat(rows, uniforms.shape[1])
        a, b, t, gap, jacobian = pivot_parameters(coordinates, self._depth.take(places))
        log_density -= np.log(2 * jacobian)  # each draw stands for its label swap too
        reach = gap * self._reaches.take(places, axis=1)
        log_density[(reach < _LEAST_REACH).any(axis=0)] = np.inf
        return np.vstack([charts, a, b, t, np.maximum(reach, _LEAST_REACH)]), log_density


def _depths(between: Floats, sigma: Floats, units: Floats, sizes: Floats) -> Floats:
    """The largest L = −ln(A·B) at which each chart can still give the covariances `between`.

    In chart p, |Cov(X_j, X_k)| ≤ A·B·x_p(1 − x_p)·units_j·units_k / units_p². A chart always
    keeps the range A·B ≥ ½.
    """
    allowance = _ALLOWED_ERRORS * sigma / np.sqrt(sizes) + _ALLOWED_CASES / sizes
    least = between - np.minimum(allowance[:, None], allowance)
    floor = (least / (units[:, None] * units)).max(axis=(0, 1)) * units**2 / (sigma**2 + allowance)
    return -np.log(np.clip(floor, np.exp(-FULL_DEPTH), 0.5))
