"""Whole files as people save them."""

import json
from pathlib import Path

import numpy as np
import pytest

import explorer as ex
from explorer.data.reading.choices import Question
from tests.data.reading.samples import read
from tests.data.reading.surveys import survey

FILES = Path(__file__).parents[1] / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
SEEDS = [*range(400), 2658, 2869]  # in the last two, the first cases resemble a two-row header


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_a_file_is_read_rightly_or_asked_about(case):
    path, options = FILES / case["file"], case.get("may_ask_for", {})
    tables = [ex.read_table(path, **options)]
    try:
        tables.append(ex.read_table(path))
    except Question as question:
        assert any(f"{name}=" in str(question) for name in options)
    for table in tables:
        assert (table.size, table.n) == (case["size"], case["features"])
        assert ex.fit(table).log_likelihood == pytest.approx(case["log_likelihood"], abs=1e-3)
        if "first_mean" in case:
            assert table.answers(1)[0] / table.size == pytest.approx(case["first_mean"], abs=1e-4)


def is_read_unasked(made, path):
    """Fails on a misread, or on a refusal that no answer settles."""
    path.write_bytes(made.data)
    try:
        table = ex.read_table(path)
    except Question:
        return False
    rows = np.vstack([table.patterns, np.full(table.n, -1)])[table.report.row_patterns]
    answered = made.answers[(made.answers >= 0).any(axis=1)]
    assert table.features == tuple(made.items)
    assert rows[table.report.row_patterns >= 0].tolist() == answered.tolist()
    assert table.size == len(answered)
    return True


def test_no_survey_is_misread_and_nine_in_ten_need_no_option(tmp_path):
    unasked = [is_read_unasked(survey(seed), tmp_path / f"{seed}.csv") for seed in SEEDS]
    assert np.mean(unasked) >= 0.9


def assert_holds_the_answers(table, made):
    """In the file's own words, since a value that nobody chose gets no number."""
    patterns = table.patterns[table.report.row_patterns[table.report.row_patterns >= 0]]
    answered = made.answers[(made.answers >= 0).any(axis=1)]
    assert table.features == tuple(made.items)
    found = [[table.code(i, answer) for i, answer in enumerate(row)] for row in patterns]
    assert found == np.array([*made.codes[:-1], "?"])[answered].tolist()
    assert table.size == len(answered)


def is_true(answer, made):
    """Whether someone who knows the survey would press this button."""
    *codes, skipped = made.codes
    named = {code for own in answer.get("values", {}).values() for code in own}
    return (
        answer.get("features", made.items) == made.items
        and {*answer.get("missing", [])} <= {skipped}
        and named <= {*codes}
        and not answer.get("frequency")
        and not answer.keys() & {"header", "blank_is_no"}
    )


def read_by_buttons(made):
    """The table that true answers lead to, or None if a question offers none."""
    options = {}
    for _ in range(12):
        try:
            return read(made.data, **options)
        except Question as question:
            if not (true := [own for own in question.answers.values() if is_true(own, made)]):
                return None
            options |= true[0]
    raise AssertionError("the questions do not end")


@pytest.mark.parametrize(("scales", "missing_codes"), [(True, False), (True, True), (False, True)])
def test_more_values_and_missing_codes_are_told_apart_by_buttons(scales, missing_codes):
    surveys = [survey(seed, scales, missing_codes) for seed in range(60)]
    tables = [read_by_buttons(made) for made in surveys]
    for made, table in zip(surveys, tables):
        told = {"values": made.codes[:-1], "missing": made.codes[-1], "frequency": False}
        assert_holds_the_answers(table or read(made.data, features=made.items, **told), made)
    assert np.mean([table is not None for table in tables]) >= 0.9
