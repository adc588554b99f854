"""Today's speed against the release's, in CPU time: python -m benchmarks.release [seed]

Both versions get the same random truths, turn by turn, each in a process of its own.
"""

import json
import os
import re
import subprocess
import sys
import tempfile

import numpy as np

from explorer import NaiveBayes
from explorer.paths import PACKAGE
from tests.truths import KINDS, random_truth

RELEASE = "9007956"
TIMER = """
import json, sys, time
import explorer as ex
for line in sys.stdin:
    work, parameters = json.loads(line)
    truth, start = ex.NaiveBayes(*parameters), time.process_time()
    ex.evidence(truth) if work == "curve" else ex.penalty(truth).constant
    print(time.process_time() - start, flush=True)
"""


def timer(folder):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(folder)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = subprocess.Popen([sys.executable, "-c", TIMER], cwd=folder, env=environment, **pipes)

    def seconds(work, truth):
        print(json.dumps([work, [truth.a, truth.b, truth.t]]), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return seconds


def drag(folder):
    """Milliseconds of CPU for one update, by that version's own load benchmark."""
    command = [sys.executable, "-m", "benchmarks.load", "--sessions", "1", "--seconds", "26"]
    printed = subprocess.check_output(command, cwd=folder, text=True)
    return float(re.search(r"drag: ([\d.]+) ms", printed)[1])


def on_three_walls(rng):
    values = rng.uniform(0.03, 0.97, 6)
    values[rng.choice(6, 3, replace=False)] = rng.integers(2, size=3)
    return NaiveBayes(values[:3], values[3:], rng.uniform(0.1, 0.9))


def main(seed=0):
    rng = np.random.default_rng(seed)

    def truths(n, each, kinds=KINDS):
        return [random_truth(rng, kind, n) for kind in kinds for _ in range(each)]

    works = {
        "Curve, n = 3": ("curve", truths(3, 6)),
        "Curve, n = 6": ("curve", truths(6, 3)),
        "Curve, n = 10": ("curve", truths(10, 3)),
        "Curve, n = 3, three parameters at 0 or 1": (
            "curve",
            [on_three_walls(rng) for _ in range(60)],
        ),
        "Constant, n = 10": ("constant", truths(10, 2, KINDS[:5])),
    }
    print("| Work | Median then, ms | Now | Faster by | Slowest then, ms | Now | Faster by |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", RELEASE], cwd=PACKAGE.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        timers = timer(folder), timer(PACKAGE.parent)
        for name, (work, cases) in works.items():
            cases = [*truths(cases[0].n, 1, KINDS[:3]), *cases]  # the first three load the code
            times = 1e3 * np.array([[each(work, truth) for each in timers] for truth in cases])[3:]
            summaries = np.median(times, axis=0), times.max(axis=0)
            cells = [f"{then:.0f} | {now:.1f} | {then / now:.1f}×" for then, now in summaries]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        then, now = drag(folder), drag(PACKAGE.parent)
        print(f"| A drag update | {then:.0f} | {now:.0f} | {then / now:.1f}× | | | |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
