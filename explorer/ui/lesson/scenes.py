"""Picks a scene's charts, sliders and readouts from all that its page has drawn."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import unescape

from explorer.figures.elements import Element
from explorer.ui.steps import Scene

# A slider as controls.py writes it, with the message that follows a refused entry.
_SLIDER = re.compile(
    r'<div class="nb-slider"[^>]*>.*?</div>(?:<div class="nb-refusal">.*?</div>)?', re.DOTALL
)
_RANGE = re.compile(r'<input type="range"[^>]*>')


@dataclass(frozen=True)
class DrawnSlider:
    """A slider of the element `key`, by its HTML."""

    key: str
    html: str

    def attribute(self, name: str, default: str = "") -> str:
        found = re.search(f' {name}="([^"]*)"', _RANGE.findall(self.html)[0])
        return unescape(found[1]) if found else default

    @property
    def notches(self) -> list[float]:
        """The positions that it can be moved to."""
        low, high = (float(self.attribute(end)) for end in ("min", "max"))
        step = float(self.attribute("step", "1"))
        return [
            round(low + k * step, 10) for k in range(math.floor((high - low) / step + 1e-6) + 1)
        ]

    @property
    def is_usable(self) -> bool:
        return not re.search(r'data-name="[^"]*" disabled', self.html)


@dataclass(frozen=True)
class Parts:
    charts: list[Element]
    sliders: list[Element]
    readouts: list[Element]


def parts_of(scene: Scene, drawn: Mapping[str, Element]) -> Parts:
    """If the reader has taken the page to a view without the scene's charts, its own stand in.

    A chart comes without its own buttons, which are among the page's other controls.
    """
    charts = charts_of(drawn)
    if scene.charts is not None and all(key in drawn for key in scene.charts):
        charts = [drawn[key] for key in scene.charts]
    sliders = [
        element | {"html": html}
        for element in drawn.values()
        if element["kind"] == "markup" and (html := _only(scene.sliders, element["html"]))
    ]
    charts = [element | {"tools": ""} for element in charts]
    return Parts(charts, sliders, [drawn[key] for key in scene.readouts if key in drawn])


def is_complete(element: Element | None) -> bool:
    """Whether it is there, and neither a chart without its figure nor a job's Start button."""
    if element is None:
        return False
    if element["kind"] == "chart":
        return "figure" in element
    return 'data-press="start"' not in element["html"]


def start_buttons(scene: Scene, drawn: Mapping[str, Element]) -> list[Element]:
    """Those of the page's long jobs, while a chart of the scene may be waiting for one."""
    if all(is_complete(drawn.get(key)) for key in scene.charts or ()):
        return []
    others = (own for key, own in drawn.items() if key not in scene.readouts)
    return [own for own in others if own["kind"] == "markup" and not is_complete(own)]


def charts_of(drawn: Mapping[str, Element]) -> list[Element]:
    return [element for element in drawn.values() if element["kind"] == "chart"]


def sliders_of(drawn: Mapping[str, Element]) -> dict[str, DrawnSlider]:
    """Every slider that can be moved, by its name."""
    found = (
        DrawnSlider(key, html)
        for key, element in drawn.items()
        for html in _SLIDER.findall(element.get("html", ""))
        if _RANGE.search(html)
    )
    return {slider.attribute("data-name"): slider for slider in found if slider.is_usable}


def _only(names: tuple[str, ...], html: str) -> str:
    """The sliders with these names. They keep their element's key, and so its handler."""
    found = _SLIDER.findall(html)
    return "".join(row for name in names for row in found if f'data-name="{name}"' in row)
