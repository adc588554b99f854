"""The page's own elements: charts that redraw in place, and markup whose controls report at once.

Streamlit's sliders report only on release, and its charts remount on every change. assets/web/
holds the browser's side, which only draws and relays input.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from typing import Any

import streamlit as st

from explorer.figures.chart import Chart
from explorer.figures.elements import Element, chart_element, markup_element
from explorer.figures.glossary import explained
from explorer.figures.tables import note, notice_html
from explorer.ui.camera import CAMERA
from explorer.ui.catalog import PAGES
from explorer.ui.runtime.session import session

# Handles one input: the control's name, and the text typed, a slider's position or a click's place.
Handler = Callable[[str, Any], None]

_LOADER = """export default function (component) {
  const render = (bridge) => (window.explorerBridge = bridge).render(component);
  if (window.explorerBridge) render(window.explorerBridge);
  else import(new URL("explorer-scripts/bridge.js", location.href)).then(render);
}"""

_QUEUED = '<p class="nb-queued" role="status" hidden>Waiting for other visitors’ computations…</p>'


@cache
def _component() -> Any:
    return st.components.v2.component("explorer", js=_LOADER, isolate_styles=False)


def mount(element: Element) -> None:
    """During a drag, what has not changed is only named. The browser still has it."""
    current, key = session(), element["key"]
    if current.aside is not None:
        current.aside[key] = element
        return
    element = element | {"presenting": current.frame.state.present}
    is_known = current.dragging and current.mounted.get(key) == element
    current.mounted[key] = current.shown[key] = element
    _component()(key=key, data={"same_as": key} if is_known else element)


@contextmanager
def set_aside() -> Iterator[dict[str, Element]]:
    """Collect the block's charts and markup by key, for the caller to `mount` where it likes."""
    current = session()
    current.aside = {}
    try:
        yield current.aside
    finally:
        current.aside = None


def markup(key: str, html: str, on_input: Handler | None = None) -> None:
    """Our own HTML or SVG, updated in place. Users' text in it must be escaped.

    An element with `data-press="name"` and an input with `data-name="name"` reach `on_input`. If
    that raises a ValueError, its message shows at the `refusal_place`, or else below, and the
    text typed stays.
    """
    current = session()
    if on_input is not None:
        current.handlers[key] = on_input
    refused = {name: entry for (group, name), entry in current.refusals.items() if group == key}
    for name, (_, message) in refused.items():
        box = f'<div class="nb-refusal">{notice_html(message, "error")}</div>'
        place = refusal_place(name)
        html = html.replace(place, box) if place in html else html + box
    typed = {name: text for name, (text, _) in refused.items()}
    mount(markup_element(key, html) | {"refused": typed})


def refusal_place(name: str) -> str:
    return f"<!--refusal of {escape(name)}-->"


def chart(
    key: str,
    drawn: Chart | None,
    height: int = 360,
    on_input: Handler | None = None,
    tools: str = "",
    caption: str = "",
    clickable: bool = True,
) -> None:
    """A chart, which also joins the page's exports. None fades the last one until its successor.

    `tools` stands beside the title and `caption` under the figure, both as our own HTML. Their
    buttons reach `on_input` by name. If the chart is `clickable`, so does a click on a point, as
    ("click", its coordinates). A turn of a chart in space goes into the link.
    """
    current = session()
    turned = current.frame.state.camera
    camera = turned[1:] if turned and turned[0] == key else None

    def handle(name: str, value: Any) -> None:
        if name == "turn":
            current.frame.update(camera=value and CAMERA.read(CAMERA.write((key, *value))))
        elif on_input is not None:
            on_input(name, value)

    current.handlers[key] = handle
    if drawn is not None:
        saved = drawn.seen_from(*camera) if camera and "scene" in drawn.layout else drawn
        current.charts.append(saved)
        if current.dragging and "scene" in drawn.layout:  # the pointer is on a slider
            drawn = drawn.without_hover()
    live = {"camera": camera, "tools": tools, "clickable": clickable and on_input is not None}
    mount(chart_element(key, drawn, height, caption) | live)


def optional(html: str) -> str:
    """Tools or words that a chart which stays in view on a phone shows only when expanded."""
    return f'<span class="nb-optional">{html}</span>'


def small_print(text: str) -> None:
    """A note of our own HTML, in which the glossary's marks become terms."""
    st.html(note(explained(text)))


def notice(text: str, level: str = "info") -> None:
    """Plain text in a box: "info", "warning" or "error". It is never read as Markdown or HTML."""
    st.html(notice_html(text, level))


def pulse(follow: int | None) -> None:
    """End the run: the browser sends its next input on seeing this, and waits for news of jobs.

    `follow` has it click the header's link in that place.
    """
    current = session()
    data = {
        "kind": "pulse",
        "html": _QUEUED,
        "received": current.received,
        "ticket": current.watch and current.watch.ticket,
        "page": current.page,
        "query": current.written,
        "follow": follow,
        "presenting": current.frame.state.present,
    }
    _component()(key="pulse", data=data, on_message_change=_receive)


def after_own_input(callback: Callable[..., None]) -> Callable[..., None]:
    """For Streamlit's widgets. Their input can arrive together with ours, which came first."""

    def in_order(*arguments: Any) -> None:
        if session().received:  # or the message is left over from before a reconnection
            _receive()
        callback(*arguments)

    return in_order


def _receive() -> None:
    current, message = session(), st.session_state["pulse"].get("message")
    if not message or message["serial"] <= current.received:
        return
    inputs = [entry[1:] for entry in message["inputs"] if entry[0] > current.received]
    current.received, current.dragging = message["serial"], message["dragging"]
    if inputs:
        current.refusals.clear()
    for page, key, name, value in inputs:
        if key == "address" and name in PAGES:
            current.returned_to = name, value
        elif page == current.page and key in current.handlers:
            try:
                current.handlers[key](name, value)
            except ValueError as error:
                current.refusals[key, name] = (str(value), str(error))
