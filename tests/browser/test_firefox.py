"""Every page in Firefox. Skipped where it is not installed, but never in CI."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import SETTLED
from tests.browser.test_charts import ON_SCREEN
from tests.browser.walk import STARTS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER, XVFB = shutil.which("geckodriver"), shutil.which("Xvfb")
pytestmark = pytest.mark.skipif(
    not (FIREFOX and DRIVER and XVFB) and not os.environ.get("CI"),
    reason="needs Firefox, geckodriver and Xvfb",
)
LAYOUT = """return {
  rules: [...document.styleSheets].find((sheet) => /style.css$/.test(sheet.href))
    .cssRules[Symbol.iterator]().reduce((sum, part) => sum + part.styleSheet.cssRules.length, 0),
  sliders: [...document.querySelectorAll('.nb-slider')].map((e) => getComputedStyle(e).display),
  charts: [...document.querySelectorAll('.nb-chart')].map((e) => e.plot._fullData.length),
  noWebGL: document.querySelectorAll('.no-webgl').length,
}"""


@pytest.fixture(scope="module")
def firefox():
    """On a virtual screen, since headless Firefox has no WebGL."""
    assert FIREFOX and DRIVER and XVFB
    command = [XVFB, "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            options = webdriver.FirefoxOptions()
            options.binary_location = FIREFOX
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.FirefoxService(DRIVER, env=os.environ | display)
            with webdriver.Firefox(options, service) as browser:
                browser.set_window_size(1366, 900)
                yield browser
        finally:
            screen.terminate()


def wait(browser, condition):
    WebDriverWait(browser, 120, 0.1).until(lambda _: browser.execute_script(f"return {condition}"))


@pytest.mark.parametrize("address", [*STARTS.values(), "?samples=1", "?tab=estimators"])
def test_a_page_has_its_layout_and_its_charts(firefox, url, address):
    firefox.get(url + address)
    wait(firefox, f"({SETTLED})()")
    layout = firefox.execute_script(LAYOUT)
    assert layout["rules"] > 50 and set(layout["sliders"]) <= {"flex"}
    assert layout["charts"] and all(layout["charts"]) and not layout["noWebGL"]


def test_a_slider_back_and_presenting_work(firefox, url):
    firefox.get(url)
    wait(firefox, f"({SETTLED})()")
    penalty = firefox.find_element(By.CSS_SELECTOR, '[data-key="penalty"]')
    assert penalty.rect["y"] + penalty.rect["height"] < firefox.execute_script("return innerHeight")
    firefox.find_element(By.CSS_SELECTOR, "[type=range][data-name=a3]").send_keys(Keys.RIGHT)
    wait(firefox, "document.body.innerText.includes('Theorem 4a') && location.search")
    firefox.back()
    wait(firefox, "document.body.innerText.includes('Theorem 4b')")
    firefox.find_element(By.CSS_SELECTOR, ".st-key-present-button button").click()
    wait(firefox, "parseFloat(getComputedStyle(document.documentElement).fontSize) > 17")


def test_a_term_explains_itself(firefox, url):
    firefox.get(url + "selection")
    wait(firefox, f"({SETTLED})()")
    tip = "document.querySelector('#nb-tip:popover-open')"
    term = firefox.find_element(By.CSS_SELECTOR, '[data-key="verdict"] [data-term="BIC"]')
    ActionChains(firefox).move_to_element(term).perform()
    wait(firefox, f"{tip}?.innerText.includes('Bayesian information criterion')")
    ActionChains(firefox).click().send_keys(Keys.TAB).perform()
    wait(firefox, f"{tip}?.innerText.includes('posterior odds')")
    ActionChains(firefox).send_keys(Keys.ESCAPE).perform()
    wait(firefox, f"!{tip}")


def test_a_drag_turns_the_zero_set_and_a_click_moves_the_truth(firefox, url):
    firefox.get(url)
    wait(firefox, f"({SETTLED})()")
    chart = firefox.find_element(By.CSS_SELECTOR, '.nb-chart[data-key="zero-set"]')
    ActionChains(firefox).click_and_hold(chart).move_by_offset(30, 10).release().perform()
    wait(firefox, f"location.search.includes('camera=zero-set') && ({SETTLED})()")
    script = f"""const [chart] = arguments;
      const sheet = chart.plot._fullData.find((t) => t.type === 'mesh3d');
      return ({ON_SCREEN})(chart, [sheet.x, sheet.y, sheet.z].map((axis) => axis[13 * 19 + 9]))"""
    pointer = ActionChains(firefox)
    pointer.w3c_actions.pointer_action.move_to_location(*firefox.execute_script(script, chart))
    pointer.click().perform()
    wait(firefox, "location.search.includes('origin=')")


def test_the_lessons_file_draws_in_space_and_keeps_a_prediction(firefox, homework):
    firefox.get(homework.as_uri() + "#space")
    wait(
        firefox, "document.querySelector('.nb-labels span') && !document.querySelector('.no-webgl')"
    )
    firefox.find_element(By.CSS_SELECTOR, "[type=range]").send_keys(Keys.END)
    wait(firefox, "document.body.innerText.includes('The ridge at t = 0.82')")
    firefox.find_element(By.CSS_SELECTOR, ".nb-options button").click()
    firefox.refresh()
    wait(firefox, "document.body.innerText.includes('Yes, the answer is')")
