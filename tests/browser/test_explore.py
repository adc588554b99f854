from pathlib import Path

import numpy as np
import pytest

import explorer as ex
from explorer.figures.notation import magnitude
from explorer.integral.record import SIZES
from tests.browser.driver import LAPTOP

NEAR_TYPE_1 = "?a=0.8,0.7,0.51&b=0.2,0.3,0.5&t=0.3"
REGULAR = "?a=0.8,0.7,0.9&b=0.2,0.3,0.25&t=0.4"
# Hovers at shares of a panel's width and height, by Plotly's own search for the cell.
HOVER = """(chart, [subplot, places]) => places.map(([across, down]) => {
  const {xaxis, yaxis} = chart.plot._fullLayout._plots[subplot];
  Plotly.Fx.unhover(chart.plot);
  Plotly.Fx.hover(chart.plot, {xpx: across * xaxis._length, ypx: down * yaxis._length}, subplot);
  return chart.querySelector('.hovertext').textContent;
})"""
CAMERA = "(chart) => chart.plot._fullLayout.scene._scene.getCamera().eye"


def centre_of(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def box(app, name):
    return app.page.locator(f'input[type=text][data-name="{name}"]').input_value()


def toggle_true_link(app, feature):
    app.page.get_by_role("button", name=f"True model: link to X{feature}").press("Enter")
    return app.settle()


def test_it_opens_on_figure_6a_without_scrolling(visit):
    app = visit()
    assert "Theorem 4b" in app.text() and "λ = 5/2, not BIC’s 7/2" in app.text()
    assert app.page.get_by_test_id("stMain").evaluate("e => e.scrollHeight") <= LAPTOP["height"]
    expected = ex.evidence(ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)).excess
    assert app.traces("evidence")["Computed"]["y"] == pytest.approx(expected)
    assert {"Domain", "Truth"} <= app.traces("zero-set").keys()


@pytest.mark.parametrize(
    ("address", "chart", "draft"),
    [
        (f"?a={'0.8,' * 9}0.7&b={'0.3,' * 9}0.2", "evidence", "Computed"),
        ("selection", "factor", "Computed (draft)"),
    ],
)
def test_the_curve_follows_a_drag_with_many_features(visit, address, chart, draft):
    app = visit(address)
    mouse, before = app.page.mouse, app.traces(chart)["Computed"]["y"]
    app.slider("a1").scroll_into_view_if_needed()
    mouse.move(*centre_of(app.slider("a1")))
    mouse.down()
    mouse.move(*centre_of(app.slider("a1"), 0.3), steps=3)
    assert "(draft)" in app.settle().text() and not app.page.locator(".nb-outdated").count()
    assert not np.array_equal(app.traces(chart)[draft]["y"], before)
    mouse.up()
    assert "(draft)" not in app.settle().text()


def test_the_page_follows_a_drag_and_keeps_the_camera(visit):
    app = visit()
    mouse, chart = app.page.mouse, app.page.locator('[data-key="zero-set"]')
    start = chart.evaluate(CAMERA)
    mouse.move(*centre_of(chart, 0.3))
    mouse.down()
    mouse.move(*centre_of(chart, 0.6), steps=4)
    mouse.up()
    turned = app.settle() and chart.evaluate(CAMERA)
    assert turned != start

    mouse.move(*centre_of(app.slider("a3")))
    mouse.down()
    mouse.move(*centre_of(app.slider("a3"), 0.9), steps=8)
    assert "Theorem 4a" in app.settle().text()
    assert "(draft)" in app.text() and "&a=" not in app.page.url
    mouse.up()
    assert "(draft)" not in app.settle().text() and "&a=" in app.page.url
    assert chart.evaluate(CAMERA) == pytest.approx(turned, abs=0.05)
    assert "Theorem 4b" in app.click("Make a₃ equal to b₃").text()


def test_presets_links_and_prior_reach_their_cases(visit):
    app = visit()
    assert "Theorem 4e" in app.choose("Preset", "n = 2: a ln ln N term").text()
    assert "+ 2 ln ln N" in app.text()
    app.choose("Preset", "Figure 5: type 2")
    assert "λ = 9/4, m = 1" in app.page.locator('[data-key="zero-set"]').evaluate(
        "chart => chart.plot.layout.scene.annotations[1].hovertext"
    )
    app.page.get_by_text("Advanced").click()
    app.page.get_by_text("Formulas", exact=True).click()
    assert "no constant is derived" in app.settle().type("prior", 4).text()
    for feature, expected in ((3, "Theorem 5e"), (2, "Theorem 5f"), (1, "nothing to draw")):
        app.page.get_by_role("button", name=f"link to X{feature}").press("Enter")
        assert expected in app.settle().text()


def test_an_empty_cell_is_named_and_the_curve_is_still_drawn(visit):
    app = visit().type("a1", 0).type("b2", "0,0")
    assert "impossible pattern" in app.text() and "pattern 110" in app.text()
    assert app.traces("evidence").keys() >= {"Computed", "BIC"}


def test_a_bad_entry_is_explained_and_kept(visit):
    app = visit().type("t", "1.5")
    assert "t must be a number from 0 to 1, not 1.5" in app.text()
    assert app.page.get_by_label("t, typed").input_value() == "1.5"


def test_a_mangled_link_is_shown_as_text_on_a_working_page(visit):
    app = visit("?t=<img src=x>**b**&a=0.8,0.7,0.9&v=9&step=none")
    assert "Ignored t=<img src=x>**b**" in app.text() and "v=9" in app.text()
    assert "Theorem 4a" in app.text()


def test_the_approach_story(visit):
    app = visit(NEAR_TYPE_1 + "&size=1000").click("Approach")
    assert "λ = 7/2, as in BIC. But at N = 1,000 it acts like 2.5, as type 1 does" in app.text()
    assert len({round(s, 1) for s in app.traces("zero-set")["Posterior"]["x"]}) > 10
    app.type("size", "1e9")
    assert {round(s, 1) for s in app.traces("zero-set")["Posterior"]["x"]} == {-0.4, 0.4}
    assert "acts like 3.5" in app.text()

    app.click("Map")
    app.page.mouse.click(*centre_of(app.page.locator('[data-key="map"]'), 0.4, 0.55))
    assert "left=" in app.settle().page.url and "size=1000000000" not in app.page.url
    app.click("Play or stop: Distance to the target")
    assert "Theorem 4b" in app.text() and "left=0" in app.page.url


def test_every_cell_of_the_penalty_map_answers_for_itself(visit):
    app = visit(REGULAR + "&tab=map")
    chart = app.page.locator('[data-key="map"]')
    # Rows are a quarter decade high, on an axis of 27.5 rows. The target's row is the last.
    downs = [(row + 0.5) / 27.5 for row in (*range(25), 26)]
    places = [((column + 0.5) / 25, down) for down in downs for column in range(25)]
    distances = [*(0.4 * np.logspace(0, -6, 25)), 0]
    cells = [f"distance {magnitude(d)}, N = {magnitude(n)}" for d in distances for n in SIZES]
    assert [text.split("effective")[0] for text in chart.evaluate(HOVER, ["xy", places])] == cells

    panel = chart.locator(".nsewdrag")
    for column, row, size in ((0, 4, "1"), (3, 8, "31.6"), (24, 12, "1e12")):
        passed, aim = (centre_of(panel, *places[k]) for k in (140, 25 * row + column))
        app.page.mouse.move(*passed)
        app.page.mouse.click(*aim)
        assert box(app.settle(), "size") == size and f"left={0.1 ** (row / 4):g}" in app.page.url
    assert (box(app, "a2"), box(app, "b2")) == ("0.46024", "0.45984")
    app.page.mouse.dblclick(*aim)
    assert app.settle() and chart.evaluate("chart => !chart.plot.layout.xaxis.autorange")


def test_every_cell_of_the_selection_map_answers_for_itself(visit):
    app = visit("selection?tab=map&size=1e8")
    chart, centres = app.page.locator('[data-key="scores"]'), (np.arange(31) + 0.5) / 31
    places = [(x, 1 - y) for y in centres.tolist() for x in centres.tolist()]
    cells = [f"b₄ = {x:.2f}, a₁ = {y:.2f}" for y in centres for x in centres]
    for panel in ("xy", "x4y"):
        assert [text.split("ln")[0] for text in chart.evaluate(HOVER, [panel, places])] == cells
    assert "in a thin band" in chart.get_attribute("aria-label")
    band = app.traces("scores")["Band"]
    assert np.hypot(np.array(band["x"]) - 0.855, np.array(band["y"]) - 0.75).min() < 0.01


def test_a_slider_can_return_to_where_the_approach_landed(visit):
    app = visit(REGULAR + "&tab=approach&left=0")
    assert box(app, "a2") == box(app, "b2") == "0.46"
    for key, case in (("ArrowRight", "Theorem 4a"), ("ArrowLeft", "Theorem 4b")):
        app.slider("a2").press(key)
        assert case in app.settle().text()


def test_cut_links_and_dropped_features_come_back(visit):
    app = visit(REGULAR + "&links=1,2")
    assert box(app.click("Make a₃ equal to b₃"), "a3") == "0.51"
    app.type("t", 0.3).choose("Number of features n", "n = 1").type("a1", 0.6)
    app.choose("Number of features n", "n = 2").choose("Number of features n", "n = 4")
    app.click("Make a₃ equal to b₃")
    for field in ("a=0.6,0.7,0.9,0.5", "b=0.2,0.3,0.25,0.5", "links=1,2,4"):
        assert field in app.page.url.replace("%2C", ",")


def test_figure_4_survives_a_lower_n_and_a_cut(visit):
    app = visit("selection").choose("Number of features n", "n = 3")
    assert "m2=3" in app.page.url
    assert "?" not in app.choose("Number of features n", "n = 6").page.url
    assert "a=0.5064" in toggle_true_link(app, 1).page.url
    assert "?" not in toggle_true_link(app, 1).page.url
    app.click("Make a₄ equal to b₄")
    assert box(app, "a4") == box(app, "b4")
    assert "The fits are equal" in toggle_true_link(app, 4).text()
    assert (box(app, "a4"), box(app.choose("Tie by", "Tie by: a₁"), "a1")) == (
        "0.17",
        "0.75",
    )


def test_a_singular_truth_is_offered_a_regular_start(visit):
    assert "Theorem 4a" in visit("?tab=approach").click("Start from a regular point").text()


def test_the_figure_4_story(visit):
    app = visit("selection")
    assert "The fits tie at b₄ = 0.85502445" in app.text() and "prefers M1" in app.text()
    assert "BIC picks M1 (wrong)" in app.type("size", "1e8").text()
    assert "do not tie" in app.click("As printed").text() and "prefers M1" in app.text()

    app.click("Exact tie").type("a1", 0.7).type("size", "1e12")
    shared = visit(app.page.url.removeprefix(app.url))
    assert shared.traces("factor") == app.traces("factor") and "prefers M2" in shared.text()
    assert "No value of b₄" in shared.click("M2: link to X4").text()
    assert "the scores disagree" in shared.click("Map").traces("scores")


def test_the_offline_page_draws_without_a_network(visit, tmp_path):
    app = visit().click("Export")
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name="HTML").last.click()
    saved = Path(tmp_path, "chart.html")
    download.value.save_as(saved)
    app.page.context.set_offline(True)
    app.page.goto(saved.as_uri())
    app.page.get_by_text("Singularity-adjusted").wait_for()
    assert not app.faults
