"""Lessons and their steps, and the built-in one. Each file in assets/lessons/ is a chapter."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from explorer.paths import ASSETS
from explorer.ui.camera import Camera


@dataclass(frozen=True)
class Scene:
    """A state of the step's page, as the query of a link, and the parts of the page to show.

    `charts` and `readouts` are keys that the page gives to `bridge.chart` and `bridge.markup`.
    Without `charts`, all are shown. `sliders` are the names of single sliders, wherever the page
    has them. `stops` are pairs of a slider and a value that the lesson as one file must hold.
    """

    link: str
    charts: tuple[str, ...] | None = None
    sliders: tuple[str, ...] = ()
    readouts: tuple[str, ...] = ()
    stops: tuple[tuple[str, float], ...] = ()
    camera: Camera | None = None


@dataclass(frozen=True)
class Step:
    """The `setup` and the scene `before` lead to a question, and the scene `after` answers it.

    `answer` counts the `options` from 1. A step without options only tells its setup. The
    `invitation` ends the explanation with what needs the running app, such as a click on a chart.
    Texts that are `formatted` may hold italics, bold and the glossary's marks.
    """

    chapter: str
    name: str
    page: str
    title: str
    setup: str
    before: Scene
    after: Scene
    question: str = ""
    options: tuple[str, ...] = ()
    answer: int = 0
    explanation: str = ""
    invitation: str = ""
    formatted: bool = True

    @property
    def scenes(self) -> tuple[Scene, Scene]:
        return self.before, self.after

    def scene(self, answered: bool) -> Scene:
        return self.after if answered else self.before

    def query(self, answered: bool) -> dict[str, str]:
        return dict(parse_qsl(self.scene(answered).link))


class Lesson:
    """`steps` by their names and `chapters` by their titles, both in order."""

    def __init__(self, title: str, steps: Iterable[Step]) -> None:
        self.title = title
        self.steps = {step.name: step for step in steps}
        self.chapters: dict[str, list[Step]] = {}
        for step in self.steps.values():
            self.chapters.setdefault(step.chapter, []).append(step)


def _read_chapter(path: Path) -> list[Step]:
    chapter = tomllib.loads(path.read_text(encoding="utf-8"))
    return [step_of(chapter["title"], **entry) for entry in chapter["step"]]


def step_of(
    chapter: str, before: dict[str, Any], after: dict[str, Any] | None = None, **texts: Any
) -> Step:
    """What `after` leaves out stays as it was `before`."""
    first, second = (Scene(**_frozen(scene)) for scene in (before, before | (after or {})))
    return Step(chapter, before=first, after=second, **_frozen(texts))


def _frozen(entry: dict[str, Any]) -> dict[str, Any]:
    frozen = {name: tuple(v) if isinstance(v, list) else v for name, v in entry.items()}
    if (stops := entry.get("stops")) is not None:
        frozen["stops"] = tuple((name, value) for name in stops for value in stops[name])
    return frozen


LESSON = Lesson(
    "Why BIC fails for hidden variables",
    (step for path in sorted((ASSETS / "lessons").glob("*.toml")) for step in _read_chapter(path)),
)
STEPS = LESSON.steps
