"""Read whatever a teacher opens: handed-in files, her saved marking, or a ZIP of them."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from seasonkit.core.decoding import decode
from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.progress import counted
from seasonkit.core.screens.pieces import Unsent
from seasonkit.lessons.marking import hand_in, pile
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.pile import Paper
from seasonkit.lessons.marking.report.contents import MB, ReportTooLarge
from seasonkit.questions.entries import writable

LARGEST = 200 * MB  # of saved marking, of all that a ZIP holds, or of what is opened at once
LARGEST_ANSWERS = 15 * MB  # one student's file
_VERSIONS = {f"seasonkit-{kind.KIND}": kind.VERSION for kind in (hand_in, pile)}
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError)


class Delivery(NamedTuple):
    papers: tuple[Paper, ...] = ()
    problems: tuple[str, ...] = ()


def open_files(files: Iterable[tuple[str, bytes]]) -> Delivery:
    """A bad file is named, with what to do, and stops no other."""
    found: list[tuple[str, bytes]] = []
    papers: list[Paper] = []
    problems = []
    for outer, packed in files:
        if isinstance(packed, Unsent) or len(packed) > LARGEST:
            why = _("At most {most} MB can be opened at once, and this would be more.")
            problems.append(_problem(outer, why.format(most=LARGEST // MB)))
            continue
        try:
            inside = list(_unzipped(packed)) if packed[:2] == b"PK" else [(outer, packed)]
        except _ZIP_DAMAGE:
            inside = []
        if not inside:
            why = _("No answers could be read in it. If it is a ZIP file, unpack it first.")
            problems.append(_problem(outer, why))
        found += inside
    for name, data in counted(found):
        try:
            papers += _read(writable(name, 200), data)
        except Refusal as error:
            problems.append(_problem(name, str(error)))
    return Delivery(tuple(papers), tuple(problems))


def _problem(name: str, why: str) -> str:
    return _("{name}: {value}").format(name=writable(name, 200), value=why)


def _unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    """As a school's learning platform gives a whole class's work."""
    room = LARGEST
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            path = PurePosixPath(member.filename)
            if path.suffix.lower() in (".json", ".ipynb") and not path.name.startswith("."):
                stored = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if (room := room - member.file_size) < 0 or not stored:
                    raise ValueError(member.filename)
                with archive.open(member) as file:
                    yield member.filename, file.read(member.file_size)


def _read(name: str, data: bytes) -> list[Paper]:
    damaged = Refusal(_("This file is damaged. Ask for it to be handed in again."))
    start = data[:400].replace(b"\0", b"")  # in any encoding
    if len(data) > LARGEST_ANSWERS and b'"seasonkit-marking"' not in start:
        large = _("This is over {most} MB, which is more than Hand in ever makes.")
        raise Refusal(large.format(most=LARGEST_ANSWERS // MB))
    try:
        saved = json.loads(decode(data))
    except (ValueError, RecursionError):
        saved = None
        if not data.strip() or b'"seasonkit-' in start:
            raise damaged from None
    if isinstance(saved, dict) and "nbformat" in saved:
        raise Refusal(_("This is a notebook. Ask for the file that its Hand in button gives."))
    if not isinstance(saved, dict) or str(saved.get("format")) not in _VERSIONS:
        raise Refusal(_("This is not a file of answers. Choose files made with Hand in."))
    if type(saved.get("version")) is not int or saved["version"] < 1:
        raise damaged
    if saved["version"] > _VERSIONS[saved["format"]]:
        raise Refusal(_("A newer Seasonkit made this file. Update Seasonkit to open it."))
    try:
        if saved["format"].endswith(pile.KIND):
            return [Paper.load(paper) for paper in saved["papers"]]
        return [Paper(HandIn.load(saved), name)]
    except ReportTooLarge:
        raise
    except _DAMAGE:
        raise damaged from None
