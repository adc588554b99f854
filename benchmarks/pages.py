"""How long each page takes to answer, in Chromium: python -m benchmarks.pages

Times run from an input to the finished page, with its jobs and its drawing. Every enabled slider,
button and tab of a view is tried (up to six of a kind), at the usual size and at the largest.
"""

import time

import numpy as np

from tests.browser.driver import SETTLED, App, chromium, served

TEN = "a=.8,.7,.9,.2,.35,.6,.15,.55,.4,.75&b=.2,.3,.25,.6,.65,.1,.5,.3,.8,.45&t=.45"
TWELVE = "((1,2),(3,4),((5,6),(7,8),((9,10),(11,12))))"
VIEWS = {
    "Explore": "",
    "Explore, Approach": "?a=.8,.7,.9&tab=approach",
    "Explore, Map": "?a=.85,.7,.9&tab=map",
    "Explore, n = 10": f"?{TEN}",
    "Model selection": "selection",
    "Model selection, Map": "selection?tab=map",
    "Model selection, n = 10": f"selection?{TEN}&m1=1,2,3,4,5,6,7&m2=3,4,5,6,7,8,9,10&tie=none",
    "Data": "data",
    "Data, 10 features, 10⁵ rows": f"data?source=sample&{TEN}&size=100000",
    "Method": "method",
    "Method, Coordinates, n = 10": f"method?tab=coordinates&{TEN}",
    "Trees": "trees",
    "Trees, 12 leaves": f"trees?tree={TWELVE}",
}
CONTROLS = {
    "Sliders": ("input[type=range]:enabled", "PageDown"),
    "Buttons": ("[data-press]:not([data-press=start], [data-press=stop])", "Enter"),
    "Tabs and switches": ("[role=radio][aria-checked=false]", "Space"),
}
FIRST_CHART = "document.querySelector('.nb-chart .main-svg')"
MOST = 6  # controls of one kind, evenly spread; the rest are their twins for other features


def waited(app, action):
    start = time.perf_counter()
    action()
    app.page.wait_for_timeout(40)
    app.page.wait_for_function(SETTLED, timeout=300_000)
    return time.perf_counter() - start


def try_controls(app, selector, key):
    """Each from the view's own state, which Back restores."""
    controls, times = app.page.locator('[class*="st-key-page-"]').locator(selector), []
    for place in np.unique(
        np.linspace(0, controls.count() - 1, min(controls.count(), MOST), dtype=int)
    ):
        before, control = app.page.url, controls.nth(place)
        control.focus()
        times.append(waited(app, lambda: app.page.keyboard.press(key)))
        app.page.wait_for_timeout(150)  # the address can lag behind the page
        if app.page.url != before:
            app.page.go_back()
            app.settle()
    return f"{np.median(times):.2f} ({max(times):.1f})" if times else ""


def main():
    with chromium() as browser:
        app, start = App(browser, ""), time.perf_counter()
        with served() as (url, _):
            app.page.goto(url)
            for name, condition in (("First chart", FIRST_CHART), ("Whole page", SETTLED)):
                app.page.wait_for_function(condition)
                print(f"{name} after a cold start: {time.perf_counter() - start:.1f} s")
            print("| View | Opening | " + " | ".join(CONTROLS) + " |\n" + "|---" * 5 + "|")
            for name, address in VIEWS.items():
                opening = waited(app, lambda address=address: app.page.goto(url + address))
                cells = [try_controls(app, *kind) for kind in CONTROLS.values()]
                print(f"| {name} | {opening:.1f} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
