"""Which asymptotic formula applies to a truth and a fitted model."""

from dataclasses import dataclass, field
from functools import cached_property

from explorer.arguments import Links, checked_class_prior, checked_links
from explorer.arrays import Floats
from explorer.asymptotics import expected_score, expected_slope
from explorer.naive_bayes.model import NaiveBayes, checked_truth
from explorer.naive_bayes.theory.constants import asymptotic_constant
from explorer.naive_bayes.theory.theorems import TheoremCase, theorem_case


@dataclass(frozen=True)
class Penalty(TheoremCase):
    """ln I − N·f_Y → −coefficient·ln N + (multiplicity − 1)·ln ln N + constant."""

    truth: NaiveBayes = field(repr=False)
    links: tuple[int, ...] = field(repr=False)
    class_prior: float = field(repr=False)

    @cached_property
    def constant(self) -> float | None:
        """The O(1) term, or None for type 2 with a prior α ≥ linked/2, where none is derived."""
        return asymptotic_constant(self.truth, self.links, self.class_prior)

    def adjusted(self, sizes: Floats) -> Floats:
        """The singularity-adjusted score − N·f_Y."""
        return expected_score(self.coefficient, self.multiplicity, sizes)

    def adjusted_slope(self, sizes: Floats) -> Floats:
        """Its effective penalty, λ − (m − 1)/ln N."""
        return expected_slope(self.coefficient, self.multiplicity, sizes)


def penalty(truth: NaiveBayes, links: Links = None, class_prior: float = 1) -> Penalty:
    """The case of Theorem 4 (all links) or 5 (some), under t ~ Beta(class_prior, class_prior)."""
    linked = checked_links(links, checked_truth(truth).n)
    alpha = checked_class_prior(class_prior)
    if (cell := truth.empty_cell()) is not None:
        raise ValueError(
            f"The pattern {cell} has probability 0, but Theorems 4 and 5 need every pattern to be "
            "possible (Rusakov & Geiger’s assumption A2). Move a parameter away from 0 or 1."
        )
    case = theorem_case(truth.n, len(linked), len(set(linked) & set(truth.links)), alpha)
    return Penalty(**vars(case), truth=truth, links=linked, class_prior=alpha)
