"""The lesson's steps, read from assets/lessons/."""

import tomllib
from dataclasses import dataclass
from urllib.parse import parse_qsl

from explorer.paths import ASSETS


@dataclass(frozen=True)
class Step:
    """`before` and `after` are queries of the page: its state for the question and for the answer.

    Each file is a chapter. `answer` counts the `options` from 1.
    """

    chapter: str
    name: str
    page: str
    title: str
    question: str
    options: list[str]
    answer: int
    explanation: str
    before: str
    after: str

    def query(self, answered: bool) -> dict[str, str]:
        return dict(parse_qsl(self.after if answered else self.before))


STEPS = {
    entry["name"]: Step(path.stem, **entry)
    for path in sorted((ASSETS / "lessons").glob("*.toml"))
    for entry in tomllib.loads(path.read_text(encoding="utf-8"))["step"]
}
