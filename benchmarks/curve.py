"""A whole curve against one dynesty run, in CPU time: python -m benchmarks.curve

The yardstick is dynesty at its defaults with slice sampling, for n = 3 and N = 10⁶.
"""

import time
from math import log

import dynesty
import numpy as np
from threadpoolctl import threadpool_limits

import explorer as ex
from tests.reference import rows
from tests.truths import KINDS, random_truth

YARDSTICKS = ("n3-regular", "n3-type1-figure-6a", "n3-type2-figure-5", "n3-near-type2")
SIZE = 1e6


def timed(function, *arguments, **options):
    start = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - start, result


def nested_sampling(truth):
    table = truth.table().tolist()

    def log_likelihood(point):  # on plain floats, which is faster than NumPy here
        a1, a2, a3, b1, b2, b3, t = point.tolist()
        pairs = [((1 - a) * p, a * p) for a, p in ((a1, t), (b1, 1 - t))]
        total, cell = 0.0, 0
        for first, second in zip(*pairs):
            for first2, second2 in (
                (first * (1 - a2), second * (1 - b2)),
                (first * a2, second * b2),
            ):
                one = first2 * a3 + second2 * b3
                total += table[cell] * log(first2 + second2 - one) + table[cell + 1] * log(one)
                cell += 2
        return SIZE * (total - fit)

    fit = truth.fit(range(3))
    rng = np.random.default_rng(0)
    sampler = dynesty.NestedSampler(log_likelihood, lambda u: u, 7, sample="rslice", rstate=rng)
    sampler.run_nested(print_progress=False)
    return sampler.results.logz[-1]


@threadpool_limits.wrap(limits=1)  # idle BLAS threads would count as CPU time
def main():
    ex.evidence(ex.NaiveBayes([0.5], [0.2], 0.5))  # loads the modules
    runs = []
    print(
        "| Case | dynesty, s | its error | 25 sizes, ms | rms error | Ratio |\n" + "|---" * 6 + "|"
    )
    for row in rows("evidence"):
        if row["name"] in YARDSTICKS:
            truth = ex.NaiveBayes(row["a"], row["b"], row["t"])
            slow, excess = timed(nested_sampling, truth)
            miss = abs(excess - row["excess"][row["sizes"].index(SIZE)])
            times, curves = zip(*(timed(ex.evidence, truth, seed=seed) for seed in range(9)))
            places = np.round(2 * np.log10(row["sizes"])).astype(int)
            rms = np.sqrt(
                np.mean([(curve.excess[places] - row["excess"]) ** 2 for curve in curves])
            )
            fast = np.median(times)
            ours = f"{1e3 * fast:.0f} | {rms:.3f} | {slow / fast:.0f}×"
            print(f"| {row['name']} | {slow:.1f} | {miss:.2f} | {ours} |")
            runs.append(slow)

    yardstick, rng = np.mean(runs), np.random.default_rng(1)
    print("\n| n | Median, s | Ratio | Slowest, s | Ratio | Slowest kind |\n" + "|---" * 6 + "|")
    for n in (3, 6, 10):
        times = {kind: timed(ex.evidence, random_truth(rng, kind, n))[0] for kind in KINDS}
        median, kind = np.median(list(times.values())), max(times, key=times.get)
        slowest = f"{times[kind]:.3f} | {yardstick / times[kind]:.3g}×"
        print(f"| {n} | {median:.3f} | {yardstick / median:.3g}× | {slowest} | {kind} |")


if __name__ == "__main__":
    main()
