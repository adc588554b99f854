import io
from urllib.parse import parse_qs, urlparse

import openpyxl
import pandas as pd
import pytest

import explorer as ex
from explorer.data.examples import examples

ODD = "**<img src=x onerror=alert(1)>**"
ROWS = ["yes;yes;yes"] * 6 + ["no;no;no"] * 8 + ["no;yes;no", "yes;-9;yes", ";;", "NO;no;YES"]
FILE = "\r\n".join([f"{ODD};=secret;C;age", *(f"{row};{20 + i % 5}" for i, row in enumerate(ROWS))])


def upload(app, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    app.page.locator("input[type=file]").set_input_files(file)
    app.page.locator("b", has_text=name).wait_for()
    return app.settle()


def enter(app, label, text, key="Enter"):
    box = app.page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press(key)
    return app.settle()


def downloaded(app, label, **options):
    with app.page.expect_download() as download:
        app.page.get_by_role("button", name=label).click()
    return pd.read_csv(download.value.path(), **options)


def test_the_first_screen_has_the_verdict_and_its_chart_and_leads_to_the_fit(visit):
    app = visit("data?example=gss82&up_to=3&tab=fit&seed=4")
    assert "Add the comparison of 1 to 3 classes" in app.text()
    app.click("How many classes")
    assert "At least 3 classes." in app.text() and "2 classes do not fit" in app.text()
    chart = app.page.locator(".nb-chart").bounding_box()
    assert chart["y"] + chart["height"] < app.page.viewport_size["height"]
    assert downloaded(app, "Download the table")["parameters"].tolist() == [6, 13, 20]
    assert (
        "Models with 1 to 3 classes were compared" in app.click("See the fit of 3 classes").text()
    )
    assert "The data need at least 3 classes." in app.click("Fit 2 classes").text()
    assert "This tab does not apply." in app.click("Which singularity").text()


def test_the_scores_of_two_classes_are_one_click_away_and_the_fit_opens_in_explore(visit):
    app = visit("data").click("One class or two")
    assert "over one at 4.32. The integral gives 12.6" in app.text()
    assert app.page.get_by_test_id("stMain").evaluate("e => e.scrollHeight <= e.clientHeight")
    scores = downloaded(app, "Download the comparison").set_index("score")["difference"]
    assert app.traces("scores")["Log evidence"]["x"] == [pytest.approx(scores["Log evidence"])]

    app.click("Fit").click("Open in Explore")
    query, fit = parse_qs(urlparse(app.page.url).query), ex.fit(examples()[0].table)
    assert list(map(float, query["a"][0].split(","))) == pytest.approx(fit.a, abs=1e-6)
    assert query["size"] == ["240"]


def test_an_upload_stays_text_and_stays_in_its_session(visit):
    app = upload(visit("data?source=upload&tab=table"), "mine.csv", FILE.encode("utf-8-sig"))
    assert "'-9' in line 17, column '=secret'" in app.text()
    app.click("Yes, '-9': missing")
    assert app.page.get_by_role("textbox", name="Missing codes").input_value() == "-9"
    assert "18 rows read, 17 used, 1 left out" in app.text()
    assert f"{ODD}\tno\t10\tyes\t7\t0" in app.text()
    assert not app.page.locator("img[src=x]").count()

    classes = downloaded(app.click("Fit"), "Download class probabilities", sep=";", decimal=",")
    assert list(classes) == [ODD, "'=secret", "C", "age", "P(class 1)", "P(class 2)"]
    assert classes["P(class 1)"].isna().tolist() == [row == ";;" for row in ROWS]
    assert "Left out: 1 row with no answer to any feature. Not used: 1 column ('age')" in app.text()

    app.click("Model selection").click("Data")
    assert "N = 17 cases, 3 features" in app.text()
    assert urlparse(app.page.url).query == "v=1&source=upload&tab=fit"
    stranger = visit(app.page.url.removeprefix(app.url)).text()
    assert "the data did not travel with it" in stranger
    assert "mine.csv" not in stranger


def test_a_bad_paste_is_kept_and_its_columns_can_be_chosen(visit):
    app, box = visit("data?source=paste&tab=table"), "Cells from a spreadsheet"
    bad = "A,B,freq,count\n0,0,5,1\n0,1,3\n1,1,4,7"
    assert "Line 3 has 3 fields" in enter(app, box, bad, "Control+Enter").text()
    assert app.page.get_by_role("textbox", name=box).input_value() == bad
    enter(app, box, bad.replace(",3", ",3,2"), "Control+Enter")
    assert "'freq' or 'count' could hold frequencies" in app.text()
    assert "N = 10 cases, 2 features" in app.click("Yes, 'count' counts them").text()
    app.page.get_by_role("button", name="Remove B").click()
    assert "N = 10 cases, 1 feature." in app.settle().text()


def test_roles_and_the_yes_are_changed_in_place(visit):
    app = upload(
        visit("data?source=upload&tab=fit"), "mine.csv", b"A,B,C,k\n1,1,2,3\n1,1,2,4\n2,2,1,9"
    )
    assert "N = 3 cases, 3 features" in app.text()
    app.page.get_by_label("Role of k").select_option("frequency")
    app.settle().page.get_by_label("Role of C").select_option("not used")
    assert "N = 16 cases, 2 features" in app.settle().text()
    before = app.traces("profiles")[larger := "Class 1: 56.2% of cases"]
    after = app.click("Swap yes and no in A").traces("profiles")[larger]
    assert (before["text"][0][:8], after["text"][0][:8]) == ("P(A = 2)", "P(A = 1)")
    assert (before["y"], after["y"]) == ([1, 1], [0, 1])
    assert "N = 3 cases, 3 features" in app.click("Undo my choices").text()
    assert app.page.get_by_label("Role of C").input_value() == "feature"


def test_a_file_over_the_limit_says_why_and_ends_the_last_ones_results(visit, tmp_path):
    app = upload(visit("data?source=upload&tab=table"), "mine.csv", b"A,B\n0,1\n1,0")
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(120 * 10**6)
    app.page.locator("input[type=file]").set_input_files(path)
    assert "more than the limit of 100 MB" in app.settle().text()
    assert "N = 2 cases" not in app.text()


def test_another_worksheet_can_be_read(visit):
    book = openpyxl.Workbook()
    for sheet, size in ((book.active, 4), (book.create_sheet("Later"), 6)):
        for row in [["A", "B"], *[[0, 1], [1, 0]] * (size // 2)]:
            sheet.append(row)
    book.save(content := io.BytesIO())
    app = upload(visit("data?source=upload&tab=table"), "book.xlsx", content.getvalue())
    assert "N = 4 cases" in app.text()
    assert "N = 6 cases" in app.choose("Worksheet", "“Later”").text()


def test_a_sample_takes_explores_truth_and_finds_its_links(visit):
    app = visit("?a=0.9,0.8,0.5&b=0.1,0.2,0.5").click("Data").click("Sample").type("size", 1000)
    assert "a=0.9,0.8,0.5" in app.page.url.replace("%2C", ",")
    first, second, third = app.click("Which singularity").traces("links")[
        "By the marginal likelihood (estimated)"
    ]["y"]
    assert min(first, second) > 0.99 > 0.6 > third
    assert "taken over all 5 link structures" in app.text()
    assert "type 1, with 2 links" in app.text()
    assert "Theorem 4b" in app.click("Open in Explore").text()


def test_repeated_samples_can_be_stopped_and_keep_what_they_found(visit):
    app = visit("data?tab=repeated&repeats=1000&seed=x")
    assert "Ignored seed=x" in app.text()
    app.page.get_by_role("button", name="Draw the samples").press("Enter")
    app.page.get_by_text("Samples drawn").wait_for()
    app.page.keyboard.press("Enter")  # the same button is now Stop
    assert "stopped at" in app.settle().text()
    assert 0 <= app.traces("agreement")["Singularity-adjusted (oracle)"]["y"][0] <= 1
