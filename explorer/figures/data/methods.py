"""A paragraph for the methods section of a report, as plain text."""

import math

from explorer.data.classes.choice import ClassChoice
from explorer.data.classes.description import Description
from explorer.data.table import MISSING, Table
from explorer.figures.data.notation import class_counts, in_full
from explorer.figures.data.verdict import (
    against_bic,
    cautions,
    deviance_test,
    finding,
    left_open,
    ruled_out,
)
from explorer.figures.glossary import unmarked
from explorer.figures.notation import counted


def methods_paragraph(
    table: Table, description: Description, choice: ClassChoice | None, seed: int
) -> str:
    """The comparison of the numbers of classes joins it once `choice` has its verdict."""
    sentences = [*_model(table, description), *_results(description)]
    if choice and choice.verdict:
        sentences += [
            f"Models with {class_counts(range(1, choice.up_to + 1), 'and')} were compared by their "
            f"marginal likelihood under uniform priors{_computation(choice)}. The strength of "
            "evidence is worded after Kass and Raftery (1995).",
            f"The result: {finding(choice.verdict).lower()}",
            ruled_out(choice.verdict),
            left_open(choice.verdict),
            against_bic(choice.verdict),
            *cautions(choice),
        ]
    sentences.append(f"All was computed with the Naive Bayes Explorer, with seed {seed}.")
    return unmarked(" ".join(filter(None, sentences))).replace("\N{NO-BREAK SPACE}", " ")


def _model(table: Table, description: Description) -> list[str]:
    fit, least, most = description.scores.fit, min(table.levels), max(table.levels)
    features = counted(table.n, "binary feature")
    if not table.is_binary:
        values = most if least == most else f"up to {most}"
        features = f"{counted(table.n, 'feature')} with {values} unordered values"
    search = f" from {fit.starts:,} starts, of which {fit.starts_at_best} reached the best value"
    sentences = [
        f"A latent class model with {class_counts([fit.classes])} was fitted to "
        f"{counted(table.size, 'case')} and {features}.",
        "It takes the features to be independent within each class.",
        f"The likelihood was maximised{search if fit.kind != 'exact' else ' exactly'}.",
    ]
    if table.has_missing:
        gaps = counted(int(table.answers(MISSING).sum()), "missing answer")
        sentences.append(
            f"Incomplete cases were kept, and their {gaps} taken to be missing at random."
        )
    if table.report:
        sentences += [
            f"We left out {counted(rows, 'row')} with {why}."
            for why, rows in table.report.rows_left_out.items()
        ]
    return sentences


def _results(description: Description) -> list[str]:
    scores, intervals = description.scores, description.intervals
    sentences = [
        f"The log-likelihood was {in_full(scores.log_likelihood)} with "
        f"{counted(scores.parameters, 'parameter')} (AIC {in_full(scores.aic)}, BIC "
        f"{in_full(scores.bic)}; G² = {deviance_test(scores)})."
    ]
    if scores.entropy is not None:
        *most, last = (f"{share:.1%}" for share in scores.fit.shares)
        sentences.append(
            f"The classes held {', '.join(most)} and {last} of the cases, with a relative entropy "
            f"of {scores.entropy:z.2f}."
        )
    if not scores.identified:
        sentences.append("The model is not identified, so its estimates are not unique.")
    if description.pairs:
        large = sum(pair.stands_out for pair in description.pairs)
        sentences.append(
            f"Of {counted(len(description.pairs), 'pair')} of features, {large or 'none'} had a "
            "bivariate residual that was significant at 5% after Bonferroni's correction."
        )
    if intervals:
        doubt = "" if intervals.converged else ", from chains that had not converged"
        sentences.append(
            f"Intervals are {intervals.level:.0%} posterior intervals under uniform priors, "
            f"with the classes of each draw matched to those of the fit{doubt}."
        )
    return sentences


def _computation(choice: ClassChoice) -> str:
    error = max(own.standard_error for own in choice.evidences)
    if not error:
        return ", computed exactly"
    method = ", estimated by bridge sampling (Meng and Wong 1996)"
    if not math.isfinite(error):
        return method
    bound = math.ceil(100 * error) / 100
    return f"{method} with standard errors of at most {bound:.2f} in its logarithm"
