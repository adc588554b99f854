"""The Export menu: each chart in four formats, and the code behind the page's numbers."""

from html import escape

import streamlit as st

from explorer.figures.chart import Chart
from explorer.ui.bridge import markup
from explorer.ui.links import LinkedState
from explorer.ui.session import session


def export_menu(state: LinkedState) -> None:
    current = session()
    st.caption("To share this view, copy its address. It holds everything but your own data.")
    for chart in current.charts:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            markup(f"save-{chart.name}", _image_buttons(chart))
            for kind, content in (("csv", chart.csv), ("html", chart.html)):
                st.download_button(
                    kind.upper(),
                    content,
                    f"{chart.name}.{kind}",
                    f"text/{kind}",
                    key=f"{kind}-{chart.name}",
                    on_click="ignore",
                )
    st.code(current.python or state.python(), language="python", wrap_lines=True)


def _image_buttons(chart: Chart) -> str:
    """Pictures come from the browser, so they keep the camera and the theme."""
    buttons = "".join(
        f'<button type="button" class="nb-button" data-save="{chart.name}" data-format="{kind}" '
        f'aria-label="{kind.upper()} of {escape(chart.title)}">{kind.upper()}</button>'
        for kind in ("png", "svg")
    )
    return f'<div class="nb-export"><span>{escape(chart.title)}</span>{buttons}</div>'
