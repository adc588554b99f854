import csv
import io

import pandas as pd
import pytest

import explorer as ex
from explorer.data.downloads import classified_file, csv_file
from explorer.data.fitting.cases import class_frame, class_probabilities
from explorer.data.reading.choices import Choices
from explorer.data.reading.formats import File
from explorer.data.reading.tables import open_grid
from tests.data.reading.samples import COUNTS, read
from tests.data.reading.surveys import survey
from tests.data.reading.test_surveys import FILES


def rows_of(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), ""), delimiter=separator))


def classified(data, name="table.csv", **options):
    grid, table = open_grid(File(name, data)), read(data, name, **options)
    fit = ex.fit(table)
    content = classified_file(grid, Choices.of(**options), table, fit)
    return rows_of(content, ";" if grid.separator == ";" else ","), class_probabilities(table, fit)[
        :, 0
    ]


def test_the_download_is_the_whole_file_with_the_probabilities_appended():
    lines = [
        "Habits,,,",
        "id,A,B,why",
        '1,+,+,"so, so"',
        "2,,,",
        "3,-,-,=1+1",
        "4,-99,+,",
        "5,-,-,",
    ]
    data = "\n".join([*lines, "Total,1,2,"]).encode()
    rows, chances = classified(data, missing=-99)
    assert [row[:4] for row in rows] == rows_of(data.replace(b"=", b"'="))
    assert [row[4:] for row in rows[:2]] == [["", ""], ["P(class 1)", "P(class 2)"]]
    assert rows[3][4:] == rows[7][4:] == ["", ""]
    assert [float(rows[i][4]) for i in (2, 4, 5, 6)] == pytest.approx(chances[[0, 2, 3, 4]])


@pytest.mark.parametrize("seed", range(8))
def test_each_person_gets_their_own_probability(seed):
    made = survey(seed)
    rows, _ = classified(made.data, frequency=False)
    fit = ex.fit(read(made.data, frequency=False))
    start = next(i for i, row in enumerate(rows) if row[-1] == "P(class 2)") + 1
    for row, answers in zip(rows[start:], made.answers):
        joints = [fit.t, 1 - fit.t]
        for answer, *means in zip(answers, fit.a, fit.b):
            joints = [joint * (1 - p, p, 1)[answer] for joint, p in zip(joints, means)]
        if answers.max() < 0:
            assert row[-2] == ""
        else:
            assert float(row[-2].replace(",", ".")) == pytest.approx(joints[0] / sum(joints))


@pytest.mark.parametrize("name", ["spss.sav", "merged-cells.xlsx", "qualtrics-three-headers.csv"])
def test_the_download_reads_back_as_the_same_table(name):
    rows, _ = classified((FILES / name).read_bytes(), name)
    csv.writer(text := io.StringIO()).writerows(rows)
    assert read(text.getvalue()).counts.tolist() == ex.read_table(FILES / name).counts.tolist()


def test_a_table_of_counts_gives_its_patterns():
    table = ex.Table.from_counts(COUNTS)
    header, *rows = rows_of(csv_file(class_frame, table, ex.fit(table)))
    assert header == ["count", "X1", "X2", "X3", "P(class 1)", "P(class 2)"]
    assert rows[1][:4] == ["1", "0", "1", "0"]


def test_a_table_of_counts_names_its_own_values():
    table = ex.Table.from_rows([[0, 1], [2, -1]], [3, 4], levels=[["low", "mid", "=top"], 2])
    rows = rows_of(csv_file(class_frame, table, ex.fit(table, classes=1)))
    assert rows[1:] == [["3", "low", "1", "1.0"], ["4", "'=top", "", "1.0"]]


def test_three_classes_of_more_values_are_appended_to_the_file():
    data = b"id,A,B\n1,x,x\n2,y,\n3,z,z\n4,,\n5,x,y\n6,z,z\n"
    choices = {"values": ["x", "y", "z"]}
    table = read(data, **choices)
    fit = ex.fit(table, classes=3)
    grid = open_grid(File("table.csv", data))
    rows = rows_of(classified_file(grid, Choices.of(**choices), table, fit))
    assert [row[:3] for row in rows] == rows_of(data)
    assert (rows[0][3:], rows[4][3:]) == ([f"P(class {k})" for k in (1, 2, 3)], [""] * 3)
    joints = [share * profile[0][1] for share, profile in zip(fit.shares, fit.profiles)]
    assert list(map(float, rows[2][3:])) == pytest.approx([p / sum(joints) for p in joints])


def test_downloads_hold_no_formulas_and_keep_negative_numbers():
    frame = pd.DataFrame({"=1+1": ["@A1", " -x", "a;=1"], "value": [-1.5, 2, None]})
    assert rows_of(csv_file(lambda: frame)) == [
        ["'=1+1", "value"],
        ["'@A1", "-1.5"],
        ["' -x", "2.0"],
        ["a;'=1", ""],
    ]
