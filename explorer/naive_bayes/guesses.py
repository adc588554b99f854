"""Three tempting ways to guess the coefficient of ln N (Rusakov & Geiger, after Theorem 4)."""

from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq_mat

from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.moments import ExactPoint, exact_jacobian
from explorer.naive_bayes.principal_part import points_of_zero_set
from explorer.naive_bayes.theorems import TheoremCase, theorem_case


@dataclass(frozen=True)
class Guess:
    name: str
    reasoning: str
    coefficient: Fraction
    right: bool


@dataclass(frozen=True)
class Guesses:
    """`ranks` has the exact rank of T2's Jacobian at each kind of maximum-likelihood point."""

    theorem: TheoremCase
    guesses: tuple[Guess, ...]
    ranks: tuple[tuple[str, int], ...]


def tempting_guesses(truth: NaiveBayes) -> Guesses:
    """Each guess for the model with all links, against Theorem 4."""
    points = points_of_zero_set(truth)
    ranks = {name: exact_jacobian(ExactPoint.of(model)).rank() for name, model in points.items()}
    n, most = truth.n, max(ranks.values())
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
            f"Of the {2 * n + 1} parameters, take away the generating model's redundant "
            f"ones: {redundant}.",
            2 * n + 1 - redundant,
        ),
        (
            "Rank of the Jacobian",
            f"The Jacobian's largest rank at a maximum-likelihood point is {most}.",
            most,
        ),
    ]
    guesses = (
        Guess(name, reasoning, Fraction(count, 2), count == 2 * theorem.coefficient)
        for name, reasoning, count in counts
    )
    return Guesses(theorem, tuple(guesses), tuple(ranks.items()))
