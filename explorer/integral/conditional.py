"""The other features, given the pivot: nearly Gaussian in x = t·a + (1 − t)·b and d = a − b.

Their posterior is cut off by the cube and by the pivot's chart. A logarithmic barrier stands in for
the walls while Gauss–Newton steps find its centre and shape. That also sets the right scale where
the likelihood is flat, or falls linearly from a wall. The draws then meet the walls exactly.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Floats, Integers
from explorer.integral.information import Information
from explorer.integral.likelihood import Likelihood, moments
from explorer.integral.logistic import LOGISTIC_SCALE, logit_logistic, truncated_logistic
from explorer.integral.pivot import EDGE
from explorer.integral.triangular import cholesky, solve_lower, solve_upper

_MAX_STEPS = 14
# Truncation brings the true walls back, so these shares of the barrier are taken out of d and x.
_RELEASED = (0.8, 0.25)


@dataclass(frozen=True)
class Pivots:
    """M values of t and of the pivot's a and b, each at its own size, in order of feature.

    `reach` is (n − 1, M): in the pivot's chart, the other features have |a − b| ≤ reach.
    """

    feature: Integers
    a: Floats
    b: Floats
    t: Floats
    reach: Floats
    size: Floats

    def __getitem__(self, which: Integers) -> "Pivots":
        return Pivots(*(value.take(which, axis=-1) for value in vars(self).values()))

    def charts(self) -> list[tuple[int, slice]]:
        """Each pivot that occurs, with the slice of its points."""
        edges = np.searchsorted(self.feature, np.arange(len(self.reach) + 2)).tolist()
        return [(p, slice(*ends)) for p, ends in enumerate(pairwise(edges)) if ends[0] < ends[1]]

    def means(self, x: Floats, d: Floats) -> Floats:
        """The a and b of the other features, stacked."""
        means = np.empty((2, *x.shape))
        np.add(np.subtract(x, self.t * d, out=means[1]), d, out=means[0])
        return means.clip(EDGE, 1 - EDGE, out=means)

    def joined(self, means: Floats) -> Floats:
        """Those with the pivot's own a and b put in their place."""
        both = np.empty((2, means.shape[1] + 1, *means.shape[2:]))
        for p, part in self.charts():
            both[:, :p, ..., part] = means[:, :p, ..., part]
            both[0, p, ..., part], both[1, p, ..., part] = self.a[part], self.b[part]
            both[:, p + 1 :, ..., part] = means[:, p:, ..., part]
        return both

    def limits(self, x: Floats) -> tuple[Floats, Floats]:
        """The range of d inside Eq. 23 and the chart, for x of shape (n − 1, …, M)."""
        reach = self.reach if x.ndim == 2 else self.reach[:, None]
        to_a, to_b, rest = 1 / (1 - self.t), 1 / self.t, 1 - x
        low = np.minimum(np.minimum(x * to_a, rest * to_b), reach)
        return -low, np.minimum(np.minimum(rest * to_a, x * to_b), reach)


@dataclass(frozen=True)
class _Gaussian:
    """M Gaussians over (d, x), by their mode and the Cholesky factor of their precision.

    The barrier's shares of each coordinate's slope and curvature come with them.
    """

    mode: Floats
    factor: Floats
    wall_slope: Floats
    wall_curvature: Floats


class Conditional:
    """Draws the features other than the pivot."""

    def __init__(self, likelihood: Likelihood) -> None:
        self.means, covariance = moments(likelihood)
        features = np.arange(len(self.means))
        # Column p lists the features other than p, and their covariances with it.
        self.others = features[:-1, None] + (features[:-1, None] >= features)
        self.covariances = covariance[self.others, features]
        self.information = Information(likelihood, likelihood.patterns)

    def draw(self, pivots: Pivots, uniforms: Floats) -> tuple[Floats, Floats, Floats]:
        """Turn (2n − 2, R, M) uniforms into a, b and their log density, a coordinate at a time."""
        k, gaussian = len(self.others), self._fit(pivots)
        diagonal = np.einsum("iim->im", gaussian.factor)
        released = np.repeat(_RELEASED, k)[:, None]
        precision = np.maximum(diagonal**2 - released * gaussian.wall_curvature, 0.1 * diagonal**2)
        centre = gaussian.mode - released * gaussian.wall_slope / precision
        scale = LOGISTIC_SCALE / np.sqrt(precision)
        regression = gaussian.factor / diagonal

        values, offsets = np.empty((2, *uniforms.shape))
        log_density = np.zeros(uniforms.shape[1:]) - np.log(scale).sum(axis=0)

        def mean(i: int) -> Floats:
            return centre[i] - np.einsum("km,krm->rm", regression[i + 1 :, i], offsets[i + 1 :])

        for i in reversed(range(k, 2 * k)):
            mode = gaussian.mode[i]
            values[i], log_standard = logit_logistic(mode, mean(i), scale[i], uniforms[i])
            offsets[i] = values[i] - mode
            log_density += log_standard
        low, high = pivots.limits(values[k:].clip(EDGE, 1 - EDGE))
        for i in reversed(range(k)):
            values[i], log_standard = truncated_logistic(
                mean(i), scale[i], low[i], high[i], uniforms[i]
            )
            offsets[i] = values[i] - gaussian.mode[i]
            log_density += log_standard
        a, b = pivots.joined(pivots.means(values[k:], values[:k]))
        return a, b, log_density

    def _fit(self, pivots: Pivots) -> _Gaussian:
        gaussian, unsettled = self._step(pivots, self._start(pivots))
        active = np.flatnonzero(unsettled)
        for _ in range(_MAX_STEPS):
            if not len(active):
                break
            better, unsettled = self._step(pivots[active], gaussian.mode.take(active, axis=1))
            for old, new in zip(vars(gaussian).values(), vars(better).values()):
                old[..., active] = new
            active = active[unsettled]
        return gaussian

    def _start(self, pivots: Pivots) -> Floats:
        """(d, x) from Cov(X_p, X_j) = t(1 − t)·d_p·d_j, shrunk toward the middle of the range."""
        size, t, gap = pivots.size, pivots.t, pivots.a - pivots.b
        covariances = self.covariances.take(pivots.feature, axis=1)
        x, own = (
            (size * means.take(pivots.feature, axis=-1) + 2) / (size + 4)
            for means in (self.means[self.others], self.means)
        )
        variance, own_variance = x * (1 - x), own * (1 - own)
        follow = covariances * ((pivots.b + t * gap - own) / own_variance * size / (size + 4))
        x += follow.clip(-0.7 * variance, 0.7 * variance)
        low, high = pivots.limits(x)
        lever = t * (1 - t) * gap
        # A covariance is never known better than to about one row.
        strength = size * lever / (own_variance * variance + 1 / size)
        flat = 8 / (high - low) ** 2
        precision = strength * lever + flat
        d = (strength * covariances + flat * (low + high) / 2) / precision
        margin = 0.7 / np.sqrt(precision)
        return np.concatenate([d.clip(low + margin, high - margin), x])

    def _step(self, pivots: Pivots, point: Floats) -> tuple[_Gaussian, NDArray[np.bool]]:
        """One Gauss–Newton step on N·K + barrier, and which points need another."""
        k, size, t, rest = len(self.others), pivots.size, pivots.t, 1 - pivots.t
        d = point[:k]
        means = pivots.means(point[k:], d)
        groups = [(part, self.others[:, p]) for p, part in pivots.charts()]
        (score_a, score_b), (aa, ab, bb), divergence = self.information.at(
            pivots.joined(means), t, means, groups
        )

        # Reciprocal distances to the lower and upper walls of a, b and d.
        lower = 1 / np.concatenate([means, [pivots.reach + d]])
        upper = 1 / np.concatenate([1 - means, [pivots.reach - d]])
        (push_a, push_b, push_d), (bend_a, bend_b, bend_d) = lower - upper, lower**2 + upper**2
        slope = np.concatenate([rest * push_a - t * push_b + push_d, push_a + push_b])
        curvature = np.concatenate([rest**2 * bend_a + t**2 * bend_b + bend_d, bend_a + bend_b])
        cross = rest * bend_a - t * bend_b

        # a = x + (1 − t)·d and b = x − t·d carry the likelihood's terms over to (d, x).
        gradient = np.concatenate([rest * score_a - t * score_b, score_a + score_b])
        ba = ab.swapaxes(0, 1)
        xa, xb = aa + ba, ab + bb
        precision = np.zeros((2 * k, 2 * k, len(t)))
        precision[:k, :k] = rest**2 * aa - t * rest * (ab + ba) + t**2 * bb
        precision[k:, :k] = rest * xa - t * xb
        precision[k:, k:] = xa + xb
        precision *= size
        np.einsum("iim->im", precision)[:] += curvature
        np.einsum("iim->im", precision[k:, :k])[:] += cross
        factor = cholesky(precision)
        whitened = solve_lower(factor, size * gradient + slope)
        step = solve_upper(factor, whitened)

        # Each feature goes at most nine tenths of the way to its nearest wall.
        move_b = step[k:] - t * step[:k]
        moves = np.array([move_b + step[:k], move_b, step[:k]])
        down, up = moves * lower, moves * upper
        approach = np.maximum(-down, up).max(axis=0)
        retreat = np.maximum(down, -up).max(axis=0)
        step = step.reshape(2, k, len(t)) / np.maximum(approach / 0.9, 1)

        gain = (whitened**2).sum(axis=0) / 2
        change = np.maximum(approach, retreat).max(axis=0, initial=0)
        hopeless = size * divergence > 8 * gain + 20 + 4 * k
        # With d integrated out, x keeps only the part of the barrier that d cannot relieve.
        relief = cross / curvature[:k]
        slope[k:] -= slope[:k] * relief
        curvature[k:] -= cross * relief
        gaussian = _Gaussian(point + step.reshape(point.shape), factor, slope, curvature)
        unsettled = (gain > 6 * k) | (change > np.where(gain > 1, 0.25, 0.6))
        return gaussian, unsettled & ~hopeless
