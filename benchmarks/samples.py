"""Sampled paths: python -m benchmarks.samples [cost] [accuracy] [wander] [tie] [tempered]

Without a name, all five tables are made. Times are CPU times.
"""

import sys
import time
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

import explorer as ex
from explorer.samples.contest import SampledFactors, chance_of_disagreeing, fit_spread
from explorer.ui.pages import explore, selection
from tests.samples.metropolis import log_likelihoods, mean_and_error, metropolis
from tests.truths import KINDS, random_truth

PRESETS = explore.state.PRESETS


def table(header, rows):
    for row in (header, ["---"] * len(header)):
        print(f"| {' | '.join(row)} |")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def timed(function, *arguments, **options):
    start = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - start, result


def mean_text(values):
    return f"{np.mean(values):.2f} ± {np.std(values, ddof=1) / np.sqrt(len(values)):.2f}"


def cost():
    """A path of 25 sizes against the curve of the same truth, both at the default tolerance."""

    def row(name, truth, repeats):
        curves = [timed(ex.evidence, truth, seed=seed) for seed in range(repeats)]
        paths = [timed(ex.sampled_evidence, truth, seed=seed) for seed in range(repeats)]
        fits = np.mean([timed(getattr, path, "best_fit")[0] for _, path in paths])
        curve, path = (np.mean([seconds for seconds, _ in own]) for own in (curves, paths))
        errors = (np.mean([own.standard_error for _, own in runs]) for runs in (curves, paths))
        times = f"{1e3 * curve:.0f}", f"{1e3 * path:.0f}", f"{path / curve:.1f}×"
        return name, *times, " and ".join(f"{e:.3f}" for e in errors), f"{1e3 * fits:.0f}"

    rng = np.random.default_rng(0)
    cases = [(name, truth, 8) for name, truth in PRESETS.items()]
    cases += [
        (f"n = {n}, {kind}", random_truth(rng, kind, n), repeats)
        for n, repeats in ((4, 8), (6, 8), (10, 2))
        for kind in KINDS[:3]
    ]
    row("", PRESETS["Regular"], 1)  # loads the modules
    header = ["Truth", "Curve, ms", "Path, ms", "Ratio", "Their mean errors", "The path's fits, ms"]
    table(header, (row(*case) for case in cases))


def accuracy():
    """Small samples against their exact sums, and larger ones against the sampler for tables."""

    def row(n, sizes, name, kinds=KINDS):
        misses, errors, rng = [], [], np.random.default_rng(n)
        for seed, kind in enumerate(kinds):
            path = ex.sampled_evidence(random_truth(rng, kind, n), sizes, seed=seed)
            for counts, value, error in zip(path.counts, path.log_evidence, path.standard_error):
                other = ex.data_evidence(ex.Table.from_counts(counts), tolerance=0.01)
                misses.append(value - other.log_evidence)
                errors.append(np.hypot(error, other.standard_error))
        rms, worst = np.sqrt(np.mean(np.square(misses))), max(misses, key=abs)
        beyond = (np.abs(misses) > 3 * np.array(errors)).sum()
        return n, name, len(misses), f"{rms:.3f}", f"{worst:+.3f}", beyond

    groups = (([1, 3, 10], "1 to 10"), ([100, 1e4, 1e8], "10² to 10⁸"))
    header = ["n", "N", "Points", "rms", "Worst", "Beyond three standard errors"]
    cases = [(n, *group) for n in (3, 6) for group in groups]
    cases.append((10, [100, 1e4, 1e6], "10² to 10⁶, type 2", ["type 2"] * 12))
    table(header, (row(*case) for case in cases))


def wander(samples=300):
    """How far the paths lie above the curve of counts N·Y at N = 10¹², and their slope from 10⁶."""

    def row(name, truth):
        draw = partial(ex.sampled_evidence, truth, [1e6, 1e12], tolerance=0.05)
        excess = np.array([draw(seed=seed).excess for seed in range(samples)])
        heights, found = excess[:, 1] - ex.evidence(truth, 1e12).excess, ex.penalty(truth)
        slopes = (excess[:, 0] - excess[:, 1]) / np.log(1e6)
        theory = float(found.bic_coefficient), float(found.coefficient)
        return name, *theory, mean_text(heights), f"{heights.std():.2f}", mean_text(slopes)

    names = "Regular", "Figure 6a: type 1", "Figure 5: type 2"
    header = ["Truth", "d/2", "λ", "Mean height", "Its spread", "Mean slope"]
    table(header, (row(name, PRESETS[name]) for name in names))


def tie(samples=200):
    """Figure 4 at its exact tie."""
    contest, sizes = selection.State().contest, np.array([1e2, 1e3, 1e4, 1e5, 1e6, 1e8])
    models = contest.first, contest.second
    draw = partial(ex.sampled_evidence, contest.truth, sizes)
    found = SampledFactors(contest, [[draw(own, k) for own in models] for k in range(samples)])
    exact = ex.bayes_factor(contest.truth, *models, sizes)
    curve, bic, noise = exact.at(sizes), contest.scores(sizes)["bic"], fit_spread(contest)
    print(f"{samples} samples. The spread of one case is {noise:.4f}.\n")
    columns = {
        "N": [f"{size:g}" for size in sizes],
        "Counts N·Y": [f"{value:+.1f}" for value in curve],
        "Spread / √N": [f"{value:.3f}" for value in found.log_factors.std(axis=0) / sizes**0.5],
        "M1 preferred": [f"{value:.0%}" for value in (found.log_factors > 0).mean(axis=0)],
        "BIC's error": [
            f"{own.mean():.1f} ± {own.std():.1f}"
            for own in (found.scores["bic"] - found.log_factors).T
        ],
        "BIC wrong": [f"{value:.1%}" for value in found.wrong["bic"].mean(axis=0)],
        "By the formula": [
            f"{chance_of_disagreeing(*own):.1%}" for own in zip(curve, bic, noise * sizes**0.5)
        ],
        "Adjusted wrong": [f"{value:.1%}" for value in found.wrong["adjusted"].mean(axis=0)],
    }
    table(list(columns), zip(*columns.values()))


def tempered(size=1e4):
    """Figure 6a at β = 1/ln N: the estimate of λ by Metropolis, and by the integral."""
    truth = PRESETS["Figure 6a: type 1"]
    counts, found = size / np.log(size) * truth.table(), ex.estimators(truth, size, tolerance=0.001)
    draws = metropolis(counts, steps=40_000)[::20]
    values = {
        "Metropolis": mean_and_error(
            counts @ np.log(truth.table()) - log_likelihoods(draws, counts)
        ),
        "The effective penalty at βN": (found.estimate[0], found.estimate_error[0]),
        "The effective penalty at N": (found.effective_penalty[0], found.penalty_error[0]),
    }
    table(list(values), [[f"{value:.3f} ± {error:.3f}" for value, error in values.values()]])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cost, accuracy, wander, tie, tempered)}
    with threadpool_limits(1):  # idle BLAS threads would count as CPU time
        for name in sys.argv[1:] or parts:
            parts[name]()
