"""Several samples from one truth, one after the other, for a page to show as they arrive."""

from collections.abc import Iterator

from explorer.integral.curve import TOLERANCE
from explorer.naive_bayes.model import NaiveBayes
from explorer.samples.estimators import Estimators, estimators
from explorer.samples.path import SampledEvidence, sampled_evidence

Models = tuple[tuple[int, ...], ...]


def paths_so_far(
    truth: NaiveBayes, sizes: tuple[float, ...], models: Models, seeds: range, class_prior: float
) -> Iterator[list[list[SampledEvidence]]]:
    """For each sample so far, each model's path, with its best fits already found."""
    found: list[list[SampledEvidence]] = []
    for seed in seeds:
        paths = [sampled_evidence(truth, sizes, links, seed, class_prior) for links in models]
        for path in paths:
            path.best_fit  # noqa: B018  (it is kept, and travels with the path)
        yield (found := [*found, paths])


def estimators_so_far(
    truth: NaiveBayes,
    sizes: tuple[float, ...],
    links: tuple[int, ...],
    seeds: range,
    class_prior: float,
) -> Iterator[list[Estimators]]:
    found: list[Estimators] = []
    for seed in seeds:
        own = estimators(truth, sizes, links, seed, class_prior, TOLERANCE, sampled=True)
        yield (found := [*found, own])
