"""What the data rule out and what they leave open, in words with the glossary's marks.

A class too many can lie empty, so the evidence can rule out too few classes but hardly too many.
That is why the finding is "at least so many", and never the number with the highest evidence.
"""

from collections.abc import Sequence
from typing import Literal

from explorer.data.classes.choice import ClassChoice, ClassScores
from explorer.data.classes.verdict import Verdict
from explorer.figures.data.notation import (
    class_counts,
    degrees_of_freedom,
    numbers_in_words,
    odds,
    p_value,
)
from explorer.figures.notation import magnitude


def finding(verdict: Verdict) -> str:
    if verdict.at_least == 1:
        return "One class may be enough."
    return f"At least {verdict.at_least} classes."


def kind_of(choice: ClassChoice) -> Literal["exact", "estimated", "not converged"]:
    """That of its least certain integral. One that is still to come counts as estimated."""
    if not all(own.converged for own in choice.evidences):
        return "not converged"
    is_exact = choice.verdict and not any(own.standard_error for own in choice.evidences)
    return "exact" if is_exact else "estimated"


def ruled_out(verdict: Verdict) -> str:
    """Empty if one class is left open."""
    if not verdict.too_few:
        return ""
    return f"The data rule out {class_counts(verdict.too_few)} {_odds(verdict, verdict.too_few)}."


def left_open(verdict: Verdict) -> str:
    """What follows `ruled_out`: the numbers from the fewest that will do to the most tried."""
    sentences = []
    if others := verdict.left_open[1:]:
        sentences.append(
            f"cannot tell {verdict.at_least} from {numbers_in_words(others)}: {_lead(verdict)}."
        )
    if many := verdict.too_many:
        sentences.append(f"speak against {numbers_in_words(many)} {_odds(verdict, many)}.")
    subjects = ["They" if verdict.too_few else "The data", "They"]
    sentences = [f"{subject} {own}" for subject, own in zip(subjects, sentences)]
    if verdict.best == len(verdict.log_odds):
        sentences.append(f"More than {verdict.best} were not tried, and may do better.")
    return " ".join(sentences)


def against_bic(verdict: Verdict) -> str:
    """Where BIC is surer than the integral, or wrong."""
    picks = f"[[BIC]] picks {verdict.bic_best}"
    if verdict.bic_best in verdict.too_few:
        return f"{picks}, which the integral rules out."
    if verdict.bic_best in verdict.too_many:
        return f"{picks}, which the integral speaks against."
    if not verdict.overconfident:
        return f"{picks}."
    k = min(verdict.overconfident, key=lambda k: verdict.bic_log_odds[k - 1])
    return (
        f"{picks}, and is too sure: it rejects {k} by {_to_one(verdict.bic_log_odds[k - 1])}, "
        "where the integral leaves it open."
    )


def cautions(choice: ClassChoice) -> list[str]:
    """The models that do not fit or are not identified, and estimates that have not converged.

    That one class does not fit goes without saying, once it is ruled out.
    """
    sentences, verdict = [], choice.verdict
    shown = choice.models if verdict and verdict.at_least == 1 else choice.models[1:]
    if unfit := [model for model in shown if model.misfit]:
        numbers = [model.classes for model in unfit]
        which = f"for {numbers[-1]}, " * (len(numbers) > 1)
        verb = "does" if numbers == [1] else "do"
        sentences.append(
            f"{class_counts(numbers, 'and')} {verb} not fit: {which}{_misfit_reason(unfit[-1])}."
        )
    if vague := [model.classes for model in choice.models if not model.identified]:
        sentences.append(
            f"{class_counts(vague, 'and')} are [[not identified]]: their marginal likelihood is "
            "valid, but their profiles are not unique."
        )
    if rough := [m.classes for m in choice.models if m.evidence and not m.evidence.converged]:
        sentences.append(
            f"The integral for {class_counts(rough, 'and')} has [[not converged]], so the verdict "
            "is provisional."
        )
    return sentences


def doubts_about_two(two: ClassScores, three: ClassScores) -> str:
    """For the tabs that assume at most two classes. Empty if these fits give no cause for doubt.

    BIC overcharges a further class, so where it prefers three the integral is not needed.
    """
    causes = []
    if two.misfit:
        causes.append(f"two do not fit: {_misfit_reason(two)}")
    if three.bic < two.bic:
        causes.append(f"even [[BIC]] prefers three, by {_to_one((two.bic - three.bic) / 2)}")
    return (
        "This tab assumes at most two classes, but " + ", and ".join(causes) + "." if causes else ""
    )


def _misfit_reason(model: ClassScores) -> str:
    if model.misfit == "pairs":
        return "a pair of features has a large [[residual of a pair|residual]]"
    return f"[[deviance|<i>G</i>²]] = {_deviance_on_freedom(model)}"


def deviance_test(model: ClassScores) -> str:
    """As plain text."""
    text = _deviance_on_freedom(model)
    if model.p_value is not None:
        return text + f", p = {p_value(model.p_value)}".replace("= <", "<")
    is_testable = model.identified and model.freedom > 0
    return text + ", but the table is too sparse or incomplete for a test" * is_testable


def _deviance_on_freedom(model: ClassScores) -> str:
    value = f"{model.deviance:z,.1f}" if model.deviance < 1e6 else magnitude(model.deviance)
    if model.freedom < 1:
        return f"{value}, with no degrees of freedom left"
    degrees = "degree" if model.freedom == 1 else "degrees"
    return f"{value} on {degrees_of_freedom(model.freedom)} {degrees} of freedom"


def _lead(verdict: Verdict) -> str:
    last = max(verdict.left_open, key=lambda k: verdict.log_odds[k - 1])
    gap = verdict.log_odds[last - 1]
    if odds(gap) == "1":
        return "the odds are even"
    if gap <= 2 * verdict.log_odds_errors[last - 1]:
        return "the odds are even, within their error"
    bound = "at most " * (len(verdict.left_open) > 2)
    return f"the best, {verdict.best}, leads by {bound}{_to_one(gap)} {_strength(verdict, last)}"


def _odds(verdict: Verdict, numbers: Sequence[int]) -> str:
    nearest = min(numbers, key=lambda k: verdict.log_odds[k - 1])
    figure = _to_one(verdict.log_odds[nearest - 1])
    bound = " or more" * (len(numbers) > 1 and not figure.startswith("over"))
    return f"by odds of {figure}{bound} {_strength(verdict, nearest)}"


def _to_one(log_odds: float) -> str:
    return f"{odds(log_odds)}\N{NO-BREAK SPACE}to\N{NO-BREAK SPACE}1"


def _strength(verdict: Verdict, classes: int) -> str:
    """On its own, “positive” would read as a direction."""
    word = verdict.strengths[classes - 1].replace("positive", "positive but not strong")
    return f"([[strength of evidence|{word}]] evidence)"
