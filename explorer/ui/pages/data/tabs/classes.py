"""The tab that asks how many classes the table needs."""

from typing import Any

import streamlit as st

from explorer.data.classes.bootstrap import bootstrap_tests
from explorer.data.classes.choice import ClassChoice, choice_in_stages
from explorer.data.downloads import criteria_file
from explorer.data.table import Table
from explorer.figures.data.class_odds import class_odds_chart
from explorer.figures.data.criteria import criteria_html
from explorer.figures.data.notation import class_counts
from explorer.figures.data.verdict import (
    against_bic,
    cautions,
    finding,
    kind_of,
    left_open,
    ruled_out,
)
from explorer.figures.glossary import explained
from explorer.figures.tables import tag, verdict, warning
from explorer.ui.pages.data.state import CLASS_COUNTS, State
from explorer.ui.pages.data.tabs.download import download
from explorer.ui.runtime.session import Outcome, Store
from explorer.ui.widgets.bridge import chart, markup
from explorer.ui.widgets.controls import button, button_html
from explorer.ui.widgets.progress import on_request

_HEIGHT = 400


def classes_tab(store: Store[State], table: Table) -> None:
    state = store.state

    def on_input(name: str, value: Any) -> None:
        if name == "click":
            store.update(tab="fit", classes=round(value[0]))
        else:
            store.update(up_to=int(name))

    with st.container(key="data-verdict", gap=None):
        above = st.container()
        outcome = class_choice(state, table, "Start again", at_once=True)
    choice = outcome.value or ClassChoice(table.size, state.up_to, ())
    with above:
        markup("verdict", "" if outcome.error else _verdict(choice))
    tools = count_buttons("Try up to", "Try up to", CLASS_COUNTS[1:], state.up_to)
    chart("classes", class_odds_chart(choice), _HEIGHT, on_input, tools)
    if choice.verdict:
        fewest = choice.verdict.at_least
        label = f"See the fit of {class_counts([fewest])}"
        button(label, lambda: store.update(tab="fit", classes=fewest), key="extra-see-fit")
    if choice.models:
        _criteria(state, table, choice)


def class_choice(
    state: State, table: Table, label: str, at_once: bool = False
) -> Outcome[ClassChoice]:
    """The comparison with its progress bar. Every tab that asks for it shares the one job."""
    return on_request(
        f"{state.source}-choice",
        label,
        choice_in_stages,
        table,
        state.up_to,
        state.seed,
        fraction=lambda choice: choice.progress,
        at_once=at_once,
        private=state.is_private,
    )


def count_buttons(label: str, verb: str, counts: range, chosen: int) -> str:
    """A button for each number of classes, named by that number. `verb` says what it does."""
    buttons = "".join(
        button_html(str(k), str(k), f"{verb} {class_counts([k])}", k == chosen) for k in counts
    )
    return f'<span class="nb-counts">{label} {buttons}</span>'


def _verdict(choice: ClassChoice) -> str:
    if found := choice.verdict:
        first, *rest = filter(None, [ruled_out(found), left_open(found), against_bic(found)])
        text = "<br>".join([f"<b>{finding(found)}</b> {first} {tag(kind_of(choice))}", *rest])
    else:
        done = f"{len(choice.evidences)} of {choice.up_to} [[marginal likelihood|integrals]]"
        text = f"<b>No verdict yet.</b> {done} are done."
    doubts = " ".join(cautions(choice)) if found else ""
    return explained(verdict(text) + (doubts and warning(doubts)))


def _criteria(state: State, table: Table, choice: ClassChoice) -> None:
    above = st.container()
    with st.container(key="extra-bootstrap", horizontal=True, vertical_alignment="center"):
        left = st.container(width="content")
        tests = on_request(
            f"{state.source}-bootstrap",
            "Run the bootstrap tests",
            bootstrap_tests,
            table,
            state.up_to,
            state.seed,
            fraction=lambda tests: sum(t.done / t.total for t in tests) / (state.up_to - 1),
            private=state.is_private,
        ).value
    with left:
        download("Download the table", "classes", criteria_file, choice, tests or ())
    with above:
        markup("criteria", criteria_html(choice, tests or ()))
