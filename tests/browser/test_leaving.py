"""What the server lets go of."""

import time

import numpy as np
import psutil

from tests.browser.driver import App, served
from tests.browser.test_data import upload

MB = 10**6


def large_file(seed):
    """40 MB, most of it in remarks that all differ, so that the grid is as large as the file."""
    rng = np.random.default_rng(seed)
    cells = rng.integers(ord("a"), ord("z"), (40_000, 1000), dtype=np.uint8)
    cells[:, :4:2], cells[:, 1:4:2], cells[:, -1] = rng.integers(48, 50, (40_000, 2)), 44, 10
    return b"A,B,remark\n" + cells.tobytes()


def test_the_memory_of_an_upload_comes_back_on_remove_and_on_leaving(browser, tmp_path):
    with served("--server.disconnectedSessionTTL=1") as (url, process):
        server = psutil.Process(process.pid)

        def falls_below(limit):
            for _ in range(600):
                if server.memory_info().rss < limit:
                    return True
                time.sleep(0.1)
            return False

        app = upload(
            App(browser, url).open("data?source=upload&tab=fit"), "a.csv", b"A,B\n0,1\n1,0"
        )
        before = server.memory_info().rss
        for seed, leave in enumerate(
            [lambda: app.click("Remove the file"), app.page.context.close]
        ):
            # By its path, since Playwright takes many seconds to hand over so many bytes.
            (path := tmp_path / f"{seed}.csv").write_bytes(large_file(seed))
            app.page.locator("input[type=file]").set_input_files(path)
            app.page.locator("b", has_text=path.name).wait_for()
            assert "N = 40,000 cases" in app.settle().text()
            with app.page.expect_download() as download:
                app.page.get_by_role("button", name="Download class probabilities").click()
            assert download.value.path().stat().st_size > 40 * MB
            assert server.memory_info().rss > before + 70 * MB
            leave()
            assert falls_below(before + 30 * MB), (server.memory_info().rss - before) / MB
