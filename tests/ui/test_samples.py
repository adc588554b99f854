"""Samples and estimators on the pages: their links, their charts and their words."""

import csv
import re
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings

import explorer as ex
from explorer.figures.explore.estimators import coefficient_chart, free_energy_chart
from explorer.figures.explore.evidence import VIEWS, evidence_chart
from explorer.figures.selection import bayes_factor_chart
from explorer.samples.contest import SampledFactors
from explorer.samples.series import paths_so_far
from explorer.ui.pages import explore, selection
from explorer.ui.pages.explore.sentences import estimate_sentence, sentence
from explorer.ui.pages.selection.explanation import chance, sampled_verdict
from tests.truths import truths

SIZES = (1.0, 10**1.5, 1e4, 1e8, 1e12)
TRUTH = explore.State().truth


def plain(html):
    return re.sub("<[^>]*>", "", html)


def lines(chart):
    return {trace["name"]: trace for trace in chart.traces if "name" in trace}


def series(truth, models, count=2):
    *_, last = paths_so_far(truth, SIZES, models, range(count), 1)
    return last


def explore_chart(state, paths, view):
    curve = ex.evidence(state.truth, SIZES, state.links)
    d = ex.Loss(state.truth, state.links).dimension
    return evidence_chart(curve, state.penalty, None, d, view, state.size, samples=paths)


def selection_parts(state, count=2):
    contest = state.contest
    factor = ex.bayes_factor(contest.truth, state.m1, state.m2, SIZES)
    return factor, SampledFactors(contest, series(contest.truth, (state.m1, state.m2), count))


@pytest.mark.parametrize("page", [explore, selection])
def test_the_switch_and_the_seed_are_in_the_link(page):
    state = page.State().pressed("samples")
    other = state.pressed("redraw")
    assert other.to_query() == {"samples": "1", "seed": "8"}
    assert not {*state.seeds} & {*other.seeds}
    last = page.State(seed=10**9).pressed("redraw")
    assert page.State.from_query(last.to_query()) == (last, [])


def test_paths_arrive_one_by_one_with_their_fits():
    first, second = islice(paths_so_far(TRUTH, SIZES, ((0, 1, 2),), range(5, 99), 1), 2)
    assert [path.seed for (path,) in first] == [5]
    assert [path.seed for (path,) in second] == [5, 6]
    assert "best_fit" in vars(first[0][0])  # so that no page has to search for them


def test_the_chart_shows_a_samples_integral_and_bic_from_the_truths_fit():
    ((path,),) = series(TRUTH, ((0, 1, 2),), 1)
    table = ex.Table.from_counts(path.counts[2])
    true_fit = path.counts[2] @ np.log(TRUTH.table())
    integral, bic = ex.data_evidence(table).log_evidence, ex.fit(table).log_likelihood
    bic -= 3.5 * np.log(1e4)
    excess, error = (
        lines(explore_chart(explore.State(), [path], v)) for v in ("excess", "residual")
    )
    assert excess["Computed, seed 0"]["y"][2] == pytest.approx(integral - true_fit, abs=0.1)
    assert excess["BIC, seed 0"]["y"][2] == pytest.approx(bic - true_fit, abs=1e-3)
    assert error["BIC, seed 0"]["y"][2] == pytest.approx(integral - bic, abs=0.1)
    assert [name for name, own in excess.items() if own.get("showlegend", True)] == [
        "BIC",
        "Singularity-adjusted",
        "Computed",
        "Samples",
    ]


def test_the_file_holds_each_sample_at_its_own_whole_sizes():
    paths = [path for (path,) in series(TRUTH, ((0, 1, 2),))]
    text = explore_chart(explore.State(), paths, "excess").csv().decode("utf-8-sig")
    rows = {float(row["N"]): row for row in csv.DictReader(text.splitlines())}
    assert float(rows[32]["Computed, seed 1"]) == pytest.approx(paths[1].excess[1])
    assert float(rows[32]["Computed, seed 1: standard error"]) > 0 and not rows[32]["Computed"]


def test_a_model_without_a_true_link_still_stays_on_the_chart():
    state = explore.State(links=(0, 2))
    paths = [path for (path,) in series(TRUTH, (state.links,))]
    drawn = lines(explore_chart(state, paths, "excess"))
    assert drawn["Computed, seed 0"]["y"] == pytest.approx(drawn["Computed"]["y"], abs=8)


def test_the_arrow_leads_from_the_estimate_to_the_slope_that_it_is():
    found = ex.estimators(TRUTH, [1e4 / np.log(1e4), 1e4])
    drawn = lines(coefficient_chart(found, 1e4))
    arrow, slope = drawn["From N to βN"], drawn["Effective penalty"]
    assert (arrow["x"][1], arrow["y"][1]) == pytest.approx((slope["x"][0], slope["y"][0]), abs=0.04)
    assert list(drawn["λ = 5/2"]["y"]) == [2.5, 2.5]
    words = plain(estimate_sentence(explore.State(), found, []))
    assert "effective penalty at βN = 1,090, while λ = 5/2." in words


def test_the_words_say_what_is_left_of_figure_4():
    factor, samples = selection_parts(selection.State(), 4)
    firsts = (samples.log_factors[:, -1] > 0).sum()
    assert f"M1 on {firsts} of 4 samples" in plain(sampled_verdict(samples, 1e12))
    assert "BIC is wrong on none" in plain(sampled_verdict(samples, 1e12))
    words = plain(chance(factor, samples, 1e8))
    assert "0.075·√N = 750" in words and "the penalties do not" in words and "0.6%" in words
    drawn = bayes_factor_chart(factor, 1e8, samples=samples)
    assert np.abs(lines(drawn)["Computed, seed 3"]["y"]).max() < drawn.layout["yaxis"]["range"][1]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (selection.State(tie="none"), "outgrows twice that from N ≈ 100,000"),
        (selection.State(m1=(0, 1), m2=(0, 1, 4), tie="none"), "cannot swamp the penalties"),
    ],
)
def test_the_words_cover_the_other_contests(state, words):
    assert words in plain(chance(*selection_parts(state, 1), 1e4))


def test_a_path_that_ran_out_of_draws_is_marked():
    factor, samples = selection_parts(selection.State(), 1)
    path, found = samples.pairs[0][0], ex.estimators(TRUTH, 1e4, tolerance=0.1)
    tempered, curve = ex.estimators(TRUTH, 1e4, tolerance=0.1, sampled=True), factor.first
    for is_converged in (True, False):
        path.converged[:] = tempered.converged[:] = is_converged
        for words in (
            chance(factor, samples, 1e4),
            sentence(explore.State(), curve, [path]),
            estimate_sentence(explore.State(), found, [tempered]),
        ):
            assert ("not converged" in words) != is_converged


def test_no_label_of_a_strip_lies_on_a_strip():
    factor, samples = selection_parts(selection.State(), 1)
    for own in (None, samples):
        layout = bayes_factor_chart(factor, 1e4, samples=own).layout
        strips = {(s["y0"], s["y1"]) for s in layout["shapes"] if s["type"] == "rect"}
        labels = [note for note in layout["annotations"] if "wrong" in note["text"]]
        assert {(n["y"], n["yanchor"]) for n in labels} == {(top, "bottom") for _, top in strips}


@settings(max_examples=12)
@given(truths(extremes=True, most=3))
def test_any_truth_has_finite_paths_charts_and_words(truth):
    state = explore.State().with_truth(truth)
    paths = [path for (path,) in series(truth, (state.fitted,), 1)]
    for view in VIEWS:
        name = "BIC, seed 0" if view == "residual" else "Computed, seed 0"
        assert np.isfinite(lines(explore_chart(state, paths, view))[name]["y"]).all()
    assert "nan" not in sentence(state, ex.evidence(truth, SIZES), paths)
    exact, sample = (
        ex.estimators(truth, SIZES[1:], tolerance=0.1, sampled=s) for s in (False, True)
    )
    for draw in (coefficient_chart, free_energy_chart):
        assert np.isfinite(draw(exact, 1e4, [sample]).layout["yaxis"]["range"]).all()
    contest = selection.State(m1=state.fitted, m2=(), tie="none").with_truth(truth)
    assert "nan" not in chance(*selection_parts(contest, 1), 1e12)


def test_plot_draws_each_result_on_its_own():
    path, tempered = ex.sampled_evidence(TRUTH, SIZES), ex.estimators(TRUTH, [10, 99], sampled=True)
    assert "Computed, seed 0" in [trace.name for trace in ex.plot(path, view="slope").data]
    assert "WBIC, seed 0" in [trace.name for trace in ex.plot(tempered, view="wbic").data]
    draws = ex.posterior(TRUTH, 1e6, draws=50)
    assert list(ex.plot(draws, feature=2).data[0].y) == list(draws.u[:, 2])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda path: ex.plot(ex.evidence(TRUTH, 5, [0]), samples=[path]), "same truth and model"),
        (lambda path: ex.plot(ex.evidence(TRUTH, 5), samples=path), "must be a list"),
        (lambda _: ex.plot(ex.sampled_evidence(TRUTH, 5, beta=0.5)), "beta=1"),
        (lambda path: ex.plot(ex.estimators(TRUTH, 5), samples=[path]), "sampled estimators"),
        (lambda p: ex.plot(ex.bayes_factor(TRUTH, None, [], [5, 9]), samples=[[p]]), "two models"),
        (lambda _: ex.plot(ex.posterior(TRUTH, 5), feature=3), "from 0 to 2"),
    ],
)
def test_plot_names_a_mistake(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(ex.sampled_evidence(TRUTH, 5))
