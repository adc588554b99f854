"""Which lesson this server teaches."""

from explorer.ui.authoring.question import asked_lesson
from explorer.ui.steps import LESSON, Lesson

_served = LESSON


def serve(lesson: Lesson) -> None:
    global _served
    _served = lesson


def served_lesson() -> Lesson:
    return _served


def lesson_with(step: str, ask: str = "") -> Lesson:
    """Where a link's step is looked for. The built-in steps open on every server."""
    if ask:
        return asked_lesson(ask)
    return _served if step in _served.steps else LESSON
