"""What every printable shares: the paper, the fonts, the heading, and text that fits its box."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from typing import cast
from unicodedata import bidirectional

from fpdf import FPDF
from fpdf.fonts import TTFFont

from seasonkit.core import art
from seasonkit.core.i18n import _, language
from seasonkit.core.paper.box import RULING
from seasonkit.core.paper.box import Box as Box
from seasonkit.core.paper.fonts import font_folder
from seasonkit.core.spelling import tidy

PAPERS = {"letter": (215.9, 279.4), "a4": (210.0, 297.0)}  # every length is in millimetres
MARGIN = 12
SMALLEST_TYPE = 6  # points
BLACK, GREY, PALE = 0, 110, 236

FACES = {
    "plain": "DejaVuSans.ttf",
    "bold": "DejaVuSans-Bold.ttf",
    "italic": "DejaVuSans-Oblique.ttf",
    "code": "DejaVuSansMono.ttf",
}
_RIGHT_TO_LEFT = ("R", "AL")


@cache
def _can_shape() -> bool:
    """Windows on Arm has no uharfbuzz."""
    return find_spec("uharfbuzz") is not None


def needs_shaping(text: str) -> bool:
    return any(bidirectional(letter) in (*_RIGHT_TO_LEFT, "NSM") for letter in text)


class Document(FPDF):
    """One PDF. `unprintable` collects the texts with letters that the font lacks."""

    def __init__(self, paper: str, title: str, credit: str = "") -> None:
        super().__init__(format=PAPERS[paper])
        self.credit = credit
        self.unprintable: set[str] = set()
        self._heading = (title, "", "")
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN + 4)
        self.c_margin = 0
        self.alias_nb_pages("")  # or a "{nb}" in someone's text would become the page count
        self.set_title(tidy(title))
        self.set_creator("Seasonkit")
        self.set_lang(f"{language()}-CA")

    def start_page(self, picture: str, note: str = "", title: str = "") -> Box:
        """Turn to a new page and give the room under its heading."""
        self._heading = (title or self._heading[0], note, picture)
        self.add_page()
        return Box(MARGIN, self.y, self.epw, self.page_break_trigger - self.y)

    def header(self) -> None:
        title, note, picture = self._heading
        self.picture(picture, Box(MARGIN, MARGIN - 1, 16, 16))
        words = Box(MARGIN + 19, MARGIN - 2, self.epw - 19, 18)
        self.label(title, words.band(0, 9 if note else 18), 18, bold=True, align="L")
        self.label(note, words.band(9, 9), 9.5, align="L")
        self.stroke(MARGIN, MARGIN + 17, self.w - MARGIN, MARGIN + 17, 0.5)
        self.set_y(MARGIN + 20)

    def footer(self) -> None:
        line = Box(MARGIN, self.h - MARGIN - 3, self.epw, 6)
        self.label(self.credit, line._replace(w=line.w - 30), 7, align="L")
        self.label(_("Seasonkit, page {page}").format(page=self.page), line, 7, align="R")

    def use_font(self, size: float, face: str = "plain") -> None:
        if face not in self.fonts:
            self.add_font(face, fname=font_folder() / FACES[face])
        self.set_font(face, size=size)
        self.set_stretching(90)  # DejaVu is wide; its own condensed cut is 90% too

    def printable(self, text: str) -> str:
        """The text with a box for each letter that cannot be drawn, where a gap would hide it."""
        known = cast(TTFFont, self.current_font).cmap
        backwards = () if _can_shape() else _RIGHT_TO_LEFT
        shown = "".join(
            letter if ord(letter) in known and bidirectional(letter) not in backwards else "□"
            for letter in text
        )
        if shown != text:
            self.unprintable.add(text)
        return shown

    def shape_for(self, text: str) -> None:
        """Shaping joins Arabic and runs Hebrew from the right. Other text is quicker without it."""
        self.set_text_shaping(needs_shaping(text) and _can_shape())

    def write_as_typed(self, text: str, size: float, face: str, left: float) -> None:
        """Down the page. Nothing in it is taken for Markdown."""
        self.use_font(size, face)
        for line in text.strip("\n").expandtabs(4).splitlines():
            shown = self.printable(line)
            self.set_x(left)
            self.shape_for(shown)
            self.multi_cell(0, 1.25 * self.font_size, shown, align="L", new_y="NEXT")
        self.set_text_shaping(False)

    def label(
        self, text: str, box: Box, size: float, *, bold: bool = False, align: str = "C"
    ) -> None:
        """Write plain text in a box: wrapped, then smaller, and at last cut short with "…"."""
        if not text:
            return
        self.use_font(size, "bold" if bold else "plain")
        # Only spaces are tidied here: French keeps its no-break spaces.
        text = self.printable("\xa0".join(map(tidy, text.split("\xa0"))))
        self.shape_for(text)
        lines = self._fitted(text, box)
        step = 1.15 * self.font_size
        for row, line in enumerate(lines):
            self.set_xy(box.x, box.y + (box.h - step * len(lines)) / 2 + step * row)
            with self._staying_on_the_page():
                self.cell(box.w, step, line, align=align)
        self.set_text_shaping(False)

    def _fitted(self, text: str, box: Box) -> list[str]:
        while True:
            room = max(1, int(box.h / (1.15 * self.font_size)))
            if self.get_string_width(text) <= box.w:
                return [text]
            with self._staying_on_the_page():
                wrapped = self.multi_cell(box.w, text=text, dry_run=True, output="LINES")
            lines = cast(list[str], wrapped)
            if len(lines) <= room and " ".join(lines).split() == text.split():  # no word was broken
                return lines
            if self.font_size_pt <= SMALLEST_TYPE:
                return lines if len(lines) <= room else [*lines[: room - 1], _cut(lines[room - 1])]
            self.set_font_size(max(SMALLEST_TYPE, 0.92 * self.font_size_pt))

    @contextmanager
    def _staying_on_the_page(self) -> Iterator[None]:
        self.auto_page_break = False
        try:
            yield
        finally:
            self.auto_page_break = True

    def picture(self, name: str, box: Box) -> None:
        """One of the kit's pictures, as large as fits, in the middle of the box."""
        shape = 1.5 if name.startswith("scene-") else 1
        height = min(box.h, box.w / shape)
        self.image(io.BytesIO(art.svg(name).encode()), *box.centred(shape * height, height))

    def rule_lines(self, box: Box) -> None:
        """Lines to write on."""
        for line in box.cells(1, max(1, round(box.h / RULING))):
            self.stroke(line.x, line.bottom, line.right, line.bottom)

    def stroke(self, x1: float, y1: float, x2: float, y2: float, width: float = 0.2) -> None:
        with self.local_context(line_width=width, draw_color=BLACK if width > 0.2 else GREY):
            self.line(x1, y1, x2, y2)

    def frame(self, box: Box, width: float = 0.3, radius: float = 0) -> None:
        with self.local_context(line_width=width):
            self.rect(*box, round_corners=bool(radius), corner_radius=radius)

    def shade(self, box: Box, colour: int | tuple[int, int, int] = PALE) -> None:
        with self.local_context(fill_color=colour):
            self.rect(*box, style="F")

    def grid(self, box: Box, columns: int, rows: int, width: float = 0.2) -> None:
        for cell in box.cells(columns):
            self.stroke(cell.x, box.y, cell.x, box.bottom, width)
        for cell in box.cells(1, rows):
            self.stroke(box.x, cell.y, box.right, cell.y, width)
        self.stroke(box.right, box.y, box.right, box.bottom, width)
        self.stroke(box.x, box.bottom, box.right, box.bottom, width)

    @contextmanager
    def cutting(self) -> Iterator[None]:
        """Lines drawn inside are dashed, which on every page means "cut here"."""
        self.set_dash_pattern(2, 1.5)
        try:
            yield
        finally:
            self.set_dash_pattern()

    def cut_grid(self, box: Box, columns: int, rows: int) -> list[Box]:
        """Cut lines for pieces that share their edges, so that one cut serves two."""
        with self.cutting():
            self.grid(box, columns, rows, 0.3)
        return box.cells(columns, rows)


def _cut(line: str) -> str:
    return line[:-2] + "…"
