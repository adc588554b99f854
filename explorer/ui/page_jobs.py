"""Jobs of the Method and Trees pages that join a solver to its pace or its typesetting.

Workers import this module, so it stands outside the pages, which would load Streamlit.
"""

import time
from collections.abc import Iterator

from explorer.algebra.integrands import Integrand
from explorer.algebra.polynomials.polynomial import as_fmpq
from explorer.algebra.problem import WeightPairs
from explorer.figures.method.model_formulas import MapDisplay, map_display
from explorer.figures.trees import cumulant_text
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.symbolic import MAPS, first_features
from explorer.tempering.polynomial_target import PolynomialTarget
from explorer.tempering.sampler import Target, TemperingRun, temper
from explorer.tempering.tree_target import TreeTarget
from explorer.trees import formulas
from explorer.trees.distribution import leaf_table
from explorer.trees.model import MarkovTree

Subject = MarkovTree | str | Integrand

_REPORT_SECONDS = 0.15  # between redraws. It does not affect the answer


def paced_run(subject: Subject, weights: WeightPairs = (), seed: int = 0) -> Iterator[TemperingRun]:
    """`temper` at the target's own sizes. Only a polynomial's text has weights."""
    target: Target
    if isinstance(subject, MarkovTree):
        target = TreeTarget(subject)
    else:
        target = PolynomialTarget(subject, weights) if isinstance(subject, str) else subject
    due = 0.0
    for run in temper(target, seed=seed):
        if run.fraction == 1 or time.monotonic() >= due:
            yield run
            due = time.monotonic() + _REPORT_SECONDS


def displayed_map(model: NaiveBayes, name: str) -> MapDisplay:
    whole = MAPS[name](model)
    return map_display(whole, first_features(whole))


def written_cumulant(tree: MarkovTree, leaves: tuple[str, ...]) -> str:
    return cumulant_text.one_cumulant(formulas.cumulant_equations(tree, leaves))


def written_listing(tree: MarkovTree, listing: str) -> str:
    if listing == "coordinates":
        return cumulant_text.coordinate_table(formulas.coordinate_equations(tree))
    if listing == "cumulants":
        found = formulas.first_cumulants(tree, cumulant_text.MAX_ROWS)
        return cumulant_text.cumulant_table(tree, found)
    return cumulant_text.probability_table(tree, leaf_table(tree, as_fmpq))  # FLINT is the quicker
