import os

import pytest
from hypothesis import settings

# The matrices are small, so threads inside BLAS would only compete with the app and the browser.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def shown_figures(monkeypatch):
    """The figures that exported code shows, which would otherwise open a browser."""
    figures = []
    monkeypatch.setattr("plotly.io.show", figures.append)
    return figures
