"""One HTML file that holds its scripts, styles and frames, and makes no request.

It draws with the app's own scripts. A file in assets/offline/ stands in for the one of its name in
assets/web/, so input goes to the player instead of to a server.
"""

import base64
import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files

from explorer.figures.elements import Element
from explorer.figures.glossary import tips
from explorer.figures.player.reel import Knob, compressed, packed_reel
from explorer.paths import ASSETS, STREAMLIT_CONFIG

_NEIGHBOUR = re.compile(r'"\./([\w-]+\.js(?:on)?)"')
# The browser itself then refuses any request. Plotly's WebGL code needs `eval`.
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; connect-src blob:; "
    "style-src 'unsafe-inline'; img-src data: blob:"
)
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{styles}</style>
<body>
<p id="opening" role="status">Opening “{title}”… It needs JavaScript: if this line stays, save
the file, and open it in a browser instead of a preview.</p>
{body}
{contents}
<script data-entry="{entry}">{start}</script>
</html>
"""


def player_page(
    title: str, knobs: Sequence[Knob], frames: Iterable[Sequence[Element]], note: str = ""
) -> str:
    """A page of one reel: its charts side by side, its sliders, and its markup.

    `title` is plain text, and `note` our own HTML.
    """
    body = (
        f'<main class="nb-single" hidden><h1>{escape(title)}</h1><div class="nb-player"></div>'
        f'<p class="nb-note">{note}</p></main>'
    )
    return offline_page(title, body, "single.js", {"reel": packed_reel(knobs, frames)})


def offline_page(title: str, body: str, entry: str, contents: Mapping[str, bytes]) -> str:
    """The script `entry` gets each of the compressed `contents` by `unpacked(its name)`."""
    blocks = (
        f'<script type="application/gzip" id="packed-{name}">{_base64(content)}</script>'
        for name, content in {"scripts": _scripts(entry), **contents}.items()
    )
    return _PAGE.format(
        policy=_POLICY,
        title=escape(title),
        icon=_base64(_asset("icon.svg").encode()),
        styles=_theme() + _styles("style.css") + _styles("offline.css"),
        body=body,
        contents="\n".join(blocks),
        entry=entry,
        start=_asset("start.js"),
    )


@cache
def _scripts(entry: str) -> bytes:
    """The script and all that it imports. They name each other as start.js's import map does."""
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    found, wanted = {"plotly.js": plotly, "glossary.json": json.dumps(tips())}, [entry]
    while wanted:
        if (name := wanted.pop()) not in found:
            wanted += _NEIGHBOUR.findall(source := _asset(name))
            found[name] = _NEIGHBOUR.sub(r'"\1"', source)
    return compressed(json.dumps(found).encode())


def _styles(name: str) -> str:
    return re.sub(r'@import "(.*?)";', lambda rule: _styles(rule[1]), _asset(name))


def _theme() -> str:
    """The variables that Streamlit would set."""
    theme = tomllib.loads(STREAMLIT_CONFIG.read_text(encoding="utf-8"))["theme"]
    rules = (
        f"--st-{re.sub('(?=[A-Z])', '-', name).lower()}:light-dark({light},{theme['dark'][name]});"
        for name, light in theme["light"].items()
    )
    return f":root {{ font-size: {theme['baseFontSize']}px; {' '.join(rules)} }}\n"


def _asset(name: str) -> str:
    paths = [*(ASSETS / "offline").rglob(name), *(ASSETS / "web").rglob(name)]
    return paths[0].read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
