"""Computations in worker processes, so that they use both cores and never hold the server's GIL.

Short jobs have workers of their own. Long ones run at a lower priority in others. Visitors who ask
for the same thing share one job.
"""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache

from explorer.integral.curve import evidence
from explorer.naive_bayes.model import NaiveBayes
from explorer.ui.runtime.lanes import Job, Lane

SHORT = Lane(workers=2, niceness=0, limit=60)
LONG = Lane(workers=3, niceness=10, limit=120, spares=2)

_shared: LRUCache[Hashable, Job[Any]] = LRUCache(maxsize=256)
_lock = threading.Lock()


def job_for(
    call: tuple[Any, ...],
    asker: Hashable,
    lane: Lane,
    cache: dict[Hashable, Job[Any]] | None = None,
) -> Job[Any]:
    """The job for (function, *arguments), from a private `cache` or the shared one, or new."""
    known = _shared if cache is None else cache
    with _lock:
        job = known.get(call)
        if job is None or _is_void(job):
            job = known[call] = Job(*call, private=cache is not None)
            job.ask(asker)
            lane.submit(job)
        job.ask(asker)
    return job


def is_known(*call: Any) -> bool:
    """Whether the shared cache holds the finished job for (function, *arguments)."""
    with _lock:
        job = _shared.get(call)
    return job is not None and job.done and not _is_void(job)


def _is_void(job: Job[Any]) -> bool:
    return job.done and (job.dropped or job.broken)


def warm_up() -> None:
    """Have a worker load the sampler, or at first compile it, while the browser loads the page."""
    job_for((evidence, NaiveBayes([0.2, 0.3], [0.8, 0.6], 0.5), (10,)), "start", SHORT).keep()


def shut_down() -> None:
    SHORT.close()
    LONG.close()
