"""A job that a browser's script follows by itself, until it gets the job's file.

It belongs to no run of a page, so the visitor can carry on meanwhile. It stops when the script
says so, or no longer asks. Every reply is brief: a long one would hold up the server's shutdown.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from explorer.ui.runtime import jobs
from explorer.ui.runtime.lanes import Job

_PAUSE = 0.25  # seconds before a reply
_ASKER = "script"


@dataclass(frozen=True)
class Delivery:
    """How far a job has got, from 0 to 1. The last one has the `content`."""

    share: float
    content: str | None = None


# Only the server's event loop uses this.
_followed: TTLCache[str, Job[Delivery]] = TTLCache(maxsize=256, ttl=60)


def start_delivery(function: Callable[..., Iterator[Delivery]], *arguments: Any) -> Response:
    """The reply gives the `name` under which to follow the job."""
    name = secrets.token_urlsafe()
    job = _followed[name] = Job(function, *arguments)
    job.ask(_ASKER)
    jobs.LONG.submit(job)
    return JSONResponse({"name": name})


async def follow_delivery(request: Request) -> Response:
    """POST gives a Delivery's fields or an `error`, and DELETE stops the job."""
    name = request.path_params["name"]
    if (job := _followed.get(name)) is None:
        return JSONResponse({"error": "The work was given up, after a break in the connection."})
    if request.method == "DELETE":
        _followed.pop(name).release(_ASKER)
        return Response(status_code=204)
    job.ask(_ASKER)
    _followed[name] = job  # which renews its time
    await asyncio.sleep(_PAUSE)
    if not job.done:
        return JSONResponse({"share": job.value.share if job.value else 0})
    _followed.pop(name, None)
    if job.value and job.value.content is not None:
        return JSONResponse(asdict(job.value))
    return JSONResponse({"error": job.error or "The work was given up, as nobody asked for it."})
