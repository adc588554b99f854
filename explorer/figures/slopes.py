"""The tempered sampler's integral against N, beside what singular theory and BIC predict."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.arrays import Floats
from explorer.asymptotics import expected_score, expected_slope
from explorer.figures.chart import Chart
from explorer.figures.curves import Curve, chart_against_size
from explorer.figures.notation import estimate, magnitude, ratio
from explorer.tempering.sampler import Progress

VIEWS = {"slope": "Slope", "integral": "ln I"}


@dataclass(frozen=True)
class Prediction:
    """(λ, m), and the regular model's d/2. `coefficient` is None where λ is not known."""

    coefficient: Fraction | None
    multiplicity: int
    half_dimension: Fraction

    @property
    def formula(self) -> str:
        lower = f" − {self.multiplicity - 1}/ln N" * (self.multiplicity > 1)
        return f"λ{lower}"

    def slopes(self, sizes: Floats) -> Floats:
        return expected_slope(self._coefficient_or_nan, self.multiplicity, sizes)

    def scores(self, sizes: Floats) -> Floats:
        return expected_score(self._coefficient_or_nan, self.multiplicity, sizes)

    @property
    def _coefficient_or_nan(self) -> Fraction | float:
        return np.nan if self.coefficient is None else self.coefficient


def slope_chart(
    progress: Progress, predicted: Prediction, view: str = "slope", chosen: float | None = None
) -> Chart:
    """One of VIEWS. The axes span the whole run from its start, and the curve grows along them."""
    sizes, half = np.array(progress.sizes), float(predicted.half_dimension)

    def column(name: str) -> Floats:
        values = [getattr(found, name) for found in progress.estimates]
        return np.array(values + [np.nan] * (len(sizes) - len(values)))

    if view == "slope":
        measured, label, title = (
            "slope",
            "slope −d ln I / d ln N",
            "Slope of the integral against N",
        )
        regular, singular = np.full_like(sizes, half), predicted.slopes(sizes)
        limits = (0.0, 1.15 * max(half, predicted.coefficient or 0))
    else:
        measured, label, title = "log_integral", "ln I", "The integral against N"
        regular, singular = -half * np.log(sizes), predicted.scores(sizes)
        limits = (min(regular[-1], -1), max(regular[0], 1))
    curves = [
        Curve("Computed", "computed", column(measured), column(f"{measured}_error")),
        Curve(f"d/2 = {ratio(predicted.half_dimension)}", "bic", regular),
    ]
    if predicted.coefficient is not None:
        name = f"λ = {ratio(predicted.coefficient)}"
        if predicted.multiplicity > 1:
            name = (
                f"{predicted.formula}, {name}"
                if view == "slope"
                else f"{name}, m = {predicted.multiplicity}"
            )
        curves.append(Curve(name, "adjusted", singular))
    alt = slope_sentence(progress, predicted)
    return chart_against_size("integral", title, alt, sizes, curves, label, limits, chosen)


def slope_sentence(progress: Progress, predicted: Prediction) -> str:
    """The last slope so far, beside the predictions for it."""
    regular = f"A regular model would have d/2 = {ratio(predicted.half_dimension)}."
    if not progress.estimates:
        return f"No slope has been computed yet. {regular}"
    last = progress.estimates[-1]
    slope = estimate(last.slope, last.slope_error)
    text = f"At N = {magnitude(last.size)} the estimated slope is {slope}"
    if np.isfinite(expected := predicted.slopes(np.array([last.size]))[0]):
        text += f", and the asymptotic {predicted.formula} is {expected:.2f}"
    return f"{text}. {regular}"
