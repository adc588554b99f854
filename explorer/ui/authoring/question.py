"""One step within a link, as its field `ask`. docs/links.md gives the format.

It is compressed, which also keeps the answer from being read in the address bar.
"""

import base64
import json
import zlib
from functools import lru_cache

from explorer.ui.authoring.entries import Entry, checked_step
from explorer.ui.links import Codec
from explorer.ui.steps import Lesson

VERSION = "1"
ASKED = "ask"  # the step's name
# With the page's own fields, an address stays within the 8 kB that proxies commonly allow.
MAX_LENGTH = 4000
_MAX_UNPACKED = 40_000  # bytes

_FIXED = {"name": ASKED, "chapter": "This question came with the link"}


def question_text(entry: Entry) -> str:
    """The value of `ask` for a step, as it would stand in a lesson's file."""
    checked_step(entry | _FIXED)
    content = json.dumps(entry, separators=(",", ":"), ensure_ascii=False).encode()
    # The zero makes it end in a letter. Mail and chat programs leave a last hyphen out of a link.
    packed = base64.urlsafe_b64encode(zlib.compress(content, 9) + b"\0").decode()
    text = f"{VERSION}.{packed.rstrip('=')}"
    if len(text) > MAX_LENGTH:
        share = 1 - MAX_LENGTH / len(text)
        raise ValueError(f"This is too long for a link. Shorten it by about {share + 0.01:.0%}.")
    return text


@lru_cache(maxsize=64)
def asked_lesson(text: str) -> Lesson:
    """The lesson whose only step is the question."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"it may have at most {MAX_LENGTH} characters.")
    version, _, packed = text.partition(".")
    if version != VERSION:
        raise ValueError(f"this release reads only questions that start with “{VERSION}.”")
    try:
        stream = zlib.decompressobj()
        entry = json.loads(
            stream.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_UNPACKED)
        )
    except (ValueError, zlib.error, RecursionError):
        entry = None
    if not stream.eof or not isinstance(entry, dict):
        raise ValueError("the question is cut off or damaged. Ask for the link again.")
    step = checked_step(entry | _FIXED)
    return Lesson(step.chapter, [step])


def _read(text: str) -> str:
    asked_lesson(text)
    return text


QUESTION = Codec(_read)
