"""A button whose CSV file is written in a worker, and only when it is pressed."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from explorer.ui.runtime import jobs
from explorer.ui.runtime.lanes import Job


def download(label: str, name: str, write: Callable[..., bytes], *arguments: Any) -> None:
    def content() -> bytes:
        job: Job[bytes] = Job(write, *arguments, private=True)
        job.ask(name)
        jobs.LONG.submit(job)
        while not job.finished.wait(1):
            job.ask(name)
        if job.value is None:
            raise RuntimeError(f"{name}.csv could not be written.")
        return job.value

    key = f"extra-{name}"
    st.download_button(label, content, f"{name}.csv", "text/csv", key=key, on_click="ignore")
