"""A report's MathML, set for paper. fpdf2 has no mathematics, and the site has no matplotlib."""

from collections.abc import Sequence
from itertools import zip_longest
from unicodedata import normalize

from seasonkit.core.paper.document import Document
from seasonkit.core.paper.typesetting import POINT, Slug, beside, letters, overlaid, stroke
from seasonkit.lessons.marking.report.nodes import Node, elements, text_of

_AXIS = 0.3  # of the type size: how far a fraction's bar is above the baseline
_SMALLER, _SMALLEST = 0.75, 5
_SPACED = set("=≠≈<>≤≥+−-±×·⋅÷∈∩∪∣→⇒⟹∼≡")
# How each tall bracket's pen goes across, from 0 to 1, as it goes down.
_OPENING = {
    "(": ((1, 0), (0.45, 0.12), (0.1, 0.32), (0, 0.5), (0.1, 0.68), (0.45, 0.88), (1, 1)),
    "[": ((1, 0), (0.2, 0), (0.2, 1), (1, 1)),
    "{": ((1, 0), (0.5, 0.06), (0.5, 0.44), (0, 0.5), (0.5, 0.56), (0.5, 0.94), (1, 1)),
    "|": ((0.5, 0), (0.5, 1)),
}
_BRACKETS = _OPENING | {
    closing: tuple((1 - x, y) for x, y in _OPENING[opening])
    for opening, closing in ("()", "[]", "{}")
}


def formula(document: Document, node: Node, size: float, *, tight: bool = False) -> Slug:
    """`tight` is for a power or an index, whose signs have no space round them."""
    if isinstance(node, str):
        return letters(document, " ".join(node.split()), size)
    name, attributes, *children = node
    em, text = size * POINT, text_of(node)
    if name in ("mi", "mn", "mo", "mtext"):
        return _token(document, name, text, size, tight or "mathvariant" in attributes)
    if name == "mspace":
        return Slug(min(float(attributes.get("width", "0").removesuffix("em")), 4) * em)
    if name == "mtable":
        return _table(document, children, size)
    small = max(_SMALLER * size, _SMALLEST)
    if name == "mfrac" and len(children) == 2:
        over, under = (formula(document, part, max(0.9 * size, _SMALLEST)) for part in children)
        return _fraction(over, under, em, has_bar=attributes.get("linethickness") != "0")
    if name == "mroot" and len(children) == 2:
        index = formula(document, children[1], _SMALLEST).moved(0, -0.5 * em)
        return overlaid([index, _root(formula(document, children[0], size), em).moved(0.2 * em)])
    if name in _SCRIPTS and len(children) == len(_SCRIPTS[name]) + 1:
        base = formula(document, children[0], size, tight=tight and name == "msup")
        scripts = dict(zip(_SCRIPTS[name], children[1:], strict=True))
        if text_of(scripts.get("over", "")) in _ACCENTS:
            return _accented(base, _ACCENTS[text_of(scripts["over"])], em)
        placed = {at: formula(document, part, small, tight=True) for at, part in scripts.items()}
        return _scripted(base, placed, em)
    row = _row(document, children, size, tight or text == ",")  # 0{,}5 is a French decimal
    return (
        _root(row, em) if name == "msqrt" else row._replace(ink=()) if name == "mphantom" else row
    )


_SCRIPTS = {
    **{"msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup")},
    **{"munder": ("under",), "mover": ("over",), "munderover": ("under", "over")},
}
_ACCENTS = {"^": 0.16, "¯": 0.0, "―": 0.0, "‾": 0.0}  # how high the middle of each is


def _token(document: Document, name: str, text: str, size: float, tight: bool) -> Slug:
    plain = "".join(normalize("NFKC", letter) if letter > "\uffff" else letter for letter in text)
    is_variable = name == "mi" and len(plain) == 1 and plain.isalpha() and plain < "Ѐ"
    slug = letters(document, plain.replace("\xa0", " "), size, "italic" if is_variable else "plain")
    gap = 0 if tight or name == "mtext" else 0.22 * size * POINT
    if text in _SPACED:
        return slug.within(slug.width + 2 * gap)
    return slug._replace(width=slug.width + gap) if text in (",", ";") else slug


def _row(document: Document, children: Sequence[Node], size: float, tight: bool) -> Slug:
    slugs, em = [formula(document, child, size, tight=tight) for child in children], size * POINT
    whole = overlaid(slugs)
    for at, child in enumerate(children if whole.height > 1.5 * em else ()):
        grows = not isinstance(child, str) and {"fence", "minsize"} & child[1].keys()
        if grows and (pen := _BRACKETS.get(text_of(child))):
            points = ((0.1 * em + 0.3 * em * x, y * whole.height - whole.up) for x, y in pen)
            slugs[at] = stroke(*points)._replace(width=0.5 * em)
    return beside(slugs)


def _fraction(over: Slug, under: Slug, em: float, *, has_bar: bool) -> Slug:
    width, axis, gap = max(over.width, under.width) + 0.4 * em, -_AXIS * em, 0.08 * em
    bar = stroke((0.1 * em, axis), (width - 0.1 * em, axis)) if has_bar else Slug()
    top = over.within(width).moved(0, axis - gap - over.down)
    return overlaid([top, bar, under.within(width).moved(0, axis + gap + under.up)])


def _root(inside: Slug, em: float) -> Slug:
    top, left, low = -inside.up - 0.1 * em, 0.6 * em, inside.down
    tick = (0.05 * em, low - 0.4 * em), (0.15 * em, low - 0.5 * em), (0.3 * em, low)
    sign = stroke(*tick, (left - 0.05 * em, top), (left + inside.width + 0.1 * em, top))
    return overlaid([sign, inside.moved(left)])


def _accented(base: Slug, peak: float, em: float) -> Slug:
    y, left, right = -base.up + peak * em, 0.15 * em, base.width
    return overlaid([base, stroke((left, y), ((left + right) / 2, y - peak * em), (right, y))])


def _scripted(base: Slug, scripts: dict[str, Slug], em: float) -> Slug:
    if scripts.keys() & {"sub", "sup"}:
        heights = {"sub": base.down, "sup": 0.38 * em - base.up}
        return overlaid(
            [base, *(one.moved(base.width, heights[at]) for at, one in scripts.items())]
        )
    width = max(one.width for one in (base, *scripts.values()))
    limits = (
        one.within(width).moved(0, base.down + one.up if at == "under" else -base.up - one.down)
        for at, one in scripts.items()
    )
    return overlaid([base.within(width), *limits])


def _table(document: Document, children: Sequence[Node], size: float) -> Slug:
    em = size * POINT
    rows = [list(elements(row[2:], "mtd")) for row in elements(children, "mtr")]
    slugs = [[formula(document, cell, size) for cell in row] for row in rows]
    widths = [max(s.width for s in column) for column in zip_longest(*slugs, fillvalue=Slug())]
    lines, y = [], 0.0
    for row, cells in zip(rows, slugs, strict=True):
        sides = [cell[1].get("columnalign", "center") for cell in row]
        line = beside(
            beside([slug.within(width, side), Slug(0 if side == "right" else 0.8 * em)])
            for slug, width, side in zip(cells, widths, sides, strict=False)
        )
        lines.append(line.moved(0, y + line.up))
        y += line.height + 0.3 * em
    return overlaid(line.moved(0, -(y - 0.3 * em) / 2 - _AXIS * em) for line in lines)
