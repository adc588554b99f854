"""The Method page."""

from explorer.ui.pages.method.layout import render
from explorer.ui.pages.method.state import State

__all__ = ["State", "render"]
