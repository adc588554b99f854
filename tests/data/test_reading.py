import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import explorer as ex
from explorer.data import grid
from explorer.data.examples import examples
from explorer.data.reading import column_choices, select_table
from explorer.data.sheet import File, sheet_from_file
from explorer.data.table import distinct_rows, sample_table
from tests.reference import rows

COUNTS = [5, 0, 1, 2, 3, 1, 4, 7]
PATTERNS = [f"{i:03b}" for i in range(8)]
CASES = [list(pattern) for pattern, count in zip(PATTERNS, COUNTS) for _ in range(count)]
LISTED = [[*pattern, str(count)] for pattern, count in zip(PATTERNS, COUNTS)]


def text(lines, header="A B C", separator=",", end="\n"):
    return end.join(separator.join(line) for line in [header.split(), *lines] if line) + end


def recoded(zero, one):
    return [[(zero, one)[int(cell)] for cell in case] for case in CASES]


def read(content, **choices):
    return select_table(sheet_from_file(File("table.csv", content.encode())), **choices)


def workbook(**worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in worksheets.items():
        page = book.create_sheet(name)
        for line in lines:
            page.append(line)
    book.save(data := io.BytesIO())
    return data.getvalue()


def assert_is_the_table(table):
    expected = ex.Table.from_counts(COUNTS)
    assert table.patterns.tolist() == expected.patterns.tolist()
    assert table.counts.tolist() == expected.counts.tolist()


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
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_table(spelling):
    assert_is_the_table(read(SPELLINGS[spelling]))


def test_paths_frames_and_workbooks_give_the_same_table(tmp_path):
    (path := tmp_path / "table.CSV").write_text(text(CASES))
    assert_is_the_table(ex.read_table(str(path)))
    assert_is_the_table(ex.read_table(pd.read_csv(path).astype(bool)))
    lines = [["Title"], [], ["A", "B", "C"], *recoded(False, True)]
    (path := tmp_path / "table.xlsx").write_bytes(workbook(About=[["Read me"]], Data=lines))
    assert_is_the_table(table := ex.read_table(path))
    assert "Worksheet 'Data' was read, one of 2." in table.report.notes


@pytest.mark.parametrize("mark", ["", "NA", ".", "?", "-99.0"])
def test_a_missing_answer_stays_in_its_row(mark):
    table = read(f"A,B\n1,2\n{mark},1\n2,{mark}\n{mark},NA\n2,2\n", missing=-99)
    assert table.patterns.tolist() == [[-1, 0], [0, 1], [1, -1], [1, 1]]
    report = table.report
    assert (table.size, report.rows_read, report.rows_used) == (4, 5, 4)
    assert report.rows_left_out == {"no answer to any feature": 1}
    assert report.row_lines.tolist() == [2, 3, 4, 5, 6]
    assert report.row_patterns.tolist() == [1, 0, 2, -1, 3]
    assert [(c.zero, c.one, c.missing_rows) for c in report.codings] == [("1", "2", 2)] * 2


def test_gaps_in_a_frame_are_missing_answers():
    frame = pd.DataFrame({"A": [0, 1, np.nan], "B": pd.array([None, True, False], "boolean")})
    assert ex.read_table(frame).patterns.tolist() == [[-1, 0], [0, -1], [1, 1]]


def test_other_columns_are_left_out_by_name_and_can_be_chosen():
    lines = [[str(i), *case, "mf"[i % 2], str(i % 3)] for i, case in enumerate(CASES)]
    sheet = sheet_from_file(File("", text(lines, "id A B C sex grade").encode()))
    assert_is_the_table(table := select_table(sheet))
    assert list(table.report.columns_left_out) == ["id", "sex", "grade"]
    assert [c.name for c in column_choices(sheet) if c.can_be_feature] == ["A", "B", "C", "sex"]
    assert select_table(sheet, ["sex", "a"]).features == ("sex", "A")
    assert select_table(sheet, ["grade"], missing=2).size == 16
    with pytest.raises(ValueError, match="'grade' cannot be a feature: it has more than two"):
        select_table(sheet, ["A", "grade"])


def test_a_constant_column_follows_the_codes_of_the_others():
    assert read("A,B,C\n1,1,2\n2,1,2\n2,1,2\n").patterns.tolist() == [[0, 0, 1], [1, 0, 1]]


def test_the_frequency_can_be_chosen_or_declined_and_is_never_missing():
    content = text(LISTED, "A B C count")
    assert read(content, frequency=False).size == 8
    assert read(content, features=["A"], frequency="count", missing=7).counts.tolist() == [8, 15]
    assert read(content).report.rows_left_out == {"a frequency of 0": 1}


def test_n_is_an_item_or_a_count_by_its_values():
    assert read("M,N\n0,1\n1,0\n1,1\n").n == 2
    assert read("A,B,n\n0,0,2\n0,1,1\n1,0,1\n1,1,1\n").size == 5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("A,B\n", "No rows of answers"),
        ("A,B,C\n0,1,1\n0,1\n1,0,0\n", "Line 3 has 2 fields"),
        ("A,B\n0,1\n0,1,1\n1,0\n", "Line 3 has 3 fields"),
        ('A,B\n0,1\n"0,1\n1,0\n', "Line 3 cannot be read"),
        ("A,B\nfirst,second\n0,1\n1,0\n", "could be the header"),
        ("A;freq\n0;1.000\n1;3\n", "'1.000' in line 2.*thousands"),
        ("A,freq\n0,2.5\n1,3\n", "'2.5' in line 2.*whole number"),
        ("A,freq\n0,2\n1,-3\n", "'-3' in line 3.*whole number"),
        ("A,freq,count\n0,2,3\n1,3,4\n", "Both 'freq' and 'count'"),
        ("pattern,count\n11,4\n1011,3\n", "leading zeros"),
        ("A,B\n0,9\n1,0\n9,1\n", "name it as the missing code"),
        (("0,1," * 51 + "\n") * 3, "1 to 100 features, and this has 102"),
        ("0," * 3000, "3,001 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_a_doubtful_file_gets_a_message_that_names_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_files_that_are_too_large_or_of_another_kind_are_refused(tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as z:
        z.writestr("xl/worksheets/sheet1.xml", bytes(101 * 2**20))
    for data, name, cause in [
        (packed.getvalue(), "a.xlsx", "unpacks to more than the limit of 100 MB"),
        (bytes(101 * 2**20), "a.csv", "more than the limit of 100 MB"),
        (workbook(Data=[{"A": 1}, {"XFD": 0}]), "a.xlsx", "16,384 columns"),
        (b"A,B\n0,1", "a.xlsx", "not a readable xlsx"),
        (b"", "a.sav", "Save the table as CSV"),
        ("A,B\n0,1\né,1".encode("cp1252"), "a.csv", "Line 3 is not UTF-8"),
    ]:
        with pytest.raises(ValueError, match=cause):
            sheet_from_file(File(name, data))
    with pytest.raises(ValueError, match="cannot be opened"):
        ex.read_table(tmp_path / "absent.csv")


def test_too_many_features_are_refused_from_the_top_of_a_large_file_but_can_be_chosen(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (4000, 150))).add_prefix("q")
    frame.to_csv(path := tmp_path / "wide.csv", index=False)
    assert ex.read_table(path, features=["q3", "q149"]).size == 4000
    with path.open("a") as file:
        file.write('"a fault that reading to the end would report')
    with pytest.raises(ValueError, match=r"150 columns of binary answers\. Choose 1 to 100"):
        ex.read_table(path)


@pytest.mark.parametrize(
    ("separator", "end", "last", "is_plain"),
    [
        (",", "\n", "Total,9,9", True),
        ("; ", "\r\n", "id; A; B", True),
        ("\t", "\n", "é\t\t ", True),
        (",", "\n", "\nx,1,0", False),
        (",", "\n", "x,1", False),
        (",", "\n", '"x,y",1,0', False),
    ],
)
def test_the_fast_route_through_large_files_gives_the_same_cells(
    separator, end, last, is_plain, monkeypatch
):
    answers = np.random.default_rng(0).choice(["yes", "no", "NA", ""], (20_000, 2))
    lines = [separator.join([f"{i:060}", *row]) for i, row in enumerate(answers)]
    content = end.join(['"A title"', "", separator.join(["id", "A", "B"]), *lines, last, ""])
    assert bool(grid.plain_bulk(content, separator[0], 3)) == is_plain
    fast = grid.grid_from_text(content)
    monkeypatch.setattr(grid, "plain_bulk", lambda *_: None)
    slow = grid.grid_from_text(content)
    assert np.array_equal(np.array(fast.texts)[fast.cells], np.array(slow.texts)[slow.cells])
    assert np.array_equal([fast.lines, fast.lengths], [slow.lines, slow.lengths])
    assert len(fast.texts) == len(slow.texts)


def test_a_worksheet_can_be_named(tmp_path):
    path = tmp_path / "book.xlsx"
    path.write_bytes(workbook(First=[["A"], [0], [1]], Second=[["B"], [0], [1], [1]]))
    assert ex.read_table(path).features == ("A",)
    assert ex.read_table(path, worksheet="Second").features == ("B",)


@pytest.mark.parametrize("counts", [[1, 2, 3], [0, 0], [1, -1], [1, 0.5], [1, np.nan], "12", [1]])
def test_bad_counts_are_refused(counts):
    with pytest.raises(ValueError, match="count"):
        ex.Table.from_counts(counts)


def test_wide_rows_that_differ_in_one_place_stay_distinct():
    wide = np.vstack([np.eye(100), -np.eye(100), np.eye(100)]).astype(np.int8)
    patterns, places = distinct_rows(wide)
    assert patterns.tolist() == sorted(map(list, set(map(tuple, wide.tolist()))))
    assert (patterns[places] == wide).all()


def test_a_sample_follows_its_truth_and_its_seed():
    truth = ex.NaiveBayes([0.9, 0.7], [0.2, 0.4], 0.3)
    counts, expected = sample_table(truth, 10**6, seed=1).counts, 10**6 * truth.table()
    assert (np.abs(counts - expected) < 4 * np.sqrt(expected)).all()
    assert (counts == sample_table(truth, 10**6, seed=1).counts).all()
    assert (counts != sample_table(truth, 10**6, seed=2).counts).any()


def test_the_examples_are_the_published_tables_with_their_credit():
    published = {r["name"]: (r["size"], r["credit"]) for r in rows("datasets") if "counts" in r}
    assert {e.name: (e.table.size, e.credit) for e in examples()} == published
