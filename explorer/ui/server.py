"""What the web server does besides running the pages."""

import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files
from threading import Thread

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from streamlit import net_util

from explorer.paths import ASSETS
from explorer.ui import jobs
from explorer.ui.address import page_module

# Streamlit would ask a public service for this machine's address. The app contacts no other host.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]

# The system's own table of media types can be wrong for scripts, notably on Windows.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_SCRIPTS = {path.name: path for path in (ASSETS / "web").iterdir()}


@cache
def _plotly() -> bytes:
    """plotly.js from the installed package, compressed once for all visitors."""
    return gzip.compress((files("plotly") / "package_data" / "plotly.min.js").read_bytes(), 3)


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "plotly.js":
        headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=3600"}
        return Response(_plotly(), media_type="text/javascript", headers=headers)
    if name not in _SCRIPTS:
        return Response(status_code=404)
    path = _SCRIPTS[name]
    return FileResponse(path, 200, {"Cache-Control": "no-cache"}, _TYPES.get(path.suffix))


# The prefix is whatever `server.baseUrlPath` says.
ROUTES = [Route("/{prefix:path}explorer-scripts/{name}", _script)]


def _prepare_first_page() -> None:
    page_module("explore")
    _plotly()


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    jobs.warm_up()
    Thread(target=_prepare_first_page, daemon=True).start()
    yield
    jobs.shut_down()
