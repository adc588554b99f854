"""Frames for every position of a few sliders, and their compact form. player.js reads it.

Neighbouring frames have most in common, but lie too far apart for gzip to notice. So every large
part is stored once, and named by its number. Arrays are stored as bytes, with the first bytes of
all their values together, then the second, and so on, which compresses far better.
"""

import base64
import gzip
import json
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from explorer.figures.elements import Element

_SHARED_LENGTH = 40  # a part with fewer characters is repeated. It affects only the size
# Floats in space lose this many of their 24 bits, which leaves an error of 1 in 65,000 at most.
_DROPPED_BITS = 8
_PRESSABLE = re.compile(r'<\w+ [^<>]*data-press="[^<>]*>')
_OF_A_BUTTON = re.compile(r' (data-press|role|tabindex|title|aria-label|aria-pressed)="[^"]*"')


@dataclass(frozen=True)
class Knob:
    """A slider with one stop for each of its `texts`, which say its value there.

    `label` is our own HTML, and `spoken` is its plain form. It opens at the stop `start`.
    """

    label: str
    spoken: str
    texts: Sequence[str]
    start: int = 0
    playable: bool = False


def packed_reel(knobs: Sequence[Knob], frames: Iterable[Sequence[Element]]) -> bytes:
    """There is a frame for each combination of stops, and the last knob changes fastest."""
    parts = _Parts()
    shown = [[parts.stored(_opened(element)) for element in frame] for frame in frames]
    if len(shown) != (expected := math.prod(len(knob.texts) for knob in knobs)):
        raise ValueError(f"The sliders need {expected} frames, not {len(shown)}.")
    listed = [asdict(knob) for knob in knobs]
    index = f'{{"knobs":{_text(listed)},"frames":{_text(shown)},"parts":[{",".join(parts.texts)}]}}'
    return compressed(index.encode() + b"\0" + parts.arrays)


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


class _Parts:
    def __init__(self) -> None:
        self.texts: dict[str, int] = {}
        self.arrays = bytearray()
        self._starts: dict[bytes, int] = {}

    def stored(self, value: Any, in_space: bool = False) -> Any:
        """The value, or {"$": its number}. An array's "bdata" becomes [start, length, width]."""
        if isinstance(value, dict) and "bdata" in value:
            return value | {"bdata": self._stored_array(value, in_space)}
        if isinstance(value, dict):
            in_space |= value.get("type") in ("mesh3d", "scatter3d")
            value = {name: self.stored(own, in_space) for name, own in value.items()}
        elif isinstance(value, list):
            value = [self.stored(own, in_space) for own in value]
        elif not isinstance(value, str):
            return value
        text = _text(value)
        if len(text) < _SHARED_LENGTH:
            return value
        return {"$": self.texts.setdefault(text, len(self.texts))}

    def _stored_array(self, array: dict[str, str], in_space: bool) -> list[int]:
        values = np.frombuffer(base64.b64decode(array["bdata"]), f"<{array['dtype']}")
        if in_space and array["dtype"] == "f4":
            half = np.uint32(1 << (_DROPPED_BITS - 1))
            values = ((values.view("<u4") + half) >> _DROPPED_BITS << _DROPPED_BITS).astype("<u4")
        planes = values.view(np.uint8).reshape(-1, values.itemsize).T.tobytes()
        if planes not in self._starts:
            self._starts[planes] = len(self.arrays)
            self.arrays += planes
        return [self._starts[planes], len(planes), values.itemsize]


def _opened(element: Element) -> Element:
    """With its figure as data, and without what only a server could answer."""
    text = "foot" if element["kind"] == "chart" else "html"
    opened = element | {text: _unpressable(element[text])}
    if element["kind"] == "chart":
        opened |= {"figure": json.loads(element["figure"]), "tools": "", "clickable": False}
    return opened


def _unpressable(html: str) -> str:
    def still(tag: re.Match[str]) -> str:
        return _OF_A_BUTTON.sub("", tag[0]).replace("<button ", "<button disabled ")

    return _PRESSABLE.sub(still, html)


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
