"""The Estimators view: WBIC beside the free energy, and the tempered estimate beside λ."""

from streamlit.delta_generator import DeltaGenerator

from explorer.figures.explore.estimators import coefficient_chart, free_energy_chart
from explorer.figures.glossary import explained
from explorer.figures.tables import note
from explorer.samples.estimators import Estimators, estimators
from explorer.samples.series import estimators_so_far
from explorer.ui.pages.explore.sentences import estimate_sentence, wbic_sentence
from explorer.ui.pages.explore.state import State
from explorer.ui.runtime.jobs import is_known
from explorer.ui.runtime.session import Store, compute, session
from explorer.ui.widgets.bridge import chart, optional
from explorer.ui.widgets.curves import DRAFT_TOLERANCE
from explorer.ui.widgets.samples import sample_caption, sample_switch

_ESTIMATE = (
    "The [[tempered estimate|estimate]] is the blue curve, moved from [[β|β<i>N</i>]] to <i>N</i>."
)
_SAMPLES = "On a [[sample]] it also wanders, less as <i>N</i> grows."


def estimators_view(
    store: Store[State], left: DeltaGenerator, right: DeltaGenerator, height: int
) -> str | None:
    """Draws both charts, and returns their sentence once they are computed."""
    state = store.state
    exact, draft = _exact(state)
    samples: list[Estimators] = []
    if state.samples and not draft:
        call = state.source, state.tempered_sizes, state.fitted, state.seeds, state.prior
        samples = compute("samples", estimators_so_far, *call, long=True).value or []

    caption = optional(note(explained(_ESTIMATE)))
    caption = sample_caption(_SAMPLES, len(samples)) if state.samples else caption
    with left:
        drawn = free_energy_chart(exact, state.size, samples, draft) if exact else None
        numbers = wbic_sentence(exact, state.size) if exact else ""
        chart("wbic", drawn, height, caption=optional(note(numbers)))
    with right:
        drawn = coefficient_chart(exact, state.size, samples, draft) if exact else None

        def press(name: str, _: object) -> None:
            store.set(store.state.pressed(name))

        chart("estimate", drawn, height, press, sample_switch(state), caption, False)
    return estimate_sentence(state, exact, samples) if exact else None


def _exact(state: State) -> tuple[Estimators | None, bool]:
    """The estimators for counts N·Y, and whether they are a draft."""
    call = estimators, state.source, state.tempered_sizes, state.fitted, 0, state.prior
    if not session().dragging or is_known(*call, state.tempered_tolerance):
        return compute("estimators", *call, state.tempered_tolerance, long=True).value, False
    return compute("estimators", *call, DRAFT_TOLERANCE).value, True
