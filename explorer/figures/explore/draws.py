"""Posterior draws on their own, for where no truth gives a zero set to draw them over."""

import numpy as np

from explorer.figures.chart import Chart
from explorer.figures.given import model_given
from explorer.figures.notation import indexed, magnitude
from explorer.figures.palette import COMPUTED
from explorer.naive_bayes.model import NaiveBayes
from explorer.samples.posterior import Posterior


def draws_chart(found: Posterior, feature: int | None = None) -> Chart:
    """The balance s against one feature's u: by default, the one that differs most by class."""
    feature = int(np.abs(found.u).mean(axis=0).argmax()) if feature is None else feature
    name, u = indexed("u", feature), found.u[:, feature]
    dots = {"color": COMPUTED, "size": 4, "opacity": 0.6}
    trace = {"x": found.s, "y": u, "mode": "markers", "marker": dots, "name": "Posterior"}
    layout = {
        "xaxis": {"title": {"text": "s = 2t − 1"}, "range": [-1, 1]},
        "yaxis": {"title": {"text": f"{name} = (a − b)/2"}, "range": [-0.5, 0.5]},
    }
    source = found.source
    given = (
        model_given(source, found.links, found.class_prior)
        if isinstance(source, NaiveBayes)
        else []
    )
    return Chart(
        "posterior",
        f"The posterior of the classes’ balance and of {name}",
        f"{len(u):,} draws, in which |{name}| is {magnitude(np.abs(u).mean(), 2)} on average.",
        [trace],
        layout,
        {"s": found.s, name: u},
        given=[*given, f"N = {magnitude(found.size)}, and β = {magnitude(found.beta)}."],
        notes=["Each dot is a draw. Swapping the classes turns the picture by half a turn."],
    )
