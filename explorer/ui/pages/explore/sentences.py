"""What happens at the chosen N, in a sentence under the charts."""

import math
from collections.abc import Sequence

from explorer.figures.glossary import explained
from explorer.figures.notation import (
    counted,
    estimate,
    estimate_range,
    magnitude,
    ratio,
)
from explorer.figures.tables import (
    estimate_tag,
    unbroken,
)
from explorer.integral.plateau import Plateau, plateau
from explorer.integral.record import Evidence
from explorer.naive_bayes.approach import levels
from explorer.naive_bayes.theory.penalty import Penalty
from explorer.samples.estimators import Estimators
from explorer.samples.path import SampledEvidence
from explorer.ui.pages.explore.state import State


def sentence(state: State, computed: Evidence, paths: Sequence[SampledEvidence] = ()) -> str:
    """Both answers, as HTML: the theorem's limit, and what happens at the chosen N."""
    place, penalty = abs(computed.sizes - state.size).argmin(), state.penalty
    if paths:
        limit = f"<b>{_limit(penalty)}</b> " if penalty else ""
        return explained(limit + _on_samples(paths, state.size, state.view))
    at = _at(computed.sizes[place])
    value = _estimated(
        computed.effective_penalty[place], computed.penalty_error[place], computed.converged[place]
    )
    if penalty is None:
        return explained(f"At {at} the [[effective penalty]] is {value}")
    known = levels(state.truth.n, penalty.linked, state.prior)
    known = {name: level for name, level in known.items() if level != penalty.coefficient}
    found = plateau(
        computed, computed.sizes[place], known | {penalty.singularity: penalty.coefficient}
    )
    turn = "At" if found and found.level == penalty.coefficient else "But at"
    now = _acts_like(found, penalty, state.size) if found else "is in transition"
    return explained(
        f"<b>{_limit(penalty)}</b> {turn} {at} it {now}: the [[effective penalty]] is {value}"
    )


def estimate_sentence(state: State, exact: Estimators, samples: Sequence[Estimators]) -> str:
    """What a perfect sampler would report at the chosen N, and what that number really is."""
    place = abs(exact.sizes - state.size).argmin()
    size = exact.sizes[place]
    value = _estimated(exact.estimate[place], exact.estimate_error[place], exact.converged[place])
    smaller = unbroken(f"[[β]]<i>N</i> = {magnitude(exact.beta[place] * size)}")
    text = (
        f"At {_at(size)} the [[tempered estimate|estimate]] is {value}. "
        f"<b>It measures the [[effective penalty]] at {smaller}</b>"
    )
    if state.penalty:
        text += f", while {unbroken(f'[[λ]] = {ratio(state.penalty.coefficient)}')}"
    if samples:
        own = abs(samples[0].sizes - size).argmin()
        values = _range([(sample.estimate[own], sample.estimate_error[own]) for sample in samples])
        text += f". On {_samples(len(samples))} it is {values}"
        if not all(sample.converged[own] for sample in samples):
            text += f" {estimate_tag(False)}"
    return explained(f"{text}.")


def wbic_sentence(exact: Estimators, size: float) -> str:
    place = abs(exact.sizes - size).argmin()
    at, wbic = _at(exact.sizes[place]), estimate(exact.wbic[place], exact.wbic_error[place])
    energy = _estimated(
        exact.free_energy[place], exact.standard_error[place], exact.converged[place]
    )
    return explained(f"At {at}, [[WBIC]] is {unbroken(wbic)} and the [[free energy]] {energy}")


def _on_samples(paths: Sequence[SampledEvidence], size: float, view: str) -> str:
    """The range of what this view shows. That of ln I itself would say nothing."""
    place, found = abs(paths[0].sizes - size).argmin(), []
    for path in paths:
        name, values, errors = {
            "excess": ("ln <i>I</i> − ln [[L₀]]", path.excess + path.misfit, path.standard_error),
            "slope": ("the mean fall", *path.fall()),
        }.get(view, ("[[BIC]]’s error", path.excess - path.bic, path.standard_error))
        found.append((values[place], errors[place]))
    kind = estimate_tag(all(path.converged[place] for path in paths))
    where = f"On {_samples(len(paths))} of {_at(paths[0].sizes[place])}"
    return f"{where}, {name} is {_range(found)} {kind}"


def _limit(penalty: Penalty) -> str:
    bic = f"not BIC’s {ratio(penalty.bic_coefficient)}"
    if penalty.coefficient == penalty.bic_coefficient:
        bic = "as in BIC"
    return f"For large <i>N</i> the [[penalty]] is [[λ]] = {ratio(penalty.coefficient)}, {bic}."


def _at(size: float) -> str:
    return unbroken(f"<i>N</i> = {magnitude(size)}")


def _estimated(value: float, error: float, converged: object) -> str:
    return unbroken(f"{estimate(value, error)} {estimate_tag(converged)}")


def _samples(count: int) -> str:
    return f"[[sample|{counted(count, 'sample')}]]"


def _range(estimates: Sequence[tuple[float, float]]) -> str:
    return unbroken(estimate_range(*zip(*estimates)))


def _acts_like(found: Plateau, penalty: Penalty, size: float) -> str:
    like = f"[[acts like]] {float(found.level)}"
    if found.level != penalty.coefficient:
        name = (
            "a [[regular]] point" if found.singularity == "regular" else f"[[{found.singularity}]]"
        )
        like += f", as {name} does"
    if found.until is not None and found.until < 2 * size:
        like += ", though not for much longer"
    elif found.until is not None:
        end = 10 ** (round(2 * math.log10(found.until)) / 2)
        like += f", until <i>N</i> ≈ {magnitude(end, 1)}"
    elif found.level != penalty.coefficient:
        like += ", until beyond <i>N</i> = 10¹²"
    return like
