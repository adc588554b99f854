"""The best log-likelihood of many link structures: all of them, or those on a stepwise search."""

from collections.abc import Generator, Iterable, Sequence
from itertools import combinations

import numpy as np
from scipy.special import xlogy

from explorer.arrays import Floats
from explorer.data.fitting.climbing import race
from explorer.data.fitting.peaks import highest_peaks
from explorer.data.fitting.search import separate_log_likelihoods
from explorer.data.fitting.starts import fresh_starts, smoothed_means
from explorer.data.progress import StepsDone
from explorer.data.scores import Structure, singular_bic, structure_log_priors
from explorer.data.table import Table, distinct_rows
from explorer.naive_bayes.likelihood.classes import Likelihood

# These affect the answer: which structures are fitted, and how thoroughly.
EXHAUSTIVE_UP_TO = 10
_PAIRS = 200  # that a stepwise search tries
_FRESH_STARTS = 14  # beside the inherited ones. A pair, or a very wide table's structure, has 2.
_FINALISTS = 2
_BLUR = 1e-3  # of the way to the means, which takes an inherited start off the border
# These affect only the speed.
_BATCH_NUMBERS = 2**14  # the patterns and the entries of the information, over a batch's structures
_SPARSE, _FEW_PATTERNS = 4, 64  # a table is sparse with so many times more cells than its patterns


class StructureFits:
    """The structures fitted so far. Each fit also starts from its neighbours' and the full one."""

    def __init__(self, table: Table) -> None:
        self.table, self.likelihood = table, Likelihood(table.patterns, table.counts)
        self.alone = separate_log_likelihoods(table)
        self.means = smoothed_means(self.likelihood)[..., 0] * np.ones(2)
        self.everything = tuple(range(table.n))
        # Parameters cover all n features. A gain is the log-likelihood above that of one class.
        self.parameters: dict[Structure, Floats] = {(): self.means}
        self.gains: dict[Structure, float] = {(): 0.0}
        if table.n > 1:
            peaks = highest_peaks(self.likelihood)
            self._keep(self.everything, peaks.points[..., 0], peaks.values[0])

    def scored(self) -> tuple[list[Structure], Floats, Floats, Floats]:
        """The structures, with their log-likelihoods, singular BICs and log priors."""
        structures = list(self.gains)
        values = np.array(list(self.gains.values())) + self.alone.sum()
        priors = structure_log_priors(self.table.n, structures)
        scores = singular_bic(self.table.n, self.table.size, structures, values, priors)
        return structures, values, scores, priors

    def add(self, batch: Sequence[Structure]) -> None:
        """Fit structures of one size together, on the patterns that any of their marginals has."""
        marginals = [distinct_rows(self.table.patterns[:, list(links)]) for links in batch]
        patterns, places = distinct_rows(np.vstack([rows for rows, _ in marginals]))
        counts = np.zeros((len(batch), len(patterns)))
        ends = np.cumsum([len(rows) for rows, _ in marginals])
        for row, own, (_, merged) in zip(counts, np.split(places, ends[:-1]), marginals):
            row[own] = np.bincount(merged, self.table.counts)
        tables = Likelihood(patterns, counts.T)
        fresh = _FRESH_STARTS if 2 < tables.n <= EXHAUSTIVE_UP_TO else 2
        inherited = np.stack([self._inherited_starts(links) for links in batch], axis=-1)
        starts = [
            tables.normalised(inherited),
            fresh_starts(tables, fresh, np.random.default_rng(0)),
        ]
        peaks, values, _ = race(tables, np.concatenate(starts, axis=2), _FINALISTS)
        for place, (links, best) in enumerate(zip(batch, values.argmax(axis=0))):
            self._keep(links, peaks[:, :, best, place], values[best, place])

    def _places(self, links: Structure) -> list[int]:
        """The rows of a point that belong to these links, and that of the shares."""
        return [*(2 * i + value for i in links for value in (0, 1)), 2 * self.table.n]

    def _inherited_starts(self, links: Structure) -> Floats:
        """The best fits with one link less and one more, so that likelihoods grow with links."""
        fewer = [tuple(i for i in links if i != dropped) for dropped in links]
        more = [tuple(sorted({*links, added})) for added in self.everything if added not in links]
        best = [
            max(filter(self.gains.__contains__, near), key=self.gains.__getitem__, default=None)
            for near in (fewer, more)
        ]
        sources = [self.parameters[near or self.everything] for near in best]
        blurred = [own + _BLUR * (self.means - own) for own in sources]
        return np.stack(blurred, axis=2)[self._places(links)]

    def _keep(self, links: Structure, parameters: Floats, value: float) -> None:
        gain = max(float(value - self.alone[list(links)].sum()), 0.0)
        if gain >= self.gains.get(links, 0):
            self.gains[links] = gain
            self.parameters[links] = self.parameters[()].copy()
            self.parameters[links][self._places(links)] = parameters


def fit_structures(table: Table) -> Generator[StepsDone, None, StructureFits]:
    yield StepsDone(0, 1)
    fits = StructureFits(table)
    yield from _fit_all(fits) if table.n <= EXHAUSTIVE_UP_TO else _search_stepwise(fits)
    return fits


def _fit_all(fits: StructureFits) -> Iterable[StepsDone]:
    n, levels = fits.table.n, 3 if fits.table.has_missing else 2
    for k in range(2, n + 1):
        structures = list(combinations(range(n), k))
        step = max(_BATCH_NUMBERS // (levels**k + (2 * k) ** 2), 1)
        if levels**k / _SPARSE > len(fits.table.counts) > _FEW_PATTERNS:
            step = 1  # sparse marginals have few patterns in common
        for start in range(0, len(structures), step):
            fits.add(structures[start : start + step])
            yield StepsDone(len(fits.gains), 2**n - n)


def _search_stepwise(fits: StructureFits) -> Iterable[StepsDone]:
    """Drop the weakest links one by one, grow the strongest pairs, then polish the best.

    The search ends when no structure within one link of the most probable one, or of the most
    probable regular one, is more probable.
    """
    order = _by_strength(fits)
    path = [tuple(sorted(order[:k])) for k in range(len(order) - 1, 1, -1)]
    pending = list(dict.fromkeys(path + _strongest_pairs(fits)))
    while pending:
        planned = len(fits.gains) + len(pending)
        for links in pending:
            fits.add([links])
            yield StepsDone(len(fits.gains), planned)
        structures, _, scores, priors = fits.scored()
        ranked = [structures[i] for i in np.argsort(-scores - priors, kind="stable")]
        centres = [next(links for links in ranked if len(links) >= least) for least in (2, 3)]
        near = (tuple(sorted({*links} ^ {i})) for links in centres for i in fits.everything)
        pending = [s for s in dict.fromkeys(near) if len(s) > 1 and s not in fits.gains]


def _by_strength(fits: StructureFits) -> list[int]:
    """The features, by how much the full fit's classes tell about them."""
    totals = fits.likelihood.evaluate(fits.parameters[fits.everything][..., None])[1][:-1, :, 0]
    answered = fits.likelihood.feature_sums(totals)
    within = fits.likelihood.feature_sums(xlogy(totals, totals)) - xlogy(answered, answered)
    strengths = within.sum(axis=1) - fits.alone
    return np.argsort(-strengths, kind="stable").tolist()


def _strongest_pairs(fits: StructureFits) -> list[Structure]:
    """By their correlations, in which a missing answer counts as an average one."""
    patterns, means = fits.table.patterns, fits.means[1::2, 0]
    standard = (patterns >= 0) * (patterns - means) / np.sqrt(means * (1 - means))
    strengths = np.abs((standard.T * fits.table.counts) @ standard)
    pairs = sorted(combinations(fits.everything, 2), key=lambda pair: -strengths[pair])
    return list(pairs[:_PAIRS])
