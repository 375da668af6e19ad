"""A node is text, or [tag, attributes, *children], as in HTML and MathML.

Only the tags and attributes that are listed here exist. None of them runs, links or fetches.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from seasonkit.lessons.marking.report import svg
from seasonkit.questions.entries import writable

Node: TypeAlias = str | list[Any]

DEEPEST = 40
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, "p", "div", "pre", "blockquote", "ul", "ol", "li", "hr", "table", "img"}
_TABLES = {"caption", "thead", "tbody", "tfoot", "tr", "th", "td"}
_INLINE = {"strong", "em", "code", "s", "u", "sub", "sup", "br"}
_MATH = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mphantom", "mfrac"),
    *("msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd"),
}
_TAGS = BLOCKS | _TABLES | _INLINE | _MATH
_SILENT = {"script", "style", "template", "title", "svg", "select"}  # their text is not prose
_SWITCHES = ("accent", "accentunder", "displaystyle", "fence", "movablelimits", "stretchy")
_LENGTHS = ("linethickness", "lspace", "rspace", "minsize", "maxsize", "width")
_ATTRIBUTES = {
    name: re.compile(pattern)
    for name, pattern in {
        "class": "code|output|error|answer|note",
        "src": r"data:image/(png|jpeg|svg\+xml);base64,[A-Za-z0-9+/]+={0,2}",
        "start": "[0-9]{1,6}",
        "display": "block|inline",
        "form": "prefix|infix|postfix",
        "mathvariant": "normal",
        **dict.fromkeys(("alt", "alttext"), "(?s:.*)"),
        **dict.fromkeys(("align", "columnalign"), "left|center|right"),
        **dict.fromkeys(("colspan", "rowspan"), "[1-9][0-9]?"),
        **dict.fromkeys(_SWITCHES, "true|false"),
        **dict.fromkeys(_LENGTHS, r"[0-9]{1,4}|[0-9](\.[0-9]{1,4})?em"),
    }.items()
}


def element(name: str, *children: Node, **attributes: str) -> list[Any]:
    return [name, {key.rstrip("_"): value for key, value in attributes.items()}, *children]


def cleaned(nodes: Iterable[Any], depth: int = 0) -> Iterator[Node]:
    """An unknown tag gives way to what is in it. What is no node at all is an error."""
    for node in nodes:
        if isinstance(node, str):
            yield writable(node, len(node))
            continue
        name, given, *children = node
        inside = () if name in _SILENT else cleaned(children, depth + 1)
        attributes = {
            key: writable(value, len(value))
            for key, value in given.items()
            if key in _ATTRIBUTES and _ATTRIBUTES[key].fullmatch(value)
        }
        if attributes.get("src", "").startswith(svg.START):
            attributes["src"] = svg.shapes_only(attributes["src"])
        if name == "img" and not attributes.get("src"):
            yield attributes.get("alt", "")
        elif name in _TAGS and depth < DEEPEST:
            yield [name, attributes, *inside]
        else:
            yield from inside


def text_of(node: Node) -> str:
    return node if isinstance(node, str) else "".join(map(text_of, node[2:]))


def elements(nodes: Iterable[Node], *names: str) -> Iterator[list[Any]]:
    """The outermost with any of these tags."""
    for node in nodes:
        if not isinstance(node, str):
            yield from [node] if node[0] in names else elements(node[2:], *names)
