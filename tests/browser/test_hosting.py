import subprocess
import sys

from tests.browser.driver import ROOT, App, free_port, running, served


def test_the_wheel_starts_from_any_folder_with_its_theme(browser, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "install", "--no-deps", "--target", tmp_path / "site", ROOT], check=True)
    port = free_port()
    start = "import sys; sys.path.insert(0, 'site'); from explorer.ui.launcher import main; main()"
    command = [sys.executable, "-c", start, "--headless", "--port", str(port)]
    url = f"http://127.0.0.1:{port}/"
    with running(command, url + "_stcore/health", cwd=tmp_path):
        app = App(browser, url).open()
        assert "Computed" in app.traces("evidence")
        assert (
            app.page.locator(".stApp").evaluate("e => getComputedStyle(e).color")
            == "rgb(29, 36, 48)"
        )
        assert "Alzheimer" in app.click("Data").text()
        app.page.context.close()
    assert list((tmp_path / "site" / "bin").glob("naive-bayes-explorer*"))


def test_under_a_prefix_a_page_outlives_its_server(browser):
    port = free_port()
    with served(prefix="class", port=port) as (url, _):
        app = App(browser, url).open("selection").click("Explore").type("a3", 0.9)
    with served(prefix="class", port=port):
        app.page.locator('[data-test-connection-state="CONNECTED"]').wait_for(timeout=90_000)
        assert "Theorem 4a" in app.settle().text()
        assert "Theorem 4c" in app.type("t", 0).text() and "0.9" in app.page.url
        app.page.context.close()
