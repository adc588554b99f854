"""The computed marginal likelihood against N, beside the formulas for it and any pinned curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import Chart
from explorer.figures.curves import Curve, chart_against_size
from explorer.figures.given import model_given
from explorer.figures.notation import SCORE_NAMES, estimate, magnitude, ratio
from explorer.integral.record import MAX_SIZE, Evidence
from explorer.naive_bayes.penalty import Penalty

VIEWS = {"excess": "Excess", "raw": "ln I", "slope": "Penalty", "residual": "Error"}
_TITLES = {
    "excess": "Marginal likelihood minus best fit",
    "raw": "Marginal likelihood",
    "slope": "Effective penalty",
    "residual": "How far each score is off",
}
_FULL_TITLES = {
    "excess": "The log marginal likelihood less the best fit, against N",
    "raw": "The log marginal likelihood against N",
    "slope": "The effective penalty: how fast ln I falls behind the best fit",
    "residual": "How far each score is from the log marginal likelihood",
}
_LABELS = {
    "excess": "excess: ln I − N·f<sub>Y</sub>",
    "raw": "ln I (symmetric log scale)",
    "slope": "fall per unit of ln N",
    "residual": "error: ln I − score",
}


@dataclass(frozen=True)
class Pinned:
    """A curve to compare with, in the style of its `place` among the pins."""

    place: int
    label: str
    computed: Evidence
    dimension: int


def evidence_chart(
    computed: Evidence,
    penalty: Penalty | None,
    constant: float | None,
    dimension: int,
    view: str,
    chosen: float | None,
    draft: bool = False,
    pinned: Sequence[Pinned] = (),
    label: str = "",
) -> Chart:
    """One of VIEWS for a model of this dimension. Without a penalty, BIC is the only score.

    `label` says how the computed curve differs from the `pinned` ones.
    """
    sizes = computed.sizes
    name = "Computed" + (label and f": {label}")
    scores = _scores(sizes, penalty, constant, dimension, view == "slope")
    if view == "residual":
        errors = computed.standard_error
        curves = [replace(s, values=computed.excess - s.values, errors=errors) for s in scores]
    else:
        fit = sizes * computed.fit * (view == "raw")
        curves = [Curve(name, "computed", *_plotted(computed, dimension, view), None, bool(label))]
        curves += [replace(score, values=score.values + fit) for score in scores]
    for pin in pinned:
        own = _plotted(pin.computed, pin.dimension, view)
        title = f"{'BIC, pinned' if view == 'residual' else 'Pinned'}: {pin.label}"
        curves.append(Curve(title, f"pin {pin.place}", *own, pin.computed.sizes, in_caption=True))

    most = max([dimension, *(pin.dimension for pin in pinned)])
    deepest = most / 2 * np.log(MAX_SIZE)
    limits = {
        "excess": (-1.05 * deepest, 0.1 * deepest),
        "raw": (-10 * MAX_SIZE, 100.0),
        "slope": (0.0, 0.6 * most + 0.5),
        "residual": (-deepest / 4, deepest / 2),
    }
    alt = (
        f"At N = {magnitude(sizes[-1])} the effective penalty is {_last_penalty(computed)}, where "
        f"BIC charges {dimension / 2:g}."
    ) + "".join(f" Pinned, {pin.label}: {_last_penalty(pin.computed)}." for pin in pinned)
    drawn = chart_against_size(
        "marginal-likelihood",
        _TITLES[view] + " (draft)" * draft,
        alt,
        sizes,
        curves,
        _LABELS[view],
        limits[view],
        chosen,
        view == "raw",
    )
    given = _given(computed)
    if penalty is not None:
        given.append(
            f"Exact: λ = {ratio(penalty.coefficient)}, m = {penalty.multiplicity} "
            f"({penalty.singularity}), d/2 = {ratio(penalty.bic_coefficient)}."
        )
    for pin in pinned:
        if "…" in pin.label:  # it does not name all that differs
            given.append(f"Pinned as {pin.label} – {' '.join(_given(pin.computed))}")
    meaning = "I is the marginal likelihood of counts that are exactly N·Y"
    meaning += ", and N·f_Y their best fit" * (view == "excess") + ". The scores are asymptotic."
    return replace(
        drawn,
        quantity="effective penalty" if view == "slope" else drawn.quantity,
        full_title=_FULL_TITLES[view] + " (draft)" * draft,
        given=given,
        notes=[meaning, *drawn.notes],
    )


def _given(curve: Evidence) -> list[str]:
    return model_given(curve.truth, curve.links, curve.class_prior) if curve.truth else []


def _scores(
    sizes: Floats, penalty: Penalty | None, constant: float | None, dimension: int, as_penalty: bool
) -> list[Curve]:
    """Each score less N·f_Y, or else the effective penalty that it implies."""
    if as_penalty:
        values = {"bic": np.full_like(sizes, dimension / 2)}
        if penalty is not None:
            values["adjusted"] = penalty.adjusted_slope(sizes)
    else:
        values = {"bic": -dimension / 2 * np.log(sizes)}
        if penalty is not None:
            values["adjusted"] = penalty.adjusted(sizes)
            if constant is not None:
                values["refined"] = values["adjusted"] + constant
    return [Curve(SCORE_NAMES[style], style, own) for style, own in values.items()]


def _plotted(computed: Evidence, dimension: int, view: str) -> tuple[Floats, Floats]:
    """An integral's values and errors in this view. Its residual is that of BIC."""
    if view == "slope":
        return computed.effective_penalty, computed.penalty_error
    residual = computed.excess + dimension / 2 * np.log(computed.sizes)
    values = {"excess": computed.excess, "raw": computed.log_evidence, "residual": residual}
    return values[view], computed.standard_error


def _last_penalty(computed: Evidence) -> str:
    return estimate(computed.effective_penalty[-1], computed.penalty_error[-1])
