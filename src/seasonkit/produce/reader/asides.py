"""Tell the titles, headings and notes around a table from its items."""

import re
from collections.abc import Iterable

from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.reader.sheet import Row, first_cell, line
from seasonkit.produce.reader.spans import spells_months
from seasonkit.produce.spelling import MAX_NAME, fold

_LABEL = re.compile(
    r"[#*(\s]*(?:data )?(source|region|hemisphere|note|legend|key|legende|remarque|total|totaux"
    r"|grand total|count|n\.?b\.?)s?\s*(:|$|- )"
)
_CREDIT = re.compile(r"(?:data|adapted|taken) from (.+)|(?:tiré de|d['’]après) (.+)", re.IGNORECASE)
_REMARK = re.compile(
    r"[*#†©(]|https?:|www\.|.{1,12} = |(sources?|notes?|data|based on|from|last|updated|compiled"
    r"|prepared|printed|generated|exported|page|total|mise? a jour)\b"
)


def is_labelled(row: Row) -> bool:
    """Whether this is a line such as "Source: the market" or "Total", or only a ruled line."""
    text = first_cell(row).text[:MAX_NAME]
    ruled = all(len(cell.text) > 2 and not cell.text.strip("-=_:` ") for cell in row.values())
    return ruled or bool(_LABEL.match(fold(text)) or _CREDIT.match(text))


def is_remark(text: str) -> bool:
    return bool(_REMARK.match(fold(text[:MAX_NAME])))


def facts_in(rows: Iterable[Row]) -> dict[str, str]:
    """The title, region, hemisphere and source, from the rows that are no part of the table."""
    facts: dict[str, str] = {}
    for row in rows:
        text = line(row)
        label = _LABEL.match(fold(first_cell(row).text[:MAX_NAME]))
        if label and label[1] in ("source", "region", "hemisphere"):
            said = re.split(r"[:,]| [-–—] ", text, maxsplit=1)[1:]
            if said and (value := said[0].strip(" ,")):
                facts.setdefault(label[1], value[: 2 * MAX_NAME])
        elif credit := _CREDIT.match(first_cell(row).text):
            facts.setdefault("source", text[credit.start(credit.lastindex or 0) :][:MAX_NAME])
        elif not is_labelled(row) and not is_remark(text):
            facts.setdefault("title", text[:MAX_NAME])
    return facts


def is_slip(text: str) -> bool:
    """Whether a cell was meant for months. One with a year in it dates the file instead."""
    return spells_months(text, likeness=0.65) and not re.search(r"\d{4}", text)


def is_aside(row: Row, name: int, timing: list[str], *, at_the_end: bool) -> bool:
    """Whether a row whose `timing` cannot be read is a heading or a note, and not an item."""
    text = first_cell(row).text
    wordy = len(text.split()) > 3
    if timing:  # a note that CSV split at its commas, or else an item with a mistake in it
        food = known_kind(text) or (len(row) > 1 and name in row and known_kind(row[name].text))
        slip = len(row) > 1 and any(map(is_slip, timing))
        return not food and (is_remark(text) or (wordy and at_the_end and not slip))
    if name not in row or is_remark(text):
        return True
    return (len(row) == 1 or (at_the_end and wordy)) and (wordy or not known_kind(text))
