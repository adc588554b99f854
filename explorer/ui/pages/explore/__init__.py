"""The Explore page."""

from explorer.ui.pages.explore.layout import render
from explorer.ui.pages.explore.state import State

__all__ = ["State", "render"]
