"""Makes the README's picture with the app's own Export menu: `make gif`."""

from tests.browser.driver import ROOT, App, chromium, served

VIEW = "?a=0.8,0.7,0.9&b=0.2,0.3,0.25&t=0.4&tab=approach&view=slope"
TARGET = ROOT / "assets" / "approach.gif"

if __name__ == "__main__":
    with served() as (url, _), chromium() as browser:
        app = App(browser, url).open(VIEW).click("Export")
        with app.page.expect_download(timeout=600_000) as download:
            app.page.get_by_role("button", name="GIF of Play: Distance").click()
        download.value.save_as(TARGET)
    print(f"{TARGET}: {TARGET.stat().st_size / 1e3:.0f} kB")
