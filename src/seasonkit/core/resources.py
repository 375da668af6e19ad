"""Where the calendar and the notebooks are, in a checkout or in an installed wheel."""

from pathlib import Path

from seasonkit.core.decoding import decode

PACKAGE = Path(__file__).resolve().parents[1]


def folder(name: str) -> Path:
    """The kit's `data` or `notebooks` folder."""
    bundled = PACKAGE / "bundled" / name
    return bundled if bundled.is_dir() else PACKAGE.parents[1] / name


def data_text(name: str) -> str:
    """A file in `data`, which a spreadsheet may have saved. The site carries it ready decoded."""
    ready = folder("data") / f"{name}.utf8"
    return (
        ready.read_text("utf-8") if ready.exists() else decode(ready.with_name(name).read_bytes())
    )
