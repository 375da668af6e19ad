"""A list with no columns, as on a web page: cut each line into its names and its months.

A line is names and months, months alone, or names alone. Any other is left for `leftovers`.
"""

import re
from functools import lru_cache
from itertools import islice, pairwise

from seasonkit.core.i18n import _, number
from seasonkit.core.spelling import MAX_NAME, fold, word_set, words_in
from seasonkit.core.spreadsheets.sheet import Cell, Row
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import month_named
from seasonkit.produce.reader.asides import is_labelled, is_remark
from seasonkit.produce.reader.headings import role_of
from seasonkit.produce.reader.kinds import heading_kind, known_kind, names_a_sort
from seasonkit.produce.reader.spans import (
    joins_months,
    months_if_any,
    months_named,
    near_months,
    remarks_in,
    seasons_in,
)

MAX_LINES = 10_000  # different ones
NAME, MONTHS = 1, 2  # the columns that the lines are cut into

BULLET = re.compile(r"^([-–—+>] |#+ |\d{1,3}[.)] |[^\w\s(\[\"'“«$=<#-]+ ?)")
_BREAK = re.compile(r" ?: ?| [-–—=→|~]+ | ?(?:\.{3,}|…+|—) ?")
_WORD_START = re.compile(r"(?<![\w'’(])[\w(]")
_READY = "is|are|usually|ready|ripe|available|harvested|in season|est|sont|disponibles?"
_RIPE = re.compile(rf"(\W+({_READY}))*[-–—=→|~:,;.… ]*$", re.IGNORECASE)
# A name that ends in one of these has taken a part of its months: "Kale now – September".
_WHEN = word_set("now today frost after before by since not except starting des maintenant sauf")


def cut_lines(lines: list[Cell]) -> tuple[list[Row], bool]:
    """A row for each name and its months, and whether the months mostly come first."""
    if len({cell.text for cell in lines}) > MAX_LINES:
        long = _("The list is over the limit of {limit} lines. Split it into smaller lists.")
        raise ProduceError(long.format(limit=number(MAX_LINES)))
    lines = [cell._replace(text=_bare(cell.text)) for cell in lines if not is_labelled({1: cell})]
    parts = [(cell, *halves(cell.text)) for cell in lines]
    heads = _months_are_headings([part for part in parts if any(part[1:])])
    rows: list[Row] = []
    above: Cell | None = None  # the months that head this line, or the name that it may follow
    last, months_first = 0, 0
    for cell, names, months in parts:
        name, time = cell._replace(text=names), cell._replace(text=months)
        if names and months:
            rows.append({NAME: name, MONTHS: time})
            months_first += 1 if cell.text.startswith(months) else -1
            above = above if heads else name
        elif heading_kind(cell.text):
            rows.append({NAME: cell})
            above = above if heads else None
        elif not names and not months:
            above = None if months_named(cell.text) else above  # it may have been a heading
            continue
        elif bool(months) == heads:
            above = time if heads else name
        elif above and heads and (known_kind(names) or cell.row == last + 1 or last == above.row):
            rows.append({NAME: name, MONTHS: above})
            months_first += 1
        elif above and not heads and (cell.row == last + 1 or not rows or above != rows[-1][NAME]):
            rows.append({NAME: above, MONTHS: time})  # its first spell, or a second
        else:
            continue
        last = cell.row
    return rows, months_first > 0


def _months_are_headings(parts: list[tuple[Cell, str, str]]) -> bool:
    """Whether months on a line of their own go with the names below them, and not those above."""

    def pull(name: tuple[Cell, str, str], time: tuple[Cell, str, str]) -> int:
        if name[2] or time[1]:
            return 0
        return 1 + (abs(name[0].row - time[0].row) == 1) + 2 * bool(known_kind(name[1]))

    down = sum(pull(below, above) for above, below in pairwise(parts))
    up = sum(pull(above, below) for above, below in pairwise(parts))
    timed = [(cell, names) for cell, names, months in parts if months]
    if not timed or timed[0][1]:
        return down > up
    return down >= up or timed[0][0].text.endswith(":")


@lru_cache(maxsize=256)
def halves(text: str) -> tuple[str, str]:
    """The names and the months in "Beans – July to September" or "July: beans, peas", or ""."""
    if len(text) > 2000:
        return "", ""
    if _is_time(text.rstrip(" :")) and any(map(str.isalpha, text)):
        # "Augusta – September" may be a slip, or an apple.
        first, *more = _BREAK.split(text.rstrip(" :").replace(",", ":"))
        return "", "" if more and near_months(first) and not months_named(first) else text.rstrip(
            " :"
        )
    breaks = [(text[: at.start()], text[at.end() :]) for at in islice(_BREAK.finditer(text), 3)]
    for left, right in reversed(breaks):
        left = re.sub(rf"(?i)^({_READY}|week|semaine) ", "", left)
        if _is_time(left) and any(map(str.isalpha, left)):
            return (right, left) if _is_name(right) and not _ends_in_time(right) else ("", "")
    for start in islice(_WORD_START.finditer(text), 1, 15 if breaks or months_named(text) else 0):
        left, right = text[: start.start()], _months_in(text[start.start() :])
        if not right:
            continue
        name = _RIPE.sub("", left[:MAX_NAME])
        marked = bool(_BREAK.search(left, len(name)))
        if months_named(right) or (marked and (known_kind(name) or right[0].isalpha())):
            last = _BREAK.split(name)[-1] if marked else name.rpartition(" ")[2]
            plain = last == name or names_a_sort(last) or last[-1] == ")"
            if plain and _is_name(name) and not _ends_in_time(name):
                return name, right
            break
    for left, right in breaks[:1]:  # a food, with months that will have to be asked about
        timed = months_named(right) or re.match(r"\d+/\d", right)
        if timed and known_kind(left) and _is_name(left) and not _ends_in_time(left):
            return left, right
    return (text.rstrip(" :"), "") if _is_name(text) and not breaks[:-1] else ("", "")


def leading_name(text: str) -> str:
    """A name for a line that could not be cut: what comes before its first month."""
    starts = (at.start() for at in re.finditer(r"\w+", text) if months_named(at[0]))
    return _RIPE.sub("", _bare(text[: next(starts, 0)])[:MAX_NAME]) or text[:MAX_NAME]


def _bare(text: str) -> str:
    return BULLET.sub("", text.replace("**", "")) or text


def _months_in(text: str) -> str:
    """The text, if it is months. A remark after a whole range is put in brackets."""
    if re.fullmatch(r"\([^()]*\)\.?", text):
        text = text.strip("().")
    if _is_time(text):
        return text
    for at in islice(re.finditer(r"[.;,!] | [-–—|] ", text), 8):
        months, remark = text[: at.start()], text[at.end() :]
        if months_named(remark):
            continue
        whole = len(months_if_any(months)) > 1 or (at[0] == ". " and months_if_any(months))
        if whole and not any(map(_is_of_time, words_in(remark))):
            return f"{months} ({remark})" if _is_time(f"{months} ({remark})") else ""
    return ""


@lru_cache(maxsize=1024)
def _is_time(text: str) -> bool:
    """Whether all of it is months or seasons, once any misspelled month is put right."""

    def mended(word: re.Match[str]) -> str:
        slip = near_months(word[0]) and not known_kind(word[0]) and not joins_months(fold(word[0]))
        return "May" if slip else word[0]

    return bool(
        months_if_any(text)
        or seasons_in(text)
        or months_if_any(re.sub(r"[^\W\d]{3,}", mended, text[:300]))
    )


def _is_of_time(word: str) -> bool:
    return word in _WHEN or bool(seasons_in(word) or month_named(word))


def _ends_in_time(name: str) -> bool:
    words = words_in(re.sub(r"\(.*\)|, \w+$", "", name))
    return len(words) > 1 and (joins_months(words[-1]) or _is_of_time(words[-1]))


def _is_name(text: str) -> bool:
    """Whether this could be foods: no sentence, and no month but as in "June plum"."""
    for remark in remarks_in(text):
        text = text.replace(remark, "")
    food = known_kind(text)
    longest = max(len(part.split()) for part in re.split("[,;]| and | et ", text))
    if months_named(re.sub(r"^\w+[ -](?=[^\W\d])", "", text) if food else text):
        return False
    if is_remark(text) or not any(map(str.isalpha, text)):
        return False
    if text.endswith(".") and not food:
        return text.count(" ") < 2
    return longest <= 5 if food else longest <= 3 and not all(map(role_of, words_in(text)))
