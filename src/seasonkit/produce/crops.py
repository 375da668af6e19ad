"""A calendar for counting: a crop that is grown in two ways is one kind of food."""

import re
from collections import defaultdict
from dataclasses import replace

from seasonkit.core.spelling import words_in
from seasonkit.produce.calendar import Calendar, Item

# How it is grown or kept. A variety, such as "(Red)", is another crop, and so are field peas.
_WAY = re.compile(
    r"\b(?:(?:field(?! (?:pea|bean|corn))|(?:green|glass|hot|hoop)[ -]?house"
    r"|(?:high |poly ?)?tunnel"
    r"|indoors?|outdoors?|hydroponic|forced|storage|stored|fresh|assorted)(?:[ -]grown)?"
    r"|(?:de |du |en |sous |d['’])?(?:(?:plein )?champ|serre|entrep[oô]t)"
    r"|(?:forc|vari|entrepos)[eé]e?s?|hydroponiques?|frais|fra[iî]ches?)\b",
    re.IGNORECASE,
)


def crops(calendar: Calendar) -> Calendar:
    """Rows such as "Rhubarb" and "Rhubarb (Forced)" become one. Any other row is left as it is."""
    with_a_way = {_key(item.name) for item in calendar.items if _WAY.search(item.name)}
    rows = defaultdict(list)
    for item in calendar.items:
        key = _key(item.name)
        rows[key if key in with_a_way else item].append(item)
    return replace(calendar, items=tuple(map(_as_one, rows.values())))


def _as_one(rows: list[Item]) -> Item:
    """In a month when it has two sources, the field comes first, and then indoors."""
    if len(rows) == 1:
        return rows[0]
    field = frozenset().union(*(row.field_months for row in rows))
    return Item(
        _without_way(rows[0].name),
        next((row.kind for row in rows if row.kind != "unknown"), "unknown"),
        frozenset().union(*(row.months for row in rows)),
        field,
        frozenset().union(*(row.indoor_months for row in rows)) - field,
        _without_way(next((row.french_name for row in rows if row.french_name), "")),
    )


def _without_way(name: str) -> str:
    bare = re.sub(r"\(\W*\)|[ ,;/]+(?=\))|(?<=\()[ ,;/]+", "", _WAY.sub("", name))
    bare = " ".join(bare.split()).strip(" ,:/-–—") or name
    return bare[:1].upper() + bare[1:] if name[:1].isupper() else bare


def _key(name: str) -> frozenset[str]:
    """Singular or plural, and in any order."""
    return frozenset(
        re.sub(r"(ies|es|s|e|y|x)$", "", word) for word in words_in(_without_way(name))
    )
