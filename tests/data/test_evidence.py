import math
from fractions import Fraction

import numpy as np
import pytest
import sympy
from scipy.special import betaln, logsumexp

import explorer as ex
from explorer.data.evidence import bridging
from explorer.data.examples import examples
from tests.data.simulation import joints, log_likelihood, simulated
from tests.reference import rows

TABLES = {example.name: example.table for example in examples()}


def assert_agrees(result, expected, error=0.0):
    assert (result.method, result.converged) == ("bridge", True)
    assert 0 < result.standard_error < 0.012
    assert abs(result.log_evidence - expected) < 4 * math.hypot(result.standard_error, error)


@pytest.mark.parametrize(
    ("counts", "integral"),
    [
        ([1, 1], "7/36"),
        ([3, 2], "37/1800"),
        ([2, 1, 1, 1], "173/432000"),
        ([5, 2, 3, 6], "2766165099713/57937138226353241856000"),
        ([3, 1, 1, 0, 1, 0, 2, 4], "3568492950936799/892413535021823201587200000"),
    ],
)
def test_small_tables_get_the_exact_rational_integral(counts, integral):
    result = ex.data_evidence(ex.Table.from_counts(counts))
    assert result.log_evidence == pytest.approx(math.log(Fraction(integral)), abs=1e-12)
    assert (result.standard_error, result.method, result.converged) == (0, "exact", True)


@pytest.mark.parametrize("links", [(), (1,), (0, 2), (0, 1, 2)])
def test_missing_answers_and_links_agree_with_quadrature(links):
    table = ex.Table.from_rows(np.array([[1, -1, 0], [0, 1, 1], [-1, 1, 1], [1, 0, -1], [1, 0, 0]]))
    nodes, weights = np.polynomial.legendre.leggauss(3)  # exact up to degree 5
    grid = np.indices([3] * 7).reshape(7, -1).T
    a, b, t = np.split((nodes[grid] + 1) / 2, [3, 6], axis=1)
    values = log_likelihood(table, a, np.where(np.isin(range(3), links), b, a), t[:, 0])
    expected = logsumexp(values, b=(weights[grid] / 2).prod(axis=1))
    assert ex.data_evidence(table, links).log_evidence == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("ones", [3 * 10**11, 10**7])
def test_one_class_keeps_its_digits_at_the_largest_size(ones):
    zeros = 10**12 - ones
    logs = [sympy.loggamma(sympy.Float(k + 1, 40)) for k in (ones, zeros, 10**12 + 1)]
    found = ex.data_evidence(ex.Table.from_counts([zeros, ones]), links=[])
    assert found.log_evidence == pytest.approx(float(logs[0] + logs[1] - logs[2]), abs=3e-4)


@pytest.mark.parametrize("row", rows("datasets")[:5], ids=lambda row: row["name"])
def test_published_tables_match_the_reference(row):
    table = TABLES[row["name"]]
    assert_agrees(ex.data_evidence(table), row["log_evidence"], row["standard_error"])
    one_class = ex.data_evidence(table, links=[]).log_evidence
    assert one_class == pytest.approx(row["log_evidence_one_class"], abs=1e-4)


@pytest.mark.parametrize(
    "table",
    [
        ex.Table.from_counts([300, 200]),
        ex.Table.from_counts([40, 0, 0, 25]),
        ex.Table.from_counts([30, 0, 0, 0]),
        simulated([0.8] * 3, [0.3] * 3, 0.5, 20, missing=0.2),
        simulated([0.7] * 40, [0.4] * 40, 0.5, 12, missing=0.1),
    ],
    ids=["one feature", "border", "constant", "missing answers", "40 features"],
)
def test_sampling_agrees_with_the_exact_sum(table):
    exact = ex.data_evidence(table, method="exact").log_evidence
    result = ex.data_evidence(table, tolerance=0.02, method="bridge")
    assert result.method == "bridge"
    assert 0 < result.standard_error < 0.03
    assert abs(result.log_evidence - exact) < 4 * result.standard_error


@pytest.mark.parametrize(
    ("truth", "size"),
    [
        (ex.NaiveBayes([0.55, 0.4, 0.65], [0.4, 0.3, 0.5], 0.4), 1000),
        (ex.NaiveBayes([0.8, 0.7, 0.4], [0.2, 0.3, 0.4], 0.4), 10**6),
        (ex.NaiveBayes([0.3, 0.5, 0.6], [0.3, 0.5, 0.6], 0.5), 10**6),
    ],
    ids=["weak", "type 1", "type 2"],
)
def test_large_tables_agree_with_the_blow_up(truth, size):
    table = ex.Table.from_counts(np.round(size * truth.table()))
    mixed = ex.data_evidence(table, tolerance=0.015)
    results = [ex.data_evidence(table, None, seed, 0.05, "blow-up", 16) for seed in range(10)]
    assert mixed.method == "bridge"
    assert {(result.method, result.converged) for result in results} == {("blow-up", True)}
    runs = [result.log_evidence for result in results]
    error = math.hypot(mixed.standard_error, np.std(runs, ddof=1) / math.sqrt(10))
    assert abs(mixed.log_evidence - np.mean(runs)) < 4 * error < 0.1


def test_the_blow_up_agrees_with_the_exact_sum_where_the_model_does_not_fit():
    table = ex.Table.from_counts([7, 1, 1, 6, 1, 7, 6, 1])
    exact, result = (ex.data_evidence(table, method=method) for method in ("exact", "blow-up"))
    assert result.method == "blow-up"
    assert abs(result.log_evidence - exact.log_evidence) < 4 * result.standard_error <= 0.03


@pytest.mark.parametrize("tolerance", [0.02, 0.05, 1])
def test_the_table_chooses_the_method_and_the_tolerance_does_not(tolerance):
    assert ex.data_evidence(TABLES["values"], tolerance=tolerance).method == "bridge"
    assert ex.data_evidence(TABLES["values"], [], tolerance=tolerance).method == "exact"


@pytest.mark.parametrize(
    ("table", "method", "cause"),
    [
        (TABLES["dentistry"], "exact", "few enough cases"),
        (TABLES["dentistry"], "blow-up", "at most 4 linked features"),
        (ex.Table.from_counts([40, 0, 3, 25]), "blow-up", "no empty cell"),
        (simulated([0.8] * 2, [0.3] * 2, 0.5, 200, missing=0.2), "blow-up", "no missing answer"),
        (TABLES["values"], "gibbs", "method must be one of"),
        (TABLES["values"], ["exact"], "method must be one of"),
    ],
)
def test_a_method_that_does_not_suit_is_refused_and_not_replaced(table, method, cause):
    with pytest.raises(ValueError, match=cause):
        ex.data_evidence(table, method=method)


@pytest.fixture
def no_time(monkeypatch):
    monkeypatch.setattr(bridging, "_WORK", 0)


def test_a_result_says_when_the_work_ran_out(no_time):
    result = ex.data_evidence(TABLES["cheating"], tolerance=0.002)
    assert (result.converged, result.kind) == (False, "not converged")
    assert result.standard_error > 0.002


def test_sixteen_features_with_gaps_agree_with_chibs_identity():
    """I = L(ω)/p(ω | data), where the density is averaged over a plain Gibbs chain (Chib 1995)."""
    table = simulated(np.linspace(0.6, 1, 16), np.linspace(0.02, 0.3, 16), 0.6, 150, missing=0.15)
    rng, answers = np.random.default_rng(0), [table.patterns == 1, table.patterns == 0]
    fit = ex.fit(table)
    point = np.clip(np.r_[fit.a, fit.b, fit.t], 0.01, 0.99)
    state, densities = point, []
    for _ in range(2000):
        first, second = joints(table, state[:16], state[16:32], state[32])
        taken = rng.binomial(table.counts, first / (first + second))
        classes = taken, table.counts - taken
        up, down = (np.r_[*(c @ x for c in classes), own.sum()] for x, own in zip(answers, classes))
        densities.append(
            up @ np.log(point) + down @ np.log1p(-point) - betaln(up + 1, down + 1).sum()
        )
        state = rng.beta(up + 1, down + 1)
    blocks = logsumexp(np.reshape(densities, (20, -1)), axis=1) - math.log(100)
    height = log_likelihood(table, point[:16], point[16:32], point[32])
    expected = height - logsumexp(blocks) + math.log(20) + math.log(2)  # both labellings
    assert_agrees(ex.data_evidence(table), expected, blocks.std(ddof=1) / math.sqrt(20))


def test_the_seed_fixes_the_estimate():
    first, again, other = (ex.data_evidence(TABLES["values"], seed=seed) for seed in (1, 1, 2))
    assert first.log_evidence == again.log_evidence != other.log_evidence


@pytest.mark.parametrize("function", [ex.fit, ex.data_evidence])
def test_bad_arguments_are_refused(function):
    with pytest.raises(ValueError, match="table must come from"):
        function([1, 2])
    with pytest.raises(ValueError, match="links must hold"):
        function(TABLES["values"], links=[4])
    with pytest.raises(ValueError, match="starts must be a whole number"):
        function(TABLES["values"], starts=0)
