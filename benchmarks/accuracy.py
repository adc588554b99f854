"""Errors of `evidence` at its default settings: python -m benchmarks.accuracy [seed]

The first three rows hold it against independent routes. The rest reach every N and class prior, and
hold it against a run of its own with a quarter of the error, or against the median of 20 seeds.
"""

import sys

import numpy as np

import explorer as ex
from tests.integral.routes import by_bridge, by_prior
from tests.reference import rows
from tests.truths import KINDS, random_truth

SIZES = [1, 10, 30, 100, 300, 1e3, 1e4, 1e5, 1e6, 1e8, 1e10, 1e12]
PRIORS = [1, 1, 1, 0.25, 0.5, 2, 8]


def report(name, comparisons):
    miss, error = np.hstack(comparisons)
    rms, worst, beyond = np.sqrt(np.mean(miss**2)), abs(miss).max(), np.mean(abs(miss) > 3 * error)
    figures = (
        f"{miss.mean():+.3f} | {rms:.3f} | {worst:.3f} | {beyond:.1%} | {(abs(miss) > 0.1).sum()}"
    )
    print(f"| {name} | {len(miss)} | {figures} |", flush=True)


def misses(rng, truth, sizes, right, error, seeds, **options):
    curves = [ex.evidence(truth, sizes, seed=rng.integers(1000), **options) for _ in range(seeds)]
    return np.hstack([[own.excess - right, np.hypot(own.standard_error, error)] for own in curves])


def against_reference(rng, row):
    truth = ex.NaiveBayes(row["a"], row["b"], row["t"])
    options = {"links": row["links"], "class_prior": row["class_prior"]}
    return misses(rng, truth, row["sizes"], row["excess"], row["standard_error"], 10, **options)


def against_bridge(rng, kind):
    truth, sizes = random_truth(rng, kind, rng.integers(7, 11)), [3, 10, 30, 100, 1e3, 1e4]
    right, error = np.transpose([by_bridge(truth, size) for size in sizes])
    return misses(rng, truth, sizes, right, error, 20)


def against_prior(rng, kind):
    truth, alpha = random_truth(rng, kind, rng.integers(5, 9)), rng.choice(PRIORS)
    right, error = by_prior(truth, [1, 2], alpha, 100, rng)
    return misses(rng, truth, [1, 2], right, error, 20, class_prior=alpha)


def against_longer_run(rng, kind, n):
    truth, alpha = random_truth(rng, kind, n), rng.choice(PRIORS)
    longer = ex.evidence(truth, SIZES, seed=1000, class_prior=alpha, tolerance=0.006)
    return misses(rng, truth, SIZES, longer.excess, longer.standard_error, 3, class_prior=alpha)


def against_other_seeds(rng, kind):
    """Many points, to catch the rare seed that misses a part of the posterior."""
    truth, alpha = random_truth(rng, kind, rng.integers(3, 9)), rng.choice(PRIORS)
    found = misses(rng, truth, SIZES, 0, 0, 20, class_prior=alpha).reshape(2, 20, -1)
    found[0] -= np.median(found[0], axis=0)
    return found.reshape(2, -1)


def main(seed=0):
    rng = np.random.default_rng(seed)
    print("| Held against | Points | Mean | rms | Worst | Beyond 3 errors | Beyond 0.1 |")
    print("|---" * 7 + "|")
    report("Reference curves", [against_reference(rng, row) for row in rows("evidence")])
    report("Bridge sampling, n = 7 to 10", [against_bridge(rng, kind) for kind in KINDS])
    report("The prior's own draws, n = 5 to 8", [against_prior(rng, kind) for kind in KINDS])
    for features in ((2, 3, 3, 3), (4, 5, 6), (7, 8)):
        found = [against_longer_run(rng, kind, n) for kind in KINDS for n in features]
        report(f"A longer run, n = {features[0]} to {features[-1]}", found)
    report("Other seeds, n = 3 to 8", [against_other_seeds(rng, kind) for kind in KINDS * 40])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
