"""Checks a step as a lecturer wrote it. docs/teaching.md gives the format.

Every message is a whole sentence that names the field. The caller adds which step it is.
"""

import math
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from explorer.figures.glossary import MARK, entries
from explorer.text import quoted
from explorer.ui import links
from explorer.ui.camera import CAMERA
from explorer.ui.catalog import FIRST_PAGE, PAGES, page_module
from explorer.ui.steps import Step, step_of

Entry = dict[str, Any]

# The most characters of each text.
LENGTHS = {"title": 80, "chapter": 80, "setup": 2000, "question": 500, "explanation": 2000}
MAX_OPTIONS, OPTION_LENGTH = 9, 200
MAX_CHARTS, MAX_SLIDERS = 3, 2
_MAX_PARTS = {"charts": MAX_CHARTS, "sliders": MAX_SLIDERS, "readouts": 3}
_MAX_STOPS = 12
_LINK_LENGTH = 8000

_STEP_FIELDS = (*LENGTHS, "name", "page", "options", "answer", "before", "after")
_SCENE_FIELDS = ("link", *_MAX_PARTS, "stops")
# A copied address can hold these. They say how it was looked at, and not what it shows.
_VISIT_FIELDS = ("present", "step", "ask", "guess", "controls")
_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def checked_step(entry: Entry, formatted: bool = False) -> Step:
    """The entry must have its "name" and "chapter"."""
    check_fields(entry, _STEP_FIELDS)
    texts = {name: checked_text(entry.get(name, ""), name, most) for name, most in LENGTHS.items()}
    if not texts["title"]:
        raise ValueError("It needs a title.")
    if not isinstance(entry["name"], str) or not _NAME.fullmatch(entry["name"]):
        raise ValueError("name must be up to 40 small letters, digits and hyphens.")
    if formatted:
        for name in ("setup", "question", "explanation"):
            for term, _ in MARK.findall(texts[name]):
                check_choice(term, entries(), f"In {name}, the glossary has no term", listing=False)
    options, answer = _options_and_answer(entry, texts)
    if "before" not in entry:
        raise ValueError('It needs a view, such as before.link = "/?t=0.3".')
    page = entry.get("page")
    if page is not None:
        check_choice(page, PAGES, "There is no page")
    scenes = {}
    for moment in ("before", "after"):
        page, scenes[moment] = _scene(entry.get(moment, {}), moment, page)
    if "stops" not in scenes["after"] and "sliders" in scenes["after"]:
        scenes["after"]["stops"] = {}
    fields: Entry = {"name": entry["name"], "page": page, "formatted": formatted, **texts, **scenes}
    step = step_of(options=options, answer=answer, **fields)
    for moment, scene in (("before", step.before), ("after", step.after)):
        for name, _ in scene.stops:
            check_choice(name, scene.sliders, f"{moment}.stops: the step shows no slider")
    return step


def check_fields(table: Entry, known: Collection[str], prefix: str = "") -> None:
    for name in table:
        check_choice(prefix + name, [prefix + own for own in known], "There is no field")


def check_choice(name: Any, known: Collection[str], lead: str, listing: bool = True) -> None:
    if isinstance(name, str) and name in known:
        return
    hint = f" Choose from: {', '.join(known)}." if listing and known else ""
    if close := get_close_matches(str(name)[:80], known, 1, 0.8):
        hint = f" Is it {quoted(close[0])}?"
    raise ValueError(f"{lead} {quoted(str(name))}.{hint}")


def checked_text(text: Any, name: str, most: int) -> str:
    if not isinstance(text, str):
        raise ValueError(f"{name} must be text, in quotes.")
    text = text.replace("\r\n", "\n").strip()
    if len(text) > most:
        raise ValueError(f"{name} has {len(text):,} characters, and may have {most:,}.")
    if found := _UNPRINTABLE.search(text):
        raise ValueError(
            f"{name} holds the unprintable character U+{ord(found[0]):04X}. "
            r"Within double quotes, a backslash is written \\."
        )
    return text


def _options_and_answer(entry: Entry, texts: dict[str, str]) -> tuple[list[str], int]:
    if not texts["question"]:
        for name in ("options", "answer", "explanation", "after"):
            if entry.get(name):
                raise ValueError(f"It has {name}, so it needs a question.")
        if not texts["setup"]:
            raise ValueError("It needs a question, or a setup to tell.")
        return [], 0
    listed, answer = entry.get("options"), entry.get("answer")
    if not isinstance(listed, list) or not 2 <= len(listed) <= MAX_OPTIONS:
        raise ValueError(f"A question needs a list of 2 to {MAX_OPTIONS} options.")
    options = [
        checked_text(option, f"Option {number}", OPTION_LENGTH)
        for number, option in enumerate(listed, start=1)
    ]
    for place, option in enumerate(options):
        if not option or option in options[:place]:
            raise ValueError(f"Option {place + 1} is {'there twice' if option else 'empty'}.")
    if type(answer) is not int or not 1 <= answer <= len(options):
        raise ValueError(f"answer must be the right option's number, from 1 to {len(options)}.")
    return options, answer


def _scene(table: Any, moment: str, page: str | None) -> tuple[str, Entry]:
    """The step's page, which an address can name, and the fields that the scene gives."""
    if not isinstance(table, dict):
        raise ValueError(f'{moment} must be a table, such as {moment}.link = "/?t=0.3".')
    check_fields(table, _SCENE_FIELDS, f"{moment}.")
    scene = dict(table)
    for kind, most in _MAX_PARTS.items():
        names = table.get(kind, [])
        is_list = isinstance(names, list) and len(names) <= most
        if not is_list or not all(
            isinstance(name, str) and names.count(name) == 1 for name in names
        ):
            raise ValueError(f"{moment}.{kind} must be a list of up to {most} different names.")
    stops = table.get("stops", {})
    if not isinstance(stops, dict) or not all(map(_are_stops, stops.values())):
        raise ValueError(
            f"{moment}.stops must give a slider up to {_MAX_STOPS} numbers, "
            f"as in {moment}.stops.size = [1e3, 1e5]."
        )
    if "link" in table or moment == "before":
        address = checked_text(table.get("link", ""), f"{moment}.link", _LINK_LENGTH)
        try:
            page, view = _view(address, page)
        except ValueError as error:
            raise ValueError(f"{moment}.link: {error}") from None
        scene |= view
    return page or FIRST_PAGE, scene


def _are_stops(values: Any) -> bool:
    return (
        isinstance(values, list)
        and len(values) <= _MAX_STOPS
        and all(type(value) in (int, float) and abs(value) < math.inf for value in values)
    )


def _view(address: str, page: str | None) -> tuple[str, Entry]:
    """From a bare query, or an address as the browser shows it."""
    if re.match(r"\w+://|/", address):
        parts = urlsplit(address)
        named, address = parts.path.rpartition("/")[2] or FIRST_PAGE, parts.query
        check_choice(named, PAGES, "There is no page")
        if page not in (None, named):
            raise ValueError(f"It opens the page {named}, but the step is on {page}.")
        page = named
    page = page or FIRST_PAGE
    query = dict(parse_qsl(address.removeprefix("?"), keep_blank_values=True))
    if query.keys() & {"step", "ask"} and "v" not in query:
        raise ValueError(
            'It names a step instead of settings. To take a built-in one, write use = "…".'
        )
    if query.pop("v", links.VERSION) != links.VERSION:
        raise ValueError(f"Its format must be v={links.VERSION}.")
    try:
        camera = CAMERA.read(query.pop("camera")) if "camera" in query else None
    except ValueError as error:
        raise ValueError("camera" + str(error).removeprefix("it")) from None
    query = {name: text for name, text in query.items() if name not in _VISIT_FIELDS}
    state, problems = page_module(page).State.from_query(query)
    if problems:
        raise ValueError(re.sub(r"^Ignored (.*?) in the link:", r"\1 is refused, as", problems[0]))
    if getattr(state, "is_private", False):
        raise ValueError("It shows your own data, which a link does not hold.")
    return page, {"link": urlencode(state.to_query()), "camera": camera}
