"""What a visitor has uploaded, pasted and chosen. It lives in their session and nowhere else."""

from dataclasses import dataclass, field

import streamlit as st

from explorer.data.reading import ColumnChoice, Frequency
from explorer.data.sheet import File
from explorer.ui.session import session


@dataclass
class Entry:
    """A file and how to read it. None leaves a choice to the defaults."""

    file: File | None = None
    worksheet: str | None = None
    features: tuple[str, ...] | None = None
    frequency: Frequency = None
    missing: str = ""
    # What the last good reading offered, so that the menus stay while a choice is refused.
    worksheets: tuple[str, ...] = ()
    columns: tuple[ColumnChoice, ...] = ()

    def open_worksheet(self, name: str | None) -> None:
        self.worksheet, self.features, self.frequency, self.columns = name, None, None, ()

    def python(self) -> str:
        choices = {
            "features": None if self.features is None else list(self.features),
            "frequency": self.frequency,
            "missing": self.missing or None,
            "worksheet": self.worksheet,
        }
        given = "".join(f", {k}={value!r}" for k, value in choices.items() if value is not None)
        if self.file and self.file.name:
            return f"table = ex.read_table({self.file.name!r}{given})"
        return f"table = ex.read_table('answers.csv'{given})  # your paste"


@dataclass
class Entries:
    by_source: dict[str, Entry] = field(
        default_factory=lambda: {"upload": Entry(), "paste": Entry()}
    )
    pasted: str = ""
    uploads: int = 0
    chosen_here: bool = False  # whether a source was picked on the page, and not by a link


def replace_entry(source: str, entry: Entry) -> None:
    """Also forget what was computed from the old one. Its jobs' slots start with the source."""
    entries().by_source[source], entries().chosen_here = entry, True
    for slot, jobs in session().private.items():
        if slot.startswith(f"{source}-"):
            jobs.clear()


def entries() -> Entries:
    found: Entries = st.session_state.setdefault("data-entries", Entries())
    return found
