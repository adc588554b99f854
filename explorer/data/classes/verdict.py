"""What the evidence rules out among the numbers of classes, and what it leaves open.

A class too many can lie empty, at a cost of only ½ ln N. So the evidence can rule out too few
classes, but hardly too many.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import softmax

from explorer.data.evidence.estimate import DataEvidence

Strength = Literal["none", "weak", "positive", "strong", "very strong"]

# The odds from which each word holds (Kass & Raftery 1995). Strong evidence rules a model out.
STRENGTHS: dict[Strength, int] = {"weak": 1, "positive": 3, "strong": 20, "very strong": 150}


@dataclass(frozen=True)
class Verdict:
    """The tuples of floats run over K = 1, 2, …, and the others list numbers of classes.

    `log_odds` is ln I of the best less that of each K, and `bic_log_odds` is the same by BIC. The
    `probabilities` take every K that was tried to be equally likely beforehand.
    """

    log_odds: tuple[float, ...]
    log_odds_errors: tuple[float, ...]
    bic_log_odds: tuple[float, ...]
    converged: bool

    @classmethod
    def of(cls, evidences: Sequence[DataEvidence], bics: Sequence[float]) -> "Verdict":
        """`bics` are on the scale of −2 ln L."""
        best = max(evidences, key=lambda own: own.log_evidence)
        return cls(
            tuple(best.log_evidence - own.log_evidence for own in evidences),
            tuple(
                0.0 if own is best else math.hypot(best.standard_error, own.standard_error)
                for own in evidences
            ),
            tuple((own - min(bics)) / 2 for own in bics),
            all(own.converged for own in evidences),
        )

    @property
    def best(self) -> int:
        return self.log_odds.index(0) + 1

    @property
    def bic_best(self) -> int:
        return self.bic_log_odds.index(0) + 1

    @property
    def strengths(self) -> tuple[Strength, ...]:
        """Of the evidence against each K."""
        return tuple(map(strength, self.log_odds))

    @property
    def probabilities(self) -> tuple[float, ...]:
        return tuple(softmax(np.negative(self.log_odds)).tolist())

    @property
    def left_open(self) -> tuple[int, ...]:
        ruled_out = math.log(STRENGTHS["strong"])
        return tuple(k for k, odds in enumerate(self.log_odds, 1) if odds < ruled_out)

    @property
    def at_least(self) -> int:
        return self.left_open[0]

    @property
    def too_few(self) -> tuple[int, ...]:
        return tuple(k for k in range(1, self.best) if k not in self.left_open)

    @property
    def too_many(self) -> tuple[int, ...]:
        return tuple(k for k in range(self.best, len(self.log_odds) + 1) if k not in self.left_open)

    @property
    def overconfident(self) -> tuple[int, ...]:
        """Those left open, against which BIC claims very strong evidence."""
        return tuple(
            k for k in self.left_open if strength(self.bic_log_odds[k - 1]) == "very strong"
        )

    @property
    def reaches_limit(self) -> bool:
        """Whether the most classes that were tried are left open, so that more may be too."""
        return len(self.log_odds) in self.left_open


def strength(log_odds: float) -> Strength:
    reached = [word for word, odds in STRENGTHS.items() if log_odds >= math.log(odds)]
    return reached[-1] if log_odds > 0 else "none"
