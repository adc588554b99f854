"""The fiber of a tree with one hidden node, which is a naive Bayes model's zero set."""

from dataclasses import replace

from explorer.figures.chart import Chart
from explorer.figures.zero_set import Projection, zero_set_chart
from explorer.naive_bayes.model import MAX_FEATURES
from explorer.trees.model import MarkovTree
from explorer.trees.tripod import as_naive_bayes, is_star


def has_fiber_chart(tree: MarkovTree) -> bool:
    return is_star(tree) and len(tree.leaves) <= MAX_FEATURES


def fiber_chart(tree: MarkovTree) -> Chart:
    drawn = zero_set_chart(Projection.of(as_naive_bayes(tree)))
    full_title = "The fiber of a tree with one hidden node, or zero set U₀"
    return replace(drawn, title="The fiber, or zero set U₀", full_title=full_title)
