import csv
import io
import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given

import explorer as ex
from explorer.figures.explore.evidence import VIEWS, evidence_chart
from explorer.figures.explore.penalty_map import penalty_map_chart
from explorer.figures.explore.table_bars import table_bars
from explorer.figures.notation import estimate, magnitude
from explorer.figures.zero_set import Projection, zero_set_chart
from explorer.integral.sweep import penalty_map
from explorer.naive_bayes.approach import Path, levels
from explorer.naive_bayes.zero_set import strongest
from tests.truths import truths

FIGURE_6A = ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)
FIGURE_5 = ex.NaiveBayes([0.2, 0.3, 0.5], [0.2, 0.3, 0.5], 0.5)


def chart_of(truth, view):
    penalty = ex.penalty(truth)
    return evidence_chart(
        ex.evidence(truth), penalty, penalty.constant, penalty.dimension, view, 1e4
    )


@given(truths(extremes=True))
def test_any_zero_set_is_a_valid_figure_with_its_true_point(truth):
    links = tuple(range(truth.n))
    chart = zero_set_chart(Projection(truth, links, strongest(truth, links)))
    json.loads(chart.json(), parse_constant=pytest.fail)
    assert chart.traces[-1]["x"] == [truth.s]


def test_hover_gives_parameters_and_marks_the_free_ones():
    independent = ex.NaiveBayes([0.2, 0.3, 0.5], [0.2, 0.3, 0.5], 0.5)
    plane = zero_set_chart(Projection(independent, (0, 1, 2), (0, 1))).traces[0]
    assert "a₃ free, b₃ = 0.500" in plane["hovertemplate"]
    sheet = zero_set_chart(Projection(FIGURE_6A, (0, 1, 2), (0, 1))).traces[0]
    t, a1, b1, a2, b2 = sheet["customdata"][100]
    assert ex.NaiveBayes([a1, a2, 0.5], [b1, b2, 0.5], t).table() == pytest.approx(
        FIGURE_6A.table()
    )


@pytest.mark.parametrize(
    ("means", "links", "applies"),
    [
        ([0.2, 0.3, 0.5], (0, 1, 2), True),
        ([0, 0.3, 0.5], (0, 1, 2), False),
        ([0.2, 0.3, 1], (0, 1, 2), False),
        ([0.2, 0.3, 0], (0, 1), False),
    ],
)
def test_the_zero_set_gives_the_theorems_terms_only_where_it_applies(means, links, applies):
    chart = zero_set_chart(Projection(ex.NaiveBayes(means, means, 0.5), links, (0, 1)))
    assert ("λ =" in chart.json()) == ("C3" in chart.json().split('"annotations"')[1]) == applies


@pytest.mark.parametrize(("b2", "applies"), [(0.3, True), (0, False)])
def test_the_map_names_the_theorems_levels_only_where_it_applies(b2, applies):
    path = Path(ex.NaiveBayes([0, 0.7, 0.9], [0.9, b2, 0.25], 0.4), (0, 1, 2), "t0")
    chart = penalty_map_chart(next(penalty_map(path, 1)), levels(3, 3, 1), 1, 1e4)
    assert ("7/2: regular" in chart.json()) == ("Levels run" in chart.alt) == applies


@pytest.mark.parametrize("view", VIEWS)
def test_axes_hold_still_from_type_1_to_regular(view):
    charts = [chart_of(FIGURE_6A.with_parameter("a3", a3), view) for a3 in (0.5, 0.8)]
    assert charts[0].layout["yaxis"]["range"] == charts[1].layout["yaxis"]["range"]
    go.Figure(charts[0].figure())  # Plotly checks every property


def test_the_csv_holds_the_numbers_in_full():
    table = list(
        csv.DictReader(io.StringIO(chart_of(FIGURE_6A, "excess").csv().decode("utf-8-sig")))
    )
    assert [float(row["Computed"]) for row in table] == list(ex.evidence(FIGURE_6A).excess)
    assert float(table[-1]["BIC"]) == pytest.approx(-3.5 * np.log(1e12))


def test_numbers_read_as_people_write_them():
    shown = [magnitude(value) for value in (0, 0.02, 40, 31623, 1e6, 3.162e-5)]
    assert shown == ["0", "0.02", "40", "31,600", "10⁶", "3.16·10⁻⁵"]
    assert estimate(-1.234, 0.001) == "−1.23 ± 0.01"


def test_each_view_has_a_title_of_its_own():
    assert len({chart_of(FIGURE_6A, view).title for view in VIEWS}) == len(VIEWS)


@pytest.mark.parametrize("view", VIEWS)
def test_equal_scores_are_dashed_in_turns(view):
    chart = chart_of(FIGURE_6A.with_parameter("a3", 0.8), view)
    lines = {trace.get("name"): trace.get("line") for trace in chart.traces}
    inked = []
    for name in ("BIC", "Singularity-adjusted"):
        lengths = [int(length.removesuffix("px")) for length in lines[name]["dash"].split(",")]
        inked.append(np.repeat(np.arange(len(lengths)) % 2 == 0, lengths))
    assert inked[0].any() and inked[1].any() and not (inked[0] & inked[1]).any()


def surfaces(truth):
    traces = zero_set_chart(Projection.of(truth)).traces
    meshes = (trace for trace in traces if trace["type"] == "mesh3d")
    return {mesh["name"]: mesh.get("color") or mesh["colorscale"][1][1] for mesh in meshes}


def test_planes_leaves_and_sheets_have_their_own_colours_wherever_the_truth_is():
    swapped = ex.NaiveBayes(FIGURE_6A.b, FIGURE_6A.a, 0.4)
    assert surfaces(FIGURE_6A) == surfaces(swapped)
    assert len({*surfaces(FIGURE_6A).values(), *surfaces(FIGURE_5).values()}) == 5


def test_a_click_on_each_of_c1_to_c5_lands_on_that_kind_of_point():
    view = Projection.of(FIGURE_5)
    chart, found = zero_set_chart(view), []
    for mark in chart.layout["scene"]["annotations"][:5]:
        truth = view.truth_at([mark[axis] for axis in "xyz"])
        found.append((truth.t in (0, 1), np.count_nonzero(truth.u)))
    assert found == [(False, 1), (False, 0), (True, 2), (True, 1), (True, 0)]
    assert all(f"C{case}" in chart.figure()["layout"]["title"]["subtitle"]["text"] for case in "15")


def test_the_domain_can_be_left_out():
    for domain in (True, False):
        chart = zero_set_chart(Projection.of(FIGURE_6A), domain=domain)
        assert ("Domain" in [trace["name"] for trace in chart.traces]) == domain


def test_a_saved_chart_is_seen_from_the_readers_side():
    chart = zero_set_chart(Projection.of(FIGURE_5)).seen_from(90, 30)
    go.Figure(chart.figure())  # Plotly checks every property
    x, y, z = chart.layout["scene"]["camera"]["eye"].values()
    assert (x / z, y / z) == pytest.approx((0, 3**0.5))


def test_the_bars_are_in_proportion_to_the_table():
    heights = np.array(re.findall(r'<rect [^>]*height="([\d.]+)"', table_bars(FIGURE_6A)), float)
    assert heights / heights.sum() == pytest.approx(FIGURE_6A.table(), abs=0.002)
    assert table_bars(FIGURE_6A.resized(10)).count("h1") == 1024


@pytest.mark.parametrize(
    ("truth", "stops"), [(FIGURE_6A, 12), (FIGURE_5, 12), (FIGURE_6A.with_parameter("a3", 0.9), 2)]
)
def test_the_tour_keeps_reaching_new_points(truth, stops):
    view, tour = Projection.of(truth), [truth]
    for _ in range(11):
        tour.append(view.truth_after(tour[-1]))
    assert len({*tour}) == stops


def test_a_chart_without_its_hover_draws_the_same_in_fewer_bytes():
    chart = zero_set_chart(Projection.of(FIGURE_6A))
    light = chart.without_hover()
    assert len(light.json()) < 0.7 * len(chart.json())
    assert all(
        np.array_equal(one["z"], other["z"], equal_nan=True)
        for one, other in zip(chart.traces, light.traces)
    )


def test_a_leaf_keeps_its_features_number_when_earlier_links_are_cut():
    chart = zero_set_chart(Projection(FIGURE_5, (1, 2), (1, 2)))
    assert {*chart.columns["piece"]} >= {"leaf of X₂", "leaf of X₃"}
    assert "X₁" not in chart.json()
