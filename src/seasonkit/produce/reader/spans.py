"""Months written in a cell: "July through October", "Aug–Mar", "1,2,3", "toute l’année"."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from seasonkit.core.i18n import _
from seasonkit.core.spelling import fold, plain_number, word_set, words_in
from seasonkit.core.spreadsheets.sheet import quoted
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import (
    ALL_YEAR,
    SEASON_WORDS,
    WHOLE_NAMES,
    month_name,
    month_named,
    month_range,
    season_months,
)

_ALL_YEAR = re.compile(
    r"(available |disponible )?((all[ -])?(the )?year[ -]?(a?round|long)|(all|whole)[ -](the )?year"
    r"|(all|every|all 12|12) months?|all|always|any ?time|throughout the year"
    r"|toute l'annee|a l'annee( longue)?|tous les mois|12 mois|toujours)"
)
_NEVER = re.compile(r"-+|none|never|n/a|no months|not available|aucun|aucun mois|jamais|s\.?o\.?")
_TO = word_set("- ~ → > to into through thru until till til a au jusqu'a jusqu'au jusqu'en")
_AND = word_set(", ; / & + | and et or ou also puis")
# A month counts as in season if any part of it is.
_FILLER = word_set(
    "from in of the early mid middle late end start beginning only "
    "de du d' en la le mi debut fin seulement"
)
_HOLIDAYS = {  # Easter and Thanksgiving are not always in the same month
    "oct": re.compile(r"\b(l')?hallowe'?en\b"),
    "dec": re.compile(r"\b(christmas|xmas|noel)\b"),
    "sep": re.compile(r"\b(labou?r day|fete du travail)\b"),
}
# Everyday words that are a letter or two from a month, and are no slip for one.
_EVERYDAY = word_set("""
    not now nor non nos new nav note none nova novel move over oven day way say pay hay bay lay
    any can man map mat mad mal max maw many main mail make mare mark mart mas mais maize
    marsh match market jam jar jaw jay jug just jump fun run sun bun tune dune fan pan van tan
    sea see set sec step seep out oat oca act are air apt app apple avec aux about few fee fed des
    deck dew den deli bug mug dug rug bar car far ear par mes mon moi mois mur fer feu avoir
""")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_EXCEPTION = re.compile(r"\W(except|sauf|but|not|no|pas|also|and|et|or|ou|to|into)\b")
_TOKEN = re.compile(r"jusqu'[a-z]+|d'|[^\W\d_]+|\d+|[^\s.*†()\[\]{}'\"]")
_DAY = r"\d{1,2}(?:st|nd|rd|th|er)?"
_DAYS = rf"\b{_DAY}(?: ?(?:-|to|au|&) ?{_DAY})?\b"
_MONTH = "|".join(rf"\b{name[:3]}[a-z]*" for names in WHOLE_NAMES for name in names)
# "July 8-26" and "8 au 26 juillet", but not "Jul-10", which a spreadsheet may have made of 7-10.
_BESIDE_DAYS = re.compile(
    rf"({_MONTH})\.? {_DAYS}(?! (?:of )?(?:{_MONTH}))"
    rf"|(?:du (?=\w+ au ))?{_DAYS} (?:of )?({_MONTH})"
)
_ISO_DATE = re.compile(r"\d{4}[-/](\d\d?)[-/]\d\d?([ t][\d:.]+)?|\d{4}-(\d\d)")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{4}([ t].*)?|\d{4}[-/.]\d\d?([-/.]\d\d?)?([ t].*)?"
    r"|\d\d?/\d\d?(/\d\d)?|[34]\d{4}|\d\d?[-/.]\d{4}"
)
_NAMED_DATE = re.compile(rf"(?:{_DAY}[- /]?)?([a-z]+)\.?(?:[- /']*{_DAY})?(?:[-, /]+\d{{2,4}})?")
# What 2 to 12 become in a cell that is formatted for dates. Programs disagree on the day.
_DAY_ZERO = re.compile(r"1900-01-(0[2-9]|1[012]).*|\d\d?-janv?\.?-(19)?00")


class MonthsError(ProduceError):
    """Text that is not months. `cause` is the message without the text; `word` is a near miss."""

    def __init__(self, cause: str, text: str, word: str = "") -> None:
        shown = quoted(text)
        if word and word != text:
            shown = _("{word} in {text}").format(word=quoted(word), text=shown)
        near = " / ".join(map(month_name, near_months(word)))
        super().__init__(cause.format(text=shown, months=near))
        self.cause, self.word = cause, word


def dated_month(text: str) -> int | None:
    """The month of "July", "July 15", "15-Jul-25" or 2025-07-15, where a date is expected."""
    words = fold(text[:40])
    if _DAY_ZERO.fullmatch(words):
        return None
    if found := _ISO_DATE.fullmatch(words):
        month = int(found[1] or found[3])
        return month if month in ALL_YEAR else None
    found = _NAMED_DATE.fullmatch(words)
    return month_named(found[1]) if found else None


@lru_cache(maxsize=4096)
def months_if_any(text: str) -> frozenset[int]:
    """The months in a cell, or none if it holds something else."""
    try:
        return read_months(text)
    except MonthsError:
        return frozenset()


@lru_cache(maxsize=1024)
def months_named(text: str) -> frozenset[int]:
    """The months that any text mentions, whatever else it says."""
    # Neither the verb nor the French for seven is a month.
    text = re.sub(r"\b(may|sept) (?!to |and |thr|until |et |à |au )(?=[a-z])", "", text)
    words = re.sub(r"\b(early|mid|late|mi|debut|fin)-", "", _without_days(fold(text)))
    if re.search(r"year[ -]?a?round|all year|toute l'annee", words):
        return ALL_YEAR
    months: set[int] = set()
    before, joined = 0, False
    for word in (word for word in _TOKEN.findall(words) if word not in _FILLER):
        if month := month_named(word):
            months |= month_range(before if joined else month, month)
        joined = bool(before) and word in _TO
        before = month or (before if joined else 0)
    return frozenset(months)


def spells_months(text: str, likeness: float = 0.75) -> bool:
    """Whether a cell is plainly months or a date, even with a slip. Bare numbers are not."""
    if months_if_any(text) or dated_month(text):
        return any(map(str.isalpha, text)) or bool(dated_month(text))
    words = [word for word in words_in(text[:60]) if word.isalpha() and not joins_months(word)]
    exact = sum(bool(month_named(word)) for word in words)
    near = sum(bool(near_months(word, likeness)) for word in words if len(word) > 2)
    return near > len(words) / 2 or (exact == 1 and len(words) == 2 and "-" in fold(text))


def joins_months(word: str) -> bool:
    return word in _TO or word in _AND or word in _FILLER or word in ("between", "entre")


def seasons_in(text: str, hemisphere: str = "north") -> frozenset[int]:
    """The months of "Summer", "fall, winter" or "spring to fall", or none for anything else."""
    months: frozenset[int] = frozenset()
    first, before = 0, ""
    for word in _TOKEN.findall(fold(text[:60]).rstrip(" :")):
        if word in SEASON_WORDS:
            season = season_months(SEASON_WORDS[word], hemisphere)
            start = next(month for month in season if month % 3 == 0)
            first = first if first and before in _TO else start
            months |= season | month_range(first, start)
        elif word in ("early", "late", "mid"):
            continue
        elif word not in _TO | _AND:
            return frozenset()
        before = word
    return months


def remarks_in(text: str) -> list[str]:
    """The brackets that hold a remark. Those that hold months, or change them, are no remark."""
    return [
        found
        for found in _BRACKETS.findall(text[:300])
        if any(word.isalpha() and not month_named(word) for word in words_in(found))
        and not months_if_any(found[1:-1])
        and not (_EXCEPTION.match(fold(found)) and any(map(month_named, words_in(found))))
    ]


def read_months(text: str) -> frozenset[int]:
    """The months in a cell. The error says what is wrong and how to fix it, but not where."""
    words = text
    for remark in remarks_in(text):
        words = words.replace(remark, " ")
    words = plain_number(fold(words).strip(" .*†") or fold(text).strip(" .*†"))
    if not words or _NEVER.fullmatch(words):
        return frozenset()
    if len(words) > 300:
        raise _unclear(text)
    if _ALL_YEAR.fullmatch(words):
        return ALL_YEAR
    words = _without_days(words)
    if month := month_named(words):
        return frozenset([month])
    if _DATE.fullmatch(words) or _DAY_ZERO.fullmatch(words) or dated_month(words):
        raise MonthsError(
            _(
                "{text} is a date. A spreadsheet turns a range such as 7-10 into one. "
                "Type the months by name, such as Jul-Oct."
            ),
            text,
        )
    if len(halves := re.split(r",? \(?(?:except|sauf|but not) ", words)) == 2:
        return read_months(halves[0]) - read_months(halves[1].rstrip(")"))
    return _spans(_tokens(words, text), text)


def _without_days(words: str) -> str:
    for month, holiday in _HOLIDAYS.items():
        words = holiday.sub(month, words)
    return _BESIDE_DAYS.sub(lambda found: found[1] or found[2], words)


def _tokens(words: str, text: str) -> list[int | str]:
    """Months as numbers, with "to" and "and" between them."""
    if re.search(r"\d\.\d|\w ?\(", words):  # 5.6 was once "5,6"; brackets hold more months
        raise _unclear(text)
    words = re.sub(r"\b(?:between|entre) (.+?) (?:and|et) ", r"\1 to ", words)
    words = re.sub(r"\b(early|mid|late|mi|debut|fin)(-| to (?=mid|late))", r"\1 ", words)
    words = re.sub(r"\.\.+", "-", words)
    found = [word for word in _TOKEN.findall(words) if word not in _FILLER]
    tokens = [_token(word, text) for word in found]
    names = [bool(month_named(word)) for word in found if word.isdigit() or month_named(word)]
    if len(set(names)) > 1:  # in "Jul, 4", is 4 a day or April?
        raise _unclear(text)
    if not any(names) and re.search("start|end|debut|fin", words):  # a heading: "start 2"
        raise _unclear(text)
    if re.match(r"(from|de|du) \w+$", words) and len(tokens) == 1:  # and until when?
        raise _unclear(text)
    return tokens


def _token(word: str, text: str) -> int | str:
    if word in _TO or word in _AND:
        return "to" if word in _TO else "and"
    if month := month_named(word):
        return month
    if word.isdecimal() and int(word) in ALL_YEAR:
        return int(word)
    if word.isdecimal() and int(word) == 0:
        raise counted_from_zero(text)
    if word in SEASON_WORDS:
        raise MonthsError(
            _(
                "{text} names a season, and seasons differ from place to place. "
                "Type the months, such as Jun-Aug."
            ),
            text,
        )
    typed = (found for found in re.findall(r"[^\W\d_]+|\d+", text) if found.lower() == word)
    raise unknown_month(next(typed, text), text)


def counted_from_zero(text: str) -> MonthsError:
    cause = _(
        "{text} seems to count months from 0. Number every month in the file "
        "from 1 (January) to 12 (December), or use their names."
    )
    return MonthsError(cause, text)


def unknown_month(word: str, text: str) -> MonthsError:
    if word.isalpha() and near_months(word):
        cause = _("{text} is not a month. Did you mean {months}? Correct the spelling.")
    else:
        cause = _(
            "{text} is not a month. Use a name such as Jul, a number from 1 to 12, "
            "or a range such as Jul-Oct."
        )
    return MonthsError(cause, text, word)


@lru_cache(maxsize=256)
def near_months(word: str, likeness: float = 0.75) -> list[int]:
    """The months whose names this word nearly spells."""
    typed = fold(word[:12])
    if typed in _EVERYDAY or not typed.isalpha():
        return []
    # Each name is cut to the word's length, since the word may be a shortened one.
    names = [
        (name[: max(3, len(typed))], m)
        for in_one in WHOLE_NAMES
        for m, name in enumerate(in_one, 1)
        if typed[:1] == name[0] or name[1:3] in typed[:3]  # saves time: a slip keeps the start
    ]
    near = get_close_matches(
        typed, {name for name, _month in names}, cutoff=0.65 if len(typed) < 5 else likeness
    )
    return sorted({month for name, month in names if name in near})


def _spans(tokens: list[int | str], text: str) -> frozenset[int]:
    chains: list[list[int]] = []
    before: int | str = "and"
    for token in tokens:
        if isinstance(token, int) and before == "to":
            chains[-1].append(token)
        elif isinstance(token, int):
            chains.append([token])
        elif (token, before) in (("to", "and"), ("and", "to")):
            raise _unclear(text)
        before = token
    # "Jun-Jul-Aug" is plain, but "May-Jun-Sep" could be a list or a range.
    gappy = any(len(c) > 2 and any(b != a % 12 + 1 for a, b in pairwise(c)) for c in chains)
    if not chains or before == "to" or gappy:
        raise _unclear(text)
    return frozenset().union(*(month_range(chain[0], chain[-1]) for chain in chains))


def _unclear(text: str) -> MonthsError:
    cause = _(
        "{text} is not clear. Give only months, with a dash for a range "
        "and commas for a list, such as May-Jun, Sep."
    )
    return MonthsError(cause, text)
