"""CSV text, with any usual separator and line end."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from seasonkit.core.i18n import _
from seasonkit.core.spreadsheets.sheet import Sheet, SheetError, not_a_spreadsheet

# How well a separator suits, given the first records that it makes.
Fit = Callable[[list[list[str]]], tuple[int, ...]]

_SEPARATORS = ",;\t|"
_NOT_CSV = re.compile(r"\s*(\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?[\[{]\s*("[^"]*"\s*[:,\]]|[\[{])')


def most_rows_split(records: list[list[str]]) -> tuple[int, ...]:
    return sum(len(values) > 1 for values in records), sum(map(len, records))


def text_sheet(text: str, fit: Fit = most_rows_split) -> Sheet:
    """`fit` chooses among the separators."""
    if _JSON.match(text):
        raise SheetError(
            _("This is JSON, which is not read. Put its table in a spreadsheet, or save it as CSV.")
        )
    if "\0" in text or _NOT_CSV.match(text):
        raise not_a_spreadsheet()
    # Excel's own hint. The line is emptied, not removed, so that the rows keep their numbers.
    text = re.sub(r'\A"?sep=."?[,;\t]*(?=[\r\n])', "", text, flags=re.IGNORECASE)
    separator = max(_SEPARATORS, key=lambda candidate: fit(_first_records(text, candidate)))
    try:
        return _split(text, separator, strict=True)
    except csv.Error:
        return _split(text, separator, strict=False)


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
        raise SheetError(
            _(
                "Row {row} has a quotation mark that is never closed, or a cell that is far too "
                "long. Remove the mark, or shorten the cell."
            ).format(row=row_number + 1)
        ) from None
    return sheet
