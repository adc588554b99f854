"""Typed page states, and their form as a URL's query. docs/links.md gives the format.

A state is a frozen dataclass whose fields each carry a codec. The same object is what a preset
stores, a lesson step sets and an export reads. A link leaves out the fields at their defaults.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self, TypeVar

from explorer.arguments import checked_number
from explorer.text import shortened

T = TypeVar("T")

VERSION = "1"


@dataclass(frozen=True)
class Codec:
    """`read` raises a ValueError that says what it expects."""

    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def setting(default: T, codec: Codec) -> T:
    """A field of a state, named in the URL as it is in the class."""
    return field(default=default, metadata={"codec": codec})


@dataclass(frozen=True)
class Document:
    """Text to copy or download. `kind` names its format."""

    title: str
    kind: str
    file_name: str
    text: str


@dataclass(frozen=True)
class LinkedState:
    def to_query(self) -> dict[str, str]:
        return {
            spec.name: spec.metadata["codec"].write(value)
            for spec in fields(self)
            if (value := getattr(self, spec.name)) != spec.default
        }

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """The state, and a sentence for each value that had to be ignored or changed."""
        codecs = {spec.name: spec.metadata["codec"] for spec in fields(cls)}
        values, problems = {}, []
        for name, text in query.items():
            try:
                if name not in codecs:
                    raise ValueError("this page has no such setting.")
                values[name] = codecs[name].read(text)
            except ValueError as error:
                problems.append(f"Ignored {shortened(f'{name}={text}')} in the link: {error}")
        state, conflicts = cls(**values).reconciled()
        return state, problems + conflicts

    def reconciled(self) -> tuple[Self, list[str]]:
        """The nearest state whose fields agree with each other, and what was changed."""
        return self, []

    def python(self) -> str:
        """A few lines that reproduce the page's numbers, and draw its charts."""
        raise NotImplementedError

    def document(self) -> Document | None:
        """The state in a format of its own field, if it has one."""
        return None


def write_number(value: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def number(low: float = 0, high: float = 1) -> Codec:
    def read(text: str) -> float:
        try:
            value: float | str = float(text.replace("−", "-"))
        except ValueError:
            value = shortened(text, 20)
        return checked_number(value, "it", low, high)

    return Codec(read, write_number)


def whole(low: int, high: int) -> Codec:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ValueError(f"it must be a whole number from {low} to {high}.")
        return int(text)

    return Codec(read)


def one_of(options: Iterable[str]) -> Codec:
    known = tuple(options)

    def read(text: str) -> str:
        if text not in known:
            raise ValueError(f"it must be one of {', '.join(known)}.")
        return text

    return Codec(read)


def free_text(limit: int) -> Codec:
    def read(text: str) -> str:
        if len(text) > limit:
            raise ValueError(f"it may have at most {limit} characters.")
        return text

    return Codec(read)


def list_of(item: Codec, fewest: int, most: int, separator: str = ",") -> Codec:
    """A tuple. The empty one is written "none"."""

    def read(text: str) -> tuple[Any, ...]:
        parts = [] if text.strip() in ("", "none") else text.split(separator)
        if not fewest <= len(parts) <= most:
            count = most if fewest == most else f"{fewest} to {most}"
            raise ValueError(f"it must hold {count} values, not {len(parts)}.")
        return tuple(item.read(part.strip()) for part in parts)

    return Codec(read, lambda values: separator.join(map(item.write, values)) or "none")


def features(fewest: int, most: int, n: int) -> Codec:
    """Distinct features: 0-based in the state, and numbered from 1 in links, as on the page."""
    numbers = list_of(whole(1, n), fewest, most)

    def read(text: str) -> tuple[int, ...]:
        chosen = numbers.read(text)
        if len(set(chosen)) < len(chosen):
            raise ValueError("it names a feature twice.")
        return tuple(sorted(i - 1 for i in chosen))

    return Codec(read, lambda chosen: numbers.write(tuple(i + 1 for i in chosen)))


FLAG = Codec(lambda text: one_of("01").read(text) == "1", lambda value: str(int(value)))
