"""What all pages promise."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from explorer.ui.catalog import PAGES
from tests.browser.driver import PHONE

ADDRESSES = {page: "" if page == "explore" else page for page in PAGES}
every_page = pytest.mark.parametrize("address", ADDRESSES.values(), ids=list(ADDRESSES))

SIGNATURES = {"PNG": b"\x89PNG", "SVG": b"<svg", "CSV": b",", "HTML": b"<html"}
TOO_WIDE = """() => [...document.querySelectorAll('[data-testid=stElementContainer]')]
  .filter((element) => element.getBoundingClientRect().right > innerWidth + 1).length
  + document.querySelector('[data-testid=stMain]').scrollWidth - innerWidth"""


@every_page
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(visit, address, scheme):
    app = visit(address, color_scheme=scheme)
    found = Axe().run(app.page, context="[data-testid=stMain]").response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert not [(fault["id"], fault["nodes"][0]["html"]) for fault in serious]
    for chart in app.page.locator(".nb-chart").all():
        assert len(chart.get_attribute("aria-label")) > 40


@every_page
def test_it_fits_a_phone_and_grows_for_a_projector(visit, address):
    app = visit(address, viewport=PHONE)
    assert app.page.evaluate(TOO_WIDE) == 0
    app.page.set_viewport_size({"width": 1920, "height": 1080})
    size = "() => parseFloat(getComputedStyle(document.documentElement).fontSize)"
    assert app.click("Present").page.evaluate(size) > 24


@every_page
def test_a_chart_downloads_in_every_format(visit, address):
    app = visit(address).click("Export")
    code = "from math import comb" if address == "coin" else "import explorer as ex"
    app.page.get_by_test_id("stPopoverBody").get_by_text(code).wait_for()
    for kind, signature in SIGNATURES.items():
        with app.page.expect_download() as download:
            app.page.get_by_role("button", name=kind).first.click()
        assert signature in Path(download.value.path()).read_bytes()[:400]


def test_back_forward_and_other_pages_lose_nothing(visit):
    app = visit().type("a3", 0.9).type("t", 0)
    app.page.go_back()
    assert "Theorem 4a" in app.settle().text()
    app.page.go_forward()
    assert "Theorem 4c" in app.settle().text()
    app.click("Model selection").click("As printed").click("Explore")
    assert "one class is empty" in app.text()
    assert "do not tie" in app.click("Model selection").text()


def test_the_keyboard_alone_moves_a_slider_and_turns_the_picture(visit):
    app = visit()
    while app.page.evaluate("document.activeElement.dataset.name") != "a3":
        app.page.keyboard.press("Tab")
    app.page.keyboard.press("ArrowRight")
    assert "Theorem 4a" in app.settle().text()
    chart = app.page.locator('[data-key="zero-set"]')
    eye = "chart => chart.plot.layout.scene.camera.eye.x"
    before = chart.evaluate(eye)
    chart.press("ArrowLeft")
    assert app.settle() and chart.evaluate(eye) != pytest.approx(before)
