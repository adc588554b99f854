"""Errors of `evidence` at its default settings: python -m benchmarks.accuracy [seed] [n ...]

Reference curves come first. Random truths are then held against a run with a quarter of the error.
"""

import sys

import numpy as np

import explorer as ex
from tests.reference import rows
from tests.truths import KINDS, random_truth

SIZES = [1, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6, 1e8, 1e10, 1e12]


def report(name, comparisons):
    miss, error = np.hstack(comparisons)
    rms, worst, beyond = np.sqrt(np.mean(miss**2)), abs(miss).max(), np.mean(abs(miss) > 3 * error)
    print(f"| {name} | {len(miss)} | {rms:.3f} | {worst:.3f} | {beyond:.1%} |", flush=True)


def against_reference(row):
    truth = ex.NaiveBayes(row["a"], row["b"], row["t"])
    curve = ex.evidence(truth, row["sizes"], row["links"], class_prior=row["class_prior"])
    return [curve.excess - row["excess"], np.hypot(curve.standard_error, row["standard_error"])]


def against_longer_run(rng, kind, n):
    truth, prior = random_truth(rng, kind, n), rng.choice([1, 1, 1, 0.25, 0.5, 2, 8])
    curve = ex.evidence(truth, SIZES, seed=rng.integers(1000), class_prior=prior)
    longer = ex.evidence(truth, SIZES, seed=1000, class_prior=prior, tolerance=0.006)
    return [curve.excess - longer.excess, np.hypot(curve.standard_error, longer.standard_error)]


def main(seed=0, *features):
    rng = np.random.default_rng(seed)
    print("| Truths | Points | rms | Worst | Beyond 3 errors |\n|---|---|---|---|---|")
    report("reference curves", [against_reference(row) for row in rows("evidence")])
    found = {
        kind: [against_longer_run(rng, kind, n) for n in features or (2, 3, 3, 3, 4, 5, 6)]
        for kind in KINDS
    }
    for kind, comparisons in found.items():
        report(kind, comparisons)
    report("all random", [each for comparisons in found.values() for each in comparisons])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
