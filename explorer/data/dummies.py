"""Finds features that dummy-code one variable. A latent class would only rediscover it."""

import numpy as np

from explorer.data.table import Table
from explorer.text import listed

# Independent features would have been yes together in this many cases, so that never being so
# has a chance of about e⁻¹⁰ or less. Affects which groups are flagged.
_EXPECTED_OVERLAP = 10
_FEWEST_CASES = 20  # for a group of which each case has exactly one


def dummy_warnings(table: Table) -> tuple[str, ...]:
    """A sentence for each group of binary features of which no case has two."""
    yes = np.packbits(table.patterns == 1, axis=0).T.copy()
    cases, warnings = table.answers(1), []
    free = np.flatnonzero(cases * np.equal(table.levels, 2)).tolist()
    while free:
        group, taken = [], np.zeros_like(yes[0])
        for i in free:
            if not (taken & yes[i]).any():
                group.append(i)
                taken |= yes[i]
        free = [i for i in free if i not in group]
        total = cases[group].sum()
        overlap = (total**2 - (cases[group] ** 2).sum()) / 2 / table.size
        if len(group) > 1 and (
            overlap >= _EXPECTED_OVERLAP or total == table.size >= _FEWEST_CASES
        ):
            warnings.append(
                f"No case has more than one of {listed([table.features[i] for i in group], 6)}: "
                "they seem to dummy-code one variable, which fakes classes. Keep at most one."
            )
    return tuple(warnings)
