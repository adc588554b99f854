from tests.browser.driver import PHONE

SWITCH = "Samples: draw 8 from the truth"


def thin(app, key):
    return {name: trace["y"] for name, trace in app.traces(key).items() if ", seed" in name}


def test_one_switch_serves_the_curve_and_the_estimators_and_the_link_keeps_the_seed(visit):
    app = visit("?links=none").click(SWITCH)  # a model whose paths take no time
    first = thin(app, "evidence")
    assert len(first) == 16 and "On 8 samples" in app.text()
    other = thin(app.click("New samples"), "evidence")
    assert "seed=8" in app.page.url and other["Computed, seed 8"] != first["Computed, seed 0"]
    assert len(thin(app.click("Estimators"), "estimate")) == 8
    assert not thin(app.click(SWITCH), "wbic")


def test_on_a_phone_no_label_runs_over_a_strip(visit):
    chart = visit("selection", viewport=PHONE).page.locator('.nb-chart[data-key="factor"]')
    labels = chart.locator(".annotation-text", has_text="wrong").all()
    strips = [shape.bounding_box() for shape in chart.locator(".shapelayer path").all()]
    strips = [box for box in strips if box["height"] < 20]  # the line at N is no strip
    assert len(labels) == 3 < len(strips)
    for label in (own.bounding_box() for own in labels):
        top, bottom = label["y"] + 1, label["y"] + label["height"] - 1  # less the font's own room
        assert all(box["y"] >= bottom or box["y"] + box["height"] <= top for box in strips)
