"""The offline page is whole, and its frames are small."""

import base64
import gzip
import json
import re

import numpy as np
import pytest

import explorer as ex
from explorer.figures.elements import chart_element, markup_element
from explorer.figures.player.page import offline_page
from explorer.figures.player.reel import Knob, packed_reel
from explorer.figures.zero_set import Projection, zero_set_chart
from tests import offline

TRUTH = ex.NaiveBayes([0.1, 0.2, 0.5], [0.3, 0.4, 0.5], 0.6)
SHEETS = chart_element("zero-set", zero_set_chart(Projection(TRUTH, (0, 1, 2), (0, 1)), 1.0))


def knob(count):
    return Knob("k", "k", list(map(str, range(count))))


def test_what_frames_share_is_stored_once():
    frames = [[SHEETS, markup_element("text", f"<p>{number}</p>")] for number in range(50)]
    assert len(packed_reel([knob(50)], frames)) < 1.1 * len(packed_reel([], frames[:1]))


def test_a_mesh_keeps_its_triangles_and_five_digits():
    content = gzip.decompress(packed_reel([], [[SHEETS]]))
    _, [[element]] = offline.reel(content)
    meshes = [
        next(trace for trace in figure["data"] if trace["type"] == "mesh3d")
        for figure in (json.loads(SHEETS["figure"]), element["figure"])
    ]
    for name, tolerance in (("i", 0), ("x", 2**-16)):
        given, stored = (mesh[name] for mesh in meshes)
        start, length, width = stored["bdata"]
        planes = np.frombuffer(content.partition(b"\0")[2], np.uint8, length, start)
        found = np.frombuffer(planes.reshape(width, -1).T.tobytes(), given["dtype"])
        expected = np.frombuffer(base64.b64decode(given["bdata"]), given["dtype"])
        assert found == pytest.approx(expected, rel=tolerance, abs=0)


def test_a_missing_frame_is_refused():
    with pytest.raises(ValueError, match="need 6 frames, not 5"):
        packed_reel([knob(2), knob(3)], [[]] * 5)


@pytest.mark.parametrize("entry", ["single.js", "homework.js"])
def test_the_page_holds_every_script_and_name_that_its_scripts_import(entry):
    """The app's scripts change without a thought for the stand-in of relay.js."""
    scripts = json.loads(offline.contents(offline_page("T", "", entry, {}))["scripts"])
    del scripts["plotly.js"]
    assert "charts.js" in scripts and not any("meta.url" in text for text in scripts.values())
    for text in scripts.values():
        for names, source in re.findall(r'import \{(.*?)\} from "(.*?)"', text):
            exported = re.findall(r"export (?:async )?\w+ (\w+)", scripts[source])
            assert set(re.findall(r"\w+", names)) <= set(exported), source
