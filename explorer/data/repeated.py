"""How often each score picks the model that the true Bayes factor picks, over fresh samples."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

import numpy as np
from scipy.special import xlogy

from explorer.arguments import Links, checked_links, checked_list, checked_seed
from explorer.arrays import Floats, Integers
from explorer.data.evidence.estimate import DataEvidence, data_evidence, suitable_methods
from explorer.data.fitting.search import fit, separate_log_likelihoods
from explorer.data.scores import (
    ADJUSTED,
    Structure,
    aic,
    bic,
    singular_bic,
    singular_penalty,
    structure_log_priors,
)
from explorer.data.table import Table, checked_count, sample_table
from explorer.naive_bayes.model import NaiveBayes, checked_truth

SCORES = ("AIC", "BIC", "Singular BIC", f"{ADJUSTED} (oracle)")
SIZES = (30, 100, 300, 1000, 3000, 10_000)
# These affect the answer. Only a Bayes factor's sign matters, so a rough value comes first.
_ROUGH_TOLERANCE, _ROUGH_STARTS = 0.15, 16
_CLEAR, _TOLERANCE = 4, 0.02  # within so many standard errors of 0, it is computed again to this
_CLOSE = 2  # and within so many it counts as a close call
_STARTS = 32  # of a fit
_TIE = 1e-5  # a smaller difference picks neither model
_Z = 1.959964  # for 95 % intervals


@dataclass(frozen=True, eq=False)
class Agreement:
    """For each size, the share of samples with its 95 % Wilson interval. NaN before any sample."""

    share: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Study:
    """The samples so far. The oracle uses the truth's coefficient, which no user of data knows."""

    sizes: tuple[int, ...]
    samples: Integers
    scores: dict[str, Agreement]
    first_wins: Agreement  # how often the true Bayes factor favours the first model
    close_calls: Integers  # Bayes factors within two standard errors of 1, or not converged
    done: int
    total: int
    truth: NaiveBayes
    models: tuple[Structure, ...]


def repeated_samples(
    truth: NaiveBayes,
    first: Links,
    second: Links,
    sizes: Iterable[int] = SIZES,
    repeats: int = 50,
    seed: int = 0,
) -> Iterator[Study]:
    """Yields the study after every sample. The sizes take turns, so it can stop at any time."""
    models = checked_links(first, checked_truth(truth).n), checked_links(second, truth.n)
    if models[0] == models[1]:
        raise ValueError("The two models have the same links. Choose two different ones.")
    given = checked_list(sizes, "sizes", "sample sizes")
    if not 1 <= len(given) <= 100:
        raise ValueError(f"sizes must hold 1 to 100 values, not {len(given)}.")
    whole = tuple(checked_count(size, "Each of the sizes", 1, 10**9) for size in given)
    repeats = checked_count(repeats, "repeats", 1, 10_000)
    return _study(truth, models, whole, repeats, checked_seed(seed))


def _study(
    truth: NaiveBayes,
    models: tuple[Structure, ...],
    sizes: tuple[int, ...],
    repeats: int,
    seed: int,
) -> Iterator[Study]:
    tallies = np.zeros((len(SCORES) + 3, len(sizes)), dtype=int)
    for repeat, place in product(range(repeats), range(len(sizes))):
        own_seed = int(np.random.SeedSequence([seed, repeat, sizes[place]]).generate_state(1)[0])
        table = sample_table(truth, sizes[place], own_seed)
        factor, close_call = _log_bayes_factor(table, models, own_seed)
        differences = np.array([factor, *score_differences(table, models, truth.links)])
        verdict, *choices = np.sign(differences) * (np.abs(differences) > _TIE)
        tallies[:, place] += [1, close_call, verdict > 0, *np.equal(choices, verdict)]
        samples, close, wins, *agreeing = tallies.copy()
        yield Study(
            sizes,
            samples,
            {name: _wilson(hits, samples) for name, hits in zip(SCORES, agreeing)},
            _wilson(wins, samples),
            close,
            int(samples.sum()),
            repeats * len(sizes),
            truth,
            models,
        )


def score_differences(table: Table, models: tuple[Structure, ...], true_links: Structure) -> Floats:
    """Each of SCORES for the first model, less that for the second. No answer may be missing."""
    n, size = table.n, table.size
    # Singular BIC weighs one class, each pair of a model's links, and the two models.
    values: dict[Structure, float] = {(): float(separate_log_likelihoods(table).sum())}
    for links in models:
        values |= {pair: _pair_log_likelihood(table, pair) for pair in combinations(links, 2)}
        if len(links) > 2:
            values[links] = fit(table, links, starts=_STARTS).log_likelihood
    priors = structure_log_priors(n, list(values))
    singular = dict(
        zip(values, singular_bic(n, size, list(values), np.array([*values.values()]), priors))
    )
    rows = []
    for links in models:
        stand_in, k = links if len(links) > 1 else (), len(links)
        value, shared = values[stand_in], len(set(links) & set(true_links))
        oracle = value - singular_penalty(n, k, shared, size)
        rows.append([aic(value, n, k), bic(value, n, k, size), singular[stand_in], oracle])
    return np.subtract(rows[0], rows[1])


def _pair_log_likelihood(table: Table, pair: Structure) -> float:
    """Two linked features can have any 2 × 2 table (Theorem 4), so they fit it exactly."""
    counts = table.marginal(pair).counts
    others = np.delete(separate_log_likelihoods(table), pair).sum()
    return float(others + xlogy(counts, counts / table.size).sum())


def _log_bayes_factor(table: Table, models: tuple[Structure, ...], seed: int) -> tuple[float, bool]:
    """The ln Bayes factor, and whether its sign is in doubt."""

    def rough(links: Structure, seed: int) -> DataEvidence:
        quickest = suitable_methods(table, links)[0]
        return data_evidence(table, links, seed, _ROUGH_TOLERANCE, quickest, _ROUGH_STARTS)

    for estimate in (rough, partial(data_evidence, table, tolerance=_TOLERANCE)):
        first, second = (estimate(links, seed + i) for i, links in enumerate(models))
        factor = first.log_evidence - second.log_evidence
        error = math.hypot(first.standard_error, second.standard_error)
        converged = first.converged and second.converged
        if converged and abs(factor) >= _CLEAR * error:
            break
    return factor, not converged or abs(factor) < _CLOSE * error


def _wilson(hits: Integers, trials: Integers) -> Agreement:
    known = np.where(trials > 0, trials, np.nan)
    share, width = hits / known, known + _Z**2
    centre = (hits + _Z**2 / 2) / width
    half = _Z * np.sqrt(known * share * (1 - share) + _Z**2 / 4) / width
    return Agreement(share, np.clip(centre - half, 0, share), np.clip(centre + half, share, 1))
