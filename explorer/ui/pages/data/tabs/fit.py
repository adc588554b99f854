"""The tab with the maximum-likelihood fit of two classes."""

from html import escape

import streamlit as st

from explorer.data.downloads import classified_file, csv_file
from explorer.data.fitting.cases import ExpectedCounts, class_frame, fit_with_cells
from explorer.data.fitting.search import Fit
from explorer.data.table import Table
from explorer.figures.data.class_fit import counts_chart, profile_chart
from explorer.figures.data.notation import in_full
from explorer.figures.glossary import explained
from explorer.figures.tables import note, tag
from explorer.figures.tables import table as table_html
from explorer.naive_bayes.model import MAX_FEATURES
from explorer.ui.address import store_of
from explorer.ui.pages.data.inputs.entries import entries
from explorer.ui.pages.data.state import State
from explorer.ui.pages.data.tabs.download import download
from explorer.ui.runtime.session import compute, session
from explorer.ui.widgets.bridge import chart, markup
from explorer.ui.widgets.controls import button

_HEIGHT = 370


def fit_tab(state: State, table: Table) -> None:
    slot = f"{state.source}-fit"
    outcome = compute(slot, fit_with_cells, table, long=True, private=state.is_private)
    if outcome.error:
        return
    fit, cells = outcome.value or (None, None)
    left, right = st.columns([1.2, 1])
    with left:
        chart("profiles", profile_chart(table, fit) if fit else None, _HEIGHT)
    with right:
        chart("counts", counts_chart(cells) if cells else None, _HEIGHT)
    if fit is None or cells is None:
        return
    flags = "<br>".join(escape(flag.message) for flag in fit.flags if flag.kind != "dummies")
    markup("fit", _summary(fit, cells) + (flags and f'<p class="nb-notice nb-warning">{flags}</p>'))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        too_wide = table.n > MAX_FEATURES
        button("Open in Explore", _open_in_explore, fit, table.size, disabled=too_wide)
        entry = entries().by_source.get(state.source)
        write = (classified_file, entry.grid, entry.choices) if entry else (csv_file, class_frame)
        download("Download class probabilities", "class-probabilities", *write, table, fit)
        if too_wide:
            st.caption(f"Explore takes up to {MAX_FEATURES} features.")
        elif state.is_private:
            st.caption("Explore’s link will hold the fitted probabilities and N.")
    markup("estimates", _estimates(table, fit))


def _open_in_explore(fit: Fit, size: int) -> None:
    store = store_of("explore")
    store.set(type(store.state)(size=float(size)).with_truth(fit.as_model()))
    session().destination = "explore"


def _summary(fit: Fit, cells: ExpectedCounts) -> str:
    starts = f"{fit.starts_at_best} of {fit.starts} [[start|starts]] reached this value."
    pairs = " The patterns are too many to show, so the counts are of pairs." * cells.of_pairs
    return explained(
        f"<p>[[log-likelihood|Log-likelihood]] <b>{in_full(fit.log_likelihood)}</b> with "
        f"{fit.dimension} parameters, and [[deviance]] <i>G</i>² = {in_full(cells.deviance)} "
        f"{tag(fit.kind)}. {starts if fit.starts > 1 else ''}{pairs}</p>"
    )


def _estimates(table: Table, fit: Fit) -> str:
    rows = [["Share of cases", f"{fit.t:.4f}", f"{1 - fit.t:.4f}"]]
    rows += [
        [escape(f"P({table.event(i)})"), f"{a:.4f}", f"{b:.4f}"]
        for i, (a, b) in enumerate(zip(fit.a, fit.b))
    ]
    return (
        '<details class="nb-extra nb-numbers"><summary>The fitted probabilities</summary>'
        + table_html(["Parameter", "Class 1", "Class 2"], rows, "Fitted probabilities")
        + note(
            f"These give the highest likelihood {tag(fit.kind)}. They have no "
            "standard errors, because the usual ones fail near a singularity or a border."
        )
        + "</details>"
    )
