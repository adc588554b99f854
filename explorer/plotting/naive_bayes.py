"""The charts of the Explore and Model selection pages."""

from collections.abc import Sequence

from explorer.arguments import (
    Links,
    checked_class_prior,
    checked_links,
    checked_list,
    checked_number,
)
from explorer.figures.chart import Chart
from explorer.figures.explore.evidence import VIEWS, Pinned, evidence_chart
from explorer.figures.explore.penalty_map import penalty_map_chart
from explorer.figures.explore.pins import MAX_PINS, Pin, labels
from explorer.figures.selection import bayes_factor_chart, score_map_chart
from explorer.figures.zero_set import CLOUD_DRAWS, Projection, zero_set_chart
from explorer.integral.bayes_factor import BayesFactor
from explorer.integral.curve import evidence
from explorer.integral.record import Evidence
from explorer.integral.sweep import PenaltyMap
from explorer.naive_bayes.approach import levels
from explorer.naive_bayes.model import NaiveBayes, checked_truth
from explorer.naive_bayes.score_map import ScoreMap
from explorer.naive_bayes.theory.penalty import Penalty, penalty
from explorer.naive_bayes.theory.theorems import dimension
from explorer.naive_bayes.zero_set import strongest
from explorer.plotting.registry import chart_of, checked_size, checked_view
from explorer.samples.contest import SampledFactors
from explorer.samples.path import SampledEvidence
from explorer.samples.posterior import posterior


@chart_of.register
def _(
    truth: NaiveBayes,
    size: float | None = None,
    links: Links = None,
    class_prior: float = 1,
    pair: Links = None,
    target: NaiveBayes | None = None,
    domain: bool = True,
) -> Chart:
    linked, prior = checked_links(links, truth.n), checked_class_prior(class_prior)
    if not linked:
        raise ValueError("A model without links has no hidden class, and so no zero set to draw.")
    shown = strongest(truth, linked) if pair is None else checked_links(pair, truth.n)
    if len(shown) != min(len(linked), 2) or not {*shown} <= {*linked}:
        raise ValueError(f"pair must hold two of the linked features {list(linked)}.")
    if target is not None and checked_truth(target).n != truth.n:
        raise ValueError(f"target must have the truth's {truth.n} features, not {target.n}.")
    size = None if size is None else checked_size(size)
    cloud = (
        posterior(truth.marginal(linked), size, class_prior=prior, draws=CLOUD_DRAWS)
        if size
        else None
    )
    return zero_set_chart(Projection(truth, linked, shown), prior, cloud, target, domain, size=size)


@chart_of.register
def _(
    curve: Evidence,
    view: str = "excess",
    size: float | None = None,
    pinned: Sequence[Evidence] = (),
    samples: Sequence[SampledEvidence] | None = None,
) -> Chart:
    others = checked_list(pinned, "pinned", "results of evidence")
    if len(others) > MAX_PINS:
        raise ValueError(f"pinned may hold {MAX_PINS} curves, not {len(others)}.")
    *pins, own = map(_pin, [*others, curve])
    *names, label = labels([*pins, own])
    kept = [
        Pinned(place, name or "the same settings", other.in_order(), _dimension(pin))
        for place, (name, other, pin) in enumerate(zip(names, others, pins))
    ]
    formula = None if own.truth.empty_cell() else penalty(own.truth, own.links, own.prior)
    settings = checked_view(view, VIEWS), None if size is None else checked_size(size)
    constant = formula.constant if formula else None
    if samples is not None:
        samples = [_path(path, own) for path in checked_list(samples, "samples", "paths")]
    model = formula, constant, _dimension(own)
    return evidence_chart(
        curve.in_order(), *model, *settings, pinned=kept, label=label, samples=samples
    )


@chart_of.register
def _(found: Penalty, view: str = "excess", size: float | None = None) -> Chart:
    curve = evidence(found.truth, links=found.links, class_prior=found.class_prior)
    return chart_of(curve, view, size)


def _path(path: SampledEvidence, model: Pin) -> SampledEvidence:
    if (
        not isinstance(path, SampledEvidence)
        or Pin(path.truth, path.links, path.class_prior) != model
    ):
        raise ValueError("samples must come from sampled_evidence, for the same truth and model.")
    if (path.beta < 1).any():
        raise ValueError("Only a sample at beta=1 has a chart. estimators gives one for 1/ln N.")
    return path


def _pin(curve: Evidence) -> Pin:
    if not isinstance(curve, Evidence) or curve.truth is None:
        raise ValueError(f"A curve must be a result of evidence, not a {type(curve).__name__}.")
    return Pin(curve.truth, curve.links, curve.class_prior)


def _dimension(pin: Pin) -> int:
    return dimension(pin.truth.n, len(pin.links))


@chart_of.register
def _(found: PenaltyMap, size: float | None = None, left: float = 1) -> Chart:
    known = levels(found.path.start.n, len(found.path.links), found.class_prior)
    chosen = None if size is None else checked_size(size)
    return penalty_map_chart(found, known, checked_number(left, "left"), chosen)


@chart_of.register
def _(
    factor: BayesFactor,
    size: float | None = None,
    samples: Sequence[Sequence[SampledEvidence]] | None = None,
) -> Chart:
    chosen, contest = None if size is None else checked_size(size), factor.contest
    if samples is None:
        return bayes_factor_chart(factor, chosen)
    models = [Pin(contest.truth, links) for links in (contest.first, contest.second)]
    pairs = [
        checked_list(own, "A sample", "two paths")
        for own in checked_list(samples, "samples", "pairs")
    ]
    paths = [[*map(_path, pair, models)] for pair in pairs]
    for pair, own in zip(pairs, paths):
        if len(pair) != 2 or own[0].seed != own[1].seed:
            raise ValueError("A sample must be the two models’ paths with one seed.")
    if len({tuple(path.sizes) for pair in paths for path in pair}) > 1:
        raise ValueError("All of the samples must have the same sizes.")
    return bayes_factor_chart(factor, chosen, samples=SampledFactors(contest, paths))


@chart_of.register
def _(found: ScoreMap) -> Chart:
    return score_map_chart(found, found.contest.truth)
