"""Pictures that stand alone, and the GIF's encoding."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageSequence

import explorer as ex
from explorer.figures.coin import coin_chart
from explorer.figures.export.film import PIXELS
from explorer.figures.export.gif import MAX_FRAMES, looping_gif
from explorer.figures.export.picture import FORMATS, SMALL, picture, plain_text, wrapped
from explorer.figures.given import polynomial_given
from explorer.figures.tables import tag


def png(pixels):
    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def test_the_sizes_are_those_that_the_manual_gives():
    slide, paper = FORMATS.values()
    assert (round(slide.points), slide.width / slide.height) == (18, 16 / 9)
    assert (round(paper.points), round(paper.pixels / paper.inches)) == (8, 300)


def test_wrapping_loses_no_word_and_parts_no_equation():
    text = " ".join(f"x{k} = {k}," for k in range(80))
    lines = wrapped(text, SMALL, 300)
    assert " ".join(lines) == text and len(lines) > 8
    assert all(line.startswith("x") and line.endswith(",") for line in lines)
    assert "".join(pieces := wrapped("x" * 300, SMALL, 300)) == "x" * 300 and len(pieces) > 5


def test_a_picture_grows_rather_than_lose_its_chart():
    chart = coin_chart("fair", ex.Tosses(4, 10), 10, 0.5)
    wordy = replace(chart, given=[f"Sentence number {k}." for k in range(100)])
    short, long = (picture(own, 688, 387)["layout"] for own in (chart, wordy))
    assert short["height"] == 387 < long["height"]
    assert long["height"] - long["margin"]["t"] > 240


def test_formulas_and_verdicts_read_as_plain_text():
    found = ex.rlct("x1^2*y^12 + 3*(x1-y)^2", {"y": 0.5})
    assert polynomial_given(found.polynomial, found.weights) == (
        "f = x₁²·y¹² + 3·x₁² − 6·x₁·y + 3·y², with the prior weight |y|^(1/2)."
    )
    assert plain_text(f"<p><b>1 &lt; 2</b><br>so {tag('exact')}</p>") == "1 < 2 so (exact)"


def test_a_gif_loops_and_keeps_its_background_and_its_thinnest_line():
    frames = np.full((3, PIXELS[1], PIXELS[0], 3), 255, dtype=np.uint8)
    frames[:, :100, :256] = np.stack(np.broadcast_arrays(*np.ogrid[:100, :256], 200), axis=-1)
    for k, frame in enumerate(frames):
        frame[300:320, 100 * k] = 221, 90, 28
    gif = Image.open(BytesIO(looping_gif(b"".join(map(png, frames)))))
    assert gif.info["loop"] == 0 and gif.n_frames == 3
    for frame, decoded in zip(frames, ImageSequence.Iterator(gif)):
        errors = np.abs(np.asarray(decoded.convert("RGB")) - frame.astype(int))
        assert errors[100:].max() == 0 and errors.max() <= 16


BLANK = png(np.zeros(PIXELS[::-1], dtype=np.uint8))


@pytest.mark.parametrize(
    ("pngs", "message"),
    [
        (b"", "whole frames"),
        (BLANK + BLANK[:50], "whole frames"),
        (BLANK * (MAX_FRAMES + 1), "whole frames"),
        (BLANK[20:], "no PNG"),
        (png(np.zeros((9, 9), dtype=np.uint8)), "1280 × 720"),
    ],
    ids=["none", "cut off", "too many", "damaged", "small"],
)
def test_bad_frames_are_refused(pngs, message):
    with pytest.raises(ValueError, match=message):
        looping_gif(pngs)
