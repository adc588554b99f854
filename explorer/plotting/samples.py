"""The charts of samples, estimators and posterior draws."""

from collections.abc import Sequence

from explorer.arguments import checked_list
from explorer.data.table import checked_count
from explorer.figures.chart import Chart
from explorer.figures.explore.draws import draws_chart
from explorer.figures.explore.estimators import coefficient_chart, free_energy_chart
from explorer.integral.curve import evidence
from explorer.plotting.registry import chart_of, checked_size, checked_view
from explorer.samples.estimators import Estimators, estimators
from explorer.samples.path import SampledEvidence
from explorer.samples.posterior import Posterior

_ESTIMATOR_CHARTS = {"estimate": coefficient_chart, "wbic": free_energy_chart}


@chart_of.register
def _(path: SampledEvidence, view: str = "excess", size: float | None = None) -> Chart:
    curve = evidence(path.truth, path.sizes, path.links, class_prior=path.class_prior)
    return chart_of(curve, view, size, samples=[path])


@chart_of.register
def _(
    found: Estimators,
    view: str = "estimate",
    size: float | None = None,
    samples: Sequence[Estimators] = (),
) -> Chart:
    draw = _ESTIMATOR_CHARTS[checked_view(view, _ESTIMATOR_CHARTS)]
    others = checked_list(samples, "samples", "results of estimators")
    model = found.truth, found.links, found.class_prior
    if found.seed is not None:  # a sample is drawn beside the counts N·Y
        others = [found, *others]
        found = estimators(found.truth, found.sizes, found.links, class_prior=found.class_prior)
    for other in others:
        is_sampled = isinstance(other, Estimators) and other.seed is not None
        if not is_sampled or (other.truth, other.links, other.class_prior) != model:
            raise ValueError("samples must be sampled estimators of the same truth and model.")
    return draw(found, None if size is None else checked_size(size), others)


@chart_of.register
def _(found: Posterior, feature: int | None = None) -> Chart:
    chosen = None if feature is None else checked_count(feature, "feature", 0, found.a.shape[1] - 1)
    return draws_chart(found, chosen)
