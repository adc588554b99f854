"""A table of answers, held as its distinct patterns and their counts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.arguments import checked_list, checked_seed
from explorer.arrays import Floats, Integers
from explorer.naive_bayes.model import NaiveBayes, checked_truth
from explorer.text import listed, quoted

if TYPE_CHECKING:
    import pandas as pd

MISSING = -1
MAX_FEATURES = 100
MAX_VALUES = 10  # of one feature
MAX_SIZE = 10**12
NO_WEIGHTS = "Survey weights are out of scope."

Patterns = NDArray[np.int8]
Labels = tuple[tuple[str, ...], ...]
Levels = Iterable[int | Iterable[str]]  # for each feature, its number of values or their labels


@dataclass(frozen=True)
class Coding:
    """Answer k is the file's values[k], or None if that answer never occurs."""

    feature: str
    values: tuple[str | None, ...]
    missing_rows: int

    @property
    def labels(self) -> tuple[str, ...]:
        """A name for each answer, also for a blank and for the one that a constant lacks."""
        lacking = f"not {next(filter(None, self.values), '')}"
        blank = "(blank)" if "blank" in self.values else "blank"
        return tuple(lacking if value is None else value or blank for value in self.values)


@dataclass(frozen=True, eq=False)
class Report:
    """How a file became a table. Rows and columns that were left out come with the reason."""

    rows_read: int
    rows_used: int
    rows_left_out: dict[str, int]
    columns_left_out: dict[str, str]
    codings: tuple[Coding, ...]
    frequency: str | None
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    row_lines: Integers = field(repr=False)  # where each row read stands in the file, from 1
    row_patterns: Integers = field(repr=False)  # its place in Table.patterns; −1 if left out


@dataclass(frozen=True, eq=False)
class Table:
    """Sorted distinct patterns, so that the order of rows leaves no trace.

    The answers to feature i are 0 to levels[i] − 1, or MISSING. Answer k is called labels[i][k].
    """

    features: tuple[str, ...]
    patterns: Patterns = field(repr=False)
    counts: Integers = field(repr=False)
    report: Report | None = field(default=None, repr=False)
    labels: Labels = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not self.labels:
            object.__setattr__(self, "labels", _found_labels(self.patterns, self.features))

    @classmethod
    def from_counts(
        cls,
        counts: Iterable[int],
        features: Iterable[str] | None = None,
        levels: Levels | None = None,
    ) -> "Table":
        """From every pattern's count, the last feature changing fastest. Binary by default."""
        given = checked_list(counts, "counts", "whole numbers")
        labels = _checked_labels([2] * (len(given).bit_length() - 1) if levels is None else levels)
        shape = [len(own) for own in labels]
        if not shape or len(given) != math.prod(shape):
            wanted = "2, 4, 8, 16, …" if levels is None else math.prod(shape)
            raise ValueError(f"counts must hold {wanted} values, not {len(given)}.")
        if any(isinstance(count, float | np.floating) and count % 1 > 0 for count in given):
            raise ValueError(f"counts must hold whole numbers. {NO_WEIGHTS}")
        whole = [checked_count(count, f"counts[{i}]") for i, count in enumerate(given)]
        return cls.from_rows(all_patterns(shape), np.array(whole), features, labels)

    @classmethod
    def from_rows(
        cls,
        rows: ArrayLike,
        counts: ArrayLike | None = None,
        features: Iterable[str] | None = None,
        levels: Levels | None = None,
    ) -> "Table":
        """From answers 0, 1, 2, … and MISSING. Each row is one case, unless counts are given."""
        return tabulate(rows, counts, features, levels)[0]

    @classmethod
    def from_frame(cls, frame: "pd.DataFrame", counts: ArrayLike | None = None) -> "Table":
        """Every column as a feature, with its categories or sorted values. Only NA is missing."""
        if not hasattr(frame, "columns"):
            raise ValueError(f"frame must be a DataFrame, not a {type(frame).__name__}.")
        check_feature_count(len(frame.columns))
        columns = [series.astype("category").cat for _, series in frame.items()]
        for name, column in zip(frame.columns, columns):
            checked_count(len(column.categories), f"The number of values of {name}", 2, MAX_VALUES)
        levels = [[*map(as_text, column.categories)] for column in columns]
        rows = np.column_stack([column.codes for column in columns])
        return cls.from_rows(rows, counts, frame.columns, levels)

    @property
    def n(self) -> int:
        return len(self.features)

    @property
    def levels(self) -> tuple[int, ...]:
        """Each feature's number of values."""
        return tuple(map(len, self.labels))

    @property
    def is_binary(self) -> bool:
        return max(self.levels) == 2

    @property
    def size(self) -> int:
        """N, the number of cases."""
        return int(self.counts.sum())

    @property
    def has_missing(self) -> bool:
        return bool((self.patterns == MISSING).any())

    def answers(self, value: int) -> Floats:
        """How many cases gave this answer, for each feature."""
        return np.einsum("p,pi->i", self.counts, self.patterns == value).astype(float)

    def code(self, feature: int, answer: int) -> str:
        """What the table's source calls this answer to this feature."""
        return "?" if answer == MISSING else self.labels[feature][answer]

    def event(self, feature: int, answer: int = 1) -> str:
        """An answer to this feature in the source's words, such as "Smokes = yes"."""
        return f"{self.features[feature]} = {self.code(feature, answer)}"

    def marginal(self, features: Sequence[int]) -> "Table":
        """The table of these features alone, without the cases that answered none of them."""
        if list(features) == list(range(self.n)):
            return self
        names, labels = [self.features[i] for i in features], [self.labels[i] for i in features]
        return Table.from_rows(self.patterns[:, list(features)], self.counts, names, labels)


def checked_table(table: Any) -> Table:
    if not isinstance(table, Table):
        raise ValueError(
            "table must come from read_table or Table.from_counts, "
            f"not be a {type(table).__name__}."
        )
    return table


def checked_binary(table: Any, subject: str) -> Table:
    """For what holds only with two values for each feature. `subject` names it."""
    if wide := [name for name, n in zip(checked_table(table).features, table.levels) if n > 2]:
        raise ValueError(
            f"{subject} needs binary features, but {listed(wide, 3)} "
            f"{'have' if wide[1:] else 'has'} more than two values."
        )
    return table


def checked_count(value: Any, name: str, low: int = 0, high: int = MAX_SIZE) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not is_number or not low <= value <= high or value != int(value):
        shown = value if is_number else repr(value)
        raise ValueError(f"{name} must be a whole number from {low} to {high:,}, not {shown}.")
    return int(value)


def check_feature_count(n: int) -> None:
    if not 1 <= n <= MAX_FEATURES:
        raise ValueError(f"A table needs 1 to {MAX_FEATURES} features, and this has {n}.")


def default_names(n: int) -> tuple[str, ...]:
    return tuple(f"X{i + 1}" for i in range(n))


def as_text(value: Any) -> str:
    """A cell of a frame or workbook as a file would spell it."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def all_patterns(levels: Sequence[int]) -> Patterns:
    """Every complete pattern, in sorted order."""
    return np.indices(levels, dtype=np.int8).reshape(len(levels), -1).T


def row_keys(columns: Iterable[NDArray[np.integer]]) -> Integers:
    """A number for each row that sorts as the row does, for columns of any small integers."""
    keys: Any = np.zeros(1, dtype=np.int64)
    for column in columns:
        low = int(column.min(initial=0))
        base = int(column.max(initial=0)) - low + 1
        if (int(keys.max(initial=0)) + 1) * base >= 2**63:  # ranks replace digits that overflow
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * base + column
        keys -= low
    return keys


def distinct_rows(rows: Patterns) -> tuple[Patterns, Integers]:
    """The distinct rows in sorted order, and the place of each row among them."""
    keys = row_keys(rows.T)
    distinct = np.sort(keys)  # `np.unique` with its inverse would take three times the memory
    distinct = distinct[np.append(True, distinct[1:] != distinct[:-1])]
    places = np.searchsorted(distinct, keys)
    patterns = np.empty((len(distinct), rows.shape[1]), dtype=rows.dtype)
    patterns[places] = rows
    return patterns, places


def tabulate(
    rows: Any, counts: Any, features: Iterable[str] | None, levels: Levels | None
) -> tuple[Table, Integers]:
    """The table, and each row's pattern in it: −1 for a row with no answer or no cases."""
    rows = _checked_rows(rows)
    check_feature_count(n := rows.shape[1])
    given = default_names(n) if features is None else checked_list(features, "features", "names")
    if len(names := tuple(map(str, given))) != n or len(set(names)) != n:
        raise ValueError(f"features must hold {n} different names.")
    labels = _found_labels(rows, names) if levels is None else _checked_labels(levels)
    if len(labels) != n:
        raise ValueError(f"levels must hold one entry for each of the {n} features.")
    for name, own, top in zip(names, labels, rows.max(axis=0, initial=0)):
        if top >= len(own):
            raise ValueError(f"{quoted(name)} has the answer {top}, but only 0 to {len(own) - 1}.")
    counts = np.ones(len(rows), dtype=np.int64) if counts is None else np.asarray(counts)
    is_listed = counts.shape == (len(rows),) and counts.dtype.kind in "iuf"
    if not is_listed or not (counts >= 0).all():
        raise ValueError("counts must hold one whole number, 0 or more, for each row.")
    if counts.dtype.kind == "f" and (counts != np.floor(counts)).any():
        raise ValueError(f"counts must hold whole numbers. {NO_WEIGHTS}")
    used = (counts > 0) & (rows.max(axis=1) > MISSING)
    if not used.any():
        raise ValueError("The table has no cases: every row has a count of 0 or no answer.")
    if counts.sum(dtype=float) > MAX_SIZE:
        raise ValueError(f"The counts add up to more than {MAX_SIZE:,} cases.")
    patterns, places = distinct_rows(rows[used])
    totals = np.bincount(places, counts[used]).astype(np.int64)
    patterns.flags.writeable = totals.flags.writeable = False
    row_patterns = np.full(len(rows), -1, dtype=np.int32)
    row_patterns[used] = places
    return Table(names, patterns, totals, labels=labels), row_patterns


def _checked_rows(given: Any) -> Patterns:
    try:
        rows = np.asarray(given)
    except ValueError:  # rows of different lengths
        rows = np.empty(0)
    is_matrix = rows.ndim == 2 and rows.dtype.kind in "biuf"
    if is_matrix and rows.min(initial=0) >= MISSING and rows.max(initial=0) < MAX_VALUES:
        whole = rows.astype(np.int8, copy=False)
        if rows.dtype.kind != "f" or (whole == rows).all():
            return whole
    raise ValueError(
        f"rows must be a matrix of the answers 0 to {MAX_VALUES - 1}, and {MISSING} where one is "
        "missing."
    )


def _found_labels(rows: Patterns, names: Sequence[str]) -> Labels:
    """From 0 to each feature's largest answer. A gap betrays codes such as 1 and 2, or a 9."""
    tops = rows.max(axis=0, initial=1).tolist()
    for name, column, top in zip(names, rows.T, tops):
        if top > 1 and len(gaps := np.setdiff1d(np.arange(top), column)):
            raise ValueError(
                f"{quoted(name)} has the answer {top}, but never {gaps[0]}. Count the answers "
                f"from 0 and write {MISSING} where one is missing, or pass levels."
            )
    return _checked_labels([top + 1 for top in tops])


def _checked_labels(levels: Any) -> Labels:
    labels = []
    for i, level in enumerate(checked_list(levels, "levels", "numbers of values, or of labels")):
        if isinstance(level, Real):
            level = range(checked_count(level, f"levels[{i}]", 2, MAX_VALUES))
        own = tuple(map(str, checked_list(level, f"levels[{i}]", "labels")))
        if not 2 <= len(set(own)) == len(own) <= MAX_VALUES:
            raise ValueError(f"levels[{i}] must hold 2 to {MAX_VALUES} different labels.")
        labels.append(own)
    return tuple(labels)


def sample_table(truth: NaiveBayes, size: int, seed: int = 0) -> Table:
    """`size` cases drawn from the truth."""
    cells = checked_truth(truth).table()
    rng = np.random.default_rng(checked_seed(seed))
    return Table.from_counts(rng.multinomial(checked_count(size, "size", 1), cells / cells.sum()))
