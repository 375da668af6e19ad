"""The envelope of a saved game: a small JSON file that says what it is and which version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from seasonkit.core.decoding import decode
from seasonkit.core.errors import Refusal
from seasonkit.core.games import games
from seasonkit.core.i18n import _

LARGEST = 1_000_000  # bytes; a real game takes a few thousand


class SaveError(Refusal):
    """A file that cannot be opened as a saved game."""


def dump(game: str, version: int, fields: dict[str, Any]) -> bytes:
    envelope = {"format": f"seasonkit-{game}", "version": version, **fields}
    return json.dumps(envelope, ensure_ascii=False).encode("utf-8")


@contextmanager
def loading(data: bytes | str, game: str, newest: int) -> Iterator[dict[str, Any]]:
    """Open a file's fields. Whatever goes wrong while they are read becomes a `SaveError`."""
    text = ""
    try:
        if len(data) <= LARGEST:
            text = data if isinstance(data, str) else decode(data)
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
        if '"seasonkit-' in text:
            raise _damaged() from None
    kind = fields.get("format") if isinstance(fields, dict) else None
    if kind != f"seasonkit-{game}":
        for name, listing in games().items():
            if kind == f"seasonkit-{name}":
                raise SaveError(_(listing.misplaced))
        raise SaveError(_("This is not a saved Seasonkit game. Choose a file made with Save."))
    assert fields is not None
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise _damaged()
    if version > newest:
        raise SaveError(_("A newer Seasonkit saved this game. Update Seasonkit to open it."))
    try:
        yield fields
    except SaveError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise _damaged() from error


def _damaged() -> SaveError:
    return SaveError(_("This saved game is damaged. Try another copy of the file."))
