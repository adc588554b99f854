"""How the table was read: a summary beside the controls, and a tab with the whole report."""

from collections.abc import Iterable, Sequence
from html import escape

from explorer.data.cells import quoted
from explorer.data.table import MISSING, Report, Table
from explorer.figures.notation import counted
from explorer.figures.tables import heading, note, notice_html, tag
from explorer.figures.tables import table as table_html
from explorer.ui.bridge import markup
from explorer.ui.pages.data.state import TABS, State

_NAMED = 6


def summary_html(table: Table) -> str:
    html = f"<p><b><i>N</i> = {counted(table.size, 'case')}</b>, {counted(table.n, 'feature')}.</p>"
    if report := table.report:
        facts = [f"{report.rows_used:,} of {counted(report.rows_read, 'row')} used."]
        if report.frequency:
            facts.append(f"Frequencies from {quoted(report.frequency)}.")
        if ones := [coding.one for coding in report.codings if coding.one is not None]:
            facts.append(f"Coded as 1: {_some(ones)}.")
        if report.columns_left_out:
            facts.append(f"Left out: {_some(report.columns_left_out)}.")
        if report.notes:
            facts.append(
                f"“{TABS['table']}” has {counted(len(report.notes), 'note')} on this file."
            )
        html += note(escape(" ".join(facts)))
    return html


def report_tab(_: State, table: Table) -> None:
    report = table.report
    parts = list(map(notice_html, report.notes)) if report else []
    parts += [heading("Rows"), _rows(table), heading(f"Answers {tag('exact')}"), _answers(table)]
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


def _answers(table: Table) -> str:
    header = ["Feature", "Cases with 0", "Cases with 1", "Missing"]
    counts = zip(table.answers(0), table.answers(1), table.answers(MISSING))
    rows = [
        [escape(name), *(f"{c:,.0f}" for c in row)] for name, row in zip(table.features, counts)
    ]
    if table.report:
        header[1:1] = ["Became 0", "Became 1"]
        for row, coding in zip(rows, table.report.codings):
            row[1:1] = [escape(code or "none seen") for code in (coding.zero, coding.one)]
    return f'<div class="nb-numbers">{table_html(header, rows, "Answers to each feature")}</div>'


def _left_out(report: Report) -> str:
    rows: list[Sequence[str]] = [
        [escape(name), escape(f"It {reason}.".replace("….", "…"))]
        for name, reason in report.columns_left_out.items()
    ]
    return table_html(["Column", "Why"], rows, "Columns left out")


def _some(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _NAMED:,} more" * (len(distinct) > _NAMED)
    return ", ".join(map(quoted, distinct[:_NAMED])) + more
