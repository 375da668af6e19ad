"""A small picture made of the kit's art, for a notebook's output.

It is one SVG image inside an <img>, with alt text. Viewers that clean a notebook's HTML, such as
GitHub's and JupyterLab's for an untrusted notebook, drop inline SVG and style sheets but keep that.
Each piece of art is in it once, however often it is shown.
"""

import textwrap
from base64 import b64encode

from seasonkit.core import art
from seasonkit.core.screens.html import Html, tag

PAPER, CARD, TINT, LINE = "#fffaf0", "#fff", "#f6ead2", "#8f7c62"
INK, SOFT_INK = "#33261a", "#66553f"
MARGIN = 10
LETTER = 0.6  # of the type size: a wide font's average letter


class Drawing:
    """Lengths are in pixels, from the top left of the space inside the margin."""

    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0.0
        self._parts: list[str] = []
        self._art: dict[str, str] = {}

    def art(self, name: str, x: float, y: float, size: float, *, faint: bool = False) -> None:
        mark = self._art.setdefault(name, f"a{len(self._art)}")
        place = f"matrix({size / 100:g} 0 0 {size / 100:g} {x:g} {y:g})"
        self._add(y + size, tag("use", href=f"#{mark}", transform=place, opacity=faint and 0.2))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        edge: str = "",
        bold: float = 1,
    ) -> None:
        corner = min(8, width / 2, height / 2)
        outline = f'stroke="{edge}" stroke-width="{bold:g}"' if edge else ""
        shape = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{corner:g}"'
        self._add(y + height, f'<rect {shape} fill="{fill}" {outline}/>')

    def line(self, points: list[tuple[float, float]], colour: str, bold: float = 1) -> None:
        path = " ".join(f"{x:.4g},{y:.4g}" for x, y in points)
        look = {"fill": "none", "stroke": colour, "stroke_width": bold, "stroke_linejoin": "round"}
        self._add(max(y for _x, y in points), tag("polyline", points=path, **look))

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: int = 13,
        colour: str = INK,
        *,
        anchor: str | None = None,
        bold: bool = False,
    ) -> None:
        """`y` is the baseline."""
        look = {"font_size": size, "fill": colour, "font_weight": bold and "bold"}
        self._add(y + 3, tag("text", words, x=f"{x:g}", y=f"{y:g}", text_anchor=anchor, **look))

    def paragraph(self, words: str, size: int = 13, *, bold: bool = False) -> None:
        """Text across the whole width, under all that has been drawn."""
        for line in textwrap.wrap(words, int(self.width / (LETTER * size))):
            self.text(line, 0, self.height + size + 1, size, INK if bold else SOFT_INK, bold=bold)

    def img(self, alt: str) -> Html:
        width, height = self.width + 2 * MARGIN, round(self.height) + 2 * MARGIN
        pieces = "".join(f'<g id="{mark}">{_inside(name)}</g>' for name, mark in self._art.items())
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="system-ui,sans-serif">'
            f'<defs>{pieces}</defs><rect width="100%" height="100%" rx="14" fill="{PAPER}"/>'
            f'<g transform="translate({MARGIN} {MARGIN})">{"".join(self._parts)}</g></svg>'
        )
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        return tag("img", src=source, alt=alt, width=width, style="max-width:100%")

    def _add(self, bottom: float, part: str) -> None:
        self._parts.append(part)
        self.height = max(self.height, bottom)


def badge(icon: str, words: str) -> Html:
    """One picture beside a few words."""
    drawing = Drawing(60 + round(18 * LETTER * len(words)))
    drawing.art(icon, 0, 0, 44)
    drawing.text(words, 54, 28, 18, bold=True)
    return drawing.img(words)


def _inside(name: str) -> str:
    return art.svg(name).partition(">")[2].removesuffix("</svg>").replace("\n", "")
