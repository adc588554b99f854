"""Plain sentences that say what a chart was computed from, for its `given`."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from explorer.algebra.integrands import Integrand, Multinomial
from explorer.algebra.polynomials.polynomial import Polynomial
from explorer.figures.notation import feature_list, lowered, magnitude, raised, ratio
from explorer.naive_bayes.model import NaiveBayes
from explorer.text import shortened

# These affect only the look.
_DIGITS = 3
_LONGEST_FORMULA = 180  # characters


def truth_given(truth: NaiveBayes, name: str = "truth") -> str:
    """Rounding is marked by ≈. It never makes a link vanish, nor a probability 0 or 1."""
    a, b = zip(*(written_apart([*pair, 0.0, 1.0])[:2] for pair in zip(truth.a, truth.b)))
    means = f"a {_sign(truth.a)} ({', '.join(a)}), b {_sign(truth.b)} ({', '.join(b)})"
    t = written_apart([truth.t, 0.0, 1.0])[0]
    return f"Naive Bayes {name}: {means}, t {_sign([truth.t])} {t}."


def model_given(
    truth: NaiveBayes, links: Sequence[int], class_prior: float = 1, name: str = "truth"
) -> list[str]:
    """The truth, and whatever sets the fitted model apart from all links and a uniform prior."""
    given = [truth_given(truth, name)]
    if len(links) < truth.n:
        given.append(f"The fitted model links {feature_list(links)}.")
    if class_prior != 1:
        given.append(f"Prior: t ~ Beta({class_prior:g}, {class_prior:g}).")
    return given


def polynomial_given(f: Polynomial, weights: Iterable[Fraction | float] = ()) -> str:
    """`weights` has the prior's exponent for each variable."""
    powers = zip(f.variables, (Fraction(weight) for weight in weights))
    prior = "·".join(f"|{lowered(name)}|^({ratio(weight)})" for name, weight in powers if weight)
    formula = re.sub(r"\^(\d+)", lambda power: raised(power[1]), str(f)[: 4 * _LONGEST_FORMULA])
    formula = re.sub(r"[A-Za-z]\w*", lambda name: lowered(name[0]), formula)
    formula = shortened(formula.replace("*", "·").replace("-", "−"), _LONGEST_FORMULA)
    return f"f = {formula}" + (prior and f", with the prior weight {prior}") + "."


def integrand_given(integrand: Integrand) -> str:
    if not isinstance(integrand, Multinomial):
        return polynomial_given(integrand.polynomial)
    shares = ", ".join(map(magnitude, integrand.shares))
    last = lowered(f"θ{len(integrand.shares)}")
    return f"f = Σ Yₖ ln(Yₖ/θₖ), with Y = ({shares}) and {last} the rest of 1."


def written_apart(values: Sequence[float | str | None]) -> list[str]:
    """With enough digits to keep different numbers different."""
    for digits in range(_DIGITS, 18):
        texts = [_text(value, digits) for value in values]
        if len({*texts}) == len({*values}):
            break
    return texts


def _text(value: float | str | None, digits: int) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return magnitude(value, digits) if digits <= 6 else f"{value:.{digits}g}"


def _sign(values: Sequence[float]) -> str:
    return "=" if all(value == float(f"{value:.{_DIGITS}g}") for value in values) else "≈"
