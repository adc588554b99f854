"""Records every scene of a lesson, in this process or in several, and writes its page."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from typing import TypeVar

from explorer.ui.authoring.lesson_file import step_label
from explorer.ui.offline.lesson_page import lesson_page
from explorer.ui.offline.recording import Allowance, named_stops, opened_scene, recorded
from explorer.ui.steps import STEPS, Lesson, Scene

T = TypeVar("T")

MAX_BYTES = 20_000_000
# These set how many stops a slider gets. Most scenes need a second or less for all their notches.
_SCENE_SECONDS, _LATE_SECONDS = 18, 3
_EARLY_SECONDS = 80  # of all processes together. Scenes are late after it
_SCENE_BYTES = 1_600_000
_ALL_BYTES = 12_500_000  # base64 adds a third, and the scripts 2 MB
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Progress:
    """The last one has the `file`."""

    done: int
    total: int
    file: bytes | None = None


@dataclass(frozen=True)
class _Task:
    page: str
    scene: Scene
    label: str  # for a message


def build(lesson: Lesson, processes: int = 1) -> Iterator[Progress]:
    tasks = _tasks(lesson)
    moving = max(sum(bool(task.scene.sliders) for task in tasks), 1)
    sizes = _SCENE_BYTES, min(_ALL_BYTES // moving, _SCENE_BYTES)
    deadline = time.time() + _EARLY_SECONDS / processes
    allowance = Allowance(_SCENE_SECONDS, deadline, _LATE_SECONDS, sizes)
    record, reels = partial(recorded, allowance=allowance), {}
    if processes == 1:
        results = ((task, _attempt(record, task)) for task in tasks)
    else:
        results = ((task, end.result()) for task, end in _in_processes(record, tasks, processes))
    yield Progress(0, len(tasks))
    for task, choices in results:
        reels[task.page, task.scene] = choices
        yield Progress(len(reels), len(tasks))
    file = lesson_page(lesson, fitting(reels, _ALL_BYTES)).encode()
    if len(file) > MAX_BYTES:
        raise ValueError(
            f"The file would have {len(file) / 1e6:.1f} MB, and may have {MAX_BYTES // 10**6}. "
            "Split the lesson, or name fewer stops."
        )
    yield Progress(len(tasks), len(tasks), file)


def fitting(choices: Mapping[T, Sequence[bytes]], size: int) -> dict[T, bytes]:
    """Each one's first choice, but the largest take their last until all fit into `size`."""
    chosen = {key: own[0] for key, own in choices.items()}
    for key in sorted(chosen, key=lambda own: len(chosen[own]), reverse=True):
        if sum(map(len, chosen.values())) > size:
            chosen[key] = choices[key][-1]
    return chosen


def check_views(lesson: Lesson) -> None:
    """Open a lecturer's own scenes in another process, to find the parts that they name."""
    built_in = {(step.page, scene) for step in STEPS.values() for scene in step.scenes}
    tasks = [task for task in _tasks(lesson) if (task.page, task.scene) not in built_in]
    mistakes = {}
    for task, end in _in_processes(_check, tasks, 1):
        try:
            end.result()
        except ValueError as mistake:
            mistakes[task] = str(mistake)
    if mistakes:
        raise ValueError("\n".join(mistakes[task] for task in tasks if task in mistakes))


def _check(page: str, scene: Scene) -> None:
    named_stops(opened_scene(page, scene), scene)


def _tasks(lesson: Lesson) -> list[_Task]:
    """One for each different scene."""
    tasks: dict[tuple[str, Scene], _Task] = {}
    for number, step in enumerate(lesson.steps.values(), start=1):
        for moment, scene in zip(("before", "after"), step.scenes):
            label = f"{step_label(number, step.title)}, {moment}"
            tasks.setdefault((step.page, scene), _Task(step.page, scene, label))
    return list(tasks.values())


def _attempt(work: Callable[[str, Scene], T], task: _Task) -> T:
    try:
        return work(task.page, task.scene)
    except ValueError as error:
        raise ValueError(f"{task.label}: {error}") from None


def _in_processes(
    work: Callable[[str, Scene], T], tasks: list[_Task], count: int
) -> Iterator[tuple[_Task, Future[T]]]:
    """Each task as it ends."""
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, "1"))  # for the new processes
    # Ctrl+C ends them at once, and silently.
    options = get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
    pool = ProcessPoolExecutor(count, *options)
    try:
        futures = {pool.submit(_attempt, work, task): task for task in tasks}
        for future in as_completed(futures):
            yield futures[future], future
    finally:
        pool.shutdown(cancel_futures=True)
