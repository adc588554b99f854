"""A long job that waits to be asked for: a Start button, a progress bar and Stop."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar

import streamlit as st

from explorer.ui.bridge import markup
from explorer.ui.jobs import is_known
from explorer.ui.session import Outcome, compute, session

T = TypeVar("T")


@dataclass
class _Request:
    """Whether the visitor wants this call to run, and what it last reported."""

    call: tuple[Any, ...]
    wanted: bool
    latest: Any = None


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
    call, key = (function, *arguments), f"request-{slot}"
    if key not in st.session_state or st.session_state[key].call != call:
        st.session_state[key] = _Request(call, at_once or (not private and is_known(*call)))
    request: _Request = st.session_state[key]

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
        markup(
            f"progress-{slot}", html, lambda name, _: setattr(request, "wanted", name == "start")
        )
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
