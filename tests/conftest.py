import os

from hypothesis import settings

# The matrices are small, so threads inside BLAS would only compete with the app and the browser.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
