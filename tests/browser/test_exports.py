"""Saved files. Pages are opened from disk with the network off."""

from contextlib import contextmanager
from itertools import combinations

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

from explorer.figures.palette import TRUTH
from tests.browser.driver import LAPTOP

BOXES = "(all) => all.map((own) => own.getBoundingClientRect().toJSON())"


def saved(app, label, folder):
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name=label).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@contextmanager
def offline(browser, path):
    faults = []
    with browser.new_context(viewport=LAPTOP, offline=True) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(path.as_uri())
        page.wait_for_selector(".nb-labels span")
        yield page
    assert not faults


def gold_columns(gif, number, rows):
    gif.seek(number)
    is_gold = (np.asarray(gif.convert("RGB")) == ImageColor.getrgb(TRUTH)).all(axis=2)
    return np.flatnonzero(is_gold[rows].any(axis=0))


def test_a_gif_can_be_stopped_and_shows_both_charts_as_n_grows(visit, tmp_path):
    app = visit(new=True).click("Export")
    box, held = app.page.locator(".nb-filming"), []
    app.page.route("**/explorer-delivery/*", lambda route: held.append(route), times=1)
    with app.page.expect_request("**/explorer-delivery/*"):  # it gets no answer
        app.page.get_by_role("button", name="GIF of Play").click()
    with app.page.expect_response(lambda reply: reply.request.method == "DELETE"):
        box.get_by_role("button", name="Stop").click()
    expect(box).to_have_count(0)

    if not app.settle().page.get_by_test_id("stPopoverBody").is_visible():
        app.click("Export")
    gif = Image.open(saved(app, "GIF of Play", tmp_path))
    assert (gif.size, gif.n_frames, gif.info["loop"]) == ((1280, 720), 25, 0)
    thumbs = [gold_columns(gif, number, slice(0, 45)).max() for number in range(25)]
    assert np.diff(thumbs).min() > 20
    # The truth's diamond on the left, and the line at N in the middle of the right chart.
    gold = gold_columns(gif, 12, slice(120, 500))
    assert gold.min() < 640 and 960 < gold.max() < 1020
    left = np.asarray(gif.convert("RGB"))[120:500, :640].astype(int)
    assert (left[..., 1] - left[..., 0] > 60).mean() > 0.05  # the green sheets, from WebGL
    assert "size=" not in app.settle().page.url


def test_a_play_and_a_chart_stand_alone_offline_and_no_labels_touch(visit, browser, tmp_path):
    app = visit("?cloud=1&camera=zero-set,-30,10").click("Export")
    with offline(browser, saved(app, "HTML of Play", tmp_path)) as page:
        expect(page.locator(".nb-chart")).to_have_count(2)
        page.get_by_role("slider").fill("23")
        page.get_by_role("button", name="Play or stop").click()
        page.wait_for_selector(".nb-player[data-frame='24']")
        page.locator(".annotation-text", has_text="N = 10¹²").wait_for()
        page.locator(".legendtext", has_text="Posterior").wait_for()
        for words in ("U₀ at N = 10¹²", "a = (0.1, 0.2, 0.5)", "λ = 5/2"):
            assert words in page.inner_text("main")

    with offline(browser, saved(app, "HTML", tmp_path)) as page:
        assert "zero set" in page.inner_text("h1") and "t = 0.6" in page.inner_text("main")
        assert page.locator(".nb-chart").evaluate("chart => chart.scene.home") == [-30, 10]
        boxes = page.locator(".nb-labels span").evaluate_all(BOXES)
        assert len(boxes) >= 10
        for pair in combinations(boxes, 2):
            low, high = (
                [[box[a], box[b]] for box in pair]
                for a, b in (("left", "top"), ("right", "bottom"))
            )
            assert (np.max(low, axis=0) >= np.min(high, axis=0)).any()


def test_a_slide_has_the_theme_and_a_paper_is_on_white(visit, tmp_path):
    app = visit("coin?tab=peak", color_scheme="dark").click("Export")
    slide = Image.open(saved(app, "PNG", tmp_path)).convert("RGB")
    assert slide.size == (1920, 1080) and max(slide.getpixel((2, 2))) < 40
    app.page.get_by_role("button", name="Paper size").click()  # and no waiting for the page
    paper = Image.open(saved(app, "PNG", tmp_path)).convert("RGB")
    assert paper.size == (1890, 1358) and paper.getpixel((2, 2)) == (255, 255, 255)
    assert "40% of the N tosses" in saved(app, "SVG", tmp_path).read_text(encoding="utf-8")
