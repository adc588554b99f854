"""The charts of the Data page."""

from collections.abc import Sequence

from explorer.data.comparison import Score
from explorer.data.ranking import Ranking
from explorer.data.repeated import Study
from explorer.figures.chart import Chart
from explorer.figures.data.agreement import agreement_chart
from explorer.figures.data.link_support import link_chart, singularity_chart
from explorer.figures.data.score_gaps import score_gap_chart
from explorer.plotting.registry import chart_of, checked_view


@chart_of.register(Score)
def _(scores: Sequence[Score]) -> Chart:
    return score_gap_chart(scores)


@chart_of.register
def _(ranking: Ranking, view: str = "singularities") -> Chart:
    views = {"singularities": singularity_chart, "links": link_chart}
    return views[checked_view(view, views)](ranking)


@chart_of.register
def _(study: Study) -> Chart:
    return agreement_chart(study)
