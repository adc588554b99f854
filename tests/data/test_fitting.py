import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import xlogy

import explorer as ex
from explorer.data.examples import examples
from explorer.data.fitting.cases import (
    cells_of,
    class_probabilities,
    observed_and_expected,
)
from explorer.data.table import sample_table
from tests.data.simulation import joints, log_likelihood, simulated
from tests.reference import rows

TABLES = {example.name: example.table for example in examples()}
GAPPY = simulated([0.9, 0.8, 0.7, 0.3], [0.2, 0.3, 0.1, 0.6], 0.4, 400, missing=0.25)


def kinds(fit):
    return {flag.kind for flag in fit.flags}


@pytest.mark.parametrize("row", rows("datasets")[:5], ids=lambda row: row["name"])
def test_published_log_likelihoods_are_reached(row):
    table = TABLES[row["name"]]
    fit = ex.fit(table)
    assert fit.log_likelihood == pytest.approx(row["log_likelihood"], abs=1e-4)
    assert fit.log_likelihood == pytest.approx(log_likelihood(table, fit.a, fit.b, fit.t), abs=1e-6)
    one_class = ex.fit(table, links=[]).log_likelihood
    assert one_class == pytest.approx(row["log_likelihood_one_class"], abs=1e-4)
    assert 1 < fit.starts_at_best <= fit.starts


@pytest.mark.parametrize("gap", [0.3, 0.03, 0.01])
def test_a_table_in_the_model_is_fitted_exactly_however_weak_its_classes(gap):
    b = np.array([0.3, 0.5, 0.6, 0.4, 0.2])
    counts = np.round(1e9 * ex.NaiveBayes(b + gap, b, 0.7).table())
    saturated = xlogy(counts, counts / counts.sum()).sum()
    assert ex.fit(ex.Table.from_counts(counts)).log_likelihood == pytest.approx(saturated, abs=1e-3)


@pytest.mark.parametrize(
    "table",
    [GAPPY, sample_table(ex.NaiveBayes([0.4] * 4, [0.4] * 4, 0.5), 300, 3)],
    ids=["missing answers", "independent"],
)
def test_a_general_optimiser_finds_the_same_maximum(table):
    def loss(point):
        return -log_likelihood(table, point[:4], point[4:8], point[8])

    starts, bounds = np.random.default_rng(0).random((15, 9)), [(1e-9, 1 - 1e-9)] * 9
    best = -min(minimize(loss, start, bounds=bounds, tol=1e-13).fun for start in starts)
    assert ex.fit(table).log_likelihood == pytest.approx(best, abs=1e-3)


def test_a_hundred_features_recover_their_truth():
    a, b = np.random.default_rng(0).uniform(0.1, 0.9, (2, 100))
    fit = ex.fit(simulated(a, b, 0.7, 1000, missing=0.1), starts=4)
    assert np.abs(np.r_[fit.a, fit.b, fit.t] - np.r_[a, b, 0.7]).max() < 0.12


def test_a_wide_table_is_checked_on_its_pairs_of_features():
    table = simulated([0.8] * 14, [0.3] * 14, 0.5, 2000, missing=0.2)
    cells = cells_of(table, fit := ex.fit(table))
    pair = table.marginal([0, 1])
    complete = (pair.patterns >= 0).all(axis=1)
    chance = ex.NaiveBayes(fit.a[:2], fit.b[:2], fit.t).table()[-1]
    assert (len(cells.patterns), cells.patterns[0]) == (91, "X1 = 1 and X2 = 1")
    assert cells.observed[0] == pair.counts[-1]
    assert cells.expected[0] == pytest.approx(chance * pair.counts[complete].sum())
    assert cells.deviance == observed_and_expected(table, fit).deviance


def test_the_order_of_rows_changes_nothing():
    cases = np.repeat(GAPPY.patterns, GAPPY.counts, axis=0)
    assert ex.fit(ex.Table.from_rows(np.random.default_rng(0).permutation(cases))) == ex.fit(GAPPY)


def test_a_feature_without_a_link_is_the_same_in_both_classes():
    fit = ex.fit(GAPPY, links=[0, 1, 3])
    assert fit.a[2] == fit.b[2]
    assert fit.as_model().links == (0, 1, 3)
    assert fit.log_likelihood == pytest.approx(log_likelihood(GAPPY, fit.a, fit.b, fit.t))


def test_doubtful_fits_are_flagged():
    assert kinds(ex.fit(TABLES["dentistry"])) == set()
    assert kinds(ex.fit(TABLES["carcinoma"])) == {"border", "empty cells"}
    assert {"coinciding", "empty class"} <= kinds(ex.fit(ex.Table.from_counts([9] * 8)))
    assert "empty class" in kinds(ex.fit(ex.Table.from_counts([90, 9, 9, 0, 9, 0, 0, 1])))
    assert "unidentified" in kinds(ex.fit(TABLES["values"], links=[0, 1]))


def test_expected_counts_are_the_models_table_and_add_up_with_gaps():
    table = TABLES["carcinoma"]
    cells = observed_and_expected(table, fit := ex.fit(table))
    assert cells.expected == pytest.approx(table.size * fit.as_model().table())
    assert (cells.patterns[4], cells.observed[4]) == ("(0, 0, 0, 0, 1, 0, 0)", 2)
    saturated = xlogy(table.counts, table.counts / table.size).sum()
    assert cells.deviance == pytest.approx(2 * (saturated - fit.log_likelihood))
    cells = observed_and_expected(GAPPY, ex.fit(GAPPY))
    complete = np.array(["?" not in pattern for pattern in cells.patterns])
    assert cells.expected[complete].sum() == pytest.approx(cells.observed[complete].sum())


def test_class_probabilities_line_up_with_the_input_rows():
    cases = np.random.default_rng(0).permutation(np.repeat(GAPPY.patterns, GAPPY.counts, axis=0))
    cases[5] = -1
    table = ex.read_table(pd.DataFrame(cases), missing=-1)
    fit = ex.fit(table)
    first, second = joints(ex.Table(table.features, cases, np.ones(1)), fit.a, fit.b, fit.t)
    expected = np.where(np.arange(len(cases)) == 5, np.nan, first / (first + second))
    assert class_probabilities(table, fit)[:, 0] == pytest.approx(expected, nan_ok=True)
