import subprocess
import sys

import numpy as np
import pytest

from explorer.compiled import exp, log, quick_exp, quick_log
from explorer.paths import ASSETS


def test_the_logarithm_is_right_to_rounding_also_next_to_one():
    rng = np.random.default_rng(0)
    values = np.concatenate([np.exp(rng.uniform(-700, 700, 500)), 1 + rng.normal(0, 1e-9, 500)])
    assert [log(x) for x in values] == pytest.approx(np.log(values), rel=1e-15, abs=0)
    assert log(1.0) == 0
    assert -710 < log(0.0) < -708


def test_the_exponential_is_right_to_rounding_and_stays_finite():
    values = np.random.default_rng(0).uniform(-1, 1, 1000) * np.geomspace(1e-9, 700, 1000)
    assert [exp(x) for x in values] == pytest.approx(np.exp(values), rel=1e-13, abs=0)
    assert 0 < exp(-np.inf) < 1e-300 < 1e300 < exp(np.inf) < np.inf


def test_the_quick_ones_have_the_digits_that_they_promise():
    values = np.linspace(-30, 30, 2001)
    assert [quick_exp(x) for x in values] == pytest.approx(np.exp(values), rel=1e-8, abs=0)
    assert [quick_log(x) for x in np.exp(values)] == pytest.approx(values, abs=1e-10)
    near = np.linspace(0.9, 1.1, 201)
    assert [quick_log(x) for x in near] == pytest.approx(np.log(near), rel=1e-15, abs=0)


def test_a_stored_kernel_follows_an_edit_in_a_file_that_it_imports(tmp_path):
    start = "from explorer.compiled import kernel\n"
    caller = "from inner import value\n@kernel\ndef twice():\n    return 2 * value()\n"
    (tmp_path / "outer.py").write_text(start + caller)
    script = f"import sys; sys.path += [{str(tmp_path)!r}]; import outer; print(outer.twice())"
    for value in (1, 20):
        (tmp_path / "inner.py").write_text(f"{start}@kernel\ndef value():\n    return {value}\n")
        printed = subprocess.check_output([sys.executable, "-c", script], cwd=ASSETS.parent)
        assert int(printed) == 2 * value


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_process_can_load_a_kernel():
    script = (
        "import multiprocessing; from explorer.compiled import log\n"
        "def own(x): return log(x)\n"
        "print(multiprocessing.get_context('fork').Pool(1).apply(own, [1.0]))"
    )
    assert float(subprocess.check_output([sys.executable, "-c", script], cwd=ASSETS.parent)) == 0
