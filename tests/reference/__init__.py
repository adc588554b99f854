"""Values to test against. docs/development.md says how each file was obtained."""

import json
from pathlib import Path


def rows(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))
