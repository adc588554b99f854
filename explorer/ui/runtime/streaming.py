"""A job as one long reply, which reports its progress and ends in its result.

It belongs to no run of a page, so the visitor can carry on meanwhile. It stops when the browser
drops the request.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from typing import Any

from starlette.responses import StreamingResponse

from explorer.ui.runtime import jobs
from explorer.ui.runtime.lanes import Job

_PAUSE = 0.15  # seconds between reports
_ASKER = "request"


@dataclass(frozen=True)
class Delivery:
    """How far a job has got, from 0 to 1. The last one has the `content`."""

    share: float
    content: str | None = None


def streamed(function: Callable[..., Iterator[Delivery]], *arguments: Any) -> StreamingResponse:
    """Each event is a Delivery's fields as JSON, or an "error"."""
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # nginx would hold it back
    return StreamingResponse(_events(Job(function, *arguments)), 200, headers, "text/event-stream")


async def _events(job: Job[Delivery]) -> AsyncIterator[str]:
    job.ask(_ASKER)
    jobs.LONG.submit(job)
    try:
        while not job.done:
            job.ask(_ASKER)
            yield _event(share=job.value.share if job.value else 0)
            await asyncio.sleep(_PAUSE)
        if job.value and job.value.content is not None:
            yield _event(**vars(job.value))
        else:
            yield _event(error=job.error or "The connection was too slow.")
    finally:
        job.release(_ASKER)


def _event(**fields: Any) -> str:
    return f"data: {json.dumps(fields)}\n\n"
