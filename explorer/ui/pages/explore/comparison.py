"""The chart against N, with the curves that are pinned to it."""

from html import escape

from explorer.figures.explore.evidence import Pinned, evidence_chart
from explorer.figures.explore.pins import MAX_PINS, description, labels
from explorer.figures.glossary import explained
from explorer.figures.palette import PINS
from explorer.figures.tables import line_key, note
from explorer.naive_bayes.theory.theorems import dimension
from explorer.samples.path import SLOPE_DECADES
from explorer.ui.pages.explore.sentences import sentence
from explorer.ui.pages.explore.state import State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import chart, optional
from explorer.ui.widgets.controls import button_html
from explorer.ui.widgets.curves import curve_of, curves
from explorer.ui.widgets.samples import sample_caption, sample_switch, sampled_paths

_NOTES = {
    "excess": "The [[excess]] falls with <i>N</i>. A [[score]] with the right [[penalty]] "
    "falls just as fast.",
    "raw": "The best fit [[f_Y|<i>N·f<sub>Y</sub></i>]] swamps the rest, so all [[score|scores]] "
    "look right.",
    "slope": "The [[effective penalty]] tends to [[λ]]. The band spans ±2 "
    "[[standard error|standard errors]].",
    "residual": "A [[score]] with the right [[penalty]] levels off. Its [[constant]] brings it "
    "to 0.",
}
_SAMPLE_NOTES = {
    "excess": "Each [[sample]] wanders, but keeps the slope of <i>N·Y</i>.",
    "raw": "On this scale the [[sample|samples]] soon hide behind <i>N·Y</i>.",
    "slope": f"A [[sample]]’s fall is its mean over {SLOPE_DECADES} decades of <i>N</i>.",
    "residual": "Each [[score]] starts from its [[sample]]’s own best fit.",
}
_SIGNS = {"square": "■", "triangle-up": "▲", "diamond": "◆", "triangle-down": "▼"}


def marginal_likelihood(store: Store[State], constant: float | None, height: int) -> str | None:
    """Draws the chart, and returns its sentence once the present curve is computed."""
    state = store.state
    found, draft = curves(state.source, state.size, [state.fitted], state.prior)
    paths = [
        own for (own,) in sampled_paths(state, state.source, [state.fitted], draft, state.prior)
    ]
    *texts, own_name = labels([*state.pinned.values(), state.current])
    names = {place: text or "the present settings" for place, text in zip(state.pinned, texts)}
    pinned = []
    for place, pin in state.pinned.items():
        if curve := curve_of(f"pin-{place}", pin.truth, pin.links, pin.prior):
            d = dimension(pin.truth.n, len(pin.links))
            pinned.append(Pinned(place, names[place], curve, d))

    drawn = None
    if found:
        d = dimension(state.truth.n, len(state.fitted))
        settings = state.view, state.size, draft, pinned, own_name, paths if state.samples else None
        drawn = evidence_chart(found[0], state.penalty, constant, d, *settings)
    caption = _pin_list(state, names, own_name, {pin.place for pin in pinned})
    if state.samples:
        caption += sample_caption(_SAMPLE_NOTES[state.view], len(paths))
    caption = caption or optional(note(explained(_NOTES[state.view])))
    tools = sample_switch(state) + _pin_button(state)
    chart("evidence", drawn, height, lambda name, _: _press(store, name), tools, caption, False)
    return sentence(state, found[0], paths) if found else None


def _pin_button(state: State) -> str:
    is_pinned = state.current in state.pins
    if not is_pinned and len(state.pinned) == MAX_PINS:
        spoken = f"Pin this curve: remove one of the {MAX_PINS} pins first"
        return button_html("pin", "Pin", spoken, usable=False)
    return button_html("pin", "Pin", "Pin this curve", pressed=is_pinned)


def _pin_list(state: State, names: dict[int, str], own_name: str, ready: set[int]) -> str:
    """The key of the present curve and the pins. A pin goes back to its settings, or is removed."""
    items = []
    if own_name and state.view != "residual":
        items.append(f"<li>{line_key('computed')}{escape(own_name)}</li>")
    for place, pin in state.pinned.items():
        name, (colour, symbol) = names[place], PINS[place]
        sign = f'<span style="color:{colour}" aria-hidden="true">{_SIGNS[symbol]}</span>'
        label = f"{sign} {escape(name)}" + " (computing…)" * (place not in ready)
        back = button_html(f"open:{place}", label, f"Go back to {name}: {description(pin)}")
        items.append(f"<li>{back}{button_html(f'remove:{place}', '✕', f'Unpin {name}')}</li>")
    if [*state.pinned.values()] == [state.current]:
        items.append('<li class="nb-note">Pinned. Now move a slider.</li>')
    elif state.view == "residual" and items:
        items.append("<li>A pin shows BIC’s error.</li>")
    return f'<ul class="nb-pins" aria-label="Pinned curves">{"".join(items)}</ul>' if items else ""


def _press(store: Store[State], name: str) -> None:
    state = store.state
    action, _, number = name.partition(":")
    if action == "pin":
        store.set(state.with_pin_toggled(state.current))
    elif number.isdecimal() and (pin := state.pinned.get(int(number))):
        store.set(state.opened(pin) if action == "open" else state.with_pin_toggled(pin))
    else:
        store.set(state.pressed(name))
