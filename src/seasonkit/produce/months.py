"""Months (1 to 12) and seasons: reading their names, and writing them in the current language."""

from collections.abc import Iterable
from numbers import Real

from seasonkit.core.i18n import N_, _
from seasonkit.core.spelling import fold
from seasonkit.produce.errors import ProduceError

MONTHS = tuple(range(1, 13))
ALL_YEAR = frozenset(MONTHS)
SEASONS = ("spring", "summer", "fall", "winter")
# The month columns of a produce table, which stay English so that lessons run in any language.
COLUMNS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

# Each is one message, because "May" and "mars" are both a whole name and a short one.
_NAMES = N_("January February March April May June July August September October November December")
_SHORT_NAMES = N_("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
_SEASON_NAMES = N_("spring summer fall winter")

# Files are read in both languages, whichever one the kit is speaking.
_FRENCH = "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"
WHOLE_NAMES = (_NAMES.lower().split(), _FRENCH.split())
_SPELLINGS = {
    name[:length]: month
    for names in WHOLE_NAMES
    for month, name in enumerate(names, start=1)
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet?
} | {"jlt": 7, "juilt": 7}
SEASON_WORDS = {
    **dict(zip(SEASONS, SEASONS, strict=True)),
    **dict(zip(("printemps", "ete", "automne", "hiver"), SEASONS, strict=True)),
    "autumn": "fall",
}
_HEMISPHERES = {
    **dict.fromkeys(("north", "northern", "nord", "n"), "north"),
    **dict.fromkeys(("south", "southern", "sud", "s"), "south"),
}


def month_named(text: str) -> int | None:
    """The month with this English or French name, whole or shortened, if there is one."""
    return _SPELLINGS.get(fold(text).rstrip("."))


def parse_month(month: int | str) -> int:
    """7 for 7, "7", "July", "jul" or "juillet"."""
    if isinstance(month, str):
        digits = month.strip().removeprefix("0")
        if found := month_named(month) or {str(m): m for m in MONTHS}.get(digits):
            return found
    elif isinstance(month, Real) and not isinstance(month, bool) and month in MONTHS:
        return int(month)
    raise ProduceError(
        f'{month!r} is not a month. Use a name such as "July", "jul" or "juillet", '
        "or a number from 1 (January) to 12 (December)."
    )


def parse_months(when: int | str, hemisphere: str = "north") -> frozenset[int]:
    """One month, as `parse_month` reads it; or the three of a season, such as "fall" or "été"."""
    if isinstance(when, str) and (season := SEASON_WORDS.get(fold(when))):
        return season_months(season, hemisphere)
    try:
        return frozenset({parse_month(when)})
    except ProduceError as error:
        raise ProduceError(f"{error} Or use a season: {', '.join(SEASONS)}.") from None


def parse_hemisphere(hemisphere: str) -> str:
    """Either "north" or "south", from any usual way to say it."""
    word = fold(str(hemisphere)).replace("hemisphere", "").strip()
    if word not in _HEMISPHERES:
        raise ProduceError(f'{hemisphere!r} is not a hemisphere. Use "north" or "south".')
    return _HEMISPHERES[word]


def month_name(month: int) -> str:
    """July, or juillet: in the case that it takes inside a sentence."""
    return _(_NAMES).split()[month - 1]


def short_month_name(month: int) -> str:
    """Jul, or juill."""
    return _(_SHORT_NAMES).split()[month - 1]


def season_name(season: str) -> str:
    """fall, or automne: in the case that it takes inside a sentence."""
    return _(_SEASON_NAMES).split()[SEASONS.index(season)]


def month_range(first: int, last: int) -> frozenset[int]:
    """From one month to another, both included, across the new year if need be."""
    return frozenset((first - 1 + step) % 12 + 1 for step in range((last - first) % 12 + 1))


def season_months(season: str, hemisphere: str = "north") -> frozenset[int]:
    """A season's three months: spring is March to May, or in the south September to November."""
    if season not in SEASONS:
        raise ProduceError(f"{season!r} is not a season. Use one of {', '.join(SEASONS)}.")
    first = 3 + 3 * SEASONS.index(season) + (6 if parse_hemisphere(hemisphere) == "south" else 0)
    return month_range(first, first + 2)


def season_of(month: int, hemisphere: str = "north") -> str:
    """The season that a month is in."""
    return next(season for season in SEASONS if month in season_months(season, hemisphere))


def runs(months: Iterable[int]) -> list[tuple[int, int]]:
    """Each unbroken stretch as (first, last). One may cross the new year, as (8, 2) does."""
    chosen = frozenset(months)
    if chosen == ALL_YEAR:
        return [(1, 12)]
    stretches = []
    for first in sorted(m for m in chosen if (m - 2) % 12 + 1 not in chosen):
        last = first
        while last % 12 + 1 in chosen:
            last = last % 12 + 1
        stretches.append((first, last))
    return stretches


def span_text(months: Iterable[int]) -> str:
    """Months in few words: "Jul–Oct", "May–Jun, Sep", "all year" or "no months"."""
    stretches = runs(months)
    if stretches == [(1, 12)]:
        return _("all year")
    spans = ("–".join(map(short_month_name, dict.fromkeys(run))) for run in stretches)
    return ", ".join(spans) or _("no months")
