"""Separators, headers, and the lines around a table."""

import pandas as pd
import pytest

from explorer.data.reading.choices import Question
from tests.data.reading.samples import (
    CASES,
    COUNTS,
    LISTED,
    PATTERNS,
    assert_is_the_table,
    read,
    recoded,
    text,
)

SPELLINGS = {
    "cases": text(CASES),
    "tabs": text(CASES, separator="\t"),
    "European Excel": "\ufeffSurvey, 2nd wave;;\r\n;;\r\n"
    + text(CASES, "A B C", ";", "\r\n")
    + ";;",
    "decimal commas": text(recoded("0,0", "1,00"), separator=";"),
    "declared separator": "sep=;\n" + text(CASES, separator=";"),
    "Mplus": "".join(f"   {'  '.join(case)} \n" for case in recoded("1.000", "2.000")),
    "Mplus with counts": text(LISTED, "", " "),
    "fixed width": text(CASES, "", ""),
    "R row names": text([[f'"{i}"', *case] for i, case in enumerate(CASES)], separator=" "),
    "pandas defaults": pd.DataFrame(CASES).assign(**{"3": "x"}).to_csv(index=False),
    "1 and 2": text(recoded("1", "2")),
    "letter case": text(recoded("no", "YES")[:9] + recoded("No ", "yes")[9:]),
    "booleans": text(recoded("FALSE", "TRUE")),
    "yes sorts first": text(recoded("nein", "ja")),
    "frequencies": text(LISTED, "A B C Freq"),
    "unnamed frequencies": text(LISTED, "A B C people"),
    "total row": text([*LISTED, ["Total", "", "", "23"]], "A B C n"),
    "pattern strings": text(zip(PATTERNS, map(str, COUNTS)), "pattern count"),
    "bare pattern strings": text(zip(PATTERNS, map(str, COUNTS)), "", " "),
    "two files joined": text(CASES[:9]) + text(CASES[9:]),
    "code fence": f"```csv\n{text(CASES)}```\n",
    "Markdown": "".join(f"| {' | '.join(row)} |\n" for row in ["ABC", ["---"] * 3, *CASES]),
    "spaces before quotes": text(recoded('"no"', '"yes"'), '"A" "B" "C"', ", "),
    "old Mac line ends": text(CASES, end="\r"),
    "trailing separators": "A,B,C\n" + text([[*case, ""] for case in CASES], ""),
    "titles in cells": "Habits,,\nYear:,2026,\n,,\n" + text(CASES),
    "a title and no header": "Habits in 2026\n" + text(CASES, ""),
    "remarks below": text(CASES) + "\nSource: our survey, 2026\nTotal,15,14,10\n",
    "a remark with commas": text(CASES) + "Coding: 1 is yes, 0 is no, and that, is all\n",
    "means below": text([[str(i), *c] for i, c in enumerate(CASES)], "id A B C")
    + "Mean,.7,.6,.4\nSD,.5,.5,.5",
    "Qualtrics's own columns": text([[c[2], c[0], *c] for c in CASES], "Status Finished A B C"),
    "Y beside yes": text(recoded("N", "Y")[:9] + recoded("no", "yes")[9:]),
    "numbered columns": text([[f"P{i}", *case] for i, case in enumerate(CASES)], "id 1 2 3"),
    "years as names": text(CASES, "2024 2025 2026"),
    "answer letters as names": text(CASES, "X Y N"),
    "unknown words and no header": text(recoded("cat", "dog"), ""),
    "Qualtrics without ids": "Start,A,B,C\nStart,Walk?,Swim?,Run?\n"
    + text([[f"9:{i:02}", *case] for i, case in enumerate(CASES)], ""),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_table(spelling):
    assert_is_the_table(read(SPELLINGS[spelling]))


def test_lines_that_are_set_aside_are_named():
    content = f"Habits\n{text(CASES)}\nTotal,15,14,10\n"
    above, below = read(content).report.notes
    assert "Line 1 " in above and "'Habits'" in above
    assert "Line 27 " in below and "'Total 15 14 10'" in below


@pytest.mark.parametrize("last", ["refused,refused,refused", "yes.,no,", "15,14,10"])
def test_a_last_row_of_odd_values_is_asked_about(last):
    with pytest.raises(Question, match="in line 25"):
        read(text(recoded("no", "yes")) + last)


def test_lines_are_the_files_own_also_below_a_cell_of_several_lines():
    content = 'A,B,remark\n0,1,"one\n\ntwo"\n\n1,0,\n1,1,fine\n'
    assert read(content).report.row_lines.tolist() == [2, 6, 7]


def test_the_last_person_is_a_case_without_any_tick():
    content = "id,a,b\nP1,x,\nP2,,x\nP3,x,x\nP4,,\n,,\n"
    assert read(content, blank_is_no=True).patterns.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert read(content, blank_is_no=True).size == 4


def test_surveymonkey_choices_name_their_columns_also_where_they_are_the_answers():
    lines = ["ID,Bike?,Which?,,Why?,", ",Response,walk,run,walk,fun"]
    lines += [
        f"{i},{'Yes' if i % 2 else 'No'},{'walk' * (i < 3)},{'run' * (i > 1)},walk,"
        for i in range(5)
    ]
    table = read("\n".join(lines), features=["Bike?", "Which? - walk", "run"], blank_is_no=True)
    assert table.size == 5
    assert table.answers(1).tolist() == [2, 3, 3]


def test_two_possible_headers_are_asked_about():
    content = "A,B\nfirst,second\n0,1\n1,0\n"
    with pytest.raises(Question, match=r"line 1 .* line 2 .*header=\[1, 2\], or header=2"):
        read(content)
    assert read(content, header=[1, 2]).features == ("A", "B")
    assert read(content, header=2).features == ("first", "second")


def test_a_first_line_that_could_be_either_is_asked_about():
    content = "walk,swim\nwalk,\n,swim\nwalk,swim\n"
    with pytest.raises(Question, match="header=1, or header=False"):
        read(content, blank_is_no=True)
    assert read(content, blank_is_no=True, header=1).size == 3
    assert read(content, blank_is_no=True, header=False).size == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (",,\n", "empty"),
        ("A,B\n", "No rows of answers"),
        ("A,B,C\n0,1,1\n0,1\n1,0,0\n", "Line 3 has 2 fields"),
        ("A,B\n0,1\n0,1,1\n1,0\n", "Line 3 has 3 fields"),
        ('A,B\n0,1\n"0,1\n1,0\n', "Line 3 cannot be read"),
        ('A,B,why\n0,1,ok\n1,1,"so so\n1,0,\n0,0,\n', "Line 3 cannot be read"),
        ("pattern,count\n11,4\n1011,3\n", "leading zeros"),
        (("0,1," * 51 + "\n" + "1,0," * 51 + "\n") * 3, "102 columns .* 1 to 100 features"),
        ("0," * 3000, "3,001 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_gets_a_message_that_names_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


@pytest.mark.parametrize(("header", "cause"), [(0, "from 1"), (99, "Line 99"), ("1", "line")])
def test_a_wrong_header_is_refused(header, cause):
    with pytest.raises(ValueError, match=cause):
        read(text(CASES), header=header)


@pytest.mark.parametrize(
    ("top", "codes"), [("0,1", "01"), ("1,2", "12"), ("2,3,4", "12345"), ("1,2,3,4", "12345")]
)
def test_a_top_line_that_counts_up_is_asked_about_if_it_could_be_a_case(top, codes):
    cases = [[code] * len(top.split(",")) for code in codes * 20]
    content = text(cases, top.replace(",", " "))
    with pytest.raises(Question, match="the header, or a case"):
        read(content, values=list(codes))
    sizes = [read(content, values=list(codes), header=own).size for own in (False, 1)]
    assert sizes == [len(cases) + 1, len(cases)]
