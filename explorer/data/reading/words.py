"""What the text of a cell or a name means. assets/words.toml lists the known words."""

import re
import tomllib
import unicodedata

from explorer.paths import ASSETS

Meaning = float | str

_LISTS = tomllib.loads((ASSETS / "words.toml").read_text(encoding="utf-8"))
WORDS = {kind: {*text.casefold().split()} for kind, text in _LISTS.items()}
MISSING_MARKS = WORDS["missing"] | {""}
_WORD_PAIRS = [tuple(pair.split("/")) for pair in _LISTS["answers"].split()]
USUAL_PAIRS: list[tuple[Meaning, ...]] = [(0.0, 1.0), (1.0, 2.0), (-1.0, 1.0), *_WORD_PAIRS]
_NOES, _YESES = map(set, zip(*_WORD_PAIRS))
USUAL_WORDS = _NOES | _YESES

# A number with either decimal mark, and perhaps a value label, as in "9: Refused".
_NUMBER = re.compile(r"([+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]+)?)(: .+)?")


def folded(text: str) -> str:
    """The text without differences of letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())


def meaning(text: str) -> Meaning:
    """A number, or else the folded text. Y is yes, and N is no."""
    number = _NUMBER.fullmatch(plain := folded(text))
    return (
        float(number[1].replace(",", ".")) if number else {"y": "yes", "n": "no"}.get(plain, plain)
    )


def polarity(text: str) -> int:
    """−1 for an answer whose words say no, 1 for one whose words say yes, and 0 for all else."""
    plain = {"y": "yes", "n": "no"}.get(folded(text), folded(text))
    words = re.findall(r"(?:[^\W\d]|['’])+|^\W$", re.sub(r"^\(?[a-z][).:] ", "", plain)) or [""]
    is_negated = WORDS["negations"] & {*words} or re.search(r"n['’]t\b", plain)
    if words[0] != "yes" and (is_negated or words[-1] in _NOES):
        return -1
    return int(words[0] == "yes" or words[-1] in _YESES)


def is_evasive(text: str) -> bool:
    """As are "Don't know" and "9: Refused"."""
    return bool(WORDS["evasions"] & {*re.findall(r"\w+", folded(text))})


def names_a_count(name: str) -> bool:
    return folded(name).strip("_") in WORDS["counts"]


def names_a_person(name: str) -> bool:
    """As do ID, RespondentID and age_years, but not "patient count"."""
    words = {*re.findall(r"[^\W_]+|#", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))}
    return bool(words & WORDS["personal"]) and not words & (WORDS["counts"] - {"n"})
