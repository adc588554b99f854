"""Controls that the sampled table and the repeated samples share."""

import streamlit as st

from explorer.naive_bayes.model import NaiveBayes
from explorer.ui.address import store_of
from explorer.ui.controls import bound
from explorer.ui.pages.data.state import MAX_SEED, State
from explorer.ui.session import Store


def explore_truth() -> NaiveBayes:
    truth: NaiveBayes = store_of("explore").state.truth
    return truth


def explore_truth_button(store: Store[State]) -> None:
    st.button(
        "Use Explore’s truth",
        key="explore-truth",
        on_click=lambda: store.set(store.state.with_truth(explore_truth())),
        disabled=store.state.entered == explore_truth(),
        width="stretch",
    )


def seed_box(store: Store[State]) -> None:
    bound(
        st.number_input,
        "Seed",
        store.state.seed,
        lambda seed: store.update(seed=seed),
        key="data-seed",
        min_value=0,
        max_value=MAX_SEED,
    )
