"""What the tempered posterior says of the free energy and of λ, beside their true values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from explorer.arrays import Floats
from explorer.figures.chart import IN_CAPTION, Chart, Trace
from explorer.figures.curves import Curve, chart_against_size
from explorer.figures.given import model_given
from explorer.figures.notation import estimate, magnitude, ratio
from explorer.figures.palette import TRUTH
from explorer.integral.record import MAX_SIZE
from explorer.naive_bayes.theory.penalty import penalty
from explorer.naive_bayes.theory.theorems import dimension
from explorer.samples.estimators import Estimators

_BETA = "The posterior is tempered at β = 1/ln N, and the counts are exactly N·Y."


def free_energy_chart(
    exact: Estimators, chosen: float | None, samples: Sequence[Estimators] = (), draft: bool = False
) -> Chart:
    curves = [
        Curve(name, style, values, errors, own.sizes, seed=own.seed)
        for own in (exact, *samples)
        for name, style, values, errors in (
            ("Free energy", "computed", own.free_energy, own.standard_error),
            ("WBIC", "tempered", own.wbic, own.wbic_error),
        )
    ]
    highest = dimension(exact.truth.n, len(exact.links)) / 2 * np.log(MAX_SIZE)
    alt = (
        f"At N = {magnitude(exact.sizes[-1])} WBIC is "
        f"{estimate(exact.wbic[-1], exact.wbic_error[-1])}, and the free energy "
        f"{estimate(exact.free_energy[-1], exact.standard_error[-1])}."
    )
    drawn = chart_against_size(
        "free-energy",
        "WBIC against the free energy" + " (draft)" * draft,
        alt,
        _axis_sizes(exact),
        curves,
        "free energy above −ln L₀",
        (-0.1 * highest, 1.05 * highest),
        chosen,
    )
    notes = [_BETA, "L₀ is the likelihood at the model’s point nearest the truth.", *drawn.notes]
    return replace(drawn, given=_given(exact), notes=notes)


def coefficient_chart(
    exact: Estimators, chosen: float | None, samples: Sequence[Estimators] = (), draft: bool = False
) -> Chart:
    """At the chosen N, an arrow leads from the estimate to the effective penalty that it equals."""
    sizes, d = exact.sizes, dimension(exact.truth.n, len(exact.links))
    curves = [
        Curve(
            "Estimate of λ", "tempered", own.estimate, own.estimate_error, own.sizes, seed=own.seed
        )
        for own in (exact, *samples)
    ]
    assert exact.effective_penalty is not None
    curves.append(
        Curve("Effective penalty", "computed", exact.effective_penalty, exact.penalty_error, sizes)
    )
    alt = (
        f"At N = {magnitude(sizes[-1])} the estimate of λ is "
        f"{estimate(exact.estimate[-1], exact.estimate_error[-1])}."
    )
    if not exact.truth.empty_cell():
        true = penalty(exact.truth, exact.links, exact.class_prior).coefficient
        curves.append(
            Curve(f"λ = {ratio(true)}", "adjusted", np.full_like(sizes, float(true)), None, sizes)
        )
        alt += f" The exact λ is {ratio(true)}."
    drawn = chart_against_size(
        "estimate-of-lambda",
        "The tempered estimate of λ" + " (draft)" * draft,
        alt,
        _axis_sizes(exact),
        curves,
        "fall per unit of ln N",
        (0.0, 0.6 * d + 0.5),
        chosen,
    )
    arrows = [_arrow(exact, place) for place in np.flatnonzero(sizes == chosen).tolist()]
    return replace(
        drawn,
        traces=drawn.traces + arrows,
        quantity="effective penalty",
        full_title="The tempered estimate of λ is the effective penalty at βN" + " (draft)" * draft,
        given=_given(exact),
        notes=[_BETA, *drawn.notes],
    )


def _arrow(exact: Estimators, place: int) -> Trace:
    size = exact.sizes[place]
    marker = {"symbol": ["circle", "arrow-left"], "size": [8, 11], "opacity": 1}
    return IN_CAPTION | {
        "name": "From N to βN",
        "x": [size, exact.beta[place] * size],
        "y": [exact.estimate[place]] * 2,
        "mode": "lines+markers",
        "line": {"color": TRUTH, "width": 2.5},
        "marker": marker | {"line": {"width": 0}},
        "hoverinfo": "skip",
    }


def _axis_sizes(exact: Estimators) -> Floats:
    """From the power of ten below the first size, for the ticks of the other charts."""
    return np.append(10 ** np.floor(np.log10(exact.sizes[0])), exact.sizes)


def _given(exact: Estimators) -> list[str]:
    return model_given(exact.truth, exact.links, exact.class_prior)
