"""Controls that the sampled table and the repeated samples share."""

from explorer.ui.pages.data.state import MAX_SEED, State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.controls import button, whole_number_box
from explorer.ui.widgets.truth import explore_truth


def explore_truth_button(store: Store[State]) -> None:
    button(
        "Use Explore’s truth",
        lambda: store.set(store.state.with_truth(explore_truth())),
        key="explore-truth",
        disabled=store.state.entered == explore_truth(),
        width="stretch",
    )


def seed_box(store: Store[State]) -> None:
    whole_number_box(store, "seed", "Seed", 0, MAX_SEED, key="data-seed")
