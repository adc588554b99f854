"""What one visitor's session holds from run to run."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, cast, overload

import streamlit as st

from explorer.figures.chart import Chart
from explorer.figures.tables import notice_html
from explorer.ui.authoring.question import QUESTION
from explorer.ui.camera import CAMERA, Camera
from explorer.ui.links import FLAG, LinkedState, free_text, setting, whole
from explorer.ui.runtime import jobs
from explorer.ui.runtime.lanes import Job, Lane
from explorer.ui.runtime.waiting import Watch

S = TypeVar("S", bound=LinkedState)
T = TypeVar("T")

# How long a run waits for a new job before it draws the page without, in seconds.
_SHORT_WAIT, _LONG_WAIT = 1.0, 0.15


@dataclass(frozen=True)
class Frame(LinkedState):
    """The settings that all pages share."""

    present: bool = setting(False, FLAG)
    camera: Camera | None = setting(None, CAMERA)  # of the chart that was turned last
    step: str = setting("", free_text(40))
    ask: str = setting("", QUESTION)  # a step that the link itself holds
    guess: int = setting(0, whole(0, 9))
    controls: bool = setting(False, FLAG)  # a step shows its whole page


class Store(Generic[S]):
    """A page's current state. It outlives runs, so event handlers can hold on to it."""

    def __init__(self, state: S) -> None:
        self.state = state

    def set(self, state: S) -> None:
        self.state, _ = state.reconciled()
        session().edited = True
        session().refusals.clear()

    def update(self, **changes: Any) -> None:
        self.set(replace(self.state, **changes))


@dataclass
class Request:
    """Whether the visitor wants a call to run, the button last pressed, and the latest value."""

    call: tuple[Any, ...]
    wanted: bool
    pressed: str | None = None
    latest: Any = None
    stopped: bool = False  # by the visitor, as against never started


@dataclass
class Session:
    frame: Store[Frame] = field(default_factory=lambda: Store(Frame()))
    stores: dict[str, Store[Any]] = field(default_factory=dict)
    page: str | None = None  # the one on screen
    # The page and query that Back has led to, and whether the state is ahead of the address.
    returned_to: tuple[str, str] | None = None
    edited: bool = False
    written: dict[str, str] | None = None  # the last write, unless the browser has moved since
    destination: str | None = None  # the page that a button has asked to open
    link_problems: list[str] = field(default_factory=list)
    # Input from our own controls: the last message handled, and whether a drag is under way.
    received: int = 0
    dragging: bool = False
    handlers: dict[str, Callable[[str, Any], None]] = field(default_factory=dict)
    refusals: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)
    # What this run has drawn, and the code that reproduces it if the state alone cannot say.
    charts: list[Chart] = field(default_factory=list)
    python: str | None = None
    shown: dict[str, dict[str, Any]] = field(default_factory=dict)  # its elements, by key
    picture_format: str = "slide"  # as chosen in the Export menu
    aside: dict[str, dict[str, Any]] | None = None  # see `bridge.set_aside`
    mounted: dict[str, dict[str, Any]] = field(default_factory=dict)  # see `bridge.mount`
    # Jobs by slot: those that this run has asked for, and those of the run before.
    running: dict[str, Job[Any]] = field(default_factory=dict)
    earlier: dict[str, Job[Any]] = field(default_factory=dict)
    unfinished: dict[Hashable, tuple[Job[Any], int]] = field(default_factory=dict)
    watch: Watch | None = None
    lane: Lane | None = None  # takes all jobs, in a session that has no server
    private: dict[str, dict[Hashable, Job[Any]]] = field(default_factory=dict)
    requests: dict[str, Request] = field(default_factory=dict)
    # For each of Streamlit's widgets, how often the state has overruled it.
    generations: Counter[str] = field(default_factory=Counter)


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return cast(Session, st.session_state["session"])


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """A job as it stands: its latest value, whether that is final, and a message if it failed."""

    value: T | None
    done: bool
    error: str | None


@overload
def compute(
    slot: str,
    function: Callable[..., Iterator[T]],
    *arguments: Hashable,
    long: bool = False,
    private: bool = False,
) -> Outcome[T]: ...
@overload
def compute(
    slot: str,
    function: Callable[..., T],
    *arguments: Hashable,
    long: bool = False,
    private: bool = False,
) -> Outcome[T]: ...
def compute(
    slot: str,
    function: Callable[..., Any],
    *arguments: Hashable,
    long: bool = False,
    private: bool = False,
) -> Outcome[Any]:
    """Run a module-level function in a worker, or find it done or under way.

    The page waits a moment for it, and then runs again whenever it has news. A generator shows
    its latest value meanwhile. A job stops once a run no longer asks for it in its `slot`.
    `long` is for anything that can take over a fifth of a second. A `private` job, which is one
    on a user's data, is kept in this session only. If the job fails, its message shows here.
    """
    current, call = session(), (function, *arguments)
    asker, cache = (id(current), slot), None
    if private:
        cache = current.private.setdefault(slot, {})
        if call not in cache:
            cache.clear()
    before = current.running.get(slot) or current.earlier.get(slot)
    if before is not None and before.broken and before.call == call:
        job = before  # it is tried again when the visitor says so
    else:
        job = jobs.job_for(call, asker, current.lane or (jobs.LONG if long else jobs.SHORT), cache)
    if before is not None and before is not job:
        before.release(asker)
    current.running[slot] = job

    if before is not job and not (long and current.dragging):
        job.finished.wait(_LONG_WAIT if long else _SHORT_WAIT)
    # In this order, a step that ends meanwhile still counts as news.
    done, steps, value = job.done and not job.dropped, job.steps, job.value
    if not done:
        current.unfinished[asker] = job, steps
    elif job.error:
        st.html(notice_html(job.error, "error"))
        if job.broken:
            st.button("Try again", f"again-{slot}", on_click=_forget, args=(slot,))
    return Outcome(value, done, job.error if done else None)


def _forget(slot: str) -> None:
    session().running.pop(slot, None)


def begin_run() -> None:
    current = session()
    current.earlier |= current.running
    current.running, current.unfinished, current.handlers = {}, {}, {}
    current.charts, current.python, current.shown = [], None, {}


def end_run() -> None:
    """Let go of the jobs that this run did not ask for."""
    current = session()
    for slot in current.earlier.keys() - current.running.keys():
        current.earlier[slot].release((id(current), slot))
    current.earlier = {}
    current.watch = Watch(current.unfinished) if current.unfinished else None
