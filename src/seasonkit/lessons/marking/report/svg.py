"""An SVG picture with only its shapes. Opened by itself, any other could run or fetch."""

import re
from base64 import b64decode, b64encode
from xml.etree import ElementTree

START = "data:image/svg+xml;base64,"
_SHAPES = {
    f"{{http://www.w3.org/2000/svg}}{name}"
    for name in (
        *("svg", "g", "a", "defs", "use", "symbol", "marker", "clipPath", "pattern", "style"),
        *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image"),
        *("text", "tspan", "linearGradient", "radialGradient", "stop"),
    )
}
_WITHIN = re.compile(r"#|data:image/(png|jpeg);base64,")
_FETCHES = re.compile(r"(url|src)\((?!#)|image-set|[@\\]", re.IGNORECASE)


def shapes_only(address: str) -> str:
    """From one data: address to another; or "", if it cannot be read."""
    try:
        root = ElementTree.fromstring(b64decode(address.removeprefix(START)))
        for part in list(root.iter()):
            part[:] = [child for child in part if child.tag in _SHAPES]
            part.attrib = {key: value for key, value in part.items() if _is_harmless(key, value)}
            if part.tag.endswith("}a"):
                part.tag = part.tag.removesuffix("a") + "g"
            elif part.tag.endswith("}style") and (len(part) or _FETCHES.search(part.text or "")):
                part.clear()
        written = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        return ""
    return START + b64encode(written).decode() if root.tag in _SHAPES else ""


def _is_harmless(attribute: str, value: str) -> bool:
    if attribute.endswith("href"):
        return bool(_WITHIN.match(value))
    return not (attribute.startswith(("on", "{")) or _FETCHES.search(value))
