"""What the user can decide about a file, and how the reader asks for a decision."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, Self

from pandas.api.types import is_list_like

from explorer.data.table import MAX_VALUES

ANY_COLUMN = ""  # in `values`, where one list stands for all


@dataclass(frozen=True)
class Choices:
    """The arguments of `read_table` in a form that can key a cache. None leaves a choice open."""

    features: tuple[str, ...] | None = None
    frequency: str | Literal[False] | None = None
    missing: tuple[str, ...] = ()
    worksheet: str | None = None
    header: tuple[int, ...] | None = None  # its lines, if it has any
    blank_is_no: bool = False
    yes: tuple[tuple[str, str], ...] = ()
    values: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @classmethod
    def of(cls, **given: Any) -> Self:
        """From arguments as they are typed, where one value may stand for a list of one."""
        own = {name: value for name, value in given.items() if value is not None}
        if own.get("frequency", False) is not False:
            own["frequency"] = str(own["frequency"])  # pandas may name a column 0
        if isinstance(own.get("header"), bool):
            own["header"] = [1] * own["header"]
        for name in own.keys() & {"features", "missing", "header"}:
            own[name] = _items(name, own[name])
        if (values := own.get("values")) is not None:
            lists = values if isinstance(values, Mapping) else {ANY_COLUMN: values}
            own["values"] = tuple((str(name), _items("values", lists[name])) for name in lists)
            if not all(2 <= len(codes) <= MAX_VALUES for _, codes in own["values"]):
                raise ValueError(f"values must list 2 to {MAX_VALUES} answers for a column.")
        if not isinstance(yes := own.pop("yes", {}), Mapping):
            raise ValueError(f"yes must be a dict from columns to their answers, not {yes!r}.")
        return cls(**own, yes=tuple((str(name), str(code)) for name, code in yes.items()))


def _items(name: str, given: Any) -> tuple[Any, ...]:
    kind, accepted = (int, Integral) if name == "header" else (str, str | Real)
    items = [*given] if is_list_like(given) else [given]
    if not all(isinstance(item, accepted) for item in items):
        wanted = "line numbers" if name == "header" else "texts or numbers"
        raise ValueError(f"{name} must hold {wanted}, not {given!r}.")
    return tuple(map(kind, items))


class Question(ValueError):
    """The file can be read in several ways. Each answer has a label, and arguments that give it."""

    def __init__(self, cause: str, answers: dict[str, dict[str, Any]]) -> None:
        super().__init__(cause, answers)
        self.cause, self.answers = cause, answers

    def __str__(self) -> str:
        return f"{self.cause} Pass {', or '.join(map(as_code, self.answers.values()))}."


def as_code(arguments: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())
