"""The charts of the Data page."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.data.classes.checks import PairResidual
from explorer.data.classes.choice import ClassChoice
from explorer.data.classes.intervals import Intervals
from explorer.data.comparison import Score
from explorer.data.fitting.cases import cells_of
from explorer.data.fitting.search import Fit
from explorer.data.ranking import Ranking
from explorer.data.repeated import Study
from explorer.data.table import Table, checked_table, default_names
from explorer.figures.chart import Chart
from explorer.figures.data.agreement import agreement_chart
from explorer.figures.data.class_odds import class_odds_chart
from explorer.figures.data.link_support import link_chart, singularity_chart
from explorer.figures.data.profiles import profile_chart
from explorer.figures.data.residuals import counts_chart, pairs_chart
from explorer.figures.data.score_gaps import score_gap_chart
from explorer.plotting.registry import chart_of, checked_view


@chart_of.register
def _(choice: ClassChoice) -> Chart:
    return class_odds_chart(choice)


@chart_of.register
def _(
    fit: Fit, table: Table | None = None, view: str = "profiles", intervals: Intervals | None = None
) -> Chart:
    levels = tuple(map(len, fit.profiles[0]))
    if table is not None and checked_table(table).levels != levels:
        raise ValueError("table must be the one that was fitted, but it has other features.")
    if checked_view(view, ("profiles", "counts")) == "counts":
        if table is None:
            raise ValueError("The view 'counts' needs the table that was fitted.")
        return counts_chart(table, fit, cells_of(table, fit))
    shapes = [(fit.classes, values, 3) for values in levels]
    is_own = (
        isinstance(intervals, Intervals) and [own.shape for own in intervals.profiles] == shapes
    )
    if intervals is not None and not is_own:
        raise ValueError("intervals must be the result of profile_intervals for this fit.")
    if table is None:  # one row stands in for it, to give the features their default names
        nameless = Table.from_rows([[0] * len(levels)], levels=levels)
        drawn = profile_chart(nameless, fit, intervals)
        return replace(drawn, given=drawn.given[1:])  # without its N
    return profile_chart(table, fit, intervals)


@chart_of.register(PairResidual)
def _(residuals: Sequence[PairResidual], table: Table | None = None) -> Chart:
    n = max(pair.features[1] for pair in residuals) + 1
    if table is not None and checked_table(table).n < n:
        raise ValueError("table must be the one that was fitted, but it has fewer features.")
    return pairs_chart(default_names(n) if table is None else table.features, residuals)


@chart_of.register(Score)
def _(scores: Sequence[Score]) -> Chart:
    if len(scores) < 2 or scores[0].name != "Log-likelihood":
        raise ValueError("Give plot all of the scores that compare_classes returned.")
    return score_gap_chart(scores)


@chart_of.register
def _(ranking: Ranking, view: str = "singularities") -> Chart:
    views = {"singularities": singularity_chart, "links": link_chart}
    return views[checked_view(view, views)](ranking)


@chart_of.register
def _(study: Study) -> Chart:
    return agreement_chart(study)
