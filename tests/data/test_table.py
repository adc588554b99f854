import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.data.examples import examples
from explorer.data.table import distinct_rows, sample_table
from tests.reference import rows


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
    published = {r["name"]: (r["size"], r["credit"]) for r in rows("classes")}
    assert {e.name: (e.table.size, e.credit) for e in examples()} == published
    for row in rows("classes"):
        table = next(e.table for e in examples() if e.name == row["name"])
        patterns = ["".join(map(str, pattern)) for pattern in table.patterns]
        assert dict(zip(patterns, table.counts)) == dict(row["patterns"])


def test_rows_with_more_than_two_values_stay_distinct():
    assert len(distinct_rows(np.array([[0, 2], [1, -1]], np.int8))[0]) == 2
    rows = np.random.default_rng(0).integers(-1, 10, (500, 40)).astype(np.int8)
    rows[:, :37] = rows[:3, :37].repeat([100, 150, 250], axis=0)
    patterns, places = distinct_rows(rows)
    assert patterns.tolist() == sorted(map(list, set(map(tuple, rows.tolist()))))
    assert (patterns[places] == rows).all()


def test_every_constructor_takes_features_with_more_values():
    levels = [["Depends", "Good", "Waste"], 2]
    whole = ex.Table.from_counts([3, 0, 1, 2, 0, 4], ["why", "how"], levels)
    patterns, counts = [[2, 1], [0, 0], [1, 0], [1, 1]], [4, 3, 1, 2]
    listed = ex.Table.from_rows(patterns, counts, ["why", "how"], levels)
    frame = pd.DataFrame({"why": ["Waste", "Depends", "Good", "Good"], "how": [1.0, 0, 0, 1]})
    for table in (whole, listed, ex.Table.from_frame(frame, counts)):
        assert table.patterns.tolist() == [[0, 0], [1, 0], [1, 1], [2, 1]]
        assert (table.counts.tolist(), table.levels) == ([3, 1, 2, 4], (3, 2))
        assert (table.event(0, 2), table.event(1)) == ("why = Waste", "how = 1")
    assert ex.Table.from_rows(patterns).levels == (3, 2)
    assert whole.marginal([0]).labels == (("Depends", "Good", "Waste"),)
    assert not whole.is_binary and whole.marginal([1]).is_binary


def test_a_frame_keeps_its_categories_and_its_gaps():
    scale = pd.Categorical(["low", None, "high"], ["low", "middle", "high"])
    table = ex.Table.from_frame(pd.DataFrame({"a": scale, "b": [2, 1, None]}))
    assert table.labels == (("low", "middle", "high"), ("1", "2"))
    assert table.patterns.tolist() == [[-1, 0], [0, 1], [2, -1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": [[1], [2]]}, "never 0"),
        ({"rows": [[0], [1], [9]]}, "never 2"),
        ({"rows": [[0], [10]]}, "0 to 9"),
        ({"rows": [[0], [0.5]]}, "0 to 9"),
        ({"rows": [[0], [np.nan]]}, "0 to 9"),
        ({"rows": [[0], [0, 1]]}, "matrix"),
        ({"rows": [["a"]]}, "matrix"),
        ({"rows": [[2]], "levels": [2]}, "only 0 to 1"),
        ({"rows": [[0]], "levels": [11]}, "2 to 10"),
        ({"rows": [[0]], "levels": [["a", "a"]]}, "different labels"),
        ({"rows": [[0]], "levels": [2, 2]}, "each of the 1"),
        ({"rows": [[0]], "counts": [1.5]}, "weights are out of scope"),
        ({"rows": [[0]], "counts": [np.inf]}, "add up to more"),
    ],
)
def test_bad_rows_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        ex.Table.from_rows(**arguments)


@pytest.mark.parametrize("function", [ex.compare_classes, ex.rank_structures])
def test_the_binary_theory_refuses_other_tables(function):
    with pytest.raises(ValueError, match="binary features, but 'X2' has more"):
        list(function(ex.Table.from_counts([1] * 6, levels=[2, 3])))
