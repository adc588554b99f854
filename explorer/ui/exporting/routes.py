"""The requests by which assets/web/filming.js makes a film. Each needs a ticket from the menu."""

import hmac
import secrets
import threading

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from explorer.ui.exporting.filming import Order, encoded, filmed
from explorer.ui.runtime.delivery import follow_delivery, start_delivery

_MAX_BYTES = 32_000_000  # of a film's frames, which are about a tenth of this
_SECRET = secrets.token_bytes()

_orders: TTLCache[str, Order] = TTLCache(maxsize=4096, ttl=24 * 3600)
_lock = threading.Lock()


def ticket_for(order: Order) -> str:
    ticket = hmac.digest(_SECRET, repr(order).encode(), "sha256").hex()
    with _lock:
        _orders[ticket] = order
    return ticket


async def _start(request: Request) -> Response:
    """Starts on the "html" page, the "storyboard", or the "gif" of the PNGs in the request."""
    with _lock:
        order = _orders.get(request.path_params["ticket"])
    if order is None:
        return JSONResponse({"error": "The menu was out of date. Open it again."}, 404)
    if (kind := request.path_params["kind"]) != "gif":
        return start_delivery(filmed, order, kind)
    frames = bytearray()
    async for chunk in request.stream():
        frames += chunk
        if len(frames) > _MAX_BYTES:
            return JSONResponse({"error": f"The frames have over {_MAX_BYTES // 10**6} MB."}, 413)
    return start_delivery(encoded, bytes(frames))


FILM_ROUTES = [
    Route("/{prefix:path}explorer-film/{ticket}/{kind}", _start, methods=["POST"]),
    Route("/{prefix:path}explorer-delivery/{name}", follow_delivery, methods=["POST", "DELETE"]),
]
