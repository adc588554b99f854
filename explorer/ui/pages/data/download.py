"""A button whose CSV file is written in a worker, and only when it is pressed."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from explorer.data.downloads import csv_file
from explorer.ui import jobs


def download(
    label: str, name: str, make_frame: Callable[..., pd.DataFrame], *arguments: Any
) -> None:
    def content() -> bytes:
        job = jobs.job_for((csv_file, make_frame, *arguments), name, jobs.LONG, cache={})
        while not job.finished.wait(1):
            job.ask(name)
        if not isinstance(job.value, bytes):
            raise RuntimeError(f"{name}.csv could not be written.")
        return job.value

    key = f"extra-{name}"
    st.download_button(label, content, f"{name}.csv", "text/csv", key=key, on_click="ignore")
