"""Parts of the spaces that questions have on paper."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from seasonkit.core.paper.box import RULING, Box
from seasonkit.questions.question import Row

if TYPE_CHECKING:
    from seasonkit.core.paper.document import Document


def row_name(document: "Document", row: Row, box: Box) -> None:
    side = min(box.h, 12) if row.picture else 0
    if row.picture:
        document.picture(row.picture, Box(box.x, box.y, side, box.h).inset(0.6))
    words = Box(box.x + side + 1, box.y, box.w - side - 2, box.h)
    document.label(row.label, words, 10.5, align="L")


def table(document: "Document", box: Box, columns: dict[str, float], rows: Sequence[Row]) -> None:
    """`columns` has each heading's share of the width. The first holds the rows' names."""
    x = box.x
    document.shade(Box(box.x, box.y, box.w * sum(columns.values()), RULING))
    for place, (heading, share) in enumerate(columns.items()):
        column = Box(x, box.y, box.w * share, box.h)
        head, *cells = column.cells(1, len(rows) + 1)
        document.label(heading, head.inset(0.5), 10, bold=True)
        document.grid(column, 1, len(rows) + 1, 0.3)
        for row, cell in zip(rows, cells, strict=True) if not place else ():
            row_name(document, row, cell)
        x = column.right
