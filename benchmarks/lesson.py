"""The lesson as one file, its time, size and stops: python -m benchmarks.lesson"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from explorer.ui.steps import STEPS
from tests import offline
from tests.browser.driver import LAPTOP, chromium


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lesson.html"
        began = time.monotonic()
        command = [sys.executable, "-m", "explorer.ui.launcher", "--export-lesson", path]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        print(f"Built in {time.monotonic() - began:.0f} s, {path.stat().st_size / 1e6:.1f} MB")
        steps = offline.steps(path.read_text(encoding="utf-8"))
        for step in STEPS.values():
            for scene, reel in zip(step.scenes, steps[step.name]["reels"], strict=True):
                offline.assert_whole(scene, *reel)
        counts = {
            (name, moment): [len(knob["texts"]) for knob in knobs]
            for name, step in steps.items()
            for moment, (knobs, _) in zip(("before", "after"), step["reels"])
            if knobs
        }
        every = [count for own in counts.values() for count in own]
        print(f"{len(steps)} steps. Stops of a slider: median {statistics.median(every):.0f}")
        for scene, own in sorted(counts.items(), key=lambda entry: min(entry[1]))[:6]:
            print("  few:", *scene, own)
        with chromium() as browser:
            page = browser.new_context(viewport=LAPTOP, offline=True).new_page()
            began = time.monotonic()
            page.goto(path.as_uri())
            page.wait_for_selector(".nb-chart .main-svg")
            print(f"First chart after {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    main()
