"""Computations in worker processes, so that they use both cores and never hold the server's GIL.

Short jobs have workers of their own. Long ones run at a lower priority in others. A job that no
page waits for any more is dropped.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from explorer.paths import PACKAGE
from explorer.ui.worker import send

T = TypeVar("T")

_PATIENCE = 10.0  # seconds that a job goes on after a page last asked for it


class Job(Generic[T]):
    """`value` is the result, or a generator's latest. `error` is a message for the user."""

    def __init__(self, function: Callable[..., T | Iterator[T]], *arguments: Any) -> None:
        self.call = (function, arguments)
        self.value: T | None = None
        self.error: str | None = None
        self.dropped = False
        self.finished = threading.Event()
        self._askers: dict[Hashable, float] = {}

    @property
    def done(self) -> bool:
        return self.finished.is_set()

    @property
    def wanted(self) -> bool:
        return time.monotonic() - max(list(self._askers.values()), default=-1e9) < _PATIENCE

    def ask(self, asker: Hashable) -> None:
        if not self.done:
            self._askers[asker] = time.monotonic()

    def release(self, asker: Hashable) -> None:
        self._askers.pop(asker, None)


class Lane:
    """A queue served by a few workers. `limit` is the longest wait for one value, in seconds."""

    def __init__(self, workers: int, niceness: int, limit: float) -> None:
        self.workers, self.niceness, self.limit = workers, niceness, limit
        self._threads = ThreadPoolExecutor(workers)
        self._idle: list[subprocess.Popen[bytes]] = []
        self._all: set[subprocess.Popen[bytes]] = set()

    def submit(self, job: Job[Any]) -> None:
        self._threads.submit(self._run, job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in list(self._all):
            process.kill()

    def _run(self, job: Job[Any]) -> None:
        job.dropped = not job.wanted
        if not job.dropped:
            process = self._worker()
            try:
                self._converse(process, job)
                self._idle.append(process)
            except (EOFError, OSError, pickle.UnpicklingError):
                process.kill()
                process.wait()
                self._all.discard(process)
                job.error = f"The computation broke off, or a step took over {self.limit:g} s."
        job.finished.set()

    def _converse(self, process: subprocess.Popen[bytes], job: Job[Any]) -> None:
        assert process.stdin and process.stdout
        send(process.stdin, *job.call)
        while True:
            alarm = threading.Timer(self.limit, process.kill)
            alarm.start()
            try:
                kind, content = pickle.load(process.stdout)
            finally:
                alarm.cancel()
            if kind != "value":
                job.error = content
                return
            job.value, job.dropped = content, not job.wanted
            send(process.stdin, not job.dropped)

    def _worker(self) -> subprocess.Popen[bytes]:
        while self._idle:
            if (process := self._idle.pop()).poll() is None:
                return process
            self._all.discard(process)
        threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        process = subprocess.Popen(
            [sys.executable, "-m", "explorer.ui.worker", str(self.niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=PACKAGE.parent,
            env=os.environ | threads,
        )
        self._all.add(process)
        return process


SHORT = Lane(workers=2, niceness=0, limit=30)
LONG = Lane(workers=3, niceness=10, limit=120)

_shared: LRUCache[Hashable, Job[Any]] = LRUCache(maxsize=256)
_lock = threading.Lock()


def job_for(
    call: tuple[Any, ...],
    asker: Hashable,
    lane: Lane,
    cache: dict[Hashable, Job[Any]] | None = None,
) -> Job[Any]:
    """The job for (function, *arguments), from `cache` (by default the shared one) or new."""
    known = _shared if cache is None else cache
    with _lock:
        job = known.get(call)
        if job is None or (job.done and job.dropped):
            job = known[call] = Job(*call)
            job.ask(asker)
            lane.submit(job)
        job.ask(asker)
    return job


def is_known(*call: Any) -> bool:
    """Whether the shared cache holds the finished job for (function, *arguments)."""
    with _lock:
        job = _shared.get(call)
    return job is not None and job.done and not job.dropped


def warm_up() -> None:
    """Have a worker load the sampler while the browser loads the page."""
    job_for((_load, "explorer.integral.curve", "scipy.stats"), "start", SHORT)


def shut_down() -> None:
    SHORT.close()
    LONG.close()


def _load(*modules: str) -> None:
    for module in modules:
        import_module(module)
