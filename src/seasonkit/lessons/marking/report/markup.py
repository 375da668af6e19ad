"""Markdown, HTML and TeX as nodes, read as JupyterLab reads them."""

import re
from collections.abc import Callable, Iterator
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from seasonkit.core.i18n import _
from seasonkit.lessons.marking.report.contents import MOST_TEXT, ReportTooLarge
from seasonkit.lessons.marking.report.nodes import DEEPEST, Node, element

Pictures = Callable[[str], str]  # from a picture's address to a data: one, or to ""

_RENAMED = {"b": "strong", "i": "em", "del": "s", "tt": "code"}
_RENAMED |= dict.fromkeys(("center", "details", "summary", "figure", "section", "dt", "dd"), "div")
_SCRIPTS = re.compile(r"<(script|style)\b.*?(</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_ENCODED = re.compile(r"base64,[\w+/=]+")
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:align(?:ed)?|gather(?:ed)?|eqnarray)\*?\}")
_WRAPPERS = re.compile(r"\\(?:begin|end)\{equation\*?\}")


def _tex(source: str, how: dict[str, Any] | None = None) -> str:
    """A made-up tag, which `_nodes` turns into MathML."""
    display = "inline" if how and not how["display_mode"] else "block"
    return f'<tex display="{display}">{escape(source)}</tex>'


_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_PARSER.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_tex)
_PARSER.use(amsmath_plugin, renderer=_tex)


def within_limit(text: str) -> str:
    """Before the time is spent on reading it."""
    if len(_ENCODED.sub("", text)) > MOST_TEXT:
        raise ReportTooLarge
    return text


def from_markdown(source: str, pictures: Pictures) -> list[Node]:
    return from_html(_PARSER.render(within_limit(source)), pictures)


def from_html(html: str, pictures: Pictures) -> list[Node]:
    soup = BeautifulSoup(f"<div>{within_limit(_SCRIPTS.sub('', html))}", "html.parser")
    first, *rest = _nodes(soup, pictures, 0)
    return [*first[2:], *rest]


def _nodes(parent: Tag, pictures: Pictures, depth: int) -> Iterator[Node]:
    for child in parent.children:
        if not isinstance(child, Tag):
            is_layout = parent.name in ("table", "thead", "tbody", "tr") and not child.text.strip()
            yield from [str(child)] * (type(child) is NavigableString and not is_layout)
            continue
        attributes = {key: value for key, value in child.attrs.items() if isinstance(value, str)}
        if child.name == "tex":
            yield _math(child.text, attributes.get("display", "inline"))
        elif child.name in ("img", "svg", "iframe", "video"):
            yield _picture(attributes, pictures)
        elif depth > DEEPEST:
            yield child.text
        else:
            if side := re.search(r"text-align: ?(\w+)", attributes.get("style", "")):
                attributes["align"] = side[1]
            inside = _nodes(child, pictures, depth + 1)
            yield [_RENAMED.get(child.name, child.name), attributes, *inside]
            if (link := attributes.get("href", "")).startswith("http") and link != child.text:
                yield f" ({link})"  # as text, since it may be her source


def _picture(attributes: dict[str, str], pictures: Pictures) -> Node:
    address, alt = attributes.get("src", ""), attributes.get("alt", "")
    if source := address and pictures(address):
        return ["img", attributes | {"src": source}]
    missing = _("A picture that is not in the notebook: {name}")
    return element("em", f"[{missing.format(name=(alt or address or '?')[:200])}]")


def _math(source: str, display: str) -> Node:
    """TeX that cannot be read is shown as she typed it."""
    # Of the ways to set several lines, latex2mathml has only align.
    tex = _ALIGNED.sub(r"\1{align*}", _WRAPPERS.sub("", source))
    if "\\\\" in tex and "\\begin" not in tex:
        tex = rf"\begin{{align*}}{tex}\end{{align*}}"
    try:
        math = convert_to_element(tex, display=display)
        math.set("alttext", source.strip())
        return _mathml(math)
    except Exception:  # it has a dozen errors, with no base of their own
        return element("code", f"${source}$")


def _mathml(part: Element) -> Node:
    text = unescape(part.text or "")
    name = "mo" if part.tag == "mi" and text in ("±", "∓", "·") else part.tag
    return [name, dict(part.attrib), *[text] * bool(text), *map(_mathml, part)]
