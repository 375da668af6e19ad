"""Words and formulas as slugs of type, which are measured and put together before they are drawn.

Lengths are in millimetres, across from a slug's left edge and down from its baseline.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from seasonkit.core.paper.document import Document

POINT = 25.4 / 72


class _Letters(NamedTuple):
    text: str
    size: float
    face: str


_Stroke = list[tuple[float, float]]


class Slug(NamedTuple):
    width: float = 0
    up: float = 0
    down: float = 0
    ink: tuple[tuple[float, float, _Letters | _Stroke], ...] = ()

    @property
    def height(self) -> float:
        return self.up + self.down

    def moved(self, x: float, y: float = 0) -> "Slug":
        ink = tuple((left + x, top + y, what) for left, top, what in self.ink)
        return Slug(self.width + x, self.up - y, self.down + y, ink)

    def within(self, width: float, align: str = "center") -> "Slug":
        share = {"left": 0, "center": 0.5, "right": 1}[align]
        return self.moved(share * (width - self.width))._replace(width=width)

    def shrunk_to(self, width: float) -> "Slug":
        if self.width <= width:
            return self
        by = width / self.width

        def smaller(what: _Letters | _Stroke) -> _Letters | _Stroke:
            if isinstance(what, _Letters):
                return what._replace(size=max(by * what.size, 1))
            return [(by * x, by * y) for x, y in what]

        ink = tuple((by * x, by * y, smaller(what)) for x, y, what in self.ink)
        return Slug(width, by * self.up, by * self.down, ink)

    def draw(self, document: Document, left: float, baseline: float) -> None:
        for x, y, what in self.ink:
            if isinstance(what, _Letters):
                document.use_font(what.size, what.face)
                document.text(left + x, baseline + y, what.text)
            else:
                document.polyline([(left + x + dx, baseline + y + dy) for dx, dy in what])


def letters(document: Document, text: str, size: float, face: str = "plain") -> Slug:
    document.use_font(size, face)
    shown, em = document.printable(text), size * POINT
    ink = ((0, 0, _Letters(shown, size, face)),) if shown else ()
    return Slug(document.get_string_width(shown), 0.78 * em, 0.22 * em, ink)


def words(document: Document, text: str, size: float, face: str, widest: float) -> Iterator[Slug]:
    """Each with the spaces after it. One that is too wide for any line is cut."""
    most = max(1, int(widest / (0.55 * size * POINT)))
    for word in re.findall(f"[^ ]{{1,{most}}} {{0,{most}}}| {{1,{most}}}", text):
        yield letters(document, word, size, face)


def stroke(*points: tuple[float, float]) -> Slug:
    across, down = zip(*points, strict=True)
    return Slug(max(across), -min(down), max(down), ((0, 0, list(points)),))


def overlaid(slugs: Iterable[Slug]) -> Slug:
    widths, ups, downs, inks = zip(Slug(), *slugs, strict=True)
    return Slug(max(widths), max(ups), max(downs), tuple(one for ink in inks for one in ink))


def beside(slugs: Iterable[Slug]) -> Slug:
    placed = [Slug()]
    for slug in slugs:
        placed.append(slug.moved(placed[-1].width))
    return overlaid(placed)


def wrapped(slugs: Iterable[Slug | None], width: float) -> Iterator[Slug]:
    """As lines. None ends one."""
    line: list[Slug] = []
    used = 0.0
    for slug in slugs:
        if slug is None or (line and used + slug.width > width):
            yield beside(line)
            line, used = [], 0
        if slug is not None:
            line.append(slug.shrunk_to(width))
            used += slug.width
    if line:
        yield beside(line)
