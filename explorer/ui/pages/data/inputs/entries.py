"""What a visitor has uploaded, pasted and chosen. It lives in their session and nowhere else."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from explorer.data.reading.choices import Choices, as_code
from explorer.data.reading.formats import File
from explorer.data.reading.grid import Grid
from explorer.data.reading.preview import Reading
from explorer.ui.runtime.janitor import sweep_soon
from explorer.ui.runtime.session import session


@dataclass
class Entry:
    """A file and how to read it, or why a file was not taken."""

    file: File | None = None
    choices: Choices = field(default_factory=Choices)
    refusal: str | None = None
    # What was last read, so that the controls stay while a new reading is under way.
    worksheets: tuple[str, ...] = ()
    grid: Grid | None = None
    reading: Reading | None = None
    first_shown: int = 0  # the column at which the preview starts

    @property
    def features(self) -> tuple[str, ...]:
        """Those chosen, also before they have been read, or else those of the last reading."""
        if self.choices.features is not None:
            return self.choices.features
        return self.reading.features if self.reading else ()

    def _arguments(self) -> dict[str, Any]:
        """The choices that were made, as `read_table` takes them."""
        made = {name: v for name, v in vars(self.choices).items() if v != getattr(Choices, name)}
        typed = {name: list(v) if isinstance(v, tuple) else v for name, v in made.items()}
        return typed | {name: dict(made[name]) for name in ("yes", "values") if name in made}

    def choose(self, **arguments: Any) -> None:
        """Takes arguments of `read_table`. Other columns void the choices that name columns."""
        kept = self._arguments()
        if arguments.keys() & {"worksheet", "header"}:
            void = {"features", "frequency", "yes", "values", "header"}
            kept, self.first_shown = {name: kept[name] for name in kept.keys() - void}, 0
        self.choices = Choices.of(**kept | arguments)

    def python(self) -> str:
        given = as_code(self._arguments())
        given = given and f", {given}"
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
    for by_slot in (session().private, session().requests):
        for slot in [slot for slot in by_slot if slot.startswith(f"{source}-")]:
            del by_slot[slot]
    sweep_soon()


def entries() -> Entries:
    found: Entries = st.session_state.setdefault("data-entries", Entries())
    return found
