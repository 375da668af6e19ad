"""A report's nodes as plain text, for a spreadsheet. Mathematics is the TeX that she typed."""

import re
from collections.abc import Iterable

from seasonkit.lessons.marking.report.nodes import BLOCKS, Node, elements, text_of


def plain_text(nodes: Iterable[Node]) -> str:
    return re.sub(r"\n{2,}", "\n", "".join(map(_text, nodes))).strip("\n")


def _text(node: Node) -> str:
    if isinstance(node, str):
        return node
    name, attributes, *children = node
    if name == "math":
        return f"${attributes.get('alttext') or text_of(node)}$"
    if name == "img":
        return f"\n[{attributes.get('alt', '…')}]\n"
    if name == "tr":
        return " | ".join(plain_text(cell[2:]) for cell in elements(children, "th", "td")) + "\n"
    inside = "• " * (name == "li") + "".join(map(_text, children))
    return f"\n{inside}\n" if name in BLOCKS or name == "br" else inside
