"""Time the work on data, and hold the evidence's error bars against its spread over seeds.

    python -m benchmarks.data [classes] [stepmix] [dynesty] [examples] [million] [errors] [unseen]

Times are CPU seconds. Set OPENBLAS_NUM_THREADS=1, or idle threads are counted too.
"""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

import explorer as ex
from explorer.data.comparison import compare_classes
from explorer.data.examples import examples
from explorer.data.progress import finished
from explorer.data.ranking import rank_structures
from explorer.data.table import Table
from tests.data.reading.samples import read as read_text
from tests.data.simulation import of_classes, simulated
from tests.reference import rows

BINARY = [example for example in examples() if example.table.is_binary]
STARTS = 20
REFERENCE = {row["name"]: row for row in rows("classes")}


def timed(job: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = process_time()
    return job(*arguments), process_time() - start


def classes() -> None:
    """One to five classes on the six published tables, against the reference values."""
    total, misses = 0.0, []
    for example in examples():
        choice, seconds = timed(ex.choose_classes, example.table)
        row, total = REFERENCE[example.name], total + seconds
        fits = np.subtract([m.log_likelihood for m in choice.models], row["log_likelihood"])
        own = np.subtract([e.log_evidence for e in choice.evidences], row["log_evidence"])[1:]
        misses += own.tolist()
        print(
            f"{example.name:10} {seconds:.2f} s, worst fit {fits.min():+.3f}, ln I {own.round(3)}"
        )
    rms, worst = np.sqrt(np.mean(np.square(misses))), np.abs(misses).max()
    print(f"In all {total:.2f} s; ln I has an rms error of {rms:.3f}, and a worst of {worst:.3f}")


def stepmix() -> None:
    """StepMix at its default tolerance, on cases or on weighted patterns, whichever is faster."""
    from stepmix.stepmix import StepMix

    def peer(table: Table, classes: int, answers: np.ndarray, weights: np.ndarray) -> float:
        kind = "binary" if table.is_binary else "categorical"
        model = StepMix(classes, measurement=kind, n_init=STARTS, random_state=0, progress_bar=0)
        with warnings.catch_warnings(action="ignore"):
            model.fit(answers, sample_weight=weights)
        return model.score(answers, sample_weight=weights) * weights.sum()

    for example in examples():
        table, found = example.table, []
        cases = np.repeat(table.patterns, table.counts, axis=0)
        ways = [(table.patterns, table.counts), (cases, np.ones(len(cases)))]
        way = min(ways, key=lambda way: timed(peer, table, 2, *way)[1])
        for k in range(2, 6):
            fit, own = timed(partial(ex.fit, starts=STARTS, classes=k), table)
            value, seconds = timed(peer, table, k, *way)
            found.append(f"K = {k}: {seconds / own:4.0f}×, ln L {fit.log_likelihood - value:+.3f}")
        print(f"{example.name:10}", *found, sep="   ")


def nested_sampling() -> None:
    """Three classes by one run of dynesty at its defaults."""
    from dynesty import NestedSampler

    def peer(table: Table) -> float:
        ones, counts = table.patterns.astype(float), table.counts.astype(float)

        def log_likelihood(point: np.ndarray) -> float:
            first, second = 1 - point[0] ** 0.5, point[0] ** 0.5 * point[1]  # uniform shares
            means = point[2:].reshape(-1, 3)
            given = np.exp(ones @ np.log(means / (1 - means)) + np.log1p(-means).sum(axis=0))
            return counts @ np.log(given @ (first, second, 1 - first - second))

        rng = np.random.default_rng(0)
        sampler = NestedSampler(log_likelihood, lambda u: u, 3 * table.n + 2, rstate=rng)
        sampler.run_nested(print_progress=False)
        return sampler.results.logz[-1]

    for example in examples():
        if example.name in ("cheating", "carcinoma"):
            expected = REFERENCE[example.name]["log_evidence"][2]
            found, own = timed(partial(ex.data_evidence, classes=3), example.table)
            value, seconds = timed(peer, example.table)
            print(
                f"{example.name:10} {own:.3f} s, off by {found.log_evidence - expected:+.3f}; "
                f"dynesty {seconds:.0f} s, off by {value - expected:+.2f}: {seconds / own:.0f}×"
            )


def example_times() -> None:
    for example in BINARY:
        _, comparing = timed(compare_classes, example.table)
        _, ranking = timed(finished, rank_structures(example.table))
        print(f"{example.name:10} fit and evidence {comparing:.2f} s, ranking {ranking:.2f} s")


def million() -> None:
    for missing in (0, 0.1):
        table = simulated(np.linspace(0.5, 0.9, 10), [0.3] * 10, 0.4, 10**6, missing)
        cases = np.random.default_rng(0).permutation(
            np.repeat(table.patterns, table.counts, axis=0)
        )
        frame = pd.DataFrame(np.array(["no", "yes", "NA"])[cases], columns=table.features)
        data = frame.to_csv(index_label="id").encode()
        read, loading = timed(read_text, data)
        _, fitting = timed(ex.fit, read)
        print(f"10⁶ rows, {missing:.0%} missing: load {loading:.1f} s, fit {fitting:.1f} s")


def errors() -> None:
    def weak(n: int, gap: float, size: int, missing: float = 0) -> Table:
        b = np.linspace(0.2, 0.7, n)
        return simulated(b + gap, b, 0.4, size, missing)

    tables = {
        "4 features, weak, N = 1,000": weak(4, 0.15, 1000),
        "4 features, weak, N = 10⁶": weak(4, 0.04, 10**6),
        "5 features, independent, N = 1,000": weak(5, 0, 1000),
        "6 features, on the border": simulated([1, 1, 0.9] * 2, [0, 0.3, 0] * 2, 0.3, 200),
        "16 features, 10 % missing": weak(16, 0.3, 300, 0.1),
        "40 independent features, N = 200": weak(40, 0, 200),
    }
    for name, table in tables.items():
        runs = [timed(ex.data_evidence, table, None, seed) for seed in range(16)]
        spread = np.std([result.log_evidence for result, _ in runs], ddof=1)
        stated, seconds = np.mean([(result.standard_error, time) for result, time in runs], axis=0)
        print(f"{name:36} spread {spread:.4f}, stated {stated:.4f}, {seconds:.1f} s")


def unseen() -> None:
    """Random tables, on which nothing was tuned: four seeds each, and a much longer search."""
    rng, variances, worst, missed, unconverged = np.random.default_rng(2005), [], 0.0, 0, 0
    for seed in range(40):
        n, real, fitted = int(rng.integers(4, 17)), rng.integers(1, 5), int(rng.integers(2, 6))
        levels = rng.choice([2, 2, 2, 3, 4] if seed % 3 == 0 else [2], n).tolist()
        table = of_classes(levels, real, int(rng.choice([60, 200, 600])), 0.1 * (seed % 2), seed)
        fit, fitting = timed(partial(ex.fit, classes=fitted), table)
        longer = ex.fit(table, starts=min(3 * fit.starts + 1000, 10_000), classes=fitted)
        runs = [timed(partial(ex.data_evidence, classes=fitted), table, None, i) for i in range(4)]
        values, stated = np.transpose([(r.log_evidence, r.standard_error) for r, _ in runs])
        variances.append([values.var(ddof=1), np.mean(stated**2)])
        worst = max(worst, np.abs(values - values.mean()).max() * (4 / 3) ** 0.5)
        missed += longer.log_likelihood > fit.log_likelihood + 0.01
        unconverged += sum(not result.converged for result, _ in runs)
        spread, stated = np.sqrt(variances[-1])
        print(
            f"n = {n:2}, N = {table.size:3}, {real} real and {fitted} fitted classes: "
            f"fit {fitting:.1f} s, {fit.log_likelihood - longer.log_likelihood:+.3f}; "
            f"evidence {runs[0][1]:.1f} s, spread {spread:.3f}, stated {stated:.3f}"
        )
    found, stated = np.transpose(variances)
    print(
        f"{missed} fits missed; {unconverged} runs not converged; rms {found.mean() ** 0.5:.3f}, "
        f"worst {worst:.3f}; spread over stated error {(found / stated).mean() ** 0.5:.2f}"
    )


if __name__ == "__main__":
    ex.choose_classes(Table.from_counts([50, 3, 40, 9]), 3)  # loads the compiled loops
    parts = {
        "classes": classes,
        "stepmix": stepmix,
        "dynesty": nested_sampling,
        "examples": example_times,
        "million": million,
        "errors": errors,
        "unseen": unseen,
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
