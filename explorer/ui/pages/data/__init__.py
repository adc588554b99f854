"""The Data page."""

from explorer.ui.pages.data.layout import render
from explorer.ui.pages.data.state import State

__all__ = ["State", "render"]
