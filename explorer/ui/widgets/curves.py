"""Evidence curves for a page: drafts during a drag, and the full precision after it."""

from collections.abc import Sequence
from typing import Any, cast

from explorer.integral.curve import evidence
from explorer.integral.record import SIZES, Evidence
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.theory.constants import asymptotic_constant
from explorer.naive_bayes.theory.penalty import Penalty
from explorer.ui.runtime.jobs import is_known
from explorer.ui.runtime.session import Outcome, compute, session

# With more links than these, a curve is a long job, and a constant is no longer for the server.
_SHORT_LINKS, _OWN_CONSTANT_LINKS = 8, 4
DRAFT_TOLERANCE = 0.3


def curves(
    truth: NaiveBayes, size: float, models: Sequence[tuple[int, ...]], prior: float = 1.0
) -> tuple[list[Evidence], bool]:
    """Each model's curve through `size` (none while any is pending), and whether it is a draft."""
    draft = session().dragging and not all(
        is_known(*_call(truth, (*SIZES, size), links, prior)) for links in models
    )
    sizes = (*SIZES[:: 2 if draft else 1], size)
    found = [
        curve_of(f"curve-{place}", truth, links, prior, sizes, draft)
        for place, links in enumerate(models)
    ]
    ready = [curve for curve in found if curve is not None]
    return (ready if len(ready) == len(models) else []), draft


def curve_of(
    slot: str,
    truth: NaiveBayes,
    links: tuple[int, ...],
    prior: float,
    sizes: Sequence[float] = SIZES,
    draft: bool = False,
) -> Evidence | None:
    """One curve, or None while it is pending."""
    call = _call(truth, sizes, links, prior) + ((DRAFT_TOLERANCE,) if draft else ())
    return cast(
        Evidence | None, compute(slot, *call, long=len(links) > _SHORT_LINKS and not draft).value
    )


def constant_of(penalty: Penalty, slot: str = "constant") -> Outcome[float | None]:
    """The O(1) term. With many links it comes from a worker, after the end of a drag."""
    if penalty.linked <= _OWN_CONSTANT_LINKS:
        return Outcome(penalty.constant, True, None)
    if session().dragging:
        return Outcome(None, False, None)
    return compute(slot, asymptotic_constant, penalty.truth, penalty.links, penalty.class_prior)


def _call(
    truth: NaiveBayes, sizes: Sequence[float], links: tuple[int, ...], prior: float
) -> tuple[Any, ...]:
    return evidence, truth, tuple(sorted(set(sizes))), links, 0, prior
