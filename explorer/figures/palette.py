"""One colour for each meaning, on every page.

The hues follow Okabe and Ito's set for colour-blind viewers, at a lightness that shows on both
themes. Lines also differ in their dashes.
"""

from typing import Any

COMPUTED = "#2b87d3"  # anything from the integral itself: curves, slopes, the posterior
BIC = "#dd5a1c"  # BIC, d/2 and Laplace's slope
ADJUSTED = "#0f9f7a"  # what singular theory says: λ, the adjusted score, the zero set
REFINED = "#c868a8"  # a score with more terms: the O(1) constant, singular BIC, WBIC
TRUTH = "#e2a400"  # the true or chosen point
GREY = "#8a929e"  # guides and walls
INK = "#3b4555"  # labels that sit on a surface
# Two things of one kind, such as two models or two classes.
FIRST, SECOND = "#7a6ff0", "#b8923a"

# Shades, for where a colour has to carry white text or stand apart from its neighbours.
ADJUSTED_DARK = "#0a6f66"
SECOND_PALE = "#e3cf9a"
GREY_PALE = "#dfe3e9"

# The parts of the zero set. They differ in lightness as well as in hue.
SHEETS = (ADJUSTED, "#5cc8c2")
LEAVES = ("#11907f", "#a3d05b")
PLANES = "#9d94e0"

# The colour and marker of each pinned curve.
PINS = ((FIRST, "square"), (SECOND, "triangle-up"), (GREY, "diamond"), ("#d6336c", "triangle-down"))

# The colour, marker and dashes of each class of a fit.
CLASSES = (
    (FIRST, "circle", "solid"),
    (SECOND, "square", "dash"),
    ("#d6336c", "diamond", "dot"),
    ("#1aa3b0", "triangle-up", "dashdot"),
    ("#6f9e2e", "triangle-down", "longdash"),
    (GREY, "cross", "solid"),
    ("#b5653f", "x", "dash"),
    ("#d78ae6", "star", "dot"),
)
MISFIT = "#d99a00"  # what a model leaves unexplained, in the colour of the page's warnings

# The page itself, and lines that barely stand out from it. The browser swaps these by its theme.
PAPER, FAINT = "#fffffe", "#c9cfd8"
IN_THE_DARK = {PAPER: "#11151c", FAINT: "#465060"}

LINES: dict[str, dict[str, Any]] = {
    "computed": {"color": COMPUTED, "width": 3.5},
    "bic": {"color": BIC, "width": 2.5, "dash": "dash"},
    "adjusted": {"color": ADJUSTED, "width": 2, "dash": "dashdot"},
    "refined": {"color": REFINED, "width": 2.6, "dash": "dot"},
    "tempered": {"color": REFINED, "width": 3, "dash": "5px,3px"},
    "guide": {"color": GREY, "width": 1, "dash": "dot"},
}
TRUE_POINT = {"color": TRUTH, "symbol": "diamond", "line": {"color": INK, "width": 1}}
SEQUENTIAL = "Viridis"


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def blended(colour: str, other: str, share: float) -> str:
    """With this share of the other mixed in."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))
    return "#" + bytes(round(own + share * (added - own)) for own, added in channels).hex()
