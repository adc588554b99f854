"""The charts of the Method page, and of the sampler that checks a λ."""

from collections.abc import Sequence

from explorer.algebra.blowup import BlowUp
from explorer.algebra.coefficient import LearningCoefficient, rlct
from explorer.algebra.diagram import MAX_DRAWN_VARIABLES, NewtonDiagram, newton_diagram
from explorer.algebra.integrands import MAX_FIGURE_SIZE, Integrand
from explorer.figures.chart import Chart
from explorer.figures.given import integrand_given
from explorer.figures.method.blowup import poles_chart
from explorer.figures.method.guesses import guesses_chart
from explorer.figures.method.jacobian import jacobian_chart
from explorer.figures.method.level_sets import level_set_chart
from explorer.figures.method.newton import newton_chart
from explorer.figures.slopes import VIEWS, Prediction, slope_chart
from explorer.figures.zero_set import Projection, zero_set_chart
from explorer.naive_bayes.guesses import Guesses
from explorer.naive_bayes.principal_part import PrincipalPart
from explorer.naive_bayes.symbolic import Transformation, first_features
from explorer.plotting.registry import chart_of, checked_size, checked_view
from explorer.tempering.polynomial_target import PolynomialTarget
from explorer.tempering.sampler import Estimate, TemperingRun
from explorer.tempering.tree_target import TreeTarget
from explorer.trees.penalty import tree_penalty


@chart_of.register
def _(integrand: Integrand, size: float = 100) -> Chart:
    return level_set_chart(integrand, checked_size(size, MAX_FIGURE_SIZE))


@chart_of.register(Estimate)
def _(
    estimates: Sequence[Estimate],
    target: object = None,
    view: str = "slope",
    size: float | None = None,
) -> Chart:
    run = TemperingRun(1, tuple(own.size for own in estimates), tuple(estimates))
    return _slopes(run, target, view, size)


@chart_of.register
def _slopes(
    run: TemperingRun, target: object = None, view: str = "slope", size: float | None = None
) -> Chart:
    chosen = None if size is None else checked_size(size)
    return slope_chart(run, _prediction(target), checked_view(view, VIEWS), chosen)


def _prediction(target: object) -> Prediction | None:
    match target:
        case None:
            return None
        case Integrand():
            return Prediction.of_polynomial(rlct(target.near_minimum), integrand_given(target))
        case PolynomialTarget():
            weights = dict(zip(target.f.variables, target.powers.tolist()))
            return Prediction.of_polynomial(rlct(target.f, weights))
        case TreeTarget():
            return Prediction.of_tree(tree_penalty(target.tree))
    raise ValueError(f"target must be what was sampled, not a {type(target).__name__}.")


@chart_of.register
def _diagram(diagram: NewtonDiagram) -> Chart:
    if (count := len(diagram.variables)) > MAX_DRAWN_VARIABLES:
        raise ValueError(
            f"A Newton diagram is drawn in up to {MAX_DRAWN_VARIABLES} variables, not {count}."
        )
    return newton_chart(diagram)


@chart_of.register
def _(found: LearningCoefficient) -> Chart:
    return _diagram(newton_diagram(found.polynomial, dict(zip(found.variables, found.weights))))


@chart_of.register
def _(tree: BlowUp) -> Chart:
    return poles_chart(tree)


@chart_of.register
def _(found: Transformation) -> Chart:
    return jacobian_chart(first_features(found))


@chart_of.register
def _(part: PrincipalPart) -> Chart:
    return zero_set_chart(Projection.of(part.model), point_name="Chosen point")


@chart_of.register
def _(found: Guesses) -> Chart:
    return guesses_chart(found)
