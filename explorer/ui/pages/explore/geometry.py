"""The left chart, the zero set or the map. On either, a click moves the truth."""

from functools import partial
from typing import Any

from explorer.figures.chart import Chart
from explorer.figures.explore.penalty_map import left_at, penalty_map_chart, size_at
from explorer.figures.glossary import explained
from explorer.figures.tables import note
from explorer.figures.zero_set import CLOUD_DRAWS, Projection, thinned, zero_set_chart
from explorer.integral.sweep import penalty_map
from explorer.naive_bayes.approach import levels
from explorer.samples.posterior import posterior
from explorer.ui.pages.explore.state import State
from explorer.ui.runtime.session import Store, compute, session
from explorer.ui.widgets.bridge import chart, notice, optional
from explorer.ui.widgets.controls import button_html

_SHORT_CLOUD_LINKS = 6  # with more, the draws are a long job
_AXES = "Axes: [[s]] and [[u]]."
_INVITATION = "<b>Click any point</b> of [[U₀]] to move the [[truth]] there."
_AFTER_A_MOVE = "The sliders moved, but the data [[Y]] and the curve did not."
_MAP = "<b>Click the map</b> to go there. " + optional(
    "The [[effective penalty]] can overshoot BIC’s on the way."
)
_CLOUD = "Dots are draws from the [[posterior]]. A larger [[N]] gathers them."


def zero_set_view(store: Store[State], height: int) -> None:
    state = store.state
    if not state.fitted:
        notice(
            "There is nothing to draw. A model without links has no hidden class, so no s or u: "
            "its best fit is the single point x."
        )
        return
    view, is_overview = Projection(state.truth, state.fitted, state.shown), state.tab == "overview"
    tools = ""
    if is_overview:
        tools += button_html("cloud", "Posterior", "Posterior at the chosen N", state.cloud)
    if len(view.pair) == 2:
        spoken = "Domain: the mesh around all possible parameters"
        tools += button_html("domain", "Domain", spoken, state.domain)

    drawn: Chart | None = None
    if is_overview and not state.cloud:
        drawn = zero_set_chart(view, state.prior, domain=state.domain)
        text = _AFTER_A_MOVE if state.source != state.truth else _INVITATION
    else:
        call = state.source.marginal(state.fitted), state.size, None, 0, state.prior, 1, CLOUD_DRAWS
        cloud = compute(
            "cloud", posterior, *call, long=len(state.fitted) > _SHORT_CLOUD_LINKS
        ).value
        if cloud and session().dragging:
            cloud = thinned(cloud)
        is_on_way = not is_overview and state.path.leads_somewhere and state.left
        nearby = state.path.at(0) if is_on_way else None
        if cloud:
            drawn = zero_set_chart(view, state.prior, cloud, nearby, state.domain, size=state.size)
        text = _CLOUD

    hint = f"<p>{explained(f'{text} {optional(_AXES)}')}</p>"
    if is_overview:
        hint += optional(button_html("jump", "Jump", "Jump to another point of U₀"))
    caption = f'<div class="nb-note nb-hint">{hint}</div>'
    chart(
        "zero-set", drawn, height, partial(_on_input, store), optional(tools), caption, is_overview
    )


def _on_input(store: Store[State], name: str, place: Any) -> None:
    """Earlier input may have changed the state since the chart was drawn."""
    state = store.state
    view = Projection(state.source, state.fitted, state.shown)
    if name in ("cloud", "domain"):
        store.update(**{name: not getattr(state, name)})
    elif name == "jump" and state.fitted:
        store.set(state.moved_to(view.truth_after(state.truth)))
    elif name == "click" and len(place) == len(view.pair) + 1:
        store.set(state.moved_to(view.truth_at(place)))


def penalty_map_view(store: Store[State], height: int) -> None:
    state = store.state
    if not state.path.leads_somewhere:
        notice(
            "The map runs from the truth to the target, so it needs a less singular start. "
            "“Start from a regular point” gives one."
        )
        return

    def go_there(_: str, place: Any) -> None:
        store.update(size=size_at(place[0]), left=left_at(store.state.path, place[1]))

    rows = compute("map", penalty_map, state.path, state.prior, long=True).value
    known = levels(state.truth.n, len(state.fitted), state.prior)
    drawn = penalty_map_chart(rows, known, state.left, state.size) if rows else None
    chart("map", drawn, height, go_there, caption=note(explained(_MAP)))
