"""The layout with a row for each item and a column for each month."""

from collections import Counter
from itertools import groupby

from seasonkit.i18n import _
from seasonkit.produce.calendar import SOURCES
from seasonkit.produce.months import ALL_YEAR, runs, span_text
from seasonkit.produce.reader import body
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.draft import Draft, Gathered
from seasonkit.produce.reader.header import role_of
from seasonkit.produce.reader.marks import NO, YES, Marks, is_mark, sure_meaning, unclear_mark
from seasonkit.produce.reader.sheet import Row, cell_at, first_cell, quoted, text_at
from seasonkit.produce.reader.spans import counted_from_zero, near_months, unknown_month


def check_month_headings(columns: Columns, draft: Draft) -> None:
    """A month that is misspelled, repeated or skipped would quietly change every item."""
    header, before = columns.header, len(draft.problems)
    first, last = min(header.months), max(header.months)
    if header.from_zero:
        draft.problem(header.cells[first], str(counted_from_zero("0")))
    missing = ALL_YEAR - set(header.months.values())
    for column in columns.others():
        heading = columns.heading(column)
        if not heading or not missing or role_of(heading):
            continue
        beside = column in (first - 1, last + 1)
        like_one = missing & set(near_months(heading)) or columns.share(column, is_mark) > 0.5
        if first < column < last or (beside and like_one):
            draft.problem(header.cells[column], str(unknown_month(heading, heading)))
    # Weeks and half-months give every month the same number of columns.
    counts = Counter(header.months.values())
    in_order = [month for month, _same in groupby(header.months[c] for c in sorted(header.months))]
    if len(set(counts.values())) > 1 or len(in_order) > len(counts):
        seen = set()
        for column, month in sorted(header.months.items()):
            if month in seen:
                twice = _("{text} heads two columns. Give each month one column.")
                draft.problem(
                    header.cells[column], twice.format(text=quoted(columns.heading(column)))
                )
            seen.add(month)
    if missing and len(draft.problems) == before:
        if len(runs(missing)) > 1 or not missing & {header.months[last] % 12 + 1}:
            if draft.sheet.labels is None:
                gap = _("There is no column for {months}. Add it, even if it stays empty.")
                draft.problem(header.cells[first], gap.format(months=span_text(missing)))
        else:
            draft.note(
                _("There is no column for {names}, so nothing is in season then."),
                [span_text(missing)],
            )


def read_grid(columns: Columns, name: int, draft: Draft) -> None:
    months = columns.header.months
    rows = list(body.items(columns, name, list(months), draft))
    marks = Marks(
        ([text_at(row, column) for column in months] for _entry, row in rows),
        body.denied_marks(draft.sheet.rows),
    )
    sources = columns.sources()
    for entry, row in rows:
        for column, cell in sorted(row.items()):
            if column in months:
                meaning = marks.meaning(cell.text)
                if meaning is None:
                    draft.problem(cell, unclear_mark(cell.text), entry.name)
                elif meaning != NO:
                    entry.add([months[column]], meaning)
                    draft.tells_field |= meaning in SOURCES
            elif column > min(months) and not columns.heading(column) and is_mark(cell.text):
                stray = _(
                    "{text} is in a column with no heading. Move it under its month, or delete it."
                )
                if sure_meaning(cell.text) != NO or column == max(months) + 1:
                    draft.problem(cell, stray.format(text=quoted(cell.text)), entry.name)
    if sources:
        for entry, row in rows:
            _sort_by_source(entry, row, sources, draft)
    elif any("field" in entry.months for entry, _row in rows):
        draft.note(
            _("A plain mark was counted as from the field for: {names}."),
            (entry.name for entry, _row in rows if YES in entry.months),
        )
    if draft.sheet.shades:
        _read_colours(rows, name, months, draft)
    times = Counter(entry.name for entry, _row in rows)
    draft.note(
        _("These are in more than one row, and their months were put together: {names}."),
        (name for name, count in times.items() if count > 1),
    )


def _sort_by_source(entry: Gathered, row: Row, sources: dict[int, str], draft: Draft) -> None:
    """In a `load_produce` table the month columns say when, and three more say where from."""
    draft.tells_field = True
    marked = entry.months.pop(YES, set())
    said = {s: draft.months(cell_at(row, column), entry.name) for column, s in sources.items()}
    for source, months in said.items():
        entry.add(marked & months, source)
    # A month that none of them mentions goes with the item's other months out of the field.
    rest = next((source for source in ("storage", "indoors") if said.get(source)), "field")
    if list(said) == ["field"] and row.keys() & sources:
        indoors = any(sure_meaning(cell.text) == "indoors" for cell in row.values())
        rest = "indoors" if indoors else "storage"
    entry.add(marked.difference(*said.values()), rest)


def _read_colours(
    rows: list[tuple[Gathered, Row]], name: int, months: dict[int, int], draft: Draft
) -> None:
    """Read a grid that is coloured in and has no marks. Stripes across or down are decoration."""
    shades = draft.sheet.shades
    numbers = [first_cell(row).row for _entry, row in rows]
    striped = all(len({shades.get((number, c)) for number in numbers}) == 1 for c in months)
    coloured = []
    for (entry, row), number in zip(rows, numbers, strict=True):
        plain = len({shades.get((number, column)) for column in (name, *months)}) == 1
        if not plain and not row.keys() & months:
            coloured += [(entry, cell_at(row, c)) for c in months if (number, c) in shades]
    if not coloured or (striped and len(rows) > 1):
        return
    colours = {shades[cell.row, cell.column] for _entry, cell in coloured}
    if len(colours) == 1 and not any(row.keys() & months for _entry, row in rows):
        for entry, cell in coloured:
            entry.add([months[cell.column]])
        draft.notes.append(
            _("The grid has no marks, so its coloured cells were read as in season.")
        )
        return
    for entry, cell in {cell.row: (entry, cell) for entry, cell in reversed(coloured)}.values():
        unmarked = _("This row has colours but no marks. Type x in each month that is in season.")
        draft.problem(cell, unmarked, entry.name)
