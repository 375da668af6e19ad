"""From a file to its sheets. What is inside decides how it is read, whatever its name ends in."""

from pathlib import Path

from seasonkit.i18n import _
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.csv_text import text_sheet
from seasonkit.produce.reader.sheet import MAX_BYTES, MAX_MB, Sheet


def file_bytes(path: Path) -> bytes:
    """The file's contents, or just enough of them to show that it is too big."""
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        problem = _("There is no file {path}. Check its name, and the folder that it is in.")
    except (OSError, ValueError, RuntimeError):
        problem = _(
            "{path} cannot be opened. Choose a .csv or .xlsx file, "
            "and close it first if another program has it open."
        )
    raise ProduceError(problem.format(path=path))


def sheets_in(data: bytes) -> list[Sheet]:
    if len(data) > MAX_BYTES:
        raise ProduceError(
            _(
                "The file is over the limit of {limit} MB. Copy just the calendar into a new file."
            ).format(limit=MAX_MB)
        )
    if data.startswith(b"PK\x03\x04"):
        from seasonkit.produce.reader.workbook import workbook_sheets

        return workbook_sheets(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ProduceError(
            _(
                "This is an old .xls workbook, or one with a password. "
                "Open it and save it as .xlsx or CSV, with no password."
            )
        )
    return [text_sheet(data)]
