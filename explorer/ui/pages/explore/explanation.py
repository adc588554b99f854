"""The Explore page in words: what it shows, which case applies and why, and what happens at N."""

import math
from collections.abc import Sequence

from explorer.figures.diagrams import nested_sets
from explorer.figures.glossary import explained
from explorer.figures.notation import (
    SCORE_NAMES,
    counted,
    estimate,
    estimate_range,
    feature_list,
    log_log_term,
    magnitude,
    ratio,
    score_terms,
    signed,
)
from explorer.figures.tables import (
    PAPER_LINK,
    heading,
    line_key,
    note,
    table,
    tag,
    unbroken,
    value_list,
)
from explorer.integral.plateau import Plateau, plateau
from explorer.integral.record import Evidence
from explorer.naive_bayes.approach import levels
from explorer.naive_bayes.penalty import Penalty
from explorer.samples.estimators import Estimators
from explorer.samples.path import SampledEvidence
from explorer.ui.pages.explore.state import State
from explorer.ui.widgets.controls import button_html

_FIT = "<i>N·f<sub>Y</sub></i>"


def introduction() -> str:
    """What the app shows, for someone who has just arrived."""
    return explained(
        '<p class="nb-introduction">Picture a hidden disease (the [[class]]) seen only through '
        "three yes/no tests (the [[feature|features]]): how well does that model explain the "
        "patients’ results? This app computes the answer, the [[marginal likelihood]], and shows "
        "when its usual shortcut, the [[BIC|Bayesian information criterion (BIC)]], gets it wrong, "
        f"as Rusakov and Geiger proved in {PAPER_LINK} (JMLR 6, 2005).</p>"
    )


def sentence(state: State, computed: Evidence, paths: Sequence[SampledEvidence] = ()) -> str:
    """Both answers, as HTML: the theorem's limit, and what happens at the chosen N."""
    place, penalty = abs(computed.sizes - state.size).argmin(), state.penalty
    if paths:
        limit = f"<b>{_limit(penalty)}</b> " if penalty else ""
        return explained(limit + _on_samples(paths, state.size, state.view))
    at = _at(computed.sizes[place])
    value = _estimated(computed.effective_penalty[place], computed.penalty_error[place])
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
    size, value = exact.sizes[place], _estimated(exact.estimate[place], exact.estimate_error[place])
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
    return explained(f"{text}.")


def wbic_sentence(exact: Estimators, size: float) -> str:
    place = abs(exact.sizes - size).argmin()
    at, wbic = _at(exact.sizes[place]), estimate(exact.wbic[place], exact.wbic_error[place])
    energy = _estimated(exact.free_energy[place], exact.standard_error[place])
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
    kind = tag("estimated" if all(path.converged[place] for path in paths) else "not converged")
    where = f"On {_samples(len(paths))} of {_at(paths[0].sizes[place])}"
    return f"{where}, {name} is {_range(found)} {kind}"


def _limit(penalty: Penalty) -> str:
    bic = f"not BIC’s {ratio(penalty.bic_coefficient)}"
    if penalty.coefficient == penalty.bic_coefficient:
        bic = "as in BIC"
    return f"For large <i>N</i> the [[penalty]] is [[λ]] = {ratio(penalty.coefficient)}, {bic}."


def _at(size: float) -> str:
    return unbroken(f"<i>N</i> = {magnitude(size)}")


def _estimated(value: float, error: float) -> str:
    return unbroken(f"{estimate(value, error)} {tag('estimated')}")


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


def penalty_html(state: State, constant: float | None, pending: bool) -> str:
    """The case in plain words, with its formulas folded away.

    While `pending`, a missing constant has only not been computed yet.
    """
    penalty = state.penalty
    if penalty is None:
        formulas = "<p>No formula for [[λ]] is known to hold on this border of the model.</p>"
        text = heading("An [[impossible pattern]]: the theorems do not apply") + (
            f"<p>The pattern {state.truth.empty_cell()} has probability 0, and the "
            "[[theorem|theorems]] need every pattern to be possible. The marginal likelihood "
            "still exists, and is computed as before.</p>"
        )
    else:
        source = f"<small>[[theorem|Theorem {penalty.case}]]</small>"
        text = heading(f"{_finding(penalty)} {source}") + f"<p>{_reason(penalty)}</p>"
        formulas = _formulas(penalty, constant, pending)
    picture = nested_sets(penalty.singularity if penalty else None) if state.fitted else ""
    if state.links:
        picture += note("<i>Y</i> of the linked features")
    show = button_html("table", "Table Y", "Table Y: show or hide", pressed=state.table)
    return explained(
        f'<div class="nb-case">{text}<details class="nb-extra">'
        '<summary class="nb-button">Formulas</summary>'
        f'<div class="nb-row"><div>{formulas}</div><figure>{picture}</figure></div></details>'
        f'<span class="nb-extra">{show}</span></div>' + (_statistics(state) if state.table else "")
    )


def _finding(penalty: Penalty) -> str:
    if penalty.linked == 0:
        return "No hidden class: BIC’s penalty is right"
    if penalty.linked == 1:
        return "No class can be seen: BIC charges too much"
    if penalty.singularity == "regular":
        return "A [[regular]] point: BIC is right only once <i>N</i> is large enough"
    return f"A [[{penalty.singularity}]] [[singularity]]: BIC charges too much"


def _reason(penalty: Penalty) -> str:
    truth, d = penalty.truth, penalty.dimension
    shared = feature_list(i for i in penalty.links if i in truth.links)
    among = "features" if penalty.linked == truth.n else "of the model’s [[link|linked]] features"
    total = f"[[d]] = {d} parameters" if d > 1 else "[[d]] = 1 parameter"
    if penalty.linked == 0:
        return (
            "The fitted model has no [[link|links]], so each feature is an independent coin, and "
            f"the data pin down its {total}."
        )
    if penalty.linked == 1:
        return (
            "One [[link]] cannot reveal a class. The data pin down only each feature’s mean: "
            f"{truth.n} of the {total}. The other two, [[s]] and [[u|<i>u</i>]], cost nothing."
        )
    if penalty.singularity == "regular":
        return (
            f"Three or more {among} ({shared}) depend on the class, so enough data pin down all "
            f"{total}, and each costs ½ ln <i>N</i>. The weaker the third link, the more data "
            "that takes."
        )
    if penalty.singularity == "type 1":
        return (
            f"Only two {among} ({shared}) depend on the class, too few to reveal it: the data pin "
            f"down just {d - 2} combinations of the {total}. Each costs ½ ln <i>N</i>, so the "
            f"marginal likelihood pays for {d - 2} where BIC charges for {d}."
        )
    cause = f"Fewer than two {among} depend on the class, so they"
    if truth.t in (0, 1):
        cause = f"With [[t]] = {truth.t:g} one class is empty, so the features"
    return f"{cause} are independent. {_type_2_cost(penalty, total)}"


def _type_2_cost(penalty: Penalty, total: str) -> str:
    if penalty.class_prior == 1:
        cost = (
            "An empty class fits whatever its parameters are, so just "
            f"{penalty.truth.n + 1} of the {total} cost ½ ln <i>N</i> each."
        )
    else:
        side = 2 * penalty.class_prior - penalty.linked
        empty, alike = "an empty class ([[s]] = ±1)", "two equal classes ([[u|<i>u</i>]] = 0)"
        where = empty if side < 0 else alike if side else f"both {empty} and {alike}"
        cost = (
            f"With [[α]] = {penalty.class_prior:g} the [[posterior]] gathers on {where}, and "
            f"λ = <i>n</i>/2 + min(α/2, {penalty.linked}/4) replaces the theorem’s."
        )
    if penalty.multiplicity > 1:
        gain = unbroken(log_log_term(penalty.multiplicity))
        cost += f" Pieces of [[U₀]] cross, so the score has a term {gain}"
        cost += f" ([[m]] = {penalty.multiplicity})."
    return cost


def _formulas(penalty: Penalty, constant: float | None, pending: bool) -> str:
    terms = score_terms(penalty.coefficient, penalty.multiplicity)
    if constant is not None:
        complete = f"{_FIT} {terms} {signed(constant, plus=True)[0]} {abs(constant):.2f}"
    else:
        complete = "computing…" if pending else "no constant is derived for this case"
    fit = f"[[f_Y]] = {signed(penalty.truth.fit(penalty.links), 4)} {tag('exact')}"
    rows = [
        [
            line_key("bic") + "[[BIC]]",
            f"{_FIT} {score_terms(penalty.bic_coefficient)}",
            f"[[d]] = {penalty.dimension}, best fit {fit}",
        ],
        [
            line_key("adjusted") + f"[[singularity-adjusted|{SCORE_NAMES['adjusted']}]]",
            f"{_FIT} {terms}",
            f"[[λ]] = {ratio(penalty.coefficient)}, [[m]] = {penalty.multiplicity} {tag('exact')}",
        ],
        [
            line_key("refined") + f"[[constant|{SCORE_NAMES['refined']}]]",
            complete,
            tag("asymptotic") if constant is not None else "",
        ],
    ]
    header = ["[[score|Score]]", "Its stand-in for [[marginal likelihood|ln <i>I</i>]]", "With"]
    return table(header, rows, "Scores that approximate ln I")


def _statistics(state: State) -> str:
    n = state.truth.n
    cells = (
        f"<code>{pattern:0{n}b}</code> {magnitude(share, 4)}"
        for pattern, share in enumerate(state.truth.table())
    )
    return (
        f"<p>[[Y]] holds the probability of each pattern of results {tag('exact')}. The "
        "singularity belongs to <i>Y</i>: every point of [[U₀]] gives the linked features the "
        "same table.</p>"
    ) + value_list(cells, "Table Y")
