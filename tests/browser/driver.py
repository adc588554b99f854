"""Starts the app and drives it in Chromium. The benchmarks use this too."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

SETTLED = """() => {
  const charts = [...document.querySelectorAll('.nb-chart')];
  return document.body.dataset.unfinished === 'false'
    && !document.body.matches('.nb-waiting, .nb-playing')
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-testid=stSkeleton]')
    && charts.every((chart) => !chart.queued && chart.plot._fullLayout);
}"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, url, **options):
    """Run a server for the length of the block, which starts once `url` answers."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(1200):
            try:
                direct.open(url).close()
                break
            except OSError:
                assert process.poll() is None, "the server ended"
                time.sleep(0.05)
        yield process
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def served(*flags, prefix="", port=None):
    """The checkout's app, as (its address, its process)."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
    command += [f"--server.port={port}", f"--server.baseUrlPath={prefix}", *flags]
    url = f"http://127.0.0.1:{port}/" + (prefix and f"{prefix}/")
    with running(command, url + "_stcore/health", cwd=ROOT) as process:
        yield url, process


@contextmanager
def chromium():
    """The system's Chromium or Chrome, or else Playwright's own, installed if need be."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        if found is None and not Path(playwright.chromium.executable_path).exists():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        flags = ["--disable-quic", "--disable-component-update", "--disable-sync"]
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        yield browser
        browser.close()


class App:
    """One browser tab. `faults` collects script errors and requests to other hosts."""

    def __init__(self, browser, url, viewport=LAPTOP, **options):
        self.url, self.faults, self.patience = url, [], 120_000
        self.page = browser.new_context(viewport=viewport, **options).new_page()
        self.page.set_default_timeout(self.patience)  # another test may be using both cores
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            self.faults.append(f"request to {request.url}")

    def reset(self):
        """Make it like a new tab, except that it keeps the scripts that it has compiled."""
        page, context = self.page, self.page.context
        context.set_offline(False)
        context.clear_cookies()
        page.unroute_all()
        if page.url.startswith(self.url):
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.goto("about:blank")
        session = context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")
        session.detach()
        page.mouse.move(0, 0)
        page.emulate_media(media="null")
        self.faults.clear()

    def open(self, address=""):
        self.page.goto(self.url + address)
        return self.settle()

    def settle(self):
        """Wait until the page has been quiet for a moment, and check that nothing broke."""
        for _ in range(2):
            self.page.wait_for_timeout(200)
            self.page.wait_for_function(SETTLED, timeout=self.patience)
        assert not self.page.get_by_test_id("stException").count(), self.text()
        assert not self.faults, self.faults
        return self

    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    def type(self, name, value):
        box = self.page.locator(f'input[type=text][data-name="{name}"]')
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def slider(self, name):
        return self.page.locator(f'input[type=range][data-name="{name}"]')

    def click(self, label):
        """Press the button, tab or link with this name."""
        found = self.page.get_by_role("button", name=label, exact=True)
        for role in ("radio", "link"):
            found = found.or_(self.page.get_by_role(role, name=label, exact=True))
        found.first.click()
        return self.settle()

    def choose(self, menu, option):
        self.page.get_by_role("combobox", name=menu).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def traces(self, key):
        """A chart's traces by name, with their numbers as lists."""
        script = """(chart) => chart.plot._fullData.map(({name, type, x, y, z, text}) =>
          ({name, type, text, x: [...x ?? []], y: [...y ?? []], z: [...z ?? []]}))"""
        found = self.page.locator(f'.nb-chart[data-key="{key}"]').evaluate(script)
        return {trace["name"]: trace for trace in found}
