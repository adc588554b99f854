"""What every page has around it: navigation, the lesson, presentation mode and exports."""

from functools import cache, partial
from typing import Any

import streamlit as st

from explorer.figures.glossary import glossary_html
from explorer.paths import ASSETS
from explorer.ui.address import query_of, store_of, sync_address
from explorer.ui.catalog import FIRST_PAGE, LESSON_PAGES, PAGES, page_module
from explorer.ui.exporting.menu import offer_charts, offer_text
from explorer.ui.lesson.asking import is_asking, question_button, question_form
from explorer.ui.lesson.layout import is_staged, lesson_bar, stage
from explorer.ui.lesson.navigation import close_lesson, start_lesson
from explorer.ui.offline.offer import offer_lesson_file
from explorer.ui.runtime.janitor import look_after_session
from explorer.ui.runtime.session import begin_run, end_run, session
from explorer.ui.widgets.bridge import notice, pulse
from explorer.ui.widgets.controls import button

_NAME = "Naive Bayes Explorer"
_MAX_PROBLEMS = 6


def main() -> None:
    pages = {
        name: st.Page(_nothing, title=title, url_path=name, default=name == FIRST_PAGE)
        for name, title in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="hidden").url_path or FIRST_PAGE
    st.set_page_config(f"{PAGES[page]} · {_NAME}", _asset("web/icon.svg"), layout="wide")
    current = session()
    look_after_session()
    begin_run()
    sync_address(page)
    store, frame = store_of(page), current.frame.state
    menu = _header(page, pages)
    # These containers are always there, so that the page below them keeps its place and its charts.
    with st.container(key="optional-messages", gap="xsmall"):
        for problem in current.link_problems[:_MAX_PROBLEMS]:
            notice(problem, "warning")
        if frame.step:
            lesson_bar(page)
    render = partial(page_module(page).render, store)
    with st.container(key=f"page-{page}"):
        if is_staged(page):
            stage(page, render)
        elif current.destination is None:  # or the browser is about to leave
            render()
    if menu.open:
        with menu:
            if is_asking():
                question_form(page)
            else:
                with st.container(key="optional-files", gap="xsmall"):
                    offer_charts(store.state)
                with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                    question_button()
                    offer_lesson_file()
                offer_text(store.state)
    end_run()
    # The browser follows the header's link there. `st.switch_page` would leave a false Back stop.
    pulse(list(PAGES).index(current.destination) if current.destination else None)


def _header(page: str, pages: dict[str, Any]) -> Any:
    frame = session().frame
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(f"<h1>{_NAME}</h1>", width="content")
        for name, target in pages.items():
            label = f"**{PAGES[name]}**" if name == page else PAGES[name]
            place = st.container(key=f"unlisted-{name}") if name in LESSON_PAGES else st
            place.page_link(target, label=label, query_params=query_of(name))
        st.space("stretch")
        label = "Close lesson" if frame.state.step else "Start the lesson"
        button(label, close_lesson if frame.state.step else start_lesson, page, key="lesson-button")
        label = "Stop presenting" if frame.state.present else "Present"
        button(label, lambda: frame.update(present=not frame.state.present), key="present-button")
        with st.container(key="extra-symbols", width="content"):
            symbols = st.popover("Symbols", key="symbols", on_change="rerun")
        if symbols.open:
            symbols.html(glossary_html())
        return st.popover("Export", key="export", on_change="rerun")


def _nothing() -> None:
    """Streamlit's pages only carry the address. `main` draws them."""


@cache
def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
