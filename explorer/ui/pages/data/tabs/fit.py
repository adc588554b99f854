"""The tab with the maximum-likelihood fit of any number of classes."""

from dataclasses import replace
from html import escape

import streamlit as st

from explorer.data.classes.choice import ClassScores
from explorer.data.classes.description import Description, description_in_stages
from explorer.data.classes.verdict import Verdict
from explorer.data.downloads import classified_file, csv_file
from explorer.data.fitting.cases import class_frame
from explorer.data.table import Table
from explorer.figures.data.methods import methods_paragraph
from explorer.figures.data.notation import fit_given, in_full
from explorer.figures.data.profiles import estimates_html, profile_chart, shown_answers
from explorer.figures.data.residuals import counts_chart, pairs_chart
from explorer.figures.data.verdict import deviance_test
from explorer.figures.glossary import explained
from explorer.figures.notation import counted
from explorer.figures.tables import heading, note, tag, warning
from explorer.ui.pages.data.inputs.entries import entries
from explorer.ui.pages.data.state import CLASS_COUNTS, State
from explorer.ui.pages.data.tabs.classes import class_choice, count_buttons
from explorer.ui.pages.data.tabs.download import download
from explorer.ui.pages.data.tabs.exploring import explore_button
from explorer.ui.runtime.session import Store, compute
from explorer.ui.widgets.bridge import chart, markup

_HEIGHT, _TALL = 380, 520
# The flags that stand above the chart. The summary of the table has those of the reading.
_WARNINGS = {"coinciding", "empty class", "unidentified", "few starts"}


def fit_tab(store: Store[State], table: Table) -> None:
    state, top = store.state, st.container()
    outcome = compute(
        f"{state.source}-fit",
        description_in_stages,
        table,
        state.classes,
        state.seed,
        long=True,
        private=state.is_private,
    )
    if found := outcome.value:
        _profiles(state, table, found, outcome.done)
        _checks(table, found)
    elif not outcome.error:
        chart("profiles", None, _profile_height(table))
    with st.container(key="extra-methods", gap="xsmall"):
        verdict = _methods(state, table, found)
    words, doubts = "" if outcome.error else "Fitting the table…", ""
    if found:
        words, doubts = _summary(found.scores), _warnings(found.scores, verdict)
    counts = count_buttons("Classes", "Fit", CLASS_COUNTS, state.classes)
    html = f'<div class="nb-fit">{counts}<span role="status">{words}</span></div>{doubts}'
    with top:
        markup("fit", html, lambda name, _: store.update(classes=int(name)))


def _summary(scores: ClassScores) -> str:
    fit = scores.fit
    starts = f" {fit.starts_at_best} of {fit.starts:,} [[start|starts]] reached it."
    entropy = "" if scores.entropy is None else f" [[entropy|Entropy]] {scores.entropy:z.2f}."
    return explained(
        f"[[log-likelihood|Log-likelihood]] <b>{in_full(fit.log_likelihood)}</b> {tag(fit.kind)} "
        f"with {counted(fit.dimension, 'parameter')}.{starts * (fit.kind != 'exact')}<br>"
        f"[[deviance|<i>G</i>²]] = {escape(deviance_test(scores))}.{entropy}"
    )


def _warnings(scores: ClassScores, verdict: Verdict | None) -> str:
    texts = []
    if verdict and scores.classes in verdict.too_few:
        texts.append(f"The data need at least {verdict.at_least} classes.")
    if scores.misfit:
        check = "<i>G</i>²" if scores.misfit == "deviance" else "the residuals of its pairs"
        texts.append(f"This model does not fit, by {check}.")
    texts += [escape(flag.message) for flag in scores.fit.flags if flag.kind in _WARNINGS]
    return warning(" ".join(texts)) if texts else ""


def _profiles(state: State, table: Table, found: Description, is_done: bool) -> None:
    fit = found.scores.fit
    caption = "Click a class in the legend to hide it." * (fit.classes > 3)
    caption = note(caption if is_done else "Drawing from the posterior, for the intervals…")
    drawn = profile_chart(table, fit, found.intervals)
    chart("profiles", drawn, _profile_height(table), caption=caption)
    has_theory = table.is_binary and fit.classes <= 2
    kinds = {"border", "empty cells"} if has_theory else {"border"}
    remarks = note(" ".join(escape(flag.message) for flag in fit.flags if flag.kind in kinds))
    markup("estimates", remarks + estimates_html(table, fit, found.intervals))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        entry = entries().by_source.get(state.source)
        write = (classified_file, entry.grid, entry.choices) if entry else (csv_file, class_frame)
        download("Download class probabilities", "class-probabilities", *write, table, fit)
        if has_theory:
            explore_button(state, table, fit)
        else:
            st.caption("Explore takes only fits of two classes to yes/no features.")


def _profile_height(table: Table) -> int:
    """Many labels stand on end, and take room from the marks."""
    return _HEIGHT if len(shown_answers(table)) <= 10 else _TALL


def _checks(table: Table, found: Description) -> None:
    left, right = st.columns(2)
    with left:
        chart("counts", counts_chart(table, found.scores.fit, found.cells), _HEIGHT)
    if found.pairs:
        with right:
            drawn = pairs_chart(table.features, found.pairs)
            chart("pairs", replace(drawn, given=fit_given(table, found.scores.fit)), _HEIGHT)


def _methods(state: State, table: Table, found: Description | None) -> Verdict | None:
    """Returns the verdict, if it is known. Its job goes on while another fit is awaited."""
    markup("methods", heading("A methods paragraph <small>to copy, and make your own</small>"))
    text = st.container()
    choice = class_choice(state, table, f"Add the comparison of 1 to {state.up_to} classes").value
    if found:
        paragraph = methods_paragraph(table, found, choice, state.seed)
        text.code(paragraph, language=None, wrap_lines=True)
    return choice.verdict if choice else None
