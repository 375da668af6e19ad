"""A rectangle on a page, in millimetres. It needs no fpdf2, so screens can import it."""

from typing import NamedTuple

RULING = 9  # between lines to write on, and the height of a table's row


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    def centred(self, w: float, h: float) -> "Box":
        return Box(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def inset(self, gap: float) -> "Box":
        return self.centred(self.w - 2 * gap, self.h - 2 * gap)

    def band(self, down: float, h: float) -> "Box":
        """A strip across the box, `down` from its top."""
        return Box(self.x, self.y + down, self.w, h)

    def cells(self, columns: int, rows: int = 1) -> list["Box"]:
        """Equal parts, in reading order."""
        w, h = self.w / columns, self.h / rows
        return [
            Box(self.x + column * w, self.y + row * h, w, h)
            for row in range(rows)
            for column in range(columns)
        ]
