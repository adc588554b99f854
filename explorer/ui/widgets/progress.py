"""A long job that waits to be asked for: a Start button, a progress bar and Stop."""

from collections.abc import Callable, Hashable, Iterator
from html import escape
from typing import TypeVar

import streamlit as st

from explorer.ui.runtime.jobs import is_known
from explorer.ui.runtime.session import Outcome, Request, compute, session
from explorer.ui.widgets.bridge import markup

T = TypeVar("T")


def on_request(
    slot: str,
    label: str,
    function: Callable[..., Iterator[T]],
    *arguments: Hashable,
    fraction: Callable[[T], float],
    at_once: bool = False,
    private: bool = False,
) -> Outcome[T]:
    """Like `compute` for a generator, but behind a button called `label`.

    `fraction` says how far a value has got, from 0 to 1. Stop keeps the latest value. Other
    arguments need a new request, unless the job starts `at_once` or its result is already known.
    """
    call = (function, *arguments)
    request = session().requests.get(slot)
    pressed = request and request.pressed
    if request is None or request.call != call:
        request = session().requests[slot] = Request(call, not private and is_known(*call))
    # A press can arrive together with the value typed just before it, and is meant for that value.
    if pressed:
        request.wanted, request.pressed = pressed == "start", None
        request.stopped = not request.wanted
    if at_once and not request.stopped:  # another view may have left it behind its button
        request.wanted = True

    place = st.container()  # above any message from the job
    outcome: Outcome[T] = Outcome(request.latest, False, None)
    if request.wanted and not session().dragging:
        outcome = compute(slot, function, *arguments, long=True, private=private)
        request.latest = outcome.value
    share = 0.0 if outcome.value is None else fraction(outcome.value)
    with place:
        html = (
            "" if outcome.error else _bar(label, request.wanted, outcome.done or share == 1, share)
        )
        markup(f"progress-{slot}", html, lambda name, _: setattr(request, "pressed", name))
    return outcome


def _bar(label: str, wanted: bool, done: bool, share: float) -> str:
    """The button keeps its element from start to end, and so the keyboard's focus."""
    if done:
        button, status = 'aria-disabled="true">Done', "100%"
    elif wanted:
        button, status = 'data-press="stop">Stop', f"{share:.0%}"
    else:
        button = f'data-press="start">{escape(label)}'
        status = f"stopped at {share:.0%}" if share else ""
    bar = f'<progress value="{max(share, done):.3f}" aria-label="{escape(label)}"></progress>'
    return (
        f'<div class="nb-progress"><button type="button" class="nb-button" {button}</button>'
        f"{bar if status else ''}<span>{status}</span></div>"
    )
