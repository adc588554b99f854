"""One class, two classes, and so on, under the usual scores and under the evidence."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import chdtrc, entr

from explorer.arguments import checked_seed
from explorer.data.classes.checks import pair_residuals
from explorer.data.classes.verdict import Verdict
from explorer.data.evidence.estimate import DataEvidence, check_width, data_evidence
from explorer.data.fitting.cases import deviance, free_cells, memberships
from explorer.data.fitting.identity import is_identified
from explorer.data.fitting.search import Fit, checked_classes, fit
from explorer.data.progress import finished
from explorer.data.scores import EVIDENCE, singular_bic_of_classes
from explorer.data.table import Table, checked_table

# These affect when a model is said not to fit.
MISFIT_LEVEL = 0.01
_CASES_PER_CELL = 5  # with fewer on average, G² does not follow the χ² law

CONVENTION = (
    "AIC, BIC, adjusted BIC, CAIC and singular BIC are −2 ln L plus a penalty, so the smaller "
    "wins. The log evidence is ln I, so the larger wins."
)


@dataclass(frozen=True)
class ClassScores:
    """One number of classes. The five criteria are −2 ln L plus a penalty: the smaller wins.

    `entropy` is 1 − Σ H(class | answers) / (N ln K). `deviance` is G², whose `p_value` is None if
    the table is sparse or has gaps, or the model is unidentified or has no `freedom`. `misfit`
    names the check that the model fails: G² if it has a p-value, or else the pairs of features.
    """

    fit: Fit
    aic: float
    bic: float
    adjusted_bic: float
    caic: float
    singular_bic: float
    entropy: float | None
    deviance: float
    freedom: int
    p_value: float | None
    misfit: Literal["deviance", "pairs"] | None
    identified: bool
    evidence: DataEvidence | None = None

    @property
    def classes(self) -> int:
        return self.fit.classes

    @property
    def log_likelihood(self) -> float:
        return self.fit.log_likelihood

    @property
    def parameters(self) -> int:
        return self.fit.dimension

    @property
    def smallest_class(self) -> float:
        return self.fit.shares[-1]


@dataclass(frozen=True, repr=False)
class ClassChoice:
    """The models of 1, 2, … classes that are done so far."""

    size: int
    up_to: int
    models: tuple[ClassScores, ...]

    @property
    def evidences(self) -> tuple[DataEvidence, ...]:
        return tuple(model.evidence for model in self.models if model.evidence)

    @property
    def progress(self) -> float:
        return (len(self.models) + len(self.evidences)) / (2 * self.up_to)

    @property
    def verdict(self) -> Verdict | None:
        """None until every evidence is in."""
        if len(self.evidences) < self.up_to:
            return None
        return Verdict.of(self.evidences, [model.bic for model in self.models])

    @property
    def probability_errors(self) -> tuple[float, ...]:
        """Of the verdict's probabilities, from ∂p_k / ∂ ln I_j = p_k · (1[j = k] − p_j)."""
        if not (verdict := self.verdict):
            return ()
        p, errors = np.array(verdict.probabilities), [own.standard_error for own in self.evidences]
        with np.errstate(invalid="ignore"):  # an error can be infinite
            return tuple((p * np.linalg.norm((np.eye(len(p)) - p) * errors, axis=1)).tolist())

    def gaps(self) -> dict[str, tuple[float, ...]]:
        """Each score on the scale of ln I, less its best value."""
        scores = {
            EVIDENCE: [own.log_evidence for own in self.evidences],
            "BIC": [-model.bic / 2 for model in self.models],
            "AIC": [-model.aic / 2 for model in self.models],
            "Singular BIC": [-model.singular_bic / 2 for model in self.models],
        }
        return {name: tuple(value - max(own) for value in own) for name, own in scores.items()}

    def frame(self) -> pd.DataFrame:
        rows = [
            {
                "log-likelihood": model.log_likelihood,
                "parameters": model.parameters,
                "log evidence": model.evidence.log_evidence if model.evidence else np.nan,
                "standard error": model.evidence.standard_error if model.evidence else np.nan,
                "kind": model.evidence.kind if model.evidence else None,
                "AIC": model.aic,
                "BIC": model.bic,
                "adjusted BIC": model.adjusted_bic,
                "CAIC": model.caic,
                "singular BIC": model.singular_bic,
                "entropy": np.nan if model.entropy is None else model.entropy,
                "smallest class": model.smallest_class,
                "G²": model.deviance,
                "degrees of freedom": model.freedom,
                "p": np.nan if model.p_value is None else model.p_value,
                "misfit": model.misfit or "",
                "identified": model.identified,
            }
            for model in self.models
        ]
        return pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="classes"))

    def __repr__(self) -> str:
        return f"{self.frame().to_string(float_format='{:.3f}'.format, na_rep='')}\n{CONVENTION}"

    def _repr_html_(self) -> str:
        return f"{self.frame().to_html(float_format='{:.3f}'.format, na_rep='')}<p>{CONVENTION}</p>"


def choose_classes(table: Table, up_to: int = 5, seed: int = 0) -> ClassChoice:
    """Every score for 1 to `up_to` classes, and the verdict of the evidence."""
    return finished(choice_in_stages(table, up_to, seed))


def choice_in_stages(table: Table, up_to: int = 5, seed: int = 0) -> Iterator[ClassChoice]:
    """Yields after each fit, and then after each evidence."""
    up_to, seed = checked_classes(up_to, "up_to"), checked_seed(seed)
    check_width(up_to * (sum(checked_table(table).levels) - table.n + 1) - 1)
    return _stages(table, up_to, seed)


def _stages(table: Table, up_to: int, seed: int) -> Iterator[ClassChoice]:
    models: list[ClassScores] = []
    for classes in range(1, up_to + 1):
        scores = class_scores(table, fit(table, classes=classes))
        values = np.array([model.log_likelihood for model in [*models, scores]])
        singular = singular_bic_of_classes(sum(table.levels) - table.n, table.size, values)[-1]
        models.append(replace(scores, singular_bic=float(-2 * singular)))
        yield ClassChoice(table.size, up_to, tuple(models))
    for place, model in enumerate(models):
        evidence = data_evidence(table, seed=seed, classes=model.classes)
        models[place] = replace(model, evidence=evidence)
        yield ClassChoice(table.size, up_to, tuple(models))


def class_scores(table: Table, best: Fit) -> ClassScores:
    """Singular BIC is left as NaN, since it needs the fits of fewer classes too."""
    size, d, classes = table.size, best.dimension, best.classes
    doubt = table.counts @ entr(memberships(table, best)).sum(axis=1)
    g_squared, freedom = deviance(table, best), free_cells(table) - d
    identified, p_value = is_identified(table.levels, classes), None
    is_dense = not table.has_missing and size >= _CASES_PER_CELL * math.prod(table.levels)
    misfit: Literal["deviance", "pairs"] | None
    if is_dense and identified and freedom > 0:
        p_value = float(chdtrc(freedom, g_squared))
        misfit = "deviance" if p_value < MISFIT_LEVEL else None
    else:
        misfit = "pairs" if any(pair.stands_out for pair in pair_residuals(table, best)) else None
    lack = -2 * best.log_likelihood
    return ClassScores(
        best,
        aic=lack + 2 * d,
        bic=lack + d * math.log(size),
        adjusted_bic=lack + d * math.log((size + 2) / 24),
        caic=lack + d * (math.log(size) + 1),
        singular_bic=math.nan,
        entropy=float(1 - doubt / (size * math.log(classes))) if classes > 1 else None,
        deviance=g_squared,
        freedom=freedom,
        p_value=p_value,
        misfit=misfit,
        identified=identified,
    )
