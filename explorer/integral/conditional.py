"""The other features, given the pivot: nearly Gaussian in x = t·a + (1 − t)·b and d = a − b.

Their posterior is cut off by the cube and by the pivot's chart. A logarithmic barrier stands in for
the walls while Gauss–Newton steps find its centre and shape. That also sets the right scale where
the likelihood is flat, or falls linearly from a wall. The draws then meet the walls exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.arrays import Floats, Integers
from explorer.integral.information import Information
from explorer.integral.likelihood import Likelihood, moments
from explorer.integral.logistic import LOGISTIC_SCALE, logit_logistic, truncated_logistic
from explorer.integral.triangular import cholesky, solve_lower, solve_upper

_EDGE = 1e-15  # the nearest that a probability comes to 0 or 1
_MAX_STEPS = 14
# Truncation brings the true walls back, so these shares of the barrier are taken out of d and x.
_RELEASED = (0.8, 0.25)


@dataclass(frozen=True)
class Pivots:
    """M values of t and of the pivot's a and b, each at its own sample size.

    `reach` is (n − 1, M): in the pivot's chart, the other features have |a − b| ≤ reach.
    """

    a: Floats
    b: Floats
    t: Floats
    reach: Floats
    size: Floats

    def __getitem__(self, which: Integers) -> "Pivots":
        return Pivots(*(value.take(which, axis=-1) for value in vars(self).values()))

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
    """Draws the features other than `pivot`."""

    def __init__(self, likelihood: Likelihood, pivot: int) -> None:
        self.pivot = pivot
        self.means, covariance = moments(likelihood)
        self.others = np.delete(np.arange(len(self.means)), pivot)
        self.covariances = covariance[self.others, pivot, None]
        self.information = Information(likelihood, likelihood.patterns[:, self.others])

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
        low, high = pivots.limits(values[k:].clip(_EDGE, 1 - _EDGE))
        for i in reversed(range(k)):
            values[i], log_standard = truncated_logistic(
                mean(i), scale[i], low[i], high[i], uniforms[i]
            )
            offsets[i] = values[i] - gaussian.mode[i]
            log_density += log_standard
        a, b = self._joined(pivots, values[k:], values[:k])
        return a, b, log_density

    def _joined(self, pivots: Pivots, x: Floats, d: Floats) -> Floats:
        """The a and b of all n features, stacked."""
        both = np.empty((2, len(x) + 1, *x.shape[1:]))
        b = x - pivots.t * d
        both[0, self.others], both[1, self.others] = b + d, b
        both[0, self.pivot], both[1, self.pivot] = pivots.a, pivots.b
        return both.clip(_EDGE, 1 - _EDGE, out=both)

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
        smoothed = (size * self.means[:, None] + 2) / (size + 4)
        x, own = smoothed[self.others], smoothed[self.pivot]
        variance, own_variance = x * (1 - x), own * (1 - own)
        follow = self.covariances * ((pivots.b + t * gap - own) / own_variance * size / (size + 4))
        x += follow.clip(-0.7 * variance, 0.7 * variance)
        low, high = pivots.limits(x)
        lever = t * (1 - t) * gap
        # A covariance is never known better than to about one row.
        strength = size * lever / (own_variance * variance + 1 / size)
        flat = 8 / (high - low) ** 2
        precision = strength * lever + flat
        d = (strength * self.covariances + flat * (low + high) / 2) / precision
        margin = 0.7 / np.sqrt(precision)
        return np.concatenate([d.clip(low + margin, high - margin), x])

    def _step(self, pivots: Pivots, point: Floats) -> tuple[_Gaussian, NDArray[np.bool]]:
        """One Gauss–Newton step on N·K + barrier, and which points need another."""
        k, size, t, rest = len(self.others), pivots.size, pivots.t, 1 - pivots.t
        d = point[:k]
        both = self._joined(pivots, point[k:], d)
        means = both[:, self.others]
        (score_a, score_b), (aa, ab, bb), divergence = self.information.at(
            both[0], both[1], t, means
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
