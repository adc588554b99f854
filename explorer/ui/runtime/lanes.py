"""Shares a few worker processes between many jobs, one step at a time.

A step is a whole function, or a generator's way to its next value. A generator stays in the worker
that started it. After a step, a job stands back for that step's length times the number of jobs
that wait, so all get about the same time, and a newcomer goes next.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from inspect import isgeneratorfunction
from typing import Any, Generic, TypeVar

from explorer.paths import PACKAGE
from explorer.ui.runtime.worker import send

T = TypeVar("T")

# In seconds. None of these affects a result.
_PATIENCE = 10.0  # a job goes on this long after a page last asked for it
_LONG_STEP = 2.0  # when all workers are this far into a step, a spare one starts
_ABANDONED_STEP = 5.0  # a step that nobody waits for is cut off after this
_IDLE = 60.0  # an idle worker ends after this, and its memory with it
_FIRST_STEP = 0.05  # what a generator's first step is taken to cost
_TICK = 0.25


class Job(Generic[T]):
    """`value` is the result, or a generator's latest. `error` is a message for the user.

    A job is `broken` if the error says nothing about its arguments, so that a new try may work.
    """

    def __init__(
        self, function: Callable[..., T | Iterator[T]], *arguments: Any, private: bool = False
    ) -> None:
        self.call, self.private = (function, *arguments), private
        self.value: T | None = None
        self.error: str | None = None
        self.steps = 0
        self.dropped = self.broken = self.retried = False
        self.finished = threading.Event()
        self.queued_at: float | None = None  # None during a step, and at the end
        self._askers: dict[Hashable, float] = {}

    @property
    def done(self) -> bool:
        return self.finished.is_set()

    @property
    def wanted(self) -> bool:
        return time.monotonic() - max(list(self._askers.values()), default=-1e9) < _PATIENCE

    @property
    def waited(self) -> float:
        """How long it has been standing behind other jobs."""
        queued_at = self.queued_at
        return 0.0 if queued_at is None else time.monotonic() - queued_at

    def ask(self, asker: Hashable) -> None:
        if not self.done:
            self._askers[asker] = time.monotonic()

    def keep(self) -> None:
        """Run to the end, though no page will ask again."""
        self._askers[self] = float("inf")

    def release(self, asker: Hashable) -> None:
        self._askers.pop(asker, None)


@dataclass(eq=False)
class _Worker:
    is_spare: bool
    process: subprocess.Popen[bytes] | None = None
    job: Job[Any] | None = None  # the one whose step is under way
    since: float = 0.0  # the start of that step, or of the idle time
    saw_private: bool = False
    timed_out: bool = False


class Lane:
    """`limit` is the longest step, in seconds. `spares` start only while all others are stuck."""

    def __init__(self, workers: int, niceness: int, limit: float, spares: int = 0) -> None:
        self.niceness, self.limit = niceness, limit
        self._workers = [_Worker(is_spare=place >= workers) for place in range(workers + spares)]
        self._due: dict[Job[Any], float] = {}  # the queue
        self._homes: dict[Job[Any], _Worker] = {}  # where each started job lives
        self._change = threading.Condition()
        self._started = self._closed = False

    def submit(self, job: Job[Any]) -> None:
        with self._change:
            if not self._started:
                self._started = True
                threading.Thread(target=self._watch, daemon=True).start()
                for worker in self._workers:
                    threading.Thread(target=self._serve, args=(worker,), daemon=True).start()
            self._enqueue(job, _FIRST_STEP * isgeneratorfunction(job.call[0]))

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._change.notify_all()
            for worker in self._workers:
                self._stop(worker)

    def _enqueue(self, job: Job[Any], step: float) -> None:
        job.queued_at = time.monotonic()
        self._due[job] = job.queued_at + step * len(self._due)
        self._change.notify_all()

    def _serve(self, worker: _Worker) -> None:
        while not self._closed:
            self._take_step(worker)  # a call of its own, so that no finished job stays referenced

    def _take_step(self, worker: _Worker) -> None:
        with self._change:
            while (job := self._next(worker)) is None:
                if self._closed:
                    return
                self._change.wait()
            del self._due[job]
            job.queued_at, job.dropped, is_new = None, not job.wanted, job not in self._homes
            if job.dropped and is_new:
                job.finished.set()
                return
            process = worker.process = worker.process or self._start()
            worker.job, worker.since, worker.timed_out = job, time.monotonic(), False
            worker.saw_private |= job.private
            self._homes[job] = worker
            self._change.notify_all()
        assert process.stdin and process.stdout
        try:
            action = "drop" if job.dropped else "step"
            send(process.stdin, action, id(job), job.call if is_new else None, job.private)
            kind, content = pickle.load(process.stdout)
        except Exception:  # the process has ended, at whatever point of a message
            kind, content = "died", None
        with self._change:
            self._record(worker, job, kind, content)

    def _record(self, worker: _Worker, job: Job[Any], kind: str, content: Any) -> None:
        step, worker.job, worker.since = time.monotonic() - worker.since, None, time.monotonic()
        if kind in ("value", "result"):
            job.value, job.steps = content, job.steps + 1
        if kind == "died":
            self._stop(worker)
            content = f"The computation broke off, or a step took over {self.limit:g} s."
        if kind == "value":
            self._enqueue(job, step)
        elif kind == "died" and not (worker.timed_out or job.retried):
            job.retried = True
            self._enqueue(job, 0)
        else:
            self._homes.pop(job, None)
            if kind in ("refused", "failed", "died"):
                job.error, job.broken = content, kind != "refused"
            job.finished.set()
            self._change.notify_all()

    def _next(self, worker: _Worker) -> Job[Any] | None:
        if self._closed or not self._due:
            return None
        if worker.process and worker.process.poll() is not None:
            self._stop(worker)
        regular = [other for other in self._workers if not other.is_spare]
        all_stuck = all(w.job and time.monotonic() - w.since > _LONG_STEP for w in regular)
        another_is_ready = not worker.process and any(w.process and not w.job for w in regular)
        homes = list(self._homes.values())
        has_most = homes.count(worker) > min(map(homes.count, regular)) + 1

        def may_take(job: Job[Any]) -> bool:
            if job in self._homes:
                return self._homes[job] is worker
            if worker.is_spare:
                return all_stuck
            if job.waited > _LONG_STEP:
                return True
            return not another_is_ready and not (has_most and isgeneratorfunction(job.call[0]))

        return min(filter(may_take, self._due), key=self._due.__getitem__, default=None)

    def _watch(self) -> None:
        while not self._closed:
            time.sleep(_TICK)
            with self._change:
                for worker in self._workers:
                    self._check(worker)
                self._change.notify_all()  # mere waiting changes who may take a job

    def _check(self, worker: _Worker) -> None:
        """End a process whose step is too long or for nobody, or which is no longer needed."""
        job, age = worker.job, time.monotonic() - worker.since
        is_shared = any(home is worker and other is not job for other, home in self._homes.items())
        if worker.process is None:
            return
        if job is None:
            is_kept = worker is self._workers[0] and not worker.saw_private
            if age > _IDLE and not is_shared and not is_kept:
                self._stop(worker)
        elif age > self.limit or (age > _ABANDONED_STEP and not job.wanted and not is_shared):
            worker.timed_out = age > self.limit
            worker.process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        return subprocess.Popen(
            [sys.executable, "-m", "explorer.ui.runtime.worker", str(self.niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=PACKAGE.parent,
            env=os.environ | threads,
        )

    def _stop(self, worker: _Worker) -> None:
        """The generators that it held start again elsewhere."""
        if worker.process:
            worker.process.kill()
            worker.process.wait()
        worker.process, worker.saw_private = None, False
        self._homes = {job: home for job, home in self._homes.items() if home is not worker}
