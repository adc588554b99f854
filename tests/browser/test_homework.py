"""A lecturer's own lesson and question, in the app and as one file with the network off."""

import csv
import sys

import pytest

from explorer.ui.authoring.lesson_file import read_lesson
from tests import offline
from tests.browser.driver import LAPTOP, ROOT, App, free_port, running
from tests.offline import HOMEWORK

LESSON = read_lesson(HOMEWORK)
STEP = LESSON.steps["step-1"]


@pytest.fixture
def student(browser):
    """A tab with the network off, which must make no request and meet no error."""
    context, faults = browser.new_context(viewport=LAPTOP, offline=True), []
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda own: own.url.startswith("http") and faults.append(own.url))
    yield page
    context.close()
    assert not faults


def shown(page, name, guess):
    page.wait_for_selector(f'[data-shown="{name}:{guess}"]')
    return page.locator("main").inner_text()


def test_the_file_keeps_text_and_predictions_and_gives_a_sheet(student, homework):
    student.goto(homework.as_uri())
    text = shown(student, "step-1", 0)
    assert all(own in text for own in (LESSON.title, STEP.title, STEP.setup, STEP.question))
    assert "One line" not in student.content() and "move in steps" in text
    student.get_by_role("button", name=STEP.options[1]).click()
    assert "One line\nand another." in shown(student, "step-1", 2)
    student.locator("[type=range]").press("ArrowLeft")
    student.get_by_text("The likelihood at N = 316").wait_for()
    student.locator("[type=range]").fill("22")
    student.locator("[data-play]").click()
    student.get_by_text("The likelihood at N = 10¹²").wait_for()

    student.reload()
    assert "No, the answer is “<img src=x>”" in shown(student, "step-1", 2)
    student.get_by_role("button", name="Ask again").click()
    student.get_by_role("button", name=STEP.options[2]).click()
    assert "Yes, the answer" in shown(student, "step-1", 3)
    student.get_by_role("link", name="Answer sheet").click()
    assert "1 of 2 answered, 0 right" in shown(student, "answer_sheet", 3)
    student.get_by_label("Your name").fill('=Zoë "O’Neil";@x')
    with student.expect_download() as download:
        student.get_by_role("button", name="Download the sheet").click()
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    start = ["Zoë O’Neil @x", f"'{LESSON.title}"]
    assert rows[1:] == [
        [*start, f"1 {STEP.title}", """(b) =SUM(A1);'@B2 "quoted\"""", "no"],
        [*start, "2 In space", "", ""],
    ]
    student.get_by_role("button", name="Start again").dblclick()
    assert "1 of 2 answered" in student.locator("main").inner_text()
    student.get_by_role("button", name="Erase all predictions?").press("Enter")
    assert "0 of 2 answered" in student.locator("main").inner_text()


def test_a_chart_in_the_file_turns_and_stays_turned_along_its_slider(student, homework):
    student.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0; } })")
    student.goto(homework.as_uri() + "#space")
    student.wait_for_selector(".nb-labels span")
    chart = student.locator(".nb-chart")
    eye = "(chart) => chart.plot._fullLayout.scene.camera.eye"
    home = chart.evaluate(eye)
    chart.press("ArrowLeft")
    turned = chart.evaluate(eye)
    student.locator("[type=range]").press("End")
    student.get_by_text("The ridge at t = 0.82").wait_for()
    assert home != pytest.approx(turned, abs=0.5)
    assert chart.evaluate(eye) == pytest.approx(turned, abs=0.1)
    # Without storage, predictions last until a reload, and the sheet says so.
    student.get_by_role("button", name="Yes").click()
    student.get_by_role("button", name="Finish").click()
    text = shown(student, "answer_sheet", 1)
    assert "1 right" in text and "a reload loses your predictions" in text


def test_a_server_teaches_its_own_lesson_and_builds_its_file(browser):
    url = f"http://127.0.0.1:{(port := free_port())}/"
    command = [sys.executable, "-m", "explorer.ui.launcher", "--headless", f"--port={port}"]
    with running([*command, "--lesson", HOMEWORK], url + "_stcore/health", cwd=ROOT):
        app = App(browser, url).open("coin?step=peak")
        assert "The price of one parameter" in app.text()
        assert STEP.setup in app.click("Close lesson").click("Start the lesson").text()
        app.page.locator(".st-key-export button").first.click()
        app.click("Build the lesson as one file")
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name="Download the lesson").click()
        assert list(offline.steps(download.value.path().read_text("utf-8"))) == list(LESSON.steps)
        app.page.context.close()


def test_a_question_about_a_view_becomes_a_link(visit):
    app = visit("coin?tab=ridge&size=100")
    app.page.locator(".st-key-export button").first.click()
    app.click("Ask a question about this view")
    app.page.get_by_label("Question", exact=True).fill(STEP.setup)
    app.page.get_by_label("Options, one on each line").fill("\n".join(STEP.options))
    app.click("Make the link").page.get_by_text("number, from 1 to 3").wait_for()
    app.page.get_by_label("Answer", exact=True).fill("3")
    link = app.click("Make the link").page.get_by_role("link", name="Try it").get_attribute("href")
    text = app.open(link.removeprefix(app.url)).text()
    assert STEP.setup in text and "at N = 100" in text and "All controls" not in text
    assert "No, the answer is “<img src=x>”" in app.click("1/2").text()
    assert "ask=" not in app.click("Finish").page.url
