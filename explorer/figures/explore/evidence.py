"""The computed marginal likelihood against N, beside the formulas for it and any pinned curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import Chart
from explorer.figures.curves import Curve, chart_against_size
from explorer.figures.explore.samples import sample_curves
from explorer.figures.given import model_given
from explorer.figures.notation import SCORE_NAMES, estimate, magnitude, ratio
from explorer.integral.record import MAX_SIZE, Evidence
from explorer.naive_bayes.theory.penalty import Penalty
from explorer.samples.path import SLOPE_DECADES, SampledEvidence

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
# A sample's excess is measured from the truth's fit. For counts N·Y that is the best fit.
_OF_SAMPLES = (
    "Marginal likelihood minus true fit",
    "The log marginal likelihood less the truth’s log-likelihood, against N",
    "ln I − ln L₀",
)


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
    samples: Sequence[SampledEvidence] | None = None,
) -> Chart:
    """One of VIEWS for a model of this dimension. Without a penalty, BIC is the only score.

    `label` says how the computed curve differs from the `pinned` ones. With `samples`, even an
    empty list of them, the constant is left out: it holds only for counts N·Y.
    """
    sizes = computed.sizes
    name = "Computed" + (label and f": {label}")
    scores = _scores(
        sizes, penalty, constant if samples is None else None, dimension, view == "slope"
    )
    if view == "residual":
        errors = computed.standard_error
        curves = [replace(s, values=computed.excess - s.values, errors=errors) for s in scores]
    else:
        fit = sizes * computed.fit * (view == "raw")
        curves = [Curve(name, "computed", *_plotted(computed, dimension, view), None, bool(label))]
        curves += [replace(score, values=score.values + fit) for score in scores]
    for pin in pinned:
        own = _plotted(pin.computed, pin.dimension, view)
        own_name = f"{'BIC, pinned' if view == 'residual' else 'Pinned'}: {pin.label}"
        curves.append(
            Curve(own_name, f"pin {pin.place}", *own, pin.computed.sizes, in_caption=True)
        )
    curves += sample_curves(samples or (), penalty, view)

    is_about_truth = samples is not None and view == "excess"
    title, full_title, axis = (
        _OF_SAMPLES if is_about_truth else (_TITLES[view], _FULL_TITLES[view], _LABELS[view])
    )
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
        title + " (draft)" * draft,
        alt,
        sizes,
        curves,
        axis,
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
            given.append(" ".join(_given(pin.computed, f"truth of the pin “{pin.label}”")))
    meaning = "I is the marginal likelihood of counts that are exactly N·Y"
    if is_about_truth:
        meaning += ", and L₀ the likelihood at the model’s point nearest the truth"
    elif view == "excess":
        meaning += ", and N·f_Y their best fit"
    meaning += ". The scores are asymptotic."
    if samples and view == "slope":
        meaning += f" A sample’s fall is its mean over {SLOPE_DECADES} decades of N."
    return replace(
        drawn,
        quantity="effective penalty" if view == "slope" else drawn.quantity,
        full_title=full_title + " (draft)" * draft,
        given=given,
        notes=[meaning, *drawn.notes],
    )


def _given(curve: Evidence, name: str = "truth") -> list[str]:
    return model_given(curve.truth, curve.links, curve.class_prior, name) if curve.truth else []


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
