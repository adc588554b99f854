import math
import tracemalloc
from functools import cache
from itertools import combinations, islice

import numpy as np
import pytest
from scipy.special import xlogy
from scipy.stats import beta, chi2_contingency, chisquare

import explorer as ex
from explorer.data.classes.bootstrap import simulated_like
from explorer.data.classes.choice import choice_in_stages
from explorer.data.classes.verdict import Verdict
from explorer.data.evidence.estimate import DataEvidence
from explorer.data.fitting.identity import is_identified
from explorer.data.progress import finished
from explorer.data.scores import singular_bic_of_classes
from tests.data.simulation import joints_of, of_classes, simulated
from tests.reference import rows

REFERENCE = {row["name"]: row for row in rows("classes")}


def table_of(name):
    patterns, counts = zip(*REFERENCE[name]["patterns"])
    return ex.Table.from_rows([[*map(int, pattern)] for pattern in patterns], counts)


@cache
def choice_of(name):
    return ex.choose_classes(table_of(name))


@pytest.mark.parametrize("name", REFERENCE)
def test_published_tables_match_the_reference_for_one_to_five_classes(name):
    row, table = REFERENCE[name], table_of(name)
    references = zip(row["log_likelihood"], row["log_evidence"], row["standard_error"])
    for model, (best, value, error) in zip(choice_of(name).models, references, strict=True):
        assert model.log_likelihood == pytest.approx(best, abs=0.002)
        own = np.log(joints_of(table, model.fit).sum(axis=0)) @ table.counts
        assert model.log_likelihood == pytest.approx(own, abs=1e-5)
        assert list(model.fit.shares) == sorted(model.fit.shares, reverse=True)
        assert model.evidence.converged
        allowed = min(4 * math.hypot(model.evidence.standard_error, error, 2e-4), 0.15)
        assert model.evidence.log_evidence == pytest.approx(value, abs=allowed)


def test_the_criteria_follow_their_definitions():
    table, model = table_of("gss82"), choice_of("gss82").models[2]
    lack, size = 2 * 2754.545, 1202
    assert (model.classes, model.parameters, model.freedom) == (3, 20, 15)
    penalties = [2, math.log(size), math.log((size + 2) / 24), math.log(size) + 1]
    found = [model.aic, model.bic, model.adjusted_bic, model.caic]
    assert found == pytest.approx([lack + 20 * penalty for penalty in penalties], abs=0.002)
    saturated = xlogy(table.counts, table.counts / size).sum()
    assert model.deviance == pytest.approx(2 * saturated + lack, abs=0.002)
    chances = (joints := joints_of(table, model.fit)) / joints.sum(axis=0)
    doubt = -xlogy(chances, chances).sum(axis=0) @ table.counts
    assert model.entropy == pytest.approx(1 - doubt / (size * math.log(3)))
    assert ex.class_probabilities(table, model.fit) == pytest.approx(chances.T)


def test_models_that_do_not_fit_or_are_not_identified_say_so():
    _, two, three, *_ = choice_of("dentistry").models
    assert (round(two.deviance), two.freedom, two.misfit, three.misfit) == (
        130,
        20,
        "deviance",
        None,
    )
    _, two, three, *_ = choice_of("carcinoma").models  # too sparse for G²
    assert (two.p_value, two.misfit, three.misfit) == (None, "pairs", None)
    three = choice_of("cheating").models[2]
    assert (three.freedom, three.identified, three.p_value) == (1, False, None)
    assert "unidentified" in {flag.kind for flag in three.fit.flags}


@pytest.mark.parametrize(
    ("levels", "most"),
    [
        ((10,), 1),
        ((10, 10), 1),
        ((2, 2, 2), 2),
        ((2, 2, 2, 2), 2),  # three classes have 14 parameters for 15 cells, and still fail
        ((3, 3, 3), 3),  # and so do four, with 27 for 26
        ((2, 2, 10), 2),
        ((2,) * 5, 5),
        ((2,) * 6, 8),
        ((10,) * 6, 8),
    ],
)
def test_features_identify_up_to_so_many_classes(levels, most):
    assert [k for k in range(1, 9) if is_identified(levels, k)] == list(range(1, most + 1))


def test_singular_bic_of_classes_solves_its_defining_equations():
    values, size, free = np.array([-20.0, -9, -5, -4.5]), 300, 4
    scores = np.exp(singular_bic_of_classes(free, size, values))
    for k, (value, score) in enumerate(zip(values, scores), 1):
        bounds = [min(j * free + j - 1 + k - j, k * free + j - 1) / 2 for j in range(1, k + 1)]
        average = np.average(float(size) ** -np.array(bounds), weights=scores[:k])
        assert score == pytest.approx(math.exp(value) * average, rel=1e-10)
    theorem = next(s for s in ex.compare_classes(table_of("values")) if s.name == "Singular BIC")
    assert choice_of("values").models[1].singular_bic == pytest.approx(-2 * theorem.two_classes)


def test_bic_rules_out_a_third_class_of_cheats_which_the_evidence_prefers():
    verdict = choice_of("cheating").verdict
    assert (verdict.best, verdict.bic_best, verdict.at_least) == (3, 2, 2)
    assert math.exp(verdict.bic_log_odds[2]) == pytest.approx(41_000, rel=0.02)
    assert (verdict.too_few, verdict.overconfident, verdict.reaches_limit) == (
        (1,),
        (3, 4, 5),
        True,
    )


def test_a_verdict_names_strengths_and_is_provisional_if_one_evidence_is():
    values = [-9, -1.5, 0, -0.5, -4]
    evidences = [DataEvidence(value, 0.03, "bridge", value != -4, 0, 0) for value in values]
    verdict = Verdict.of(evidences, [5, 0, 3, 20, 40])
    assert verdict.strengths == ("very strong", "positive", "none", "weak", "strong")
    assert (verdict.left_open, verdict.too_few, verdict.too_many) == ((2, 3, 4), (1,), (5,))
    assert (verdict.overconfident, verdict.reaches_limit, verdict.converged) == ((4,), False, False)
    assert verdict.probabilities == pytest.approx(np.exp(values) / np.exp(values).sum())


def test_the_choice_fills_in_and_shows_as_a_table():
    stages = list(choice_in_stages(table_of("values"), 2))
    assert [(len(s.models), len(s.evidences)) for s in stages] == [(1, 0), (2, 0), (2, 1), (2, 2)]
    assert [stage.verdict is None for stage in stages] == [True, True, True, False]
    assert stages[-1].models == choice_of("values").models[:2]
    assert "<table" in stages[0]._repr_html_() and "smaller wins" in repr(stages[-1])
    assert stages[-1].frame().loc[2, "BIC"] == stages[-1].models[1].bic


@pytest.mark.parametrize(
    "table",
    [
        ex.Table.from_counts([0, 1]),
        ex.Table.from_counts([30, 0, 0, 0]),
        ex.Table.from_rows([[2, -1, 0], [0, -1, 1], [1, -1, 1]], levels=[4, 2, 2]),
    ],
    ids=["one case", "constant", "never answered"],
)
def test_degenerate_tables_keep_the_bound_on_a_further_class(table):
    """I(K) ≥ I(K − 1)·(K − 1)/(N + K − 1), since the further class may be empty."""
    choice = ex.choose_classes(table, 3)
    values = np.array([own.log_evidence for own in choice.evidences])
    assert (np.diff(values) > np.log([1 / (table.size + 1), 2 / (table.size + 2)]) - 0.05).all()
    assert np.isfinite(choice.frame()[["BIC", "singular BIC", "G²"]]).all(axis=None)
    assert len(ex.profile_intervals(table, choice.models[2].fit).profiles) == table.n


def test_eight_classes_with_ten_values_are_a_fixed_point_of_plain_em():
    table = of_classes([10, 2, 10, 5, 3], 8, 400, missing=0.1)
    fit = ex.fit(table, starts=8, classes=8)
    cases = (joints := joints_of(table, fit)) / joints.sum(axis=0) * table.counts
    assert fit.shares == pytest.approx(cases.sum(axis=1) / table.size, abs=1e-5)
    for answers, profile in zip(table.patterns.T, zip(*fit.profiles)):
        totals = cases @ (answers[:, None] == range(len(profile[0])))
        assert profile == pytest.approx(totals / totals.sum(axis=1, keepdims=True), abs=1e-4)
    with pytest.raises(ValueError, match=r"Use \.profiles"):
        fit.as_model()


def test_the_search_goes_on_until_a_rare_peak_is_confirmed():
    table = ex.Table.from_rows((np.random.default_rng(0).random((40, 50)) < 0.5).astype(int))
    fit, hasty = ex.fit(table), ex.fit(table, starts=16)
    assert np.log(joints_of(table, fit).sum(axis=0)).sum() == pytest.approx(-1316.315, abs=1e-3)
    assert fit.starts_at_best >= 5 and fit.log_likelihood > hasty.log_likelihood + 1
    assert ["few starts" in {flag.kind for flag in f.flags} for f in (fit, hasty)] == [False, True]


def test_more_starts_take_no_more_memory():
    table, peaks = simulated([0.5] * 100, [0.5] * 100, 0.5, 30), []
    for starts in (1, 128, 512):  # the first loads what is needed
        tracemalloc.start()
        ex.fit(table, starts=starts)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1] < 50e6


@pytest.mark.parametrize("missing", [0, 0.2])
def test_one_classs_residuals_are_the_tests_of_independence(missing):
    table = of_classes([2, 3, 4], 2, 500, missing)
    cases = np.repeat(table.patterns, table.counts, axis=0)
    residuals = ex.pair_residuals(table, ex.fit(table, classes=1))
    for pair, found in zip(combinations(range(3), 2), residuals, strict=True):
        both = cases[(cases[:, pair] >= 0).all(axis=1)][:, pair]
        crossed = np.histogram2d(*both.T, [np.arange(table.levels[i] + 1) for i in pair])[0]
        pearson, ratio = (chi2_contingency(crossed, False, own) for own in (None, "log-likelihood"))
        assert (found.features, found.freedom) == (pair, pearson.dof)
        assert found.residual == pytest.approx(pearson.statistic / pearson.dof)
        assert found.p_value == pytest.approx(ratio.pvalue)


def test_a_feature_that_copies_another_stands_out():
    table = simulated([0.85] * 8, [0.15] * 8, 0.5, 600, missing=0.1)
    cases = np.repeat(table.patterns, table.counts, axis=0)
    cases[::3, 1] = cases[::3, 0]
    for own, expected in ((table, []), (ex.Table.from_rows(cases), [(0, 1)])):
        found = ex.pair_residuals(own, ex.fit(own))
        assert [pair.features for pair in found if pair.stands_out] == expected


def test_intervals_are_beta_quantiles_where_the_classes_are_certain():
    answers = np.array([[1] * 10 + [1], [1] * 10 + [0], [0] * 10 + [1], [0] * 10 + [0]])
    table = ex.Table.from_rows(answers, [10, 20, 55, 15])
    found, levels = ex.profile_intervals(table, ex.fit(table), 0.9), [0.05, 0.5, 0.95]
    assert found.converged
    assert found.shares[1] == pytest.approx(beta(31, 71).ppf(levels), abs=0.01)
    expected = [beta(56, 16).ppf(levels), beta(11, 21).ppf(levels)]
    assert found.profiles[10][:, 1] == pytest.approx(np.array(expected), abs=0.015)


def test_a_simulated_table_has_the_fits_probabilities_and_the_same_gaps():
    gappy = of_classes([3, 2, 4], 2, 400, missing=0.2)
    table = ex.Table.from_rows(gappy.patterns, gappy.counts * 10**6)
    fit = ex.fit(gappy)
    drawn = simulated_like(table, fit, np.random.default_rng(0))
    for gaps in np.unique(table.patterns < 0, axis=0):
        old, new = (((own.patterns < 0) == gaps).all(axis=1) for own in (table, drawn))
        expected = table.counts[old].sum() * joints_of(drawn, fit).sum(axis=0)[new]
        assert chisquare(drawn.counts[new], expected).pvalue > 1e-3


def test_the_bootstrap_of_a_pair_follows_the_chi_squared_law():
    """Two classes fit any 2 × 2 table, so the statistic is that of independence."""
    table = ex.Table.from_counts([260, 240, 235, 265])
    test = finished(ex.bootstrap_test(table, 2, 199))
    plain = chi2_contingency(table.counts.reshape(2, 2), False, "log-likelihood")
    assert test.statistic == pytest.approx(plain.statistic, abs=1e-4)
    assert abs(test.p_value - plain.pvalue) < 3 * test.standard_error < 0.1
    assert test.simulated.mean() == pytest.approx(1, abs=3 * math.sqrt(2 / 199))


def test_the_bootstrap_can_stop_early():
    first, _, third = islice(ex.bootstrap_test(table_of("carcinoma"), 3), 3)
    assert (first.done, third.done, third.total, third.p_value) == (0, 2, 99, 1 / 3)
    assert third.statistic == pytest.approx(2 * (317.257 - 293.705), abs=0.003)


def test_bad_arguments_are_refused():
    table, other = table_of("values"), ex.fit(table_of("gss82"), classes=1)
    for call, cause in [
        (lambda: ex.choose_classes(table, 9), "up_to must be a whole number from 1 to 8"),
        (lambda: ex.choose_classes([1, 2]), "table must come from"),
        (lambda: ex.bootstrap_test(table, 1), "classes must be a whole number from 2 to 8"),
        (lambda: ex.bootstrap_test(table, 2, 0), "replicates must be"),
        (lambda: ex.pair_residuals(table, other), "for this table"),
        (lambda: ex.class_probabilities(table, None), "for this table"),
        (lambda: ex.profile_intervals(table, ex.fit(table), 95), "level must be"),
        (lambda: ex.profile_intervals(table, ex.fit(table, [0, 1])), "every feature linked"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
