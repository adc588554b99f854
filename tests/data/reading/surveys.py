"""Writes surveys as people save them, with one row for each person and known answers."""

import csv
import io
from dataclasses import dataclass

import numpy as np

CODES = [
    *[("0", "1"), ("1", "2"), ("No", "Yes"), ("n", "y"), ("FALSE", "TRUE"), ("0.0", "1.0")],
    *[("Unchecked", "Checked"), ("Never", "At least once"), ("B) No", "A) Yes"), ("nein", "ja")],
    *[("2 - No", "1 - Yes"), ("Not at all", "A lot"), ("Disagree", "Agree"), ("-", "+")],
    *[("Dissatisfied", "Satisfied"), ("No, I don't", "Yes, I do"), ("Unlikely", "Likely")],
]
SCALES = [
    *[tuple("123"), tuple("12345"), tuple("0123"), tuple("1234567"), ("-1", "0", "1")],
    *[("Never", "Sometimes", "Often"), ("No", "Maybe", "Yes"), ("red", "green", "blue", "white")],
    ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"),
]
MISSING_CODES = ["9", "-99", "Don't know", "Refused"]
REMARKS = ["", "", "", "", "none", "no", "fine, thanks", 'too "long"', "see\nabove", "a; b", "1"]


@dataclass
class Survey:
    data: bytes
    items: list[str]
    answers: np.ndarray  # a place in `codes`, or −1 where a question was skipped
    codes: list[str]  # the last stands for a skipped question


def survey(seed, scales=False, missing_codes=False):
    """With `scales` the items have more than two values, and with `missing_codes` no blanks."""
    rng = np.random.default_rng(seed)

    def one_of(*options):
        return options[rng.integers(len(options))]

    size, n = one_of(12, 20, 30, 40, 80, 300), one_of(2, 3, 4, 5, 6, 9, 14, 25)
    answers = (rng.random((size, n)) < rng.uniform(0.2, 0.8, n)).astype(int)
    answers[rng.random((size, n)) < one_of(0, 0, 0.05, 0.25)] = -1
    answers[: one_of(0, 0, 3), one_of(0, 1) :] = -1  # the first people gave up
    answers[5], answers[6] = 0, 1
    codes = np.array([*one_of(*CODES), one_of("", "", "NA", "#NULL!", ".")])
    if scales:
        codes = np.array([*one_of(*SCALES), codes[-1]])
        chances = rng.dirichlet([one_of(1, 5)] * (len(codes) - 1), n).cumsum(axis=1)
        answers = np.where(answers < 0, -1, (rng.random((size, n, 1)) > chances).sum(axis=2))
        answers[5:8] = np.arange(3)[:, None]
    if missing_codes:
        codes = np.array([*codes[:-1], one_of(*MISSING_CODES)])
    style = one_of("Q{}", "item_{}", "Do you think that {} is a problem, in your area?", "{}")
    if style == "{}" and n == 2 and (scales or missing_codes):  # 1, 2 would be a case
        style = "Q{}"
    items = [style.format(i + 1) for i in range(n)]
    steps = rng.integers(1, 4, size).cumsum()
    ids = one_of(
        range(1, size + 1), steps, rng.permutation(steps + 1000), [f"P{i:03}" for i in steps]
    )
    before = {
        one_of("id", "ID", "Participant", "Subject", "No.", "case", "code", ""): ids,
        "Timestamp": [f"3/{1 + i // 600}/26 {9 + i // 60 % 10}:{i % 60:02}" for i in steps],
        one_of("Age", "age_years", "Alter"): rng.integers(18, 80, size),
    }
    after = {
        one_of("total", "sum", "count"): answers.clip(0).sum(axis=1),
        "Any comments?": [one_of(*REMARKS) for _ in range(size)],
        "wave": [3] * size,
    }
    before, after = (
        {k: v for k, v in own.items() if rng.random() < 0.5} for own in (before, after)
    )
    columns = before | dict(zip(items, codes[answers].T)) | after
    rows = [list(columns), *zip(*columns.values())]
    padding = [""] * (len(columns) - 1) * one_of(0, 1)
    rows[:0] = one_of([], [], [["Habits survey", *padding]], [["Wave 2", *padding], [], []])
    rows += one_of([], [], [[], ["Exported by the survey office", *padding]])
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=one_of(",", ";", "\t"),
        lineterminator=one_of("\n", "\r\n"),
        quoting=one_of(csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    ).writerows(rows)
    data = text.getvalue().encode(one_of("utf-8", "utf-8-sig", "utf-16"))
    return Survey(data, items, answers, codes.tolist())
