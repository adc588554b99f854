"""The Export menu's entry for the lesson as one file. A server builds it once, for everyone."""

import threading

import streamlit as st

from explorer.ui.authoring.served import served_lesson
from explorer.ui.offline.building import Progress, build
from explorer.ui.runtime import jobs
from explorer.ui.runtime.lanes import Job
from explorer.ui.runtime.session import session
from explorer.ui.widgets.bridge import markup, notice
from explorer.ui.widgets.controls import button

_MAX_TRIES = 3  # after a worker's death. A refusal is final
_HELP = "One HTML file that needs no server. The first build takes a few minutes."


class _Build(Job[Progress]):
    """It goes on after its visitor has left, so that nobody has to start it again."""

    @property
    def wanted(self) -> bool:
        return True


_tries: list[_Build] = []
_lock = threading.Lock()


def offer_lesson_file() -> None:
    job = _tries[-1] if _tries else None
    # In this order, a step that ends meanwhile still counts as news.
    done, steps, progress = (job.done, job.steps, job.value) if job else (False, 0, None)
    if progress and (file := progress.file):
        label = f"Download the lesson as one file, {len(file) / 1e6:.0f} MB"
        st.download_button(
            label, lambda: file, "lesson.html", "text/html", key="lesson-file", on_click="ignore"
        )
    elif job and not done:
        session().unfinished[id(session()), "lesson-file"] = job, steps
        markup("lesson-progress", _bar(progress.done / progress.total if progress else 0))
    elif _may_start():
        button("Build the lesson as one file", start_build, key="lesson-build", help=_HELP)
    if job and done and job.error:
        notice(job.error, "error")


def start_build() -> None:
    with _lock:
        if _may_start():
            # As a private job, it has its worker give the memory back.
            _tries.append(_Build(build, served_lesson(), private=True))
            jobs.LONG.submit(_tries[-1])


def _may_start() -> bool:
    return not _tries or (_tries[-1].broken and len(_tries) < _MAX_TRIES)


def _bar(share: float) -> str:
    bar = f'<progress value="{share:.3f}" aria-label="Building the lesson"></progress>'
    return f'<div class="nb-progress">Building the lesson{bar}<span>{share:.0%}</span></div>'
