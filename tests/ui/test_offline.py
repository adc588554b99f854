"""The lesson as one file holds what the pages draw, for every step."""

import gzip
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

import explorer as ex
from explorer.figures.elements import markup_element
from explorer.figures.player.reel import packed_reel
from explorer.ui import launcher
from explorer.ui.authoring.lesson_file import read_lesson
from explorer.ui.catalog import PAGES
from explorer.ui.lesson.scenes import is_complete, start_buttons
from explorer.ui.offline import building, offer
from explorer.ui.offline.headless import HeadlessPage
from explorer.ui.offline.lesson_page import lesson_page
from explorer.ui.offline.recording import Allowance, opened_scene, recorded
from explorer.ui.offline.stops import notches_by_use
from explorer.ui.runtime.session import Frame
from explorer.ui.steps import LESSON, STEPS, Lesson, Scene
from tests import offline
from tests.browser.driver import ROOT

SAMPLES = Path(__file__).parent / "lessons"
PLENTY = Allowance(1e9, float("inf"), 0, (10**9,))
NO_TIME = replace(PLENTY, deadline=0)


def reel_of(page, scene, allowance=NO_TIME, choice=0):
    return offline.reel(gzip.decompress(recorded(page, scene, allowance)[choice]))


def still(scene):
    return replace(scene, sliders=(), stops=())


def test_every_step_is_in_the_file_with_its_own_scenes(monkeypatch):
    """Each reel only names its scene here. benchmarks/lesson.py checks the real ones."""

    def named(page, scene, allowance):
        return [packed_reel([], [[markup_element(repr((page, scene)), "")]])]

    monkeypatch.setattr(building, "recorded", named)
    *early, last = building.build(LESSON)
    assert [progress.done for progress in early] == list(range(last.total + 1))
    found = offline.steps(last.file.decode())
    assert list(found) == list(STEPS)
    for step in STEPS.values():
        assert len(found[step.name]["replies"]) == len(step.options) + 1
        keys = [element["key"] for _, [[element]] in found[step.name]["reels"]]
        assert keys == [repr((step.page, scene)) for scene in step.scenes]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_gives_its_parts_without_a_server_and_its_jobs_finished(page):
    scene = still(next(step for step in STEPS.values() if step.page == page).after)
    offline.assert_whole(scene, *reel_of(page, scene))


def test_no_step_of_the_file_asks_for_a_click_on_a_chart():
    for step in STEPS.values():
        assert not re.search(r"\b[Cc]lick", step.setup + step.explanation), "use `invitation`"


def test_a_frame_of_two_sliders_has_the_numbers_of_the_api():
    scene = Scene("t=0.3", (), ("t", "a3"), ("sentence",), (("a3", 0.51), ("a3", 0.9)))
    (ts, a3s), frames = reel_of("explore", scene)
    assert (ts["texts"], a3s["texts"]) == (["0", "0.3", "1"], ["0.5", "0.51", "0.9"])
    assert (ts["start"], a3s["start"]) == (1, 0)
    for number, [sentence] in enumerate(frames):
        t, a3 = float(ts["texts"][number // 3]), float(a3s["texts"][number % 3])
        expected = ex.penalty(ex.NaiveBayes([0.1, 0.2, a3], [0.3, 0.4, 0.5], t)).coefficient
        words = " ".join(re.sub("<[^>]*>|&nbsp;", " ", sentence["html"]).split())
        assert re.search(rf"λ = {expected}\b(?!/)", words), words


def test_a_cheap_slider_keeps_every_notch_unless_the_size_forbids():
    scene = Scene("tab=ridge&size=300", ("ridge",), ("size",), stops=(("size", 1e3),))
    allowance = replace(PLENTY, sizes=(10**9, 30_000))
    [knob], _ = reel_of("coin", scene, allowance)
    assert len(knob["texts"]) == 26 and knob["texts"][knob["start"]] == "300" and knob["playable"]
    [knob], _ = reel_of("coin", scene, allowance, choice=1)
    assert 3 < len(knob["texts"]) < 26 and {"300", "1000", "1e12"} <= {*knob["texts"]}
    assert len(recorded("coin", scene, allowance)[1]) <= 30_000


@pytest.mark.parametrize(("count", "start"), [(101, 51), (25, 4.95), (2, 0), (1, 0)])
def test_every_notch_comes_once_and_the_ends_first(count, start):
    order = list(notches_by_use(count, start))
    assert sorted(order) == [notch for notch in range(count) if notch != start]
    assert {0, count - 1} <= {start, *order[:2]}


def test_the_largest_reels_give_way_first():
    choices = {"small": [b"ab", b"a"], "large": [b"abcdef", b"abc"]}
    assert building.fitting(choices, 8) == {"small": b"ab", "large": b"abcdef"}
    assert building.fitting(choices, 5) == {"small": b"ab", "large": b"abc"}


def test_a_job_behind_a_start_button_is_started_for_its_chart():
    query = {"tab": "check", "tree": "(1,2,3)h"}
    waiting = HeadlessPage("trees", query, Frame(), ()).first
    [start] = start_buttons(Scene("", ("slope",)), waiting)
    assert is_complete(HeadlessPage("trees", query, Frame(), (start["key"],)).first[start["key"]])


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (Scene("", ("evidense",)), "no chart 'evidense'. Is it 'evidence'?"),
        (Scene("", sliders=("N",)), "no slider 'N'. Choose from: t, a1, b1"),
        (Scene("", readouts=("x",)), "no readout 'x'"),
        (Scene("", (), ("t",), stops=(("t", 2),)), "t must"),
        (
            Scene("tab=approach&a=0.2,0.3,0.1", (), ("distance",), stops=(("distance", 1),)),
            "no stops",
        ),
    ],
)
def test_a_part_that_the_view_lacks_is_named_with_its_step(scene, message):
    step = replace(STEPS["sheets"], before=scene, after=scene)
    with pytest.raises(
        ValueError, match=rf"Step 1 \('A useless test'\), before: .*{re.escape(message)}"
    ):
        list(building.build(Lesson("T", [step])))


def test_the_stored_and_the_manuals_lessons_name_real_parts(tmp_path):
    manual = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    (tmp_path / "own.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1], "utf-8")
    lessons = [read_lesson(path) for path in (tmp_path / "own.toml", SAMPLES / "every-field.toml")]
    for step in (step for lesson in lessons for step in lesson.steps.values()):
        assert all(opened_scene(step.page, scene).first for scene in step.scenes)
    step = lessons[0].steps["step-2"]
    truth = ex.NaiveBayes([0.1, 0.2, *[0.5] * 4], [0.3, 0.4, *[0.5] * 4], 0.6)
    assert step.options[step.answer - 1] == str(ex.penalty(truth).coefficient)


def test_a_prediction_is_forgotten_only_with_its_question():
    def keys(step):
        reels = {
            (step.page, scene): recorded("coin", Scene(""), NO_TIME)[0] for scene in step.scenes
        }
        return offline.steps(lesson_page(Lesson("T", [step]), reels))[step.name]["key"]

    step = STEPS["peak"]
    assert keys(step) == keys(replace(step, explanation="Other words."))
    assert keys(step) != keys(replace(step, options=step.options[::-1]))


def test_visitors_start_one_build_and_few_after_it_broke(monkeypatch):
    submitted = []
    monkeypatch.setattr(offer, "_tries", [])
    monkeypatch.setattr(offer.jobs.LONG, "submit", submitted.append)
    with ThreadPoolExecutor(20) as visitors:
        for _ in range(20):
            visitors.submit(offer.start_build)
    assert len(submitted) == 1 and submitted[0].wanted
    for _ in range(10):
        submitted[-1].broken = True
        offer.start_build()
    assert len(submitted) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--lesson", "none.toml"], "none.toml: It cannot be read: No such file"),
        (["--export-lesson", "old.html/new.html"], "new.html cannot be written"),
        (["--lesson", "wrong.toml", "--export-lesson", "old.html"], "Step 1 .*no slider 'sizes'"),
    ],
)
def test_the_command_names_a_mistake_and_keeps_the_old_file(
    arguments, message, tmp_path, monkeypatch
):
    source = (SAMPLES / "awkward-text.toml").read_text(encoding="utf-8")
    (tmp_path / "wrong.toml").write_text(source.replace('"size"', '"sizes"'), encoding="utf-8")
    (tmp_path / "old.html").write_text("old")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["naive-bayes-explorer", *arguments])
    with pytest.raises(SystemExit, match=message):
        launcher.main()
    assert (tmp_path / "old.html").read_text() == "old" and len(list(tmp_path.iterdir())) == 2
