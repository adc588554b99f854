"""How long a Play takes to save, and how large its files are: python -m benchmarks.films

Times run from the press to the download. Without a graphics card, most of a GIF's is WebGL's.
"""

import time

from tests.browser.driver import App, chromium, served

VIEWS = {
    "Explore, with the posterior": "?cloud=1",
    "Explore, Approach": "?a=.8,.7,.9&tab=approach",
    "Model selection": "selection",
    "Model selection, Map": "selection?tab=map",
    "Two coins": "coin?tab=ridge",
}

if __name__ == "__main__":
    print("| View | GIF | HTML |\n|---|---|---|")
    for name, address in VIEWS.items():
        cells = []
        for kind in ("gif", "html"):
            # A new server, whose workers have kept no frame.
            with served() as (url, _), chromium() as browser:
                page = App(browser, url).open(address).click("Export").page
                start = time.perf_counter()
                with page.expect_download(timeout=600_000) as download:
                    page.locator(f"[data-film={kind}]").last.click()
                size = download.value.path().stat().st_size
                cells.append(f"{time.perf_counter() - start:.0f} s, {size / 1e6:.1f} MB")
        print(f"| {name} | {' | '.join(cells)} |")
