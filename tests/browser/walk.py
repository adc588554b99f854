"""A hurried visitor, who interrupts anything with anything: python -m tests.browser.walk [seeds]"""

import random
import re
import sys
from pathlib import Path

from playwright.sync_api import Error

from explorer.ui.catalog import PAGES
from tests.browser.driver import App, chromium, served

STARTS = {
    "explore": "?tab=approach&a=0.8,0.7,0.6&b=0.2,0.3,0.4",
    "selection": "selection",
    "data": "data?tab=fit&example=values",
    "method": "method?tab=coordinates",
    "trees": "trees",
    "coin": "coin?step=ridge&guess=2",
}
assert STARTS.keys() == PAGES.keys()

_PAGE = '[class*="st-key-page-"]'
# What a click can hit. Whether a job on request was started is rightly no part of a link.
TARGETS = {
    "play": "[data-play]",
    "press": f"{_PAGE} [data-press]:not([data-press=start], [data-press=stop])",
    "switch": f"{_PAGE} [role=radio]",
    "button": f"{_PAGE} [data-testid=stButton] button:enabled",
    "lesson": ":is(.nb-lesson-bar, .nb-options, .nb-afterwards, .st-key-lesson-button) button",
    "link": ".st-key-header a",
    "menu": f"{_PAGE} [role=combobox]",
    "scene": ".nb-chart[tabindex] .nb-canvas",
    "slider": "input[type=range]:enabled",
    "box": ".nb-slider input[type=text]:enabled",
}
_PLACE = """([selector, at]) => {
  const boxes = [...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect())
    .filter((box) => box.width && box.top > 0 && box.bottom < innerHeight);
  return boxes[Math.floor(at * boxes.length)]?.toJSON();
}"""
_KEYED = f"{_PAGE} :is([type=range]:enabled, [role=radio], [data-press]:not([data-press=start]))"
_BLANK_CHARTS = """() => [...document.querySelectorAll('.nb-chart')]
  .filter((chart) => !chart.plot._fullData.length).length"""
# This compares the page with Explore's state, which is no part of its link.
_OTHER_PAGE = re.compile("These are the Explore page’s parameters.|Use Explore’s parameters")
_CHARTS = """() => [...document.querySelectorAll('.nb-chart')]
  .map((chart) => [[chart.dataset.key, chart.camera], chart.matches('.nb-outdated'),
    chart.data?.figure])"""
_VALUES = f"""() => [...document.querySelectorAll('{_PAGE} input:not([type=file])')]
  .map((input) => input.value).concat([...document.querySelectorAll('[aria-checked=true]')]
  .map((choice) => choice.innerText))"""


def act(page, rng):
    """One input, with no regard for what the page is still doing. Returns what was done."""
    kind = rng.choice([*TARGETS, "play", "switch", "slider", "back", "forward"])
    if kind in ("back", "forward"):
        page.evaluate(f"navigation.canGo{kind.title()} && history.{kind}()")
        return kind
    box = page.evaluate(_PLACE, [TARGETS[kind], rng.random()])
    if box is None:
        return act(page, rng)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    if kind == "slider":
        page.mouse.move(x + rng.uniform(-0.3, 0.3) * box["width"], y, steps=3)
    if kind == "scene" and rng.random() < 0.5:
        page.mouse.move(x + rng.uniform(-90, 90), y + 20, steps=3)
    page.mouse.up()
    if kind == "box":  # the next input leaves the box
        page.keyboard.press("Control+A")
        page.keyboard.type("1")
    if kind == "menu":
        page.wait_for_timeout(150)
        if box := page.evaluate(_PLACE, ["[role=option]", rng.random() * 0.6]):
            page.mouse.click(box["x"] + 20, box["y"] + box["height"] / 2)
    return f"{kind} at {x:.0f}, {y:.0f}"


def press_keys(page, rng):
    """Keys that send sliders to their ends and press buttons, as fast as they can be typed."""
    keys = rng.choices(["Home", "End", "PageUp", "Enter"], k=4)
    for key in keys:
        page.locator(_KEYED).evaluate_all(
            "(all, at) => all[Math.floor(at * all.length)]?.focus()", rng.random()
        )
        page.keyboard.press(key)
    return " ".join(keys)


def shown(app):
    return _OTHER_PAGE.sub("", app.text()), app.page.evaluate(_VALUES), app.page.evaluate(_CHARTS)


def walk(app, fresh, rng, rounds):
    """After each burst of input, a fresh browser at the address must show the same page."""
    for _ in range(rounds):
        done = [press_keys(app.page, rng)]
        for _ in range(4):
            done.append(act(app.page, rng))
            app.page.wait_for_timeout(rng.choice([0, 0, 30, 120, 400]))
        app.page.keyboard.press("Escape")
        app.page.mouse.click(600, 4)
        text, values, charts = shown(app.settle())
        address = app.page.url.removeprefix(app.url)
        assert not re.search(r"draft|omputing|\b(nan|NaN|inf|None)\b|failed", text), (done, address)
        assert not any(outdated or "draft" in figure for _, outdated, figure in charts), done
        assert not app.page.evaluate(_BLANK_CHARTS), (done, address)
        is_private = re.search("source=(upload|paste)", address)
        if not is_private and not app.page.locator(".nb-refusal").count():
            for own, other in zip((text, values, charts), shown(fresh.open(address))):
                assert own == other, (done, address, _difference(own, other))
            assert fresh.page.url == app.page.url and "Ignored" not in fresh.text(), done


def _difference(own, other):
    own, other = str(own), str(other)
    place = next((i for i, (a, b) in enumerate(zip(own, other)) if a != b), len(own))
    return own[max(place - 60, 0) : place + 80], other[max(place - 60, 0) : place + 80]


def press_every_download(app):
    """Those on the page, and the tables under Export. Returns the files' contents."""
    files = []
    for scope in (app.page.locator(_PAGE), app.page.get_by_test_id("stPopoverBody")):
        for button in scope.get_by_test_id("stDownloadButton").get_by_role("button").all():
            if button.inner_text() != "HTML":
                with app.page.expect_download() as download:
                    button.click()
                files.append(Path(download.value.path()).read_bytes())
        app.click("Export")
    return files


def main(seeds=5, first=0):
    with served() as (url, _), chromium() as browser:
        for seed in range(first, first + seeds):
            app, fresh = App(browser, url), App(browser, url)
            app.patience = 30_000
            try:
                walk(
                    app.open([*STARTS.values()][seed % len(STARTS)]), fresh, random.Random(seed), 8
                )
            except (AssertionError, Error) as fault:
                print(f"Seed {seed} at {app.page.url}: {str(fault)[:1200]}", flush=True)
            for tab in (app, fresh):
                tab.page.context.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
