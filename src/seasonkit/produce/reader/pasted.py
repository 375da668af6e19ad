"""A list with no columns, as on a web page: cut each line into its names and its months."""

import re

from seasonkit.produce.months import month_named
from seasonkit.produce.reader.asides import is_labelled, is_remark
from seasonkit.produce.reader.kinds import heading_kind, known_kind
from seasonkit.produce.reader.sheet import Row, first_cell
from seasonkit.produce.reader.spans import joins_months, months_if_any, seasons_in, spells_months
from seasonkit.produce.spelling import fold, words_in

NAME, MONTHS = 1, 2  # the columns that the lines are cut into

_BULLET = re.compile(r"([-–—*+] |[•◦▪‣·●○■►✓\uf0b7] ?|\d{1,3}[.)] )")
_BREAK = re.compile(r" ?: ?| [-–—=→]+ | ?(?:\.{3,}|…+) ?")


def cut_lines(rows: list[Row]) -> tuple[list[Row], bool]:
    """The rows, each cut in two if it can be, and whether the months come before the names."""
    lines = [", ".join(cell.text for _column, cell in sorted(row.items())) for row in rows]
    texts = [text[found.end() :] if (found := _BULLET.match(text)) else text for text in lines]
    # Months on a line of their own head the names below, unless the list ends with such a line.
    telling = [text for text in texts if _is_time(text) or known_kind(text)]
    follow = bool(telling) and _is_time(telling[-1]) and not _is_time(telling[0])
    cut: list[Row] = []
    heading, months_first = None, 0
    for row, text in zip(rows, texts, strict=True):
        cell = first_cell(row)._replace(text=text)
        if not text or is_labelled(row):
            cut.append(row)
        elif halves := cut_line(text):
            cut.append({NAME: cell._replace(text=halves[0]), MONTHS: cell._replace(text=halves[1])})
            months_first += 1 if text.startswith(halves[1]) else -1
            heading = None
        elif _is_time(text) and follow and cut and MONTHS not in cut[-1]:
            cut[-1] = cut[-1] | {MONTHS: cell}
        elif _is_time(text) and not follow:
            heading = cell._replace(text=text.rstrip(" :"))
        elif heading and not (heading_kind(text) or is_remark(text) or _is_sentence(text)):
            cut.append({NAME: cell, MONTHS: heading})
            months_first += 1
        else:
            cut.append({NAME: cell})
    return cut, months_first > 0


def cut_line(text: str) -> tuple[str, str] | None:
    """The names and the months of "Beans – July to September", or of "July: beans, peas"."""
    if len(text) > 2000 or is_remark(text) or _is_time(text):
        return None
    for found in list(_BREAK.finditer(text))[:3]:
        left, right = text[: found.start()], text[found.end() :]
        if not left or not right:
            continue
        if _is_time(left):
            if not _is_time(re.split("[:–—]| - ", right)[0]):
                return right, left
        elif not _is_time(left.split()[-1]) or seasons_in(left.split()[-1]):
            timed = _is_time(right) or months_if_any(right) or _names_a_month(right)
            if not _is_sentence(left) and (timed or (known_kind(left) and len(right) < 25)):
                return left, right
    # With nothing to mark the place, the months start at the first word that belongs to them.
    text = re.sub(r"^([^\W\d]+)[-–—]", lambda m: m[1] + " " if known_kind(m[1]) else m[0], text)
    words = text.split()
    for at in range(1, min(len(words), 8)):
        name, months = " ".join(words[:at]).rstrip(" ,;"), " ".join(words[at:])
        word = next((w for w in words[at:] if not joins_months(fold(w).strip("(-"))), "")
        begins = _names_a_month(word) or (spells_months(word) and not known_kind(word))
        if (begins or len(months_if_any(months.strip("()"))) == 12) and _is_time(months):
            if months[0] + months[-1] == "()" and months.count("(") == 1:
                months = months[1:-1]
            return (name, months) if known_kind(name) or at < 3 else None
    return None


def _is_time(text: str) -> bool:
    text = text.strip(" :()")
    if re.search(r"\d{4}", text) or (known_kind(text) and not months_if_any(text)):
        return False  # "July 2025" dates the list, and "Maïs" is no slip for "mai"
    return spells_months(text) or spells_months(text.split("(")[0]) or bool(seasons_in(text))


def _names_a_month(text: str) -> bool:
    return any(map(month_named, words_in(text))) and not re.search(r"\d{4}", text)


def _is_sentence(text: str) -> bool:
    return len(text.split()) > (5 if known_kind(text) else 3) and "," not in text
