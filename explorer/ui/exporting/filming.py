"""Runs a page through every notch of a Play, in a worker, and gives the file's content."""

import base64
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from explorer.figures.elements import Element
from explorer.figures.export.film import Film, Shot, storyboard
from explorer.figures.export.gif import looping_gif
from explorer.figures.export.pages import film_page
from explorer.figures.notation import magnitude
from explorer.ui.camera import Camera
from explorer.ui.lesson.scenes import sliders_of
from explorer.ui.offline.headless import HeadlessPage
from explorer.ui.runtime.delivery import Delivery
from explorer.ui.runtime.session import Frame, session


@dataclass(frozen=True)
class Order:
    """A view, the name of its slider that plays, and the keys of the elements to film."""

    page: str
    query: tuple[tuple[str, str], ...]
    camera: Camera | None
    slider: str
    charts: tuple[str, ...]
    readouts: tuple[str, ...]


def plays_among(elements: Iterable[Element]) -> dict[str, str]:
    """The spoken name of each slider that has a Play, by its own name."""
    sliders = sliders_of({element["key"]: element for element in elements})
    return {
        name: slider.attribute("aria-label")
        for name, slider in sliders.items()
        if "data-play=" in slider.html
    }


def readouts_among(elements: Iterable[Element]) -> tuple[str, ...]:
    """The keys of those that are a view's verdict."""
    start = '<p class="nb-notice"'
    return tuple(own["key"] for own in elements if own.get("html", "").startswith(start))


def filmed(order: Order, kind: str) -> Iterator[Delivery]:
    """The "html" page, or else the storyboard from which a browser draws the frames of a GIF."""
    yield Delivery(0)
    slider = _opened(order).sliders[order.slider]
    notches, shots = slider.notches, list[Shot]()
    for notch in notches:
        yield Delivery(len(shots) / len(notches))
        shots.append(_shot(order, notch))
    film = Film(slider.attribute("aria-label"), shots)
    yield Delivery(1, film_page(film) if kind == "html" else storyboard(film))


def encoded(frames: bytes) -> Iterator[Delivery]:
    yield Delivery(0)
    yield Delivery(1, base64.b64encode(looping_gif(frames)).decode())


def _opened(order: Order) -> HeadlessPage:
    return HeadlessPage(order.page, dict(order.query), Frame(camera=order.camera), order.charts)


def _shot(order: Order, notch: float) -> Shot:
    # The page is opened anew, as another job may have used the worker's one session meanwhile.
    page = _opened(order)
    drawn = page.drawn_at({order.slider: notch})
    names = [drawn.get(key, {}).get("name", "") for key in order.charts]
    if page.errors() or not all(names):
        raise ValueError(next(iter(page.errors()), "A chart has nothing to show along this Play."))
    charts = {chart.name: chart for chart in session().charts}
    text = sliders_of(drawn)[order.slider].attribute("aria-valuetext")
    with suppress(ValueError):  # a box for typing has 3.16e5
        text = magnitude(float(text))
    readout = "".join(drawn[key]["html"] for key in order.readouts if key in drawn)
    return Shot(text, [charts[name] for name in names], readout)
