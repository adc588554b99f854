"""The integrand exp(−N·f) and its level sets, as in Figures 1 and 2."""

from itertools import combinations
from typing import Any

import numpy as np

from explorer.algebra.integrands import Integrand
from explorer.arrays import Floats
from explorer.figures.chart import Chart, Trace
from explorer.figures.given import integrand_given
from explorer.figures.notation import lowered, magnitude
from explorer.figures.palette import ADJUSTED, COMPUTED, GREY, LINES, translucent
from explorer.figures.space import line_at, scene_layout, segments, trace_at

# Each level's height, as a share of the peak, and its opacity.
LEVELS = {0.1: 0.16, 0.5: 0.28, 0.9: 0.5}

# These affect only the look.
_RINGS, _SPOKES = 12, 24  # of the rays through each side of a cube
_CONTOUR_RAYS = 193
_PROFILE_POINTS, _PROFILE_CROWDING = 401, 8  # the points crowd towards the peak, as sinh does
_OVERHANG = 1.25  # the minima stick out of the cube, since the level sets hide them inside it


def level_set_chart(integrand: Integrand, size: float) -> Chart:
    """A curve in one variable, contours in two and surfaces in three."""
    names = [lowered(name) for name in integrand.minimum]
    draw = (_profile, _contours, _surfaces)[len(names) - 1]
    traces, columns = draw(integrand, size, names)
    flat, corners = integrand.flat_axes, integrand.corners
    place = np.array([*integrand.minimum.values(), *[0] * (len(names) == 1)])[:, None]
    if flat.size:
        axes = segments([np.outer(axis, [-_OVERHANG, _OVERHANG]) for axis in flat.T])
        traces.append(line_at(axes, "Minima of f", color=ADJUSTED, width=5))
    else:
        marker = {"color": ADJUSTED, "size": 4 if len(names) == 3 else 9}
        traces.append(trace_at(place, name="Minimum of f", mode="markers", marker=marker))

    low, high = corners.min(), corners.max()
    margin = _OVERHANG - 1 if flat.size else 0.02
    ticks = {"range": [low - margin, high + margin], "tickvals": [low, (low + high) / 2, high]}
    sides: list[dict[str, Any]] = [ticks | {"title": {"text": name}} for name in names]
    layout: dict[str, Any] = {"showlegend": True}
    if len(names) == 1:
        layout |= {
            "xaxis": sides[0],
            "yaxis": {"range": [-0.04, 1.04], "title": {"text": "height"}},
        }
    elif len(names) == 2:
        square = {"scaleanchor": "x", "constrain": "domain"}
        layout |= {"xaxis": sides[0] | {"constrain": "domain"}, "yaxis": sides[1] | square}
    else:
        layout |= scene_layout(sides, (0.95, -1.7, 0.62))
    shape = "thins along the coordinate axes" if flat.size else "shrinks onto a single point"
    alt = f"As N grows, the region where the integrand is large {shape}."
    title = f"exp(−N·f) at N = {magnitude(size)}"
    return Chart(
        "integrand",
        title,
        alt,
        traces,
        layout,
        columns,
        full_title=f"The integrand {title}",
        given=[integrand_given(integrand)],
        notes=["Grey edges bound the domain."] * (len(names) == 3),
    )


def _profile(
    integrand: Integrand, size: float, names: list[str]
) -> tuple[list[Trace], dict[str, Floats]]:
    x = np.sinh(np.linspace(-_PROFILE_CROWDING, _PROFILE_CROWDING, _PROFILE_POINTS))
    x /= x[-1]
    f = integrand.f(x[None])
    guide = {"mode": "lines", "line": LINES["guide"], "hoverinfo": "skip", "legendgroup": "guide"}
    traces = [
        {"x": x, "y": np.exp(-n * f), "name": "N = 1, 10, 100", "showlegend": n == 1, **guide}
        for n in (1, 10, 100)
    ]
    heights = np.exp(-size * f)
    fill = {"fill": "tozeroy", "fillcolor": translucent(COMPUTED, 0.2), "line": LINES["computed"]}
    traces.append({"x": x, "y": heights, "name": f"N = {magnitude(size)}", "mode": "lines", **fill})
    return traces, {names[0]: x, "height": heights}


def _contours(
    integrand: Integrand, size: float, names: list[str]
) -> tuple[list[Trace], dict[str, Floats]]:
    angles = np.linspace(0, 2 * np.pi, _CONTOUR_RAYS)
    rays = np.array([np.cos(angles), np.sin(angles)])
    found = {height: integrand.level_set(size, height, rays) for height in LEVELS}
    traces = []
    for height, (points, met) in found.items():
        fill = {"fill": "toself", "fillcolor": translucent(COMPUTED, LEVELS[height])}
        traces.append(trace_at(points, mode="none", **fill, **_label(height)))
        traces.append(line_at(np.where(met, points, np.nan), color=COMPUTED, width=1.5))
    return traces, _columns(found, names)


def _surfaces(
    integrand: Integrand, size: float, names: list[str]
) -> tuple[list[Trace], dict[str, Floats]]:
    rays, triangles = _cube_of_rays(size if integrand.flat_axes.size else 1)
    found = {height: integrand.level_set(size, height, rays) for height in LEVELS}
    traces = []
    for height, (points, met) in found.items():
        look: Trace = {"color": COMPUTED, "opacity": LEVELS[height]}
        look["lighting"] = {"ambient": 0.65, "diffuse": 0.7, "specular": 0.1}
        mesh = dict(zip("ijk", triangles[:, met[triangles].any(axis=0)]))
        traces.append(trace_at(points, **look, **mesh, **_label(height)) | {"type": "mesh3d"})
    # The cube's edges have length 2 and its diagonals more. All the simplex's are shorter.
    pairs = (np.array(pair).T for pair in combinations(integrand.corners.T, 2))
    edges = segments([pair for pair in pairs if np.linalg.norm(np.diff(pair)) <= 2])
    traces.append(line_at(edges, color=GREY, width=1))
    return traces, _columns(found, names)


def _cube_of_rays(size: float) -> tuple[Floats, np.ndarray]:
    """Rays through rings on each side of a cube, and the triangles between them.

    The rings crowd towards the axes, where a level set's arms are about 1/√N thick.
    """
    crowding = np.arcsinh(3 * np.sqrt(size) - 2)
    radii = np.sinh(crowding * np.linspace(0, 1, _RINGS))[:, None] / np.sinh(crowding)
    angles = np.linspace(0, 2 * np.pi, _SPOKES, endpoint=False)
    circle = np.array([np.cos(angles), np.sin(angles)])[:, None]
    rings = radii * circle / np.abs(circle).max(axis=0) ** radii**2  # the last ring is the square
    side = np.vstack([np.ones(rings[0].size), rings.reshape(2, -1)])
    rays = np.hstack([sign * np.roll(side, turn, axis=0) for turn in range(3) for sign in (1, -1)])
    here = np.arange(rays.shape[1]).reshape(6, _RINGS, _SPOKES)
    beside = np.roll(here, 1, axis=2)
    inner, outer = np.s_[:, :-1], np.s_[:, 1:]
    first = [here[inner], here[outer], beside[outer]]  # the two triangles of each quadrilateral
    second = [beside[outer], beside[inner], here[inner]]
    return rays, np.stack([first, second], axis=1).reshape(3, -1)


def _label(height: float) -> Trace:
    return {"name": f"{height:.0%} of the peak", "showlegend": True, "hoverinfo": "skip"}


def _columns(found: dict[float, tuple[Floats, np.ndarray]], names: list[str]) -> dict[str, Floats]:
    kept = {height: points[:, met] for height, (points, met) in found.items()}
    heights = np.repeat(list(kept), [points.shape[1] for points in kept.values()])
    return {"height": heights, **dict(zip(names, np.hstack(list(kept.values()))))}
