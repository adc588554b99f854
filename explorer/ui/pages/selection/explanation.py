"""The Model selection page in words: its question, the three networks, and the verdict."""

import math

import numpy as np

from explorer.figures.diagrams import network
from explorer.figures.glossary import explained
from explorer.figures.notation import (
    SCORE_NAMES,
    counted,
    estimate,
    estimate_range,
    lowered,
    magnitude,
    ratio,
    signed,
)
from explorer.figures.palette import FIRST, SECOND
from explorer.figures.tables import estimate_tag, tag, unbroken
from explorer.integral.bayes_factor import BayesFactor
from explorer.naive_bayes.selection import Contest, choice
from explorer.naive_bayes.theory.penalty import Penalty
from explorer.naive_bayes.theory.theorems import dimension
from explorer.samples.contest import SampledFactors, chance_of_disagreeing, fit_spread
from explorer.ui.links import write_number
from explorer.ui.pages.selection.state import PRESETS, State

_SCORES = {
    "bic": "[[BIC]]",
    "adjusted": f"[[singularity-adjusted|{SCORE_NAMES['adjusted']}]]",
    "refined": f"[[constant|{SCORE_NAMES['refined']}]]",
}
_MODELS = {1: "M1", -1: "M2", 0: "neither"}  # by `choice`
_CLEAR_NOISE = 5  # from this spread of the fits on, the O(1) wander of the rest hardly counts


def question() -> str:
    return explained(
        '<p class="nb-introduction">Two models, M1 and M2, [[link]] a hidden disease C '
        "to different tests X. Which does the [[marginal likelihood]] prefer, and do BIC and the "
        "other [[score|scores]] agree?</p>"
    )


def models_html(contest: Contest) -> str:
    truth = contest.truth
    facts = (
        f"<b>The truth</b>: best fit [[f_Y]] = {signed(truth.fit(range(truth.n)), 6)}<br>"
        "<span class='nb-extra'>Click any X to cut or add its link.</span>"
    )
    cards = [(network("True model", truth.n, truth.links, "truth"), facts)]
    for place, (links, colour) in enumerate([(contest.first, FIRST), (contest.second, SECOND)]):
        name = f"M{place + 1}"
        facts = (
            f"<b>{name}</b>: <i>f<sub>Y</sub></i> = {signed(truth.fit(links), 6)}, "
            f"[[d]] = {dimension(truth.n, len(links))} {tag('exact')}<br>"
        ) + _case(contest.penalties[place] if contest.penalties else None)
        cards.append((network(name, truth.n, links, name.lower(), colour), facts))
    figures = "".join(
        f'<figure style="min-width:14rem">{drawing}<figcaption>{facts}</figcaption></figure>'
        for drawing, facts in cards
    )
    return explained(f'<div class="nb-row" style="align-items:start">{figures}</div>')


def _case(penalty: Penalty | None) -> str:
    if penalty is None:
        return "An [[impossible pattern]]: no theorem applies."
    kind = f"[[{penalty.singularity}]]" if penalty.linked > 1 else "no class to see"
    multiplicity = f", [[m]] = {penalty.multiplicity}" * (penalty.multiplicity > 1)
    return (
        f"[[k|{counted(penalty.shared, 'true link')}]]: {kind}<span class='nb-answer'>, "
        f"<b>[[λ]] = {ratio(penalty.coefficient)}</b>{multiplicity}</span> "
        f"<span class='nb-extra'>([[theorem|Theorem {penalty.case}]])</span>"
    )


def tie_text(state: State) -> str:
    """What the fits do: tie, or differ by how much. A tie holds only with all of its digits."""
    return explained(_fits(state))


def _fits(state: State) -> str:
    contest, name = state.contest, lowered(state.tie)
    if state.solved is not None:
        value = contest.truth.parameters[state.tie]
        return (
            f"The fits [[tie]] at {name} = {write_number(value)}, which is solved for, so the "
            f"[[penalty|penalties]] decide{' for counts <i>N·Y</i>' * state.samples}."
        )
    gap = contest.fit_gap
    better = f"M{1 if gap > 0 else 2} fits better by {magnitude(abs(gap))} per observation"
    if contest.catch_the_same:
        return "Both models catch the same dependence, so their fits [[tie]]."
    if not gap:
        return "The fits are equal to within rounding, so the penalties decide."
    if state.tie != "none":
        return (
            f"No value of {name} strictly between 0 and 1 gives a [[tie]] that keeps the truth’s "
            f"links. {better}."
        )
    printed = PRESETS["As printed"]
    if contest == printed.contest:
        tied = write_number(PRESETS["Exact tie"].contest.truth.b[3])
        return (
            f"The paper’s printed parameters do not tie: {better}, so it wins under every score "
            f"once N is large. Rounding can explain it, and the paper’s story holds at b₄ = {tied}."
        )
    return f"{better}, which outweighs any penalty in the end."


def verdict(factor: BayesFactor, size: float) -> str:
    """Which model the integral prefers at this N, and which each score picks."""
    place = int(abs(factor.sizes - size).argmin())
    preferred = int(factor.preference(factor.sizes)[place])
    outcome = f"prefers {_MODELS[preferred]}" if preferred else "cannot separate the models"
    wrong = factor.wrong(factor.sizes[place])
    picks = [
        f"{_SCORES[style]} picks {_MODELS[int(choice(score))]}"
        + " <b>(wrong)</b>" * bool(wrong[style])
        for style, score in factor.scores(factor.sizes[place]).items()
    ]
    return explained(
        f"<b>At <i>N</i> = {magnitude(size)} the marginal likelihood {outcome}.</b> "
        f"{'. '.join(picks)}."
    )


def odds(factor: BayesFactor, size: float) -> str:
    """How strong the preference is at this N, and where it changes."""
    place = int(abs(factor.sizes - size).argmin())
    value = estimate(factor.at(factor.sizes)[place], factor.errors[place])
    share, spread = factor.probability(place)
    doubt = f", ± {math.ceil(1000 * spread) / 10:g} points" if spread > 1e-4 else ""
    turns = [f"to M{model} near <i>N</i> = {magnitude(at, 1)}" for at, model in factor.turns()]
    later = f"<span class='nb-extra'> The preference turns {', then '.join(turns)}.</span>"
    return explained(
        f"The ln [[Bayes factor]] is {value} {tag('estimated')}. With equal prior odds, M1 has "
        f"probability {_percent(share)} and M2 {_percent(1 - share)}{doubt}." + later * bool(turns)
    )


def sampled_verdict(samples: SampledFactors, size: float) -> str:
    """On how many samples the integral prefers each model, and each score the other one."""
    place = int(abs(samples.sizes - size).argmin())
    preferences, total = samples.preferences[:, place], len(samples.pairs)
    first, second = (int((preferences == side).sum()) for side in (1, -1))
    wrong = [
        f"{_SCORES[style]} {'is wrong ' * (style == 'bic')}on {int(own[:, place].sum()) or 'none'}"
        for style, own in samples.wrong.items()
    ]
    return explained(
        f"<b>At <i>N</i> = {magnitude(samples.sizes[place])} the marginal likelihood prefers M1 on "
        f"{first} of [[sample|{counted(total, 'sample')}]], and M2 on {second or 'none'}.</b> "
        f"{', and '.join(wrong)}."
    )


def chance(factor: BayesFactor, samples: SampledFactors, size: float) -> str:
    """What a sample's noise leaves of the story for counts N·Y."""
    contest, place = factor.contest, int(abs(samples.sizes - size).argmin())
    size, spread = float(samples.sizes[place]), fit_spread(contest)
    errors = samples.errors[:, place]
    misses = estimate_range((samples.scores["bic"] - samples.log_factors)[:, place], errors)
    kind = estimate_tag(samples.converged[:, place].all())
    bic = f"BIC’s ln [[Bayes factor]] is off by {unbroken(misses)} {kind}"
    if not spread:
        return explained(
            "Both models catch the same dependence, so [[chance]] moves their fits together, and "
            f"<b>cannot swamp the penalties</b>. {bic}."
        )
    noise = spread * math.sqrt(size)
    text = (
        f"[[chance|Chance]] moves the two fits apart by about {magnitude(spread, 2)}·√<i>N</i> = "
        f"{magnitude(noise, 2)} {tag('asymptotic')}"
    )
    if contest.fit_gap:
        clear = magnitude((2 * spread / contest.fit_gap) ** 2, 1)
        text += f". <b>The better fit outgrows twice that from <i>N</i> ≈ {clear}.</b> {bic}"
    else:
        text += f", so <b>in the end it picks the model, and the penalties do not</b>. {bic}"
    if noise < _CLEAR_NOISE:
        return explained(f"{text}.")
    at = np.array([size])
    share = chance_of_disagreeing(factor.at(at)[0], factor.scores(at)["bic"][0], noise)
    changes = f"changes the choice on {_about(share)} of all samples {tag('asymptotic')}"
    return explained(f"{text}, which {changes}")


def _about(share: float) -> str:
    return "under 0.1%" if share < 0.001 else f"about {magnitude(100 * share, 1 + (share > 0.1))}%"


def _percent(share: float) -> str:
    return "below 0.1%" if share < 0.001 else "above 99.9%" if share > 0.999 else f"{share:.1%}"
