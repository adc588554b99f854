"""How the table was read: a summary above each result, and a tab with the whole report."""

from collections.abc import Sequence
from html import escape

from explorer.data.table import MISSING, Report, Table
from explorer.figures.notation import counted
from explorer.figures.tables import heading, note, notice_html, tag, unbroken
from explorer.figures.tables import table as table_html
from explorer.text import listed, quoted, shortened
from explorer.ui.pages.data.state import State
from explorer.ui.runtime.session import Store
from explorer.ui.widgets.bridge import markup

_NAMED = 6


def summary_html(table: Table) -> str:
    """N, and all that was left out on the way to it."""
    facts, report = [], table.report
    if report and report.frequency:
        facts.append(f"Frequencies from {quoted(report.frequency)}.")
    if report:
        facts += [
            f"Left out: {counted(n, 'row')} with {why}." for why, n in report.rows_left_out.items()
        ]
        if unused := list(report.columns_left_out):
            facts.append(f"Not used: {counted(len(unused), 'column')} ({listed(unused, _NAMED)}).")
        facts += report.notes
    size = f"<b><i>N</i> = {counted(table.size, 'case')}</b>, {counted(table.n, 'feature')}"
    more = sum(levels > 2 for levels in table.levels)
    size += (
        f", {'each' if more == table.n > 1 else more} with more than two values." if more else "."
    )
    warnings = "".join(notice_html(text, "warning") for text in (report.warnings if report else ()))
    return f"<p>{size} {escape(' '.join(facts))}</p>{warnings}"


def report_tab(_: Store[State], table: Table) -> None:
    report = table.report
    parts = [
        heading("Rows"),
        _rows(table),
        heading(f"Answers {tag('exact')}"),
        (_yes_and_no if table.is_binary else _answers)(table),
    ]
    if table.has_missing:
        parts.append(
            note(
                "A case with missing answers stays in the likelihood with those "
                "that it gave, which takes the gaps to be missing at random."
            )
        )
    if report and report.columns_left_out:
        parts += [heading("Columns left out"), _left_out(report)]
    markup("report", "".join(parts))


def _rows(table: Table) -> str:
    report = table.report
    text = f"N = {counted(table.size, 'case')} in {counted(len(table.counts), 'different pattern')}"
    if report is None:
        return f"<p>{text}. The table is given as counts, so nothing was recoded or left out.</p>"
    gone = [f"{n:,} left out ({why})" for why, n in report.rows_left_out.items()]
    rows = [f"{counted(report.rows_read, 'row')} read", f"{report.rows_used:,} used"]
    text += (
        f": the sum of {quoted(report.frequency)}" if report.frequency else ", one case in each row"
    )
    return f"<p>{', '.join(rows + (gone or ['none left out']))}. {escape(text)}.</p>"


def _yes_and_no(table: Table) -> str:
    header = ["Feature", "No is", "Cases", "Yes is", "Cases", "Missing"]
    counts = zip(table.answers(0), table.answers(1), table.answers(MISSING))
    rows = []
    for i, (noes, yeses, gaps) in enumerate(counts):
        name, no, yes = map(escape, (table.features[i], table.code(i, 0), table.code(i, 1)))
        rows.append([name, no, f"{noes:,.0f}", yes, f"{yeses:,.0f}", f"{gaps:,.0f}"])
    return f'<div class="nb-numbers">{table_html(header, rows, "Answers to each feature")}</div>'


def _answers(table: Table) -> str:
    counts = [table.answers(value) for value in range(max(table.levels))]
    rows = []
    for i, gaps in enumerate(table.answers(MISSING)):
        cells = [
            unbroken(f"{escape(shortened(label))} <b>{own[i]:,.0f}</b>")
            for label, own in zip(table.labels[i], counts)
        ]
        rows.append([escape(table.features[i]), " · ".join(cells), f"{gaps:,.0f}"])
    header = ["Feature", "Each answer, and its <b>cases</b>", "Missing"]
    return table_html(header, rows, "Answers to each feature")


def _left_out(report: Report) -> str:
    rows: list[Sequence[str]] = [
        [escape(name), escape(f"It {reason}.".replace("….", "…"))]
        for name, reason in report.columns_left_out.items()
    ]
    return table_html(["Column", "Why"], rows, "Columns left out")
