"""Whether features with these numbers of values can identify so many classes."""

import math
from functools import cache

import numpy as np

_SPARE_PROBES = 20  # beyond the parameters. They only make the rank numerically clear.


@cache
def is_identified(levels: tuple[int, ...], classes: int) -> bool:
    """Whether, at almost every point, no nearby parameters give the same table.

    2⌈log₂ K⌉ + 1 features always suffice (Allman, Matias & Rhodes 2009). With fewer, the table's
    Jacobian must have full rank. Its cells may be many, so random probes v stand for them: the sum
    Σ_x θ_x·∏ v_j(x_j) is Σ_k share_k·∏_j (v_j·profile_kj). Scaling a profile or its share has one
    effect, which takes n·K directions from the Jacobian in all the probabilities.
    """
    if classes == 1 or len(levels) > 2 * math.ceil(math.log2(classes)):
        return True
    rng, free = np.random.default_rng(0), classes * (sum(levels) - len(levels) + 1)
    probes = [rng.standard_normal((free + _SPARE_PROBES, many)) for many in levels]
    factors = [own @ rng.standard_normal((own.shape[1], classes)) for own in probes]
    whole = np.prod(factors, axis=0)
    slopes = [(whole / factor)[..., None] * own[:, None] for factor, own in zip(factors, probes)]
    jacobian = np.concatenate(slopes, axis=2).reshape(len(whole), -1)
    return bool(np.linalg.matrix_rank(jacobian) == free)
