"""A calendar in the making: its items so far, what is wrong, and what is worth saying."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from seasonkit.i18n import _, number
from seasonkit.produce.calendar import SOURCES, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.kinds import known_kind, stated_kind
from seasonkit.produce.reader.marks import YES
from seasonkit.produce.reader.sheet import MAX_ITEMS, MAX_NAME, Cell, Sheet, quoted
from seasonkit.produce.reader.spans import months_if_any, read_months
from seasonkit.produce.spelling import name_key

_MAX_PROBLEMS = 2 * MAX_ITEMS
_SHEET_ERRORS = ("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NOM?", "#VALEUR!")


@dataclass
class Gathered:
    """One item, gathered from all the rows that name it."""

    name: str
    kind: str | None = None
    heading_kind: str | None = None
    french_name: str = ""
    region: str = ""
    months: dict[str, set[int]] = field(default_factory=dict)  # by source, or by YES

    def add(self, months: Iterable[int], source: str = YES) -> None:
        self.months.setdefault(source, set()).update(months)

    def item(self) -> Item:
        plain, outdoors, stored, indoors = (
            frozenset(self.months.get(source, ())) for source in (YES, *SOURCES)
        )
        outdoors |= plain - stored - indoors
        kind = self.kind or self.heading_kind or known_kind(self.name) or "unknown"
        months = outdoors | stored | indoors
        return Item(self.name, kind, months, outdoors, indoors - outdoors, self.french_name)


class Draft:
    def __init__(self) -> None:
        self.sheet = Sheet()  # the one being read
        self.entries: dict[str, Gathered] = {}
        self.facts: dict[str, str] = {}  # title, region, hemisphere, source
        self.notes: list[str] = []
        self.problems: list[str] = []
        self.tells_field = False

    def problem(self, cell: Cell, what: str, name: str = "") -> None:
        place = self.sheet.place(cell) + (f" ({name[:MAX_NAME]})" if name else "")
        self.problems.append(_("{place}: {problem}").format(place=place, problem=what))
        if len(self.problems) == _MAX_PROBLEMS:
            raise ProduceError(*self.problems, _("There may be more. Fix these, and try again."))

    def note(self, note: str, names: Iterable[str]) -> None:
        """Say something about some `{names}`, if there are any."""
        if different := list(dict.fromkeys(names)):
            self.notes.append(note.format(names=", ".join(different)))

    def months(self, cell: Cell, name: str) -> frozenset[int]:
        """The months in a cell. If it cannot be read, that is a problem and there are none."""
        try:
            return months_if_any(cell.text) or read_months(cell.text)
        except ProduceError as error:
            self.problem(cell, str(error), name)
            return frozenset()

    def entry(self, cell: Cell, kind: Cell | None = None) -> Gathered:
        """The item that a cell names, whatever its letter case."""
        name = cell.text
        if not name or name in _SHEET_ERRORS:
            self.problem(cell, _("The name is missing. Type it in, or delete the row."))
            return Gathered("")
        if len(name) > MAX_NAME:
            long = _("{text} is too long for a name. Shorten it to {limit} characters or fewer.")
            self.problem(cell, long.format(text=quoted(name), limit=MAX_NAME))
        entry = self.entries.setdefault(name_key(name), Gathered(name))
        if len(self.entries) > MAX_ITEMS:
            raise ProduceError(
                _(
                    "The calendar is over the limit of {limit} items. Split it into smaller files."
                ).format(limit=number(MAX_ITEMS))
            )
        if kind and (stated := stated_kind(kind.text)):
            if entry.kind not in (None, stated):
                both = _("It is a fruit in one row and a vegetable in another. Choose one.")
                self.problem(kind, both, name)
            entry.kind = stated
        return entry
