"""The lesson on screen: its bar, and a step's words beside the parts of its page that it needs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from explorer.ui.lesson.navigation import close_lesson, open_lesson, show_step
from explorer.ui.lesson.scenes import parts_of, start_buttons
from explorer.ui.lesson.text import afterwards_html, bar_html, question_html, reply_html
from explorer.ui.runtime.session import session
from explorer.ui.steps import Step
from explorer.ui.widgets.bridge import chart, markup, mount, notice, set_aside
from explorer.ui.widgets.controls import button_html


def is_staged(page: str) -> bool:
    """Whether a step stands in for the page. The whole page would give an open question away."""
    frame = session().frame.state
    step = open_lesson().steps.get(frame.step)
    return step is not None and step.page == page and (_is_open(step) or not frame.controls)


def lesson_bar(page: str) -> None:
    current = session()
    is_away = not is_staged(page) and current.destination is None
    lesson = open_lesson()
    way_back = button_html("return", "Return to this step") * is_away
    html = bar_html(lesson, lesson.steps[current.frame.state.step], way_back)
    markup("lesson-bar", html, partial(_on_input, page))


def stage(page: str, render: Callable[[], None]) -> None:
    """Run the page out of sight, and show the step with the parts that its scene names."""
    current = session()
    step, guess = open_lesson().steps[current.frame.state.step], current.frame.state.guess
    with st.container(key="backstage"), set_aside() as drawn:
        render()
    scene = step.scene(answered=guess > 0)
    parts = parts_of(scene, drawn)
    names = {element.get("name") for element in parts.charts}
    current.charts = [shown for shown in current.charts if shown.name in names]

    with st.container(key="stage"):
        markup("lesson-question", question_html(step))
        with st.container(key="scene", gap="xsmall"):
            with st.container(key="scene-charts", gap="small"):
                for element in parts.charts:
                    mount(element)
                if not parts.charts and (current.unfinished or current.dragging):
                    for key in (
                        scene.charts or ()
                    ):  # they keep their room, and the sliders their place
                        chart(key, None)
            for element in (*parts.sliders, *parts.readouts, *start_buttons(scene, drawn)):
                mount(element)
            for job in current.running.values():
                if job.done and job.error:
                    notice(job.error, "error")
        markup("lesson-reply", reply_html(step, guess), partial(_on_input, page))
        if not _is_open(step):
            markup("lesson-afterwards", afterwards_html(step), partial(_on_input, page))


def _is_open(step: Step) -> bool:
    return bool(step.options) and not session().frame.state.guess


def _on_input(page: str, name: str, value: Any) -> None:
    frame, steps = session().frame, open_lesson().steps
    action, *target = name.split(":")
    if action == "go" and target[0] in steps:  # a late press can follow the lesson's end
        show_step(steps[target[0]], int(target[1]))
    elif action == "chapter" and value in steps:
        show_step(steps[value])
    elif action == "close":
        close_lesson(page)
    elif action == "controls":
        frame.update(controls=True)
    elif action == "return" and frame.state.step:
        show_step(steps[frame.state.step], frame.state.guess)
