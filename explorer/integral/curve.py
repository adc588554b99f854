"""The marginal likelihood of counts that are exactly N·Y, against N (Eq. 11)."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real

import numpy as np
from scipy.special import softmax

from explorer.arguments import (
    Links,
    checked_class_prior,
    checked_links,
    checked_list,
    checked_number,
    checked_seed,
    checked_tolerance,
)
from explorer.arrays import Floats
from explorer.integral.importance import weighted_draws
from explorer.integral.proposal.blowup import BlownUpPosterior
from explorer.integral.record import MAX_SIZE, SIZES, Evidence
from explorer.integral.unlinked import unlinked_evidence
from explorer.naive_bayes.likelihood.full_table import FullTable
from explorer.naive_bayes.likelihood.two_classes import split, swapped
from explorer.naive_bayes.model import NaiveBayes, checked_truth

MAX_SIZES = 1000
# These affect the answer.
TOLERANCE = 0.025
_CLOUD, _CLOUD_POINTS = 1500, 4096  # the posterior's draws, and the points that they are taken from


def evidence(
    truth: NaiveBayes,
    sizes: Iterable[float] = SIZES,
    links: Links = None,
    seed: int = 0,
    class_prior: float = 1,
    tolerance: float = TOLERANCE,
) -> Evidence:
    """ln I of the model with these links, at each sample size from 1 to 10¹².

    Priors are uniform, but for t ~ Beta(class_prior, class_prior). Sampling goes on until each
    standard error is below `tolerance`, or else `converged` is False at that size.
    """
    linked = checked_links(links, checked_truth(truth).n)
    alpha, tolerance = checked_class_prior(class_prior), checked_tolerance(tolerance)
    rng, counts = np.random.default_rng(checked_seed(seed)), _checked_sizes(sizes)
    # The integral is that of the linked features, times a Beta function for each other (Eq. 50).
    alone = unlinked_evidence(np.delete(truth.x, linked), counts)
    if not linked:
        return replace(alone, truth=truth, class_prior=alpha)
    found = _posterior(truth.marginal(linked), counts, alpha).integrate(tolerance, rng)
    return Evidence(
        counts,
        truth.fit(linked),
        alone.excess + found.log_integral,
        found.standard_error,
        alone.effective_penalty + found.mean_loss,
        found.loss_error,
        "blow-up",
        found.converged,
        truth,
        linked,
        alpha,
    )


def posterior_draws(
    truth: NaiveBayes, size: float, class_prior: float = 1
) -> tuple[Floats, Floats, Floats]:
    """a, b and t: the sampler's own draws, resampled systematically to equal weights."""
    posterior, rng = (
        _posterior(truth, _checked_sizes([size]), class_prior),
        np.random.default_rng(0),
    )
    posterior.integrate(TOLERANCE, rng)  # which trains its proposal
    batch = weighted_draws(posterior.integrand, posterior.draw, np.array([0]), _CLOUD_POINTS, rng)
    pieces = [np.vstack([draws.points, log_weights[None]]) for draws, log_weights, _ in batch]
    *points, log_weights = np.concatenate(pieces, axis=-1).reshape(2 * truth.n + 2, -1)
    levels = (np.arange(_CLOUD) + rng.random()) / _CLOUD
    chosen = np.array(points)[:, np.searchsorted(softmax(log_weights).cumsum()[:-1], levels)]
    return split(np.where(rng.random(_CLOUD) < 0.5, swapped(chosen), chosen))


def _posterior(truth: NaiveBayes, sizes: Floats, class_prior: float) -> BlownUpPosterior:
    best = np.array([*truth.parameters.values()])
    return BlownUpPosterior(FullTable(truth.table()), sizes, best, class_prior, fits_exactly=True)


def _checked_sizes(sizes: Iterable[float]) -> Floats:
    given = [sizes] if isinstance(sizes, Real) else checked_list(sizes, "sizes", "sample sizes")
    if not 1 <= len(given) <= MAX_SIZES:
        raise ValueError(f"sizes must hold 1 to {MAX_SIZES} values, not {len(given)}.")
    return np.array([checked_number(size, "Each of the sizes", 1, MAX_SIZE) for size in given])
