"""The marginal likelihood along one growing sample from the truth.

This drops Rusakov & Geiger's assumption A3, that the counts are exactly N·Y. A log-likelihood is of
size N, and the results here are of size ln N, so they are made from divergences alone.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real

import numpy as np
from scipy.special import xlogy

from explorer.arguments import (
    Links,
    checked_class_prior,
    checked_links,
    checked_list,
    checked_number,
    checked_seed,
    checked_tolerance,
)
from explorer.arrays import Floats, Integers
from explorer.data.evidence.estimate import checked_beta
from explorer.integral.curve import TOLERANCE, checked_sizes, posterior_near
from explorer.integral.record import SIZES
from explorer.integral.unlinked import beta_integrals
from explorer.naive_bayes.model import NaiveBayes, checked_truth
from explorer.naive_bayes.theory.theorems import dimension
from explorer.samples.fits import least_shortfall
from explorer.samples.growth import growing_counts
from explorer.samples.tables import blocks_of, margin, nearest_table, shortfall

SLOPE_DECADES = 3  # affects the answer: a longer stretch wanders less, and blurs a change more


@dataclass(frozen=True, eq=False)
class SampledEvidence:
    """ln ∫ L^β dμ of one sample at each of its sizes. Write L₀ for its likelihood under the truth.

    `excess` is that less β·ln L₀, and `excess_loss` the posterior mean of ln L₀ − ln L. `misfit`
    is what ln L₀ loses when the links that the model lacks are cut: 0 if it holds the truth.
    """

    truth: NaiveBayes = field(repr=False)
    links: tuple[int, ...]
    class_prior: float = field(repr=False)
    seed: int
    sizes: Floats
    counts: Integers = field(repr=False)
    beta: Floats = field(repr=False)
    excess: Floats
    standard_error: Floats
    excess_loss: Floats
    loss_error: Floats
    misfit: Floats = field(repr=False)
    converged: np.ndarray

    @property
    def true_log_likelihood(self) -> Floats:
        return np.asarray(xlogy(self.counts, self.truth.table()).sum(axis=1))

    @property
    def log_evidence(self) -> Floats:
        return self.beta * self.true_log_likelihood + self.excess

    @property
    def mean_loss(self) -> Floats:
        """The posterior mean of −ln L."""
        return self.excess_loss - self.true_log_likelihood

    @cached_property
    def best_fit(self) -> Floats:
        """The highest ln L found, less ln L₀. It takes longer than the integral, so it waits."""
        blocks = blocks_of(self.truth.n, self.links)
        gain = _overfit(self.truth, blocks, self.counts) - self.misfit
        if not self.links:
            return gain
        linked = self.truth.marginal(self.links), margin(self.counts, self.links)
        return gain - least_shortfall(*linked)

    def fall(self, decades: float = SLOPE_DECADES) -> tuple[Floats, Floats]:
        """How far `excess + misfit` falls per unit of ln N around each size, and its error.

        A random walk has no slope at a point, so this is the mean over so many decades of N, or
        over as much of them as the path covers. It is NaN for a path of one size.
        """
        reach = checked_number(decades, "decades", 0.1, 24) * np.log(10) / 2
        places = np.log(self.sizes)
        ends = np.clip([places - reach, places + reach], places[0], places[-1])
        width = np.where(ends[1] > ends[0], ends[1] - ends[0], np.nan)
        before, after = np.interp(ends, places, self.excess + self.beta * self.misfit)
        return (before - after) / width, np.hypot(
            *np.interp(ends, places, self.standard_error)
        ) / width

    @property
    def bic(self) -> Floats:
        """BIC of this sample, on the scale of `excess`."""
        penalty = dimension(self.truth.n, len(self.links)) / 2 * np.log(self.beta * self.sizes)
        return self.beta * self.best_fit - penalty


def sampled_evidence(
    truth: NaiveBayes,
    sizes: Iterable[float] = SIZES,
    links: Links = None,
    seed: int = 0,
    class_prior: float = 1,
    tolerance: float = TOLERANCE,
    beta: float | Iterable[float] = 1,
) -> SampledEvidence:
    """ln I of one sample from the truth, as it grows through `sizes`, which are rounded.

    The sample depends on the truth and the seed, so models with other `links` see the same one.
    `beta` is one inverse temperature, or one for each size. The rest is as in `evidence`.
    """
    linked = checked_links(links, checked_truth(truth).n)
    alpha, tolerance = checked_class_prior(class_prior), checked_tolerance(tolerance)
    seed, whole = checked_seed(seed), whole_sizes(sizes)
    powers = _checked_betas(beta, len(whole))
    counts = growing_counts(truth.table(), whole.astype(np.int64), seed)

    # Each factor of the integral (Eq. 50) is measured from the truth's fit of its own features.
    alone = [i for i in range(truth.n) if i not in linked]
    tables = np.reshape([margin(counts, [i]) for i in alone], (-1, len(whole), 2))
    excess, loss = beta_integrals(powers * tables[..., 1], powers * tables[..., 0])
    overfit = powers * _overfit(truth, [(i,) for i in alone], counts)
    excess, loss = excess + overfit, loss - overfit
    error, loss_error = np.zeros_like(whole), np.zeros_like(whole)
    converged = np.full(len(whole), True)
    if linked:
        shares = margin(counts, linked) / whole[:, None]
        posterior = posterior_near(truth.marginal(linked), shares, powers * whole, alpha)
        found = posterior.integrate(tolerance, np.random.default_rng(seed))
        excess, loss = excess + found.log_integral, loss + found.mean_loss
        error, loss_error, converged = found.standard_error, found.loss_error, found.converged

    misfit = shortfall(counts, nearest_table(truth, linked)) - shortfall(counts, truth.table())
    return SampledEvidence(
        truth,
        linked,
        alpha,
        seed,
        whole,
        counts,
        powers,
        excess - powers * misfit,
        error,
        loss / powers + misfit,
        loss_error / powers,
        misfit,
        converged,
    )


def whole_sizes(sizes: Iterable[float]) -> Floats:
    whole = checked_sizes(sizes).round()
    if len(falls := np.flatnonzero(np.diff(whole) < 0)):
        before, after = whole[falls[0] : falls[0] + 2]
        raise ValueError(
            f"sizes must not fall, as a sample only grows: {after:g} follows {before:g}."
        )
    return whole


def _checked_betas(beta: float | Iterable[float], count: int) -> Floats:
    given = [beta] * count if isinstance(beta, Real) else checked_list(beta, "beta", "numbers")
    if len(given) != count:
        raise ValueError(f"beta must be one number, or one for each of the {count} sizes.")
    return np.array([checked_beta(power) for power in given])


def _overfit(truth: NaiveBayes, blocks: list[tuple[int, ...]], counts: Integers) -> Floats:
    """What the sample's own shares gain in ln L over the truth's, in these sets of features."""
    gains = (shortfall(margin(counts, own), truth.marginal(own).table()) for own in blocks)
    return sum(gains, np.zeros(len(counts)))
