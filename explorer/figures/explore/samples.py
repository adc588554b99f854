"""The paths of samples, in each view of the chart against N."""

from collections.abc import Sequence

import numpy as np

from explorer.figures.curves import Curve
from explorer.figures.notation import SCORE_NAMES
from explorer.naive_bayes.theory.penalty import Penalty
from explorer.samples.path import SampledEvidence


def sample_curves(
    paths: Sequence[SampledEvidence], penalty: Penalty | None, view: str
) -> list[Curve]:
    return [
        Curve(name, style, values, errors, path.sizes, seed=path.seed)
        for path in paths
        for name, style, values, errors in _lines(path, penalty, view)
    ]


def _lines(
    path: SampledEvidence, penalty: Penalty | None, view: str
) -> list[tuple[str, str, np.ndarray, np.ndarray | None]]:
    """The excess is measured from the model's point nearest the truth, as that of N·Y is."""
    error = path.standard_error
    if view == "raw":
        return [("Computed", "computed", path.log_evidence, error)]
    if view == "slope":
        return [("Computed", "computed", *path.fall())]
    if view == "excess":
        return [
            ("Computed", "computed", path.excess + path.misfit, error),
            (SCORE_NAMES["bic"], "bic", path.bic + path.misfit, None),
        ]
    scores = {"bic": path.bic}
    if penalty is not None:
        scores["adjusted"] = path.best_fit + penalty.adjusted(path.sizes)
    return [(SCORE_NAMES[style], style, path.excess - own, error) for style, own in scores.items()]
