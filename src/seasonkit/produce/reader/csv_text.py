"""CSV in any usual encoding, with any usual separator and line end."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from seasonkit.i18n import _
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.sheet import Sheet, not_a_spreadsheet

# How well a separator suits, given the first records that it makes.
Fit = Callable[[list[list[str]]], tuple[int, ...]]

_SEPARATORS = ",;\t|"
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_CSV = re.compile(r"\s*(\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_UTF8_LETTER = re.compile(rb"\A\xef\xbb\xbf|[\xc3-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}")
_LIKELY = {
    **dict.fromkeys("ÀÂÇÈÊËÎÏÑÔÖÙÛÜŒ", 1),
    **dict.fromkeys("àâäáçéèêëîïíñôöóùûüúœÉ’‘“”«»–—•×·°©…\xa0", 2),
}


def most_rows_split(records: list[list[str]]) -> tuple[int, ...]:
    return sum(len(values) > 1 for values in records), sum(map(len, records))


def text_sheet(data: bytes, fit: Fit) -> Sheet:
    text = _decoded(data).rstrip("\0\x1a")
    if "\0" in text or _NOT_CSV.match(text):
        raise not_a_spreadsheet()
    # Excel's own hint. The line is emptied, not removed, so that the rows keep their numbers.
    text = re.sub(r'\A"?sep=."?[,;\t]*(?=[\r\n])', "", text, flags=re.IGNORECASE)
    separator = max(_SEPARATORS, key=lambda candidate: fit(_first_records(text, candidate)))
    try:
        return _split(text, separator, strict=True)
    except csv.Error:
        return _split(text, separator, strict=False)


def _decoded(data: bytes) -> str:
    wide = next((name for bom, name in _BOMS.items() if data.startswith(bom)), None)
    if not wide and data[:200].count(0) > len(data[:200]) / 3:
        wide = "utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be"
    try:
        return data.decode(wide or "utf-8-sig")
    except UnicodeDecodeError:
        if wide:
            raise ProduceError(
                _("The file’s text is cut short, or in an unknown encoding. Save it as CSV UTF-8.")
            ) from None
    if _UTF8_LETTER.search(data):  # UTF-8, with lines pasted in from another file
        return "".join(map(_either, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    # Windows-1252, unless Excel's "CSV (Macintosh)" or "CSV (MS-DOS)" gives likelier letters.
    high = Counter(byte for byte in data if byte > 127)
    legacy = max(
        ("cp1252", "mac_roman", "cp850"),
        key=lambda name: sum(
            count * _LIKELY.get(bytes([byte]).decode(name, "ignore"), 0)
            for byte, count in high.items()
        ),
    )
    return data.decode(legacy, "replace")


def _either(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _first_records(text: str, separator: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(text[:100_000], newline=None), delimiter=separator)
    return list(islice(filter(any, lines), 100))


def _split(text: str, separator: str, *, strict: bool) -> Sheet:
    sheet = Sheet()
    lines = io.StringIO(text, newline=None)
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    row_number = 0
    try:
        for values in records:
            # With its quotes out of step, a cell swallows the rows below it.
            if not strict and any("\n" in value and separator in value for value in values):
                raise csv.Error
            row_number += 1
            if values:
                sheet.add(row_number, values)
    except csv.Error:
        if strict:
            raise
        raise ProduceError(
            _(
                "Row {row} has a quotation mark that is never closed, or a cell that is far too "
                "long. Remove the mark, or shorten the cell."
            ).format(row=row_number + 1)
        ) from None
    return sheet
