"""Keeps text as text in a CSV file, which a spreadsheet would read as it reads typing."""

import re

from seasonkit.core.spelling import fold, word_set
from seasonkit.produce.months import month_named

_SWITCHES = word_set("true false vrai faux")
_DAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche"
)
# Words that a date, a time or a sum of money may have, besides months and single letters.
_IN_VALUES = word_set(f"am pm er st nd rd th cad usd eur gbp chf ca us {_DAYS}") | {
    day[:3] for day in _DAYS.split()
}


def for_spreadsheet(text: str) -> str:
    """With an apostrophe before it, if it could be taken for a formula, a number or a date."""
    folded = fold(text)
    words = re.findall(r"[^\W\d_]+", folded)
    is_words = any(len(w) > 1 and w not in _IN_VALUES and not month_named(w) for w in words)
    is_value = folded in _SWITCHES or (re.search(r"\d", folded) and not is_words)
    return f"'{text}" if is_value or (text and not folded[:1].isalnum()) else text


def from_spreadsheet(text: str) -> str:
    """Without that apostrophe. Older files have it before any text with a digit."""
    rest = text[1:]
    added = text == for_spreadsheet(rest) or (text.startswith("'") and re.search(r"\d", rest))
    return rest if added else text
