"""The requests by which assets/web/filming.js makes a film. Each needs a ticket from the menu."""

import hmac
import secrets
import threading

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from explorer.ui.exporting.filming import Order, encoded, filmed
from explorer.ui.runtime.streaming import streamed

_MAX_BYTES = 32_000_000  # of a film's frames, which are about a tenth of this
_SECRET = secrets.token_bytes()

_orders: TTLCache[str, Order] = TTLCache(maxsize=4096, ttl=24 * 3600)
_lock = threading.Lock()


def ticket_for(order: Order) -> str:
    ticket = hmac.digest(_SECRET, repr(order).encode(), "sha256").hex()
    with _lock:
        _orders[ticket] = order
    return ticket


async def _film(request: Request) -> Response:
    """GET gives the page or the storyboard. POST takes the frames as PNGs, and gives the GIF."""
    with _lock:
        order = _orders.get(request.path_params["ticket"])
    if order is None:
        return Response("This menu is out of date. Close it, and open it again.", 404)
    if request.method != "POST":
        return streamed(filmed, order, request.path_params["kind"])
    frames = bytearray()
    async for chunk in request.stream():
        frames += chunk
        if len(frames) > _MAX_BYTES:
            return Response(f"The frames may have at most {_MAX_BYTES // 10**6} MB.", 413)
    return streamed(encoded, bytes(frames))


FILM_ROUTES = [Route("/{prefix:path}explorer-film/{ticket}/{kind}", _film, methods=["GET", "POST"])]
