"""Save a PDF without ever replacing someone's own file.

Each PDF carries a checksum of itself. A file whose checksum holds is exactly as the kit wrote it;
any other, even one of ours with a teacher's notes added, is left alone.
"""

import hashlib
import re
import secrets
from pathlib import Path

from seasonkit.core.paper.document import Document

_BLANK = b"seasonkit-1-" + b"0" * 64
_SEAL = re.compile(rb"seasonkit-1-[0-9a-f]{64}")


def save(document: Document, path: Path) -> bool:
    """Write the PDF, or return False because something that is not the kit's is in the way."""
    if path.is_symlink() or (path.exists() and not _untouched(path)):
        return False
    document.set_keywords(_BLANK.decode())
    path.parent.mkdir(parents=True, exist_ok=True)
    # Half a file would fail its checksum, and so be in the way for ever.
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(_sealed(bytes(document.output())))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


def _sealed(pdf: bytes) -> bytes:
    blank = _SEAL.sub(_BLANK, pdf)
    return blank.replace(_BLANK, b"seasonkit-1-" + hashlib.sha256(blank).hexdigest().encode())


def _untouched(path: Path) -> bool:
    pdf = path.read_bytes() if path.is_file() else b""
    return bool(_SEAL.search(pdf)) and _sealed(pdf) == pdf
