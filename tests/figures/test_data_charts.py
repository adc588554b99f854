import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.data import ranking as ranking_module
from explorer.data.comparison import EVIDENCE, Score, scores_in_stages
from explorer.data.evidence import bridging
from explorer.data.fitting.cases import cells_of
from explorer.data.ranking import ranking_in_stages
from explorer.data.repeated import SCORES, repeated_samples
from explorer.figures.data.agreement import agreement_chart
from explorer.figures.data.link_support import link_chart, singularity_chart, support_sentence
from explorer.figures.data.notation import in_full, percentage
from explorer.figures.data.profiles import profile_chart
from explorer.figures.data.residuals import counts_chart
from explorer.figures.data.score_gaps import gap_sentences, score_gap_chart
from explorer.figures.palette import ADJUSTED, BIC, COMPUTED, REFINED
from explorer.figures.tables import tag
from explorer.ui.pages.data.tabs.ranking import _leaders as leader_table
from explorer.ui.pages.data.tabs.two_classes import _table as score_table

NAMES = ["<b>bold</b>", "=1+1", "2020"]
TABLE = ex.Table.from_counts([9, 2, 1, 0, 2, 1, 3, 7], NAMES)


def counts_of(table):
    fit = ex.fit(table)
    return counts_chart(table, fit, cells_of(table, fit))


def read(chart):
    return list(csv.DictReader(io.StringIO(chart.csv().decode("utf-8-sig"))))


def test_each_score_stands_at_its_difference_in_its_own_colour():
    quick, scores = scores_in_stages(TABLE, 0)
    assert not score_gap_chart(quick).layout["shapes"]
    traces = {trace["name"]: trace for trace in score_gap_chart(scores).traces}
    assert {name: t["x"] for name, t in traces.items()} == {
        s.name: [s.difference] for s in scores[1:]
    }
    names = ["BIC", "Singularity-adjusted, type 1", "Singular BIC", EVIDENCE]
    assert [traces[name]["marker"]["color"] for name in names] == [BIC, ADJUSTED, REFINED, COMPUTED]


@pytest.mark.parametrize(
    ("bic", "integral", "meaning"),
    [
        (2, 2 + np.log(50), "favour two classes, but BIC understates the odds by a factor of 50."),
        (-5, -5 + np.log(3), "favour one class, but BIC overstates the odds by a factor of 3."),
        (-1, 4, "favours two classes, and BIC does not."),
        (3, 3.2, "within a factor of 2."),
        (-3, 0.01, "cannot tell the two models apart."),
        (1, 1000, "more than 10³⁰⁰."),
    ],
)
def test_the_verdict_says_how_bic_errs(bic, integral, meaning):
    scores = [Score("BIC", 0, bic, "asymptotic"), Score(EVIDENCE, 0, integral, "estimated", 0.01)]
    assert gap_sentences(scores)[1].endswith(meaning)


def test_an_integral_that_has_not_converged_is_marked_wherever_it_shows(monkeypatch):
    monkeypatch.setattr(bridging, "_WORK", 0)
    monkeypatch.setattr(ranking_module, "_TOLERANCE", 0.002)
    table = ex.Table.from_counts([90, 70, 60, 65, 80, 60, 70, 75])
    _, scores = scores_in_stages(table, 0)
    assert scores[-1].kind == read(score_gap_chart(scores))[-1]["kind"] == "not converged"
    assert gap_sentences(scores)[0].endswith("but has [[not converged]].")
    *_, (_, ranking) = ranking_in_stages(table, 0)
    assert "has not converged" in support_sentence(ranking)
    assert set(ranking_module.ranking_frame(ranking)["converged"]) == {True, False}
    for html in (score_table(scores), leader_table(ranking)):
        assert tag("not converged") in html


def test_numbers_keep_their_digits_and_never_claim_certainty():
    assert in_full(-6_234_567.891, 0.001) == "−6,234,567.89 ± 0.01"
    assert in_full(-1e-12) == "0.00"
    assert [percentage(p) for p in (0, 0.25, 1)] == ["< 0.1%", "25.0%", "> 99.9%"]


def test_feature_names_stay_text_in_labels_and_files():
    *_, (_, ranking) = ranking_in_stages(TABLE, 0)
    for chart in (profile_chart(TABLE, ex.fit(TABLE)), link_chart(ranking)):
        assert "<b>bold" not in chart.json()
        assert chart.layout["xaxis"]["ticktext"][0] == "&lt;b&gt;bold&lt;/b&gt;"
        assert [next(iter(row.values())) for row in read(chart)] == [NAMES[0], "'=1+1", "2020"]


def test_profiles_name_the_files_own_codes():
    frame = pd.DataFrame({"Smokes": [1, 2, 2, 1], "Drinks": [1, 1, 2, 2], "Runs": [2, 1, 2, 2]})
    table = ex.read_table(frame, yes=dict.fromkeys(frame, 1))
    assert (
        profile_chart(table, ex.fit(table)).layout["yaxis"]["title"]["text"]
        == "P(answer = 1 | class)"
    )
    table = ex.read_table(frame, yes={"Smokes": 1})
    chart = profile_chart(table, ex.fit(table))
    assert chart.layout["xaxis"]["ticktext"] == ["Smokes = 1", "Drinks = 2", "Runs = 2"]
    assert [row["answer"] for row in read(chart)] == ["1", "2", "2"]
    assert read(counts_of(table))[0]["pattern"] == "(2, 1, 1)"


def test_counts_are_drawn_where_their_ticks_say():
    chart = counts_of(TABLE)
    assert chart.traces[-1]["y"] ** 2 == pytest.approx([9, 2, 1, 0, 2, 1, 3, 7])
    axis = chart.layout["yaxis"]
    assert axis["tickvals"] ** 2 == pytest.approx(list(map(float, axis["ticktext"])))
    assert sum(float(row["expected"]) for row in read(chart)) == pytest.approx(TABLE.size)


def test_the_evidence_joins_the_ranking_when_it_is_known():
    shares, rankings = zip(*ranking_in_stages(TABLE, 0))
    assert list(shares) == sorted(shares)
    first, last = next(filter(None, rankings)), rankings[-1]
    assert [len(singularity_chart(r).traces) for r in (first, last)] == [1, 2]
    assert singularity_chart(last).traces[0]["y"] == [*last.by_evidence.singularities.values()]
    assert "so far" in support_sentence(first)
    assert support_sentence(last).endswith("all 5 link structures.")


def test_a_study_can_be_drawn_after_its_first_sample():
    study = next(repeated_samples(ex.NaiveBayes([0.9] * 2, [0.1] * 2, 0.5), None, []))
    chart = agreement_chart(study)
    drawn = json.loads(chart.json())["data"]
    assert [trace["name"] for trace in drawn] == list(SCORES)
    assert drawn[1]["y"] == [study.scores["BIC"].share[0], *[None] * 5]
    assert float(read(chart)[0]["BIC: low"]) == study.scores["BIC"].low[0]
    assert read(chart)[1]["BIC"] == ""
