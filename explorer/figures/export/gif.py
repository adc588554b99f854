"""Frames that a browser has drawn, as a GIF that loops."""

from collections import Counter
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import KDTree

from explorer.figures.export.film import PIXELS

MAX_FRAMES = 64
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
# These affect only the look. Times are in milliseconds.
_FIRST, _EACH, _LAST = 1000, 360, 2400
_COLOURS = 255  # one more is transparent, for what stays as it was
_EXACT = 64  # of those are the most frequent colours as they are, so that white stays white


def looping_gif(pngs: bytes) -> bytes:
    """`pngs` is one file after another. All frames share a palette, so that nothing flickers."""
    *files, rest = pngs.split(_PNG_END, MAX_FRAMES)
    if rest or not files:
        raise ValueError(f"A GIF needs 1 to {MAX_FRAMES} whole frames.")
    counts = Counter[int]()
    for file in files:
        colours, uses = np.unique(_pixels(file), return_counts=True)
        counts.update(dict(zip(colours.tolist(), uses.tolist())))
    palette, places = _palette(counts)
    frames = [Image.fromarray(places[_pixels(file)]) for file in files]
    for frame in frames:
        frame.putpalette(palette)
    times = [_FIRST, *[_EACH] * (len(frames) - 2), _LAST][-len(frames) :]
    gif = BytesIO()
    frames[0].save(
        gif, "GIF", append_images=frames[1:], duration=times, loop=0, palette=palette, optimize=True
    )
    return gif.getvalue()


def _pixels(file: bytes) -> NDArray[np.uint32]:
    """Each one's colour as a number, with red in the lowest byte."""
    try:
        image = Image.open(BytesIO(file + _PNG_END), formats=["PNG"])
        if image.size != PIXELS:
            raise ValueError(f"A frame must have {PIXELS[0]} × {PIXELS[1]} pixels.")
        return np.asarray(image.convert("RGBA")).view("<u4")[..., 0] & np.uint32(0xFFFFFF)
    except (OSError, Image.DecompressionBombError):
        raise ValueError("A frame is no PNG.") from None


def _palette(counts: Counter[int]) -> tuple[bytes, NDArray[np.uint8]]:
    """The palette, and each colour's place in it.

    Pillow's own mapping onto a given palette is only approximate, and turns white into grey.
    """
    colours = np.array([colour for colour, _ in counts.most_common()])
    channels = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
    # The others are spread over all that occur, so that thin lines and small marks keep theirs.
    reduced = Image.fromarray(channels[None]).quantize(
        _COLOURS - _EXACT, Image.Quantize.MAXCOVERAGE
    )
    found = np.array(reduced.getpalette(), dtype=np.uint8).reshape(-1, 3)
    palette = np.unique(np.vstack([channels[:_EXACT], found]), axis=0)
    places = np.zeros(2**24, dtype=np.uint8)
    places[colours] = KDTree(palette).query(channels)[1]
    return palette.tobytes(), places
