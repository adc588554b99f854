"""Random truths of every kind that the sampler must cope with. The benchmarks use them too."""

import numpy as np
from hypothesis import strategies as st

from explorer import NaiveBayes

KINDS = (
    "regular",
    "type 1",
    "type 2",
    "near type 1",
    "near type 2",
    "small class",
    "rare features",
    "some rare",
    "border",
    "empty cells",
    "equal links",
)


def random_truth(rng, kind, n):
    a, b = rng.uniform(0.03, 0.97, (2, n))
    t, some = rng.uniform(0.1, 0.9), rng.random((2, n)) < 0.5
    rare = 10 ** rng.uniform(-4, -1, (2, n))
    match kind:
        case "type 1":
            a[2:] = b[2:]
        case "type 2":
            a = b
        case "near type 1":
            a[2:] = b[2:] + 10 ** rng.uniform(-4, -2)
        case "near type 2":
            a = b + rng.choice([-1, 1], n) * 10 ** rng.uniform(-4, -1.6)
        case "small class":
            t = 10 ** rng.uniform(-5, -1.5)
        case "rare features":
            a, b = np.where(some[0], rare, 1 - rare)
        case "some rare":
            a, b = np.where(some[0], rare, [a, b])
        case "border":
            a = np.where(some[0], a.round(), a)
        case "empty cells":
            a, b = np.where(some, np.round([a, b]), [a, b])
        case "equal links":
            a = np.full(n, rng.uniform(0.6, 0.99))
            b, t = 1 - a, 0.5
    return NaiveBayes(a, b, t)


@st.composite
def truths(draw, fewest=1, most=5, extremes=False):
    """Hundredths, with many a_i = b_i. With `extremes`, also 0, 1 and values next to them."""
    value = st.integers(1, 99).map(lambda k: k / 100)
    if extremes:
        value |= st.sampled_from([0.0, 1.0, 1e-300, 1e-9, 1 - 1e-16])
    a = draw(st.lists(value, min_size=fewest, max_size=most))
    return NaiveBayes(a, [draw(st.just(mean) | value) for mean in a], draw(value))
