"""Where the calendar and the notebooks are, in a checkout or in an installed wheel."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from seasonkit.decoding import decode

_PACKAGE = Path(__file__).resolve().parent


def folder(name: str) -> Path:
    """The kit's `data` or `notebooks` folder."""
    bundled = _PACKAGE / "bundled" / name
    return bundled if bundled.is_dir() else _PACKAGE.parents[1] / name


def data_text(name: str) -> str:
    """A file in `data`, which a spreadsheet may have saved. The site carries it ready decoded."""
    ready = folder("data") / f"{name}.utf8"
    return (
        ready.read_text("utf-8") if ready.exists() else decode(ready.with_name(name).read_bytes())
    )


def fonts() -> Path:
    """DejaVu, for paper. It comes with matplotlib; the static site carries a copy instead."""
    if copy := find_spec("seasonkit_fonts"):
        return Path(str(import_module(copy.name).__file__)).parent
    import matplotlib

    return Path(matplotlib.get_data_path()) / "fonts" / "ttf"
