import os
import subprocess
import sys

import pytest
from hypothesis import settings

# The matrices are small, so threads inside BLAS would only compete with the app and the browser.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Compile the kernels first, so that no test's page waits for them."""
    if not hasattr(session.config, "workerinput"):
        calls = "evidence(ex.NaiveBayes([0.2], [0.8], 0.5))", "choose_classes(table, up_to=3)"
        start = (
            "import explorer as ex; table = ex.Table.from_counts([9, 4, 3, 5, 2, 6, 4, 80]); ex."
        )
        for process in [subprocess.Popen([sys.executable, "-c", start + call]) for call in calls]:
            assert process.wait() == 0


@pytest.fixture(autouse=True)
def shown_figures(monkeypatch):
    """The figures that exported code shows, which would otherwise open a browser."""
    figures = []
    monkeypatch.setattr("plotly.io.show", figures.append)
    return figures
