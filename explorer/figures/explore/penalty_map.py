"""The effective penalty over the distance to a singular point and N."""

from fractions import Fraction

import numpy as np

from explorer.figures.chart import IN_CAPTION, Chart, Trace
from explorer.figures.curves import size_axis
from explorer.figures.given import model_given
from explorer.figures.notation import estimate, magnitude, power_of_ten, ratio
from explorer.figures.palette import SEQUENTIAL, TRUE_POINT
from explorer.integral.record import MAX_SIZE, SIZES
from explorer.integral.sweep import PenaltyMap
from explorer.naive_bayes.approach import DECADES, Path
from explorer.naive_bayes.theory.theorems import Singularity

_TARGETS = {"type1": "a type 1 point", "type2": "a type 2 point", "t0": "an empty class"}


def height_of(path: Path, left: float) -> float:
    """The map's vertical coordinate: log₁₀ of the share left, with the target below all others."""
    depth = DECADES[path.target]
    return max(float(np.log10(left)), -depth) if left else -depth * 13 / 12


def left_at(path: Path, height: float) -> float:
    """The inverse of `height_of`, to six digits, so that a whole decade is a round number."""
    return 0.0 if height < -DECADES[path.target] - 1e-6 else min(float(f"{10**height:.6g}"), 1.0)


def size_at(decades: float) -> float:
    """The N of the column at this horizontal coordinate, which is log₁₀ N."""
    return SIZES[np.abs(np.log10(SIZES) - decades).argmin()]


def penalty_map_chart(
    computed: PenaltyMap, levels: dict[Singularity, Fraction], left: float, size: float | None
) -> Chart:
    """The colour bar names the theorem's `levels`, if its assumptions hold along the path."""
    path = computed.path
    heights = [height_of(path, share) for share in computed.left]
    distances = computed.left * path.length
    text = [
        [
            f"distance {magnitude(distance)}, N = {magnitude(n)}<br>"
            f"effective penalty {estimate(slope, error)}"
            if np.isfinite(slope)
            else ""
            for n, slope, error in zip(SIZES, slopes, errors)
        ]
        for distance, slopes, errors in zip(distances, computed.effective_penalty, computed.error)
    ]
    low, high = float(min(levels.values())), float(max(levels.values()))
    margin = max((high - low) / 3, 0.5)
    # Shrinking can only fill an empty cell, so any point on the way speaks for all of it.
    applies = path.at(0.5).empty_cell() is None
    named: Trace = {
        "tickvals": [float(level) for level in levels.values()],
        "ticktext": [f"{ratio(level)}: {name}" for name, level in levels.items()],
    }
    heatmap: Trace = {
        "type": "heatmap",
        "x": np.log10(SIZES),
        "y": heights,
        "z": computed.effective_penalty,
        "text": text,
        "zmin": low - margin if applies else 0,
        "zmax": high + margin,
        "colorscale": SEQUENTIAL,
        "hoverongaps": False,
        "hovertemplate": "%{text}<extra></extra>",
        "colorbar": {"ticks": "outside", "thickness": 14, "outlinewidth": 0}
        | (named if applies else {}),
    }
    traces = [heatmap]
    if size:
        here: Trace = {"x": [np.log10(size)], "y": [height_of(path, left)], "mode": "markers"}
        here["name"] = f"Distance {magnitude(left * path.length)}, N = {magnitude(size)}"
        traces.append(
            here | {"marker": TRUE_POINT | {"size": 14}, "hoverinfo": "skip"} | IN_CAPTION
        )

    top, depth = np.log10(path.length), DECADES[path.target]
    powers = range(int(np.floor(top)), int(np.floor(top - depth)), -1)
    distance_axis = {
        "title": {"text": f"distance {'t' if path.target == 't0' else '|a − b|'} to the target"},
        "range": [-depth * 27 / 24, depth / 48],
        "tickvals": [*(power - top for power in powers), heights[-1]],
        "ticktext": [*map(power_of_ten, powers), "0"],
        "zeroline": False,
    }
    # Plotly finds the cell under the pointer only to 10⁻⁹ of the mean cell width. On a log axis
    # that is about 70, which is several cells at small N. So the axis is linear in log₁₀ N.
    across = size_axis(10**-0.25, MAX_SIZE * 10**0.25)
    across |= {"type": "linear", "tickvals": np.log10(across["tickvals"]), "zeroline": False}
    layout = {"xaxis": across, "yaxis": distance_axis, "showlegend": False}
    columns = {
        "distance": np.repeat(distances, len(SIZES)),
        "N": np.tile(SIZES, len(distances)),
        "effective penalty": computed.effective_penalty.ravel(),
        "standard error": computed.error.ravel(),
    }
    alt = "A map of the effective penalty. " + (
        "The nearer the truth is to the target, the larger N must be before it leaves the "
        f"target's level. Levels run from {low:g} to {high:g}."
        if applies
        else "A pattern is impossible, so the theorems give no levels."
    )
    return Chart(
        "penalty-map",
        "Effective penalty on the way (estimated)",
        alt,
        traces,
        layout,
        columns,
        full_title=f"The effective penalty on the way to {_TARGETS[path.target]}",
        given=model_given(path.start, path.links, computed.class_prior, "start"),
        notes=[
            "The top row is that start, and the bottom row the target.",
            "Colour is the estimated −d(ln I − N·f_Y)/d ln N"
            + ", on a bar that marks the exact λ of each kind of point." * applies
            + "." * (not applies),
        ],
    )
