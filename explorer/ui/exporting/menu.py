"""The Export menu: each chart and each Play as a file, the page's own text, and its code."""

from functools import partial
from html import escape

import streamlit as st

from explorer.figures.chart import Chart, figure_json
from explorer.figures.export.pages import chart_page
from explorer.figures.export.picture import FORMATS, picture
from explorer.figures.palette import IN_THE_DARK
from explorer.ui.exporting.filming import Order, plays_among, readouts_among
from explorer.ui.exporting.routes import ticket_for
from explorer.ui.links import Document, LinkedState
from explorer.ui.runtime.session import session
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import button_html

_USES = {
    "slide": "16:9, with {points:.0f} pt type on a full slide",
    "paper": "{millimetres:.0f} mm wide, with {points:.0f} pt type, on white",
}


def offer_charts(state: LinkedState) -> None:
    current = session()
    shown = list(current.shown.values())
    if current.charts:
        markup("picture-format", _format_switch(), _choose_format)
    for chart in current.charts:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            markup(f"save-{chart.name}", _image_buttons(chart))
            for kind, content in (("csv", chart.csv), ("html", partial(chart_page, chart))):
                st.download_button(
                    kind.upper(),
                    content,
                    f"{chart.name}.{kind}",
                    f"text/{kind}",
                    key=f"{kind}-{chart.name}",
                    on_click="ignore",
                )
    charts = tuple(element["key"] for element in shown if element["kind"] == "chart")
    for slider, spoken in plays_among(shown).items() if charts else ():
        query, camera = tuple(state.to_query().items()), current.frame.state.camera
        order = Order(str(current.page), query, camera, slider, charts, readouts_among(shown))
        markup(f"film-{slider}", _film_buttons(order, spoken))


def offer_text(state: LinkedState) -> None:
    st.caption("To share this view, copy its address. It holds everything but your own data.")
    if document := state.document():
        _offer(document)
    st.code(session().python or state.python(), language="python", wrap_lines=True)


def _format_switch() -> str:
    chosen = session().picture_format
    buttons = "".join(
        button_html(name, name.title(), f"{name.title()} size", pressed=name == chosen)
        for name in FORMATS
    )
    frame = FORMATS[chosen]
    use = _USES[chosen].format(points=frame.points, millimetres=25.4 * frame.inches)
    return f'<div class="nb-export">{buttons}<span role="status">PNG and SVG: {use}</span></div>'


def _choose_format(name: str, _: object) -> None:
    if name in FORMATS:
        session().picture_format = name


def _image_buttons(chart: Chart) -> str:
    """The browser draws pictures, since Plotly cannot without one. See assets/web/saving.js."""
    chosen = session().picture_format
    frame = FORMATS[chosen]
    wanted = {
        "name": chart.name,
        "figure": picture(chart, frame.width, frame.height),
        "widths": {"png": frame.pixels, "svg": frame.svg_pixels},
        "inDark": IN_THE_DARK if chosen == "slide" else None,
    }
    buttons = "".join(
        f'<button type="button" class="nb-button" data-save="{kind}" '
        f'aria-label="{kind.upper()} of {escape(chart.title)}">{kind.upper()}</button>'
        for kind in ("png", "svg")
    )
    return (
        f'<div class="nb-export" data-picture="{escape(figure_json(wanted))}">'
        f"<span>{escape(chart.title)}</span>{buttons}</div>"
    )


def _film_buttons(order: Order, spoken: str) -> str:
    buttons = "".join(
        f'<button type="button" class="nb-button" data-film="{kind}" '
        f'aria-label="{kind.upper()} of Play: {escape(spoken)}">{label}</button>'
        for kind, label in (("gif", "Looping GIF"), ("html", "HTML with slider"))
    )
    film = f'data-ticket="{ticket_for(order)}" data-stem="{order.page}-{order.slider}"'
    return f'<div class="nb-export" {film}><span>Play: {escape(spoken)}</span>{buttons}</div>'


def _offer(document: Document) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        markup("save-document", f"<span>{escape(document.title)}</span>")
        st.download_button(
            document.kind, document.text, document.file_name, key="document", on_click="ignore"
        )
    st.code(document.text, language=None)
