"""A lecturer's lesson as a TOML file. docs/teaching.md gives the format."""

import codecs
import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from explorer.text import quoted
from explorer.ui.authoring.entries import (
    LENGTHS,
    Entry,
    check_choice,
    check_fields,
    checked_step,
    checked_text,
)
from explorer.ui.steps import STEPS, Lesson, Step

VERSION = 1
MAX_BYTES = 500_000
MAX_STEPS = 60

_STEP_HEADER = re.compile(r"\s*\[\[\s*step\s*\]\]")


def read_lesson(path: Path) -> Lesson:
    """A ValueError has a line for each step with a mistake."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"It cannot be read: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise ValueError(f"It may have at most {MAX_BYTES // 1000} kB.")
    return _lesson(_parsed(_decoded(content)))


def step_label(number: int, title: Any) -> str:
    return f"Step {number}" + (f" ({quoted(title)})" if isinstance(title, str) and title else "")


def step_toml(entry: Entry) -> str:
    """The entry as it stands in a lesson's file."""
    lines = ["[[step]]"]
    for name, value in entry.items():
        is_table = isinstance(value, dict)
        fields = {f"{name}.{own}": value[own] for own in value} if is_table else {name: value}
        lines += [f"{own} = {json.dumps(v, ensure_ascii=False)}" for own, v in fields.items()]
    return "\n".join(lines)


def _decoded(content: bytes) -> str:
    """Notepad can write a byte order mark, UTF-16 and CRLF."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"Line {line} is not UTF-8. Save the file with that encoding.") from None
    return re.sub(r"\r\n?", "\n", text)


def _parsed(text: str) -> Entry:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("Its lists or tables are nested too deeply.") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")[: int(place[1]) if place else None]
        number = sum(bool(_STEP_HEADER.match(line)) for line in lines)
        message = f"{f'Step {number}' if number else 'It'} is not valid TOML: {error}."
        if re.search(r"=\s*\[?\s*[“”„‘’]", lines[-1]):
            message += ' Text stands in straight quotes, "like this".'
        elif "\\" in lines[-1]:
            message += r" Within double quotes, a backslash is written \\."
        raise ValueError(message) from None


def _lesson(table: Entry) -> Lesson:
    version = table.get("version")
    if type(version) is not int:
        raise ValueError(f"It must start with the line: version = {VERSION}")
    if version != VERSION:
        raise ValueError(f"It has version {version}, and this release reads version {VERSION}.")
    check_fields(table, ("version", "title", "formatted", "step"))
    title = checked_text(table.get("title", ""), "title", LENGTHS["title"])
    if not title:
        raise ValueError('It needs a title above its first step, such as title = "Homework 3".')
    formatted, entries = table.get("formatted", False), table.get("step")
    if not isinstance(formatted, bool):
        raise ValueError("formatted must be true or false.")
    is_list = isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)
    if not entries or not is_list or len(entries) > MAX_STEPS:
        raise ValueError(f"It must have 1 to {MAX_STEPS} steps, each under a line [[step]].")

    steps: list[Step] = []
    mistakes = []
    for number, entry in enumerate(entries, start=1):
        try:
            chapter = steps[-1].chapter if steps else title
            steps.append(_step({"chapter": chapter} | entry, number, formatted, steps))
        except ValueError as error:
            mistakes.append(f"{step_label(number, entry.get('title', entry.get('use')))}: {error}")
    if mistakes:
        raise ValueError("\n".join(mistakes))
    return Lesson(title, steps)


def _step(entry: Entry, number: int, formatted: bool, earlier: list[Step]) -> Step:
    if "use" in entry:
        if others := sorted(entry.keys() - {"use", "chapter"}):
            raise ValueError(f"Beside use, a step takes only chapter, and not {quoted(others[0])}.")
        check_choice(entry["use"], STEPS, "There is no built-in step")
        chapter = checked_text(entry["chapter"], "chapter", LENGTHS["chapter"])
        step = replace(STEPS[entry["use"]], chapter=chapter)
    else:
        step = checked_step({"name": f"step-{number}"} | entry, formatted)
    if not step.chapter:
        raise ValueError("chapter is empty.")
    if any(other.name == step.name for other in earlier):
        raise ValueError(f"An earlier step has the name {quoted(step.name)}.")
    if any(other.chapter == step.chapter != earlier[-1].chapter for other in earlier):
        raise ValueError(f"The chapter {quoted(step.chapter)} has ended before.")
    return step
