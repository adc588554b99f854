"""The verdict, charts and tables for any number of classes."""

import csv
import io
import json
import re
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.data.classes.bootstrap import BootstrapTest, bootstrap_tests
from explorer.data.classes.choice import ClassChoice, choice_in_stages
from explorer.data.classes.description import description_in_stages, two_and_three
from explorer.data.classes.verdict import Verdict
from explorer.data.downloads import criteria_file
from explorer.figures.data.class_odds import class_odds_chart
from explorer.figures.data.criteria import criteria_html
from explorer.figures.data.methods import methods_paragraph
from explorer.figures.data.notation import class_counts, odds
from explorer.figures.data.profiles import estimates_html, profile_chart
from explorer.figures.data.residuals import pairs_chart
from explorer.figures.data.verdict import (
    against_bic,
    cautions,
    doubts_about_two,
    finding,
    left_open,
    ruled_out,
)
from explorer.figures.glossary import unmarked
from explorer.figures.palette import BIC
from explorer.figures.tables import tag
from explorer.ui.pages.data.state import EXAMPLES

SURVEY = EXAMPLES["gss82"].table


@cache
def stages():
    return list(choice_in_stages(SURVEY, 3))


def read(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def plain(*texts):
    return " ".join(unmarked(" ".join(texts)).split())


def cells(html):
    """A table's rows by their headings."""
    rows = [
        re.findall("<t[hd][^>]*>(.*?)</t[hd]>", row) for row in re.findall("<tr>.*?</tr>", html)
    ]
    return {re.sub("<[^>]*>", "", first): rest for first, *rest in rows}


@pytest.mark.parametrize(
    ("against", "bic", "words"),
    [
        (
            [1e9, 500, 1, 6, 50],
            [1e9, 90, 1, 3e6, 1e13],
            "At least 3 classes. The data rule out 1 or 2 classes by odds of 500 to 1 or more "
            "(very strong evidence). They cannot tell 3 from 4: the best, 3, leads by 6 to 1 "
            "(positive but not strong evidence). They speak against 5 by odds of 50 to 1 (strong "
            "evidence). BIC picks 3, and is too sure: it rejects 4 by 10⁶ to 1, where the integral "
            "leaves it open.",
        ),
        (
            [1, 2, 2.5],
            [1, 30, 100],
            "One class may be enough. The data cannot tell 1 from 2 or 3: the best, 1, leads by at "
            "most 2.5 to 1 (weak evidence). BIC picks 1.",
        ),
        (
            [40, 1],
            [1, 2],
            "At least 2 classes. The data rule out 1 class by odds of 40 to 1 (strong evidence). "
            "More than 2 were not tried, and may do better. BIC picks 1, which the integral rules "
            "out.",
        ),
        (
            [1.01, 1],
            [1, 2],
            "One class may be enough. The data cannot tell 1 from 2: the odds are even. More than "
            "2 were not tried, and may do better. BIC picks 1.",
        ),
    ],
)
def test_the_verdict_says_what_is_ruled_out_and_what_is_left_open(against, bic, words):
    errors = (0.01,) * len(bic)
    verdict = Verdict(tuple(np.log(against)), errors, tuple(np.log(bic)), True)
    parts = finding, ruled_out, left_open, against_bic
    assert plain(*(part(verdict) for part in parts)) == words


def test_odds_and_lists_are_short():
    assert [odds(x) for x in (0.7, 10.6, 20, 1e9)] == ["2", "40,000", "10⁹", "over 10³⁰⁰"]
    lists = [class_counts(own, "and") for own in ([1], [3, 4, 5], [2, 4, 5])]
    assert lists == ["1 class", "3 to 5 classes", "2, 4 and 5 classes"]


def test_the_chart_fills_in_and_its_marks_stand_where_the_ticks_say():
    charts = [class_odds_chart(choice) for choice in [ClassChoice(9, 3, ()), *stages()]]
    drawn = [[t["x"] for t in json.loads(chart.json())["data"][-2:]] for chart in charts]
    points = [[len(list(filter(None, x))) for x in own] for own in drawn]
    assert points == [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [3, 2], [3, 3]]

    bics = np.array([model.bic for model in stages()[-1].models])
    rows, axis = read(charts[-1].csv()), charts[-1].layout["yaxis"]
    assert [float(row["BIC"]) for row in rows] == pytest.approx((bics - bics.min()) / 2)
    tick = dict(zip(axis["ticktext"], axis["tickvals"]))
    labels = charts[-1].layout["annotations"]
    of_bic = {own["x"]: own["text"] for own in labels if own["font"]["color"] == BIC}
    assert of_bic[2] == "49 : 1"
    assert tick["20 : 1"] > charts[-1].traces[-2]["y"][1] > tick["1,000 : 1"]


def test_the_table_has_the_signs_of_other_tools_and_marks_each_best():
    test = BootstrapTest(2, 5.0, np.array([1.0, 2.0, 6.0]), 99)
    rows = cells(criteria_html(stages()[-1], [test]))
    bic = 2 * 2754.5454 + 20 * np.log(1202)
    assert rows["BIC"][2:] == [f"<b>{bic:,.2f}</b>", tag("asymptotic")]
    assert rows["Its degrees of freedom"][:3] == ["29", "22", "15"]
    assert re.match("–0.50 ± 0.25.*1 of 3.*…", "".join(rows["Bootstrap p, against one fewer"]))
    assert cells(criteria_html(stages()[1]))["BIC"][1:3] == ["5,658.73", "…"]
    saved = read(criteria_file(stages()[-1], [test]))
    assert float(saved[2]["BIC (smaller is better)"]) == pytest.approx(bic, abs=0.01)
    assert [row["bootstrap p"] for row in saved] == ["", "0.5", ""]
    assert read(criteria_file(stages()[0], []))[0]["log evidence"] == ""


def test_the_bootstrap_tests_take_turns_and_are_the_public_ones():
    table = ex.Table.from_counts([9, 2, 1, 1, 2, 1, 3, 7])
    steps = list(islice(bootstrap_tests(table, 3, 5), 4))
    assert [[test.done for test in step] for step in steps] == [[1], [1, 1], [2, 1], [2, 2]]
    *_, alone = ex.bootstrap_test(table, 3, replicates=2, seed=5)
    assert steps[-1][1].simulated.tolist() == alone.simulated.tolist()


def test_the_probabilities_errors_are_those_of_redrawn_integrals():
    models = [
        replace(m, evidence=replace(m.evidence, log_evidence=value, standard_error=0.03))
        for m, value in zip(stages()[-1].models, [0, 1, 0.5])
    ]
    drawn = np.exp(np.random.default_rng(0).normal([0, 1, 0.5], 0.03, (20_000, 3)))
    spread = (drawn / drawn.sum(axis=1, keepdims=True)).std(axis=0)
    assert ClassChoice(9, 3, tuple(models)).probability_errors == pytest.approx(spread, rel=0.03)


def test_misfit_and_all_other_doubts_stand_beside_the_verdict():
    choice = stages()[-1]
    assert plain(*cautions(choice)) == "2 classes do not fit: G² = 79.3 on 22 degrees of freedom."
    *sound, last = choice.models
    last = replace(last, identified=False, evidence=replace(last.evidence, converged=False))
    choice = replace(choice, models=(*sound, last))
    assert re.search(
        "3 classes are not identified.*3 classes has not conv", plain(*cautions(choice))
    )
    assert tag("not converged") in cells(criteria_html(choice))["Log marginal likelihood"][2]
    assert class_odds_chart(choice).traces[-1]["marker"]["symbol"][1:] == ["circle", "circle-open"]


def test_an_integral_without_a_known_error_is_still_shown():
    *sound, last = stages()[-1].models
    failed = replace(last.evidence, log_evidence=-2819, standard_error=np.inf, converged=False)
    choice = replace(stages()[-1], models=(*sound, replace(last, evidence=failed)))
    rows = cells(criteria_html(choice))
    assert "± ?" in rows["Log marginal likelihood"][2]
    assert "± ?" in rows["Probability, among 1 to 3"][2]
    assert "± ?" in class_odds_chart(choice).json()
    text = methods_paragraph(SURVEY, next(description_in_stages(SURVEY, 1, 0)), choice, 0)
    assert "provisional" in text and "standard errors" not in text


def test_the_tabs_for_two_classes_doubt_only_tables_that_need_more():
    doubts = {
        name: plain(doubts_about_two(*two_and_three(EXAMPLES[name].table)))
        for name in ("values", "dentistry", "carcinoma")
    }
    assert not doubts["values"] and "129.8 on 20 degrees" in doubts["dentistry"]
    assert "even BIC prefers three" in doubts["carcinoma"]


def test_profiles_show_every_answer_by_its_name_inside_its_interval():
    first, found = description_in_stages(SURVEY, 2, 0)
    assert first.intervals is None
    fit = found.scores.fit
    rows = read(profile_chart(SURVEY, fit, found.intervals).csv())
    assert [(row["feature"], row["answer"]) for row in rows[2:4]] == [
        ("Purpose", "Waste of time"),
        ("Accuracy", "Mostly true"),
    ]
    mixed = sum(float(rows[2][f"P(answer | class {k + 1})"]) * fit.shares[k] for k in (0, 1))
    assert mixed == pytest.approx(179 / 1202, abs=1e-4)
    low, high = (float(rows[2][f"class 2: {end}"]) for end in ("low", "high"))
    assert 0.3 < low < fit.profiles[1][0][2] < high < 0.8
    shown = cells(estimates_html(SURVEY, fit, found.intervals))["P(Purpose = Waste of time)"]
    assert f"({low:.2f} to {high:.2f})" in shown[1]


def test_long_questions_and_answers_stay_text_and_stay_apart():
    names = [f"Do you think that {thing} is a problem in your area?" for thing in ("<b>", "x", "y")]
    answers = [f"I have been there {often} in the last year" for often in ("once", "<i>", "never")]
    rows = np.random.default_rng(0).choice(answers, (40, 3))
    table = ex.Table.from_frame(pd.DataFrame(rows, columns=names))
    fit = ex.fit(table, classes=1)
    profiles, pairs = profile_chart(table, fit), pairs_chart(names, ex.pair_residuals(table, fit))
    assert len({*pairs.layout["xaxis"]["ticktext"], *pairs.layout["yaxis"]["ticktext"]}) == 3
    assert all(len({*profiles.layout[axis]["ticktext"]}) == 3 for axis in ("xaxis", "xaxis2"))
    for text in (profiles.json(), pairs.json(), estimates_html(table, fit, None)):
        assert "<i> in" not in text and "<b> is" not in text and "…<" not in text


def test_the_pair_that_two_classes_miss_is_starred():
    table = EXAMPLES["dentistry"].table
    chart = pairs_chart(table.features, ex.pair_residuals(table, ex.fit(table)))
    marks = chart.traces[1]
    assert [(x, y) for x, y, text in zip(marks["x"], marks["y"], marks["text"]) if "*" in text] == [
        (0, 2)
    ]
    assert np.nanargmax(chart.traces[0]["z"]) == 2 * 5 and "V1 and V3" in chart.alt


def test_the_methods_paragraph_is_plain_and_has_the_verdict_only_once_it_is_known():
    found = next(description_in_stages(SURVEY, 3, 0))
    early, late = (methods_paragraph(SURVEY, found, stages()[i], 7) for i in (2, -1))
    for words in ("3 classes", "1,202 cases", "21.9 on 15 degrees of freedom, p = 0.111", "seed 7"):
        assert words in early and words in late
    assert "at least 3 classes" in late and "marginal likelihood" not in early
    assert not re.search(r"\[\[|</|  |\xa0", late)
