"""A whole truth, and a list of pins, as single values of a link.

A truth is its a, b and t, joined by "_". A pin adds its links and its prior unless both are the
usual ones, and pins are joined by "~", with "-" for a free place. A browser leaves these signs as
they are.
"""

from typing import Any

from explorer.arguments import MAX_CLASS_PRIOR, MIN_CLASS_PRIOR
from explorer.figures.explore.pins import MAX_PINS, Pin
from explorer.naive_bayes.model import NaiveBayes
from explorer.ui.links import Codec, list_of, number
from explorer.ui.widgets.truth import LINKS, MEANS

PRIOR = number(MIN_CLASS_PRIOR, MAX_CLASS_PRIOR)
_FREE = "-"
_PARTS = {"a": MEANS, "b": MEANS, "t": number(), "links": LINKS, "prior": PRIOR}


def _read_parts(text: str, *counts: int) -> list[Any]:
    parts = text.split("_")
    if len(parts) not in counts:
        raise ValueError("a truth must be its a, b and t, as in 0.1,0.2_0.3,0.4_0.6.")
    values = []
    for (name, codec), part in zip(_PARTS.items(), parts):
        try:
            values.append(codec.read(part))
        except ValueError as error:
            raise ValueError(f"its {name}{str(error).removeprefix('it')}") from None
    return values


def _write_parts(*values: object) -> str:
    return "_".join(codec.write(value) for codec, value in zip(_PARTS.values(), values))


def _read_pin(text: str) -> Pin | None:
    if text == _FREE:
        return None
    a, b, t, *model = _read_parts(text, 3, 5)
    truth = NaiveBayes(a, b, t)
    pin = Pin(truth, *(model or [tuple(range(truth.n))]))
    if any(i >= truth.n for i in pin.links):
        raise ValueError(f"a pin links a feature beyond its X{truth.n}.")
    return pin


def _write_pin(pin: Pin | None) -> str:
    if pin is None:
        return _FREE
    is_usual = len(pin.links) == pin.truth.n and pin.prior == 1
    model = () if is_usual else (pin.links, pin.prior)
    return _write_parts(pin.truth.a, pin.truth.b, pin.truth.t, *model)


TRUTH = Codec(
    lambda text: NaiveBayes(*_read_parts(text, 3)),
    lambda truth: _write_parts(truth.a, truth.b, truth.t),
)
PINS = list_of(Codec(_read_pin, _write_pin), 0, MAX_PINS, "~")
