"""A calendar that is not in use yet: where it came from, and what the teacher has said about it."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace
from functools import cached_property

from seasonkit.core.types import Json
from seasonkit.produce.calendar import SOURCES, Calendar, Item
from seasonkit.produce.credit import credited, credited_file
from seasonkit.produce.months import MONTHS
from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.reader.reading import Reading, read_asking, what_is_lacking
from seasonkit.produce.screens.stored_calendar import dump_calendar, load_calendar
from seasonkit.produce.sources import placed


def read(origin: bytes | Calendar, file_name: str, answers: tuple[tuple[str, str], ...]) -> Reading:
    """The slow part. Notes on missing kinds and months are dropped: the strips show those."""
    if isinstance(origin, Calendar):
        return Reading(replace(origin, notes=()))
    reading = read_asking(origin, file_name, dict(answers))
    if (calendar := reading.calendar) is None:
        return reading
    lacking = what_is_lacking(calendar.items)
    calendar = replace(calendar, notes=tuple(n for n in calendar.notes if n not in lacking))
    return replace(reading, calendar=credited_file(calendar, file_name))


def sources_by_month(item: Item) -> list[str]:
    """One of `SOURCES` for each month, or "" where it is not in season."""
    found = {month: source for source in SOURCES for month in item.months_from(source)}
    return [found.get(month, "") for month in MONTHS]


@dataclass
class Draft:
    """`origin` is a file, pasted text (which has no `file_name`), or the calendar in use."""

    origin: bytes | Calendar
    file_name: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # the hemisphere is one of them
    region: str | None = None  # as typed
    kinds: dict[str, str] = field(default_factory=dict)  # the corrections, by the item's name
    months: dict[str, list[str]] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)  # the newest first

    def items(self, as_read: Calendar) -> list[Item]:
        """Before any corrections: the foods that she added, then those that were read."""
        none, read = frozenset[int](), {item.name for item in as_read.items}
        added = (name for name in self.added if name not in read)
        return [*(Item(n, known_kind(n) or "unknown", none, none) for n in added), *as_read.items]

    def corrected(self, item: Item) -> Item:
        if item.name in self.kinds:
            item = replace(item, kind=self.kinds[item.name])
        if item.name in self.months:
            said = list(zip(MONTHS, self.months[item.name], strict=True))
            outdoors, stored, indoors = (
                frozenset(month for month, given in said if given == source) for source in SOURCES
            )
            every = outdoors | stored | indoors
            item = replace(item, months=every, field_months=outdoors, indoor_months=indoors)
        if name := self.names.get(item.name):
            kind = (item.kind == "unknown" and known_kind(name)) or item.kind
            item = replace(item, name=name, french_name="", kind=kind)
        return item

    def calendar(self, as_read: Calendar) -> Calendar:
        items = tuple(self.corrected(i) for i in self.items(as_read) if i.name not in self.left_out)
        calendar = replace(as_read, items=items)
        return credited(placed(calendar, self.region, self.answers.get("hemisphere")))

    def tap_month(self, item: Item, month: int, *, tells_field: bool) -> None:
        turn = ["", *SOURCES] if tells_field else ["", "field"]
        sources = sources_by_month(self.corrected(item))
        sources[month - 1] = turn[(turn.index(sources[month - 1]) + 1) % len(turn)]
        self.months[item.name] = sources

    def tap_kind(self, item: Item) -> None:
        self.kinds[item.name] = "vegetable" if self.corrected(item).kind == "fruit" else "fruit"

    def tap_leave_out(self, item: Item) -> None:
        self.left_out = sorted({*self.left_out} ^ {item.name})

    def dump(self) -> Json:
        """The origin is a part by itself, so that a tap does not store the file again."""
        said = ("file_name", "answers", "region", "kinds", "months", "left_out", "names", "added")
        return {"origin": self._origin_as_text, "draft": {key: getattr(self, key) for key in said}}

    @cached_property
    def _origin_as_text(self) -> Json:
        if isinstance(self.origin, Calendar):
            return {"calendar": dump_calendar(self.origin)}
        return {"file": b64encode(self.origin).decode()}

    @classmethod
    def load(cls, parts: Json) -> "Draft":
        kept = parts["origin"]
        origin = b64decode(kept["file"]) if "file" in kept else load_calendar(kept["calendar"])
        return cls(origin, **parts["draft"])
