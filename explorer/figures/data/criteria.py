"""The table that latent class software prints, with a column for each number of classes."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from explorer.data.classes.bootstrap import BootstrapTest
from explorer.data.classes.choice import ClassChoice, ClassScores
from explorer.figures.data.notation import degrees_of_freedom, in_full, p_value, percentage
from explorer.figures.data.verdict import kind_of
from explorer.figures.glossary import explained
from explorer.figures.tables import note, table, tag

Row = list[str]

_NONE, _PENDING = "–", "…"
_CRITERIA = {
    "[[AIC]]": "aic",
    "[[BIC]]": "bic",
    "[[sample-size-adjusted BIC|Sample-size-adjusted BIC]]": "adjusted_bic",
    "[[CAIC]]": "caic",
    "[[singular BIC|Singular BIC]]": "singular_bic",
}
_NOTES = (
    "<b>Signs.</b> The criteria are −2 ln <i>L</i> + a penalty, as poLCA and Mplus print them. For "
    "[[d]] parameters the penalty is 2<i>d</i> (AIC), <i>d</i> ln <i>N</i> (BIC), <i>d</i> "
    "ln((<i>N</i> + 2)/24) (adjusted) or <i>d</i> (ln <i>N</i> + 1) (CAIC). The chart halves and "
    "negates them, to set them beside ln <i>I</i>.",
    "<b>Entropy</b> is 1 − Σ(−<i>p</i> ln <i>p</i>)/(<i>N</i> ln <i>K</i>), summed over each "
    "case’s probability <i>p</i> of each class. At 1 every case’s class is certain. "
    "<i>G</i>² has no <i>p</i>-value where the table is sparse or has gaps, or the model is not "
    "identified.",
)


def criteria_html(choice: ClassChoice, tests: Sequence[BootstrapTest] = ()) -> str:
    """The best of each criterion is bold, once all of its values are known."""

    def row(name: str, kind: str, cells: Sequence[str]) -> Row:
        return [explained(name), *cells, *[_PENDING] * (choice.up_to - len(cells)), kind]

    def each(write: Callable[[ClassScores], Any]) -> list[str]:
        return [_NONE if (cell := write(model)) is None else str(cell) for model in choice.models]

    def ranked(values: Sequence[float], cells: Sequence[str]) -> list[str]:
        best = min(values) if len(values) == choice.up_to else None
        return [f"<b>{cell}</b>" if own == best else cell for own, cell in zip(values, cells)]

    found, estimated, asymptotic = tag("best found"), tag("estimated"), tag("asymptotic")
    integrals = choice.evidences
    logs = [
        in_full(own.log_evidence, own.standard_error)
        + f"<br>{tag('not converged')}" * (not own.converged)
        for own in integrals
    ]
    integrated = tag(kind_of(choice))
    chances = choice.verdict.probabilities if choice.verdict else ()
    rows = [
        _section("Larger is better", choice),
        row(
            "[[marginal likelihood|Log marginal likelihood]]",
            integrated,
            ranked([-own.log_evidence for own in integrals], logs),
        ),
        row(
            f"[[probability of K|Probability]], among 1 to {choice.up_to}",
            integrated,
            [escape(percentage(*own)) for own in zip(chances, choice.probability_errors)],
        ),
        row("[[log-likelihood|Log-likelihood]]", found, each(lambda m: in_full(m.log_likelihood))),
        _section("Smaller is better", choice),
    ]
    for name, field in _CRITERIA.items():
        values = [getattr(model, field) for model in choice.models]
        rows.append(row(name, asymptotic, ranked(values, list(map(in_full, values)))))
    rows += [
        _section("The fit", choice),
        row("[[d|Parameters]]", tag("exact"), each(lambda m: m.parameters)),
        row("[[entropy|Entropy]]", found, each(_entropy)),
        row("Smallest class", found, each(lambda m: f"{m.smallest_class:.1%}")),
        row("[[deviance|<i>G</i>²]]", found, each(lambda m: in_full(m.deviance))),
        row("Its degrees of freedom", tag("exact"), each(lambda m: degrees_of_freedom(m.freedom))),
        row("Its <i>p</i>-value", asymptotic, each(_deviance_p)),
        row("[[start|Starts]] that reached the best", "", each(_starts)),
    ]
    if tests:
        name = "[[bootstrap test|Bootstrap]] <i>p</i>, against one fewer"
        rows.append(row(name, estimated, [_NONE, *map(_bootstrap_p, tests)]))
    header = ["Classes", *map(str, range(1, choice.up_to + 1)), "Kind"]
    body = table(header, rows, "Criteria for each number of classes")
    notes = explained("".join(map(note, _NOTES)))
    return f'<div class="nb-numbers nb-criteria nb-extra">{body}</div>{notes}'


def _section(title: str, choice: ClassChoice) -> Row:
    return [f"<strong>{title}</strong>", *[""] * (choice.up_to + 1)]


def _entropy(model: ClassScores) -> str | None:
    return None if model.entropy is None else f"{model.entropy:z.3f}"


def _deviance_p(model: ClassScores) -> str | None:
    return None if model.p_value is None else escape(p_value(model.p_value))


def _starts(model: ClassScores) -> str | None:
    fit = model.fit
    return None if fit.kind == "exact" else f"{fit.starts_at_best:,} of {fit.starts:,}"


def _bootstrap_p(test: BootstrapTest) -> str:
    return (
        f"{test.p_value:.2f} ± {max(test.standard_error, 0.01):.2f}"
        f"<br><small>{test.exceeding} of {test.done} reach it</small>"
    )
