"""What a line that is no food says: a fact about the calendar, its title, or only a remark."""

import re

from seasonkit.core.spelling import MAX_NAME, fold
from seasonkit.core.spreadsheets.sheet import Row, first_cell, line
from seasonkit.produce.reader.spans import months_named

_LABEL = re.compile(
    r"[#*(\s]*(?:data )?(source|region|hemisphere|note|legend|key|legende|remarque|total|totaux"
    r"|grand total|count|n\.?b\.?)s?\s*(:|$|- )"
)
_CREDIT = re.compile(r"(?:data|adapted|taken) from (.+)|(?:tiré de|d['’]après) (.+)", re.IGNORECASE)
_REMARK = re.compile(
    r"[*#†©(]|https?:|www\.|.{1,12} = |(sources?|notes?|data|based on|from|last|updated|compiled"
    r"|prepared|printed|generated|exported|page|total|mise? a jour)\b"
)
# Somebody is speaking: a greeting, a question, or a sentence about the farm.
_SPEECH = re.compile(
    r"(hi|hello|hey|dear|greetings|good (morning|afternoon|evening|day)|welcome|thanks?|cheers|i|we"
    r"|here|this|these|please|open|closed|hours|bonjour|bonsoir|salut|allo|chere?s?|bienvenue|merci"
    r"|je|nous|voici|ouverte?s?)\b|.*[!?]$"
)


def is_labelled(row: Row) -> bool:
    """Whether this is a line such as "Source: the market" or "Total"."""
    text = first_cell(row).text[:MAX_NAME]
    return bool(_LABEL.match(fold(text)) or _CREDIT.match(text))


def is_ruled(row: Row) -> bool:
    """Whether this is only a line drawn with dashes, as under a Markdown table's header."""
    return all(len(cell.text) > 2 and not cell.text.strip("-–—=_:`, ") for cell in row.values())


def is_remark(text: str) -> bool:
    words = fold(text[:MAX_NAME])
    return bool(_REMARK.match(words) or _SPEECH.match(words))


def is_dateline(text: str) -> bool:
    """Whether its month dates the file, as in "Printed in July 2025"."""
    return bool(re.search(r"\b(19|20)\d\d\b", text)) and len(months_named(text)) == 1


def fact_in(row: Row) -> tuple[str, str] | None:
    """The region, hemisphere, source or title that a row gives, if it does, and which of them."""
    text = line(row)
    label = _LABEL.match(fold(first_cell(row).text[:MAX_NAME]))
    if label and label[1] in ("source", "region", "hemisphere"):
        said = "".join(re.split(r"[:,]| [-–—] ", text, maxsplit=1)[1:])
        return label[1], said.strip(" ,")[: 2 * MAX_NAME]
    if credit := _CREDIT.match(text):
        return "source", (credit[1] or credit[2])[:MAX_NAME]
    worded = any(map(str.isalpha, text)) and len(text.split()) <= 10 and text[-1] not in ".:"
    if label or is_remark(text) or not worded or (months_named(text) and not is_dateline(text)):
        return None
    return "title", text[:MAX_NAME]
