"""The controls that bring a table in: an example, an upload, a paste or a sample."""

from html import escape
from typing import Any

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from explorer.data.reading.choices import Choices
from explorer.data.reading.formats import File
from explorer.data.reading.grid import MAX_BYTES, check_byte_count
from explorer.figures.notation import indexed
from explorer.figures.tables import note, table
from explorer.ui.pages.data.inputs.entries import Entry, entries, replace_entry
from explorer.ui.pages.data.inputs.sampling import explore_truth_button, seed_box
from explorer.ui.pages.data.state import EXAMPLES, SOURCES, State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import markup
from explorer.ui.widgets.controls import bound, button_html, size_slider
from explorer.ui.widgets.truth import explore_truth

_PRIVACY = "It stays in this session: not on disk, and not in links."


def source_controls(store: Store[State]) -> None:
    def choose(source: str) -> None:
        entries().chosen_here = True
        if source == "sample" and store.state.entered == State().entered:
            store.set(store.state.with_truth(explore_truth()))
        store.update(source=source)

    bound(
        st.segmented_control,
        "Source of the table",
        store.state.source,
        choose,
        key="data-source",
        options=list(SOURCES),
        format_func=SOURCES.get,
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    controls = {"example": _example, "upload": _upload, "paste": _paste, "sample": _sample}
    controls[store.state.source](store)


def _example(store: Store[State]) -> None:
    bound(
        st.selectbox,
        "Example table",
        store.state.example,
        lambda name: store.update(example=name),
        key="data-example",
        options=list(EXAMPLES),
        format_func=lambda name: EXAMPLES[name].title,
        label_visibility="collapsed",
    )
    example = EXAMPLES[store.state.example]
    credit = note(f"Data: {escape(example.credit)}.")
    markup("credit", f"<p>{escape(example.description)}</p>{credit}")


def _upload(_: Store[State]) -> None:
    """The entry takes each file over from the widget, which would lose it on another page."""
    own = entries()
    key = f"data-upload-{own.uploads}"

    def take() -> None:
        upload, context = st.session_state[key], get_script_run_ctx()
        if upload is not None and context is not None:
            replace_entry("upload", Entry(File(upload.name, upload.getvalue())))
            own.uploads += 1
            get_instance().uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]

    def on_input(name: str, size: Any) -> None:
        """The browser reports each chosen file's size."""
        if name == "remove":
            return replace_entry("upload", Entry())
        try:
            check_byte_count(size)
        except ValueError as refusal:
            replace_entry("upload", Entry(refusal=str(refusal)))
            own.uploads += 1

    label = f"CSV, xlsx, SPSS, Stata or Mplus, up to {MAX_BYTES // 2**20} MB"
    st.file_uploader(label, key=key, on_change=take)
    file, remove = own.by_source["upload"].file, button_html("remove", "Remove", "Remove the file")
    html = (
        f'<div class="nb-row"><b style="flex:1">{escape(file.name)}</b>{remove}</div>'
        if file
        else ""
    )
    markup("file", html, on_input)
    st.caption(_PRIVACY)


def _paste(_: Store[State]) -> None:
    own = entries()

    def take(text: str) -> None:
        # A correction below the header keeps the choice of columns.
        same_header = text.partition("\n")[0] == own.pasted.partition("\n")[0]
        choices = own.by_source["paste"].choices if same_header and text.strip() else Choices()
        file = File("", text.encode()) if text.strip() else None
        replace_entry("paste", Entry(file, choices))
        own.pasted = text

    bound(
        st.text_area,
        "Cells from a spreadsheet, or CSV",
        own.pasted,
        take,
        key="data-paste",
        height=130,
        placeholder="pattern count\n000 41\n011 17\n111 30",
    )
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.button("Read", key="data-read")  # leaving the box for it sends the text
        st.caption(_PRIVACY)


def _sample(store: Store[State]) -> None:
    truth = store.state.entered
    rows = [
        [indexed("X", i), f"{a:.4g}", f"{b:.4g}", "yes" if i in truth.links else "no"]
        for i, (a, b) in enumerate(zip(truth.a, truth.b))
    ]
    markup(
        "sampled-truth",
        f"<p>Rows are drawn from this truth, with <i>t</i> = {truth.t:.4g}.</p>"
        + table(["Feature", "<i>a</i>", "<i>b</i>", "Link"], rows, "The truth"),
    )
    explore_truth_button(store)
    size_slider(store)
    seed_box(store)
