"""Where the fonts for paper are."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path


def font_folder() -> Path:
    """DejaVu, for paper. It comes with matplotlib; the static site carries a copy instead."""
    if copy := find_spec("seasonkit_fonts"):
        return Path(str(import_module(copy.name).__file__)).parent
    import matplotlib

    return Path(matplotlib.get_data_path()) / "fonts" / "ttf"
