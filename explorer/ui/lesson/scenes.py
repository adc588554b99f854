"""Picks a scene's charts, sliders and readouts from all that its page has drawn."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from explorer.figures.elements import Element
from explorer.ui.steps import Scene

# A slider as controls.py writes it, with the message that follows a refused entry.
_SLIDER = re.compile(
    r'<div class="nb-slider"[^>]*>.*?</div>(?:<div class="nb-refusal">.*?</div>)?', re.DOTALL
)


@dataclass(frozen=True)
class Parts:
    charts: list[Element]
    sliders: list[Element]
    readouts: list[Element]


def parts_of(scene: Scene, drawn: Mapping[str, Element]) -> Parts:
    """If the reader has taken the page to a view without the scene's charts, its own stand in.

    A chart comes without its own buttons, which are among the page's other controls.
    """
    charts = [element for element in drawn.values() if element["kind"] == "chart"]
    if all(key in drawn for key in scene.charts):
        charts = [drawn[key] for key in scene.charts]
    sliders = [
        element | {"html": html}
        for element in drawn.values()
        if element["kind"] == "markup" and (html := _only(scene.sliders, element["html"]))
    ]
    charts = [element | {"tools": ""} for element in charts]
    return Parts(charts, sliders, [drawn[key] for key in scene.readouts if key in drawn])


def _only(names: tuple[str, ...], html: str) -> str:
    """The sliders with these names. They keep their element's key, and so its handler."""
    found = _SLIDER.findall(html)
    return "".join(row for name in names for row in found if f'data-name="{name}"' in row)
