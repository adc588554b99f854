import pytest

from tests.browser.driver import App, chromium, served


@pytest.fixture(scope="session")
def url():
    with served() as (address, _):
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, url):
    """Opens an address in a fresh tab. Options are Playwright's, such as `viewport`."""
    tabs = []

    def open_tab(address="", **options):
        tabs.append(App(browser, url, **options))
        return tabs[-1].open(address)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
