"""A chart, or the film of a Play, as one HTML page that works offline."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.figures.chart import Chart
from explorer.figures.elements import Element, chart_element, markup_element
from explorer.figures.export.film import Film, Shot
from explorer.figures.export.picture import as_markup, small_print, standing_alone
from explorer.figures.player.page import player_page
from explorer.figures.player.reel import Knob


def chart_page(chart: Chart) -> str:
    alone = standing_alone(chart)
    frame = [chart_element(chart.name, replace(alone, title="", key=())), _small_print([chart])]
    return player_page(alone.title, [], [frame])


def film_page(film: Film) -> str:
    texts = [shot.value for shot in film.shots]
    knob = Knob("", film.slider, texts, playable=True)  # the title is its label
    note = "The slider moves in steps, each computed beforehand by the Naive Bayes Explorer."
    title = f"{film.slider}, from {texts[0]} to {texts[-1]}"
    return player_page(title, [knob], map(_frame, film.shots), note)


def _frame(shot: Shot) -> list[Element]:
    charts = [chart_element(own.name, replace(standing_alone(own), key=())) for own in shot.charts]
    return [*charts, markup_element("readout", shot.readout), _small_print(shot.charts)]


def _small_print(charts: Sequence[Chart]) -> Element:
    paragraphs = "<br>".join(map(as_markup, filter(None, small_print(charts))))
    return markup_element("small-print", f"<p>{paragraphs}</p>")
