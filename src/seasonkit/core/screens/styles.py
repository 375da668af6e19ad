"""The screens' style sheets and their one script."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from seasonkit.core import art
from seasonkit.core.resources import PACKAGE


def styles(*files: str, sprites: Iterable[str] = ()) -> str:
    """Style sheets, by their place in the package, and the pictures that `html.sprite` needs."""
    pictures = (
        f'.sk-art-{name}{{background-image:url("data:image/svg+xml,{quote(art.svg(name))}")}}\n'
        for name in sprites
    )
    return "".join([*((PACKAGE / file).read_text("utf-8") for file in files), *pictures])


SHARED_CSS = styles(
    *(f"core/screens/{name}.css" for name in ("screen", "notices", "bars", "phone"))
)
SCRIPT = "".join(
    (Path(__file__).parent / file).read_text("utf-8")
    for file in ("aloud.js", "typing.js", "screen.js")
)
