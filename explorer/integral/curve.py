"""The marginal likelihood of counts that are exactly N·Y, against N (Eq. 11)."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real

import numpy as np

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
from explorer.integral import proposal
from explorer.integral.record import MAX_SIZE, SIZES, Evidence
from explorer.integral.unlinked import unlinked_evidence
from explorer.naive_bayes.model import NaiveBayes, checked_truth

MAX_SIZES = 1000
TOLERANCE = 0.025  # affects the answer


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
    rng, counts = np.random.default_rng(checked_seed(seed)), checked_sizes(sizes)
    # The integral is that of the linked features, times a Beta function for each other (Eq. 50).
    alone = unlinked_evidence(np.delete(truth.x, linked), counts)
    if not linked:
        return replace(alone, truth=truth, class_prior=alpha)
    own = truth.marginal(linked)
    found = posterior_near(own, own.table(), counts, alpha).integrate(tolerance, rng)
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


def posterior_near(
    truth: NaiveBayes, tables: Floats, sizes: Floats, class_prior: float
) -> "proposal.BlownUpPosterior":
    """For the truth's own table, or for a sample of it at each size. K is 0 at the truth."""
    point = np.array([*truth.parameters.values()])
    return proposal.BlownUpPosterior(tables, sizes, point, class_prior, is_truth=True)


def checked_sizes(sizes: Iterable[float]) -> Floats:
    given = [sizes] if isinstance(sizes, Real) else checked_list(sizes, "sizes", "sample sizes")
    if not 1 <= len(given) <= MAX_SIZES:
        raise ValueError(f"sizes must hold 1 to {MAX_SIZES} values, not {len(given)}.")
    return np.array([checked_number(size, "Each of the sizes", 1, MAX_SIZE) for size in given])
