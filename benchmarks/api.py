"""Every public function on a usual and a large input, in CPU time: python -m benchmarks.api"""

import time
from collections.abc import Iterator

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import explorer as ex
from explorer.data.progress import finished
from tests.truths import random_truth


def answers(rng, rows, n):
    means = rng.uniform(0.1, 0.9, (2, n))[rng.integers(2, size=rows)]
    return pd.DataFrame((rng.random((rows, n)) < means).astype(int)).add_prefix("q")


def caterpillar(leaves):
    edges = [("h0", "1", 0.4, 0.4), (f"h{leaves - 3}", str(leaves), 0.3, 0.3)]
    edges += [(f"h{i}", str(i + 2), 0.5, 0.5) for i in range(leaves - 2)]
    return edges + [(f"h{i}", f"h{i + 1}", 0.6, 0.6) for i in range(leaves - 3)]


def of_a_truth(rng, large):
    n, sizes = (10, 250) if large else (3, 25)
    truth, small = random_truth(rng, "regular", n), random_truth(rng, "regular", 3)
    models, point = (range(n - 1), range(1, n)), rng.random(2 * n + 1)
    return {
        "NaiveBayes(...).table": lambda: ex.NaiveBayes(truth.a, truth.b, truth.t).table(),
        "penalty": lambda: ex.penalty(truth),
        "penalty(...).constant": lambda: ex.penalty(truth).constant,
        "evidence, by features": lambda: ex.evidence(truth),
        "evidence, by sizes": lambda: ex.evidence(small, np.geomspace(1, 1e12, sizes)),
        "bayes_factor": lambda: ex.bayes_factor(truth, *models),
        "map_penalty": lambda: ex.map_penalty(truth),
        "map_scores": lambda: ex.map_scores(truth, *models, "a1", "t", 1e4),
        "sample_table": lambda: ex.sample_table(truth, 10**6),
        "sampled_evidence": lambda: ex.sampled_evidence(truth),
        "estimators": lambda: ex.estimators(truth),
        "posterior": lambda: ex.posterior(truth, size=1e4),
        "Loss(...).gradient": lambda: ex.Loss(truth).gradient(point),
        "repeated_samples": lambda: ex.repeated_samples(truth, *models),
        "t1, t2 and t3": lambda: [change(truth).rank for change in (ex.t1, ex.t2, ex.t3)],
        "principal_part": lambda: [*map(ex.principal_part, ex.points_of_zero_set(truth).values())],
        "tempting_guesses": lambda: ex.tempting_guesses(truth),
        "plot": lambda: ex.plot(truth, size=1e4),
    }


def of_a_table(rng, large):
    rows, n = (10_000, 20) if large else (1000, 6)
    frame, counts = answers(rng, rows, n), rng.integers(100, size=2 ** (n // 2))
    table, narrow = ex.read_table(frame), ex.read_table(frame.iloc[:, :10])
    fit = ex.fit(table)
    return {
        "Table.from_counts": lambda: ex.Table.from_counts(counts),
        "read_table": lambda: ex.read_table(frame),
        "fit": lambda: ex.fit(table),
        "data_evidence": lambda: ex.data_evidence(table),
        "choose_classes": lambda: ex.choose_classes(table),
        "class_probabilities": lambda: ex.class_probabilities(table, fit),
        "pair_residuals": lambda: ex.pair_residuals(table, fit),
        "profile_intervals": lambda: ex.profile_intervals(table, fit),
        "bootstrap_test, 9 replicates": lambda: ex.bootstrap_test(table, 2, replicates=9),
        "compare_classes": lambda: ex.compare_classes(table),
        "rank_structures": lambda: ex.rank_structures(narrow),
    }


def of_polynomials_and_trees(rng, large):
    n, edges = (10, caterpillar(12)) if large else (3, caterpillar(4))
    text = "+".join(f"(x{i}*x{i + 1}-x{(i + 2) % n}^3)^2" for i in range(n - 1))
    tree = ex.MarkovTree(rng.uniform(0.2, 0.8), edges)
    return {
        "rlct": lambda: ex.rlct(text),
        "newton_diagram": lambda: ex.newton_diagram(text),
        "blow_up": lambda: ex.blow_up(text),
        "MarkovTree": lambda: ex.MarkovTree(0.4, edges),
        "tree_penalty": lambda: ex.tree_penalty(tree),
        "covariances": lambda: ex.covariances(tree),
        "cumulants_from_table": lambda: ex.cumulants_from_table(tree, ex.leaf_table(tree)),
        "tree_fiber": lambda: ex.tree_fiber(tree),
    }


def milliseconds(call):
    start = time.process_time()
    if isinstance(result := call(), Iterator):
        finished(result)
    return f"{1e3 * (time.process_time() - start):,.1f}"


@threadpool_limits.wrap(limits=1)
def main():
    rng = np.random.default_rng(7)
    print("| Function | Usual, ms | Large, ms |\n|---|---|---|")
    for calls in (of_a_truth, of_a_table, of_polynomials_and_trees):
        first, usual, large = calls(rng, False), calls(rng, False), calls(rng, True)
        for name in usual:
            milliseconds(first[name])  # loads the modules
            times = milliseconds(usual[name]), milliseconds(large[name])
            print(f"| {name} | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
