"""The Explore page's state and presets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from explorer.figures.explore.evidence import VIEWS
from explorer.figures.explore.pins import MAX_PINS, Pin
from explorer.integral import curve
from explorer.naive_bayes.approach import DECADES, Path
from explorer.naive_bayes.model import MAX_FEATURES, NaiveBayes
from explorer.naive_bayes.relocation import look_alike
from explorer.naive_bayes.theory.penalty import Penalty, penalty
from explorer.naive_bayes.zero_set import strongest
from explorer.samples import estimators
from explorer.ui.links import FLAG, features, number, one_of, setting
from explorer.ui.pages.explore.codecs import PINS, PRIOR, TRUTH
from explorer.ui.widgets.samples import SampledState
from explorer.ui.widgets.truth import LINKS, TruthState, truth_code

TABS = {"overview": "Overview", "approach": "Approach", "map": "Map", "estimators": "Estimators"}
_PRECISE_LINKS = 4  # with more, the estimators have only the precision of a curve

PRESETS = {
    "Regular": NaiveBayes([0.2, 0.3, 0.25], [0.8, 0.7, 0.9], 0.6),
    "Figure 6a: type 1": TruthState().entered,
    "Figure 6b: almost type 2": NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.005),
    "Figure 5: type 2": NaiveBayes([0.2, 0.3, 0.5], [0.2, 0.3, 0.5], 0.5),
    "n = 2: a ln ln N term": NaiveBayes([0.2, 0.3], [0.2, 0.3], 0.5),
}


@dataclass(frozen=True)
class State(SampledState):
    """(a, b, t) is where the approach starts, and `left` is the share of its way still to go.

    After a move within U₀, `origin` is the truth that it started from. A pin keeps its place,
    and so its colour, when another is removed: that leaves a None.
    """

    links: tuple[int, ...] | None = setting(None, LINKS)
    prior: float = setting(1.0, PRIOR)
    pair: tuple[int, ...] | None = setting(None, features(2, 2, MAX_FEATURES))
    view: str = setting("excess", one_of(VIEWS))
    tab: str = setting("overview", one_of(TABS))
    target: str = setting("type1", one_of(DECADES))
    left: float = setting(1.0, number())
    table: bool = setting(False, FLAG)
    domain: bool = setting(True, FLAG)
    cloud: bool = setting(False, FLAG)
    front: str | None = setting(None, one_of(("left", "right")))
    origin: NaiveBayes | None = setting(None, TRUTH)
    pins: tuple[Pin | None, ...] = setting((), PINS)

    @property
    def fitted(self) -> tuple[int, ...]:
        return tuple(range(len(self.a))) if self.links is None else self.links

    @property
    def path(self) -> Path:
        return Path(self.entered, self.fitted, self.target)

    @cached_property
    def truth(self) -> NaiveBayes:
        return self.path.at(self.left)

    @property
    def source(self) -> NaiveBayes:
        """What is integrated. All points of U₀ have one integral, so a move needs no new one."""
        return self.origin if self.origin and self.left == 1 else self.truth

    @property
    def current(self) -> Pin:
        return Pin(self.source, self.fitted, self.prior)

    @property
    def pinned(self) -> dict[int, Pin]:
        return {place: pin for place, pin in enumerate(self.pins) if pin}

    @property
    def tempered_sizes(self) -> tuple[float, ...]:
        return tuple(size for size in self.sizes if size >= estimators.LEAST_SIZE)

    @property
    def tempered_tolerance(self) -> float:
        return estimators.TOLERANCE if len(self.fitted) <= _PRECISE_LINKS else curve.TOLERANCE

    @cached_property
    def penalty(self) -> Penalty | None:
        """None where assumption A2 fails."""
        return None if self.truth.empty_cell() else penalty(self.truth, self.links, self.prior)

    @property
    def shown(self) -> tuple[int, ...]:
        """The features on the zero set's axes. An approach or a move keeps those of its start."""
        return self.pair or strongest(self.origin or self.entered, self.fitted)

    @property
    def in_front(self) -> str:
        """The chart that a phone shows. Unless chosen, the one that the settings are about."""
        is_changed = self.pins or self.samples or self.view != "excess"
        is_about_curve = self.tab == "estimators" or (self.tab == "overview" and is_changed)
        return self.front or ("right" if is_about_curve else "left")

    def with_truth(self, truth: NaiveBayes) -> Self:
        """Start afresh from this truth. A feature that it adds is linked."""
        added = tuple(range(len(self.a), truth.n))
        links = None if self.links is None else self.links + added
        return replace(super().with_truth(truth), left=1.0, links=links, origin=None)

    def moved_to(self, truth: NaiveBayes) -> Self:
        """With another point of U₀ as the truth, on the same axes."""
        moved = replace(
            self.with_truth(truth), origin=self.source if truth != self.source else None
        )
        return moved if moved.shown == self.shown else replace(moved, pair=self.shown)

    def with_pin_toggled(self, pin: Pin) -> Self:
        if pin in self.pins:
            return self._with_pins({k: other for k, other in self.pinned.items() if other != pin})
        free = [place for place in range(MAX_PINS) if place not in self.pinned]
        return self._with_pins(self.pinned | dict.fromkeys(free[:1], pin))

    def _with_pins(self, pinned: dict[int, Pin]) -> Self:
        return replace(self, pins=tuple(map(pinned.get, range(max(pinned, default=-1) + 1))))

    def opened(self, pin: Pin) -> Self:
        return replace(self.with_truth(pin.truth), links=pin.links, prior=pin.prior)

    def reconciled(self) -> tuple[Self, list[str]]:
        state, problems = super().reconciled()
        state, more = state.within_n("links")
        if state.pair and not {*state.pair} <= {*state.fitted}:
            more.append("Ignored pair in the link: both features must be linked.")
            state = replace(state, pair=None)
        if state.origin and not look_alike(state.origin, state.entered, state.fitted):
            more.append("Ignored origin in the link: it must give the same table Y as a, b and t.")
            state = replace(state, origin=None)
        firsts = {state.pins.index(pin): pin for pin in state.pinned.values()}
        if len(firsts) < len(state.pinned):
            more.append("Ignored a pin that the link gives twice.")
        state = state._with_pins(firsts)
        if len(state.fitted) == len(state.a):
            state = replace(state, links=None)
        return state, problems + more

    def python(self) -> str:
        model = (
            f"links={None if self.links is None else list(self.links)}, class_prior={self.prior}"
        )
        formula = [
            f"p = ex.penalty(truth, {model})",
            "print(p.case, p.coefficient, p.multiplicity, p.constant)",
        ]
        is_moved = self.source != self.truth
        origin = f"origin = {_model_code(self.source)}  # another point of U₀: the same table Y"
        pinned = [
            f"    ex.evidence({_model_code(pin.truth)}, links={list(pin.links)}, "
            f"class_prior={pin.prior}),"
            for pin in self.pinned.values()
        ]
        comparison = [
            "pinned = [",
            *pinned,
            "]",
            "print(*(pin.excess for pin in pinned), sep='\\n')",
        ]
        source = "origin" if is_moved else "truth"
        options = f"view={self.view!r}, size={self.size}" + ", pinned=pinned" * bool(pinned)
        paths = [
            f"seeds = {self.seeds}",
            f"paths = [ex.sampled_evidence({source}, sizes, {model}, seed=k) for k in seeds]",
            "print(*(path.excess for path in paths), sep='\\n')",
        ]
        charts = [
            f"e = ex.evidence({source}, sizes, {model})",
            "print(e.excess, e.standard_error, e.effective_penalty, sep='\\n')",
            *(comparison if pinned else []),
            *(paths if self.samples else []),
            *self._left_chart_code(model),
            f"ex.plot(e, {options}{', samples=paths' * self.samples}).show()",
        ]
        return "\n".join(
            [
                "import explorer as ex\n",
                truth_code(self.truth),
                *([origin] if is_moved else []),
                *(formula if self.penalty else []),
                self.sizes_code(),
                *(self._estimators_code(source, model) if self.tab == "estimators" else charts),
            ]
        )

    def _estimators_code(self, source: str, model: str) -> list[str]:
        call = f"ex.estimators({source}, sizes, {model}"
        samples = [
            "samples = [",
            f"    {call}, seed=k, tolerance={curve.TOLERANCE}, sampled=True)",
            f"    for k in {self.seeds}",
            "]",
        ]
        options = f"size={self.size}" + ", samples=samples" * self.samples
        return [
            f"sizes = [size for size in sizes if size >= {estimators.LEAST_SIZE}]",
            f"e = {call}, tolerance={self.tempered_tolerance})",
            "print(e.free_energy, e.wbic, e.estimate, e.effective_penalty, sep='\\n')",
            *(samples if self.samples else []),
            *(f"ex.plot(e, view={view!r}, {options}).show()" for view in ("wbic", "estimate")),
        ]

    def _left_chart_code(self, model: str) -> list[str]:
        if self.tab == "map":
            return [
                f"start = {_model_code(self.entered)}",
                f"way = ex.map_penalty(start, {self.target!r}, {model})",
                f"ex.plot(way, size={self.size}, left={self.left}).show()",
            ] * self.path.leads_somewhere
        if not self.fitted:
            return []
        lines, options = [], ["truth"]
        if self.cloud or self.tab == "approach":
            options.append(f"size={self.size}")
        if self.tab == "approach" and self.path.leads_somewhere and self.left:
            lines.append(f"target = {_model_code(self.path.at(0))}")
            options.append("target=target")
        options += [model] * (self.links is not None or self.prior != 1)
        options += [f"pair={list(self.shown)}"] * (self.shown != strongest(self.truth, self.fitted))
        options += ["domain=False"] * (not self.domain)
        return [*lines, f"ex.plot({', '.join(options)}).show()"]


def _model_code(truth: NaiveBayes) -> str:
    return truth_code(truth).removeprefix("truth = ")
