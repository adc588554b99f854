"""Opening, moving through and closing the lesson."""

from dataclasses import dataclass

import streamlit as st

from explorer.ui.address import store_of
from explorer.ui.authoring.served import lesson_with, served_lesson
from explorer.ui.catalog import FIRST_PAGE, LESSON_PAGES
from explorer.ui.links import LinkedState
from explorer.ui.runtime.session import Frame, session
from explorer.ui.steps import LESSON, Lesson, Step

_WORK = "work-before-lesson"


@dataclass(frozen=True)
class _Work:
    """Where the reader was when the lesson started, and what each page showed."""

    page: str
    frame: Frame
    states: dict[str, LinkedState]


def open_lesson() -> Lesson:
    """The lesson that the session's step belongs to."""
    frame = session().frame.state
    return lesson_with(frame.step, frame.ask)


def show_step(step: Step, guess: int = 0) -> None:
    """Set the step's page to its question, or to its answer after a guess."""
    store = store_of(step.page)
    store.set(type(store.state).from_query(step.query(answered=guess > 0))[0])
    frame = session().frame
    camera = step.scene(answered=guess > 0).camera
    # A turn of the last step's picture may not suit this one.
    if frame.state.step != step.name or camera != step.scene(frame.state.guess > 0).camera:
        frame.update(camera=camera)
    frame.update(step=step.name, guess=guess, controls=False)
    session().destination = step.page


def start_lesson(page: str) -> None:
    """At its beginning. From any but the first page, the built-in one starts at a step there."""
    states = {name: store.state for name, store in session().stores.items()}
    st.session_state[_WORK] = _Work(page, session().frame.state, states)
    lesson = served_lesson()
    from_start = page == FIRST_PAGE or lesson is not LESSON
    show_step(next(step for step in lesson.steps.values() if from_start or step.page == page))


def close_lesson(page: str) -> None:
    """Bring back what every page showed before, and leave a page that only the lesson uses."""
    current, work = session(), st.session_state.pop(_WORK, None)
    current.frame.update(
        step="", ask="", guess=0, controls=False, camera=work and work.frame.camera
    )
    current.destination = None
    if page in LESSON_PAGES:
        current.destination = work.page if work else FIRST_PAGE
    if work:
        for name, store in current.stores.items():
            store.set(work.states.get(name, type(store.state)()))
