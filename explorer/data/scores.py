"""Approximations to the log evidence. All are on its scale, so the larger score wins."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import logsumexp

from explorer.arrays import Floats
from explorer.asymptotics import LOG_LOG_FROM, expected_score
from explorer.naive_bayes.theory.theorems import Singularity, dimension, theorem_case

Structure = tuple[int, ...]

ADJUSTED, EVIDENCE = "Singularity-adjusted", "Log evidence"

# The links that a truth of each kind shares with the model, at least.
SHARED_LINKS: dict[Singularity, int] = {"regular": 3, "type 1": 2, "type 2": 0}


def aic(log_likelihood: float, n: int, linked: int) -> float:
    """ln L − d, which is −½ of Akaike's criterion."""
    return log_likelihood - dimension(n, linked)


def bic(log_likelihood: float, n: int, linked: int, size: int) -> float:
    """ln L − d/2 · ln N (Eq. 2)."""
    return log_likelihood - dimension(n, linked) / 2 * math.log(size)


@cache
def singular_penalty(n: int, linked: int, shared: int, size: int) -> float:
    """λ ln N − (m − 1) ln ln N by Theorem 5. The second term is dropped below N = 3."""
    case = theorem_case(n, linked, shared)
    multiplicity = case.multiplicity if size >= LOG_LOG_FROM else 1
    return -float(expected_score(case.coefficient, multiplicity, size))


def singularity_of(structure: Structure) -> Singularity:
    """Where a truth with exactly these links lies in the full model."""
    return theorem_case(len(structure), len(structure), len(structure)).singularity


def structure_log_priors(n: int, structures: Sequence[Structure]) -> Floats:
    """The kinds that n features allow share the prior equally, and so do a kind's structures."""
    pairs = math.comb(n, 2)
    members = {"type 2": 1, "type 1": pairs, "regular": 2**n - 1 - n - pairs}
    kinds = sum(number > 0 for number in members.values())
    return np.array([-math.log(kinds * members[singularity_of(s)]) for s in structures])


def singular_bic(
    n: int, size: int, structures: Sequence[Structure], log_likelihoods: Floats, log_priors: Floats
) -> Floats:
    """The singular BIC of Drton & Plummer (2017), for structures ordered by inclusion.

    Model i's score S_i averages its adjusted scores L_ij over the submodels j that might hold the
    truth, weighted by their posterior:  S_i = Σ_{j ⊆ i} L_ij p_j S_j / Σ_{j ⊆ i} p_j S_j.
    Given the proper submodels, this is a quadratic in S_i with one positive root.
    """
    linked = np.array([len(structure) for structure in structures])
    has_link = np.zeros((len(structures), n))
    for row, structure in zip(has_link, structures):
        row[list(structure)] = 1
    contains = has_link @ has_link.T == linked
    scores = np.zeros(len(structures))
    for k in np.unique(linked).tolist():
        level, below = linked == k, linked < k
        penalties = np.array([singular_penalty(n, k, min(shared, k), size) for shared in range(4)])
        # Scores are measured from the model's own L_ii here, to keep their digits.
        own = log_likelihoods[level] - penalties[3]
        if below.any():
            weights = (scores + log_priors)[below] - (own + log_priors[level])[:, None]
            weights[~contains[np.ix_(level, below)]] = -np.inf
            relief = penalties[3] - penalties[np.minimum(linked[below], 3)]
            own += _log_positive_root(logsumexp(weights, 1), logsumexp(weights + relief, 1))
        scores[level] = own
    return scores


def singular_bic_of_classes(free: int, size: int, log_likelihoods: Floats) -> Floats:
    """The same for 1, 2, … classes with `free` parameters each, all equally likely beforehand.

    If j of K classes are real, λ is at most ½·min(j·free + K − 1, K·free + j − 1): the others lie
    empty, or copy a real one. Drton & Plummer use this bound for λ, with a multiplicity of 1.
    """
    scores = np.zeros(len(log_likelihoods))
    for k, value in enumerate(log_likelihoods, 1):
        j = np.arange(1, k + 1)
        penalties = np.minimum(j * free + k - 1, k * free + j - 1) / 2 * math.log(size)
        scores[k - 1] = own = value - penalties[-1]
        if k > 1:
            weights, relief = scores[: k - 1] - own, penalties[-1] - penalties[:-1]
            scores[k - 1] += _log_positive_root(logsumexp(weights), logsumexp(weights + relief))
    return scores


def _log_positive_root(log_weight: Floats, log_constant: Floats) -> Floats:
    """ln s, where s² + (weight − 1)·s = constant, with neither overflow nor cancellation."""
    with np.errstate(divide="ignore"):
        log_linear = np.maximum(log_weight, 0) + np.log(-np.expm1(-np.abs(log_weight)))
    log_root = np.logaddexp(2 * log_linear, log_constant + math.log(4)) / 2
    log_half_sum = np.logaddexp(log_linear, log_root) - math.log(2)
    return np.where(log_weight > 0, log_constant - log_half_sum, log_half_sum)
