"""When one row is in season: from its marks, its colours, its text, or its start and end."""

import re
from collections import Counter, defaultdict

from seasonkit.core.i18n import _
from seasonkit.core.spelling import fold, name_key
from seasonkit.core.spreadsheets.sheet import Cell, Row, cell_at, first_cell, quoted, text_at
from seasonkit.produce.calendar import SOURCES
from seasonkit.produce.months import COLUMNS, month_range, runs
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.headings import headed_source, named_month
from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.reader.layout import SheetTable
from seasonkit.produce.reader.marks import NO, YES, Marks, is_mark, sure_meaning
from seasonkit.produce.reader.report import Report
from seasonkit.produce.reader.spans import (
    MonthsError,
    dated_month,
    months_if_any,
    months_named,
    near_months,
    read_months,
    remarks_in,
    seasons_in,
    spells_months,
)

Months = dict[str, set[int]]  # by source, or under YES where none is given


class Timing:
    """Reads the `rows` of one table. They are `listed` if their months come before their names."""

    def __init__(
        self, table: SheetTable, columns: Columns, rows: list[Row], report: Report, *, listed: bool
    ) -> None:
        self.table, self.columns, self.report, self.listed = table, columns, report, listed
        self.name = ""  # of the item being read
        self.last = max([*table.headings, *columns.timing(), columns.name or 0])
        self.times = Counter(name_key(text_at(row, columns.name)) for row in rows)
        key = [
            cell.text for row in report.sheet.rows for cell in row.values() if len(cell.text) > 4
        ]
        self.marks = Marks(([text_at(row, c) for c in columns.months] for row in rows), key)
        self.flags = {c: Marks([[text_at(row, c) for row in rows]]) for c in columns.flags}
        self.coloured = self._coloured_in(rows) if columns.months and report.sheet.shades else {}
        self.one_colour = (
            len({shade for row in self.coloured.values() for shade in row.values()}) == 1
        )
        self.unmarked = not any(row.keys() & columns.months for row in rows)

    def of(self, row: Row, name: str) -> Months:
        self.name = name
        months = self._marked(row) if self.columns.months else self._written(row)
        said = {s: self._months(cell_at(row, c)) for c, s in self.columns.sources.items()}
        if said and self.columns.months:
            # In a `load_produce` table the month columns say when, and three more say where from.
            marked = months.pop(YES, set())
            # A month that none of them mentions goes with the item's other months out of the field.
            rest = next((source for source in ("storage", "indoors") if said.get(source)), "field")
            if list(said) == ["field"] and row.keys() & self.columns.sources:
                indoors = any(sure_meaning(cell.text) == "indoors" for cell in row.values())
                rest = "indoors" if indoors else "storage"
            months[rest] |= marked.difference(*said.values())
            said = {source: some & marked for source, some in said.items()}
        for source, some in said.items():
            months[source] |= some
        return months

    def _problem(self, cell: Cell, cause: str) -> None:
        self.report.problem(cell, cause, self.name)

    # A column for each month

    def _marked(self, row: Row) -> Months:
        headed = self.columns.months
        months: Months = defaultdict(set)
        for column, cell in sorted(row.items()):
            if column in headed:
                if len(headed[column]) > 1 and spells_months(cell.text) and not is_mark(cell.text):
                    months[YES] |= self._months(cell)  # "May", under "Spring"
                elif (meaning := self._meaning(cell, self.marks)) != NO:
                    months[meaning] |= headed[column]
            elif column > min(headed) and not self.table.heading(column) and is_mark(cell.text):
                stray = _(
                    "{text} is in a column with no heading. Move it under its month, or delete it."
                )
                if sure_meaning(cell.text) != NO or column == max(headed) + 1:
                    self._problem(cell, stray)
        for column, shade in self.coloured.get(first_cell(row).row, {}).items():
            if (meaning := self._colour_meaning(cell_at(row, column), shade)) != NO:
                months[meaning] |= headed[column]
        return months

    def _meaning(self, cell: Cell, marks: Marks) -> str:
        if meaning := marks.meaning(cell.text):
            return meaning
        if named_month(cell.text):
            again = _("{text} is a month among the marks. Give each month one column, at the top.")
            self._problem(cell, again)
            return NO
        question = _("Does {text} mean in season?").format(text=quoted(cell.text))
        where = self.report.place(cell, self.name)
        if meaning := self.report.ask_meaning(f"mark {fold(cell.text)}", question, where):
            return meaning
        lost_tick = _(
            '"?" could mean yes or no; it is also what a tick becomes in some CSV files. '
            'Type "yes" or "no", or save the original as .xlsx.'
        )
        unclear = _(
            '{text} could mean yes or no. Type "yes" (or field, storage or indoors) if it is '
            "in season, and leave the cell empty if it is not."
        )
        self._problem(cell, lost_tick if cell.text == "?" else unclear)
        return NO

    def _coloured_in(self, rows: list[Row]) -> dict[int, dict[int, str]]:
        """The colours of each row that has no marks. Stripes across or down are decoration."""
        shades, headed = self.report.sheet.shades, self.columns.months
        numbers = [first_cell(row).row for row in rows]
        if len(rows) > 1 and all(len({shades.get((n, c)) for n in numbers}) == 1 for c in headed):
            return {}
        return {
            number: {c: shades[number, c] for c in headed if (number, c) in shades}
            for row, number in zip(rows, numbers, strict=True)
            if not row.keys() & headed
            and len({shades.get((number, c)) for c in (self.columns.name or 0, *headed)}) > 1
        }

    def _colour_meaning(self, cell: Cell, shade: str) -> str:
        if self.one_colour and self.unmarked:
            read = _("The grid has no marks, so its coloured cells were read as in season.")
            self.report.note(read, [""])
            return YES
        question = _("Does the colour of this cell mean in season?")
        where = self.report.place(cell, self.name)
        if meaning := self.report.ask_meaning(f"colour {shade}", question, where):
            return meaning
        unmarked = _("This row has colours but no marks. Type x in each month that is in season.")
        self._problem(cell, unmarked)
        return NO

    # Months in the cells

    def _written(self, row: Row) -> Months:
        columns = self.columns
        months: Months = defaultdict(set)
        source, found = self._source(row), self._spilled(row)
        for start, end in columns.ends:
            whence = headed_source(self.table.heading(start)) or YES
            months[whence] |= self._between(cell_at(row, start), cell_at(row, end))
        found = found.union(*(self._months(cell_at(row, column)) for column in columns.spans))
        # In a row for each item and month, an empty month is a gap and not an item without any.
        repeated = self.times[name_key(self.name)] > 1
        if columns.spans and not row.keys() & columns.timing() and (self.listed or repeated):
            self._month_is_missing(cell_at(row, columns.spans[0]))
        if source != NO:
            months[source] |= found
        return months

    def _months(self, cell: Cell, *, dated: bool = False) -> frozenset[int]:
        """The months in a cell. If it cannot be read, that is a problem and there are none."""
        text = cell.text
        more = frozenset[int]().union(*map(self.report.remark_months, remarks_in(text)))
        self.report.use([cell])
        while True:
            if dated and (month := dated_month(text)):
                return frozenset([month])
            try:
                return more | (months_if_any(text) or read_months(text))
            except MonthsError as error:
                if seasons_in(text) and (half := self.report.ask_hemisphere(assume=self.listed)):
                    return seasons_in(text, half)
                word = error.word if error.word.isalpha() else ""
                where = self.report.place(cell, self.name)
                month = self.report.ask_month(word, near_months(word), where, assume=True)
                mended = re.sub(rf"\b{word}\b", COLUMNS[month - 1], text) if month else text
                if mended == text:
                    asked = near_months(word) or seasons_in(text)
                    return self._unreadable(cell, error, ask=not asked)
                text = mended

    def _unreadable(self, cell: Cell, error: MonthsError, *, ask: bool) -> frozenset[int]:
        """Words such as "July until frost" need not stop the upload, where months can be tapped."""
        question = _("{text} does not give clear months.").format(text=quoted(cell.text))
        choices = {"tap": _("I will tap the months myself")}
        key, where = f"months {fold(cell.text)}", self.report.place(cell, self.name)
        worded = ask and not cell.text.isdecimal()
        if worded and self.report.ask(key, question, choices, where=where):
            self.report.note(_("Check the months of: {names}."), [self.name])
            return months_named(cell.text)
        self.report.problem(cell, error.cause, self.name, message=str(error))
        return frozenset()

    def _month_is_missing(self, cell: Cell) -> None:
        missing = _("The month is missing. Type it in, even if it is the same as its neighbour.")
        self._problem(cell, missing)

    def _between(self, start: Cell, end: Cell) -> frozenset[int]:
        first, last = self._months(start, dated=True), self._months(end, dated=True)
        if len(first) > 1 and last in (first, frozenset()):  # "year-round", typed under Start
            return first
        vague = [
            cell
            for cell, months in ((start, first), (end, last))
            if len(months) > 2 or len(runs(months)) > 1
        ]
        if first and last and not vague:  # either may be two months, as "Sep/Oct" is
            return month_range(runs(first)[0][0], runs(last)[0][0]) | first | last
        for cell in vague:
            self._problem(
                cell, _("{text} is more than one month. Give one to start and one to end.")
            )
        for cell in (start, end):
            if (first or last) and cell.text.strip("-–—").lower() in ("", "n/a", "none"):
                self._month_is_missing(cell)
        return frozenset()

    def _source(self, row: Row) -> str:
        """NO if the row is marked as not in season; otherwise its source, or YES."""
        source = YES
        for column, marks in self.flags.items():
            cell = cell_at(row, column)
            if not cell.text and marks.uses(NO, *SOURCES):
                if not marks.uses(*SOURCES):
                    empty = _('The cell is empty, which could mean yes or no. Type "yes" or "no".')
                    self._problem(cell, empty)
            elif (meaning := self._meaning(cell, marks)) == NO:
                return NO
            elif meaning in SOURCES:
                source = meaning
        return source

    def _spilled(self, row: Row) -> frozenset[int]:
        """Months that ran over into the next cells, as an unquoted "May-Jun, Sep" does in CSV."""
        timing = self.columns.timing()
        beyond = [cell for column, cell in sorted(row.items()) if column > self.last]
        if timing == [self.last]:
            return frozenset().union(*(self._months(c) for c in beyond if _may_be_months(c.text)))
        after = max(timing) + 1
        if months_if_any(text_at(row, after)) and (beyond or after == self.columns.kind):
            spilled = _(
                "{text} seems to belong with the months before it. Put them all in one cell; "
                "in a CSV file, put quotation marks around them."
            )
            self._problem(row[after], spilled)
        return frozenset()


def _may_be_months(text: str) -> bool:
    """Among months, a short word that is no month is a slip and not a remark."""
    if text.isdecimal() or dated_month(text) or any(map(months_if_any, [text, *text.split("-")])):
        return True
    return not known_kind(text) and (len(text) == 3 or (text.isalpha() and bool(near_months(text))))
