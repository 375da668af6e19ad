"""Months written in a cell: "July through October", "Aug–Mar", "1,2,3", "toute l’année"."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from seasonkit.i18n import _
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.months import ALL_YEAR, WHOLE_NAMES, month_name, month_named, month_range
from seasonkit.produce.reader.sheet import quoted
from seasonkit.produce.spelling import fold, plain_number, word_set

_ALL_YEAR = re.compile(
    r"(available |disponible )?((all[ -])?(the )?year[ -]?(a?round|long)|(all|whole)[ -](the )?year"
    r"|(all|every|all 12|12) months?|all|always|any ?time|throughout the year"
    r"|toute l'annee|a l'annee( longue)?|tous les mois|12 mois|toujours)"
)
_NEVER = re.compile(r"-+|none|never|n/a|no months|not available|aucun|aucun mois|jamais|s\.?o\.?")
_TO = word_set("- ~ → > to through thru until till til a au jusqu'a jusqu'au jusqu'en")
_AND = word_set(", ; / & + | and et or ou also puis")
# A month counts as in season if any part of it is.
_FILLER = word_set(
    "from in of the early mid middle late end start beginning only "
    "de du d' en la le mi debut fin seulement"
)
_SEASONS = word_set("spring summer fall autumn winter printemps ete automne hiver")
_TOKEN = re.compile(r"jusqu'[a-z]+|d'|[^\W\d_]+|\d+|[^\s.*†()\[\]{}'\"]")
_DAY = r"\d{1,2}(?:st|nd|rd|th|er)?"
_ISO_DATE = re.compile(r"\d{4}[-/](\d\d?)[-/]\d\d?([ t][\d:.]+)?|\d{4}-(\d\d)")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{4}([ t].*)?|\d{4}[-/.]\d\d?([-/.]\d\d?)?([ t].*)?"
    r"|\d\d?/\d\d?(/\d\d)?|[34]\d{4}|\d\d?[-/.]\d{4}"
)
_NAMED_DATE = re.compile(rf"(?:{_DAY}[- /]?)?([a-z]+)\.?(?:[- /']*{_DAY})?(?:[-, /]+\d{{2,4}})?")


def dated_month(text: str) -> int | None:
    """The month of "July", "July 15", "15-Jul-25" or 2025-07-15, where a date is expected."""
    words = fold(text[:40])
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
    except ProduceError:
        return frozenset()


def read_months(text: str) -> frozenset[int]:
    """The months in a cell. The error says what is wrong and how to fix it, but not where."""
    words = plain_number(fold(text).strip(" .*†"))
    if not words or _NEVER.fullmatch(words):
        return frozenset()
    if len(words) > 300:
        raise _unclear(text)
    if _ALL_YEAR.fullmatch(words):
        return ALL_YEAR
    if month := month_named(words):
        return frozenset([month])
    if _DATE.fullmatch(words) or dated_month(words):
        raise ProduceError(
            _(
                "{text} is a date. A spreadsheet turns a range such as 7-10 into one. "
                "Type the months by name, such as Jul-Oct."
            ).format(text=quoted(text))
        )
    if len(halves := re.split(r",? \(?(?:except|sauf|but not) ", words)) == 2:
        return read_months(halves[0]) - read_months(halves[1].rstrip(")"))
    return _spans(_tokens(words, text), text)


def _tokens(words: str, text: str) -> list[int | str]:
    """Months as numbers, with "to" and "and" between them."""
    if re.search(r"\d\.\d|\w ?\(", words):  # 5.6 was once "5,6"; brackets hold a remark
        raise _unclear(text)
    words = re.sub(r"\b(?:between|entre) (.+?) (?:and|et) ", r"\1 to ", words)
    words = re.sub(r"\b(early|mid|late|mi|debut|fin)(-| to (?=mid|late))", r"\1 ", words)
    words = re.sub(r"\.\.+", "-", words)
    if len(re.findall(rf"[a-z]\.? {_DAY}\b|\b{_DAY} [a-z]{{3}}", words)) > 1:
        # "July 15 to October 10": beside every month's name, the numbers are days.
        parts = re.split(
            r"( ?[-,;] ?| (?:to|through|until|au|a|and|et) )", words.removeprefix("du ")
        )
        if all(months := [dated_month(part) for part in parts[::2]]):
            parts[::2] = map(str, months)
            words = "".join(parts)
    found = [word for word in _TOKEN.findall(words) if word not in _FILLER]
    tokens = [_token(word, text) for word in found]
    names = [bool(month_named(word)) for word in found if word.isdigit() or month_named(word)]
    if len(set(names)) > 1:  # in "July 4", is 4 a day or April?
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
    if word in _SEASONS:
        raise ProduceError(
            _(
                "{text} names a season, and seasons differ from place to place. "
                "Type the months, such as Jun-Aug."
            ).format(text=quoted(text))
        )
    typed = re.search(re.escape(word), text, re.IGNORECASE)
    raise unknown_month(typed[0] if typed and word.isalnum() else text, text)


def counted_from_zero(text: str) -> ProduceError:
    return ProduceError(
        _(
            "{text} seems to count months from 0. Number every month in the file "
            "from 1 (January) to 12 (December), or use their names."
        ).format(text=quoted(text))
    )


def unknown_month(word: str, text: str) -> ProduceError:
    shown = quoted(word)
    if word != text:
        shown = _("{word} in {text}").format(word=shown, text=quoted(text))
    if word.isalpha() and (near := near_months(word)):
        return ProduceError(
            _("{text} is not a month. Did you mean {months}? Correct the spelling.").format(
                text=shown, months=" / ".join(map(month_name, near))
            )
        )
    return ProduceError(
        _(
            "{text} is not a month. Use a name such as Jul, a number from 1 to 12, "
            "or a range such as Jul-Oct."
        ).format(text=shown)
    )


@lru_cache(maxsize=256)
def near_months(word: str) -> list[int]:
    """The months whose names this word nearly spells."""
    typed = fold(word[:12])
    # Each name is cut to the word's length, since the word may be a shortened one.
    names = [
        (name[: max(3, len(typed))], m)
        for in_one in WHOLE_NAMES
        for m, name in enumerate(in_one, 1)
    ]
    near = get_close_matches(
        typed, {name for name, _month in names}, cutoff=0.65 if len(typed) < 5 else 0.75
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


def _unclear(text: str) -> ProduceError:
    return ProduceError(
        _(
            "{text} is not clear. Give only months, with a dash for a range "
            "and commas for a list, such as May-Jun, Sep."
        ).format(text=quoted(text))
    )
