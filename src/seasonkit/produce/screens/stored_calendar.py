"""A calendar as text, for a screen's `dump`."""

import json
from functools import lru_cache

from seasonkit.produce.calendar import Calendar, Item


@lru_cache(maxsize=64)  # it is asked for at every tap
def dump_calendar(calendar: Calendar) -> str:
    return json.dumps(vars(calendar) | {"items": list(map(vars, calendar.items))}, default=sorted)


def load_calendar(text: str) -> Calendar:
    fields = json.loads(text)
    items = tuple(
        Item(**{name: frozenset(v) if isinstance(v, list) else v for name, v in item.items()})  # type: ignore[arg-type]
        for item in fields["items"]
    )
    return Calendar(**fields | {"items": items, "notes": tuple(fields["notes"])})
