"""Gather the items from a table whose columns are known, row by row."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from seasonkit.core.i18n import _, number
from seasonkit.core.spelling import MAX_NAME, name_key, tidy
from seasonkit.core.spreadsheets.sheet import Cell, Row, cell_at, first_cell, line, quoted, text_at
from seasonkit.produce.calendar import SOURCES, Item
from seasonkit.produce.errors import ProduceError
from seasonkit.produce.reader.asides import is_dateline, is_remark
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.headings import role_of
from seasonkit.produce.reader.kinds import (
    foods_in,
    heading_kind,
    known_kind,
    names_a_sort,
    plain_kind,
    stated_kind,
)
from seasonkit.produce.reader.layout import SheetTable
from seasonkit.produce.reader.marks import NO, YES, is_mark, sure_meaning
from seasonkit.produce.reader.report import Report
from seasonkit.produce.reader.spans import months_if_any, months_named, remarks_in, spells_months
from seasonkit.produce.reader.timing import Months, Timing

MAX_ITEMS = 5_000
_SHEET_ERRORS = ("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NOM?", "#VALEUR!")


@dataclass
class _Entry:
    """One item, gathered from all the rows that name it."""

    name: str
    kind: str | None = None
    heading_kind: str | None = None
    french_name: str = ""
    region: str = ""
    months: Months = field(default_factory=dict)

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


class Gatherer:
    """The items so far, from one table or several."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._entries: dict[str, _Entry] = {}

    def items(self) -> tuple[Item, ...]:
        return tuple(entry.item() for entry in self._entries.values())

    def tells_field(self) -> bool:
        return any(entry.months.keys() - {YES} for entry in self._entries.values())

    def read(self, table: SheetTable, columns: Columns) -> None:
        # A header is known by its words. If none is known, it may have been a food.
        if table.strength():
            read = columns.read() | {columns.kind}
            for header in (table.headings, *table.more_headings):
                self.report.use(cell for column, cell in header.items() if column in read)
        if columns.name is None:
            self._read_lists(table, columns)
        else:
            self._read_rows(table, columns, columns.name)

    def add(self, name: Cell, months: Iterable[int]) -> None:
        self._entry(name).add(months)

    # A row for each item, or for each stretch of months

    def _read_rows(self, table: SheetTable, columns: Columns, name: int) -> None:
        rows = self._item_rows(table, columns, name)
        listed = table.months_first or max(columns.spans, default=name) < name
        timing = Timing(table, columns, [row for row, _kind in rows], self.report, listed=listed)
        # In CSV, a list of names with no quotation marks runs over into the next cells.
        runs_over = listed and name >= max(table.headings, default=name)
        in_lists = listed and columns.kind is None  # a kind suggests one food to a row
        times: Counter[str] = Counter()
        counted = self._spare_columns(table, columns, [row for row, _kind in rows])
        read = columns.read()
        for row, heading in rows:
            self.report.use(row[column] for column in read & row.keys())
            if listed and sure_meaning(text_at(row, name)) == NO:  # "March: nothing"
                continue
            beyond = [row[c] for c in sorted(row) if runs_over and c > name]
            cells = [cell_at(row, name), *(cell for cell in beyond if known_kind(cell.text))]
            entries = [entry for cell in cells for entry in self._named(cell, listed=in_lists)]
            months = timing.of(row, entries[0].name)
            for column in counted & row.keys():
                months[YES] |= months_named(row[column].text)
            for entry in entries:
                times[entry.name] += 1
                entry.heading_kind = heading
                self._describe(entry, row, columns)
                for source, some in months.items():
                    entry.add(some, source)
        entries = list(self._entries.values())
        if len(regions := {entry.region for entry in entries} - {""}) == 1:
            self.report.facts["region"] = regions.pop()[:MAX_NAME]
        if columns.months:
            if not columns.sources and any("field" in entry.months for entry in entries):
                plain = _("A plain mark was counted as from the field for: {names}.")
                self.report.note(plain, (entry.name for entry in entries if YES in entry.months))
            again = _(
                "These are in more than one row, and their months were put together: {names}."
            )
            self.report.note(again, (name for name, count in times.items() if count > 1))

    def _spare_columns(self, table: SheetTable, columns: Columns, rows: list[Row]) -> set[int]:
        """Leave out the other headed columns, by name. Give those whose months count after all."""
        counted = set()
        for column in sorted(table.headings.keys() - columns.read() - {columns.kind}):
            cells = [table.headings[column], *(row[column] for row in rows if column in row)]
            heading, texts = cells[0].text, (cell.text for cell in cells)
            question = _("Do the months under {text} count as in season too?")
            self.report.use(cells)
            asked = self.report.answers.keys() & {"columns", f"column {column}"}
            if not asked and self.report.ask_also(f"spare {column}", question, heading, texts):
                counted.add(column)
            elif self.report.sheet.labels is None:
                self.report.note(_("These columns were left out: {names}."), [quoted(heading)])
        return counted

    def _item_rows(
        self, table: SheetTable, columns: Columns, name: int
    ) -> list[tuple[Row, str | None]]:
        """The rows that are items, each with the kind that a heading above it gives."""
        sheet, timing = self.report.sheet, columns.timing()
        heading, rows = heading_kind(sheet.name), []
        for row in table.rows:
            first = first_cell(row)
            texts = [row[column].text for column in timing if column in row]
            if table.repeats_header(row):
                heading = heading_kind(text_at(row, name))
                self.report.use(row.values())
            elif len(row) == 1 and heading_kind(first.text):
                heading = heading_kind(first.text)
                self.report.use([first])
            elif len({sheet.shades.get((first.row, c)) for c in (name, *timing)}) > 1 or _is_item(
                row, name, texts, by_the_kit=sheet.by_the_kit
            ):
                rows.append((row, heading))
            else:
                heading = None
        return rows

    def _describe(self, entry: _Entry, row: Row, columns: Columns) -> None:
        if columns.kind in row and row[columns.kind].text == "unknown":
            self.report.use([row[columns.kind]])
        elif columns.kind in row and (stated := stated_kind(row[columns.kind].text)):
            self.report.use([row[columns.kind]])
            if entry.kind not in (None, stated):
                both = _("It is a fruit in one row and a vegetable in another. Choose one.")
                self.report.problem(row[columns.kind], both, entry.name)
            entry.kind = stated
        if columns.french != columns.name:
            entry.french_name = text_at(row, columns.french)[:MAX_NAME] or entry.french_name
        if columns.region in row:
            if entry.region not in ("", row[columns.region].text):
                twice = _("It is listed for two regions. Give each region a file of its own.")
                self.report.problem(row[columns.region], twice, entry.name)
            entry.region = row[columns.region].text
        if hemisphere := text_at(row, columns.hemisphere):
            self.report.facts.setdefault("hemisphere", hemisphere)

    # The names listed under each month

    def _read_lists(self, table: SheetTable, columns: Columns) -> None:
        months = columns.months
        self.report.use(table.headings[column] for column in table.headed("months"))
        kinds: dict[int, str | None] = {}  # "Fruits" in a column heads the names below it
        labels = [first_cell(row).text for row in table.rows if min(row) not in months]
        choosy = any(role_of(label) == "name" for label in labels)  # "Produce", but not "Farm"
        for row in table.rows:
            first, labelled = first_cell(row), min(row) < min(months)
            if table.repeats_header(row):
                self.report.use(row.values())
                continue
            if (labelled or plain_kind(line(row))) and heading_kind(first.text):
                kinds = dict.fromkeys(months, heading_kind(first.text))
                self.report.use([first])
            elif labelled and choosy and role_of(first.text) == "name":
                self.report.use([first])
            elif (labelled and choosy) or (min(row) <= min(months) and self._is_note(row)):
                continue
            for column, cell in sorted(row.items()):
                if column not in months:
                    if column > min(months) and not table.heading(column) and known_kind(cell.text):
                        stray = _("{text} is under no month. Move it, or delete it.")
                        self.report.problem(cell, stray)
                    continue
                self.report.use([cell])
                if plain_kind(cell.text):
                    kinds[column] = plain_kind(cell.text)
                elif not is_mark(cell.text):
                    for text in cell.lines or [cell.text]:
                        for entry in self._named(cell._replace(text=text, lines=()), listed=True):
                            entry.heading_kind = kinds.get(column) or entry.heading_kind
                            for covered in range(column, column + cell.width):
                                entry.add(months.get(covered, ()))
                elif sure_meaning(cell.text) != NO:
                    mark = _(
                        "{text} is a mark among names. List only names under the months, "
                        'or give the names a column of their own, headed "name".'
                    )
                    self.report.problem(cell, mark)

    def _is_note(self, row: Row) -> bool:
        text = first_cell(row).text
        if name_key(text) in self._entries:
            return False
        if any(known_kind(cell.text) for cell in row.values()):
            return len(row) == 1 and len(text.split()) > 5 and not foods_in(text, listed=True)[1]
        return len(row) <= 3 and (is_remark(text) or len(text.split()) > 3)

    # Names

    def _named(self, cell: Cell, *, listed: bool) -> list[_Entry]:
        """The items in one cell. "Apples, Pears" is two, but "Onions, red" is one."""
        self.report.use([cell])
        if self.report.sheet.by_the_kit and not listed:
            return [self._entry(cell)]
        stacked = listed and cell.lines and all(map(known_kind, cell.lines))
        parts, several = foods_in(", ".join(cell.lines) if stacked else cell.text, listed=listed)
        sure = several is None or (several and listed and all(map(known_kind, parts)))
        if not sure:
            key, assumed = f"names {name_key(cell.text)}", "several" if several else "one"
            question = _("Is {text} one food, or several?").format(text=quoted(cell.text))
            choices = {"one": _("One food"), "several": _("Several foods")}
            several = self.report.ask(key, question, choices, assumed) == "several"
            if key in self.report.questions:
                split = _("Read as several foods: {names}. If it is one, take out the commas.")
                whole = _("Read as one food: {names}. If it is several, give each its own row.")
                self.report.note(split if several else whole, [quoted(cell.text)])
        names = [cell._replace(text=text) for text in (parts if several else [cell.text])]
        return list(map(self._without_remarks if listed else self._entry, names))

    def _without_remarks(self, cell: Cell) -> _Entry:
        """A food that is listed month after month is one food, whatever is said of it each time."""
        remarks = [r for r in remarks_in(cell.text) if months_named(r) or not names_a_sort(r)]
        name = cell.text
        for remark in remarks:
            name = tidy(name.replace(remark, "")) or name
        entry = self._entry(cell._replace(text=name))
        for remark in remarks:
            entry.add(self.report.remark_months(remark))
        return entry

    def _entry(self, cell: Cell) -> _Entry:
        """The item that a cell names, whatever its letter case."""
        name = cell.text
        if not name or name in _SHEET_ERRORS:
            self.report.problem(cell, _("The name is missing. Type it in, or delete the row."))
            return _Entry("")
        if len(name) > MAX_NAME:
            long = _("{text} is too long for a name. Shorten it to {limit} characters or fewer.")
            self.report.problem(cell, long.replace("{limit}", str(MAX_NAME)))
        entry = self._entries.setdefault(name_key(name), _Entry(name))
        if len(self._entries) > MAX_ITEMS:
            many = _(
                "The calendar is over the limit of {limit} items. Split it into smaller files."
            )
            raise ProduceError(many.format(limit=number(MAX_ITEMS)))
        return entry


def _is_item(row: Row, name: int, timing: list[str], *, by_the_kit: bool) -> bool:
    """Whether a row is a food, if only one with a mistake in it, and no heading or note."""
    text = text_at(row, name) or first_cell(row).text
    if any(is_mark(said) or months_if_any(said) for said in timing):
        return True
    if is_remark(text):
        return False
    short = len(text.split()) <= 3
    if timing:  # CSV splits a note at its commas
        slip = any(spells_months(said, 0.65) and not is_dateline(said) for said in timing)
        return short or slip or len(timing) > 2 or bool(known_kind(text))
    named = name in row and (by_the_kit or not months_named(text))
    return named and (len(row) > 1 or (short and bool(known_kind(text))))
