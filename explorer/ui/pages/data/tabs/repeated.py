"""The tab that draws many samples from a truth, and counts how often each score chooses well."""

from typing import Any

import streamlit as st

from explorer.data.repeated import SIZES, Study, repeated_samples
from explorer.figures.data.agreement import agreement_chart
from explorer.figures.diagrams import network
from explorer.figures.glossary import explained
from explorer.figures.palette import FIRST, SECOND
from explorer.figures.tables import note, table, tag
from explorer.naive_bayes.model import NaiveBayes
from explorer.ui.pages.data.inputs.sampling import explore_truth_button, seed_box
from explorer.ui.pages.data.state import MAX_REPEATS, State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import chart, markup, notice
from explorer.ui.widgets.controls import whole_number_box
from explorer.ui.widgets.progress import on_request
from explorer.ui.widgets.truth import toggled, truth_controls

_NOTE = explained(
    note(
        f"Shares are {tag('estimated')}, with 95% intervals. The [[singularity-adjusted]] score is "
        "an [[oracle]] here: it uses the truth’s [[λ]]. A close call is a ln [[Bayes factor]] "
        "within two [[standard error|standard errors]] of 0, or one that has [[not converged]]."
    )
)


def repeated_controls(store: Store[State]) -> None:
    def set_truth(truth: NaiveBayes) -> None:
        store.set(store.state.with_truth(truth))

    truth_controls(lambda: store.state.entered, set_truth, lambda: explore_truth_button(store))
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        whole_number_box(store, "repeats", "Samples at each N", 1, MAX_REPEATS, key="data-repeats")
        seed_box(store)


def repeated_tab(store: Store[State]) -> None:
    state = store.state

    def toggle(name: str, _: Any) -> None:
        model, feature = name.split(":")
        store.update(**{model: toggled(store.state.models[model == "m2"], int(feature))})

    markup("models", _models(state), toggle)
    first, second = state.models
    if first == second:
        notice("The two models have the same links. Click a feature to tell them apart.", "warning")
        return
    study = on_request(
        "repeated",
        "Draw the samples",
        repeated_samples,
        state.entered,
        first,
        second,
        SIZES,
        state.repeats,
        state.seed,
        fraction=lambda study: study.done / study.total,
    ).value
    chart("agreement", agreement_chart(study), 350)
    markup("study", (_tally(study) if study else "") + _NOTE)


def _models(state: State) -> str:
    n, (first, second) = len(state.a), state.models
    pictures = {
        "Truth": network("Truth", n, state.entered.links),
        "M1": network("M1", n, first, "m1", FIRST),
        "M2": network("M2", n, second, "m2", SECOND),
    }
    figures = "".join(
        f'<figure style="flex:0 1 auto">{svg}<figcaption>{name}</figcaption></figure>'
        for name, svg in pictures.items()
    )
    return (
        '<div class="nb-row"><p style="flex:1 1 18rem">How often does a score pick the same model '
        "as the integral, over fresh samples from this truth of two classes? Your table plays no "
        "part. Click a model’s feature to cut or "
        f'restore its link.</p><div class="nb-row">{figures}</div></div>'
    )


def _tally(study: Study) -> str:
    wins = [
        f"{share:.0%}" if drawn else ""
        for share, drawn in zip(study.first_wins.share, study.samples)
    ]
    rows = [
        ["Samples drawn", *study.samples],
        ["The integral picks M1", *wins],
        ["Close calls", *study.close_calls],
    ]
    header = ["<i>N</i>", *(f"{size:,}" for size in study.sizes)]
    return f'<div class="nb-numbers nb-extra">{table(header, rows, "The samples at each N")}</div>'
