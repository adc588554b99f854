"""Three tempting ways to guess the coefficient of ln N (Rusakov & Geiger, after Theorem 4)."""

from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq_mat

from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.moments import ExactPoint, exact_jacobian
from explorer.naive_bayes.principal_part import points_of_zero_set
from explorer.naive_bayes.theory.theorems import Singularity, TheoremCase, theorem_case


@dataclass(frozen=True)
class Guess:
    name: str
    reasoning: str
    coefficient: Fraction
    right: bool


@dataclass(frozen=True)
class Guesses:
    theorem: TheoremCase
    guesses: tuple[Guess, ...]
    truth: NaiveBayes = field(repr=False, compare=False)


def compared_guesses(truth: NaiveBayes) -> tuple[Guesses, dict[Singularity, Guesses]]:
    """The guesses at this truth, and at one of each kind that as many features allow."""
    n = truth.n
    links = sorted({0, min(2, n), n}, reverse=True)
    # Only the number of links matters, so any probabilities inside (0, 1) would do.
    examples = (NaiveBayes([0.75] * k + [0.25] * (n - k), [0.25] * n, 0.4) for k in links)
    by_kind = {found.theorem.singularity: found for found in map(tempting_guesses, examples)}
    return tempting_guesses(truth), by_kind


def tempting_guesses(truth: NaiveBayes) -> Guesses:
    """Each guess for the model with all links, against Theorem 4."""
    points = points_of_zero_set(truth)
    n, most = truth.n, max(exact_jacobian(ExactPoint.of(p)).rank() for p in points.values())
    theorem = theorem_case(n, n, len(truth.links))

    # The generating model keeps its class, and those links that the table reveals.
    links = truth.links if len(truth.links) > 1 else ()
    columns = [*range(n), *(n + i for i in links), 2 * n]
    generating = ExactPoint.of(truth if links else points["C2"])
    gradients = exact_jacobian(generating).transpose().tolist()
    redundant = len(columns) - fmpq_mat([gradients[j] for j in columns]).rank()

    counts = [
        (
            "Parameters of the generating model",
            f"The model that generates the table has {len(columns)} parameters.",
            len(columns),
        ),
        (
            "Parameters less the redundant ones",
            f"Of the {2 * n + 1} parameters, {2 * n + 1 - redundant} remain without the "
            "generating model’s redundant ones.",
            2 * n + 1 - redundant,
        ),
        (
            "Rank of the Jacobian",
            f"The Jacobian’s largest rank at a maximum-likelihood point is {most}.",
            most,
        ),
    ]
    guesses = (
        Guess(name, reasoning, Fraction(count, 2), count == 2 * theorem.coefficient)
        for name, reasoning, count in counts
    )
    return Guesses(theorem, tuple(guesses), truth)
