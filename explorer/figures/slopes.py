"""The tempered sampler's integral against N, beside what singular theory and BIC predict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from explorer.algebra.coefficient import LearningCoefficient
from explorer.arrays import Floats
from explorer.asymptotics import expected_score, expected_slope
from explorer.figures.chart import Chart
from explorer.figures.curves import Curve, chart_against_size
from explorer.figures.given import polynomial_given
from explorer.figures.glossary import MARK
from explorer.figures.notation import estimate, magnitude, ratio
from explorer.figures.trees.notation import tree_given
from explorer.tempering.sampler import TemperingRun
from explorer.trees.penalty import TreePenalty

VIEWS = {"slope": "Effective penalty", "integral": "ln I"}

_HEADROOM = 1.15  # the vertical axis, as a multiple of the highest prediction


@dataclass(frozen=True)
class Prediction:
    """(λ, m), and the regular model's d/2. `coefficient` is None where λ is not known.

    `given` says what is integrated, as in a `Chart`.
    """

    coefficient: Fraction | None
    multiplicity: int
    half_dimension: Fraction
    given: Sequence[str] = ()

    @property
    def formula(self) -> str:
        lower = f" − {self.multiplicity - 1}/ln N" * (self.multiplicity > 1)
        return f"λ{lower}"

    @classmethod
    def of_polynomial(cls, found: LearningCoefficient, formula: str = "") -> "Prediction":
        """`formula` gives f, where the polynomial only stands in for it."""
        formula = formula or polynomial_given(found.polynomial, found.weights)
        given = formula, "I is the integral of exp(−N·f) under the prior."
        known = found.coefficient if found.exact else None
        return cls(known, found.multiplicity, found.laplace_coefficient, given)

    @classmethod
    def of_tree(cls, found: TreePenalty) -> "Prediction":
        meaning = "I is the tree’s marginal likelihood over its best fit."
        given = *tree_given(found.tree), meaning
        return cls(found.coefficient, found.multiplicity, found.bic_coefficient, given)


def slope_chart(
    progress: TemperingRun,
    predicted: Prediction | None,
    view: str = "slope",
    chosen: float | None = None,
) -> Chart:
    """One of VIEWS. The axes span the whole run from its start, and the curve grows along them."""
    sizes = np.array(progress.sizes)

    def column(name: str) -> Floats:
        values = [getattr(found, name) for found in progress.estimates]
        return np.array(values + [np.nan] * (len(sizes) - len(values)))

    if view == "slope":
        title, label, measured = "The effective penalty against N", "effective penalty", "slope"
    else:
        title, label, measured = "The logarithm of the integral against N", "ln I", "log_integral"
    curves = [Curve("Computed", "computed", column(measured), column(f"{measured}_error"))]
    notes = ["The effective penalty is −d ln I / d ln N."] * (view == "slope")
    alt, limits = title, None
    if predicted:
        curves += _predicted_curves(predicted, sizes, view)
        alt = MARK.sub(r"\1", slope_sentence(progress, predicted))
        limits = _limits(predicted, sizes, view)
        notes.append("Broken lines are asymptotic.")
    drawn = chart_against_size("integral", title, alt, sizes, curves, label, limits, chosen)
    return replace(drawn, given=predicted.given if predicted else (), notes=[*notes, *drawn.notes])


def _predicted_curves(predicted: Prediction, sizes: Floats, view: str) -> list[Curve]:
    half, coefficient, m = predicted.half_dimension, predicted.coefficient, predicted.multiplicity
    expected = expected_slope if view == "slope" else expected_score
    curves = [Curve(f"d/2 = {ratio(half)}", "bic", expected(half, 1, sizes))]
    if coefficient is not None:
        name = f"λ = {ratio(coefficient)}"
        if m > 1:
            name = f"{predicted.formula}, {name}" if view == "slope" else f"{name}, m = {m}"
        curves.append(Curve(name, "adjusted", expected(coefficient, m, sizes)))
    return curves


def _limits(predicted: Prediction, sizes: Floats, view: str) -> tuple[float, float]:
    if view == "slope":
        return 0.0, _HEADROOM * float(max(predicted.half_dimension, predicted.coefficient or 0))
    first, last = expected_score(predicted.half_dimension, 1, sizes[[0, -1]])
    return min(last, -1), max(first, 1)


def slope_sentence(progress: TemperingRun, predicted: Prediction) -> str:
    """The last slope so far, beside the predictions for it, with the glossary's marks."""
    regular = f"[[BIC]] charges [[d]]/2 = {ratio(predicted.half_dimension)}."
    if not progress.estimates:
        return f"Nothing has been computed yet. {regular}"
    last = progress.estimates[-1]
    slope = estimate(last.slope, last.slope_error)
    text = f"At N = {magnitude(last.size)} the [[effective penalty]] is {slope} ([[estimated]])"
    if predicted.coefficient is not None:
        expected = expected_slope(predicted.coefficient, predicted.multiplicity, last.size)
        if np.isfinite(expected):
            text += f", and the [[asymptotic]] {predicted.formula} is {expected:.2f}"
    return f"{text}. {regular}"
