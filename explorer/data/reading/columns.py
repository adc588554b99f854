"""One column's values under the user's choices: its codes, and the answers that they become."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.reading.choices import ANY_COLUMN, Choices
from explorer.data.reading.grid import Grid
from explorer.data.reading.words import (
    MISSING_MARKS,
    USUAL_PAIRS,
    Meaning,
    is_evasive,
    meaning,
    polarity,
)
from explorer.data.table import MAX_VALUES, MISSING, Coding, Patterns
from explorer.text import listed, quoted

Codes = tuple[Meaning, ...]

BLANK, OWN_LABEL = "", "a label of its own"
TICK_BOX = (BLANK, OWN_LABEL)
ODD = -2  # in place of an answer: none of the column's codes, nor missing
_MOST = 0.75  # two values with this share of a column's answers are its codes
MOST_ODD = 4  # so many other values can be missing codes
_COMMON_TEXTS = 100  # a column's rarer texts are neither its codes nor looked at


class Column:
    """`pair` is its no and its yes, if any. Columns that share their codes have one `kind`.

    `named` holds those of its values that the user has named as answers.
    """

    def __init__(self, grid: Grid, place: int, name: str, choices: Choices) -> None:
        self.grid, self.name, self.blank_is_no = grid, name, choices.blank_is_no
        self.cells = grid.cells[:, place]
        uses = pd.Series(self.cells).value_counts(sort=False).nlargest(_COMMON_TEXTS)
        common = grid.texts.take(uses.index.values).to_pylist()
        self.texts = dict(zip(uses.index, map(str.strip, common)))
        lists = dict(choices.values)
        own = tuple(map(meaning, lists.get(name, ())))
        missing = {*MISSING_MARKS, *map(meaning, choices.missing)} - {BLANK, *own}
        self.meanings = {p: m for p, t in self.texts.items() if (m := meaning(t)) not in missing}
        self.spelling = {value: self.texts[p] for p, value in reversed(self.meanings.items())}
        self.levels: Counter[Meaning] = Counter()
        for place, value in self.meanings.items():
            self.levels[value] += int(uses[place])
        self.blanks = self.levels.pop(BLANK, 0)
        self._given = self.levels.total() + len(self.cells) - uses.sum()
        self._is_worded = 2 * sum(isinstance(own, str) for own in self.levels) > len(self.levels)
        few = [value for value, _ in self.levels.most_common(2 + MOST_ODD)]
        self._commonest: Codes = tuple(sorted(few, key=self._stands_out)[:2])
        self.named = self.among(own or tuple(map(meaning, lists.get(ANY_COLUMN, ()))), bool(own))

        usual = [pair for pair in USUAL_PAIRS if self.levels.keys() >= {*pair}]
        pair = max(usual, key=self._share, default=self._commonest)
        is_paired = self._has(pair) if usual else len(pair) == 2 and self._share(pair) >= _MOST
        self.is_usual = bool(usual and is_paired)
        self.kind = self.pair = self._no_then_yes(pair) if is_paired else ()
        if len(self.levels) == 1 and self.blanks:
            self.pair, self.kind = (BLANK, *pair), TICK_BOX
        elif is_paired and isinstance(yes := self.pair[1], str) and not self.says(yes):
            no = self.pair[0]  # such as "Not selected", beside each column's own word
            self.kind = (no, OWN_LABEL) if no == 0 or self.says(no) < 0 else self.pair

    def _share(self, codes: Codes) -> float:
        return float(sum(self.levels[code] for code in codes) / self._given)

    def _stands_out(self, value: Meaning) -> bool:
        """As a missing code does: "Refused", or a number among words."""
        return is_evasive(self.spelling[value]) or (self._is_worded and isinstance(value, float))

    def among(self, codes: Codes, are_its_own: bool = False) -> Codes:
        """Those of these codes that it holds, if they can be its scale. Otherwise nothing."""
        held = tuple(code for code in dict.fromkeys(codes) if code in self.levels)
        is_scale = held[1:] and len(held) >= min(len(codes), 3) and self._has(held)
        return held if is_scale or (are_its_own and held[1:]) else ()

    def _has(self, codes: Codes) -> bool:
        """Whether these are its codes: other values are rare, or few and no steps of a scale."""
        odd, steps = self.levels.keys() - {*codes}, [c + 1 for c in codes if isinstance(c, float)]
        if sum(isinstance(value, float) and not value.is_integer() for value in odd) > 2:
            return False  # a measurement
        few = len(odd) <= MOST_ODD and max(steps) not in odd if steps else len(odd) <= 2
        return self._share(codes) >= _MOST or (few and self.levels.keys() >= {*codes})

    def says(self, code: Meaning) -> int:
        return polarity(self.spelling.get(code, str(code)))

    def _no_then_yes(self, pair: Codes) -> Codes:
        """By what the words say, or else the larger number or the later word is the yes."""

        def rank(code: Meaning) -> tuple[int, bool, Meaning]:
            negates = re.sub("^(un|in|im|dis|non)-?", "", str(code)) in {*pair} - {code}
            return -2 if negates or code == BLANK else self.says(code), isinstance(code, str), code

        return tuple(sorted(pair, key=rank))

    def codes_of(self, kind: Codes) -> Codes:
        """Its two codes if it is of this kind, also beside odd values. Otherwise nothing."""
        if kind and kind == self.kind:
            return self.pair
        has_others = self.is_usual and not self.levels.keys() >= {*kind}
        if not kind or len(self.levels) < 2 or has_others:
            return ()
        if kind[1] == OWN_LABEL and (self.blanks if kind == TICK_BOX else self.levels[kind[0]]):
            kind = (kind[0], next(value for value in self._commonest if value != kind[0]))
        return kind if self._has(kind) else ()

    def text(self, rows: Any) -> list[str]:
        return [text.strip() for text in self.grid.texts.take(self.cells[rows]).to_pylist()]

    def description(self) -> str:
        """Completes "It …"."""
        amount = ["no values", "only one value", "other codes", "more than two values"]
        values = listed([self.spelling[value] for value in self.levels], 4)
        return f"has {amount[min(len(self.levels), 3)]}" + (values and f": {values}")

    def in_order(self) -> Codes:
        """Its values, in the order of their categories if they have one, or else sorted."""
        if self.name in self.grid.ordered:
            return tuple({v: 0 for _, v in sorted(self.meanings.items()) if v in self.levels})
        if len(self.levels) == 2:
            return self._no_then_yes(self._commonest)
        return tuple(sorted(self.levels, key=lambda value: (isinstance(value, str), value)))

    def plain_codes(self, main: Codes) -> Codes:
        """Its values without those that look like missing codes. It only shapes a question."""
        values, shared = self.in_order(), main if self.levels.keys() >= {*main} else ()
        pair = self.codes_of(main) or self.pair
        plain = [value for value in values if not self._stands_out(value)]
        if len(numbers := sorted(value for value in plain if isinstance(value, float))) > 1:
            steps = np.split(numbers, np.flatnonzero(np.diff(numbers) != 1) + 1)  # 1, 2, 3 and 9
            runs = [run.tolist() for run in steps]
            plain = max(
                runs, key=lambda run: (len(run) > 1, len({*pair} & {*run}), self._share(run))
            )
        if self.named or (pair and not 2 < len(plain) <= MAX_VALUES):
            return self.named or pair
        may_be_binary = len(values) == 3 or any(map(self.says, pair))
        if len(plain) == len(values) and may_be_binary and (pair or shared):
            return pair or shared
        if len(plain) > MAX_VALUES or len(values) > MAX_VALUES + MOST_ODD * bool(plain[1:]):
            raise ValueError(f"Column {quoted(self.name)} has more than {MAX_VALUES} values.")
        return tuple(plain) if plain[1:] else values

    def codes(self, main: Codes, yes: str | None = None) -> Codes:
        """The values that become 0, 1 and so on. `main` is the table's kind."""
        if not self.levels:
            raise ValueError(f"Column {quoted(self.name)} cannot be a feature: it has no values.")
        pair = self.codes_of(main) or self.pair or self._no_then_yes(self._commonest)
        if len(self.levels) == 1 and not (self.blanks and self.blank_is_no):
            # A constant follows the others' codes, or else the usual ones.
            pair = next((own for own in [main, *USUAL_PAIRS] if pair[-1] in own), (BLANK, pair[-1]))
        if pair == main and self.says(pair[0]) > self.says(pair[1]):  # its own value labels
            pair = pair[::-1]
        if self.name in self.grid.ordered and "yes" not in pair and self.levels.keys() >= {*pair}:
            pair = tuple(value for value in self.in_order() if value in pair)
        codes = self.named or pair
        if yes is None or len(codes) > 2:
            return codes
        if meaning(yes) not in codes:
            raise ValueError(f"Column {quoted(self.name)} has no answer {quoted(yes)}.")
        return codes[::-1] if meaning(yes) == codes[0] else codes

    def coded(self, codes: Codes) -> tuple[Patterns, Coding]:
        """Each row's answer, and how the file spells each."""
        blank = 0 if self.blank_is_no and len(codes) == 2 else MISSING
        numbers = {code: i for i, code in enumerate(codes)} | {BLANK: blank}
        answers = np.full(len(self.grid.texts), ODD, dtype=np.int8)
        answers[list(self.texts)] = MISSING
        answers[list(self.meanings)] = [numbers.get(own, ODD) for own in self.meanings.values()]
        rows, values = answers[self.cells], tuple(map(self.spelling.get, codes))
        return rows, Coding(self.name, values, int((rows == MISSING).sum()))
