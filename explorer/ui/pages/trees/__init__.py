"""The Trees page."""

from explorer.ui.pages.trees.layout import render
from explorer.ui.pages.trees.state import State

__all__ = ["State", "render"]
