"""Running text from a little Markdown: paragraphs, lists, **bold**, *italics* and `code`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from seasonkit.paper.document import MARGIN, Box, Document

LINE_HEIGHT = 1.25

_BULLET = re.compile(r"\s*(?:[-*]|(\d+\.))\s+")
_BREAK = re.compile(r"\n\s*\n|\n(?= *(?:[-*]|\d+\.) )")
_MARKED = re.compile(r"(\*\*.+?\*\*|\B\*\w[^*]*\*\B|`[^`]+`)")


class Section(NamedTuple):
    heading: str
    text: str
    picture: str = ""


def paragraphs(markdown: str) -> Iterator[tuple[str, str]]:
    """Each paragraph or list item as (bullet, text), with its wrapped lines joined."""
    for block in _BREAK.split(markdown):
        bullet = _BULLET.match(block)
        if text := re.sub(r"[ \t\n]+", " ", block[bullet.end() if bullet else 0 :]).strip():
            yield (bullet[1] or "•" if bullet else ""), text


def flow(document: Document, markdown: str, left: float, size: float) -> None:
    """Write down the page from `document.y`, going on to another page rather than lose a word."""
    for bullet, text in paragraphs(markdown):
        document.use_font(size)
        indent = 1.7 * document.font_size if bullet else 0
        if document.will_page_break(LINE_HEIGHT * document.font_size):
            document.add_page()
        if bullet:
            document.set_x(left)
            document.cell(indent, LINE_HEIGHT * document.font_size, bullet)
        with document.text_columns(l_margin=left + indent, line_height=LINE_HEIGHT) as column:
            for face, run in _runs(text):
                document.use_font(size, face)
                column.write(document.printable(run))
        document.set_y(document.y + size * (0.05 if bullet else 0.1))


def _runs(text: str) -> Iterator[tuple[str, str]]:
    for index, run in enumerate(_MARKED.split(text)):
        if index % 2 == 0:
            yield "plain", run
        elif run.startswith("`"):
            yield "code", run[1:-1]
        else:
            yield "bold" if run.startswith("**") else "italic", run.strip("*").replace("`", "")


def write_sections(document: Document, sections: Sequence[Section], size: float) -> None:
    """Headings stand in the margin, where the eye finds them and they cost no lines."""
    side = 2.7 * size
    for index, section in enumerate(sections):
        if document.will_page_break(size):
            document.add_page()
        elif index:
            document.stroke(
                MARGIN, document.y + 0.06 * size, document.w - MARGIN, document.y + 0.06 * size
            )
            document.set_y(document.y + 0.2 * size)
        top, page = document.y, document.page
        document.use_font(size, "bold")
        document.set_x(MARGIN)
        heading = document.printable(section.heading)
        document.multi_cell(side - 2, LINE_HEIGHT * document.font_size, heading, align="L")
        below = document.y + 1
        if section.picture:
            document.picture(section.picture, Box(MARGIN + 2, below, 12, 12))
            below += 13
        document.set_y(top)
        flow(document, section.text, MARGIN + side, size)
        if document.page == page:
            document.set_y(max(document.y, below))


def on_one_page(draw: Callable[[float], Document], sizes: Sequence[float]) -> Document:
    """The sheet in the largest of these type sizes that fits one page, else in the smallest."""
    for size in sizes:
        document = draw(size)
        if document.pages_count == 1:
            break
    return document
