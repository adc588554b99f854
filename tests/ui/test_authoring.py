"""A lecturer's lesson file and a question's link: stored samples, mistakes, and text as text."""

import base64
import json
import re
import tomllib
import zlib
from pathlib import Path
from random import Random

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from explorer.ui.authoring.lesson_file import MAX_BYTES, read_lesson, step_toml
from explorer.ui.authoring.question import asked_lesson, question_text
from explorer.ui.lesson.text import bar_html, prose, question_html, reply_html
from explorer.ui.runtime.session import Frame
from explorer.ui.steps import STEPS, Scene

SAMPLES = Path(__file__).parent / "lessons"
SOURCE = (SAMPLES / "every-field.toml").read_text(encoding="utf-8")
ENTRY = {"title": "T", "question": "Q?", "options": ["A", "B"], "answer": 2, "before": {"link": ""}}

# A question of format 1, as a lecturer may have stored it. It must never be edited.
STORED_QUESTION = (
    "1.eNqFj8FOwzAQRH_FrCoEbmiThlOUBAGnfkNiqY67DVZTO9iGWkT5d-wIuHIbzc7svp1g5D1CAejHQRuEBJx0Q3Seyf"
    "sHWie1CuafLGBvyY7m9JGUXe3LbVeTpnnZvzJGbhrJ7vxmVP09KbdWGDm6-im09Ri7FooGqmydBYfSjlKy8qugS3npiT"
    "Wi8jWwBLiyVzRQ7JIFiiv-c3iQColW2KpFuatuVasOQh_xENZ0eIoPFFMMnkPeVekmvxX8goZXX2j0g0WX5GmSpSEu3r"
    "hxC9LvKJj4KY-oBEYOOwRtlgTPgc2B7OQi2PRfd56_Af9ebVE"
)


@pytest.fixture
def read(tmp_path):
    def from_content(content):
        path = tmp_path / "lesson.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_lesson(path)

    return from_content


def packed(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content)).decode()


def test_a_stored_file_opens_whole(read):
    lesson = read(SOURCE)
    chapters = {title: [step.name for step in own] for title, own in lesson.chapters.items()}
    assert lesson.title == "Homework 3"
    assert chapters == {"Warm-up": ["fair-coin"], "Sheets": ["own", "step-3"]}
    used, own, told = lesson.steps.values()
    assert (used.question, used.after) == (STEPS["fair-coin"].question, STEPS["fair-coin"].after)
    assert (own.page, own.options, own.answer) == ("explore", ("7/2", "5/2"), 2)
    assert own.before == Scene("t=0.3", ("zero-set",), ("t", "a3"), camera=("zero-set", 30, 10))
    assert own.after == Scene(
        "t=0.3&view=slope", ("evidence",), ("size",), ("sentence",), (("size", 250),)
    )
    assert "<i>useless</i>" in question_html(own) and 'data-term="BIC"' in question_html(own)
    assert (told.page, told.options, told.before) == ("selection", (), Scene("size=100000000"))


def test_a_stored_question_opens_whole():
    frame, problems = Frame.from_query({"ask": STORED_QUESTION})
    [step] = asked_lesson(frame.ask).steps.values()
    assert not problems and frame.to_query() == {"ask": STORED_QUESTION}
    assert (step.page, step.answer, step.formatted) == ("explore", 2, False)
    assert step.question.startswith("Is 2*3*4 <b>x</b> [[BIC]]")
    assert step.options == ("=1+1", "**b** $x$", "<img src=x>")
    assert step.explanation == "line one\nline two\n\n`code`"
    scene = Scene("t=0.3", ("zero-set", "evidence"), ("a3",), camera=("zero-set", 30, 10))
    assert step.scenes == (scene, scene)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_from_notepad_reads_as_a_clean_one(read, encoding, line_end):
    assert read(SOURCE.replace("\n", line_end).encode(encoding)).steps == read(SOURCE).steps


OWN = "Step 2 ('Spoil a test'): "


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("version = 1\n", "", "It must start with the line: version = 1"),
        ("version = 1\n", "version = 2\n", "It has version 2, and this release reads version 1"),
        ('title = "Homework 3"', "", "It needs a title above"),
        ("[[step]]", "[[steps]]", "There is no field 'steps'. Is it 'step'?"),
        ('"fair-coin"', '"fair-coins"', "Step 1 ('fair-coins'): There is no built-in step"),
        ('"fair-coin"', '"fair-coin"\nanswer = 2', "takes only chapter, and not 'answer'"),
        ("answer = 2", "answer = ", "Step 2 is not valid TOML: Invalid value (at line 21"),
        ('"What is [[λ]]?"', "“What?”", "Text stands in straight quotes"),
        ("What is [[λ]]", r"\lambda", "a backslash is written"),
        ("What is [[λ]]", r"\beta", OWN + "question holds the unprintable character U+0008"),
        ("answer = 2", "anwser = 2", OWN + "There is no field 'anwser'. Is it 'answer'?"),
        ("answer = 2", "answer = 3", OWN + "answer must be the right option's number, from 1 to 2"),
        ("answer = 2", "answer = true", OWN + "answer must be"),
        ('["7/2", "5/2"]', '["7/2"]', OWN + "A question needs a list of 2 to 9 options"),
        ('["7/2", "5/2"]', '["7/2", 2.5]', OWN + "Option 2 must be text"),
        ('["7/2", "5/2"]', '["7/2", "7/2"]', OWN + "Option 2 is there twice"),
        ('question = "What is [[λ]]?"', "", OWN + "It has options, so it needs a question"),
        ("What is [[λ]]", "x" * 500, OWN + "question has 501 characters, and may have 500"),
        ("[[λ]]", "[[lambda]]", OWN + "In question, the glossary has no term 'lambda'"),
        ('"own"', '"Own step"', OWN + "name must be"),
        ('"own"', '"fair-coin"', OWN + "An earlier step has the name"),
        ('"explore"', '"trees"', OWN + "before.link: It opens the page explore, but the step is"),
        ("t=0.3&view", "t=3&view", OWN + "after.link: t=3 is refused, as it must"),
        ("v=1", "v=2", OWN + "before.link: Its format must be v=1"),
        ("30%2C10", "30", OWN + "before.link: camera must name a chart"),
        ('["t", "a3"]', '["t", "a3", "a1"]', OWN + "before.sliders must be a list of up to 2"),
        ("stops.size", "stops.t", OWN + "after.stops: the step shows no slider 't'"),
        ("[250]", "[nan]", OWN + "after.stops must give a slider"),
        (
            "/selection?size=1e8",
            "/data?source=upload",
            "Step 3 ('Figure 4'): before.link: It shows",
        ),
        ("/selection?size=1e8", "/?step=sheets", "It names a step instead of settings"),
        ("/selection", "/selektion", "There is no page 'selektion'. Is it 'selection'?"),
        ('title = "Figure 4"', 'title = "F"\nchapter = "Warm-up"', "'Warm-up' has ended before"),
        ('title = "Figure 4"', "", "Step 3: It needs a title"),
    ],
)
def test_a_mistake_is_named_with_its_step(read, right, wrong, message):
    assert right in SOURCE
    with pytest.raises(ValueError, match=re.escape(message)):
        read(SOURCE.replace(right, wrong, 1))


def test_every_step_with_a_mistake_is_named_at_once(read):
    with pytest.raises(ValueError, match=r"^Step 1 .*\nStep 3 .*$"):
        read(SOURCE.replace("fair-coin", "coin").replace("size=1e8", "size=0"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"#" * (MAX_BYTES + 1), "at most 500 kB"),
        ('version = 1\ntitle = "é"'.encode("cp1252"), "Line 2 is not UTF-8"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b'version = 1\ntitle = "T"\n' + b"[[step]]\n" * 61, "1 to 60 steps"),
    ],
    ids=["large", "encoding", "deep", "long"],
)
def test_a_file_beyond_the_limits_is_refused(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


_ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda own: st.lists(own, max_size=3) | st.dictionaries(st.text(max_size=4), own, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize(
    "field", ["page", "options", "answer", "after", "link", "charts", "sliders", "stops"]
)
@given(value=_ANY)
def test_a_field_of_any_type_is_read_or_refused(field, value):
    is_own = field in ("page", "options", "answer", "after")
    entry = ENTRY | ({field: value} if is_own else {"before": {field: value}})
    frame, problems = Frame.from_query({"ask": packed(json.dumps(entry).encode())})
    assert bool(frame.ask) != bool(problems)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STORED_QUESTION[:-20], "cut off or damaged"),
        (STORED_QUESTION[:40] + STORED_QUESTION[40:].swapcase(), "cut off or damaged"),
        ("2" + STORED_QUESTION[1:], "reads only questions that start with “1.”"),
        ("1." + "A" * 4000, "at most 4000 characters"),
        (packed(json.dumps(ENTRY).encode() + b" " * 2_000_000), "cut off or damaged"),
        (packed(b"[" * 30_000), "cut off or damaged"),
        (packed(json.dumps(ENTRY | {"question": "\ud800"}).encode()), "unprintable"),
        (packed(json.dumps(ENTRY | {"formatted": True}).encode()), "no field 'formatted'"),
    ],
    ids=range(8),
)
def test_a_damaged_question_is_ignored_with_a_reason(text, message):
    frame, [problem] = Frame.from_query({"ask": text})
    assert frame == Frame() and message in problem


def test_a_question_too_long_for_a_link_says_so():
    noise = "".join(map(chr, Random(0).choices(range(0x4E00, 0x9FFF), k=2000)))
    with pytest.raises(ValueError, match="too long for a link"):
        question_text(ENTRY | {"explanation": noise})


@given(
    st.text(
        st.characters(categories=["L", "N", "P", "S"]) | st.sampled_from("<>&*[]\"'\\"), min_size=1
    )
)
def test_any_text_comes_through_a_link_and_a_file_and_shows_as_typed(text):
    entry = ENTRY | {"question": text, "explanation": text, "options": ["no option", text]}
    assert tomllib.loads(step_toml(entry)) == {"step": [entry]}
    link = question_text(entry)
    [step] = asked_lesson(link).steps.values()
    assert re.fullmatch(r"[\w.-]+[A-Za-z]", link)
    shown = BeautifulSoup(
        question_html(step) + reply_html(step, 0) + reply_html(step, 2), "html.parser"
    )
    assert [part.text for part in shown.select("p, button")] == [
        *(text, "no option", text),
        *(f"Yes, the answer is “{text}”.", text),
    ]


def test_a_files_titles_stay_text():
    lesson = read_lesson(SAMPLES / "awkward-text.toml")
    step = lesson.steps["step-1"]
    shown = BeautifulSoup(bar_html(lesson, step) + question_html(step), "html.parser")
    assert not shown.select("img, script, i, [data-term]")
    assert (shown.b.text, shown.h2.text, shown.p.text) == (lesson.title, step.title, step.setup)


def test_a_terms_name_may_hold_what_html_escapes():
    assert 'data-term="Rusakov & Geiger"' in prose("See [[Rusakov & Geiger]].")
