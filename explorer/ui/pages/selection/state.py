"""The Model selection page's state. Its defaults are Figure 4, with b4 solved for the tie."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from explorer.naive_bayes.model import MAX_FEATURES, NaiveBayes
from explorer.naive_bayes.selection import Contest
from explorer.ui.links import number, one_of, setting
from explorer.ui.widgets.samples import SampledState
from explorer.ui.widgets.truth import LINKS, MEANS, truth_code

TABS = {"factor": "Bayes factor", "map": "Map"}

_NAMES = list(NaiveBayes([0] * MAX_FEATURES, [0] * MAX_FEATURES, 0).parameters)


@dataclass(frozen=True)
class State(SampledState):
    """The parameter named by `tie` is solved for; its own value only picks the nearest solution."""

    a: tuple[float, ...] = setting((0.75, 0.2, 0.12, 0.17, 0.2, 0.6), MEANS)
    b: tuple[float, ...] = setting((0.33, 0.12, 0.07, 0.77, 0.2, 0.6), MEANS)
    t: float = setting(0.42, number())
    m1: tuple[int, ...] = setting((0, 1, 2), LINKS)
    m2: tuple[int, ...] = setting((2, 3, 4, 5), LINKS)
    tie: str = setting("b4", one_of(["none", *_NAMES]))
    tab: str = setting("factor", one_of(TABS))
    x: str = setting("b4", one_of(_NAMES))
    y: str = setting("a1", one_of(_NAMES))

    @cached_property
    def solved(self) -> Contest | None:
        """The contest at the tie, if one is asked for and exists."""
        entered = Contest(self.entered, self.m1, self.m2)
        return None if self.tie == "none" else entered.tied(self.tie)

    @cached_property
    def contest(self) -> Contest:
        return self.solved or Contest(self.entered, self.m1, self.m2)

    def edited(self, truth: NaiveBayes) -> Self:
        """After an edit of the truth that is shown. Undoing the edit gives this state again."""
        state, shown = self.with_truth(truth), self.contest.truth
        if self.tie not in truth.parameters:
            return state
        if self.tie != "t":
            i = int(self.tie[1:]) - 1
            if shown.a[i] != truth.a[i] == truth.b[i] != shown.b[i]:
                return replace(state, tie="none")  # solving would bring back the link just cut
        if self.solved is None:
            return state
        return self.with_truth(truth.with_parameter(self.tie, self.entered.parameters[self.tie]))

    def tied_by(self, name: str) -> Self:
        """Solve for another parameter, or for "none". The last one keeps its solved value."""
        return replace(self.with_truth(self.contest.truth), tie=name)

    def reconciled(self) -> tuple[Self, list[str]]:
        state, problems = super().reconciled()
        state, more = state.within_n("m1", "m2")
        names = list(state.entered.parameters)
        if state.tie not in ("none", *names):
            more.append(f"Ignored tie={state.tie}: there is no such parameter.")
            state = replace(state, tie="none")
        x = state.x if state.x in names else names[-1]
        y = state.y if state.y in names and state.y != x else next(n for n in names if n != x)
        if (x, y) != (state.x, state.y):
            more.append(f"The map needs two different parameters, so it shows {x} and {y}.")
        return replace(state, x=x, y=y), problems + more

    def python(self) -> str:
        lines = [
            "import explorer as ex\n",
            truth_code(self.contest.truth),
            self.sizes_code(),
            f"models = [{list(self.m1)}, {list(self.m2)}]",
            "factor = ex.bayes_factor(truth, *models, sizes)",
            "e1, e2 = factor.first, factor.second",
            "log_bayes_factor = e1.log_evidence - e2.log_evidence",
            "print(e1.fit, e2.fit, log_bayes_factor)",
        ]
        formulas = ["for links in models:", "    p = ex.penalty(truth, links)"]
        formulas.append("    print(p.case, p.dimension, p.coefficient, p.multiplicity, p.constant)")
        shown = f"factor, size={self.size}"
        if self.samples and self.tab == "factor":
            lines += [
                "samples = [",
                "    [ex.sampled_evidence(truth, sizes, links, seed) for links in models]",
                f"    for seed in {self.seeds}",
                "]",
                "print(*(first.excess - second.excess for first, second in samples), sep='\\n')",
            ]
            shown += ", samples=samples"
        if self.tab == "map":
            shown = f"ex.map_scores(truth, *models, {self.x!r}, {self.y!r}, {self.size})"
        lines += formulas if self.contest.penalties else []
        return "\n".join([*lines, f"ex.plot({shown}).show()"])


PRESETS = {"Exact tie": State(), "As printed": State(tie="none")}
