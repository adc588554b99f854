"""The `naive-bayes-explorer` command."""

import argparse
import os
import sys
import time
import tomllib
from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from explorer.paths import STREAMLIT_CONFIG
from explorer.ui import shell
from explorer.ui.authoring.lesson_file import read_lesson
from explorer.ui.authoring.served import serve
from explorer.ui.offline.building import build, check_views
from explorer.ui.routes import ROUTES
from explorer.ui.runtime.server import lifespan
from explorer.ui.steps import LESSON, Lesson

_MAX_PROCESSES = 4  # for an export. Each takes about 300 MB


def main() -> None:
    config = dict(_options(tomllib.loads(STREAMLIT_CONFIG.read_text(encoding="utf-8"))))
    parser = argparse.ArgumentParser(description="Start the Naive Bayes Explorer.")
    parser.add_argument("--host", default=config["server.address"], help="default: %(default)s")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--lesson", type=Path, metavar="FILE", help="your own lesson, in place of the built-in one"
    )
    parser.add_argument(
        "--export-lesson",
        type=Path,
        metavar="HTML",
        help="write the lesson as one file that needs no server, and stop",
    )
    options = parser.parse_args()
    if options.export_lesson and options.export_lesson.suffix.lower() not in (".html", ".htm"):
        parser.error(f"--export-lesson must end in .html, unlike {options.export_lesson}")
    config |= {"server.address": options.host, "server.headless": options.headless}
    if options.port is not None:
        if not 1 <= options.port <= 65535:
            parser.error(f"--port must be from 1 to 65535, not {options.port}")
        config["server.port"] = options.port
    try:
        lesson = read_lesson(options.lesson) if options.lesson else LESSON
        if options.lesson:
            print("Checking the views of the lesson.", flush=True)
            check_views(lesson)
        if options.export_lesson:
            _export(lesson, options.export_lesson)
            return
    except ValueError as mistakes:
        source = options.lesson or "The built-in lesson"
        sys.exit("\n".join(f"{source}: {line}" for line in str(mistakes).splitlines()))
    except BrokenProcessPool:
        sys.exit("A process that computes the lesson has ended. The machine may lack memory.")
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
    serve(lesson)
    with suppress(KeyboardInterrupt):
        st.App(shell.main, routes=ROUTES, lifespan=lifespan).run(config=config)


def _export(lesson: Lesson, target: Path) -> None:
    """An earlier file stays as it is until the new one is whole."""
    began, draft = time.monotonic(), target.with_name(f"{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.is_dir():
            sys.exit(f"{target} is a folder.")
        draft.touch()  # a folder that cannot be written shows before the work
        for progress in build(lesson, min(os.cpu_count() or 1, _MAX_PROCESSES)):
            if progress.file is None:
                line = f"Computed {progress.done} of {progress.total} scenes"
                print(line, end="\r" if sys.stdout.isatty() else "\n", flush=True)
            else:
                size = draft.write_bytes(progress.file)
        draft.replace(target)
    except OSError as error:
        sys.exit(f"{target} cannot be written: {error.strerror}.")
    finally:
        with suppress(OSError):
            draft.unlink()
    seconds = time.monotonic() - began
    print(f"Wrote {target}: {len(lesson.steps)} steps, {size / 1e6:.1f} MB, in {seconds:.0f} s.")


def _options(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _options(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


if __name__ == "__main__":
    main()
