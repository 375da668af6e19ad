"""Running text from Markdown: paragraphs, headings, lists, tables, bold, italics and code."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from markdown_it.tree import SyntaxTreeNode

from seasonkit.core.markdown import PARSER
from seasonkit.core.paper.document import MARGIN, Box, Document

LINE_HEIGHT = 1.25

_FACES = {"strong": "bold", "em": "italic"}


class Section(NamedTuple):
    heading: str
    text: str
    picture: str = ""


def flow(document: Document, markdown: str, left: float, size: float) -> None:
    """Write down the page from `document.y`, going on to another page rather than lose a word."""
    _blocks(document, SyntaxTreeNode(PARSER.parse(markdown)), left, size)


def _blocks(document: Document, parent: SyntaxTreeNode, left: float, size: float) -> None:
    for node in parent.children:
        document.use_font(size)
        line, indent = LINE_HEIGHT * document.font_size, 1.7 * document.font_size
        if node.type == "list_item":
            if document.will_page_break(line):
                document.add_page()
            document.set_x(left)
            document.cell(indent, line, f"{node.info}." if node.info else "•")
            _blocks(document, node, left + indent, size)
        elif node.type in ("paragraph", "heading"):
            runs = _runs(node, "bold" if node.type == "heading" else "plain")
            write_runs(document, runs, left, size, 0.05 if parent.type == "list_item" else 0.1)
        elif node.type in ("fence", "code_block"):
            write_runs(document, [("code", node.content.rstrip())], left, size)
        elif node.type == "table":
            _table(document, node, left, size)
        else:
            _blocks(document, node, left + indent * (node.type == "blockquote"), size)


def write_runs(
    document: Document, runs: Iterable[tuple[str, str]], left: float, size: float, gap: float = 0.1
) -> None:
    """One paragraph, as (face, plain text) in turn."""
    document.use_font(size)
    if document.will_page_break(LINE_HEIGHT * document.font_size):
        document.add_page()
    with document.text_columns(l_margin=left, line_height=LINE_HEIGHT) as column:
        for face, run in runs:
            document.use_font(size, face)
            column.write("\n".join(map(document.printable, run.split("\n"))))
    document.set_y(document.y + size * gap)


def _runs(parent: SyntaxTreeNode, face: str) -> Iterator[tuple[str, str]]:
    for node in parent.children:
        if node.children:
            yield from _runs(node, _FACES.get(node.type, face))
        elif node.type.endswith("break"):
            yield face, "\n" if node.type == "hardbreak" else " "
        elif node.content:
            yield "code" if node.type == "code_inline" else face, node.content


def _table(document: Document, table: SyntaxTreeNode, left: float, size: float) -> None:
    rows = [
        ["".join(run for _face, run in _runs(cell, "plain")) for cell in row.children]
        for part in table.children
        for row in part.children
    ]
    document.use_font(size, "bold")
    columns, room = list(zip(*rows, strict=True)), document.w - MARGIN - left
    # Each column has room for its longest word, and a share of the rest by how much it says.
    words = [" ".join(column).split(" ") for column in columns]
    least = [max(document.get_string_width(document.printable(w)) for w in c) + 3 for c in words]
    wants = [min(max(map(len, column)), 60) + 1 for column in columns]
    spare = min(room - sum(least), 0.16 * size * sum(wants))
    widths = [a + spare * b / sum(wants) for a, b in zip(least, wants, strict=True)]
    widths = widths if spare >= 0 else [room / len(columns)] * len(columns)
    line = LINE_HEIGHT * document.font_size
    for index, row in enumerate(rows):
        document.use_font(size, "plain" if index else "bold")
        cells = [(w - 2, document.printable(text)) for w, text in zip(widths, row, strict=True)]
        measure = partial(document.multi_cell, h=line, align="L", dry_run=True, output="HEIGHT")
        height = 2 + max(cast(float, measure(width, text=text)) for width, text in cells)
        if document.will_page_break(height):
            document.add_page()
            document.use_font(size, "plain" if index else "bold")
        x, y = left, document.y
        for width, text in cells:
            document.set_xy(x, y + 1)
            document.multi_cell(width, line, text, align="L")
            x += width + 2
        document.stroke(left, y + height, x, y + height)
        document.set_y(y + height)
    document.set_y(document.y + 0.2 * size)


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
