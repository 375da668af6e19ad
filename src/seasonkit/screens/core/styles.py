"""The screens' style sheets and their one script."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from seasonkit import art

_SCREENS = Path(__file__).parents[1]


def styles(*files: str, sprites: Iterable[str] = ()) -> str:
    """Style sheets, by their place under `screens/`, and the pictures that `html.sprite` needs."""
    pictures = (
        f'.sk-art-{name}{{background-image:url("data:image/svg+xml,{quote(art.svg(name))}")}}\n'
        for name in sprites
    )
    return "".join([*((_SCREENS / file).read_text("utf-8") for file in files), *pictures])


SHARED_CSS = styles("core/screen.css", "core/notices.css", "core/phone.css")
SCRIPT = "".join(
    (_SCREENS / "core" / file).read_text("utf-8") for file in ("aloud.js", "typing.js", "screen.js")
)
