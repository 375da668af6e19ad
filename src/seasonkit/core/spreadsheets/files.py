"""From a file to its sheets. What is inside decides how it is read, whatever its name ends in."""

import io
import zipfile
from pathlib import Path

from seasonkit.core.decoding import decode
from seasonkit.core.i18n import _
from seasonkit.core.spreadsheets.csv_text import Fit, most_rows_split, text_sheet
from seasonkit.core.spreadsheets.sheet import (
    MAX_BYTES,
    MAX_MB,
    MAX_UNPACKED_MB,
    Sheet,
    SheetError,
    not_a_spreadsheet,
)

_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_XLS, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def file_bytes(path: Path) -> bytes:
    """The file's contents, or just enough of them to show that it is too big."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        problem = _("There is no file {path}. Check its name, and the folder that it is in.")
    except (OSError, ValueError, RuntimeError):
        problem = _(
            "{path} cannot be opened. Choose a file, "
            "and close it first if another program has it open."
        )
    raise SheetError(problem.format(path=path))


def sheets_in(data: bytes, fit: Fit = most_rows_split) -> list[Sheet]:
    """The visible sheets. In text, `fit` chooses among the separators."""
    if len(data) > MAX_BYTES:
        raise SheetError(
            _(
                "The file is over the limit of {limit} MB. Copy just the table into a new file."
            ).format(limit=MAX_MB)
        )
    if data.lstrip().startswith(_PICTURES):
        raise SheetError(
            _("This is a PDF or a picture. Copy its text into a spreadsheet, and save it as .xlsx.")
        )
    try:
        if data.startswith((_XLS, _ZIP)):
            return _workbook(data)
        return [text_sheet(decode(data), fit)]
    except SheetError:
        raise
    except BaseException as error:
        # A damaged file raises almost anything. calamine's panic is not even an Exception.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise not_a_spreadsheet() from error
        raise


def _workbook(data: bytes) -> list[Sheet]:
    from seasonkit.core.spreadsheets.other_workbooks import other_sheets

    if data.startswith(_XLS):
        return other_sheets(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if refusal := _refusal(archive):
            raise SheetError(refusal)
        if "content.xml" in archive.namelist():
            return other_sheets(data, archive.read("content.xml"))

        from seasonkit.core.spreadsheets.workbook import workbook_sheets

        return workbook_sheets(data, archive)


def _refusal(archive: zipfile.ZipFile) -> str | None:
    """Why a zipped file cannot be read, if that shows from its parts."""
    parts = archive.namelist()
    if any(part.endswith((".iwa", "Index.zip")) for part in parts):
        return _("This is a Numbers file. In Numbers, choose File, Export To, and Excel.")
    if "mimetype" in parts and archive.open("mimetype").read(100).endswith(b"opendocument.text"):
        return _("This is a text document. Copy its table into a spreadsheet, or paste it.")
    if "xl/workbook.bin" in parts:
        return _("This is a binary .xlsb workbook. Open it and save it as .xlsx or CSV.")
    if "word/document.xml" in parts:
        return _("This is a Word file. Copy its table into a spreadsheet, and save it as .xlsx.")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
        return _(
            "Unpacked, the workbook is over the limit of {limit} MB. "
            "Copy just the table into a new file."
        ).format(limit=MAX_UNPACKED_MB)
    if "_rels/.rels" in parts and b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
        return _(
            "This workbook was saved as Strict Open XML. "
            "In Excel, choose Save As, and the type Excel Workbook (.xlsx)."
        )
    return None
