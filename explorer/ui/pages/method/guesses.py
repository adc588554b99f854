"""The paper's three tempting guesses for the coefficient, each against the right one."""

import streamlit as st

from explorer.figures.glossary import explained
from explorer.figures.method.guesses import guesses_chart
from explorer.figures.tables import heading, line_key, note, table, tag, verdict
from explorer.naive_bayes.guesses import Guess, Guesses, compared_guesses
from explorer.naive_bayes.theory.theorems import Singularity
from explorer.ui.pages.method.inputs import beside_parameters
from explorer.ui.pages.method.showing import derived
from explorer.ui.pages.method.state import State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import chart, markup

_QUESTION = (
    "<p>Can [[λ]], the coefficient of −ln N, be had by counting something and halving it, as "
    "[[BIC]] halves the number of parameters [[d]]? [[Rusakov & Geiger]] try three counts.</p>"
)


def guesses_tab(store: Store[State]) -> None:
    truth = store.state.entered
    with beside_parameters(store):
        markup("question", explained(_QUESTION))
        if not (found := derived(compared_guesses, truth)):
            return
        own, by_kind = found
        left, right = st.columns([1.3, 1], gap="medium")
        with left:
            markup("guesses", explained(_reasons(own) + _overview(by_kind, truth.n)))
        with right:
            chart("guesses-chart", guesses_chart(own), 380)


def _marked(guess: Guess) -> str:
    return f"{guess.coefficient}, right" if guess.right else f"<b>{guess.coefficient}, wrong</b>"


def _reasons(found: Guesses) -> str:
    theorem = found.theorem
    title = f"Your parameters are [[{theorem.singularity}]], so <b>λ = {theorem.coefficient}</b>"
    items = "".join(
        f"<li><i>{guess.name}.</i> {guess.reasoning} Half is {_marked(guess)}.</li>"
        for guess in found.guesses
    )
    return verdict(f"{title} {tag('exact')}") + f"<ol>{items}</ol>"


def _overview(by_kind: dict[Singularity, Guesses], n: int) -> str:
    columns = by_kind.values()
    rows = [
        [f"Guess {place}", *map(_marked, guesses)]
        for place, guesses in enumerate(zip(*(found.guesses for found in columns)), start=1)
    ]
    rows.append([line_key("adjusted") + "λ", *(str(f.theorem.coefficient) for f in columns)])
    header = ["Count", *(kind.capitalize() for kind in by_kind)]
    return (
        heading(f"Every kind of truth with n = {n} {tag('exact')}")
        + table(header, rows, "The guesses at each kind of truth")
        + note(
            "Three or more features depend on the class at a [[regular]] point (here, all), "
            "two at [[type 1]], and fewer at [[type 2]]."
        )
    )
