"""The curve's kernels at n = 10 against what this core can do: python -m benchmarks.kernels

A kernel's floor is the longer of two times: its multiplications at the rate of a large matrix
product, and its divisions at the rate of a loop that only divides.
"""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from explorer.compiled import kernel
from explorer.integral.proposal.gaussian import Gaussians, sample
from explorer.integral.proposal.triangular import factorise
from explorer.naive_bayes.likelihood.full_table import divergences, membership_moments

N, LANES = 10, 256
CELLS, VALUES = 2**N, 2 * N - 2


def nanoseconds(call, repeats=200):
    call()
    times = []
    for _ in range(5):
        start = time.process_time()
        for _ in range(repeats):
            call()
        times.append(time.process_time() - start)
    return 1e9 * min(times) / repeats


@kernel
def divide(values):
    for _ in range(100):
        for m in range(len(values)):
            values[m] = 1 / values[m]


@threadpool_limits.wrap(limits=1)
def main():
    rng = np.random.default_rng(0)
    matrix, row = rng.random((512, 512)), rng.random(1024) + 1
    product = nanoseconds(lambda: matrix @ matrix, 10) / 512**3
    division = nanoseconds(lambda: divide(row)) / (100 * len(row))
    print(f"A multiplication takes {product:.3f} ns, and a division {division:.3f} ns.\n")

    table, points = rng.dirichlet(np.ones(CELLS)), rng.random((2 * N + 1, LANES))
    identity = np.outer(np.eye(VALUES)[np.tril_indices(VALUES)], np.ones(LANES))
    half, uniforms = np.full((VALUES, LANES), 0.5), rng.random((4, VALUES, LANES))
    gaussians, pivots = Gaussians(half, 10 * identity, 0 * half, half), np.ones((N + 3, LANES))
    # Each with its multiplications and divisions for one point, counted from the source.
    kernels = {
        "A draw's likelihood": (lambda: divergences(table, points), 12 * CELLS, CELLS),
        "A Newton step's moments": (lambda: membership_moments(table, points), 10 * CELLS, CELLS),
        "Its Cholesky factor": (lambda: factorise(identity, VALUES), VALUES**3 / 6, VALUES**2 / 2),
        "Four draws": (
            lambda: sample(gaussians, pivots, uniforms.copy(), 4),
            4 * VALUES * (VALUES + 36),
            4 * VALUES * 6,
        ),
    }
    print("| Kernel | ns a point | Floor | Share of the peak |\n" + "|---" * 4 + "|")
    for name, (call, products, divisions) in kernels.items():
        taken, floor = nanoseconds(call) / LANES, max(products * product, divisions * division)
        print(f"| {name} | {taken:.0f} | {floor:.0f} | {floor / taken:.0%} |")


if __name__ == "__main__":
    main()
