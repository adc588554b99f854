"""Two estimates from the tempered posterior at β = 1/ln N, beside what they aim at.

WBIC (Watanabe 2013) is that posterior's mean of −ln L, and stands in for the free energy −ln I. The
estimate of λ (Lau et al. 2025) is β times the same mean, measured from the truth's −ln L.

For counts N·Y, L^β is the likelihood of βN cases. So that estimate *is* the effective penalty at
βN, however well a sampler mixes, and it is λ only once the curve has settled there.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from explorer.arguments import Links, checked_links
from explorer.arrays import Floats
from explorer.integral.curve import checked_sizes, evidence
from explorer.integral.record import SIZES
from explorer.naive_bayes.model import NaiveBayes, checked_truth
from explorer.samples.path import sampled_evidence, whole_sizes

LEAST_SIZE = 3  # the first whole N with 1/ln N ≤ 1
TEMPERED_SIZES = tuple(size for size in SIZES if size >= LEAST_SIZE)
TOLERANCE = 0.005  # affects the answer. WBIC's error is about 2·ln N times this


@dataclass(frozen=True, eq=False)
class Estimators:
    """`free_energy` and `wbic` are measured from the −ln L of the model's point nearest the truth.

    `seed` is the sample's, or None for counts N·Y. Only those have an `effective_penalty` at N.
    """

    truth: NaiveBayes = field(repr=False)
    links: tuple[int, ...]
    class_prior: float = field(repr=False)
    seed: int | None
    sizes: Floats
    free_energy: Floats
    standard_error: Floats
    wbic: Floats
    wbic_error: Floats
    effective_penalty: Floats | None
    penalty_error: Floats | None
    converged: np.ndarray

    @property
    def beta(self) -> Floats:
        return 1 / np.log(self.sizes)

    @property
    def estimate(self) -> Floats:
        """The estimate of λ."""
        return self.beta * self.wbic

    @property
    def estimate_error(self) -> Floats:
        return self.beta * self.wbic_error


def estimators(
    truth: NaiveBayes,
    sizes: Iterable[float] = TEMPERED_SIZES,
    links: Links = None,
    seed: int = 0,
    class_prior: float = 1,
    tolerance: float = TOLERANCE,
    sampled: bool = False,
) -> Estimators:
    """What a perfect sampler would report at each size, in order, and the free energy there.

    The counts are N·Y, or if `sampled` those of `sampled_evidence` with this seed.
    """
    linked = checked_links(links, checked_truth(truth).n)
    if not isinstance(sampled, bool | np.bool_):
        raise ValueError(f"sampled must be True or False, not {sampled!r}.")
    sizes = whole_sizes(sizes) if sampled else checked_sizes(sizes)
    if sizes.min() < LEAST_SIZE:
        raise ValueError(f"sizes must be {LEAST_SIZE} or more, for β = 1/ln N to be at most 1.")
    sizes = np.unique(sizes)
    beta, settings = 1 / np.log(sizes), (linked, seed, class_prior, tolerance)
    slope = slope_error = None
    excess: Floats
    if sampled:
        path, hot = (sampled_evidence(truth, sizes, *settings, power) for power in (1, beta))
        excess, error = path.excess + path.misfit, path.standard_error
        wbic, wbic_error = hot.excess_loss - hot.misfit, hot.loss_error
        converged = path.converged & hot.converged
    else:
        curve, smaller = (evidence(truth, own, *settings) for own in (sizes, beta * sizes))
        excess, error = curve.excess, curve.standard_error
        slope, slope_error = curve.effective_penalty, curve.penalty_error
        wbic, wbic_error = smaller.effective_penalty / beta, smaller.penalty_error / beta
        converged = curve.converged & smaller.converged
    values = -excess, error, wbic, wbic_error, slope, slope_error
    return Estimators(
        truth, linked, class_prior, seed if sampled else None, sizes, *values, converged
    )
