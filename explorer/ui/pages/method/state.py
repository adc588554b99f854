"""The Method page's state."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from explorer.algebra.blowup import BlowUpStep, steps_from_text, steps_to_text
from explorer.algebra.diagram import MAX_DRAWN_VARIABLES
from explorer.algebra.integrands import FIGURES, MAX_FIGURE_SIZE
from explorer.algebra.polynomials.names import MAX_NAME_LENGTH
from explorer.algebra.polynomials.parser import MAX_LENGTH, MAX_VARIABLES
from explorer.algebra.presets import EQUATION_7, EQUATION_7_STAGES
from explorer.algebra.problem import WeightPairs, weights_from_text, weights_to_text
from explorer.figures.slopes import VIEWS
from explorer.naive_bayes.principal_part import POINTS, points_of_zero_set
from explorer.naive_bayes.symbolic import MAPS
from explorer.ui.links import Codec, free_text, list_of, number, one_of, setting, whole
from explorer.ui.widgets.truth import TruthState, truth_code

TABS = {
    "laplace": "Laplace",
    "polynomial": "Any polynomial",
    "newton": "Newton diagram",
    "walk": "Blow-up, step by step",
    "blowup": "Your blow-up",
    "coordinates": "Coordinates",
    "principal": "Principal part",
    "guesses": "Three guesses",
}
PARTS = {"map": "Map", "inverse": "Inverse", "jacobian": "Jacobian"}

# Text beyond the parser's limit is kept, so that the user can shorten it.
MAX_TYPED = 3 * MAX_LENGTH

_NAME = free_text(MAX_NAME_LENGTH)
_SAMPLER = [
    "estimates = ex.estimate_slopes(target)",
    "last = estimates[-1]",
    "print(last.size, last.slope, last.slope_error)",
]


@dataclass(frozen=True)
class State(TruthState):
    """`chart` is the path of the chart in view, and `centre` the variables to blow up there.

    None leaves the choice to the page. Whether names fit f is found when a worker parses it.
    """

    tab: str = setting("laplace", one_of(TABS))
    figure: str = setting("2", one_of(FIGURES))
    size: float = setting(100.0, number(1, MAX_FIGURE_SIZE))
    view: str = setting("slope", one_of(VIEWS))
    f: str = setting(EQUATION_7.text, free_text(MAX_TYPED))
    weights: tuple[tuple[str, Fraction], ...] = setting(
        (), Codec(weights_from_text, weights_to_text)
    )
    stage: int = setting(1, whole(1, len(EQUATION_7_STAGES)))
    blowups: tuple[BlowUpStep, ...] = setting((), Codec(steps_from_text, steps_to_text))
    chart: tuple[str, ...] | None = setting(None, list_of(_NAME, 0, 99, "-"))
    centre: tuple[str, ...] | None = setting(None, list_of(_NAME, 0, MAX_VARIABLES, "."))
    map: str = setting("T1", one_of(MAPS))
    part: str = setting("map", one_of(PARTS))
    point: str = setting("own", one_of(POINTS))

    @property
    def tree(self) -> tuple[str, WeightPairs, tuple[BlowUpStep, ...]]:
        """The polynomial, weights and steps of the open blow-up tab."""
        if self.tab == "walk":
            return EQUATION_7.text, (), EQUATION_7_STAGES[self.stage - 1]
        return self.f, self.weights, self.blowups

    def with_polynomial(self, f: str) -> Self:
        """Another polynomial starts a new tree of charts."""
        return self if f == self.f else replace(self, f=f, blowups=(), chart=None, centre=None)

    def reconciled(self) -> tuple[Self, list[str]]:
        state, problems = super().reconciled()
        truth = state.entered
        if state.point != "own" and (
            truth.empty_cell() or state.point not in points_of_zero_set(truth)
        ):
            problems.append(f"Ignored point={state.point} in the link: U₀ has no such point.")
            state = replace(state, point="own")
        return state, problems

    def python(self) -> str:
        code = "\n".join(self._code())
        fractions = "from fractions import Fraction\n\n" * ("Fraction(" in code)
        return f"{fractions}import explorer as ex\n\n{code}"

    def _code(self) -> list[str]:
        f, weights, steps = self.tree
        problem, truth = f"f, weights = {f!r}, {dict(weights)!r}", truth_code(self.entered)
        match self.tab:
            case "laplace":
                return [
                    f"target = ex.FIGURES[{self.figure!r}]",
                    "r = ex.rlct(target.near_minimum)",
                    "print(r.coefficient, r.multiplicity, r.exact)",
                    *_SAMPLER,
                    f"ex.plot(target, size={self.size}).show()",
                    f"ex.plot(estimates, target, view={self.view!r}, size={self.size}).show()",
                ]
            case "polynomial":
                return [
                    problem,
                    "r = ex.rlct(f, weights)",
                    "print(r.coefficient, r.multiplicity, r.exact)",
                    "target = ex.PolynomialTarget(f, weights)",
                    *_SAMPLER,
                    f"ex.plot(estimates, target, view={self.view!r}).show()",
                ]
            case "newton":
                return [
                    problem,
                    "d = ex.newton_diagram(f, weights)",
                    "print(d.distance, d.codimension, ex.rlct(f, weights).newton_applies)",
                    f"if len(d.variables) <= {MAX_DRAWN_VARIABLES}:",
                    "    ex.plot(d).show()",
                ]
            case "walk" | "blowup":
                return [
                    problem,
                    f"tree = ex.blow_up(f, {[tuple(step) for step in steps]!r}, weights)",
                    "for chart in tree.leaves:",
                    "    print(chart.path, chart.status, *chart.poles.values())",
                    "ex.plot(tree).show()",
                ]
            case "coordinates":
                return [
                    truth,
                    f"t = ex.{self.map.lower()}(truth)",
                    "print(t.rank, t.determinant)",
                    "print(t.outputs, t.recovered, t.jacobian, t.formulas.forward, sep='\\n')",
                    "ex.plot(t).show()",
                ]
            case "principal":
                return [
                    truth,
                    f"p = ex.principal_part(ex.points_of_zero_set(truth)[{self.point!r}])",
                    "print(p.coefficient, p.multiplicity, p.expression)",
                    "ex.plot(p).show()",
                ]
        return [
            truth,
            "found = ex.tempting_guesses(truth)",
            "print(found.theorem.coefficient, *(g.coefficient for g in found.guesses))",
            "ex.plot(found).show()",
        ]
