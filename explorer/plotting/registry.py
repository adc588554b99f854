"""Finds a result's chart by the result's type.

To give a new result a chart, register a function of it. The function's other parameters are the
options of `ex.plot`, and it checks them:

    @chart_of.register
    def _(result: NewResult, view: str = "first") -> Chart: ...

For a tuple of records, register the records' type, and annotate the result as a `Sequence`.
"""

from collections.abc import Collection
from functools import singledispatch
from typing import Any

from explorer.arguments import checked_choice, checked_number
from explorer.figures.chart import Chart
from explorer.integral.record import MAX_SIZE


@singledispatch
def chart_of(result: object, *arguments: Any, **options: Any) -> Chart:
    raise NotImplementedError


def checked_size(size: Any, most: float = MAX_SIZE) -> float:
    return checked_number(size, "size", 1, most)


def checked_view(view: Any, views: Collection[str]) -> str:
    return checked_choice(view, "view", views)
