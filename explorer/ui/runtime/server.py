"""What the web server does besides running the pages."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files
from threading import Thread

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from explorer.figures.glossary import tips
from explorer.paths import ASSETS
from explorer.ui.catalog import page_module
from explorer.ui.runtime import janitor, jobs, patches
from explorer.ui.runtime.waiting import wait_for_news
from explorer.ui.runtime.welcome import welcome

patches.apply()

# The system's own table of media types can be wrong for scripts, notably on Windows.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_SCRIPTS = {path.name: path for path in (ASSETS / "web").rglob("*.*")}  # served as one folder


@cache
def _plotly() -> bytes:
    """plotly.js from the installed package, compressed once for all visitors."""
    return gzip.compress((files("plotly") / "package_data" / "plotly.min.js").read_bytes(), 3)


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "plotly.js":
        headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=3600"}
        return Response(_plotly(), media_type="text/javascript", headers=headers)
    if name == "glossary.json":
        return JSONResponse(tips(), headers={"Cache-Control": "no-cache"})
    if name not in _SCRIPTS:
        return Response(status_code=404)
    path = _SCRIPTS[name]
    return FileResponse(path, 200, {"Cache-Control": "no-cache"}, _TYPES.get(path.suffix))


# The prefix is whatever `server.baseUrlPath` says.
PAGE_ROUTES = [
    Route("/{prefix:path}explorer-scripts/{name}", _script),
    Route("/{prefix:path}explorer-news/{ticket}", wait_for_news),
]


def _prepare_first_page() -> None:
    page_module("explore")
    _plotly()


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    jobs.warm_up()
    Thread(target=_prepare_first_page, daemon=True).start()
    rounds = asyncio.create_task(janitor.make_rounds())
    welcome()
    yield
    rounds.cancel()
    jobs.shut_down()
