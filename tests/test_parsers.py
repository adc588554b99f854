import subprocess
import sys

import pytest

import explorer as ex
from tests.browser.driver import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on time and memory need Linux")
def test_mangled_input_is_read_or_refused_within_the_caps():
    command = [sys.executable, "-m", "tests.fuzz", "600"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.startswith("600 cases"), run.stderr


def test_an_overflowing_frequency_is_refused_without_a_warning(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("A,B,freq\n0,1,1e999\n1,0,3\n1,1,5\n")
    with pytest.raises(ValueError, match="freq"):
        ex.read_table(path)
