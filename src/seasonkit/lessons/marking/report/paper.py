"""A report in a PDF. To save pages, the lesson's own text and code are left out."""

import io
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import Any
from unicodedata import normalize
from xml.etree import ElementTree

from fpdf.enums import ResourceAccessPolicy

from seasonkit.core.i18n import _
from seasonkit.core.paper.document import MARGIN, Box, Document, needs_shaping
from seasonkit.core.paper.typesetting import POINT, Slug, beside, letters, overlaid, words, wrapped
from seasonkit.lessons.marking.report.contents import NotebookReport
from seasonkit.lessons.marking.report.formulas import formula
from seasonkit.lessons.marking.report.nodes import BLOCKS, HEADINGS, Node, elements, text_of

SIZE, CODE_SIZE = 10, 8.5  # points
_LEADING, _GAP, _INDENT = 0.9, 1.6, 5  # millimetres
_PICTURE = 130, 85  # at most
_MOST_PIXELS, _MOST_COLUMNS = 5_000_000, 30
_FACES = {"strong": "bold", "th": "bold", "em": "italic", "code": "code"}


def write_report(document: Document, report: NotebookReport) -> None:
    document.resource_access_policy = ResourceAccessPolicy.NONE  # an SVG may name other files
    cells = report.cells()
    while cells and not cells[-1].own and not any(elements(cells[-1].nodes, "div")):
        cells.pop()  # or it would end in the lesson's last headings, with nothing under them
    for cell in cells:
        _blocks(document, [node for node in cell.nodes if cell.own or _is_kept(node)], MARGIN)


def _is_kept(node: Node) -> bool:
    """Of the lesson's own cell. web_page.css shows the same, until more is asked for."""
    if isinstance(node, str):
        return False
    return node[0] in HEADINGS or node[1].get("class") in ("output", "answer", "note")


def _is_block(node: Node) -> bool:
    return not isinstance(node, str) and (node[0] in BLOCKS or node[1].get("display") == "block")


def _blocks(document: Document, nodes: Sequence[Node], left: float, face: str = "plain") -> None:
    for are_blocks, group in groupby(nodes, _is_block):
        run: list[Any] = list(group)
        if are_blocks:
            for node in run:
                _block(document, node, left)
        elif "".join(map(text_of, run)).strip():
            _paragraph(document, run, left, SIZE, face)


def _block(document: Document, node: list[Any], left: float) -> None:
    name, attributes, *children = node
    room = document.w - MARGIN - left
    if name in HEADINGS:
        _make_room(document, 22)
        document.set_y(document.y + _GAP)
        _paragraph(document, children, left, SIZE + max(4 - int(name[1]), 0.5), "bold")
    elif name == "pre":
        _code(document, text_of(node), left, is_shaded=attributes.get("class") == "code")
    elif name == "math":
        _lines(document, [formula(document, node, SIZE + 1).shrunk_to(room).within(room)], left)
    elif name in ("ul", "ol"):
        for count, item in enumerate(elements(children, "li"), int(attributes.get("start", 1))):
            _make_room(document, 10)
            mark = letters(document, f"{count}." if name == "ol" else "•", SIZE)
            mark.draw(document, left, document.y + mark.up)
            _blocks(document, item[2:], _indented(left))
    elif name == "table":
        _table(document, children, left)
    elif name == "img":
        _picture(document, attributes, left)
    else:
        is_inset = name == "blockquote" or attributes.get("class") == "answer"
        face = "italic" if attributes.get("class") == "note" else "plain"
        _blocks(document, children, _indented(left) if is_inset else left, face)


def _indented(left: float) -> float:
    return min(left + _INDENT, 100)


def _make_room(document: Document, height: float) -> None:
    if document.will_page_break(height):
        document.add_page()


def _lines(document: Document, lines: Iterable[Slug], left: float, gap: float = _GAP) -> None:
    for line in lines:
        _make_room(document, height := max(line.height, 2) + _LEADING)
        line.draw(document, left, document.y + line.up)
        document.set_y(document.y + height)
    document.set_y(document.y + gap)


def _paragraph(document: Document, nodes: list[Node], left: float, size: float, face: str) -> None:
    room, text = document.w - MARGIN - left, normalize("NFC", "".join(map(text_of, nodes)))
    if needs_shaping(text):
        document.write_as_typed(text, size, face, left)
    else:
        _lines(document, wrapped(_slugs(document, nodes, size, face, room), room), left)
    for picture in elements(nodes, "img"):  # inside bold type, say
        _picture(document, picture[1], left)


def _slugs(
    document: Document, nodes: Sequence[Node], size: float, face: str, room: float
) -> Iterator[Slug | None]:
    for node in nodes:
        if isinstance(node, str):
            text = re.sub(r"[ \t\r\n]+", " ", normalize("NFC", node))
            yield from words(document, text, size, face, room)
        elif node[0] == "br":
            yield None
        elif node[0] == "math":
            yield formula(document, node, size)
        elif node[0] in ("sub", "sup"):
            small = letters(document, text_of(node), 0.75 * size, face)
            yield small.moved(0, (0.2 if node[0] == "sub" else -0.35) * size * POINT)
        else:
            yield from _slugs(document, node[2:], size, _FACES.get(node[0], face), room)


def _code(document: Document, text: str, left: float, *, is_shaded: bool) -> None:
    room, step = document.w - MARGIN - left, CODE_SIZE * POINT + _LEADING
    across = int((room - 2) / letters(document, "0", CODE_SIZE, "code").width)
    for line in text.strip("\n").expandtabs(4).splitlines():
        for start in range(0, len(line) or 1, across):
            _make_room(document, step)
            if is_shaded:
                document.shade(Box(left, document.y - _LEADING / 2, room, step + 0.1), 243)
            slug = letters(document, line[start : start + across], CODE_SIZE, "code")
            _lines(document, [slug], left + 1, gap=0)
    document.set_y(document.y + _GAP)


def _table(document: Document, children: Sequence[Node], left: float) -> None:
    room, size = document.w - MARGIN - left, SIZE - 1
    _make_room(document, 22)
    for caption in elements(children, "caption"):
        _paragraph(document, caption[2:], left, size, "italic")
    rows = [
        [list(_slugs(document, [cell], size, "plain", room / 3)) if cell else [] for cell in row]
        for row in _in_columns(children)
    ]
    columns = list(zip_longest(*rows, fillvalue=[]))
    least = [max((s.width for cell in c for s in cell if s), default=0) + 3 for c in columns]
    wanted = [max(sum(s.width for s in cell if s) for cell in c) + 3.01 for c in columns]
    share = min(max(room - sum(least), 0) / max(sum(wanted) - sum(least), 0.01), 1)
    widths = [a + share * (b - a) for a, b in zip(least, wanted, strict=True)]
    for row in rows:
        cells = [wrapped(cell, width - 2.9) for cell, width in zip(row, widths, strict=False)]
        for line in zip_longest(*cells, fillvalue=Slug()):
            placed = beside(s.within(w, "left") for s, w in zip(line, widths, strict=False))
            _lines(document, [overlaid([placed, Slug(sum(widths))]).shrunk_to(room)], left, gap=0)
        document.stroke(left, document.y, left + min(sum(widths), room), document.y)
        document.set_y(document.y + _LEADING)
    document.set_y(document.y + _GAP)


def _in_columns(children: Sequence[Node]) -> Iterator[list[Node]]:
    """Each row's cells, with "" where one reaches across or down, as pandas' headings do."""
    taken: dict[int, int] = {}  # by column, the first row in which it is free again
    for down, row in enumerate(elements(children, "tr")):
        cells: list[Node] = []
        for cell in elements(row[2:], "th", "td"):
            while taken.get(len(cells), 0) > down:
                cells.append("")
            for across in range(min(int(cell[1].get("colspan", 1)), _MOST_COLUMNS)):
                taken[len(cells)] = down + int(cell[1].get("rowspan", 1))
                cells.append("" if across else cell)
        yield from (cells[at : at + _MOST_COLUMNS] for at in range(0, len(cells), _MOST_COLUMNS))


def _picture(document: Document, attributes: dict[str, str], left: float) -> None:
    try:
        picture, width, height = _opened(attributes["src"])
        scale = min(_PICTURE[0] / width, _PICTURE[1] / height, 0.25, (document.epw - left) / width)
        _make_room(document, scale * height)
        document.image(picture, left, document.y, scale * width, scale * height)
        document.set_y(document.y + scale * height + _GAP)
    except Exception:  # its bytes may be anything, and the site has no Pillow
        note = _("A picture that cannot be printed here. See the report on the screen.")
        _paragraph(document, [f"{note} {attributes.get('alt', '')}"], left, SIZE, "italic")


def _opened(address: str) -> tuple[Any, float, float]:
    kind, _comma, encoded = address.partition(",")
    data = io.BytesIO(b64decode(encoded))
    if "svg" in kind:
        return _drawing(ElementTree.parse(data).getroot())
    from PIL import Image

    picture = Image.open(data, formats=["PNG", "JPEG"])
    if picture.width * picture.height > _MOST_PIXELS:
        raise ValueError("Hand in makes none so large.")
    return picture, *picture.size


def _drawing(root: ElementTree.Element) -> tuple[io.BytesIO, float, float]:
    """An SVG, such as a board, in the document's font. fpdf2's own has only Latin-1."""
    *_corner, width, height = map(float, root.attrib["viewBox"].split())
    for part in root.iter():
        if (name := part.tag.rpartition("}")[2]) == "image":
            raise ValueError("It has a picture inside it, of any size.")
        if name == "text":
            part.attrib |= {"font-family": "plain", "font-weight": "normal"}
        elif name == "rect" and part.get("width") == part.get("height") == "100%":
            part.attrib |= {"width": str(width), "height": str(height)}
    return io.BytesIO(ElementTree.tostring(root, "utf-8", xml_declaration=True)), width, height
