import pytest

from explorer.ui.authoring.lesson_file import read_lesson
from explorer.ui.offline.building import build
from tests.browser.driver import LAPTOP, App, chromium, served
from tests.offline import HOMEWORK


@pytest.fixture(scope="session")
def url():
    with served() as (address, _):
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    """A lesson of two steps, as one file."""
    path = tmp_path_factory.mktemp("homework") / "lesson.html"
    *_, last = build(read_lesson(HOMEWORK))
    path.write_bytes(last.file)
    return path


@pytest.fixture(scope="session")
def spare_tabs():
    """Blank tabs from earlier tests. A page loads in them with a third of the work."""
    return []


@pytest.fixture
def visit(browser, url, spare_tabs):
    """Opens an address, unless it is None, in a tab that shares no state with any other.

    Further options are Playwright's, such as `has_touch`. They get a new tab, as does `new=True`,
    which is for a test that leaves init scripts or listeners behind.
    """
    borrowed, own = [], []

    def open_tab(address="", viewport=LAPTOP, color_scheme="light", new=False, **options):
        if new or options:
            own.append(tab := App(browser, url, viewport, color_scheme=color_scheme, **options))
        else:
            borrowed.append(tab := spare_tabs.pop() if spare_tabs else App(browser, url))
            tab.page.set_viewport_size(viewport)
            tab.page.emulate_media(color_scheme=color_scheme)
        return tab if address is None else tab.open(address)

    yield open_tab
    for tab in own:
        tab.page.context.close()
    for tab in reversed(borrowed):
        if not tab.page.is_closed():
            tab.reset()
            spare_tabs.append(tab)
