"""Reads an exported page apart from the scripts in it. The benchmarks use this too."""

import base64
import gzip
import json
import re
from pathlib import Path

HOMEWORK = Path(__file__).parent / "ui" / "lessons" / "awkward-text.toml"


def contents(html):
    """The bytes that the page holds, by their names."""
    found = re.findall(r'id="packed-([\w-]+)">([^<]*)<', html)
    return {name: gzip.decompress(base64.b64decode(text)) for name, text in found}


def reel(content):
    """Its knobs, and its frames with their parts in place. Arrays stay packed."""
    index = json.loads(content.partition(b"\0")[0])

    def restored(value):
        if isinstance(value, list):
            return [restored(own) for own in value]
        if isinstance(value, dict) and "$" in value:
            return restored(index["parts"][value["$"]])
        if isinstance(value, dict):
            return {name: restored(own) for name, own in value.items()}
        return value

    return index["knobs"], restored(index["frames"])


def steps(html):
    """Each step's words by its name, with its two `reels` read."""
    held = contents(html)
    return {
        step["name"]: step | {"reels": [reel(held[name]) for name in step["reels"]]}
        for step in json.loads(held["lesson"])["steps"]
    }


def assert_whole(scene, knobs, frames):
    """Every frame has the scene's parts, finished, and nothing that needs a server."""
    assert len(knobs) == len(scene.sliders)
    for frame in frames:
        assert [own["key"] for own in frame] == [*scene.charts, *scene.readouts], scene
        assert all(own.get("html") or own["figure"]["data"] for own in frame), scene
        words = "".join(own.get("html", "") + own.get("foot", "") for own in frame)
        assert not re.search("[Cc]omputing|data-press", words), scene
