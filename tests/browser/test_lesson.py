"""The lesson, on a projector and on a phone."""

from explorer.ui.steps import STEPS

PROJECTOR = {"width": 1280, "height": 720}
SMALL_PHONE = {"width": 390, "height": 720}

SCENE = """() => {
  const all = (selector) => [...document.querySelectorAll(`.st-key-scene ${selector}`)];
  const { scrollWidth, scrollHeight } = document.querySelector('[data-testid=stMain]');
  const charts = all('.nb-chart:not(.nb-outdated)');
  return {
    overflow: Math.max(scrollWidth - innerWidth, scrollHeight - innerHeight),
    type: parseFloat(getComputedStyle(document.querySelector('.nb-step-title ~ *')).fontSize),
    charts: charts.map((chart) => chart.dataset.key),
    small: charts.filter((chart) => chart.clientWidth < 400 || chart.clientHeight < 330).length,
    sliders: all('[type=range]').map((slider) => slider.dataset.name).sort(),
    readouts: all('.nb-markup:not(:has(.nb-slider))').map((readout) => readout.dataset.key),
  };
}"""


def assert_fits(app, step, answered):
    found, scene = app.page.evaluate(SCENE), step.scene(answered)
    assert found.pop("type") >= 24
    expected = {"charts": [*scene.charts], "sliders": sorted(scene.sliders)}
    expected |= {"readouts": [*scene.readouts], "overflow": 0, "small": 0}
    assert found == expected, (step.name, answered)


def test_every_step_shows_its_scene_and_fits_a_projector(visit):
    app = visit("?present=1", viewport=PROJECTOR).click("Start the lesson")
    for step in STEPS.values():
        assert step.title in app.text() and f"present=1&step={step.name}" in app.page.url
        assert_fits(app, step, answered=False)
        if step.options:
            assert "Yes, the answer is" in app.click(step.options[step.answer - 1]).text()
            assert_fits(app, step, answered=True)
        app.click(app.page.locator(".nb-onward").inner_text())
    assert app.page.url == app.url + "selection?v=1&present=1"


def test_a_phone_has_the_question_its_chart_and_its_slider_on_one_screen(visit):
    app = visit("coin?step=hidden-class", viewport=SMALL_PHONE)
    question, chart, slider, bar = (
        app.page.locator(part).last.bounding_box()
        for part in (".nb-question", ".nb-chart", ".nb-slider", "nav.nb-lesson-bar")
    )
    assert 0 <= chart["y"] - (question["y"] + question["height"]) < 30
    assert chart["y"] + chart["height"] <= slider["y"] <= bar["y"] - slider["height"]
    explanation = app.click("1/2").page.locator(".nb-outcome + p").bounding_box()
    assert explanation["y"] + explanation["height"] <= bar["y"]
    assert app.click("Next chapter").page.get_by_test_id("stMain").evaluate("m => m.scrollTop") == 0


def test_back_undoes_a_step_to_another_page(visit):
    app = visit("?step=to-empty-class&guess=3").click("Next chapter")
    assert "/selection?" in app.page.url
    app.page.go_back()
    assert STEPS["to-empty-class"].title in app.settle().text()


def test_the_whole_page_opens_only_after_a_prediction(visit):
    app = visit("?step=crossings&controls=1&guess=4")
    assert "Ignored guess=4" in app.text()
    assert "Theorem 4e" not in app.text() and "All controls" not in app.text()
    assert "No, the answer is" in app.click("It passes 3/2").text()
    assert "Theorem 4e" in app.click("All controls").text()
    assert "No, the answer is" in app.click("Return to this step").text()
    app.page.get_by_label("Chapter").select_option(label="1. A coin")
    assert app.settle().page.url.endswith("/coin?v=1&revealed=0&step=fair-coin")
    assert "whole number, not 2.5" in app.type("heads", 2.5).text()
    assert app.click("Close lesson").page.url.startswith(app.url + "?")


def test_the_links_of_exercise_3_can_be_cut_while_presenting(visit):
    app = visit("?present=1", viewport=PROJECTOR)
    app.page.get_by_text("Advanced").click()
    app.page.locator('[data-key=links] [data-press="link:2"] circle').click()
    assert "Theorem 5d" in app.settle().text()
