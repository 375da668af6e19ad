"""Dice to cut out and fold. A cube takes up to six faces; triangles make one of 8 or 20."""

from collections.abc import Callable, Iterator
from math import atan2, degrees, dist, sqrt

from seasonkit.core.paper.document import Box, Document

Point = tuple[float, float]
DrawFace = Callable[[int, Box], None]  # given the face's number, from 1, and its room

SOLIDS = (6, 8, 20)
DIE_FACE, DIE_TAB = 40, 8
# Where each number's face lies in the cross, as (column, row). Opposite faces add up to 7.
CROSS = {1: (1, 0), 2: (1, 1), 3: (0, 1), 4: (2, 1), 5: (1, 3), 6: (1, 2)}
# One tab for each of the cube's seven open edges, as (face, side) with 0 on top, clockwise.
CROSS_TABS = {(1, 0), (3, 0), (3, 2), (3, 3), (4, 0), (4, 1), (4, 2)}


def net(document: Document, box: Box, sides: int, draw: DrawFace) -> None:
    """Solid lines fold and dashed ones are cut. It needs 190 by 178 millimetres."""
    shapes = list(_squares(box) if sides == 6 else _triangles(box, sides))
    for number, (corners, _tabs) in enumerate(shapes, 1):
        x, y = (sum(along) / len(corners) for along in zip(*corners, strict=True))
        room = dist(*corners[:2]) * (0.9 if sides == 6 else 0.44)
        draw(number, Box(x - room / 2, y - room / 2, room, room))

    edges = [
        (corners[side - 1], corners[side], (side - 1) % len(corners) in tabs)
        for corners, tabs in shapes
        for side in range(len(corners))
    ]
    for start, end, tab in edges:
        joined = any(dist(start, b) + dist(end, a) < 0.01 for a, b, _tab in edges)
        with document.rotation(-degrees(atan2(end[1] - start[1], end[0] - start[0])), *start):
            _edge(document, start, dist(start, end), joined=joined, tab=tab)


def _squares(box: Box) -> Iterator[tuple[list[Point], set[int]]]:
    """Each face's corners, clockwise, and the corners at which an edge with a tab starts."""
    cells = box.band(DIE_TAB + 1, 4 * DIE_FACE).centred(3 * DIE_FACE, 4 * DIE_FACE).cells(3, 4)
    for number, (column, row) in CROSS.items():
        c = cells[3 * row + column]
        corners = [(c.x, c.y), (c.right, c.y), (c.right, c.bottom), (c.x, c.bottom)]
        yield corners, {side for face, side in CROSS_TABS if face == number}


def _triangles(box: Box, sides: int) -> Iterator[tuple[list[Point], set[int]]]:
    """A strip that goes round the middle, and caps above and below it."""
    around = 3 if sides == 8 else 5
    side = (box.w - DIE_TAB) / (around + 0.5)
    height = side * sqrt(3) / 2
    top = box.y + (box.h - height) / 2
    for place in range(around):
        x = box.x + place * side
        a, b = (x, top), (x + side, top)
        c, d = (x + side / 2, top + height), (x + 1.5 * side, top + height)
        yield [a, b, c], set()
        yield [b, d, c], {0} if place == around - 1 else set()
        if sides == 20 or place == 1:
            tabs = {1} if sides == 20 else {0, 1}
            yield [a, (x + side / 2, top - height), b], tabs
            yield [d, (x + side, top + 2 * height), c], tabs


def _edge(document: Document, start: Point, length: float, *, joined: bool, tab: bool) -> None:
    """Drawn as a face's top edge."""
    x, y = start
    if tab:
        high = min(DIE_TAB, length / 5)
        corners = [start, (x + 1.3 * high, y - high), (x + length - 1.3 * high, y - high)]
        with document.local_context(fill_color=215, line_width=0.3), document.cutting():
            document.polygon([*corners, (x + length, y)], style="DF")
    if joined or tab:
        document.stroke(x, y, x + length, y, 0.4)
    else:
        with document.cutting():
            document.stroke(x, y, x + length, y, 0.3)
