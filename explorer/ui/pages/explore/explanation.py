"""The Explore page in words: what it shows, and which case applies and why."""

from explorer.figures.diagrams import nested_sets
from explorer.figures.glossary import explained
from explorer.figures.notation import (
    SCORE_NAMES,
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
from explorer.naive_bayes.theory.penalty import Penalty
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
