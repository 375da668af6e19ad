"""Running text from a little Markdown: paragraphs, lists, **bold**, *italics* and `code`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from seasonkit.printables.sheet import MARGIN, Box, Sheet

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


def flow(sheet: Sheet, markdown: str, left: float, size: float) -> None:
    """Write down the page from `sheet.y`, going on to another page rather than lose a word."""
    for bullet, text in paragraphs(markdown):
        sheet.use_font(size)
        indent = 1.7 * sheet.font_size if bullet else 0
        if sheet.will_page_break(LINE_HEIGHT * sheet.font_size):
            sheet.add_page()
        if bullet:
            sheet.set_x(left)
            sheet.cell(indent, LINE_HEIGHT * sheet.font_size, bullet)
        with sheet.text_columns(l_margin=left + indent, line_height=LINE_HEIGHT) as column:
            for face, run in _runs(text):
                sheet.use_font(size, face)
                column.write(sheet.printable(run))
        sheet.set_y(sheet.y + size * (0.05 if bullet else 0.1))


def _runs(text: str) -> Iterator[tuple[str, str]]:
    for index, run in enumerate(_MARKED.split(text)):
        if index % 2 == 0:
            yield "plain", run
        elif run.startswith("`"):
            yield "code", run[1:-1]
        else:
            yield "bold" if run.startswith("**") else "italic", run.strip("*").replace("`", "")


def write_sections(sheet: Sheet, sections: Sequence[Section], size: float) -> None:
    """Headings stand in the margin, where the eye finds them and they cost no lines."""
    side = 2.7 * size
    for index, section in enumerate(sections):
        if sheet.will_page_break(size):
            sheet.add_page()
        elif index:
            sheet.stroke(MARGIN, sheet.y + 0.06 * size, sheet.w - MARGIN, sheet.y + 0.06 * size)
            sheet.set_y(sheet.y + 0.2 * size)
        top, page = sheet.y, sheet.page
        sheet.use_font(size, "bold")
        sheet.set_x(MARGIN)
        heading = sheet.printable(section.heading)
        sheet.multi_cell(side - 2, LINE_HEIGHT * sheet.font_size, heading, align="L")
        below = sheet.y + 1
        if section.picture:
            sheet.picture(section.picture, Box(MARGIN + 2, below, 12, 12))
            below += 13
        sheet.set_y(top)
        flow(sheet, section.text, MARGIN + side, size)
        if sheet.page == page:
            sheet.set_y(max(sheet.y, below))


def on_one_page(draw: Callable[[float], Sheet], sizes: Sequence[float]) -> Sheet:
    """The sheet in the largest of these type sizes that fits one page, else in the smallest."""
    for size in sizes:
        sheet = draw(size)
        if sheet.pages_count == 1:
            break
    return sheet
