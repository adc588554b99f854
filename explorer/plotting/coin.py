"""The charts of the Coin page."""

from explorer.arguments import checked_number
from explorer.coin.evidence import Tosses
from explorer.coin.shapes import class_shares
from explorer.figures.chart import Chart
from explorer.figures.coin import VIEWS, coin_chart
from explorer.plotting.registry import chart_of, checked_size, checked_view


@chart_of.register
def _(tosses: Tosses, view: str = "fair", size: float | None = None, t: float = 0.5) -> Chart:
    if checked_view(view, VIEWS) != "fair" and tosses.heads in (0, tosses.count):
        raise ValueError(f"The view {view!r} needs both heads and tails among the tosses.")
    if view == "class":
        if tosses.best_bias >= 0.5:
            raise ValueError("Tests of positive strengths disagree in fewer than half the cases.")
        t = checked_number(t, "t", *class_shares(tosses.best_bias))
    return coin_chart(view, tosses, checked_size(tosses.count if size is None else size), t)
