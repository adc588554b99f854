"""Every public function on a usual and a large input, in CPU time: python -m benchmarks.api"""

import time

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import explorer as ex
from tests.truths import random_truth


def answers(rng, rows, n):
    means = rng.uniform(0.1, 0.9, (2, n))[rng.integers(2, size=rows)]
    return pd.DataFrame((rng.random((rows, n)) < means).astype(int)).add_prefix("q")


def caterpillar(leaves):
    edges = [("h0", "1", 0.4, 0.4), (f"h{leaves - 3}", str(leaves), 0.3, 0.3)]
    edges += [(f"h{i}", str(i + 2), 0.5, 0.5) for i in range(leaves - 2)]
    return edges + [(f"h{i}", f"h{i + 1}", 0.6, 0.6) for i in range(leaves - 3)]


def calls(rng, large):
    n, sizes, rows, leaves = (10, 250, 10_000, 12) if large else (3, 25, 1000, 4)
    truth, small = random_truth(rng, "regular", n), random_truth(rng, "regular", 3)
    frame = answers(rng, rows, 2 * n)
    table, edges = ex.read_table(frame), caterpillar(leaves)
    tree, counts = ex.MarkovTree(0.4, edges), rng.integers(100, size=2**n)
    text = "+".join(f"(x{i}*x{i + 1}-x{(i + 2) % n}^3)^2" for i in range(n - 1))
    return {
        "`NaiveBayes`, with its table": lambda: ex.NaiveBayes(truth.a, truth.b, truth.t).table(),
        "`penalty`": lambda: ex.penalty(truth),
        "`penalty(...).constant`": lambda: ex.penalty(truth).constant,
        "`evidence`, by features": lambda: ex.evidence(truth),
        "`evidence`, by sizes": lambda: ex.evidence(small, np.geomspace(1, 1e12, sizes)),
        "`Table.from_counts`": lambda: ex.Table.from_counts(counts),
        "`read_table`": lambda: ex.read_table(frame),
        "`fit`": lambda: ex.fit(table),
        "`data_evidence`": lambda: ex.data_evidence(table),
        "`rlct`": lambda: ex.rlct(text),
        "`MarkovTree`": lambda: ex.MarkovTree(0.4, edges),
        "`tree_penalty`": lambda: ex.tree_penalty(tree),
    }


def milliseconds(call):
    start = time.process_time()
    call()
    return f"{1e3 * (time.process_time() - start):,.1f}"


@threadpool_limits.wrap(limits=1)
def main():
    rng = np.random.default_rng(7)
    ex.rlct("x^2+(x+y)^4"), ex.evidence(ex.NaiveBayes([0.5], [0.2], 0.5))  # loads the modules
    usual, large = calls(rng, False), calls(rng, True)
    print("| Function | Usual, ms | Large, ms |\n|---|---|---|")
    for name in usual:
        print(f"| {name} | {milliseconds(usual[name])} | {milliseconds(large[name])} |")


if __name__ == "__main__":
    main()
