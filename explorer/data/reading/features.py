"""Which columns are features: those that share the main set of codes."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.choices import ANY_COLUMN, Choices, Question
from explorer.data.reading.columns import MOST_ODD, TICK_BOX, Codes, Column
from explorer.data.reading.grid import EMPTY, Grid, check_extent
from explorer.data.reading.layout import find_cases
from explorer.data.reading.words import WORDS, folded, names_a_count, names_a_person
from explorer.data.table import MAX_FEATURES, MAX_VALUES, check_feature_count, default_names
from explorer.text import listed, quoted

_BOOKKEEPING = {"Status", "Finished"}  # Qualtrics writes them in the codes of answers
_MOST_KINDS = 20  # no more sets of codes compete to be the main one
_NO_ANSWERS = r"(?i)^\s*(n/?a|nan|[.?*])\s*$|[\s']"
_STRING = re.compile(r"(?i)[019.?*]*|[129.?*]*|[012.?*]*|[yn.?*]*|[tf.?*]*")


def columns_of(grid: Grid, choices: Choices) -> list[Column]:
    """Those with a name or a value. Strings such as 0011 are split, if no others hold answers."""
    cases = find_cases(grid, choices.header)
    columns, uses = [], Counter(cases.names)
    for j, name in enumerate(cases.names):
        if name or cases.cells[:, j].max() > EMPTY:
            own = name if name and uses[name] == 1 else f"{name} (column {j + 1})".strip()
            columns.append(Column(cases, j, own, choices))
    strings = next(filter(_holds_strings, columns), None)
    rest = [column for column in columns if column is not strings]
    if not strings or (rest[1:] and any(g[1:] or g[0].is_usual for g in groups(rest).values())):
        return columns
    split = _split(strings, [column.name for column in rest])
    return [Column(split, j, name, choices) for j, name in enumerate(split.names)] + rest


def _holds_strings(column: Column) -> bool:
    texts = [re.sub(_NO_ANSWERS, "", text) for text in column.texts.values()]
    is_long = any(len(text.partition(".0")[0]) > 1 for text in texts)  # 1.0 is one answer
    is_other = names_a_count(column.name) or names_a_person(column.name)
    return is_long and bool(_STRING.fullmatch("".join(texts))) and not is_other


def _split(column: Column, taken: list[str]) -> Grid:
    grid = column.grid
    texts = pc.replace_substring_regex(grid.texts.take(column.cells), _NO_ANSWERS, "")
    lengths = np.asarray(pc.utf8_length(texts))
    check_extent(len(lengths), n := int(lengths.max()))
    if (short := (lengths > 0) & (lengths < n)).any():
        raise ValueError(
            f"The pattern in line {grid.lines[short][0]} has fewer than {n} answers. If a "
            "spreadsheet dropped leading zeros, format the column as text."
        )
    # Each letter's byte is its place among the texts of all bytes.
    letters = np.asarray(texts.cast(pa.binary())).astype(f"S{n}").view(np.uint8).reshape(-1, n)
    note = f"The strings in column {quoted(column.name)} were split into {n} answers each."
    alphabet = pa.array(["", "", *map(chr, range(2, 256))])
    names = tuple(f"({name})" if name in taken else name for name in default_names(n))
    return Grid(alphabet, letters, grid.lines, names, notes=(*grid.notes, note))


def named(columns: list[Column], name: str) -> Column:
    """The column of this name, if need be in another letter case."""
    matches = [c for c in columns if c.name == name]
    if len(matches := matches or [c for c in columns if folded(c.name) == folded(name)]) != 1:
        names = listed([column.name for column in columns], 20)
        raise ValueError(f"There is no column {quoted(name)}. The columns are {names}.")
    return matches[0]


def sharing(columns: list[Column], kind: Codes) -> list[Column]:
    """The columns with these codes. An N among them is an item, as in A, B, …, N."""
    found = [c for c in columns if c.codes_of(kind) or (c.blank_is_no and c.kind == TICK_BOX)]
    return [c for c in found if not names_a_count(c.name) or (c.name in "nN" and len(c.levels) < 3)]


def groups(columns: list[Column]) -> dict[Codes, list[Column]]:
    """The columns with the commonest codes. Usual codes win a tie, and tick boxes lose it."""
    if {column.name for column in columns} >= _BOOKKEEPING:
        columns = [column for column in columns if column.name not in _BOOKKEEPING]
    # A constant with a gap or two is no tick box.
    voters = [c for c in columns if c.kind != TICK_BOX or c.blanks > len(c.cells) / 10]
    voters = [c for c in voters if c.kind and not names_a_count(c.name)]
    votes = Counter(c.kind for c in voters)
    ranks = {c.kind: (votes[c.kind], c.is_usual, c.kind != TICK_BOX) for c in voters}
    best = max(ranks.values(), default=None)
    tied = [kind for kind in ranks if ranks[kind] == best][:_MOST_KINDS]
    found = {kind: sharing(columns, kind) for kind in tied}
    # Beside "1: Yes" and "2: No", "1: Male" is another code.
    labelled = [c for c in voters if ": " in c.spelling[c.pair[1]]]
    silent = [c for c in labelled if not any(map(c.says, c.pair))]
    silent = silent if 2 * len(silent) < len(labelled) else []
    return {kind: own for kind in found if (own := [c for c in found[kind] if c not in silent])}


def candidates(
    columns: list[Column], binary: Iterable[list[Column]]
) -> tuple[list[list[Column]], list[Column]]:
    """The sets of columns that could be the features, and every column that could be one.

    Columns with more values take part only where there are fewer than three plainly binary ones.
    """
    options = [*binary]
    members = {column for group in options for column in group}
    sure = max((sum(len(c.levels) < 3 for c in group) for group in options), default=0)
    wider = [c for c in columns if sure < 3 and 2 < len(c.levels) <= MAX_VALUES + MOST_ODD]
    wider = [c for c in wider if not (names_a_count(c.name) or folded(c.name) in WORDS["totals"])]
    recurring = [c for c in wider if 2 * len(c.levels) <= len(c.cells)]
    kinds = Counter(column.in_order() for column in recurring).most_common(_MOST_KINDS)
    scale = max(([c for c in wider if c.among(kind)] for kind, _ in kinds), key=len, default=[])
    rivals = {*scale, *recurring}
    if rivals - members and (scale[1:] or (sure < 2 and len(rivals) > 1) or len(options) != 1):
        options, members = [scale, *options], members | rivals
    return options, [column for column in columns if column in members]


def count_features(grid: Grid) -> int:
    """The size of the largest set of columns that could be its features."""
    columns = columns_of(grid, Choices())
    return max(map(len, candidates(columns, groups(columns).values())[0]), default=0)


def check_few_enough(n: int) -> None:
    if n > MAX_FEATURES:
        raise ValueError(f"{n} columns hold answers. Choose 1 to {MAX_FEATURES} features.")


def chosen(
    columns: list[Column], counter: Column | None, choices: Choices
) -> tuple[list[Column], Codes]:
    """The features, and their main codes. `counter` holds the frequencies."""
    if choices.features is not None:
        check_feature_count(len(choices.features))
        features = [named(columns, name) for name in choices.features]
        if twice := [c.name for c in features if features.count(c) > 1 or c is counter]:
            raise ValueError(f"Column {quoted(twice[0])} is chosen twice.")
        return features, next(iter(groups(features) or groups(columns)), ())
    columns = [column for column in columns if column is not counter]
    everyone = told = [c for c in columns if c.named and not names_a_count(c.name)]
    main: Codes = ()
    if ANY_COLUMN not in dict(choices.values):
        options, everyone = candidates(columns, (found := groups(columns)).values())
        main = next((kind for kind in found if found[kind] == everyone), ())
        if not main and (parts := [group for group in options if group != everyone]):
            lists = [[column.name for column in group] for group in parts[:3]]
            answers = {listed(names, 4): {"features": names} for names in lists}
            answers["All"] = {"features": [column.name for column in everyone]}
            cause = "The columns have different codes, and none are clearly the main ones."
            raise Question(f"{cause} Which are the features?", answers)
    if not (features := [c for c in columns if c in everyone or c in told]):
        reasons = " ".join(f"{quoted(c.name)} {c.description()}." for c in columns[:3])
        raise ValueError(f"No column holds the answers. {reasons} Name any missing codes.")
    check_few_enough(len(features))
    return features, main


def by_alphabet(features: list[Column], told: dict[Column, str]) -> list[str]:
    """A note of the answers that only the alphabet makes a yes."""
    plain = [c for c in features if not (c in told or c.named or c.name in c.grid.ordered)]
    pairs = [c.pair for c in plain if c.kind == c.pair != () and not any(map(c.says, c.pair))]
    words = sorted({yes for no, yes in pairs if isinstance(yes, str) and yes not in str(no)})
    note = f"No word says yes, so the later in the alphabet does: {listed(words, 3)}."
    return [note] if words else []
