"""Features with more than two values."""

import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.data.reading.choices import Question
from tests.data.reading.samples import CASES, LISTED, assert_is_the_table, read, text

SCALE = [1, 2, 3, 4, 5]


def items(codes, names="ABCD"):
    answers = np.random.default_rng(0).choice(codes, (120, len(names)))
    return pd.DataFrame(answers, columns=list(names))


def question(frame, **options):
    with pytest.raises(Question) as asked:
        ex.read_table(frame, **options)
    return asked.value


@pytest.mark.parametrize("codes", [[1, 2, 3], SCALE, ["blue", "green", "red"], range(10)])
def test_a_scale_is_asked_about_and_then_read(codes):
    [answer] = question(frame := items(codes)).answers.values()
    for table in (ex.read_table(frame, **answer), ex.read_table(frame, values=codes)):
        assert table.labels == (tuple(map(str, codes)),) * 4
        assert table.patterns.tolist() == ex.Table.from_frame(frame).patterns.tolist()


@pytest.mark.parametrize(
    ("codes", "missing"),
    [([1, 2], [9]), ([1, 2], [7, 8, 9]), (SCALE, [9]), (["a", "b", "c"], ["Don't know"])],
)
def test_a_missing_code_never_becomes_a_value_unasked(codes, missing):
    frame = items([*codes, *missing])
    for options in ({}, {"features": list("ABCD")}, {"values": codes}):
        first = next(iter(question(frame, **options).answers.values()))
        assert sorted(first["missing"]) == [*map(str, missing)]
    table = ex.read_table(frame, values=codes, missing=missing)
    assert table.levels == (len(codes),) * 4
    assert table.answers(0).tolist() == (frame == codes[0]).sum().tolist()


def test_a_code_can_be_missing_in_one_column_and_an_answer_in_another():
    frame, options = items(range(10), "A").join(items([0, 1, 9], "B")), {"features": ["A", "B"]}
    for _ in range(2):
        options |= next(iter(question(frame, **options).answers.values()))
    assert ex.read_table(frame, **options).levels == (10, 2)


def test_one_binary_column_does_not_pass_for_the_features_of_a_scale():
    frame = items(SCALE).join(items([1, 2], ["sex"])).assign(id=range(120))
    offered = [answer["features"] for answer in question(frame).answers.values()]
    assert offered == [list("ABCD"), ["sex"], [*"ABCD", "sex"]]
    assert ex.read_table(frame, values=SCALE).features == tuple("ABCD")


def test_a_column_with_named_values_joins_the_binary_features_in_their_order():
    content = text([[*case, "hlm"[i % 3]] for i, case in enumerate(CASES)], "A B C grade")
    assert_is_the_table(read(content))
    table = read(content, values={"grade": list("lmhx")}, blank_is_no=True)
    assert (table.levels, table.labels[3]) == ((2, 2, 2, 3), ("l", "m", "h"))


@pytest.mark.parametrize("as_list", [False, True])
def test_items_with_three_two_two_and_three_values_are_read_by_buttons(as_list):
    labels = [["Depends", "Good", "Waste"], ["Not true", "True"], ["Fair", "Fine"], list("xyz")]
    truth = ex.Table.from_counts(np.random.default_rng(0).integers(1, 40, 36), list("PAUC"), labels)
    rows = [[truth.code(i, answer) for i, answer in enumerate(row)] for row in truth.patterns]
    frame = pd.DataFrame(rows, columns=truth.features)
    frame = (
        frame.assign(Freq=truth.counts) if as_list else frame.take(frame.index.repeat(truth.counts))
    )
    options = question(frame).answers["All"]
    options |= question(frame, **options).answers["Yes, all are answers"]
    table = ex.read_table(frame, **options)
    assert (table.labels, table.counts.tolist()) == (truth.labels, truth.counts.tolist())


def test_an_ordered_categorical_keeps_its_order():
    kind = pd.CategoricalDtype(["low", "middle", "high"], ordered=True)
    frame = items(kind.categories).astype(kind)
    answer = question(frame).answers["No, they are answers"]
    assert ex.read_table(frame, **answer).labels[0] == ("low", "middle", "high")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"features": ["A"]}, "'A' has more than 10 values"),
        ({"values": range(11)}, "2 to 10 answers"),
        ({"values": {"A": 3}}, "2 to 10 answers"),
        ({"values": [[1, 2, 3]]}, "texts or numbers"),
        ({"values": {"Z": SCALE}}, "no column 'Z'"),
        ({"values": {"a": SCALE}}, "write 'a' as 'A'"),
        ({"values": list("xyz")}, "No column holds"),
    ],
)
def test_wrong_values_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        ex.read_table(items(range(11)), **options)


@pytest.mark.parametrize("weight", ["0.85", "1.372"])
def test_a_fractional_weight_is_out_of_scope(weight):
    with pytest.raises(ValueError, match=r"line 2.*Survey weights are out of scope"):
        read(text([[*case, weight] for case in CASES], "A B C w"), frequency="w")


def test_weights_beside_a_list_of_patterns_do_not_pass_for_single_cases():
    with pytest.raises(Question, match="frequency='w', or frequency=False"):
        read(text([[*row[:3], f"{row[3]}.5"] for row in LISTED], "A B C w"))
