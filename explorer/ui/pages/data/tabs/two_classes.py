"""The tab that compares one class with two, by the scores of Theorem 4."""

from collections.abc import Sequence

import streamlit as st

from explorer.data.comparison import EVIDENCE, Score, comparison_frame, scores_in_stages
from explorer.data.downloads import csv_file
from explorer.data.table import Table
from explorer.figures.data.notation import difference, in_full, title_of
from explorer.figures.data.score_gaps import gap_sentences, score_gap_chart
from explorer.figures.glossary import explained
from explorer.figures.tables import note, tag, verdict
from explorer.figures.tables import table as table_html
from explorer.ui.pages.data.state import State
from explorer.ui.pages.data.tabs.download import download
from explorer.ui.pages.data.tabs.scope import is_in_scope
from explorer.ui.runtime.session import Store, compute, session
from explorer.ui.widgets.bridge import chart, markup

_NOTES = (
    "<b>Larger is better.</b> Each [[score]] stands in for ln <i>I</i>, the "
    "logarithm of the [[marginal likelihood]]. Latent class software and How many classes "
    "print −2 times this AIC and BIC.",
    "The [[singularity-adjusted]] score is not the sample-size-adjusted BIC. Its [[λ]] depends on "
    "how many features truly depend on the class: three or more ([[regular]]), two ([[type 1]]) "
    "or fewer ([[type 2]]). Singular BIC needs no such hypothesis.",
)
_TERMS = {
    "Log-likelihood": "log-likelihood",
    "AIC": "AIC",
    "BIC": "BIC",
    "Singular BIC": "singular BIC",
    EVIDENCE: "marginal likelihood",
}
_HEIGHT = 470


def two_classes_tab(store: Store[State], table: Table) -> None:
    if not is_in_scope(store, table):
        return
    state = store.state
    outcome = compute(
        f"{state.source}-scores",
        scores_in_stages,
        table,
        state.seed,
        long=True,
        private=state.is_private,
    )
    scores = outcome.value
    if outcome.error and not scores:
        return
    finding, meaning = gap_sentences(scores) if scores else ("Fitting the table…", "")
    markup("verdict", verdict(explained(f"<b>{finding}</b><br>{meaning}&nbsp;")))
    drawn = score_gap_chart(scores) if scores else None
    if session().frame.state.present:
        chart("scores", drawn, _HEIGHT)
        return
    left, right = st.columns([1, 1.35])
    with left:
        chart("scores", drawn, _HEIGHT)
    if scores:
        with right:
            markup("score-table", _table(scores))
            markup("score-notes", explained("".join(map(note, _NOTES))))
            if outcome.done:
                download(
                    "Download the comparison", "comparison", csv_file, comparison_frame, scores
                )


def _table(scores: Sequence[Score]) -> str:
    rows = []
    for score in scores:
        both = in_full(score.one_class), in_full(score.two_classes)
        term = _TERMS.get(score.name)
        name = explained(f"[[{term}|{title_of(score)}]]") if term else score.name
        cells = [name, difference(score), *both]
        if score.name in ("BIC", EVIDENCE):
            cells = [f"<b>{cell}</b>" for cell in cells]
        rows.append([*cells, tag(score.kind)])
    header = ["Score", "Two − one", "One class", "Two classes", "Kind"]
    html = f'<div class="nb-numbers">{table_html(header, rows, "One class against two")}</div>'
    reached, starts = scores[0].starts or (1, 1)
    if starts > 1:
        searched = f"{reached} of {starts} [[start|starts]] reached the best fit of two classes."
        html += note(explained(searched))
    return html
