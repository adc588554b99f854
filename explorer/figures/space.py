"""Traces from (coordinates, points) arrays, in the plane or in space, and their scene."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import Trace


def trace_at(points: Floats, **style: Any) -> Trace:
    kind = "scatter3d" if len(points) == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", points)), **style}


def segments(paths: Sequence[Floats]) -> Floats:
    """Several paths as one, with gaps between them."""
    gap = np.full((len(paths[0]), 1), np.nan)
    return np.hstack([part for path in paths for part in (path, gap)])


def scene_layout(
    axes: Sequence[dict[str, Any]], eye: Sequence[float], centre: Sequence[float], **scene: Any
) -> dict[str, Any]:
    """Three axes that fill the chart, seen from `eye`. By default they form a cube."""
    camera = {"eye": dict(zip("xyz", eye)), "center": dict(zip("xyz", centre))}
    sides = dict(zip(("xaxis", "yaxis", "zaxis"), axes))
    return {
        "scene": {**sides, "aspectmode": "cube", "camera": camera, **scene},
        "margin": {"l": 0, "r": 0, "t": 24, "b": 0},
    }
