"""Where the files that are not code live."""

from pathlib import Path

PACKAGE = Path(__file__).parent

# A wheel carries them inside the package; a checkout keeps them beside it.
_HOME = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parent
ASSETS = _HOME / "assets"
STREAMLIT_CONFIG = _HOME / ".streamlit" / "config.toml"
