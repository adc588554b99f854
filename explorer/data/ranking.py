"""Which links the data support, and so which singularity they are near."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import softmax

from explorer.arguments import checked_seed
from explorer.arrays import Floats
from explorer.data.evidence import data_evidence
from explorer.data.progress import Progress
from explorer.data.scores import SHARED_LINKS, Structure, bic, singularity_of
from explorer.data.structures import EXHAUSTIVE_UP_TO, fit_structures
from explorer.data.table import Table, checked_table
from explorer.naive_bayes.theorems import Singularity

_ALL_LEAD_UP_TO = 12
_LEADERS = 8


@dataclass(frozen=True)
class Ranked:
    """One link structure. `links=()` stands for all those with fewer than two links."""

    links: Structure
    singularity: Singularity
    log_prior: float
    log_likelihood: float
    bic: float
    singular_bic: float
    probability: float  # by singular BIC, among all that were ranked
    log_evidence: float | None = None  # this and the rest only for the leaders
    standard_error: float | None = None
    evidence_probability: float | None = None  # among the leaders


@dataclass(frozen=True)
class Support:
    """Posterior probabilities, and in words the structures that they are taken over."""

    singularities: dict[Singularity, float]
    links: tuple[float, ...]
    taken_over: str


@dataclass(frozen=True)
class Ranking:
    """Structures by falling probability. `by_evidence` is None until the leaders are computed."""

    features: tuple[str, ...]
    structures: tuple[Ranked, ...]
    exhaustive: bool
    by_singular_bic: Support
    by_evidence: Support | None = None

    @property
    def leaders(self) -> tuple[Ranked, ...]:
        return tuple(entry for entry in self.structures if entry.log_evidence is not None)


def rank_structures(table: Table, seed: int = 0) -> Iterator[Progress | Ranking]:
    """Yields progress, the ranking by singular BIC, more progress, and the full ranking."""
    checked_table(table)
    checked_seed(seed)
    fits = yield from fit_structures(table)
    structures, values, scores, priors = fits.scored()
    probabilities = softmax(scores + priors)
    entries = [
        Ranked(
            structures[i],
            singularity_of(structures[i]),
            float(priors[i]),
            float(values[i]),
            float(bic(values[i], table.n, len(structures[i]), table.size)),
            float(scores[i]),
            float(probabilities[i]),
        )
        for i in np.argsort(-scores - priors, kind="stable")
    ]
    exhaustive = table.n <= EXHAUSTIVE_UP_TO
    everything = f"all {len(entries):,} link structures"
    if not exhaustive:
        everything = f"the {len(entries):,} link structures that a stepwise search visited"
    support = _support(table.n, entries, np.array([e.probability for e in entries]), everything)
    ranking = Ranking(table.features, tuple(entries), exhaustive, support)
    yield ranking

    places = _leading_places(entries)
    for done, place in enumerate(places):
        yield Progress("Computing the leaders' evidence", done, len(places))
        tolerance = 0.015 if exhaustive else 0.04
        result = data_evidence(table, entries[place].links, seed, tolerance)
        value, error = float(result.log_evidence), float(result.standard_error)
        entries[place] = replace(entries[place], log_evidence=value, standard_error=error)
    leaders = [entries[place] for place in places]
    shares = softmax([(entry.log_evidence or 0) + entry.log_prior for entry in leaders])
    for place, share in zip(places, shares):
        entries[place] = replace(entries[place], evidence_probability=float(share))
    if len(leaders) < len(entries):
        everything = (
            f"the {len(leaders)} leaders, which hold {sum(e.probability for e in leaders):.0%} of "
            f"the probability that singular BIC spreads over {everything}"
        )
    support = _support(table.n, leaders, shares, everything)
    yield replace(ranking, structures=tuple(entries), by_evidence=support)


def ranking_frame(ranking: Ranking) -> pd.DataFrame:
    frame = pd.DataFrame(map(vars, ranking.structures))
    frame["links"] = [
        ", ".join(ranking.features[i] for i in links) or "none" for links in frame["links"]
    ]
    return frame.rename(columns=lambda name: name.replace("_", " ").replace("bic", "BIC"))


def _leading_places(entries: Sequence[Ranked]) -> list[int]:
    """The most probable structures, the best of each kind, and the one with every link."""
    if len(entries) <= _ALL_LEAD_UP_TO:
        return list(range(len(entries)))
    kinds = [entry.singularity for entry in entries]
    fullest = max(range(len(entries)), key=lambda place: len(entries[place].links))
    return sorted({*range(_LEADERS), *map(kinds.index, set(kinds)), fullest})


def _support(n: int, entries: Sequence[Ranked], probabilities: Floats, taken_over: str) -> Support:
    kinds, links = dict.fromkeys(SHARED_LINKS, 0.0), np.zeros(n)
    for entry, probability in zip(entries, probabilities.tolist()):
        kinds[entry.singularity] += probability
        links[list(entry.links)] += probability
    capped = {kind: min(total, 1.0) for kind, total in kinds.items()}
    return Support(capped, tuple(np.minimum(links, 1).tolist()), taken_over)
