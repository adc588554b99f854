"""Laplace's approximation of the posterior near its peak, from which the proposal starts."""

from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats
from explorer.naive_bayes.likelihood.full_table import observed_information
from explorer.naive_bayes.likelihood.two_classes import split

# These affect only the speed.
_INSET_CASES = 3  # the centre stays 1/(N + this) or more from the border
_LONGEST_STEP = 3  # in standard deviations along an axis


class Laplace(NamedTuple):
    """M Gaussians in (a, b, t), with independent axes that lie around `centre`.

    `deviations` is (axes, parameters, M). The mean lies `steps` of them away along each axis.
    """

    centre: Floats
    deviations: Floats
    steps: Floats

    @property
    def gaps(self) -> Floats:
        """Each feature's |a − b| at the mean, as (n, M)."""
        a, b, _ = split(self.centre + np.einsum("kpm,km->pm", self.deviations, self.steps))
        return np.abs(a - b)

    @property
    def gap_variances(self) -> Floats:
        by_a, by_b, _ = split(self.deviations.swapaxes(0, 1))
        return np.asarray(((by_a - by_b) ** 2).sum(axis=1))


def laplace(tables: Floats, sizes: Floats, near: Floats) -> Laplace:
    """One for each size, expanded at a point `near` the peak. `tables` has one row, or one each.

    It stays proper at a singular peak, and at one on the border.
    """
    inset = 1 / (sizes + _INSET_CASES)
    for _ in range(2):
        centre = np.clip(near[:, None], inset, 1 - inset)
        gradient, information = (sizes * d for d in observed_information(tables, centre))
        diagonal = np.abs(np.einsum("iim->im", information))
        # A peak on the border has its mass about one standard deviation inside.
        inset = np.maximum(inset, 1 / (np.abs(gradient) + np.sqrt(diagonal) + _INSET_CASES))
    # In units of the room to the border, the uniform prior adds a precision of about 1.
    room = np.sqrt(2 / (1 / centre**2 + 1 / (1 - centre) ** 2))
    curvatures, axes = np.linalg.eigh((information * room * room[:, None]).T)
    deviations = (axes / np.sqrt(np.abs(curvatures) + 1)[:, None]).T * room
    steps = (deviations * (gradient + 1 / centre - 1 / (1 - centre))).sum(axis=1)
    return Laplace(centre, deviations, steps.clip(-_LONGEST_STEP, _LONGEST_STEP))
