"""Evidence curves for a page: drafts during a drag, and the full precision after it."""

from collections.abc import Hashable, Sequence

from explorer.integral.curve import evidence
from explorer.integral.record import SIZES, Evidence
from explorer.naive_bayes.constants import asymptotic_constant
from explorer.naive_bayes.model import NaiveBayes
from explorer.naive_bayes.penalty import Penalty
from explorer.ui.runtime.jobs import is_known
from explorer.ui.runtime.session import Outcome, compute, session

# With more links than these, a draft would hold up the drag, and a curve is a long job.
DRAFT_LINKS = 4
_SHORT_LINKS = 5
_SHORT_CONSTANT_LINKS = 7
DRAFT_TOLERANCE = 0.3


def curves(
    truth: NaiveBayes, size: float, models: Sequence[tuple[int, ...]], prior: float = 1.0
) -> tuple[list[Evidence], bool]:
    """Each model's curve through `size` (none while any is pending), and whether it is a draft."""
    calls: list[tuple[Hashable, ...]] = [
        (truth, tuple(sorted({*SIZES, size})), links, 0, prior) for links in models
    ]
    most = max(map(len, models))
    draft = session().dragging and not all(is_known(evidence, *call) for call in calls)
    if draft and most > DRAFT_LINKS:
        return [], True
    if draft:
        decades = tuple(sorted({*SIZES[::2], size}))
        calls = [(truth, decades, links, 0, prior, DRAFT_TOLERANCE) for links in models]
    outcomes = [
        compute(f"curve-{place}", evidence, *call, long=most > _SHORT_LINKS)
        for place, call in enumerate(calls)
    ]
    found = [outcome.value for outcome in outcomes if outcome.value is not None]
    return (found if len(found) == len(models) else []), draft


def kept_curve(
    slot: str, truth: NaiveBayes, links: tuple[int, ...], prior: float
) -> Evidence | None:
    """A curve that no slider changes. It is the job that `curves` runs at a half decade."""
    call = truth, SIZES, links, 0, prior
    return compute(slot, evidence, *call, long=len(links) > _SHORT_LINKS).value


def constant_of(penalty: Penalty, slot: str = "constant") -> Outcome[float | None]:
    """The O(1) term. With many links it comes from a worker, after the end of a drag."""
    if penalty.linked <= DRAFT_LINKS:
        return Outcome(penalty.constant, True, None)
    if session().dragging:
        return Outcome(None, False, None)
    call = asymptotic_constant, penalty.truth, penalty.links, penalty.class_prior
    return compute(slot, *call, long=penalty.linked > _SHORT_CONSTANT_LINKS)
