"""How the charts and tables of observed data write their numbers, scores and feature names."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

from explorer.data.comparison import EVIDENCE, Score
from explorer.data.fitting.search import Fit
from explorer.data.scores import ADJUSTED
from explorer.data.table import Table
from explorer.figures.notation import counted, magnitude, plus_minus, power_of_ten
from explorer.text import short_labels, shortened

_STYLES = {"BIC": "bic", ADJUSTED: "adjusted", "Singular BIC": "refined", EVIDENCE: "computed"}
_LABEL_LENGTH = 16
LONGEST_ODDS = 300 * math.log(10)  # in logarithms. Longer ones are not told apart

# Markers tell the scores apart where their lines' dashes do not show.
SYMBOLS = {
    "computed": "circle",
    "bic": "square",
    "adjusted": "triangle-up",
    "refined": "x",
    "guide": "circle-open",
}


def title_of(score: Score) -> str:
    """The pages have one name for the integral. Programs and files know it by the score's own."""
    return "Log marginal likelihood" if score.name == EVIDENCE else score.name


def style_of(score: str) -> str:
    """The entry of palette.LINES for a score's name."""
    return next((style for name, style in _STYLES.items() if score.startswith(name)), "guide")


def in_full(value: float, error: float | None = None) -> str:
    """Two decimals at any size, since scores in the millions can differ by less than 1."""
    return f"{value:z,.2f}".replace("-", "−") + plus_minus(error)


def difference(score: Score) -> str:
    return in_full(score.difference, score.standard_error)


def percentage(probability: float, error: float = 0) -> str:
    """Never 0% or 100%, which no finite sample can give."""
    if not 0.001 <= probability <= 0.999:
        return "< 0.1%" if probability < 0.5 else "> 99.9%"
    spread = " ± ?"
    if math.isfinite(error):
        spread = f" ± {math.ceil(error * 1000) / 10:.1f}" if error else ""
    return f"{100 * probability:.1f}{spread}%"


def odds(log_odds: float) -> str:
    """The larger side of odds to 1, with no more digits than an estimated logarithm supports."""
    if log_odds > LONGEST_ODDS:
        return "over 10³⁰⁰"
    if log_odds > math.log(1e6):
        return power_of_ten(round(log_odds / math.log(10)))
    return magnitude(math.exp(log_odds), 2)


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}"


def class_counts(numbers: Sequence[int], joint: str = "or") -> str:
    """Rising numbers as "1 class", "1, 2 or 3 classes" or, joined by "and", "3 to 5 classes"."""
    return f"{numbers_in_words(numbers, joint)} class{'es' * (list(numbers) != [1])}"


def numbers_in_words(numbers: Sequence[int], joint: str = "or") -> str:
    *most, last = numbers
    if joint == "and" and len(most) > 1 and last - most[0] == len(most):
        return f"{most[0]} to {last}"
    return f"{', '.join(map(str, most))} {joint} {last}" if most else str(last)


def degrees_of_freedom(freedom: int) -> str:
    """Wide tables have more of them than a line has room for."""
    return f"{freedom:,}".replace("-", "−") if freedom < 10**6 else magnitude(float(freedom), 2)


def table_given(table: Table) -> str:
    return f"N = {counted(table.size, 'case')}, and {counted(table.n, 'feature')}."


def fit_given(table: Table, fit: Fit) -> list[str]:
    return [table_given(table), f"The fit has {class_counts([fit.classes])}."]


def plotted(name: str) -> str:
    """Users' text for a Plotly label, which reads some tags and entities but not &quot;."""
    return escape(name, quote=False)


def feature_axis(
    features: Sequence[str], shown: range | None = None, codes: Sequence[str] = ()
) -> dict[str, Any]:
    """Features stand at 0, 1, 2, …, so that no name is taken for a number or a date.

    With `codes`, a label reads "Smokes = yes".
    """
    labels = short_labels(features, _LABEL_LENGTH)
    for i, code in enumerate(codes):
        labels[i] += f" = {shortened(code, _LABEL_LENGTH)}"
    shown = shown or range(len(features))
    places = shown[:: math.ceil(len(shown) / 25)]
    return {
        "tickvals": list(places),
        "ticktext": [plotted(labels[i]) for i in places],
        "ticklabeloverflow": "allow",
        "range": [shown[0] - 0.5, shown[-1] + 0.5],
        "showgrid": False,
        "zeroline": False,
    }
