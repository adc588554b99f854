"""Reading and writing the names and exact probabilities that a tree is made of."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from explorer.text import shortened

MAX_NAME_LENGTH = 60
MAX_DIGITS = 1000  # in a probability's denominator

Probability = Fraction | float | Decimal | str

# The digits are bounded because Fraction("1e-999999999") would not return.
_NUMBER = re.compile(
    r"[0-9]{1,1000}/[1-9][0-9]{0,999}"
    r"|[+-]?([0-9]{1,9}(\.[0-9]{0,1000})?|\.[0-9]{1,1000})([eE][+-]?[0-9]{1,3})?"
)


def shown(value: Any) -> str:
    """The value as a message shows it."""
    return shortened(str(value) if isinstance(value, Real) else repr(value))


def exact_probability(value: Any, name: str) -> Fraction:
    """A float is read as the decimal that was typed: 0.1 is 1/10. Text may be "0.1" or "1/10"."""
    exact = None
    if isinstance(value, Rational) and not isinstance(value, bool):
        exact = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, Real | Decimal | str) and _NUMBER.fullmatch(str(value).strip()):
        exact = Fraction(str(value))
    if exact is not None and max(abs(exact.numerator), exact.denominator) >= 10**MAX_DIGITS:
        raise ValueError(f"{name} has more than {MAX_DIGITS} digits; round it.")
    if exact is None or not 0 <= exact <= 1:
        raise ValueError(f"{name} must be a number from 0 to 1, not {shown(value)}.")
    return exact


def probability_text(value: Fraction) -> str:
    """Exact text: a decimal where a short one exists, otherwise a fraction."""
    decimal = str(float(value)).removesuffix(".0")
    return decimal if Fraction(decimal) == value else str(value)


def checked_name(name: Any) -> str:
    if isinstance(name, Integral) and not isinstance(name, bool):
        name = str(name)
    if not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise ValueError(f"A node's name must be printable text, not {shown(name)}.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"The name {shown(name)} has over {MAX_NAME_LENGTH} characters.")
    return str(name)
