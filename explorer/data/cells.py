"""What the text of one cell means."""

import re
import unicodedata

from explorer.text import shortened

MISSING_MARKS = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", ".", "?", "*"})

# Each pair reads 0/1. The later ones include what localised spreadsheets write for booleans.
_ANSWER_WORDS = (
    "no/yes n/y false/true f/t absent/present incorrect/correct wrong/right fail/pass "
    "negative/positive neg/pos -/+ disagree/agree off/on nein/ja nee/ja nej/ja non/oui no/si no/sí "
    "no/sì não/sim nie/tak falsch/wahr faux/vrai falso/verdadero falso/vero falso/verdadeiro "
    "onwaar/waar"
)
Meaning = float | str

ANSWER_PAIRS: frozenset[tuple[Meaning, ...]] = frozenset(
    [(0.0, 1.0), (1.0, 2.0), (-1.0, 1.0), *(tuple(p.split("/")) for p in _ANSWER_WORDS.split())]
)
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII)


def folded(text: str) -> str:
    """The text without differences of letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())


def meaning(text: str) -> Meaning:
    """A number, with either decimal mark, or else the folded text."""
    plain = folded(text)
    return float(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else plain


def in_code_order(first: Meaning, second: Meaning) -> tuple[Meaning, Meaning]:
    """The value that becomes 0, then 1: the word for yes, the larger number or the later word."""
    low, high = sorted((first, second), key=lambda value: (isinstance(value, str), value))
    return (high, low) if (high, low) in ANSWER_PAIRS else (low, high)


def quoted(text: str) -> str:
    """Users' text, short enough for a message."""
    return repr(shortened(text, 40))
