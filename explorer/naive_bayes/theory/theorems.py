"""Theorems 4 and 5: ln I = N·f_Y − λ ln N + (m − 1) ln ln N + O(1), by counting links."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from explorer.naive_bayes.model import as_written

Singularity = Literal["regular", "type 1", "type 2"]


@dataclass(frozen=True)
class TheoremCase:
    """The case that applies, with its coefficient λ and multiplicity m."""

    case: str
    singularity: Singularity
    coefficient: Fraction
    multiplicity: int
    dimension: int
    linked: int
    shared: int

    @property
    def bic_coefficient(self) -> Fraction:
        return Fraction(self.dimension, 2)


def dimension(n: int, linked: int) -> int:
    """The number of parameters d. Without links there is no class, and so no t."""
    return n + linked + 1 if linked else n


def theorem_case(n: int, linked: int, shared: int, class_prior: float = 1) -> TheoremCase:
    """The case for a model that links `linked` of n features, `shared` of them truly linked.

    The paper's m is n − linked, and its k is `shared`. A prior t ~ Beta(α, α) changes type 2 only.
    """
    d = dimension(n, linked)
    singularity: Singularity = "regular" if shared >= 3 else "type 1" if shared == 2 else "type 2"
    multiplicity = 1
    if linked <= 1:
        letter, coefficient = "f", Fraction(n, 2)
    elif singularity == "regular":
        letter, coefficient = "a", Fraction(d, 2)
    elif singularity == "type 1":
        letter, coefficient = "b" if linked > 2 else "d", Fraction(d - 2, 2)
    else:
        # The planes s = ±1 compete with the axis u = 0, and the smaller exponent wins.
        planes, axis = as_written(class_prior) / 2, Fraction(linked, 4)
        letter, coefficient = "c" if linked > 2 else "e", Fraction(n, 2) + min(planes, axis)
        multiplicity += (planes == axis) + (linked == 2 and axis <= planes)
    case = ("4" if linked == n else "5") + letter
    return TheoremCase(case, singularity, coefficient, multiplicity, d, linked, shared)
