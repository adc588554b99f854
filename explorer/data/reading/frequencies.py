"""Whether a column counts the cases in each row, and what it says."""

import math
from typing import Any

import numpy as np
import pandas as pd

from explorer.arrays import Floats, Integers
from explorer.data.reading.choices import Question
from explorer.data.reading.columns import Column
from explorer.data.reading.words import names_a_count, names_a_person
from explorer.data.table import MAX_SIZE, NO_WEIGHTS, Patterns, row_keys
from explorer.text import listed, quoted

_CHANCE = 1e-3  # rows are surely a list of patterns if single cases would all differ this rarely
_SHORT = 6  # in so few rows, counts can rise by chance
_MOST_GROUPS = 3  # columns such as a site, by which a list may be split


def find_frequency(
    others: list[Column], rows: Patterns, levels: list[int], answered: Any
) -> Column | None:
    """The column that certainly holds the answered rows' frequencies. Asks if one only may."""
    rows = rows[answered]
    keys, of_people = row_keys(rows.T), any(names_a_person(column.name) for column in others)
    is_split = not _all_differ([keys])
    few = [c for c in others if is_split and 1 < len(c.texts) <= len(rows) / 2][: _MOST_GROUPS + 2]
    top_score = sum(n if n > 2 else 1 for n in levels)
    found = {}  # whether each candidate is certain
    for column in (column for column in others if not names_a_person(column.name)):
        groups, is_named = [c for c in few if c is not column], names_a_count(column.name)
        cells = math.prod(levels) * math.prod(len(group.texts) for group in groups)
        differ = len(groups) <= _MOST_GROUPS and len(rows) <= cells
        differ = differ and _all_differ([keys, *(group.cells[answered] for group in groups)])
        # The birthday bound: no distribution makes it likelier that single cases all differ.
        chance = math.exp(-math.comb(len(rows), 2) / cells)
        is_list = differ and (len(rows) == cells or chance < _CHANCE)
        may_list = is_list or (differ and not of_people)
        if not (is_named or may_list):
            continue
        numbers = _numbers(column)[0][answered]
        if _is_sum_score(numbers, rows) or (np.isnan(numbers).mean() > 0.5 and column.levels):
            continue
        is_numbering = (np.diff(np.sort(numbers)) == 1).all()
        is_plain = is_named and column.name.lower() != "n"
        if len(rows) > 2 and not is_plain and (is_numbering or (np.diff(numbers) > 0).all()):
            if (is_list and (is_named or not is_numbering)) or (is_named and len(rows) <= _SHORT):
                found[column] = False  # an id, unless the counts rise by chance
        elif is_named:
            is_no_score = "freq" in column.name.lower() or numbers.max() > top_score
            found[column] = is_list or (may_list and is_no_score and not is_split)
        elif _are_counts(numbers).all() and numbers.min() < numbers.max() > 2:
            found[column] = is_list and not is_split
        elif is_list and not is_split and _is_fraction(numbers).any() and numbers.min() >= 0:
            found[column] = False  # weights, which must not pass for single cases
    candidates = [column for column in found if names_a_count(column.name)] or [*found]
    if [found[column] for column in candidates] in ([], [True]):
        return next(iter(candidates), None)
    names = [column.name for column in candidates[:4]]
    raise Question(
        f"{listed(names, 4, ' or ')} could hold frequencies. Is each row that many cases?",
        {f"Yes, {quoted(name)} counts them": {"frequency": name} for name in names}
        | {"No, each row is one case": {"frequency": False}},
    )


def frequencies(column: Column, answered: Any) -> Integers:
    """Each row's count. A row without answers need not have one."""
    numbers, doubtful = _numbers(column)
    is_count = _are_counts(numbers) & ~doubtful
    if (wrong := answered & ~is_count).any():
        row, fault = wrong.argmax(), f"is not a whole number from 0 to {MAX_SIZE:,}"
        if doubtful[row]:
            fault = "could be a decimal or have a thousands separator. Write digits only"
        is_weight = doubtful[row] or _is_fraction(numbers[row])
        raise ValueError(
            f"The frequency {quoted(column.text([row])[0])} in line "
            f"{column.grid.lines[row]}, column {quoted(column.name)}, {fault}."
            + f" {NO_WEIGHTS}"
            * bool(is_weight)
        )
    return np.where(is_count, numbers, 1).astype(np.int64)


def _numbers(column: Column) -> tuple[Floats, Any]:
    """Each row's number or NaN, and whether it reads both ways, as 1.880 does."""
    rows, places = pd.factorize(column.cells)
    texts = (
        column.grid.texts.take(places).to_pandas().str.replace("[ \xa0\u202f'’]", "", regex=True)
    )
    has_decimals = texts.str.fullmatch(r"(\d+[.,]000)?").all()  # all are printed with three
    doubtful = texts.str.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+") & (not has_decimals)
    numbers = pd.to_numeric(texts.mask(doubtful, "1000").str.replace(",", "."), errors="coerce")
    numbers = numbers.where(np.isfinite(numbers))
    return numbers.to_numpy(float)[rows], doubtful.to_numpy()[rows]


def _are_counts(numbers: Floats) -> Any:
    return (numbers >= 0) & (numbers <= MAX_SIZE) & (numbers == np.floor(numbers))


def _is_fraction(numbers: Floats) -> Any:
    return (numbers > 0) & (numbers != np.floor(numbers))


def _all_differ(columns: list[Integers]) -> bool:
    return bool(np.diff(np.sort(row_keys(columns))).all())


def _is_sum_score(numbers: Floats, rows: Patterns) -> bool:
    """Whether the numbers add up each row's answers, counted from 0 or from 1, or its noes."""
    total, noes, given = rows.clip(0).sum(axis=1), (rows == 0).sum(axis=1), (rows >= 0).sum(axis=1)
    sums = (total, noes, total + given, noes + given)
    return len(rows) > 3 and any((numbers == own).all() for own in sums)
