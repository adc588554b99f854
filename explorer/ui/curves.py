"""Evidence curves for a page: drafts during a drag, and the full precision after it."""

from explorer.integral.curve import evidence
from explorer.integral.record import SIZES, Evidence
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.penalty import Penalty
from explorer.ui.jobs import is_known
from explorer.ui.session import compute, session

# With more links than these, a draft would hold up the drag, and a curve is a long job.
_DRAFT_LINKS = 4
_SHORT_LINKS = 5
_DRAFT_TOLERANCE = 0.3


def curve(
    slot: str, truth: NaiveBayes, size: float, links: tuple[int, ...], prior: float = 1.0
) -> tuple[Evidence | None, bool]:
    """The curve through `size`, or None while it is pending, and whether it is a draft."""
    final = (truth, tuple(sorted({*SIZES, size})), links, 0, prior)
    if not session().dragging or is_known(evidence, *final):
        return compute(slot, evidence, *final, long=len(links) > _SHORT_LINKS).value, False
    if len(links) > _DRAFT_LINKS:
        return None, True
    decades = tuple(sorted({*SIZES[::2], size}))
    return compute(slot, evidence, truth, decades, links, 0, prior, _DRAFT_TOLERANCE).value, True


def constant_of(penalty: Penalty | None) -> float | None:
    """The O(1) term. With many links it waits for the end of a drag."""
    if penalty is None or (session().dragging and penalty.linked > _DRAFT_LINKS):
        return None
    return penalty.constant
