"""Numbers and symbols as text, without LaTeX, which Plotly cannot show."""

import math
from collections.abc import Collection, Iterable
from fractions import Fraction

# By their styles in palette.LINES.
SCORE_NAMES = {"bic": "BIC", "adjusted": "Singularity-adjusted", "refined": "Adjusted + constant"}

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(letter: str, feature: int) -> str:
    """A 0-based feature's symbol as the page numbers it: ("a", 0) is a₁."""
    return lowered(f"{letter}{feature + 1}")


def lowered(name: str) -> str:
    return name.translate(_LOWERED)


def raised(exponent: str) -> str:
    return exponent.translate(_RAISED)


def feature_list(features: Iterable[int]) -> str:
    return ", ".join(indexed("X", i) for i in features) or "none"


def power_of_ten(exponent: int) -> str:
    return {0: "1", 1: "10"}.get(exponent, "10" + raised(str(exponent)))


def magnitude(value: float, digits: int = 3) -> str:
    """A positive number of any size: 0.02, 31,600, 10⁶ or 3.16·10⁻⁵."""
    rounded = float(f"{value:.{digits}g}")
    if rounded == 0 or 1e-3 <= rounded < 1e6:
        return f"{rounded:,g}"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{float(mantissa):g}·{power_of_ten(int(exponent))}".removeprefix("1·")


def signed(value: float, decimals: int = 2, plus: bool = False) -> str:
    """With a true minus sign, and as a power of ten from a million on."""
    size = magnitude(abs(value)) if abs(value) >= 1e6 else f"{abs(value):,.{decimals}f}"
    return ("−" if round(value, decimals) < 0 else "+" * plus) + size


def decimal(value: float, digits: int = 5) -> str:
    """Any number, to this many significant digits and with a true minus sign."""
    return ("−" if value < 0 else "") + magnitude(abs(value), digits)


def plus_minus(error: float | None) -> str:
    """What follows a value. The standard error is rounded up, so that it never reads as 0."""
    if error and not math.isfinite(error):  # a sampler that failed cannot tell its error
        return " ± ?"
    return f" ± {math.ceil(error * 100) / 100:.2f}" if error else ""


def estimate(value: float, error: float) -> str:
    return signed(value) + plus_minus(error)


def estimate_range(values: Collection[float], errors: Collection[float]) -> str:
    """From the least to the greatest of several estimates, with the largest of their errors."""
    ends = dict.fromkeys(signed(value) for value in (min(values), max(values)))
    return " to ".join(ends) + plus_minus(max(errors))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def ratio(value: Fraction) -> str:
    """As a fraction while that stays easy to read."""
    return str(value) if value.denominator <= 16 else f"{float(value):.6g}"


def score_terms(coefficient: Fraction, multiplicity: int = 1) -> str:
    """− λ ln N + (m − 1) ln ln N."""
    return f"− {ratio(coefficient)} ln N" + f" {log_log_term(multiplicity)}" * (multiplicity > 1)


def log_log_term(multiplicity: int) -> str:
    return "+ ln ln N" if multiplicity == 2 else f"+ {multiplicity - 1} ln ln N"
