"""The tab that ranks link structures, to tell which singularity the data are near."""

from html import escape

import streamlit as st

from explorer.data.downloads import csv_file
from explorer.data.fitting.search import fit
from explorer.data.ranking import Ranked, Ranking, ranking_frame, ranking_in_stages
from explorer.data.table import Table
from explorer.figures.data.link_support import link_chart, singularity_chart, support_sentence
from explorer.figures.data.notation import in_full, percentage
from explorer.figures.glossary import explained
from explorer.figures.notation import counted
from explorer.figures.tables import note, notice_html, tag
from explorer.figures.tables import table as table_html
from explorer.text import short_labels
from explorer.ui.pages.data.state import State
from explorer.ui.pages.data.tabs.download import download
from explorer.ui.pages.data.tabs.exploring import explore_button
from explorer.ui.pages.data.tabs.scope import is_in_scope
from explorer.ui.runtime.session import Store, compute
from explorer.ui.widgets.bridge import chart, markup
from explorer.ui.widgets.progress import on_request

_HEIGHT = 290
_LISTED = 12
_LABEL_LENGTH = 24
_PRIOR = explained(
    note(
        "A structure says which features have a [[link]] to the class. It is [[regular]] with "
        "three or more, [[type 1]] with two, and [[type 2]] with none. These kinds share the "
        "[[prior]] equally, and so do the structures of each kind. “No links” also stands for one "
        "link, which gives the same distributions. [[singular BIC|Singular BIC]] weighs every "
        "substructure here, so it differs from that on One class or two."
    )
)


def ranking_tab(store: Store[State], table: Table) -> None:
    if not is_in_scope(store, table):
        return
    state = store.state
    words, progress = st.columns([3, 1], vertical_alignment="center")
    with progress:
        outcome = on_request(
            f"{state.source}-ranking",
            "Rank again",
            ranking_in_stages,
            table,
            state.seed,
            fraction=lambda stage: stage[0],
            at_once=True,
            private=state.is_private,
        )
    ranking = outcome.value[1] if outcome.value else None
    with words:
        text = support_sentence(ranking) if ranking else "No structures are ranked yet."
        markup("support", notice_html(text))
    if ranking is None:
        return
    left, right = st.columns([1, 1.35])
    with left:
        chart("singularities", singularity_chart(ranking), _HEIGHT)
    with right:
        chart("links", link_chart(ranking), _HEIGHT)
    if ranking.by_evidence:
        _explore(state, table, ranking)
    markup("leaders", f'<div class="nb-numbers nb-extra">{_leaders(ranking)}</div>{_PRIOR}')
    download("Download the whole ranking", "ranking", csv_file, ranking_frame, ranking)


def _explore(state: State, table: Table, ranking: Ranking) -> None:
    best, slot = _by_evidence(ranking)[0], f"{state.source}-leader"
    found = compute(slot, fit, table, best.links, long=True, private=state.is_private).value
    links = counted(len(best.links), "link") if best.links else "no links"
    chance = percentage(best.evidence_probability or 0, best.probability_error or 0)
    meaning = (
        f"The most probable structure ({chance}) becomes its truth: "
        f"{best.singularity}, with {links}."
    )
    with st.container(key="extra-explore", horizontal=True, vertical_alignment="center"):
        explore_button(state, table, found, meaning)


def _by_evidence(ranking: Ranking) -> list[Ranked]:
    return sorted(ranking.leaders, key=lambda entry: -(entry.evidence_probability or 0))


def _leaders(ranking: Ranking) -> str:
    listed = _by_evidence(ranking)
    header = ["Linked features", "Kind", f"Singular BIC {tag('asymptotic')}", "Probability"]
    if listed:
        kind = tag("estimated" if any(entry.standard_error for entry in listed) else "exact")
        header[2:2] = [explained(f"[[marginal likelihood|ln <i>I</i>]] {kind}"), "Probability"]
    rows, labels = [], short_labels(ranking.features, _LABEL_LENGTH)
    for entry in listed or ranking.structures[:_LISTED]:
        row = [_links(entry, labels), entry.singularity]
        if entry.log_evidence is not None:
            doubt = "" if entry.converged else f" {tag('not converged')}"
            row.append(in_full(entry.log_evidence, entry.standard_error) + doubt)
            row.append(
                escape(percentage(entry.evidence_probability or 0, entry.probability_error or 0))
            )
        rows.append([*row, in_full(entry.singular_bic), escape(percentage(entry.probability))])
    return table_html(header, rows, "The leading structures")


def _links(entry: Ranked, features: list[str]) -> str:
    """By the links or by the gaps, whichever list is shorter."""
    unlinked = [name for i, name in enumerate(features) if i not in entry.links]
    if not unlinked:
        return "All"
    if len(unlinked) < len(entry.links):
        return escape(f"All but {', '.join(unlinked)}")
    return escape(", ".join(features[i] for i in entry.links)) or "No links"
