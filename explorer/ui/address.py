"""Keeps the address bar and the session's states in step."""

from dataclasses import fields, replace
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from explorer.text import shortened
from explorer.ui.authoring.question import ASKED
from explorer.ui.authoring.served import lesson_with
from explorer.ui.catalog import page_module
from explorer.ui.links import VERSION
from explorer.ui.runtime.session import Frame, Store, session

_FRAME_NAMES = {spec.name for spec in fields(Frame)}


def store_of(page: str) -> Store[Any]:
    stores = session().stores
    if page not in stores:
        stores[page] = Store(page_module(page).State())
    return stores[page]


def query_of(page: str) -> dict[str, str]:
    current = session()
    own = current.stores[page].state.to_query() if page in current.stores else {}
    settings = own | current.frame.state.to_query()
    return {"v": VERSION, **settings} if settings else {}


def sync_address(page: str) -> None:
    """Read the address after a fresh load, Back or Forward, and write it after an edit.

    At any other time the session knows better: a browser's query can lag behind our writes.
    """
    current = session()
    has_moved, opened = current.page != page, None
    if current.returned_to is not None:
        opened, search = current.returned_to
        query = dict(parse_qsl(search.removeprefix("?"), keep_blank_values=True))
    elif current.page is None:
        opened, query = page, st.query_params.to_dict()
    if opened:
        current.link_problems = _open(opened, query)
        current.returned_to = current.written = None
    if opened or has_moved:
        current.edited, current.destination = opened != page, None
        current.dragging &= not has_moved
        current.refusals.clear()
    if current.destination == page:
        current.destination = None
    current.page = page

    if current.edited:
        current.link_problems = []
    if current.edited and not current.dragging and current.destination is None:
        current.written, current.edited = query_of(page), False
        if not has_moved:  # or it could land on the old page's address. history.js sees to it
            st.query_params.from_dict(current.written)


def _open(page: str, query: dict[str, str]) -> list[str]:
    version = query.pop("v", None)
    frame, problems = Frame.from_query({n: query.pop(n) for n in _FRAME_NAMES & query.keys()})
    if version not in (None, VERSION):
        problems.append(f"Ignored v={shortened(version)} in the link: the format is {VERSION}.")
    if frame.ask:
        frame = replace(frame, step=ASKED)
    step = lesson_with(frame.step, frame.ask).steps.get(frame.step)
    if frame.step and step is None:
        problems.append(f"Ignored step={frame.step} in the link: the lesson has no such step.")
        frame = Frame(present=frame.present)
    if step and frame.guess > len(step.options):
        problems.append(f"Ignored guess={frame.guess} in the link: the step has no such option.")
        frame = replace(frame, guess=0)
    # A link that names only a step opens that step's own settings.
    if step and version is None and not query and step.page == page:
        query = step.query(answered=frame.guess > 0)
        frame = replace(frame, camera=frame.camera or step.scene(frame.guess > 0).camera)
    store = store_of(page)
    store.state, more = type(store.state).from_query(query)
    session().frame.state = frame
    return problems + more
