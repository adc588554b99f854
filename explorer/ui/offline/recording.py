"""A scene of the lesson at many stops of its sliders, as a packed reel."""

import math
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from itertools import product
from urllib.parse import parse_qsl

from explorer.figures.elements import Element, markup_element
from explorer.figures.player.reel import Knob, packed_reel
from explorer.figures.tables import notice_html
from explorer.ui.authoring.entries import check_choice
from explorer.ui.lesson.scenes import DrawnSlider, charts_of, is_complete, parts_of, sliders_of
from explorer.ui.offline.headless import HeadlessPage
from explorer.ui.offline.stops import notches_by_use
from explorer.ui.runtime.session import Frame
from explorer.ui.steps import Scene

_MAX_FRAMES = 200
_FEWEST_STOPS = 3  # whatever they cost
_LABEL = re.compile(r'<span>(.*?)</span><input type="range"')


@dataclass(frozen=True)
class Allowance:
    """What one scene may take. It sets how many stops there are, and never what one shows."""

    seconds: float  # of processor time
    deadline: float  # by `time.time`. After it a scene has only its `late_seconds`
    late_seconds: float
    sizes: tuple[int, ...]  # in bytes, falling. There is a reel for each

    def covers(self, seconds: float) -> bool:
        return seconds <= (self.seconds if time.time() < self.deadline else self.late_seconds)


@dataclass(frozen=True)
class _Stop:
    place: float  # on the slider, in notches
    entry: float | str | None  # what moves the slider there, if the scene's link does not


def opened_scene(page: str, scene: Scene) -> HeadlessPage:
    """A ValueError names the part that the page does not draw, and those that it does."""
    wanted = (*(scene.charts or ()), *scene.readouts)
    frame = Frame(step="recorded", camera=scene.camera)
    shown = HeadlessPage(page, dict(parse_qsl(scene.link)), frame, wanted)
    charts = [element["key"] for element in charts_of(shown.first) if is_complete(element)]
    readouts = [key for key, element in shown.first.items() if element.get("html")]
    if shown.errors() and not (charts and {*wanted} <= {*charts, *readouts}):
        raise ValueError(shown.errors()[0])
    for kind, names, known in (
        ("chart", scene.charts or (), charts),
        ("slider", scene.sliders, shown.sliders),
        ("readout", scene.readouts, readouts),
    ):
        for name in names:
            check_choice(name, known, f"This view has no {kind}")
    return shown


def named_stops(shown: HeadlessPage, scene: Scene) -> dict[str, list[_Stop]]:
    """For each slider, where the link has it, and then the scene's own `stops`."""
    stops = {name: [_Stop(_place(shown.sliders[name]), None)] for name in scene.sliders}
    for name, value in scene.stops:
        if 'type="text"' not in shown.sliders[name].html:
            raise ValueError(f"The slider {name} takes no typed values, and so no stops.")
        typed = f"{value:.16e}" if abs(value) < 1e300 else "inf"
        place = _place(sliders_of(shown.drawn_at({name: typed}))[name])
        if all(stop.place != place for stop in stops[name]):
            stops[name].append(_Stop(place, typed))
    return stops


def recorded(page: str, scene: Scene, allowance: Allowance) -> list[bytes]:
    """Adds one stop after another, to each slider in turn, for as long as the allowance lasts."""
    shown = opened_scene(page, scene)
    began = time.process_time()
    stops = named_stops(shown, scene)
    takes = _Takes(shown, scene)
    takes.complete(stops)
    further = {name: _further_stops(shown.sliders[name], stops[name]) for name in stops}
    spare: list[str] = []  # the slider of each stop that could go again, in the order of adding
    while further:
        name = min(further, key=lambda own: len(stops[own]))
        frames = _frame_count(stops)
        after = frames + frames // len(stops[name])
        is_needed = len(stops[name]) < _FEWEST_STOPS
        seconds = (time.process_time() - began) * after / frames
        if not is_needed and (not allowance.covers(seconds) or after > _MAX_FRAMES):
            break
        if (stop := next(further[name], None)) is None:
            del further[name]
            continue
        stops[name].append(stop)
        takes.complete(stops)
        spare += [name] * (not is_needed)
    reels, packed = [], takes.packed(stops)
    for size in allowance.sizes:
        while len(packed) > size and spare:
            affordable = _frame_count(stops) * size / len(packed)
            while spare and _frame_count(stops) > affordable:
                stops[spare.pop()].pop()
            packed = takes.packed(stops)
        reels.append(packed)
    return reels


def _frame_count(stops: Mapping[str, list[_Stop]]) -> int:
    return math.prod(map(len, stops.values()))


class _Takes:
    """The frames so far, by their stops, and what each slider says at each stop."""

    def __init__(self, shown: HeadlessPage, scene: Scene) -> None:
        self._shown, self._scene = shown, scene
        self._frames: dict[tuple[_Stop, ...], list[Element]] = {}
        self._texts: dict[tuple[str, _Stop], str] = {}

    def complete(self, stops: Mapping[str, list[_Stop]]) -> None:
        for chosen in product(*stops.values()):
            if chosen not in self._frames:
                self._frames[chosen] = self._frame(dict(zip(stops, chosen)))

    def packed(self, stops: Mapping[str, list[_Stop]]) -> bytes:
        ordered = {name: sorted(own, key=lambda stop: stop.place) for name, own in stops.items()}
        knobs = []
        for name, own in ordered.items():
            slider = self._shown.sliders[name]
            spoken, label = slider.attribute("aria-label"), _LABEL.search(slider.html)
            texts = [self._texts[name, stop] for stop in own]
            start, plays = own.index(stops[name][0]), "data-play=" in slider.html
            knobs.append(Knob(label[1] if label else escape(name), spoken, texts, start, plays))
        return packed_reel(knobs, (self._frames[chosen] for chosen in product(*ordered.values())))

    def _frame(self, chosen: Mapping[str, _Stop]) -> list[Element]:
        entries = {name: stop.entry for name, stop in chosen.items() if stop.entry is not None}
        try:
            drawn = self._shown.drawn_at(entries) if entries else self._shown.first
            errors = self._shown.errors() if entries else []
        except ValueError as refusal:
            drawn, errors = {}, [str(refusal)]
        sliders = sliders_of(drawn)
        for name, stop in chosen.items():
            text = sliders[name].attribute("aria-valuetext") if name in sliders else "–"
            self._texts.setdefault((name, stop), text)
        parts = parts_of(self._scene, drawn)
        charts = list(filter(is_complete, parts.charts))
        if not charts and not errors and self._scene.charts != ():
            errors = ["There is nothing to draw at this setting."]
        readouts = [own for own in parts.readouts if 'class="nb-progress"' not in own["html"]]
        notices = "".join(notice_html(error, "error") for error in errors)
        return [*charts, *readouts, *[markup_element("errors", notices)] * bool(notices)]


def _place(slider: DrawnSlider) -> float:
    low, step = float(slider.attribute("min")), float(slider.attribute("step", "1"))
    return round((float(slider.attribute("value")) - low) / step, 6)


def _further_stops(slider: DrawnSlider, named: list[_Stop]) -> Iterator[_Stop]:
    positions = slider.notches
    for notch in notches_by_use(len(positions), named[0].place):
        if all(stop.place != notch for stop in named):
            yield _Stop(notch, positions[notch])
