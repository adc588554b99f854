"""Time the work on data, and hold the evidence's error bars against its spread over seeds.

    python -m benchmarks.data [stepmix] [examples] [million] [errors]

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
from tests.data.simulation import simulated

BINARY = [example for example in examples() if example.table.is_binary]
STARTS = 20


def timed(job: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = process_time()
    return job(*arguments), process_time() - start


def stepmix() -> None:
    """StepMix at its default tolerance, on cases or on weighted patterns, whichever is faster."""
    from stepmix.stepmix import StepMix

    def peer(rows: np.ndarray, weights: np.ndarray) -> float:
        model = StepMix(2, measurement="binary", n_init=STARTS, random_state=0, progress_bar=0)
        with warnings.catch_warnings(action="ignore"):
            model.fit(rows, sample_weight=weights)
        return model.score(rows, sample_weight=weights) * weights.sum()

    for example in BINARY:
        table = example.table
        fit, own = timed(partial(ex.fit, starts=STARTS), table)
        cases = np.repeat(table.patterns, table.counts, axis=0)
        runs = [timed(peer, cases, np.ones(len(cases))), timed(peer, table.patterns, table.counts)]
        value, seconds = min(runs, key=lambda run: run[1])
        lead = fit.log_likelihood - value
        print(f"{example.name:10} {seconds / own:4.0f}× faster, log-likelihood {lead:+.1e}")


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
    }
    for name, table in tables.items():
        runs = [timed(ex.data_evidence, table, None, seed) for seed in range(8)]
        spread = np.std([result.log_evidence for result, _ in runs], ddof=1)
        stated, seconds = np.mean([(result.standard_error, time) for result, time in runs], axis=0)
        print(f"{name:36} spread {spread:.4f}, stated {stated:.4f}, {seconds:.1f} s")


if __name__ == "__main__":
    parts = {"stepmix": stepmix, "examples": example_times, "million": million, "errors": errors}
    for name in sys.argv[1:] or parts:
        parts[name]()
