"""Checks on the arguments of the public functions. Each raises a ValueError naming the cause."""

from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any

MIN_CLASS_PRIOR, MAX_CLASS_PRIOR = 0.25, 8.0

Links = Iterable[int] | None


def checked_number(value: Any, name: str, low: float = 0, high: float = 1) -> float:
    is_number = type(value) is float or (isinstance(value, Real) and not isinstance(value, bool))
    if not is_number or not low <= value <= high:
        shown = value if isinstance(value, Real) else repr(value)
        raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {shown}.")
    return float(value) + 0.0  # the sum turns −0.0 into 0.0


def checked_list(values: Any, name: str, items: str) -> list[Any]:
    try:
        if not isinstance(values, str | bytes | dict):
            return list(values)
    except TypeError:
        pass
    raise ValueError(f"{name} must be a list of {items}, not {values!r}.")


def checked_choice(value: Any, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def checked_links(links: Links, n: int) -> tuple[int, ...]:
    """The linked features, 0-based and sorted. None means all n."""
    if links is None:
        return tuple(range(n))
    chosen = checked_list(links, "links", "0-based features")
    for link in chosen:
        if isinstance(link, bool) or not isinstance(link, Integral) or not 0 <= int(link) < n:
            raise ValueError(f"links must hold whole numbers from 0 to {n - 1}, not {link!r}.")
        if chosen.count(link) > 1:
            raise ValueError(f"links names feature {link} twice.")
    return tuple(sorted(map(int, chosen)))


def checked_class_prior(class_prior: Any) -> float:
    return checked_number(class_prior, "class_prior", MIN_CLASS_PRIOR, MAX_CLASS_PRIOR)


def checked_tolerance(tolerance: Any) -> float:
    return checked_number(tolerance, "tolerance", 0.001, 1)


def checked_seed(seed: Any) -> int:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed) < 0:
        raise ValueError(f"seed must be a whole number, 0 or more, not {seed!r}.")
    return int(seed)
