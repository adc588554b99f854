"""Which links the data support, and so which singularity they are near."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import softmax

from explorer.arguments import checked_seed
from explorer.arrays import Floats
from explorer.data.evidence.estimate import data_evidence
from explorer.data.progress import StepsDone
from explorer.data.scores import SHARED_LINKS, Structure, bic, singularity_of
from explorer.data.structures import EXHAUSTIVE_UP_TO, fit_structures
from explorer.data.table import Table, checked_binary
from explorer.naive_bayes.theory.theorems import Singularity

# These affect the answer: which structures get their evidence computed, and to what error.
_LEADERS, _ALL_LEAD_UP_TO = 8, 12
_TOLERANCE, _STEPWISE_TOLERANCE = 0.015, 0.04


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
    probability_error: float | None = None
    converged: bool | None = None


@dataclass(frozen=True)
class Support:
    """Posterior probabilities, and in words the structures that they are taken over.

    The errors are what the leaders' standard errors make of them, to first order.
    """

    singularities: dict[Singularity, float]
    links: tuple[float, ...]
    singularity_errors: dict[Singularity, float]
    link_errors: tuple[float, ...]
    taken_over: str


@dataclass(frozen=True)
class Ranking:
    """Structures by falling probability. `by_evidence` is None until the leaders are computed."""

    features: tuple[str, ...]
    structures: tuple[Ranked, ...]
    exhaustive: bool
    by_singular_bic: Support
    size: int
    by_evidence: Support | None = None

    @property
    def leaders(self) -> tuple[Ranked, ...]:
        return tuple(entry for entry in self.structures if entry.log_evidence is not None)


def rank_structures(table: Table, seed: int = 0) -> Iterator[StepsDone | Ranking]:
    """Yields progress, the ranking by singular BIC, more progress, and the full ranking."""
    checked_binary(table, "rank_structures")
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
    if table.n == 1:
        everything = "the only structure that one feature allows"
    elif not exhaustive:
        everything = f"the {len(entries):,} link structures that a stepwise search visited"
    support = _support(table.n, entries, np.array([e.probability for e in entries]), everything)
    ranking = Ranking(table.features, tuple(entries), exhaustive, support, table.size)
    yield ranking

    places = _leading_places(entries)
    for done, place in enumerate(places):
        yield StepsDone(done, len(places))
        tolerance = _TOLERANCE if exhaustive else _STEPWISE_TOLERANCE
        result = data_evidence(table, entries[place].links, seed, tolerance)
        entries[place] = replace(
            entries[place],
            log_evidence=result.log_evidence,
            standard_error=result.standard_error,
            converged=result.converged,
        )
    leaders = [entries[place] for place in places]
    shares = softmax([(entry.log_evidence or 0) + entry.log_prior for entry in leaders])
    errors = _probability_errors(leaders, shares, np.eye(len(leaders)))
    for place, share, error in zip(places, shares.tolist(), errors.tolist()):
        entries[place] = replace(
            entries[place], evidence_probability=share, probability_error=error
        )
    if len(leaders) < len(entries):
        held = sum(entry.probability for entry in leaders)
        amount = "over 99%" if held > 0.99 else f"{held:.0%}"
        everything = (
            f"the {len(leaders)} leaders, which hold {amount} of "
            f"the probability that singular BIC spreads over {everything}"
        )
    support = _support(table.n, leaders, shares, everything)
    yield replace(ranking, structures=tuple(entries), by_evidence=support)


def ranking_in_stages(table: Table, seed: int) -> Iterator[tuple[float, Ranking | None]]:
    """The share of the work that is done, with the latest ranking. The fits count as half."""
    share, ranking = 0.0, None
    for step in rank_structures(table, seed):
        if isinstance(step, Ranking):
            ranking = step
        else:
            share = max(share, ((ranking is not None) + step.done / step.total) / 2)
        yield share, ranking


def ranking_frame(ranking: Ranking) -> pd.DataFrame:
    frame = pd.DataFrame(ranking.structures)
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
    holds = np.zeros((len(entries), n + len(SHARED_LINKS)))
    for row, entry in zip(holds, entries):
        row[[*entry.links, n + list(SHARED_LINKS).index(entry.singularity)]] = 1
    totals = np.minimum(probabilities @ holds, 1)
    errors = _probability_errors(entries, probabilities, holds)
    return Support(
        dict(zip(SHARED_LINKS, totals[n:].tolist())),
        tuple(totals[:n].tolist()),
        dict(zip(SHARED_LINKS, errors[n:].tolist())),
        tuple(errors[:n].tolist()),
        taken_over,
    )


def _probability_errors(entries: Sequence[Ranked], probabilities: Floats, holds: Floats) -> Floats:
    """For each event A, a column of `holds`, from ∂P(A) / ∂ ln I_j = p_j · (1[j ∈ A] − P(A))."""
    shifts = probabilities * np.array([entry.standard_error or 0 for entry in entries])
    return np.linalg.norm(shifts[:, None] * (holds - probabilities @ holds), axis=0)
