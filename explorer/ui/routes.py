"""Every address that the server answers, besides Streamlit's own."""

from explorer.ui.exporting.routes import FILM_ROUTES
from explorer.ui.runtime.server import PAGE_ROUTES

ROUTES = [*PAGE_ROUTES, *FILM_ROUTES]
