"""Reads an exported page apart from the scripts in it. The benchmarks use this too."""

import base64
import gzip
import json
import re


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
