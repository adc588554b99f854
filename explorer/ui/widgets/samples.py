"""The switch from counts N·Y to samples, which Explore and Model selection share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from explorer.figures.glossary import explained
from explorer.integral.record import SIZES
from explorer.naive_bayes.model import NaiveBayes
from explorer.samples.path import SampledEvidence
from explorer.samples.series import paths_so_far
from explorer.ui.links import FLAG, setting, whole
from explorer.ui.runtime.session import compute
from explorer.ui.widgets.bridge import optional
from explorer.ui.widgets.controls import button_html
from explorer.ui.widgets.truth import TruthState

SAMPLES = 8
_MAX_SEED = 10**9


@dataclass(frozen=True)
class SampledState(TruthState):
    """`seed` is that of the first sample. The others count up from it."""

    samples: bool = setting(False, FLAG)
    seed: int = setting(0, whole(0, _MAX_SEED))

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + SAMPLES)

    @property
    def sizes(self) -> tuple[float, ...]:
        return tuple(sorted({*SIZES, self.size}))

    def pressed(self, name: str) -> Self:
        """After a press of the switch, or of the button for other samples."""
        if name == "samples":
            return replace(self, samples=not self.samples)
        return replace(self, seed=self.seeds.stop % _MAX_SEED) if name == "redraw" else self


def sample_switch(state: SampledState) -> str:
    spoken = f"Samples: draw {SAMPLES} from the truth"
    return button_html("samples", "Samples", spoken, pressed=state.samples)


def sample_caption(text: str, arrived: int) -> str:
    """Our own words about the thin lines, or how many there are so far, and a button for others."""
    if arrived < SAMPLES:
        text = f"Drawing [[sample]] {arrived + 1} of {SAMPLES}…"
    redraw = button_html("redraw", "New samples", "New samples")
    return optional(f'<div class="nb-note nb-hint"><p>{explained(text)}</p>{redraw}</div>')


def sampled_paths(
    state: SampledState,
    truth: NaiveBayes,
    models: Sequence[tuple[int, ...]],
    is_moving: bool,
    prior: float = 1.0,
) -> list[list[SampledEvidence]]:
    """For each sample so far, each model's path. None are drawn from a truth that `is_moving`."""
    if not state.samples or is_moving:
        return []
    call = truth, state.sizes, tuple(models), state.seeds, prior
    return compute("samples", paths_so_far, *call, long=True).value or []
