"""Runs any page with no server and no browser, and gives what it draws.

Outside a server Streamlit's own elements do nothing, and the process has one session. So this
belongs in a worker or a command, and never in a server's own process.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import streamlit as st
from streamlit.logger import set_log_level

from explorer.figures.elements import Element
from explorer.ui.address import store_of
from explorer.ui.catalog import page_module
from explorer.ui.lesson.scenes import is_complete, sliders_of
from explorer.ui.runtime.lanes import Job, Lane
from explorer.ui.runtime.session import Frame, begin_run, end_run, session
from explorer.ui.widgets.bridge import set_aside


class _AtOnce(Lane):
    """Runs a job to its end, in the process that asks for it."""

    def __init__(self) -> None:
        super().__init__(workers=0, niceness=0, limit=0)

    def submit(self, job: Job[Any]) -> None:
        try:
            result = job.call[0](*job.call[1:])
            for value in result if isinstance(result, Iterator) else [result]:
                job.value, job.steps = value, job.steps + 1
        except ValueError as refusal:
            job.error = str(refusal)
        except BaseException:
            job.broken = True  # or the shared cache would keep it
            raise
        finally:
            job.finished.set()


class HeadlessPage:
    """A page at the query of a link. `first` is all that it draws there, by key.

    While one of the `wanted` elements is not complete, its Start buttons are pressed.
    """

    def __init__(self, page: str, query: Mapping[str, str], frame: Frame, wanted: tuple[str, ...]):
        st.get_option("logger.level")  # reading the settings would reset the level
        set_log_level("error")  # or every element warns that there is no server
        st.session_state.clear()
        current = session()
        current.page, current.lane, current.frame.state = page, _AtOnce(), frame
        self._render, self._wanted = page_module(page).render, wanted
        self._store = store_of(page)
        self._state = self._store.state = type(self._store.state).from_query(query)[0]
        self.first = self._finished_run()
        self.sliders = sliders_of(self.first)
        self._handlers = current.handlers

    def drawn_at(self, entries: Mapping[str, float | str]) -> dict[str, Element]:
        """With these sliders moved from where the link has them. Text is as if typed."""
        self._store.state = self._state
        for name, entry in entries.items():
            self._handlers[self.sliders[name].key](name, entry)
        return self._finished_run()

    def errors(self) -> list[str]:
        """Why jobs of the last run were refused."""
        return [job.error for job in session().running.values() if job.error]

    def _finished_run(self) -> dict[str, Element]:
        drawn = self._run()
        while not all(is_complete(drawn.get(key)) for key in self._wanted):
            waiting = [request for request in session().requests.values() if not request.wanted]
            for request in waiting:
                request.wanted = True
            if not waiting:
                break
            drawn = self._run()
        return drawn

    def _run(self) -> dict[str, Element]:
        begin_run()
        with set_aside() as drawn:
            self._render(self._store)
        end_run()
        return drawn
