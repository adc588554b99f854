"""The zero set U₀ projected on (s, u_i, u_j), as in Figures 5 and 6, and the posterior over it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import IN_CAPTION, Chart, Trace
from explorer.figures.given import model_given
from explorer.figures.notation import indexed, magnitude, ratio
from explorer.figures.palette import (
    ADJUSTED,
    ADJUSTED_DARK,
    COMPUTED,
    FAINT,
    GREY,
    INK,
    LEAVES,
    PLANES,
    SHEETS,
    TRUE_POINT,
    TRUTH,
    translucent,
)
from explorer.figures.space import scene_layout, segments, surface, trace_at
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.relocation import relocated
from explorer.naive_bayes.zero_set import (
    Landmark,
    Piece,
    landmarks,
    s_grid,
    strongest,
    true_point,
    u_range,
    zero_set,
)
from explorer.samples.posterior import Posterior

CLOUD_DRAWS = 1500  # affects only the look
_SHAPES = ("two planes s = ±1, joined by leaves along u = 0", "two curved sheets", "two points")
_CASES = ("leaf", "leaves cross", "plane", "leaf meets plane", "all meet")  # C1–C5, in the key
_GOLDEN_STEP = (3 - 5**0.5) / 2
_BADGE_ROOM = 0.07  # a label that is nearer than this to the truth steps up, out of its way
_PLANE_OPACITY = 0.45  # or the near plane would hide the leaves
_OPACITY_UNDER_CLOUD = 0.2


@dataclass(frozen=True)
class Projection:
    """A model that links the features `links`, seen on the one or two of them in `pair`."""

    truth: NaiveBayes
    links: tuple[int, ...]
    pair: tuple[int, ...]

    @classmethod
    def of(cls, truth: NaiveBayes) -> "Projection":
        """The model with all links, on the truth's strongest features."""
        links = tuple(range(truth.n))
        return cls(truth, links, strongest(truth, links))

    @cached_property
    def linked(self) -> NaiveBayes:
        return self.truth.marginal(self.links)

    @property
    def shown(self) -> tuple[int, ...]:
        """The pair's places in `linked`."""
        return tuple(map(self.links.index, self.pair))

    def place(self, s: Floats, u: Floats) -> Floats:
        return np.array([s, *u[list(self.shown)]])

    def trace(self, points: Floats, **style: Any) -> Trace:
        return trace_at(points.reshape(len(points), -1), **style)

    def pieces(self) -> list[Piece]:
        """Those of U₀. Its leaves come last, and get their features' numbers in the whole truth."""
        first, second, *leaves = zero_set(self.linked, self.shown)
        names = (f"leaf of {indexed('X', i)}" for i in self.pair)
        return [first, second, *(replace(leaf, name=name) for leaf, name in zip(leaves, names))]

    def landmarks(self, class_prior: float = 1) -> list[Landmark]:
        """C1–C5, which belong to type 2, and assume that no pattern is impossible."""
        if len(self.linked.links) > 1 or len(self.pair) < 2 or self.truth.empty_cell():
            return []
        return landmarks(self.linked, self.shown, self.truth.n, class_prior)

    def truth_at(self, place: Sequence[float] | Floats, onward: float = 0) -> NaiveBayes:
        """The truth at the drawn point of U₀ that is nearest to this place in the chart.

        `onward` goes on from there, by this share of all the points.
        """
        pieces = [*self.pieces(), *(mark.point for mark in self.landmarks())]
        s = np.hstack([piece.s.ravel() for piece in pieces])
        u = np.hstack([piece.u.reshape(len(self.links), -1) for piece in pieces])
        nearest = np.linalg.norm(self.place(s, u).T - place, axis=1).argmin()
        chosen = (nearest + round(onward * len(s))) % len(s)
        return relocated(self.truth, self.links, s[chosen], u[:, chosen])

    def truth_after(self, point: NaiveBayes) -> NaiveBayes:
        """The next stop after this point on a tour that spreads over all of U₀."""
        return self.truth_at([point.s, *point.u[list(self.pair)]], _GOLDEN_STEP)


def zero_set_chart(
    view: Projection,
    class_prior: float = 1,
    cloud: Posterior | None = None,
    nearby: NaiveBayes | None = None,
    domain: bool = True,
    point_name: str = "Truth",
    size: float | None = None,
) -> Chart:
    """U₀. `cloud` adds posterior draws at N = `size`, and `nearby` an outline of its zero set."""
    model, in_space = view.linked, len(view.pair) == 2
    pieces = view.pieces()
    kind = min(max(len(model.links) - 1, 0), 2)
    traces: list[Trace] = []
    marks: list[Trace] = []
    if kind == 2:
        swap = TRUE_POINT | {"color": ADJUSTED, "size": 5}
        traces.append(_points(view, pieces[1], "Classes swapped", marker=swap))
        note = "<b>The truth with its classes swapped</b>"
        marks.append(_mark(view, pieces[1], note, bgcolor=ADJUSTED))
    elif in_space:
        traces += _surfaces(view, pieces, is_veiled=cloud is not None)
    else:
        traces += _regions(view, pieces)
    if domain and in_space:
        traces.append(_lines(view, _walls(view), "Domain", FAINT, 1) | IN_CAPTION)
    if nearby is not None:
        target = zero_set(nearby.marginal(view.links), view.shown)
        traces.append(_lines(view, _outlines(view, target), "Target’s U₀", GREY, 2.5))
    named = [(piece.name, view.place(piece.s, piece.u)) for piece in pieces]
    cases = view.landmarks(class_prior) if cloud is None else []
    marks += [_badge(view, case) for case in cases]
    if cloud is not None:
        named.append(("posterior draw", view.place(cloud.s, cloud.u.T)))
        dots = {"color": COMPUTED, "size": 2 if in_space else 4, "opacity": 0.6}
        style = {"mode": "markers", "marker": dots, "name": "Posterior", "hoverinfo": "skip"}
        traces.append(view.trace(named[-1][1], **style, **IN_CAPTION))
    diamond = TRUE_POINT | {"size": 5 if in_space else 11}
    traces.append(_points(view, true_point(model), point_name, marker=diamond))
    marks.append(_mark(view, true_point(model), f"<b>{point_name}</b>", bgcolor=TRUTH))

    axes = ["s", *(indexed("u", i) for i in view.pair)]
    shape = _SHAPES[kind] if in_space else "the whole domain of (s, u)"
    alt = f"The best-fitting parameters, projected on ({', '.join(axes)}), form {shape}."
    points = np.hstack([place.reshape(len(axes), -1) for _, place in named])
    columns = {
        "piece": [name for name, place in named for _ in place[0].flat],
        **dict(zip(axes, points)),
    }
    title = "The best fits: the zero set U₀" if cloud is None else "The posterior over U₀"
    title += f" at N = {magnitude(size)}" if size else ""
    key = [f"<b>{case.point.name}</b> {place}" for case, place in zip(cases, _CASES)]
    return Chart(
        "zero-set",
        title,
        alt,
        traces,
        _layout(axes, marks),
        columns,
        key=key,
        full_title=title.replace("over U₀", "over the zero set U₀").replace(
            "best fits", "parameters that fit best"
        ),
        given=model_given(view.truth, view.links, class_prior, point_name.lower()),
        notes=["U₀ holds all parameters that fit best, and uᵢ = (aᵢ − bᵢ)/2."]
        + ["Each dot is a draw from the posterior."] * (cloud is not None),
    )


def thinned(cloud: Posterior) -> Posterior:
    """Two draws of every three, which look much the same while they move."""
    kept = np.arange(len(cloud.t)) % 3 > 0
    return replace(cloud, a=cloud.a[kept], b=cloud.b[kept], t=cloud.t[kept])


def _surfaces(view: Projection, pieces: list[Piece], is_veiled: bool) -> list[Trace]:
    """Each piece in its own colour, with a rim. They are veiled to let a cloud show through."""
    traces: list[Trace] = []
    for piece, (name, colour) in zip(pieces, _looks(view, pieces)):
        opacity = _OPACITY_UNDER_CLOUD if is_veiled else _PLANE_OPACITY if colour == PLANES else 1
        entry = {"name": name, "showlegend": name not in [trace["name"] for trace in traces]}
        hover = _hover(view, piece, f"<b>{name if len(pieces) == 2 else _title(piece)}</b>")
        traces.append(surface(view.place(piece.s, piece.u), colour, opacity, **entry, **hover))
    rims = _lines(view, _outlines(view, pieces), "Rim", ADJUSTED if is_veiled else ADJUSTED_DARK, 3)
    return [*traces, rims | {"showlegend": False}]


def _looks(view: Projection, pieces: list[Piece]) -> list[tuple[str, str]]:
    """Names and colours, which stay as they are when the truth moves within U₀."""
    if len(pieces) > 2:
        return [("Planes", PLANES), ("Planes", PLANES), *zip(map(_title, pieces[2:]), LEAVES)]
    first = view.linked.links[0]
    u = indexed("u", view.links[first])
    sides = [int(piece.u[first].max() > 0) for piece in pieces]
    return [(f"Sheet with {u} {('&lt;', '&gt;')[side]} 0", SHEETS[side]) for side in sides]


def _title(piece: Piece) -> str:
    return piece.name[0].upper() + piece.name[1:]


def _regions(view: Projection, pieces: list[Piece]) -> list[Trace]:
    """With one link the chart is flat. Unseen markers answer the pointer."""
    fill = {"fill": "toself", "fillcolor": translucent(ADJUSTED, 0.25), "name": "U₀"}
    outline = _lines(view, _outlines(view, pieces), "U₀", ADJUSTED, 3) | fill
    unseen = {"marker": {"color": ADJUSTED, "opacity": 0}, "showlegend": False}
    return [outline, *(_points(view, piece, _title(piece), **unseen) for piece in pieces)]


def _badge(view: Projection, case: Landmark) -> Trace:
    name, share = case.point.name, f"λ = {ratio(case.coefficient)}, m = {case.multiplicity}"
    heading = f"<b>{name}: {case.place}</b><br>Its neighbourhood alone gives {share} (exact)"
    label: Trace = {
        "text": f"<b>{name}</b>",
        "font": {"color": "white", "size": 11},
        "borderpad": 1,
    }
    here, truth = (view.place(point.s, point.u) for point in (case.point, true_point(view.linked)))
    if np.linalg.norm(here - truth) < _BADGE_ROOM:
        label["yshift"] = 17
    return _mark(view, case.point, heading, bgcolor=INK, bordercolor="white", **label)


def _mark(view: Projection, point: Piece, heading: str, **style: Any) -> Trace:
    """A label on a point, or else a diamond. It stays in front of the surfaces, with its hover."""
    diamond = {"text": " ", "width": 9, "height": 9, "borderpad": 0, "textangle": 45}
    lines, values = _description(view, point)
    for column, value in enumerate(values[0]):
        lines = [line.replace(_column(column), f"{value:.3f}") for line in lines]
    return (
        dict(zip("xyz", view.place(point.s, point.u).flat))
        | {"hovertext": "<br>".join([heading, *lines]), "showarrow": False, "bordercolor": INK}
        | (style if "text" in style else diamond | style)
    )


def _points(view: Projection, piece: Piece, name: str, **style: Any) -> Trace:
    settings = {"mode": "markers", "name": name, **_hover(view, piece, f"<b>{name}</b>"), **style}
    return view.trace(view.place(piece.s, piece.u), **settings)


def _hover(view: Projection, piece: Piece, heading: str) -> Trace:
    lines, values = _description(view, piece)
    text = "<br>".join([heading, *lines]) + "<extra></extra>"
    return {"customdata": values, "hovertemplate": text}


def _description(view: Projection, piece: Piece) -> tuple[list[str], Floats]:
    """Lines that give t, a and b, and each point's values for them.

    A feature that the projection does not pin down is marked free.
    """
    means = view.linked.x
    a, b, t = piece.parameters(means)
    values, lines = [t], [f"t = {_column(0)}"]
    spread = np.ptp(view.place(piece.s, piece.u).reshape(len(view.pair) + 1, -1), axis=1)
    collapsed = np.count_nonzero(spread) == 1 and min(piece.s.shape) > 1
    for place, feature in enumerate(view.links):
        name_a, name_b = indexed("a", feature), indexed("b", feature)
        if place in piece.free:
            loose, fixed = (name_a, name_b) if t.flat[0] == 0 else (name_b, name_a)
            lines.append(f"{loose} free, {fixed} = {means[place]:.3f}")
        elif not piece.u[place].any():
            lines.append(f"{name_a} = {name_b} = {means[place]:.3f}")
        elif collapsed and place not in view.shown:
            lines.append(f"{name_a}, {name_b} free along the sheet")
        else:
            first, second = _column(len(values)), _column(len(values) + 1)
            lines.append(f"{name_a} = {first}, {name_b} = {second}")
            values += [a[place], b[place]]
    return lines, np.array(values).reshape(len(values), -1).T.clip(0, 1)


def _column(place: int) -> str:
    return f"%{{customdata[{place}]:.3f}}"


def _walls(view: Projection) -> list[Floats]:
    """The domain as a mesh: a rectangle at several s, and the four edges that join them."""
    means = view.linked.x[list(view.shown)]

    def corners(s: Floats) -> Floats:
        first, second = (u_range(x, s) for x in means)
        order = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
        return np.array([[s, first[i], second[j]] for i, j in order])

    return [*corners(s_grid(means))[:4], *corners(np.linspace(-1, 1, 5)).T]


def _outlines(view: Projection, pieces: list[Piece]) -> list[Floats]:
    return [_rim(view.place(piece.s, piece.u)) for piece in pieces]


def _rim(grid: Floats) -> Floats:
    return np.hstack([grid[:, 0], grid[:, :, -1], grid[:, -1, ::-1], grid[:, ::-1, 0]])


def _lines(view: Projection, paths: list[Floats], name: str, colour: str, width: float) -> Trace:
    line = {"color": colour, "width": width}
    return view.trace(segments(paths), mode="lines", line=line, name=name, hoverinfo="skip")


def _layout(axes: list[str], marks: list[Trace]) -> dict[str, Any]:
    s_axis = {"title": {"text": "s = 2t − 1"}, "range": [-1.01, 1.01], "tickvals": [-1, 0, 1]}
    u_axes = [
        {"title": {"text": name}, "range": [-0.505, 0.505], "tickvals": [-0.4, 0, 0.4]}
        for name in axes[1:]
    ]
    if len(axes) == 2:
        return {"xaxis": s_axis | {"range": [-1.04, 1.04]}, "yaxis": u_axes[0], "showlegend": True}
    scene = scene_layout([s_axis, *u_axes], (0.9, -2, 0.75), shape=(1.6, 1, 1), annotations=marks)
    return scene | {"showlegend": True}
