"""Input that comes while the page is busy with other input."""

import random

import pytest

from explorer.ui.pages.data.state import TABS
from tests.browser.walk import STARTS, press_every_download, shown, walk

FIVE = "?tab=approach&a=0.8,0.7,0.6,0.7,0.8&b=0.2,0.3,0.4,0.3,0.2"
# While `held` is a list, the server's messages wait in it.
HOLD_REPLIES = """
window.held = null;
window.release = () => held.splice(0).forEach((deliver) => deliver(), held = null);
window.WebSocket = class extends WebSocket {
  addEventListener(type, listener) {
    const hold = (event) => (held ? held.push(() => listener(event)) : listener(event));
    super.addEventListener(type, type === "message" ? hold : listener);
  }
};
"""


def playing(app):
    start = app.slider("distance").input_value()
    app.page.get_by_role("button", name="Play or stop: Distance").click()
    app.page.wait_for_function(
        f"document.querySelector('[data-name=distance]').value > {start} + 1"
    )
    return app


@pytest.mark.parametrize("page", STARTS)
def test_after_any_haste_a_fresh_browser_shows_the_same_page(visit, page):
    app = visit(STARTS[page])
    walk(app, visit(None), random.Random(page), rounds=3)
    files = press_every_download(app) + press_every_download(app.open(STARTS[page]))
    assert files and all(files)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda app: app.click("Overview"),
        lambda app: app.choose("Preset", "Figure 6a: type 1"),
        lambda app: app.click("Model selection"),
    ],
    ids=["tab", "preset", "page"],
)
def test_other_input_ends_play(visit, interrupt):
    app = playing(visit(FIVE))
    interrupt(app)
    assert not app.page.locator(".nb-outdated").count()
    assert shown(app) == shown(visit(app.page.url.removeprefix(app.url)))
    assert "selection" not in app.page.url or app.page.url.endswith("/selection")


def test_the_lessons_previous_ends_play(visit):
    app = playing(visit("?step=crossover")).click("Previous")
    assert "step=cloud" in app.page.url
    assert shown(app) == shown(visit(app.page.url.removeprefix(app.url)))


def test_back_and_a_prediction_win_over_play(visit):
    app = visit(STARTS["explore"]).type("a1", 0.9)
    playing(app).page.go_back()
    assert app.settle().page.url.endswith(STARTS["explore"])
    assert shown(app) == shown(visit(STARTS["explore"]))
    app = playing(visit("?step=crossover"))
    app.page.locator(".nb-options button").last.click()
    assert shown(app.settle()) == shown(visit("?step=crossover&guess=3"))


@pytest.mark.parametrize("page", ["Method", "Explore"])
def test_back_wins_over_a_page_that_arrives_just_after_it(visit, page):
    app = visit(None, new=True)
    app.page.add_init_script(HOLD_REPLIES)
    before = app.open("data?example=values").page.url
    app.click("Fit").page.evaluate("held = []")
    app.page.get_by_role("link", name=page).click()
    app.page.wait_for_function("held.length > 10")
    app.page.evaluate("addEventListener('popstate', release, {once: true}), history.back()")
    assert app.settle().page.url == before
    assert shown(app) == shown(visit("data?example=values"))


def test_a_press_counts_for_the_value_typed_just_before(visit):
    app = visit("data?tab=repeated&a=0.9,0.9&b=0.1,0.1")
    app.page.get_by_label("Samples at each N").first.fill("1")
    app.page.get_by_role("button", name="Draw the samples").click()
    assert "Samples drawn\t1\t1" in app.settle().text()


def test_a_run_of_arrow_keys_is_one_stop_for_back(visit):
    app = visit().type("t", 0.5)
    before = app.page.url
    for _ in range(3):
        app.slider("a3").press("ArrowRight")
        app.settle()
    assert "0.53" in app.page.url
    app.page.go_back()
    assert app.settle().page.url == before and app.slider("a3").input_value() == "0.5"


def test_closing_the_lesson_brings_back_the_readers_work(visit):
    app = visit().type("a3", 0.77)
    before = app.page.url
    app.click("Start the lesson").page.get_by_label("Chapter").select_option(index=1)
    assert "step=regular" in app.settle().page.url and "0.77" not in app.page.url
    assert app.click("Previous").click("Close lesson").page.url == before


def test_a_refusal_stands_by_its_box_until_the_state_changes(visit):
    app = visit(f"?a={','.join(['0.7'] * 10)}&b={','.join(['0.7'] * 10)}&links=1,2").type("a1", 7)
    box, message = app.slider("a1").bounding_box(), app.page.get_by_role("alert").bounding_box()
    assert 0 < message["y"] - box["y"] < 50
    assert not app.choose("Preset", "Regular").page.get_by_role("alert").count()


def test_a_click_on_a_diagram_leaves_no_outline(visit):
    part = visit("selection").page.locator("svg [data-press]").first
    part.locator("circle").last.click()
    assert part.evaluate("e => getComputedStyle(e).outlineStyle") == "none"


@pytest.mark.parametrize("tab", sorted(TABS.keys() - {"table", "repeated"}))
def test_every_download_of_the_data_page_works(visit, tab):
    files = press_every_download(visit(f"data?example=values&tab={tab}"))
    assert len(files) > 1
    assert all(file.startswith("\ufeff".encode()) and file.count(b"\n") > 2 for file in files)
