"""Credit Foodland Ontario for what it said, in the right edition, and for nothing else."""

from collections import defaultdict
from dataclasses import replace

from seasonkit.core.spelling import fold
from seasonkit.produce.calendar import OUR_CALENDAR, OUR_REGION, Calendar
from seasonkit.produce.crops import crops
from seasonkit.produce.ontario import EDITIONS, ontario


def credited(calendar: Calendar) -> Calendar:
    """A calendar that names Foodland, with its source put right if someone has edited it."""
    for year, edition in EDITIONS.items():
        if calendar.source in (edition.source, edition.source_once_changed):
            return _checked_against(year, calendar)
    return calendar


def credited_file(calendar: Calendar, file_name: str) -> Calendar:
    """The same, knowing a copy of one of the kit's own files although it names no source."""
    unsourced = calendar.source in (file_name, OUR_CALENDAR)
    for own in map(ontario, EDITIONS):
        # A table saved by pandas names Ontario in a column, and loses its source.
        ours = not calendar.region_named or (calendar.region == own.region and unsourced)
        if ours and calendar.items == own.items:
            return replace(own, hemisphere=calendar.hemisphere)
    return credited(calendar)


def credited_to_nearest(calendar: Calendar) -> Calendar:
    """Credit an Ontario table that has lost its source to the edition that it is most like."""
    return _checked_against(max(EDITIONS, key=lambda year: _agreeing(year, calendar)), calendar)


def _months_by_name(year: int | None) -> dict[str, set[frozenset[int]]]:
    """A row's own months, and those of its whole crop where that has the same name."""
    found = defaultdict(set)
    for item in (*ontario(year).items, *crops(ontario(year)).items):
        for name in (item.name, item.french_name):
            found[fold(name)].add(item.months)
    return found


def _agreeing(year: int | None, calendar: Calendar) -> int:
    theirs = _months_by_name(year)
    return sum(item.months in theirs.get(fold(item.name), ()) for item in calendar.items)


def _checked_against(year: int | None, calendar: Calendar) -> Calendar:
    if _agreeing(year, calendar) == len(calendar.items):
        return replace(calendar, source=EDITIONS[year].source)
    if calendar.region != ontario(year).region:
        return replace(calendar, source=OUR_CALENDAR)
    names = {name.split(" (")[0] for name in _months_by_name(year)}
    if any(fold(item.name).split(" (")[0] in names for item in calendar.items):
        return replace(calendar, source=EDITIONS[year].source_once_changed)
    return replace(calendar, region=OUR_REGION, region_named=False, source=OUR_CALENDAR)
