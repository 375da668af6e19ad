"""The French names in the kit's own calendars, which serve other calendars too."""

from functools import cache

from seasonkit.core import resources
from seasonkit.core.spelling import fold
from seasonkit.core.spreadsheets.csv_text import text_sheet
from seasonkit.core.spreadsheets.sheet import text_at


def french_for(name: str) -> str:
    """The kit's French for an English name, with or without its brackets, or else the name."""
    return _french_names().get(fold(name), name)


@cache
def _french_names() -> dict[str, str]:
    whole = {}
    for file in ("ontario_produce_2021.csv", "ontario_produce.csv"):  # today's French wins
        header, *rows = text_sheet(resources.data_text(file)).rows
        columns = {cell.text: column for column, cell in header.items()}
        for row in rows:
            if french := text_at(row, columns.get("french_name")):
                whole[fold(text_at(row, columns.get("name")))] = french
    return {name.split(" (")[0]: french.split(" (")[0] for name, french in whole.items()} | whole
