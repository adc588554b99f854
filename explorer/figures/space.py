"""Traces from (coordinates, points) arrays, in the plane or in space, and their scene."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import Trace
from explorer.figures.palette import blended

_LAMP = np.array([-0.5, -0.9, 1.1])  # near the scene, so that a flat surface is not of one shade
_SHADOW, _SHEEN = 0.32, 0.45  # how much black the darkest part takes on, and white the lightest
_DISTANCE = 1.2  # of the camera in a notebook, in diagonals of the box. The app fits its own


def trace_at(points: Floats, **style: Any) -> Trace:
    kind = "scatter3d" if len(points) == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", points)), **style}


def line_at(points: Any, name: str = "", **line: Any) -> Trace:
    """A line that takes no hover. It is in the legend if it has a name."""
    style = {"mode": "lines", "line": line, "hoverinfo": "skip", "showlegend": bool(name)}
    return trace_at(points, name=name, **style)


def segments(paths: Sequence[Floats]) -> Floats:
    """Several paths as one, with gaps between them."""
    gap = np.full((len(paths[0]), 1), np.nan)
    return np.hstack([part for path in paths for part in (path, gap)])


def surface(grid: Floats, colour: str, opacity: float = 1, **style: Any) -> Trace:
    """A mesh through a (3, rows, columns) grid, which is lit if it is opaque.

    Plotly's own light stripes a surface whose cells are thin, so the shades are computed here.
    It also blends in the order of the cells, which only a surface of one shade does not show.
    """
    corner = np.arange(grid[0].size).reshape(grid[0].shape)
    here, below, right, across = corner[:-1, :-1], corner[1:, :-1], corner[:-1, 1:], corner[1:, 1:]
    triangles = np.array([[here, across], [below, right], [right, below]]).reshape(3, -1)
    mesh = trace_at(grid.reshape(3, -1), **style) | {
        "type": "mesh3d",
        **dict(zip("ijk", triangles)),
    }
    mesh["lighting"] = {"ambient": 1, "diffuse": 0, "specular": 0}
    if opacity < 1:
        return mesh | {"color": colour, "opacity": opacity}
    shades = blended(colour, "#000000", _SHADOW), colour, blended(colour, "#ffffff", _SHEEN)
    scale = {"colorscale": list(zip((0, 0.5, 1), shades)), "cmin": 0, "cmax": 255}
    return (
        mesh | scale | {"intensity": (255 * _light(grid)).astype(int).ravel(), "showscale": False}
    )


def _light(grid: Floats) -> Floats:
    """Lambert's cosine at each point, for either side of the surface."""
    normal = np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=2), axis=0)
    to_lamp = _LAMP[:, None, None] - grid
    lengths = np.linalg.norm(normal, axis=0) * np.linalg.norm(to_lamp, axis=0)
    return np.abs((normal * to_lamp).sum(axis=0)) / np.maximum(lengths, np.finfo(float).tiny)


def scene_layout(
    axes: Sequence[dict[str, Any]],
    eye: Sequence[float],
    shape: Sequence[float] = (1, 1, 1),
    **scene: Any,
) -> dict[str, Any]:
    """A box with sides in the ratios of `shape`, seen from the direction of `eye`.

    The app lengthens a box that is no cube, to fill a wide frame. Each axis has a title,
    a range, and its `tickvals` or a `dtick`.
    """
    sides = {f"{name}axis": _with_ticks(axis) for name, axis in zip("xyz", axes)}
    place = np.multiply(eye, _DISTANCE * np.linalg.norm(shape) / np.linalg.norm(eye))
    camera = {"eye": dict(zip("xyz", place)), "center": {"x": 0, "y": 0, "z": -0.1}}
    ratios = dict(zip("xyz", shape))
    return {
        "scene": {
            **sides,
            "aspectmode": "manual",
            "aspectratio": ratios,
            "camera": camera,
            **scene,
        },
        "margin": {"l": 0, "r": 0, "t": 24, "b": 0},
    }


def _with_ticks(axis: dict[str, Any]) -> dict[str, Any]:
    if "tickvals" not in axis:
        low, high = np.divide(axis["range"], axis["dtick"])
        axis = axis | {"tickvals": axis["dtick"] * np.arange(np.ceil(low), np.floor(high) + 1)}
    return axis | {"tickangle": 0}
