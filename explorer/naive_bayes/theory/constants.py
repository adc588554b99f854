"""The O(1) term C in ln I = N·f_Y − λ ln N + (m − 1) ln ln N + C + o(1).

The paper gives it for regular points only (A.2). docs/mathematics.md derives the others.
"""

import threading
from functools import lru_cache
from itertools import permutations
from math import log, pi

import numpy as np
import scipy  # its stats and integrate load on first use, after the first chart
from flint import arb, arb_mat, ctx
from scipy.special import betaln, expit, gammaln, log_expit, logsumexp

from explorer.arrays import Floats
from explorer.binary_moments import table_from_central
from explorer.naive_bayes.likelihood.two_classes import split
from explorer.naive_bayes.model import NaiveBayes, log_class_prior, mixture_table
from explorer.naive_bayes.theory.sheet import Sheet

_HALF_LOG_2PI = log(2 * pi) / 2
# These affect the answer: how many digits a constant has.
_MOST_CONDITION = 1e6  # of the Fisher matrix's root, up to which floats give C to nine decimals
_BITS = 768  # of the arithmetic beyond that
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(40)  # along each side of a sheet
_LOGITS, _LOGIT_STEP = np.linspace(-200, 200, 20001, retstep=True)  # of t, for one link
_GRID = 2000  # values of each δ on the planes
_CHART_POINTS, _ALL_POINTS = 2048, 2**16  # Sobol points there: at most in each chart, and in all
_LEAST_LEVEL = 1e-9  # of a blown-up coordinate. The weighted integrand is constant below it.

_precision_lock = threading.Lock()  # FLINT has one precision for the whole process


def asymptotic_constant(truth: NaiveBayes, links: tuple[int, ...], alpha: float) -> float | None:
    """C for positive statistics and t ~ Beta(α, α), or None where none is derived."""
    shared = [i for i in links if i in truth.links]
    # Extreme parameters can leave the range of floats. That shows as a value that is not finite.
    with np.errstate(all="ignore"):
        log_sigma = np.log(truth.x * (1 - truth.x)) / 2
        unlinked = np.delete(_HALF_LOG_2PI + log_sigma, links).sum()
        if not links:
            linked = 0.0
        elif len(shared) >= 3:
            linked = _regular(truth.marginal(links), alpha)
        elif len(shared) == 2:
            rest = [i for i in links if i not in shared]
            linked = _type_1(truth.marginal(shared), len(rest), alpha) + 2 * log_sigma[rest].sum()
        else:
            means = truth.x[list(links)]
            linked = (_HALF_LOG_2PI + log_sigma[list(links)]).sum() + _type_2(means, alpha)
    return float(unlinked + linked) if np.isfinite(unlinked + linked) else None


@lru_cache(maxsize=256)
def _regular(truth: NaiveBayes, alpha: float) -> float:
    """C = d/2·ln 2π − ½ ln det F + ln(2·P·prior): Laplace's constant at both peaks (A.2).

    F is the Fisher matrix, and P the share of the Gaussian N(0, F⁻¹) that lies inside the cube.
    """
    point = np.array([*truth.a, *truth.b, truth.t])
    log_determinant, correlation = _fisher_summary(point)
    border = np.flatnonzero((point == 0) | (point == 1))
    inside = np.nan if len(border) else 1.0
    if len(border) and np.isfinite(correlation).all():
        inward = 1 - 2 * point[border]
        covariance = correlation[np.ix_(border, border)] * np.outer(inward, inward)
        origin = np.zeros(len(border))
        inside = scipy.stats.multivariate_normal.cdf(
            origin, cov=covariance, allow_singular=True, rng=0
        )
    gaussian = len(point) * _HALF_LOG_2PI - log_determinant / 2
    return float(gaussian + np.log(2 * inside) + log_class_prior(truth.t, alpha))


def _fisher_summary(point: Floats) -> tuple[float, Floats]:
    """ln det F and the correlations of F⁻¹.

    At distance ε from a singular set, F has an eigenvalue of ε⁶. Where floats would lose it, the
    work is done with more digits.
    """
    if np.isfinite(root := _fisher_root(point)).all():
        _, values, axes = np.linalg.svd(np.linalg.qr(root, mode="r"))
        if values[0] < _MOST_CONDITION * values[-1]:
            return 2 * float(np.log(values).sum()), _correlations(axes.T / values**2 @ axes)
    with _precision_lock, ctx.workprec(_BITS):
        precise = arb_mat(_fisher_root(np.array([*map(arb, point.tolist())])).tolist())
        fisher = precise.transpose() * precise
        return float(fisher.det().log()), _correlations(np.array(fisher.inv(nonstop=True).tolist()))


def _fisher_root(point: np.ndarray) -> np.ndarray:
    """R = ∂θ/√θ, with a row for each cell, in the point's own kind of number. F is RᵀR."""
    # θ is linear in each parameter, so a step of 1 gives its derivative.
    moved = point[:, None] + np.eye(len(point), len(point) + 1, dtype=int).astype(point.dtype)
    tables = mixture_table(*split(moved))
    return np.asarray((tables[:, :-1] - tables[:, -1:]) / np.sqrt(tables[:, -1:]))


def _correlations(covariance: np.ndarray) -> Floats:
    spread = np.sqrt(covariance.diagonal())
    return np.asarray(covariance / np.outer(spread, spread), dtype=float)


@lru_cache(maxsize=256)
def _type_1(pair: NaiveBayes, others: int, alpha: float) -> float:
    """Laplace's constant across the sheets, integrated along them.

    The pair's table gives √∏Y. Each of the other linked features gives σ²/√V, with
    V = Var P(c1 | pair). Their σ² is left to the caller.
    """
    sheet, table = Sheet.of(pair), pair.table()
    d, (t, rest) = sheet.grid((_NODES + 1) / 2)
    # Cov(class, cell) from the central moments, which keeps its precision for weak links.
    with_class = t * rest * np.array([0 * t, d[1], d[0], (rest - t) * d[0] * d[1]])
    log_variance = np.log(np.tensordot(1 / table, table_from_central(sheet.x, with_class) ** 2, 1))
    density = log_class_prior(np.minimum(t, rest), alpha) - others * log_variance / 2
    mean = _WEIGHTS @ np.exp(density - density.max()) @ _WEIGHTS / 4
    along = density.max() + np.log(mean * np.diff(sheet.log_ranges).prod())
    across = (3 + 2 * others) * _HALF_LOG_2PI + np.log(table).sum() / 2
    return float(log(2) + along + across)


def _type_2(means: Floats, alpha: float) -> float:
    """What the class adds to the constant of independent features with these means."""
    n = len(means)
    if n == 1:  # the prior density of x, which is the mean length of the range of d
        z = _LOGITS
        length = 2 * np.minimum(means[0] / expit(z), (1 - means[0]) / expit(-z))
        density = alpha * (log_expit(z) + log_expit(-z)) - betaln(alpha, alpha)
        return float(logsumexp(density, b=length * _LOGIT_STEP))
    if n == 2 and alpha == 1:
        return _HALF_LOG_2PI - log(2) + float(np.log(means * (1 - means)).sum()) / 2
    if alpha >= n / 2:
        return np.nan
    # On both planes K ≈ t²χ²/2, and the integral over t is a Gamma function.
    over_t = alpha / 2 * log(2) + gammaln(alpha / 2) - betaln(alpha, alpha)
    return float(over_t + np.log(_plane_integral(tuple(means), alpha)))


@lru_cache(maxsize=256)
def _plane_integral(gamma: tuple[float, ...], alpha: float) -> float:
    """∫ χ^(−α) da over the cube, where χ² = ∏(1 + δ²) − 1 − Σδ² and δ = (a − γ)/σ.

    Each |δ| is replaced by its mass under (1 + δ²)^(−α/2), which removes the tails. Blowing up at
    the largest mass and then the second largest removes the poles. Sobol points do the rest.
    """
    means = np.array(gamma)
    n, sigma = len(means), np.sqrt(means * (1 - means))
    near, far = np.sort([means / sigma, (1 - means) / sigma], axis=0)
    grid = np.sinh(np.linspace(0, np.arcsinh(far), _GRID)).T
    sides = 1 + np.clip((near[:, None] - grid) / np.gradient(grid, axis=1) + 0.5, 0, 1)
    masses = scipy.integrate.cumulative_trapezoid(
        sides * (1 + grid**2) ** (-alpha / 2), grid, initial=0
    )
    ends = masses[:, -1:]

    charts = list(permutations(range(n), 2))
    count = min(_CHART_POINTS, _ALL_POINTS >> (len(charts) - 1).bit_length())
    sobol = scipy.stats.qmc.Sobol(n, rng=0)
    powers = np.minimum([[n - 2 * alpha], [n - 1 - alpha]], 1)
    total = 0.0
    for first, second in charts:
        uniforms = sobol.random(count).T  # new ones, so that the charts' errors average out
        levels = np.maximum(uniforms[:2] ** (1 / powers), _LEAST_LEVEL)
        stretch = (levels ** (1 - powers) / powers).prod(axis=0)
        order = [first, second, *(i for i in range(n) if i not in (first, second))]
        limits = np.empty_like(uniforms)
        limits[0] = ends[first]
        limits[1] = np.minimum(limits[0] * levels[0], ends[second])
        limits[2:] = np.minimum(limits[1] * levels[1], ends[order[2:]])
        chi_squared = product = 0.0  # product is ∏(1 + δ²) − 1 so far
        for i, mass in zip(order, limits * np.vstack([levels, uniforms[2:]])):
            square = np.interp(mass, masses[i], grid[i]) ** 2
            chi_squared, product = chi_squared + square * product, product + square * (1 + product)
        ratio = (chi_squared / (1 + product)) ** (-alpha / 2)
        total += float(np.mean(ratio * stretch * limits.prod(axis=0)))
    return total * float(sigma.prod())
