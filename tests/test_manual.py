"""The manual's code runs, its links resolve, and its answers are the product's."""

import pkgutil
import re
from fractions import Fraction

import numpy as np
import pytest

import explorer as ex
from explorer.integral.bayes_factor import BayesFactor
from explorer.integral.plateau import plateau
from explorer.naive_bayes.approach import levels
from explorer.ui.pages import selection
from explorer.ui.pages.explore.state import PRESETS
from tests.browser.driver import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\(([^)#:]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_the_first_example_runs(name, capsys):
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)[1],
        {},
    )
    assert "4b 5/2" in capsys.readouterr().out


def test_the_sgld_example_meets_the_ground_truth_only_with_its_small_step(capsys):
    text = (ROOT / "docs/samples.md").read_text(encoding="utf-8")
    first, example = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    exec(first, {})
    capsys.readouterr()
    exec(example, {})
    printed = re.findall(r"\d\.\d\d\b", capsys.readouterr().out)
    true, small, small_error, large, large_error = map(float, printed)
    assert abs(small - true) < 3 * small_error < 0.2 and large - true > 5 * large_error
    stated = re.findall(r"\d\.\d\d", re.search("The ground truth is .*", text)[0])
    assert [*map(float, stated)] == pytest.approx([*map(float, printed)], abs=0.021)


def test_the_table_of_the_papers_names_real_functions():
    text = (ROOT / "docs" / "mathematics.md").read_text(encoding="utf-8")
    names = re.findall(r"\| `([\w.]+)`", text.split("## From the papers")[1])
    assert len(names) > 15
    assert all(callable(pkgutil.resolve_name(f"explorer.{name}")) for name in names[1:])


def test_exercise_1():
    truth = ex.NaiveBayes([0.1, 0.2, 0.5, 0.5, 0.5], [0.3, 0.4, 0.5, 0.5, 0.5], 0.6)
    found, curve = ex.penalty(truth), ex.evidence(truth, [1e6, 1e12])
    assert (found.bic_coefficient, found.coefficient) == (Fraction(11, 2), Fraction(9, 2))
    assert np.diff(curve.excess + 5.5 * np.log(curve.sizes)) == pytest.approx(13.8, abs=0.1)


def test_exercises_2_and_3():
    empty = ex.penalty(PRESETS["Regular"].with_parameter("t", 0))
    assert (empty.case, empty.coefficient) == ("4c", 2)
    cut = ex.penalty(PRESETS["Figure 6a: type 1"], links=[0, 1])
    assert (cut.case, cut.dimension, cut.coefficient) == ("5d", 6, 2)


def test_exercise_4():
    truth = ex.NaiveBayes([0.22, 0.33, 0.52], [0.2, 0.3, 0.5], 0.4)
    found = plateau(ex.evidence(truth), 1e4, levels(3, 3, 1))
    assert ex.penalty(truth).coefficient == Fraction(7, 2)
    assert found.level == 2 and found.until > 1e5


def test_exercise_5():
    contest, sizes = selection.State().contest, np.array([1e4, 1e8])
    curves = [ex.evidence(contest.truth, sizes, links) for links in (contest.first, contest.second)]
    factor, scores = BayesFactor(contest, *curves), contest.scores(sizes)
    assert [factor.probability(place)[0] for place in (0, 1)] == pytest.approx(
        [0.78, 0.08], abs=0.015
    )
    assert (scores["bic"] > 0).all() and (scores["adjusted"] < 0).all()
