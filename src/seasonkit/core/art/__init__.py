"""The kit's own pictures: one SVG file each, in `pictures/`.

They hold flat fills and strokes only (no ids, styles, text or gradients), so that a page can
inline one many times and a PDF can draw it.
"""

from functools import cache
from pathlib import Path

from seasonkit.core.art.produce_names import drawn_as

_PICTURES = Path(__file__).parent / "pictures"


@cache
def names() -> frozenset[str]:
    """The name of every picture."""
    return frozenset(path.stem for path in _PICTURES.glob("*.svg"))


@cache
def svg(name: str) -> str:
    """A whole `<svg>` element, 100 by 100 units (300 by 200 for a scene)."""
    if name not in names():
        raise ValueError(f"There is no picture {name!r}. Choose from {', '.join(sorted(names()))}.")
    return (_PICTURES / f"{name}.svg").read_text(encoding="utf-8").strip()


def for_produce(name: str, kind: str | None) -> str:
    """The picture for an English or French produce name, else the generic one for its kind."""
    return drawn_as(name) or (kind if kind in ("fruit", "vegetable") else "basket")


def for_card(name: str, kind: str) -> str:
    return name.lower() if kind == "season" else for_produce(name, kind)
