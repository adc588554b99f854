"""Which of a grid's outer rows are its header, titles above it, or remarks below its cases."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np

from explorer.data.reading.choices import Question
from explorer.data.reading.words import MISSING_MARKS, USUAL_WORDS, WORDS, folded
from explorer.text import quoted

_FIGURE = re.compile(r"[-+']?[\d.,?* ]+%?|[yn.?]{3,}|[tf.?]{3,}")  # or a string of answers
_CODES = USUAL_WORDS | {"0", "1", "2", "y", "n"}
_SUBHEADS = {"Response", "Open-Ended Response"}  # SurveyMonkey's, under a plain question
_LAST_HEADER_ROW = re.compile(r"\{.ImportId|:?[-=]{3,}:?$|$")  # Qualtrics's, or a rule of dashes


class OuterRows:
    """The first and last filled rows. An answer is a figure, a usual word, or a text that recurs.

    Any other text is a name, if it stands in a column of answers and not of ids or remarks.
    """

    def __init__(self, rows: Any, lines: list[int]) -> None:
        self.rows, self.lines, self._plain = rows, lines, np.vectorize(folded, [object])(rows)
        uses = Counter(text for row in {*map(tuple, self._plain)} for text in {*row})
        is_given = ~self._where(MISSING_MARKS.__contains__)
        is_known = self._where(lambda text: uses[text] > 1 or (text[1:] and text in USUAL_WORDS))
        self._is_figure = is_given & self._where(_FIGURE.fullmatch)
        is_answer = self._is_figure | (is_given & is_known)
        of_answers = is_given.any(axis=0) & (2 * is_answer.sum(axis=0) >= is_given.sum(axis=0))
        self._is_name = is_given & ~is_answer & of_answers
        self._answers, self._half = (is_answer & of_answers).sum(axis=1), of_answers.sum() / 2
        self._names = np.array([len({*row[own]}) for row, own in zip(rows, self._is_name)])
        self._is_title = np.array([len({*row} - {""}) == 1 < len(row) for row in rows])

    def header(self) -> range:
        """The places of the header's rows. Without one, an empty range at the first case."""
        found: list[int] = []
        for i in range(len(self.rows)):
            is_named = self._names[i] >= self._half and self._names[i] > self._answers[i]
            if (is_named or not found) and self._starts_export(i):
                return self.extended(i, i + 1)
            if self._numbers_the_columns(i) or (is_named and not self._is_title[i]):
                found.append(i)
            elif self._answers[i] > self._half:
                break
        if not found:
            return self._first_case() if len(self.rows) > 1 or self._half else range(1)
        best = max(found, key=lambda i: self._names[i])
        if len(block := self.extended(best, best)) == 1 and best + 1 in found:
            first, second = self.lines[best : best + 2]
            answers = {"Both": [first, second], f"Line {second}": second, f"Line {first}": first}
            cause = f"Both {self._shown(best)} and {self._shown(best + 1)} could be the header."
            raise Question(cause, {label: {"header": lines} for label, lines in answers.items()})
        return block

    def extended(self, first: int, last: int) -> range:
        """These rows, and the next if it plainly closes a header."""
        following = self.rows[last + 1 : last + 2]
        return range(first, last + 1 + any(all(map(_LAST_HEADER_ROW.match, r)) for r in following))

    def is_remark(self, i: int, is_short: bool) -> bool:
        """Whether a last row is a total, or words without answers. An id alone is still a case."""
        j, *others = np.flatnonzero(self.rows[i] != "")
        words, has_figure = self._plain[i, j].split() or [""], self._is_figure[i].any()
        if self._is_figure[i, j] or (self._plain[:, j] == self._plain[i, j]).sum() > 1 + is_short:
            return False
        if words[0].strip(":") in WORDS["totals"] and has_figure:
            return True
        if len(words) > 1 + np.median([len(text.split()) for text in self.rows[:, j]]):
            return bool(self._answers[i] <= (is_short and has_figure))  # perhaps a year
        is_alone = self._is_name[i, j] and len(others) < max(self.rows.shape[1] // 2, 1)
        return (is_short or is_alone) and not self._answers[i]

    def _numbers_the_columns(self, i: int) -> bool:
        """Whether the row counts up, and cannot be a case or a pattern with its frequency."""
        row = self.rows[i]
        if self._numbering(i) <= 2 or (len(row) <= 3 and row[0] in ("0", "1")):
            return False
        return not (self.rows[i + 1 :] == row).any(axis=0).all()

    def _starts_export(self, i: int) -> bool:
        """Qualtrics repeats names such as StartDate. SurveyMonkey puts choices under a question."""
        if i + 1 == len(self.rows) or not self._names[i] or self._is_title[i]:
            return False
        upper, lower = self.rows[i : i + 2]
        spans = any(b and a in ("", left) for (left, a), b in zip(pairwise(upper), lower[1:]))
        spans = spans and self._names[i] > self._answers[i]
        if lower[0] in ("", upper[0]) and (spans or _SUBHEADS & {*lower}):
            return _CODES.isdisjoint(self._plain[i + 1])
        repeats = any(a and a.replace(" ", "") == b.replace(" ", "") for a, b in zip(upper, lower))
        return repeats and min(self._names[i : i + 2]) >= self._half >= self._answers[i + 1]

    def _first_case(self) -> range:
        i = int((self._is_title & (self._answers == 0)).argmin())
        row = self._plain[i]
        words = {*row[~self._is_figure[i]]} - _CODES - MISSING_MARKS
        is_numbered = self._numbering(i) == (row != "").sum() > 1
        if self._names[i] or is_numbered or len(words) == len(row):
            header, case = {"header": self.lines[i]}, {"header": False}
            cause = f"Is {self._shown(i)} the header, or a case?"
            raise Question(cause, {"The header": header, "A case": case})
        return range(i, i)

    def _numbering(self, i: int) -> int:
        """How many figures the row has, if they run like 0, 1, 2."""
        numbers = [float(t) if t.isdecimal() else np.nan for t in self.rows[i][self._is_figure[i]]]
        return len(numbers) * all(after == before + 1 for before, after in pairwise(numbers))

    def _where(self, holds: Any) -> Any:
        return np.vectorize(holds, [bool])(self._plain)

    def _shown(self, i: int) -> str:
        return f"line {self.lines[i]} ({shown(self.rows[i])})"


def shown(row: Any) -> str:
    return quoted(" ".join(filter(None, row)))


def column_names(header: Any) -> list[str]:
    """The first row's names. Under a question that spans columns, the second row's."""
    upper, lower = [*header.tolist(), [""] * header.shape[1]][:2]
    names, question = [], ""
    for name, choice, following in zip(upper, lower, [*zip(upper[1:], lower[1:]), ("", "")]):
        question = name or question
        spans = not name or upper.count(name) > 1 or (following[1] and not following[0])
        if spans and re.search(r"\w", choice) and choice not in _SUBHEADS:
            name = choice if lower.count(choice) == 1 else f"{question} - {choice}"
        names.append(name)
    return names
