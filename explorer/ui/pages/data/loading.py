"""From the chosen source to a table, in workers."""

from explorer.data.reading import columns_then_table, sheet_unless_too_wide
from explorer.data.sheet import sheet_from_file
from explorer.data.table import MAX_FEATURES, Table, sample_table
from explorer.ui.bridge import notice
from explorer.ui.pages.data.entries import Entry, entries
from explorer.ui.pages.data.state import EXAMPLES, State
from explorer.ui.session import compute

_SHORT_BYTES = 30_000  # even as a workbook, this much is read in a fifth of a second
_FORMATS = (
    "Give one row for each case, or each pattern once with its frequency, or strings such as 0011 "
    "with a count. Any two codes will do (0/1, 1/2, yes/no), and answers may be missing."
)


def current_table(state: State) -> Table | None:
    """None while there is none, in which case the reason shows here."""
    if state.source == "example":
        return EXAMPLES[state.example].table
    if state.source == "sample":
        return compute("sample", sample_table, state.entered, int(state.size), state.seed).value
    entry = entries().by_source[state.source]
    if entry.file is not None:
        return _read(state.source, entry)
    verb = state.source.capitalize()
    if not entries().chosen_here:
        notice(
            "This link was made with a private table, and the data did not travel with it. Nor did "
            f"the column choices. {verb} the same table to go on.",
            "warning",
        )
    notice(f"{verb} a table of binary answers. {_FORMATS}")
    return None


def _read(source: str, entry: Entry) -> Table | None:
    """Each source has its own slots, so that a look at the other one parses nothing again."""
    assert entry.file
    file, missing = entry.file, entry.missing or None
    long = len(file.data) > _SHORT_BYTES
    parsed = compute(
        f"{source}-sheet", sheet_unless_too_wide, file, entry.worksheet, long=long, private=True
    )
    if parsed.value and parsed.value.too_wide and 0 < len(entry.features or ()) <= MAX_FEATURES:
        parsed = compute(
            f"{source}-whole", sheet_from_file, file, entry.worksheet, long=True, private=True
        )
    table, error = None, parsed.error
    if sheet := parsed.value:
        choices = entry.features, entry.frequency, missing
        selected = compute(
            f"{source}-table", columns_then_table, sheet, *choices, long=long, private=True
        )
        entry.worksheets, error = sheet.worksheets, selected.error
        entry.columns, table = selected.value or (entry.columns, None)
    if table is None and not error:
        notice("Reading the table…")
    return table
