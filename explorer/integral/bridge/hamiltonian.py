"""Hamiltonian Monte Carlo on simplices with uniform priors, for many chains at once.

Write each probability as |z|² for a complex z. A uniform simplex is then a uniform sphere, which
has no border, and on which n observations have the same curvature 4n everywhere.

A point is (rows, K, chains). Its last row is a simplex of K shares. The other rows of each column
are cut into simplices at `edges`, and are informed by about `size`·share observations. Their mass
follows that share, so a small column moves as freely as a large one:

    H = −ln density + Σ |v|²/(2·mass) + Σ (freedom/2)·ln mass,    mass = 4·(size·share + c).

Every part of a step keeps volume and their order is symmetric, so Metropolis's rule makes it exact.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from explorer.arrays import Floats, Integers
from explorer.compiled import kernel

# The log density if it is asked for, and its derivatives in the logs of the probabilities.
Density = Callable[[Floats, bool], tuple[Floats, Floats]]

_LEAST_CASES = 20.0  # c. It affects only the speed: a mass that follows a tiny share pins it.


def trajectory(
    density: Density,
    points: Floats,
    edges: Integers,
    size: float,
    step: Floats,
    steps: int,
    rng: Generator,
) -> tuple[Floats, Floats, Floats]:
    """The ends of trajectories with a `step` for each chain, their log densities, and −ΔH."""
    rows, columns, chains = points.shape
    freedom, whole = 2 * (rows - 1) - (len(edges) - 1), np.array([0, columns])
    share_mass = 4 * (size + _LEAST_CASES)
    points = points.copy()
    parts, shares, wide = points[:-1].reshape(rows - 1, -1), points[-1], np.tile(step, columns)

    def masses() -> Floats:
        return 4 * size * shares + 4 * _LEAST_CASES

    def energy(of_parts: Floats, of_shares: Floats) -> Floats:
        own = of_parts.reshape(columns, chains) / masses() + freedom * np.log(masses())
        return (own.sum(axis=0) + of_shares / share_mass) / 2

    inner, of_parts = _launched(parts, edges, masses().ravel(), rng)
    outer, of_shares = _launched(shares, whole, share_mass, rng)
    values, slopes = density(points, True)
    before, half_time = energy(of_parts, of_shares) - values, step / (2 * share_mass)
    for done in range(steps):
        kick = 1.0 if done else 0.5
        _advance(outer, shares, whole, slopes[-1], kick * step, half_time)
        mass = masses()
        pull, time = slopes[:-1].reshape(parts.shape), wide / mass.ravel()
        of_parts = _advance(inner, parts, edges, pull, kick * wide, time).reshape(mass.shape)
        pull = (of_parts / mass - freedom) * (0.5 - 2 * _LEAST_CASES / mass)
        _advance(outer, shares, whole, pull, step, half_time)
        values, slopes = density(points, done == steps - 1)
    of_shares = _advance(outer, shares, whole, slopes[-1], step / 2, 0 * step)
    of_parts = _advance(inner, parts, edges, slopes[:-1].reshape(parts.shape), wide / 2, 0 * wide)
    return points, values, before - energy(of_parts, of_shares) + values


def _launched(
    probabilities: Floats, edges: Integers, mass: Floats | float, rng: Generator
) -> tuple[Floats, Floats]:
    """The state (Re z, Im z, Re v, Im v) with a fresh momentum v along the spheres, and Σ |v|²."""
    state = np.zeros((4, *probabilities.shape))
    np.sqrt(probabilities, out=state[0])
    rng.standard_normal(out=state[2:])
    state[2:] *= np.sqrt(mass)
    still = np.zeros(probabilities.shape[1])
    return state, _advance(state, probabilities, edges, 0 * probabilities, still, still)


@kernel
def _advance(
    state: Floats, probabilities: Floats, edges: Integers, pull: Floats, kick: Floats, time: Floats
) -> Floats:
    """Kick v by the log density's gradient, and turn (z, v) on a great circle. Returns Σ |v|².

    `time` is divided by the mass already. The angle is 2·atan(time·|v|/2), which needs no sine.
    """
    x, y, u, v = state[0], state[1], state[2], state[3]
    lanes = len(kick)
    total, outward, speed, norm = np.zeros(lanes), np.empty(lanes), np.empty(lanes), np.empty(lanes)
    cosine, sine = np.empty(lanes), np.empty(lanes)
    for simplex in range(len(edges) - 1):
        first, last = edges[simplex], edges[simplex + 1]
        for m in range(lanes):
            outward[m] = speed[m] = norm[m] = 0
        for i in range(first, last):
            for m in range(lanes):
                outward[m] += 2 * kick[m] * pull[i, m] + x[i, m] * u[i, m] + y[i, m] * v[i, m]
        for i in range(first, last):
            for m in range(lanes):
                push = 2 * kick[m] * pull[i, m] / probabilities[i, m] - outward[m]
                u[i, m] += push * x[i, m]
                v[i, m] += push * y[i, m]
            for m in range(lanes):
                speed[m] += u[i, m] * u[i, m] + v[i, m] * v[i, m]
        for m in range(lanes):
            inverse = 1 / (1 + speed[m] * time[m] * time[m] / 4)
            cosine[m], sine[m] = 2 * inverse - 1, time[m] * inverse
        for i in range(first, last):
            for place, momentum in ((x, u), (y, v)):
                for m in range(lanes):
                    old = place[i, m]
                    place[i, m] = cosine[m] * old + sine[m] * momentum[i, m]
                    momentum[i, m] = cosine[m] * momentum[i, m] - sine[m] * speed[m] * old
            for m in range(lanes):
                norm[m] += x[i, m] * x[i, m] + y[i, m] * y[i, m]
        for m in range(lanes):
            total[m] += speed[m]
            norm[m] = 1 / norm[m]
        for i in range(first, last):
            for m in range(lanes):
                probabilities[i, m] = (x[i, m] * x[i, m] + y[i, m] * y[i, m]) * norm[m]
    return total
