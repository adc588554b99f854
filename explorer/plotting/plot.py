"""Any public result as a Plotly figure."""

from collections import deque
from collections.abc import Generator, Sequence
from inspect import signature
from typing import Any, get_origin

import plotly.graph_objects as go

from explorer.figures.chart import Chart
from explorer.figures.export.picture import FORMATS, picture
from explorer.plotting import coin, data, method, naive_bayes, samples, trees  # noqa: F401 (they register)
from explorer.plotting.registry import chart_of

_FOOT = 0.07  # of an axis's length


def plot(result: object, *arguments: Any, **options: Any) -> go.Figure:
    """The chart that the app draws for this result, with its title, parameters and key.

    A generator is run to its end. docs/api.md lists each result's options.
    """
    frame = FORMATS["paper"]
    figure = picture(_chart(result, arguments, options), frame.width, frame.height)
    figure["layout"]["template"] = "plotly_white"
    del figure["layout"]["dragmode"]  # a notebook's reader may zoom
    if scene := figure["layout"].get("scene"):
        figure["layout"]["scene"] = scene | {"zaxis": _clear_of_the_floor(scene["zaxis"])}
    return go.Figure(figure)


def _clear_of_the_floor(axis: dict[str, Any]) -> dict[str, Any]:
    """Plotly's own label at the foot of the upright axis would touch another axis's last."""
    low, high = axis["range"]
    return axis | {"tickvals": [z for z in axis["tickvals"] if z > low + _FOOT * (high - low)]}


def _chart(result: object, arguments: tuple[Any, ...], options: dict[str, Any]) -> Chart:
    if isinstance(result, Generator):
        if not (last := deque(result, maxlen=1)):
            raise ValueError("This generator has already ended. Give plot its last value.")
        result = last[0]
    # Several records of one kind, such as scores, go by that kind.
    kinds = {*map(type, result)} if isinstance(result, tuple | list) else set()
    is_several, name = len(kinds) == 1, type(result).__name__
    kind = kinds.pop() if is_several else type(result)
    name += f" of {kind.__name__}" * is_several
    draw = chart_of.dispatch(kind)
    first, *names = signature(draw).parameters
    takes_several = get_origin(signature(draw).parameters[first].annotation) is Sequence
    if draw is chart_of.dispatch(object) or is_several != takes_several:
        known = sorted(own.__name__ for own in chart_of.registry if own is not object)
        raise ValueError(f"There is no chart of this {name}. plot takes: {', '.join(known)}.")
    try:
        signature(draw).bind(result, *arguments, **options)
    except TypeError as error:
        offer = f"Its options are: {', '.join(names)}." if names else "It has no options."
        raise ValueError(f"The chart of this {name}: {error}. {offer}") from None
    return draw(result, *arguments, **options)
