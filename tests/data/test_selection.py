import math
from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import binomtest, multinomial

import explorer as ex
from explorer.data.comparison import compare_classes, comparison_frame
from explorer.data.examples import examples
from explorer.data.progress import StepsDone, finished
from explorer.data.ranking import Ranking, rank_structures, ranking_frame
from explorer.data.repeated import repeated_samples, score_differences
from explorer.data.scores import singular_bic, structure_log_priors
from explorer.data.table import sample_table
from explorer.naive_bayes.theory.theorems import theorem_case
from tests.data.simulation import simulated

TABLES = {example.name: example.table for example in examples()}
STRUCTURES = [(), *(links for k in (2, 3, 4) for links in combinations(range(4), k))]


def by_singular_bic(table):
    return next(step for step in rank_structures(table) if isinstance(step, Ranking))


def test_bic_understates_the_alzheimer_bayes_factor():
    scores = compare_classes(TABLES["alzheimer"])
    found = dict(comparison_frame(scores)[["score", "difference"]].to_numpy())
    gain, log_size = 772.9244 - 749.4184, math.log(240)
    assert found.pop("Log evidence") == pytest.approx(789.214 - 776.553, abs=0.03)
    assert found["BIC"] < found.pop("Singular BIC") < found["Singularity-adjusted, type 2"]
    assert found == pytest.approx(
        {
            "Log-likelihood": gain,
            "AIC": gain - 7,
            "BIC": gain - 3.5 * log_size,
            "Singularity-adjusted, regular": gain - 3.5 * log_size,
            "Singularity-adjusted, type 1": gain - 2.5 * log_size,
            "Singularity-adjusted, type 2": gain - 0.5 * log_size,
        },
        abs=1e-3,
    )


@pytest.mark.parametrize("counts", [[3, 4], [3, 1, 2, 4]])
def test_hypotheses_that_need_more_features_are_absent(counts):
    names = {score.name for score in compare_classes(ex.Table.from_counts(counts))}
    assert "Singularity-adjusted, regular" not in names
    assert ("Singularity-adjusted, type 1" in names) == (len(counts) == 4)


def test_singular_bic_solves_its_defining_equations():
    values = np.array([3.0 * len(links) + sum(links) for links in STRUCTURES])
    priors, size = structure_log_priors(4, STRUCTURES), 500
    scores = np.exp(singular_bic(4, size, STRUCTURES, values, priors))
    for links, value, score in zip(STRUCTURES, values, scores):
        below = [j for j, other in enumerate(STRUCTURES) if set(other) <= set(links)]
        cases = [theorem_case(4, len(links), len(STRUCTURES[j])) for j in below]
        terms = [
            size ** -float(c.coefficient) * math.log(size) ** (c.multiplicity - 1) for c in cases
        ]
        average = np.average(terms, weights=(scores * np.exp(priors))[below])
        assert score == pytest.approx(math.exp(value) * average, rel=1e-10)


def test_each_kind_has_a_third_of_the_prior():
    priors = np.exp(structure_log_priors(4, STRUCTURES))
    assert priors == pytest.approx([1 / 3, *[1 / 18] * 6, *[1 / 15] * 5])


def test_batched_fits_equal_single_ones():
    table = simulated([0.8, 0.7, 0.3, 0.5, 0.6], [0.3, 0.4, 0.6, 0.5, 0.6], 0.4, 300, missing=0.1)
    ranking = by_singular_bic(table)
    assert len(ranking.structures) == 2**5 - 5
    for entry in ranking.structures:
        single = ex.fit(table, entry.links).log_likelihood
        assert entry.log_likelihood == pytest.approx(single, abs=1e-3)


@pytest.mark.parametrize(
    ("n", "links", "kind"),
    [
        (5, (), "type 2"),
        (5, (1, 3), "type 1"),
        (5, (0, 2, 3), "regular"),
        (12, (2, 9), "type 1"),
        (12, (0, 3, 4, 7, 11), "regular"),
    ],
)
def test_the_true_links_lead(n, links, kind):
    a = np.where(np.isin(range(n), links), 0.85, 0.3)
    ranking = by_singular_bic(simulated(a, [0.3] * n, 0.4, 3000 if n == 5 else 600))
    support = ranking.by_singular_bic
    assert (ranking.structures[0].links, ranking.structures[0].singularity) == (links, kind)
    assert sum(support.singularities.values()) == pytest.approx(1)
    assert tuple(np.flatnonzero(np.array(support.links) > 0.5)) == links
    assert ranking.exhaustive == (n == 5) == ("stepwise" not in support.taken_over)


def test_probabilities_by_evidence_follow_bayes_rule():
    table = ex.Table.from_counts([6, 1, 2, 1, 1, 2, 1, 7])
    steps = list(rank_structures(table))
    assert isinstance(steps[0], StepsDone)
    pairs = [
        math.exp(ex.data_evidence(table, p).log_evidence) / 3 for p in [(1, 2), (0, 2), (0, 1)]
    ]
    none, full = (math.exp(ex.data_evidence(table, links).log_evidence) for links in ([], None))
    total, support = none + sum(pairs) + full, steps[-1].by_evidence
    expected = {"regular": full / total, "type 1": sum(pairs) / total, "type 2": none / total}
    assert support.singularities == pytest.approx(expected)
    assert support.links == pytest.approx([1 - (none + without) / total for without in pairs])
    assert support.taken_over == "all 5 link structures"
    assert {"none", "X1, X2, X3"} < set(ranking_frame(steps[-1])["links"])


def test_errors_of_probabilities_match_a_simulation_of_the_evidences_errors():
    ranking = finished(rank_structures(simulated([0.7, 0.6, 0.5], [0.3, 0.3, 0.5], 0.5, 300)))
    leaders, support = ranking.leaders, ranking.by_evidence
    centres = [entry.log_evidence + entry.log_prior for entry in leaders]
    errors = [entry.standard_error for entry in leaders]
    draws = softmax(np.random.default_rng(0).normal(centres, errors, (20_000, len(leaders))), 1)
    assert max(errors) > 0
    assert draws.std(0) == pytest.approx([e.probability_error for e in leaders], rel=0.03)
    linked = draws[:, [2 in entry.links for entry in leaders]].sum(1)
    assert linked.std() == pytest.approx(support.link_errors[2], rel=0.03)


def test_leaders_include_every_kind_and_say_what_they_cover():
    ranking = finished(rank_structures(simulated([0.9] * 5, [0.2] * 5, 0.5, 14)))
    assert {entry.singularity for entry in ranking.leaders} == {"regular", "type 1", "type 2"}
    assert ranking.by_evidence.taken_over.startswith(f"the {len(ranking.leaders)} leaders")


def test_the_oracle_uses_the_links_shared_with_the_truth():
    truth = ex.NaiveBayes([0.8, 0.7, 0.9, 0.8, 0.2, 0.6], [0.3, 0.2, 0.3, 0.2, 0.2, 0.6], 0.4)
    table, models = sample_table(truth, 1000), ((0, 1, 2), (2, 3, 4, 5))
    gain = np.subtract(*(ex.fit(table, links).log_likelihood for links in models))
    aic, bic, _, oracle = score_differences(table, models, truth.links) - gain
    assert (aic, bic, oracle) == pytest.approx((1, math.log(1000) / 2, -math.log(1000) / 2), 1e-3)


def test_agreement_matches_an_enumeration_of_all_samples():
    truth, size, expected = ex.NaiveBayes([0.9, 0.8], [0.2, 0.2], 0.5), 5, 0
    for counts in (c for c in np.ndindex((size + 1,) * 4) if sum(c) == size):
        table = ex.Table.from_counts(counts)
        factor = ex.data_evidence(table).log_evidence - ex.data_evidence(table, []).log_evidence
        bic = ex.fit(table).log_likelihood - ex.fit(table, []).log_likelihood - 1.5 * math.log(size)
        expected += multinomial.pmf(counts, size, truth.table()) * ((factor > 0) == (bic > 0))
    found = finished(repeated_samples(truth, None, [], [size], repeats=200)).scores["BIC"]
    assert abs(found.share[0] - expected) < 3 * math.sqrt(expected * (1 - expected) / 200)
    interval = binomtest(round(200 * found.share[0]), 200).proportion_ci(method="wilson")
    assert (found.low[0], found.high[0]) == pytest.approx(interval)


def test_a_bayes_factor_that_has_not_converged_is_a_close_call(monkeypatch):
    def close_calls():
        truth = ex.NaiveBayes([0.9, 0.8, 0.9], [0.2, 0.2, 0.1], 0.5)
        return finished(repeated_samples(truth, None, [], [500], repeats=1)).close_calls[0]

    def unconverged(*arguments, **options):
        return replace(ex.data_evidence(*arguments, **options), converged=False)

    assert close_calls() == 0
    monkeypatch.setattr("explorer.data.repeated.data_evidence", unconverged)
    assert close_calls() == 1


def test_a_study_can_stop_early_with_the_sizes_in_turn():
    truth = ex.NaiveBayes([0.9, 0.8, 0.9], [0.2, 0.2, 0.1], 0.5)
    first, _, third = islice(repeated_samples(truth, None, [0, 1], [500, 5000]), 3)
    assert first.samples.tolist() == [1, 0]
    assert np.isnan(first.scores["BIC"].share[1])
    assert (third.samples.tolist(), third.done, third.total) == ([2, 1], 3, 100)
    assert third.first_wins.share.tolist() == third.scores["BIC"].share.tolist() == [1, 1]
    with pytest.raises(ValueError, match="same links"):
        repeated_samples(truth, None, [0, 1, 2])
