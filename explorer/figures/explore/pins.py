"""Curves that are kept for comparison, each named by what sets it apart from the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from explorer.figures.given import written_apart
from explorer.figures.notation import feature_list, lowered
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.theory.penalty import penalty

MAX_PINS = 4
_NAMED = 2  # a label gives up to this many differences in full


@dataclass(frozen=True)
class Pin:
    """All that a curve depends on: the truth, the fitted model's links, and the prior α."""

    truth: NaiveBayes
    links: tuple[int, ...]
    prior: float = 1.0

    @property
    def kind(self) -> str:
        """Regular, type 1 or type 2, or nothing where the theorems name none."""
        if len(self.links) < 2 or self.truth.empty_cell():
            return ""
        return penalty(self.truth, self.links, self.prior).singularity


def labels(pins: Sequence[Pin]) -> list[str]:
    """For each, the settings in which they differ, and its kind if those differ too.

    Where many differ, each names only its differences from the last one, and "…" stands for more.
    """
    if len({*pins}) == 1:
        return [""] * len(pins)
    described = [_settings(pin) for pin in pins]
    names = dict.fromkeys(name for own in described for name in own)
    columns = {name: written_apart([own.get(name) for own in described]) for name in names}
    places = range(len(pins))

    def apart(*among: int) -> list[str]:
        """A parameter that a truth lacks is no difference beyond that of n."""
        return [name for name in names if len({columns[name][k] for k in among} - {""}) > 1]

    def text(k: int) -> str:
        own = [name for name in names if name in named[k] and columns[name][k]]
        more = ["…"] * bool({*differences[k]} - named[k])
        return ", ".join([f"{name} = {columns[name][k]}" for name in own] + more)

    differences = [apart(*places)] * len(pins)
    if len(differences[0]) > _NAMED:
        differences = [apart(k, max(j for j in places if pins[j] != pins[k])) for k in places]
    named = [{*(own if len(own) <= _NAMED else own[:1])} for own in differences]
    pairs = [(j, k) for j, k in combinations(places, 2) if pins[j] != pins[k]]
    while twins := next(((j, k) for j, k in pairs if text(j) == text(k)), None):
        for k in twins:
            named[k].add(apart(*twins)[0])

    kinds = [pin.kind for pin in pins]
    return [
        text(k) + f" ({kind})" * bool(kind and len({*kinds}) > 1) for k, kind in enumerate(kinds)
    ]


def description(pin: Pin) -> str:
    """All of its settings."""
    return ", ".join(
        f"{name} = {written_apart([value])[0]}" for name, value in _settings(pin).items()
    )


def _settings(pin: Pin) -> dict[str, float | str]:
    truth = pin.truth
    links = "all" if len(pin.links) == truth.n else feature_list(pin.links).replace(",", "")
    means = [f"{letter}{i + 1}" for i in range(truth.n) for letter in "ab"]
    values = {lowered(name): truth.parameters[name] for name in ["t", *means]}
    return {"n": truth.n, "links": links, "α": pin.prior, **values}
