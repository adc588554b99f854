"""The Newton diagram in up to three variables, with the diagonal and the face that it hits."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import pairwise
from typing import Any

import numpy as np

from explorer.algebra.diagram import Face, NewtonDiagram
from explorer.arrays import Floats
from explorer.figures.chart import Chart, Trace
from explorer.figures.given import polynomial_given
from explorer.figures.notation import lowered
from explorer.figures.palette import ADJUSTED, FIRST, GREY, INK, translucent
from explorer.figures.space import line_at, scene_layout, segments, trace_at


def point_text(point: Iterable[int | Fraction]) -> str:
    return f"({', '.join(map(str, point))})"


def face_name(diagram: NewtonDiagram) -> str:
    dimension = len(diagram.variables) - diagram.codimension
    return {0: "a vertex", 1: "an edge"}.get(dimension, f"a face of dimension {dimension}")


def newton_chart(diagram: NewtonDiagram) -> Chart:
    in_space = len(diagram.variables) == 3
    scale = 0.55 if in_space else 1  # markers in space come out larger
    reach = diagram.extent / max(diagram.direction)
    diagonal = _placed([[0] * len(diagram.variables), [reach * c for c in diagram.direction]])
    dashed = {"color": GREY, "width": 5 if in_space else 2, "dash": "solid" if in_space else "dash"}
    hit = {"color": ADJUSTED, "size": 13 * scale, "symbol": "square"}
    traces = [
        *(_solid(diagram) if in_space else _region(diagram)),
        _face(diagram.face),
        line_at(diagonal, "Diagonal", **dashed),
        _points([diagram.hit], "Entry", hit | {"line": {"color": INK, "width": 1}}),
        _points(diagram.exponents, "Terms of f", {"color": FIRST, "size": 9 * scale}),
    ]
    names = [f"power of {escape(lowered(name))}" for name in diagram.variables]
    ticks = {"range": [-0.04 * diagram.extent, diagram.extent], "dtick": 1 + diagram.extent // 8}
    sides: list[dict[str, Any]] = [ticks | {"title": {"text": name}} for name in names]
    layout: dict[str, Any] = {"showlegend": True}
    if in_space:
        layout |= scene_layout(sides, (-0.55, -2.0, 0.5))
    else:
        second = sides[1] | {"scaleanchor": "x"} if sides[1:] else {"visible": False}
        layout["xaxis"] = sides[0] | {"constrain": "domain"}
        layout["yaxis"] = second | {"constrain": "domain"}
    kinds = ["term on the face" if p in diagram.face.points else "term" for p in diagram.exponents]
    numbers = np.array([*diagram.exponents, diagram.hit], dtype=float).T
    columns = {"point": [*kinds, "entry"], **dict(zip(names, numbers))}
    alt = (
        f"The diagonal enters the polyhedron at {point_text(diagram.hit)}, in "
        f"{face_name(diagram)}, whose codimension is {diagram.codimension}."
    )
    given = polynomial_given(diagram.polynomial, (cost - 1 for cost in diagram.direction))
    return Chart(
        "newton-diagram",
        "Newton diagram",
        alt,
        traces,
        layout,
        columns,
        full_title="The Newton diagram of f",
        given=[given],
        notes=[alt],
    )


def _placed(points: Sequence[Sequence[int | Fraction]]) -> Floats:
    """One variable is drawn along a line in the plane."""
    place = np.array(points, dtype=float).T
    return place if len(place) > 1 else np.vstack([place, 0 * place])


def _points(points: Sequence[Sequence[int | Fraction]], name: str, marker: Trace) -> Trace:
    hover = {"text": list(map(point_text, points)), "hovertemplate": "%{text}<extra></extra>"}
    return trace_at(_placed(points), name=name, mode="markers", marker=marker, **hover)


def _region(diagram: NewtonDiagram) -> list[Trace]:
    corners = {corner for facet in diagram.facets for corner in facet.outline}
    border = sorted(corners, key=lambda corner: (corner[0], -corner[-1]))
    closed = _placed([*border, [diagram.extent] * len(diagram.variables)])
    fill = {"fill": "toself", "fillcolor": translucent(FIRST, 0.16), "mode": "none"}
    return [
        trace_at(closed, name="Polyhedron", hoverinfo="skip", **fill),
        line_at(closed[:, :-1] if len(border) > 1 else closed, color=FIRST, width=2),
    ]


def _solid(diagram: NewtonDiagram) -> list[Trace]:
    others = [facet for facet in diagram.facets if facet != diagram.face]
    rims = segments([_placed([*facet.outline, facet.outline[0]]) for facet in diagram.facets])
    return [_mesh(others, "Polyhedron", FIRST, 0.16), line_at(rims, color=FIRST, width=2)]


def _face(face: Face) -> Trace:
    name, place = "Face that is hit", _placed(face.outline)
    if len(face.outline) > 2:
        return _mesh([face], name, ADJUSTED, 0.55)
    if len(face.outline) == 2:
        return line_at(place, name, color=ADJUSTED, width=10 if len(place) == 3 else 5)
    ring = {"color": translucent(ADJUSTED, 0.35), "size": 15 if len(place) == 3 else 28}
    return trace_at(place, name=name, mode="markers", marker=ring, hoverinfo="skip")


def _mesh(faces: list[Face], name: str, colour: str, opacity: float) -> Trace:
    """Each polygon as a fan of triangles."""
    corners = [
        corner
        for first, *rest in (face.outline for face in faces)
        for pair in pairwise(rest)
        for corner in (first, *pair)
    ]
    triangles = dict(zip("ijk", np.arange(len(corners)).reshape(-1, 3).T))
    look = {"color": colour, "opacity": opacity, "lighting": {"ambient": 1, "diffuse": 0}}
    label = {"name": name, "showlegend": True, "hoverinfo": "skip"}
    return trace_at(_placed(corners), **triangles, **look, **label) | {"type": "mesh3d"}
