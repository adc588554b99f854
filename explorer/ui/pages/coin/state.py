"""The Coin page's state."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from explorer.arrays import Floats
from explorer.coin.evidence import Tosses, hidden_class, one_coin, two_coins
from explorer.figures.coin import VIEWS
from explorer.integral.record import MAX_SIZE, Evidence
from explorer.ui.links import FLAG, LinkedState, number, one_of, setting, whole


class Model(NamedTuple):
    """`density` is the prior of θ, as the exported code writes it."""

    dimension: int
    evidence: Callable[[float, Floats], Evidence]
    density: str


MODELS = {
    "peak": Model(1, one_coin, "1"),
    "ridge": Model(2, two_coins, "-log(x)"),
    "class": Model(3, hidden_class, "log(abs(1 - 2 * x)) ** 2 / 2"),
}

# The first tab's tosses. The others keep its share of heads at every N.
FIRST_TOSSES = Tosses(heads=4, count=10)
SHARE = FIRST_TOSSES.best_bias
# Just inside `class_shares(SHARE)`.
LOWEST_T, HIGHEST_T = 0.18, 0.82

_FAIR = """from math import comb

import explorer as ex

heads, count = {heads}, {count}
fair, any_bias = comb(count, heads) / 2**count, 1 / (count + 1)
print(fair, any_bias, fair / any_bias)
ex.plot(ex.Tosses(heads, count)).show()"""

_AREA = """from mpmath import exp, log, mp, mpf, quad

import explorer as ex

with mp.workdps(25):
    N, y = mpf({size}), mpf("{share}")
    prior = lambda x: {density}  # of x, the chance of heads
    loss = lambda x: N * (y * log(y / x) + (1 - y) * log((1 - y) / (1 - x)))
    near = [y + k / N**0.5 for k in (-6, 0, 6)]
    breaks = sorted(x for x in [0, 0.5, 1, *near] if 0 <= x <= 1)
    area = quad(lambda x: exp(-loss(x)) * prior(x), breaks)
    print(area, quad(lambda x: loss(x) * exp(-loss(x)) * prior(x), breaks) / area)
ex.plot(ex.{tosses}, view={view!r}, {place}).show()"""


@dataclass(frozen=True)
class State(LinkedState):
    tab: str = setting("fair", one_of(VIEWS))
    heads: int = setting(FIRST_TOSSES.heads, whole(0, FIRST_TOSSES.count))
    size: float = setting(float(FIRST_TOSSES.count), number(1, MAX_SIZE))
    t: float = setting(0.5, number(LOWEST_T, HIGHEST_T))
    revealed: bool = setting(True, FLAG)

    @property
    def tosses(self) -> Tosses:
        return Tosses(self.heads, FIRST_TOSSES.count)

    def python(self) -> str:
        """These models are small enough to be written out, so the API only draws them."""
        if self.tab == "fair":
            return _FAIR.format(heads=self.heads, count=FIRST_TOSSES.count)
        place = f"t={self.t}" if self.tab == "class" else f"size={self.size}"
        picture = {"tosses": FIRST_TOSSES, "view": self.tab, "place": place}
        return _AREA.format(
            size=self.size, share=SHARE, density=MODELS[self.tab].density, **picture
        )
