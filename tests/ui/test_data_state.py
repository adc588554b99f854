import ast
import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

import explorer as ex
from explorer.data.classes.description import description_in_stages
from explorer.data.comparison import scores_in_stages
from explorer.data.ranking import ranking_in_stages
from explorer.data.reading.formats import File
from explorer.data.repeated import SIZES, repeated_samples
from explorer.data.table import sample_table
from explorer.ui.pages.data.inputs.entries import Entry
from explorer.ui.pages.data.state import EXAMPLES, State
from explorer.ui.runtime import patches
from explorer.ui.steps import STEPS


def run(code):
    names = {}
    exec(code, names)
    return names


def test_a_link_restores_a_sample_and_a_study():
    query = {"a": "0.9,0.8,0.1", "b": "0.2,0.3,0.6", "t": "0.25", "size": "500", "source": "sample"}
    query |= {"seed": "7", "tab": "repeated", "m1": "1,2", "m2": "1,3", "repeats": "5"}
    state, problems = State.from_query(query)
    assert (state.models, state.size, problems) == (((0, 1), (0, 2)), 500, [])
    assert state.to_query() == query


def test_released_links_open_the_first_tab_and_the_fit_of_two_classes():
    assert State.from_query({"tab": "classes"}) == (State(up_to=5), [])
    assert State.from_query({"tab": "fit"}) == (State(tab="fit", classes=2), [])
    state, problems = State.from_query({"up_to": "9", "classes": "8"})
    assert (state.to_query(), len(problems)) == ({"classes": "8"}, 1)


def test_the_code_reproduces_the_choice_and_the_fit_of_the_survey():
    state, table = State(example="gss82", up_to=2, classes=3, seed=3), EXAMPLES["gss82"].table
    assert run(state.python())["choice"] == ex.choose_classes(table, 2, 3)
    *_, shown = description_in_stages(table, 3, 3)
    found = run(replace(state, tab="fit").python())
    assert (found["fit"], found["table"].labels) == (shown.scores.fit, table.labels)
    assert (found["intervals"].shares == shown.intervals.shares).all()
    assert "scores" not in run(replace(state, tab="two").python())


def test_a_mangled_link_keeps_what_is_sound():
    query = {"example": "nope", "seed": "-1", "size": "20.4", "m2": "1,9", "tab": "fit"}
    state, problems = State.from_query(query)
    assert state == State(size=20, m2=(0,), tab="fit")
    assert len(problems) == 4


def test_the_code_reproduces_the_scores_of_an_example():
    *_, shown = scores_in_stages(EXAMPLES["values"].table, 3)
    assert run(State(example="values", seed=3, tab="two").python())["scores"] == shown


def test_the_code_reproduces_the_fit_and_ranking_of_a_sample():
    table = sample_table(State().entered, 40, 2)
    settings = {"source": "sample", "size": 40, "seed": 2}
    assert run(State(tab="fit", **settings).python())["fit"] == ex.fit(table)
    *_, (_, shown) = ranking_in_stages(table, 2)
    assert run(State(tab="links", **settings).python())["ranking"] == shown


def test_the_code_reproduces_the_repeated_samples():
    state = State(tab="repeated", m1=(0, 1), repeats=1, seed=4)
    *_, shown = repeated_samples(state.entered, *state.models, SIZES, 1, 4)
    study = run(state.python())["study"]
    assert study.total == study.done == len(SIZES)
    for name, agreement in shown.scores.items():
        assert np.array_equal(study.scores[name].share, agreement.share)


def test_the_code_for_an_upload_keeps_its_names_as_text(tmp_path, monkeypatch):
    odd = "it's \\ {x}'); print('"
    (tmp_path / "a'b.csv").write_text(f"{odd},B,C,w\n0,1,1,3\n1,9,0,4\n1,0,0,5\n")
    monkeypatch.chdir(tmp_path)
    entry = Entry(File("a'b.csv", b""))
    entry.choose(features=(odd, "B"), frequency="w", missing="9", header=1, yes={odd: 0})
    assert len(ast.parse(entry.python()).body) == 1
    table = run(State(source="upload", tab="table").python(entry.python()))["table"]
    assert (table.features, table.size, table.has_missing) == ((odd, "B"), 12, True)


def test_uploads_are_never_spooled_to_disk():
    patches.apply()

    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        yield b"0,1\n" * 2**20 + b"\r\n--x--\r\n"

    headers = Headers({"Content-Type": "multipart/form-data; boundary=x"})
    with ThreadPoolExecutor(1) as thread:  # the browser tests leave an event loop in this one
        form = thread.submit(asyncio.run, MultiPartParser(headers, body()).parse()).result()
    assert form["file"].size == 2**22
    assert form["file"].file.name is None  # a file on disk would have a descriptor


def test_the_lesson_quotes_the_alzheimer_odds():
    state, _ = State.from_query(STEPS["real-data"].query(answered=True) | {"tab": "two"})
    found = {score.name: score.difference for score in run(state.python())["scores"]}
    assert math.exp(found["BIC"]) == pytest.approx(75, abs=1)
    assert round(math.exp(found["Log evidence"]), -5) == 300_000
    assert round(math.exp(found["Log evidence"] - found["BIC"]), -3) == 4000
    low, high = (found[f"Singularity-adjusted, type {kind}"] for kind in (1, 2))
    assert low < found["Log evidence"] < high


def test_the_lesson_quotes_the_odds_on_a_third_class_of_cheats():
    state, _ = State.from_query(STEPS["spare-class"].query(answered=True))
    choice = ex.choose_classes(EXAMPLES[state.example].table, 3)
    _, two, three = choice.models
    assert (choice.size, three.parameters - two.parameters) == (319, 5)
    assert round(math.exp(choice.verdict.bic_log_odds[2]), -4) == 40_000
    assert round(math.exp(choice.verdict.log_odds[1])) == choice.verdict.at_least == 2


def test_the_lessons_sample_hides_its_singularity_until_it_is_large():
    query = STEPS["which-singularity"].query(answered=True)
    few, many = (
        run(State.from_query(link)[0].python())["ranking"].by_evidence.singularities
        for link in (query, query | {"size": "1e5"})
    )
    assert few["type 1"] == pytest.approx(1 / 3, abs=0.06)
    assert many["type 2"] < 0.001 < 0.05 < many["regular"] < many["type 1"]
