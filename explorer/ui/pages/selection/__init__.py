"""The Model selection page."""

from explorer.ui.pages.selection.layout import render
from explorer.ui.pages.selection.state import State

__all__ = ["State", "render"]
