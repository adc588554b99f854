"""Controls that show a state's values and write back to it."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar
from unicodedata import normalize

import streamlit as st

from explorer.figures.glossary import explained
from explorer.integral.record import MAX_SIZE
from explorer.ui.links import number, write_number
from explorer.ui.runtime.session import Store, session
from explorer.ui.widgets.bridge import Handler, after_own_input, markup, refusal_place

T = TypeVar("T")

_BOX_LENGTH = 7  # the characters that a slider's box has room for


@dataclass(frozen=True)
class Slider:
    """A slider with a box for typing. `label` is our own HTML, and `spoken` is its plain form.

    A logarithmic one moves by `step` decades. A `playable` one has a button that runs it upwards.
    """

    name: str
    label: str
    spoken: str
    value: float
    low: float = 0
    high: float = 1
    step: float = 0.01
    logarithmic: bool = False
    disabled: bool = False
    playable: bool = False

    def html(self) -> str:
        place = math.log10 if self.logarithmic else float
        common = f'data-name="{escape(self.name)}"' + " disabled" * self.disabled
        exact = write_number(self.value)
        text = _size_text(self.value) if self.logarithmic else _box_text(self.value)
        digits = f'title="{exact}" data-exact="{exact}" ' if text.startswith("≈") else ""
        play = play_button(self.name, self.spoken) if self.playable else ""
        return (
            f'<div class="nb-slider">{play}<span>{self.label}</span>'
            f'<input type="range" {common} aria-label="{escape(self.spoken)}" '
            f'min="{place(self.low)}" max="{place(self.high)}" step="{self.step}" '
            f'value="{place(self.value)}" aria-valuetext="{text}">'
            f'<input type="text" inputmode="decimal" {common} {digits}value="{text}" '
            f'aria-label="{escape(self.spoken)}, typed"></div>{refusal_place(self.name)}'
        )

    def read(self, entry: str | float) -> float:
        """The value of a position on the slider, or of typed text."""
        if not isinstance(entry, str):
            value = 10**entry if self.logarithmic else entry
            return float(min(max(value, self.low), self.high))
        entry = entry.strip().removeprefix("≈")
        try:
            text = _typed_size(entry) if self.high >= 1000 else entry.replace(",", ".")
            return float(number(self.low, self.high).read(text))
        except ValueError as error:
            raise ValueError(self.spoken + str(error).removeprefix("it")) from None


def _box_text(value: float) -> str:
    """The number itself if it fits the box, and else rounded, after a ≈."""
    texts = [write_number(value), *(f"≈{value:.{digits}g}" for digits in (3, 2, 1))]
    texts = [_short_exponent(text) for text in texts]
    return next((text for text in texts if len(text) <= _BOX_LENGTH), f"≈{value:.0f}")


def _size_text(size: float) -> str:
    if 100 <= size < 99_950:
        return f"{size:.0f}"
    return _short_exponent(f"{size:.3g}")


def _short_exponent(text: str) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", text)


def _typed_size(entry: str) -> str:
    """A sample size as people write it: 2,5 or 25,000 or 2.5·10⁴ or 10^4."""
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: "^" + normalize("NFKC", power[0]), entry)
    text = re.sub(r"[\s'’]", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError(f"it could be a decimal or thousands: {text}. Write it without the point.")
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}((,\d{3})+|(\.\d{3}){2,})", text)
    text = re.sub("[.,]", "", text) if is_grouped else text.replace(",", ".")
    if power := re.fullmatch(r"(?:(\d+\.?\d*)[·⋅×x*])?10(?:\^|\*\*)(\d\d?)(\.\d+)?", text):
        return f"{float(power[1] or 1) * 10 ** float(power[3] or 0)!r}e{power[2]}"
    return text


@dataclass(frozen=True)
class TextBox:
    """One line for a formula. `label` is our own HTML."""

    name: str
    label: str
    text: str
    hint: str = ""
    max_length: int | None = None

    def html(self) -> str:
        limit = "" if self.max_length is None else f'maxlength="{self.max_length}" '
        return (
            f'<label><span>{self.label}</span><input type="text" data-name="{escape(self.name)}" '
            f'value="{escape(self.text)}" placeholder="{escape(self.hint)}" {limit}'
            'spellcheck="false" autocapitalize="off" autocomplete="off"></label>'
        )


def button_html(
    name: str,
    label: str,
    spoken: str = "",
    pressed: bool | None = None,
    usable: bool = True,
    current: bool = False,
) -> str:
    """`label` is our own HTML, `spoken` a fuller name, and `current` marks a step of several."""
    # Unlike `disabled`, `aria-disabled` keeps the keyboard's focus.
    action = f'data-press="{escape(name)}"' if usable else 'aria-disabled="true"'
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    state += ' aria-current="step"' * current
    named = spoken and f' aria-label="{escape(spoken)}" title="{escape(spoken)}"'
    return f'<button type="button" class="nb-button" {action}{state}{named}>{label}</button>'


def play_button(name: str, spoken: str) -> str:
    """Runs the slider of this name in the same markup to its end. The styles give it its label."""
    return (
        f'<button type="button" class="nb-button" data-play="{escape(name)}" '
        f'aria-label="Play or stop: {escape(spoken)}"></button>'
    )


def select_html(name: str, spoken: str, options: Iterable[str], chosen: str) -> str:
    """A menu of our own words."""
    items = "".join(f"<option>{option}</option>" for option in options)
    return (
        f'<select data-name="{escape(name)}" aria-label="{escape(spoken)}" value="{chosen}">'
        f"{items}</select>"
    )


def text_boxes(key: str, shown: Iterable[TextBox], on_enter: Handler) -> None:
    """A row of boxes, of which the first is the widest. `on_enter` gets a box's name and text."""
    boxes = "".join(box.html() for box in shown)
    markup(key, f'<div class="nb-row nb-fields">{boxes}</div>', on_enter)


def sliders(key: str, shown: Iterable[Slider], on_change: Callable[[str, float], None]) -> None:
    """A stack of sliders. `on_change` gets a slider's name and its checked value."""
    named = {slider.name: slider for slider in shown}
    html = "".join(slider.html() for slider in named.values())
    markup(key, html, lambda name, entry: on_change(name, named[name].read(entry)))


def size_slider(store: Store[Any], play: bool = False) -> None:
    """The state's `size`, on the half decades where curves are computed."""
    label, size = explained("[[N]]"), store.state.size
    slider = Slider("size", label, "Sample size N", size, 1, MAX_SIZE, 0.5, True, playable=play)
    sliders("size", [slider], lambda _, size: store.update(size=size))


def bound(
    widget: Callable[..., Any],
    label: str,
    value: T,
    on_change: Callable[[T], None],
    *,
    key: str,
    **options: Any,
) -> None:
    """A Streamlit widget that shows `value` and reports changes. The state stays the only truth.

    Where the state overrules it, a new widget takes its place. A browser that has not heard of the
    change yet would send the old value back, and that must not pass for input.
    """
    generations, key = session().generations, f"{key}--{session().page}"
    own = f"{key}-{generations[key]}"
    if own not in st.session_state or st.session_state[own] != value:
        generations[key] += 1
        own = f"{key}-{generations[key]}"
    # As the default, the value travels with every run, so a widget that remounts still shows it.
    if widget == st.selectbox:
        options["index"] = None if value is None else list(options["options"]).index(value)
    else:
        options["default" if "options" in options else "value"] = value
    report = after_own_input(lambda: on_change(st.session_state[own]))
    widget(label, key=own, on_change=report, **options)


def button(label: str, action: Callable[..., None], *arguments: Any, **options: Any) -> None:
    st.button(label, on_click=after_own_input(action), args=arguments, **options)


def switch(
    store: Store[Any], name: str, label: str, choices: Mapping[Any, str], **reset: Any
) -> None:
    """A row of buttons for one field. As tabs, it lets a page compute only what is open.

    A choice also sets the fields in `reset`.
    """
    bound(
        st.segmented_control,
        label,
        getattr(store.state, name),
        lambda choice: store.update(**{name: choice}, **reset),
        key=f"{type(store.state).__name__}-{name}",
        options=list(choices),
        format_func=choices.get,
        required=True,
        label_visibility="collapsed",
    )


def whole_number_box(
    store: Store[Any], name: str, label: str, low: int, high: int, **options: Any
) -> None:
    """A box with steppers for one field."""
    bound(
        st.number_input,
        label,
        getattr(store.state, name),
        lambda value: store.update(**{name: value}),
        min_value=low,
        max_value=high,
        **options,
    )


def preset_menu(
    names: Iterable[str], current: str | None, on_choice: Callable[[str], None]
) -> None:
    """`current` is the preset that the state equals, if any."""
    bound(
        st.selectbox,
        "Preset",
        current,
        lambda name: on_choice(name) if name is not None else None,
        key="preset",
        options=list(names),
        placeholder="Presets…",
        label_visibility="collapsed",
    )
