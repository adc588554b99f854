"""Start with `streamlit run app.py`."""

import streamlit as st

from explorer.ui.routes import ROUTES
from explorer.ui.runtime.server import lifespan
from explorer.ui.shell import main

app = st.App(main, routes=ROUTES, lifespan=lifespan)
