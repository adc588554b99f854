"""The Export menu's form that turns a view and a lecturer's question into a link."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from explorer.text import quoted
from explorer.ui.address import store_of
from explorer.ui.authoring.entries import LENGTHS, MAX_CHARTS, MAX_OPTIONS, MAX_SLIDERS, Entry
from explorer.ui.authoring.lesson_file import step_toml
from explorer.ui.authoring.question import question_text
from explorer.ui.camera import CAMERA
from explorer.ui.catalog import FIRST_PAGE
from explorer.ui.lesson.scenes import charts_of, sliders_of
from explorer.ui.runtime.session import session
from explorer.ui.widgets.bridge import notice, small_print
from explorer.ui.widgets.controls import bound, button

_TITLE = "A question"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_DRAFT = "question-draft"


@dataclass
class _Draft:
    """It outlasts the menu, so the view can change in between. `charts` of None means all."""

    is_open: bool = False
    is_made: bool = False
    problem: str = ""  # why the last try gave no link
    question: str = ""
    options: str = ""
    answer: int | None = None
    explanation: str = ""
    charts: list[str] | None = None
    sliders: list[str] | None = None


def _draft() -> _Draft:
    draft: _Draft = st.session_state.setdefault(_DRAFT, _Draft())
    return draft


def is_asking() -> bool:
    return _draft().is_open


def question_button() -> None:
    button("Ask a question about this view", setattr, _draft(), "is_open", True, key="ask")


def question_form(page: str) -> None:
    """The fields, or the link that they gave."""
    draft = _draft()
    with st.container(gap="xsmall", key="question-form"):
        if getattr(store_of(page).state, "is_private", False):
            notice("A link does not hold your own data. Ask about an example or a sample.")
            button("Back", setattr, draft, "is_open", False, key="ask-back")
            return
        entry, text = _entry(page, draft), ""
        if draft.is_made:
            try:
                text, draft.problem = question_text(entry), ""
            except ValueError as error:
                problem = str(error) if draft.question.strip() else "Write the question."
                draft.is_made, draft.problem = False, problem[0].upper() + problem[1:]
        if text:
            _result(draft, entry, text)
        else:
            _fields(draft, entry)


def _entry(page: str, draft: _Draft) -> Entry:
    drawn, query = session().shown, store_of(page).state.to_query()
    if camera := session().frame.state.camera:
        query["camera"] = CAMERA.write(camera)
    charts = [element["key"] for element in charts_of(drawn)][:MAX_CHARTS]
    chosen = [key for key in charts if draft.charts is None or key in draft.charts]
    sliders = [name for name in draft.sliders or () if name in sliders_of(drawn)]
    options = [line.strip() for line in draft.options.splitlines() if line.strip()]
    return {
        "page": page,
        "title": _TITLE,
        "question": draft.question,
        "options": options,
        "answer": draft.answer,
        "explanation": draft.explanation,
        "before": {"link": urlencode(query, safe=","), "charts": chosen, "sliders": sliders},
        "after": {"charts": charts},
    }


def _fields(draft: _Draft, entry: Entry) -> None:
    def field(widget: Any, label: str, name: str, value: Any, **options: Any) -> None:
        bound(widget, label, value, partial(_edit, draft, name), key=f"ask-{name}", **options)

    drawn = session().shown
    titles = {own["key"]: own.get("title", own["key"]) for own in charts_of(drawn)[:MAX_CHARTS]}
    sliders = {name: own.attribute("aria-label") for name, own in sliders_of(drawn).items()}
    field(st.text_input, "Question", "question", draft.question, max_chars=LENGTHS["question"])
    left, right = st.columns(2)
    with left:
        field(st.text_area, "Options, one on each line", "options", draft.options, height=120)
        numbers = {"min_value": 1, "max_value": MAX_OPTIONS, "placeholder": "1 for the first line"}
        field(st.number_input, "Answer", "answer", draft.answer, **numbers)
    with right:
        limits = {"max_chars": LENGTHS["explanation"], "height": 202}
        field(st.text_area, "Explanation", "explanation", draft.explanation, **limits)
    if not titles:
        notice("This view has no chart, so the question will stand alone.", "warning")
    left, right = st.columns([2, 1])
    with left:
        label, chosen = "Charts before the answer (all come after it)", entry["before"]["charts"]
        menu = {"options": list(titles), "format_func": titles.get, "placeholder": "None"}
        field(st.multiselect, label, "charts", chosen, **menu)
    with right:
        label, chosen = f"Sliders, up to {MAX_SLIDERS}", entry["before"]["sliders"]
        menu = {"options": list(sliders), "format_func": sliders.get, "placeholder": "None"}
        field(st.multiselect, label, "sliders", chosen, max_selections=MAX_SLIDERS, **menu)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        button("Make the link", setattr, draft, "is_made", True, key="ask-make", type="primary")
        button("Back", setattr, draft, "is_open", False, key="ask-back")
        if draft.problem:
            notice(draft.problem, "error")


def _edit(draft: _Draft, name: str, value: Any) -> None:
    setattr(draft, name, value)
    draft.problem = ""


def _result(draft: _Draft, entry: Entry, text: str) -> None:
    address = (st.context.url or "").rstrip("/") + "/" * (entry["page"] == FIRST_PAGE)
    link = f"{address}?ask={text}"
    right = quoted(entry["options"][entry["answer"] - 1])
    notice(f"This link opens your question. After a prediction it shows the answer, {right}.")
    st.code(link, language=None)
    if urlsplit(link).hostname in _THIS_MACHINE:
        notice("It works only on this machine. Students need your server’s address.", "warning")
    with st.container(horizontal=True, gap="xsmall"):
        st.link_button("Try it", link, type="primary")
        button("Edit", setattr, draft, "is_made", False, key="ask-edit")
        button("Done", st.session_state.pop, _DRAFT, None, key="ask-done")
    small_print("For homework without a server, put this step into your own lesson’s file:")
    st.code(step_toml(entry), language="toml", wrap_lines=True)
