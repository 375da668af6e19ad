"""A notebook's pictures, made fit to travel inside a report."""

import io
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from PIL import Image, ImageOps

SVG = "image/svg+xml"
_LONGEST_SIDE, _LARGEST_PNG = 1600, 400_000  # pixels, and bytes
_UNREADABLE = (OSError, ValueError, LookupError, Image.DecompressionBombError)


def bundled(bundle: Mapping[str, Any]) -> str:
    """The picture in an output or an attachment, as a data: address; or else ""."""
    for kind in sorted(kind for kind in bundle if kind.startswith("image/")):
        text = "".join(bundle[kind])
        with suppress(*_UNREADABLE):
            # JupyterLab keeps a pasted SVG in base64, and a kernel's as it is.
            return _address(kind, text.encode() if "<" in text[:200] else b64decode(text))
    return ""


def found(address: str, attachments: Mapping[str, Any], folder: Path) -> str:
    """A picture that is pasted in, written out or saved beside the notebook. None is fetched."""
    scheme, colon, rest = address.partition(":")
    with suppress(*_UNREADABLE):
        if scheme == "attachment":
            return bundled(attachments[unquote(rest)])
        if scheme == "data":
            return bundled({rest.partition(";")[0]: rest.partition(",")[2]})
        if not (colon or address.startswith(("/", "\\"))):
            path = folder / unquote(address)
            return _address(SVG if path.suffix == ".svg" else "", path.read_bytes())
    return ""


def _address(kind: str, data: bytes) -> str:
    if kind != SVG:
        kind, data = _small(data)
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _small(data: bytes) -> tuple[str, bytes]:
    """A phone's photo is several megabytes, and may say where it was taken."""
    with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"]) as original:
        is_photo = original.format == "JPEG"
        picture = ImageOps.exif_transpose(original).convert("RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat, packed = Image.new("RGB", picture.size, "white"), io.BytesIO()
    flat.paste(picture, mask=picture)
    if not is_photo:
        flat.save(packed, "PNG")
        if packed.tell() <= _LARGEST_PNG:
            return "image/png", packed.getvalue()
    flat.save(packed := io.BytesIO(), "JPEG", quality=80)
    return "image/jpeg", packed.getvalue()
