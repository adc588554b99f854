"""The zero set U₀ of Eqs. 35 and 43, in (s, u), for a model that links every feature.

Its pieces are grids whose edges lie on the walls of the domain (Eq. 23), so no clipping is needed.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.arrays import Floats
from explorer.naive_bayes.model import NaiveBayes, as_written
from explorer.naive_bayes.theory.sheet import Sheet
from explorer.naive_bayes.theory.theorems import theorem_case

_GRID = 19  # points along a sheet's side; it affects only how smooth the picture is


@dataclass(frozen=True)
class Piece:
    """Points of U₀: `s` is a 2-D grid and `u` stacks one such grid for each feature.

    The features in `free` can take other values as well, at every point of the grid.
    """

    name: str
    s: Floats
    u: Floats
    free: tuple[int, ...] = ()

    def parameters(self, x: Floats) -> tuple[Floats, Floats, Floats]:
        """a, b and t, by Eq. 22."""
        means = x[:, None, None]
        return means + (1 - self.s) * self.u, means - (1 + self.s) * self.u, (1 + self.s) / 2


@dataclass(frozen=True)
class Landmark:
    """One of the points C1–C5, whose neighbourhood contributes N^(−λ)·(ln N)^(m−1)."""

    point: Piece
    place: str
    coefficient: Fraction
    multiplicity: int


def strongest(truth: NaiveBayes, among: tuple[int, ...]) -> tuple[int, ...]:
    """The two features with the largest |u|, in their own order. Ties go to the first."""
    strength = np.abs(truth.u).round(12) + (truth.u != 0)
    return tuple(sorted(sorted(among, key=lambda i: -strength[i])[:2]))


def u_range(x: float, s: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest u that Eq. 23 allows."""
    # The room for a and for b. Where a class is empty, the other's mean is x whatever u is.
    lever = np.array([1 - s, 1 + s])
    down, up = (
        np.divide(room, lever, out=np.full_like(lever, np.inf), where=lever > 0)
        for room in (x, 1 - x)
    )
    return -np.minimum(down[0], up[1]), np.minimum(up[0], down[1])


def s_grid(means: Floats, count: int = 21) -> Floats:
    """Values of s from −1 to 1, with those where the walls of these features have corners."""
    return np.unique([*np.linspace(-1, 1, count), *(2 * means - 1), *(1 - 2 * means)])


def zero_set(truth: NaiveBayes, shown: tuple[int, ...]) -> list[Piece]:
    """U₀ in pieces. Of the planes and leaves, only what the `shown` features span is given."""
    if len(truth.links) >= 3:
        pieces = [true_point(truth)]
    elif len(truth.links) == 2:
        d, (t, rest) = Sheet.of(truth.marginal(truth.links)).grid(np.linspace(0, 1, _GRID))
        side = np.sign(truth.a[truth.links[0]] - truth.b[truth.links[0]])  # that of the true point
        pieces = [_piece("sheet", truth.n, side * (t - rest), dict(zip(truth.links, side * d / 2)))]
    else:
        planes = [_plane(truth, shown, s) for s in (-1, 1)]
        return planes + [_leaf(truth, i) for i in shown]
    return [*pieces, Piece("label swap", -pieces[0].s, -pieces[0].u)]


def true_point(truth: NaiveBayes) -> Piece:
    return _piece("true point", truth.n, np.array([[truth.s]]), dict(enumerate(truth.u)))


def landmarks(
    truth: NaiveBayes, pair: tuple[int, ...], n: int, class_prior: float
) -> list[Landmark]:
    """C1–C5 of a type 2 point (Section 5.3, A.4, A.5). The λ count all n features."""
    i, j = pair
    ends = {k: max(u_range(truth.x[k], np.array(1.0)), key=abs) for k in pair}
    plane, leaf = as_written(class_prior) / 2, Fraction(truth.n - 1, 2)
    deepest = theorem_case(n, truth.n, 0, class_prior)
    rows: list[tuple[str, float, dict[int, float | Floats], Fraction, int]] = [
        ("on a leaf", 0.3, {j: 0.7 * max(u_range(truth.x[j], np.array(0.3)), key=abs)}, leaf, 1),
        ("where the leaves cross", -0.4, {}, Fraction(truth.n, 4), 1 + (truth.n == 2)),
        ("on a plane", 1, {k: 0.7 * end for k, end in ends.items()}, plane, 1),
        (
            "where a leaf meets a plane",
            1,
            {i: 0.7 * ends[i]},
            min(plane, leaf),
            1 + (plane == leaf),
        ),
        (
            "where all leaves meet a plane",
            -1,
            {},
            deepest.coefficient - Fraction(n, 2),
            deepest.multiplicity,
        ),
    ]
    return [
        Landmark(_piece(f"C{case}", truth.n, np.array([[s]]), u), place, Fraction(n, 2) + extra, m)
        for case, (place, s, u, extra, m) in enumerate(rows, start=1)
    ]


def _plane(truth: NaiveBayes, shown: tuple[int, ...], s: int) -> Piece:
    ranges = [np.linspace(*u_range(truth.x[i], np.array(float(s))), 9) for i in shown]
    grids = [np.atleast_2d(grid) for grid in np.meshgrid(*ranges)]
    free = tuple(i for i in range(truth.n) if i not in shown)
    name = f"plane s = {'+' if s > 0 else '−'}1"
    return _piece(name, truth.n, np.full(grids[0].shape, float(s)), dict(zip(shown, grids)), free)


def _leaf(truth: NaiveBayes, feature: int) -> Piece:
    s = s_grid(truth.x[[feature]])
    u = np.linspace(*u_range(truth.x[feature], s), 7)
    return _piece(f"leaf of X{feature + 1}", truth.n, np.broadcast_to(s, u.shape), {feature: u})


def _piece(
    name: str, n: int, s: Floats, nonzero: dict[int, Floats | float], free: tuple[int, ...] = ()
) -> Piece:
    u = np.zeros((n, *s.shape))
    for feature, values in nonzero.items():
        u[feature] = values
    return Piece(name, s, u, free)
