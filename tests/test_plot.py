"""`ex.plot`, and the exported Python that calls it."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import explorer as ex
from explorer.tempering.sampler import estimate_slopes
from explorer.ui.catalog import page_module

TRUTH = ex.NaiveBayes(a=[0.1, 0.2, 0.5], b=[0.3, 0.4, 0.5], t=0.6)
TRIPOD = ex.MarkovTree(0.4, [("h", leaf, 0.2, 0.7) for leaf in "123"])
TABLE = ex.Table.from_counts([5, 1, 2, 6])
REGULAR = "a=0.8,0.7,0.9&b=0.2,0.3,0.25&t=0.4"
# A view, and words of each title that its code shows.
VIEWS = {
    "explore?": ["zero set", "less the best fit"],
    "explore?cloud=1&view=raw&size=77&links=1,3&prior=2&domain=0": ["N = 77", "likelihood"],
    f"explore?{REGULAR}&tab=approach&left=0.1&view=slope": ["posterior", "effective penalty"],
    f"explore?{REGULAR}&tab=map&view=residual": ["way to a type 1", "each score"],
    "explore?a=0.2,0.3,0.5&b=0.2,0.3,0.5&pins=0.8,0.7_0.2,0.3_0.3": ["zero set", "best fit"],
    "explore?a=0,0.2&b=0,0.4&links=2": ["zero set", "best fit"],
    "explore?links=none": ["best fit"],
    "explore?samples=1&a=0.2,0.3&b=0.6,0.7&links=2": ["zero set", "truth’s log-likelihood"],
    "explore?tab=estimators&a=0.2&b=0.6&samples=1&size=77": ["WBIC", "effective penalty at βN"],
    "selection?": ["Which model"],
    "selection?samples=1&a=0.2,0.3&b=0.6,0.7&m1=1,2&m2=none&tie=none&x=t": ["Which model"],
    "selection?tab=map&a=0.2,0.3&b=0.6,0.7&m1=1,2&m2=none&tie=none&x=t": ["over t and a₁"],
    "data?example=values&up_to=2": ["odds against"],
    "data?example=gss82&tab=fit&classes=1": ["profiles", "counts", "pairs"],
    "data?example=values&tab=two": ["Bayes factor"],
    "data?source=sample&size=100&tab=links": ["singularity", "depends on the class"],
    "data?tab=repeated&repeats=1": ["each score picks"],
    "method?figure=1c": ["integrand", "effective penalty"],
    "method?tab=polynomial&f=x^2*y^2&weights=x=1/3&view=integral": ["integral"],
    "method?tab=newton": ["Newton"],
    "method?tab=newton&f=x^2+y^2+z^2+w^2": [],
    "method?tab=walk&stage=3": ["poles"],
    "method?tab=coordinates&map=T2": ["T₂"],
    "method?tab=principal": ["zero set"],
    "method?tab=guesses": ["guesses"],
    "trees?": ["tree", "covariances"],
    "trees?tab=penalty": ["λ ="],
    "trees?tab=cumulants": ["subtree"],
    "trees?tab=fiber&tree=(1,2,3)h": ["dimension 0", "fiber"],
    "trees?tab=check&tree=(1,2,3)h": ["tree", "effective penalty"],
    "coin?heads=7": ["7 heads"],
    "coin?tab=peak&size=1000": ["One coin"],
    "coin?tab=ridge&size=1000": ["Two coins"],
    "coin?tab=class": ["Two tests"],
}


def state_at(view):
    page, query = view.split("?")
    settings = dict(part.split("=", 1) for part in query.split("&") if part)
    state, problems = page_module(page).State.from_query(settings)
    assert not problems
    return state


def caption(figure):
    return figure.layout.title.subtitle.text.replace("<br>", " ")


def named(figure):
    return {trace.name: trace for trace in figure.data if trace.showlegend is not False}


@pytest.mark.parametrize("view", VIEWS)
def test_the_exported_python_draws_the_views_charts(view, shown_figures, monkeypatch):
    def first_sizes(target, seed=0):  # a whole run takes many seconds
        return estimate_slopes(target, [1, 10], seed)

    monkeypatch.setattr(ex, "estimate_slopes", first_sizes)
    code = state_at(view).python()
    assert not re.search(r"from explorer|import explorer\.", code)
    exec(code, {})
    assert len(shown_figures) == len(VIEWS[view])
    for figure, words in zip(shown_figures, VIEWS[view]):
        assert words.lower() in figure.layout.title.text.lower() and caption(figure)
        assert all(
            trace.name for trace in named(figure).values() if trace.type.startswith("scatter")
        )


def test_a_curve_is_drawn_in_order_beside_its_scores_with_its_parameters():
    curve = ex.evidence(TRUTH, [1e4, 10, 100], links=[0, 1], class_prior=2)
    figure = ex.plot(curve)
    lines = named(figure)
    assert list(lines["Computed"].x) == [10, 100, 1e4]
    assert list(lines["Computed"].y) == list(curve.excess[[1, 2, 0]])
    assert lines["BIC"].y == pytest.approx(-3 * np.log([10, 100, 1e4]))
    for words in (
        "a = (0.1, 0.2, 0.5)",
        "t = 0.6",
        "links X₁, X₂",
        "Beta(2, 2)",
        "standard errors",
    ):
        assert words in caption(figure)


def test_a_penalty_is_drawn_beside_its_own_models_curve():
    model = {"links": [0, 2], "class_prior": 2}
    assert ex.plot(ex.penalty(TRUTH, **model)) == ex.plot(ex.evidence(TRUTH, **model))


def test_a_line_at_the_chosen_size_is_there_only_with_its_label():
    curve = ex.evidence(TRUTH, [10, 1e6])
    assert not ex.plot(curve).layout.shapes
    layout = ex.plot(curve, size=1e3).layout
    (line,), (label,) = layout.shapes, layout.annotations
    assert line.x0 == 10**label.x == 1e3 and label.text == "N = 1,000"


def test_the_cloud_and_the_domain_are_in_the_key():
    figure = ex.plot(TRUTH, size=1e6)
    assert {"Posterior", "Domain", "Truth"} <= named(figure).keys()
    assert "N = 10⁶" in figure.layout.title.text


def test_rounding_is_marked_and_hides_no_link():
    figure = ex.plot(ex.NaiveBayes([0.5000001, 0.99999], [0.5, 1 / 3], 0.5))
    assert "a ≈ (0.5000001, 0.99999), b ≈ (0.5, 0.33333), t = 0.5." in caption(figure)


def test_a_users_names_stay_text():
    figure = ex.plot(ex.MarkovTree(0.4, [("h", leaf, 0.2, 0.7) for leaf in ("<b>x", "y", "z")]))
    assert "&lt;b&gt;x" in caption(figure)


def test_a_fit_is_drawn_with_or_without_its_table():
    fit = ex.fit(TABLE, classes=3)
    for figure in (ex.plot(fit), ex.plot(fit, TABLE)):
        assert [trace.y[1] for trace in figure.data] == [own[1][1] for own in fit.profiles]
    assert "N =" not in caption(ex.plot(fit)) and "N = 14" in caption(ex.plot(fit, TABLE))


def test_a_generator_is_run_to_its_end():
    table = ex.sample_table(TRUTH, 50)
    *_, last = ex.rank_structures(table)
    assert ex.plot(ex.rank_structures(table)) == ex.plot(last)


def test_the_public_maps_and_factor_agree_with_the_curves():
    start = ex.NaiveBayes([0.8, 0.7, 0.9], [0.2, 0.3, 0.25], 0.4)
    ends = ex.map_penalty(start).effective_penalty[[0, -1], -1]
    assert ends == pytest.approx([3.5, 2.5], abs=0.25)
    factor = ex.bayes_factor(start, None, [0, 1], iter([1e3, 10]))
    one, other = (ex.evidence(start, [10, 1e3], links, seed=1) for links in (None, [0, 1]))
    difference = one.log_evidence - other.log_evidence
    assert factor.at(factor.sizes) == pytest.approx(difference, abs=6 * factor.errors.max())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ex.plot(3), "no chart of this int. plot takes: .*Evidence"),
        (lambda: ex.plot([]), "no chart of this list"),
        (lambda: ex.plot(own for own in ()), "already ended"),
        (lambda: ex.plot(ex.compare_classes(TABLE)[1:]), "all of the scores"),
        (lambda: ex.plot([TRUTH]), "no chart of this list of NaiveBayes"),
        (lambda: ex.plot(ex.estimate_slopes(ex.FIGURES["1a"], [1])[0]), "no chart of this Est"),
        (lambda: ex.plot(TRUTH, N=5), "'N'. Its options are: size, links"),
        (lambda: ex.plot(TRUTH, size=0), "size must be a number from 1"),
        (lambda: ex.plot(TRUTH, links=[]), "no hidden class"),
        (lambda: ex.plot(TRUTH, pair=[0]), "two of the linked"),
        (lambda: ex.plot(TRUTH, target=TRUTH.resized(2)), "3 features"),
        (lambda: ex.plot(ex.evidence(TRUTH, [5]), view="log"), "view must be one of 'excess'"),
        (lambda: ex.plot(ex.evidence(TRUTH, [5]), pinned=[TRUTH]), "not a NaiveBayes"),
        (lambda: ex.plot(ex.rlct("x^2+y^2+z^2+w^2")), "up to 3 variables"),
        (lambda: ex.plot(TRIPOD, leaves=["h"]), "leaves must name"),
        (lambda: ex.plot(ex.Tosses(0, 5), view="peak"), "both heads and tails"),
        (lambda: ex.plot(ex.Tosses(4, 10), view="class", t=0.01), "t must be"),
        (lambda: ex.plot(ex.fit(TABLE), view="counts"), "needs the table"),
        (lambda: ex.plot(ex.fit(TABLE), TABLE.marginal([0])), "the one that was fitted"),
        (lambda: ex.plot(ex.fit(TABLE), intervals=TABLE), "result of profile_intervals"),
        (lambda: ex.Tosses(11, 10), "heads must be a whole number from 0 to 10"),
        (lambda: ex.map_penalty(TRUTH), "already as singular"),
        (lambda: ex.map_scores(TRUTH, None, [], "t", "t", 10), "y must be one of"),
        (lambda: ex.bayes_factor(TRUTH, None, [], [10, 10]), "two different"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_only_plot_loads_plotly():
    code = (
        "import sys, explorer as ex; [getattr(ex, name) for name in ex.__all__ if name != 'plot']\n"
        "assert 'plotly' not in sys.modules; ex.plot; assert 'streamlit' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[1], check=True)
