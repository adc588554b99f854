import csv
import io
import random
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from openpyxl.styles import Font

import explorer as ex
from explorer.data.reading import formats
from explorer.data.reading.choices import Question
from explorer.data.reading.grid import ABSENT
from tests.data.reading.samples import (
    CASES,
    assert_is_the_table,
    read,
    recoded,
    text,
    workbook,
)


def test_paths_frames_and_workbooks_give_the_same_table(tmp_path):
    (path := tmp_path / "table.CSV").write_text(text(CASES))
    assert_is_the_table(ex.read_table(str(path)))
    assert_is_the_table(ex.read_table(pd.read_csv(path).astype(bool)))
    lines = [["Title"], [], ["A", "B", "C"], *recoded(False, True)]
    (path := tmp_path / "table.xlsx").write_bytes(workbook(About=[["Read me"]], Data=lines))
    assert_is_the_table(table := ex.read_table(path))
    assert "Worksheet 'Data' was read, one of 2." in table.report.notes


def test_gaps_in_a_frame_are_missing_answers():
    frame = pd.DataFrame({"A": [0, 1, np.nan], "B": pd.array([None, True, False], "boolean")})
    assert ex.read_table(frame).patterns.tolist() == [[-1, 0], [0, -1], [1, 1]]


def test_a_worksheet_can_be_named(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(workbook(First=[["A"], [0], [1]], Second=[["B"], [0], [1], [1]]))
    assert ex.read_table(path).features == ("A",)
    assert ex.read_table(path, worksheet="Second").features == ("B",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_names_survive_each_encoding_that_excel_writes(encoding):
    table = read(text(CASES, "café thé Größe€").encode(encoding))
    assert table.features == ("café", "thé", "Größe€")


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_value_labels_say_which_code_is_the_yes(kind, tmp_path):
    frame = pd.DataFrame([*recoded(2, 1), [9, 9, np.nan]], columns=list("ABC"))
    labels = {"A": {1: "Yes", 2: "No", 9: "Refused"}, "B": {1: "Cough", 2: "No cough"}}
    labels["C"] = {1: "Agree", 2: "Disagree"}
    write = getattr(pyreadstat, f"write_{kind}")
    write(frame, path := tmp_path / f"table.{kind}", variable_value_labels=labels)
    with pytest.raises(Question, match="'9: Refused' in line 24"):
        ex.read_table(path)
    assert_is_the_table(table := ex.read_table(path, missing=9))
    assert table.code(0, 1) == "1: Yes"


def test_styled_empty_cells_do_not_widen_a_worksheet():
    book = openpyxl.Workbook()
    for line, row in enumerate([list("ABC"), *CASES], start=1):
        book.active.append(row)
        book.active.cell(line, 16_384).font = Font(bold=True)
    book.save(data := io.BytesIO())
    assert_is_the_table(read(data.getvalue()))


def test_a_merged_title_is_no_header():
    book = openpyxl.Workbook()
    for row in [["Habits"], list("ABC"), *CASES]:
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    book.save(data := io.BytesIO())
    assert read(data.getvalue()).features == ("A", "B", "C")


def test_files_that_are_too_large_or_of_another_kind_are_refused(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z:
        z.writestr("xl/worksheets/sheet1.xml", bytes(101 * 2**20))
    for data, name, cause in [
        (packed.getvalue(), "a.xlsx", "unpacks to more than the limit of 100 MB"),
        (bytes(101 * 2**20), "a.csv", "more than the limit of 100 MB"),
        (b"0\n1\n" * 4_000_000, "a.csv", "8,000,000 rows"),
        (workbook(Data=[{"A": 1}, {"XFD": 0}]), "a.xlsx", "16,384 columns"),
        (b"A,B\n0,1", "a.xlsx", "not a table"),
        (b"", "a.sav", "not a table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.csv", "not a table"),
        (b"%PDF-1.4\n1 0 obj\n", "a.pdf", "not a table"),
        (b'[{"A": 0, "B": 1},\n{"A": 1, "B": 0}]', "a.json", "not a table"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(data, name)
    with pytest.raises(ValueError, match="cannot be opened"):
        ex.read_table(tmp_path / "absent.csv")


def test_features_can_be_chosen_among_too_many():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (4000, 150))).add_prefix("q")
    assert read(frame.to_csv(index=False), features=["q3", "q149"]).size == 4000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_the_largest_file_reads_under_a_cap_of_two_gigabytes(tmp_path):
    block = text([[*f"{i:010b}"] for i in range(1024)], "")
    (path := tmp_path / "large.csv").write_text("A,B,C,D,E,F,G,H,I,J\n" + block * 5100)
    script = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9,) * 2)\n"
        "import explorer as ex; print(*set(ex.read_table(sys.argv[1]).counts))"
    )
    result = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert result.stdout == "5100\n", result.stderr


def test_too_many_features_are_refused_from_the_top_of_a_large_file(tmp_path):
    block = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (1000, 150))).add_prefix("q")
    content = pd.concat([block] * 15).to_csv(index=False) + '"a fault at the very end\n0'
    (path := tmp_path / "wide.csv").write_text(content)
    with pytest.raises(ValueError, match=r"150 columns hold answers\. Choose 1 to 100"):
        ex.read_table(path)


def test_a_column_without_labels_follows_the_others_and_one_with_other_labels_is_left_out(tmp_path):
    labels = {name: {1: "Yes", 2: "No"} for name in "AB"}
    labels["sex"] = {1: "Male", 2: "Female"}
    frame = pd.DataFrame(recoded(2, 1), columns=list("ABC")).assign(sex=[1] * 11 + [2] * 12)
    pyreadstat.write_sav(frame, path := tmp_path / "table.sav", variable_value_labels=labels)
    assert_is_the_table(ex.read_table(path))


def test_a_codebook_before_the_data_is_passed_over():
    codebook = [["Variable", "Required"], ["id", "Yes"], ["A", "No"], ["B", "No"]]
    key = [["Code", "Meaning"], [0, "No"], [1, "Yes"]]
    assert_is_the_table(read(workbook(Codebook=codebook, Key=key, Data=[list("ABC"), *CASES])))


def test_frames_may_mix_booleans_with_numbers_or_hold_patterns_in_their_index():
    frame = pd.DataFrame(recoded(0, 1), columns=list("ABC"))
    assert_is_the_table(ex.read_table(frame.astype({"A": bool})))
    assert_is_the_table(ex.read_table(frame.value_counts().to_frame()))


def test_a_worksheet_of_scales_is_found_behind_a_codebook():
    kinds = [["number", "text", "date"][i % 3] for i in range(9)]
    codebook = [["Type", "Part"], *([kind, "abc"[i // 3]] for i, kind in enumerate(kinds))]
    scales = [list("AB"), *([i % 3 + 1, i // 3 + 1] for i in range(9))]
    assert read(workbook(Codebook=codebook, Data=scales), values=[1, 2, 3]).levels == (3, 3)


@pytest.mark.parametrize("seed", range(40))
def test_batches_of_any_kind_give_the_fields_and_lines_of_one_csv_reader(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(formats, "_BATCH", rng.choice([1, 2, 5]))
    separator = rng.choice(",;\t")
    fields = ["0", "1", "", "no idea", "é"] * 6 + [" 1", " ", '"a\n\nb"', f'"x{separator}y"', '5"']
    lines = [separator.join(rng.choices(fields, k=rng.choice([1, 3, 3, 3]))) for _ in range(60)]
    text = f"sep={separator}\n" + "\n".join(lines) + rng.choice(["", "\n"])
    reader = csv.reader(text.splitlines(True)[1:], delimiter=separator, skipinitialspace=True)
    expected, start = {}, 2
    for row in reader:
        if len(row) > 1 or any(row):
            expected[start] = row
        start = reader.line_num + 2

    grid = formats.grid_from_file(formats.File("", text.encode()))
    rows = [grid.texts.take(row[row != ABSENT]).to_pylist() for row in grid.cells]
    assert dict(zip(grid.lines, rows)) == expected
