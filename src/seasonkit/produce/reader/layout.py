"""Find the table in a sheet: its headings, the rows under them, and the titles around it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from seasonkit.core.spelling import fold
from seasonkit.core.spreadsheets.sheet import Cell, Row, Sheet, first_cell, line, text_at
from seasonkit.produce.months import MONTHS
from seasonkit.produce.reader import pasted
from seasonkit.produce.reader.asides import is_labelled, is_remark
from seasonkit.produce.reader.headings import named_month, named_period, role_of, run_of_months
from seasonkit.produce.reader.kinds import heading_kind, known_kind, plain_kind
from seasonkit.produce.reader.marks import is_mark
from seasonkit.produce.reader.spans import months_if_any, months_named, seasons_in, spells_months

SAMPLE = 200  # rows, by which a column is judged
_SEARCHED_ROWS = 50
_SEARCHED_CELLS = 200


@dataclass
class SheetTable:
    """`months` are those that each column's heading names. A list may have no `headings`."""

    headings: Row
    months: dict[int, frozenset[int]]
    rows: list[Row]
    around: list[Row] = field(default_factory=list)
    more_headings: list[Row] = field(default_factory=list)  # the rest of a header in two rows
    by_headings: bool = False  # found by them, and not only by what its cells hold
    months_first: bool = False  # in lines such as "July: beans, peas"

    def heading(self, column: int) -> str:
        return text_at(self.headings, column)

    def headed(self, role: str) -> list[int]:
        columns = sorted(self.headings.keys() - self.months.keys())
        return [column for column in columns if role_of(self.heading(column)) == role]

    def share(self, column: int, test: Callable[[str], object]) -> float:
        """How much of what is in a column passes a test, from 0 to 1."""
        rows = [row for row in self.rows[:SAMPLE] if column in row]
        texts = [row[column].text for row in [row for row in rows if len(row) > 1] or rows]
        return sum(bool(test(text)) for text in texts) / len(texts) if texts else 0

    def repeats_header(self, row: Row) -> bool:
        same = [c for c, cell in row.items() if fold(cell.text) == fold(self.heading(c))]
        if len(same) >= max(2, len(self.headings) - 1):
            return True
        # Lower down, the months may be spelled another way, or not be merged over their halves.
        dated = [c for c in row.keys() & self.months if named_month(row[c].text) in self.months[c]]
        return len(dated) >= max(3, len(row) - 2, len(set(self.months.values())))

    def strength(self) -> int:
        return len(self.months) + sum(bool(role_of(cell.text)) for cell in self.headings.values())


def find_table(sheet: Sheet) -> SheetTable | None:
    """By its headings if they tell enough, and otherwise by where the months are."""
    table = _headed(sheet.rows)
    if not (table and table.months) and (turned := _turned(sheet.rows)):
        rows, around = turned
        if (down := _headed(rows)) and down.months:
            table, down.around = down, around
    if table is None or not _is_real(table):
        table = _by_periods(sheet.rows) or _unheaded(sheet, table)
    return table and _trimmed(table)


def side_by_side(table: SheetTable) -> list[SheetTable]:
    """The tables in one whose columns go names, months, names, months; or else just the one."""
    kinds = {}
    for column in sorted({c for row in table.rows[:_SEARCHED_ROWS] for c in row})[:100]:
        role = role_of(table.heading(column))
        if table.share(column, spells_months) > 0.5:
            kinds[column] = "months"
        elif role == "french" or table.share(column, plain_kind) >= 0.5:
            continue
        elif role == "name" or table.share(column, known_kind) >= 0.5:
            kinds[column] = "names"
    runs = [next(columns) for _kind, columns in groupby(kinds, kinds.get)]
    if table.months or len(runs) < 4 or len(runs) % 2:
        return [table]
    tables = []
    for left, right in pairwise([0, *runs[2::2], 10**6]):
        header, *rows = (
            {c: r[c] for c in r if left <= c < right} for r in (table.headings, *table.rows)
        )
        titles = [{c: cell} for c, cell in header.items() if heading_kind(cell.text)]
        tables.append(replace(table, headings=header, rows=[*titles, *filter(None, rows)]))
    return tables


def separator_fit(records: list[list[str]]) -> tuple[int, ...]:
    """How well a separator suits: the even rows under the header it reveals, then that header."""
    top = Sheet()
    for row_number, values in enumerate(records):
        top.add(row_number, values)
    if (table := _headed(top.rows)) is None:
        telling = len(top.rows) if _by_periods(top.rows) else sum(map(_is_item, top.rows))
        return 0, telling, sum(len(row) > 1 for row in top.rows)
    start = max(cell.row for cell in table.headings.values())
    width = len(records[start])
    even = [row for row in records[start:] if len(row) == width and "\t" not in "".join(row)]
    return 1 + width * len(even), table.strength()


def _headed(rows: list[Row]) -> SheetTable | None:
    """Under the most telling row before the data starts, since a title can look like a header."""
    best, first, last = None, 0, 0
    top = [dict(sorted(row.items())[:_SEARCHED_CELLS]) for row in rows[:_SEARCHED_ROWS]]
    for index, row in enumerate(top):
        table, start = _as_header(row), index
        if best and len(best.months) >= 3:
            break
        if best and not (table and _has_headings(table)) and _holds_data(row):
            break
        continued = table and index and _continues(top[index - 1], row)
        if continued and (whole := _as_header(top[index - 1] | row)):
            table, start = whole, index - 1
        if table and (not best or table.strength() >= best.strength()):
            best, first, last = table, start, index
    if best:
        best.around, best.rows, best.by_headings = rows[:first], rows[last + 1 :], True
        best.more_headings = rows[first:last]
    return best


def _as_header(row: Row) -> SheetTable | None:
    texts = {column: fold(cell.text) for column, cell in sorted(row.items())}
    first_text = next(iter(texts.values()))
    if known_kind(first_text) and not role_of(first_text):
        return None  # an item, with its months in a cell each
    numbered = [column for column, text in texts.items() if text.isdecimal()]
    if [texts[column] for column in numbered] == [str(n) for n in range(12)]:
        months = dict(zip(numbered, MONTHS, strict=True))
    else:
        months = run_of_months(texts) | {c: m for c in texts if (m := named_month(texts[c]))}
    table = SheetTable(row, {column: frozenset([month]) for column, month in months.items()}, [])
    if len(set(months.values())) >= 3:
        return table
    if months:
        beside = [role_of(texts[column]) for column in texts if column not in months]
        exact = any(text in ("name", "nom") for text in texts.values())
        return table if exact and all(beside) else None
    timed = table.headed("months") or (table.headed("start") and table.headed("end"))
    wide = len(set(texts.values())) > 1 or min(row) > 1
    return table if timed and wide and not any(map(months_if_any, texts.values())) else None


def _holds_data(row: Row) -> bool:
    return len(row) > 1 and any(months_if_any(c.text) or is_mark(c.text) for c in row.values())


def _has_headings(table: SheetTable) -> bool:
    """False for an item whose months are in a cell each, as in: Oca, Jun, Jul, Aug."""
    months = [min(table.months[column]) for column in sorted(table.months)]
    in_order = sum(after == before % 12 + 1 for before, after in pairwise(months))
    others = [cell.text for column, cell in table.headings.items() if column not in table.months]
    titled = not others or role_of(others[0]) == "name"
    return not months or (in_order >= 4 and titled)


def _continues(above: Row, row: Row) -> bool:
    """Whether the row finishes a header begun above it, as months under a wide "Season" do."""
    return any(
        role_of(cell.text) == "name" and text_at(row, column) in ("", cell.text)
        for column, cell in above.items()
        if len(above) > 1
    )


def _is_real(table: SheetTable) -> bool:
    """False if the header is only a title with a comma in it, or a line of a list."""
    if table.months:
        return bool(table.headed("name")) or not _is_a_line(table.headings)
    timing = [column for role in ("months", "start") for column in table.headed(role)]
    rows = [row for row in table.rows[:_SEARCHED_ROWS] if len(row) > 1]
    texts = [text_at(row, column) for row in rows for column in timing]
    whole = bool(table.headed("name")) or not all(map(_is_a_line, rows))
    return whole and any(months_if_any(text) or spells_months(text) for text in texts)


def _by_periods(rows: list[Row]) -> SheetTable | None:
    """Under headings that are seasons, or stretches such as "Jan-Mar" that do not overlap."""
    for index, row in enumerate(rows[:_SEARCHED_ROWS]):
        cells = sorted(row.items())[:_SEARCHED_CELLS]
        periods = {column: months for column, cell in cells if (months := named_period(cell.text))}
        periods = {column: months for column, months in periods.items() if len(months) < 12}
        covered = [month for months in periods.values() for month in months]
        text = cells[0][1].text
        if periods and known_kind(text) and not role_of(text):
            return None
        enough = 2 if all(seasons_in(row[column].text) for column in periods) else 3
        if len(set(covered)) == len(covered) > len(periods) >= enough:
            return SheetTable(row, periods, rows[index + 1 :], rows[:index])
    return None


def _unheaded(sheet: Sheet, doubtful: SheetTable | None) -> SheetTable | None:
    """From the first row with a name and its months in cells of their own, or else as lines."""
    rows, top = sheet.rows, sheet.rows[:_SEARCHED_ROWS]
    lines = [first_cell(row)._replace(text=line(row)) for row in rows]
    items = [index for index, row in enumerate(top) if _is_item(row)]
    timed = sum(pasted.MONTHS in row for row in pasted.cut_lines(lines[:_SEARCHED_ROWS])[0])
    if len(items) > timed / 2:
        start = items[0]
        timing = [column for column, cell in rows[start].items() if spells_months(cell.text)]
        while start and _may_be_an_item(rows[start - 1], timing):
            start -= 1
        above = rows[start - 1] if start else {}
        if above and not is_labelled(above) and (len(above) > 1 or min(above) > min(rows[start])):
            return SheetTable(above, {}, rows[start:], rows[: start - 1])
        return SheetTable({}, {}, rows[start:], rows[:start])
    cut, months_first = pasted.cut_lines(lines)
    timeless = not any(pasted.MONTHS in row for row in cut)
    if timeless and (doubtful or not any(months_named(cell.text) for cell in lines)):
        return doubtful
    sheet.rows = [{cell.column: cell} for cell in lines]
    sheet.in_lines = not sheet.name
    headings = {pasted.NAME: Cell("name", 0, 1), pasted.MONTHS: Cell("months", 0, 2)}
    facts = list(filter(is_labelled, rows))  # but no title: a message's first line seldom is one
    return SheetTable(headings, {}, cut, facts, months_first=months_first)


def _is_a_line(row: Row) -> bool:
    """Whether a row is a line of a list, which CSV has split at its commas."""
    text = first_cell(row).text
    return all(pasted.halves(text)) or bool(pasted.BULLET.match(text) and len(text) > 3)


def _is_item(row: Row) -> bool:
    texts = [cell.text for _column, cell in sorted(row.items())[:_SEARCHED_CELLS]]
    timed = [text for text in texts if spells_months(text) and not known_kind(text)]
    timed += [text for text in texts if months_if_any(text) and "-" in text]  # 7-9
    if not timed or is_labelled(row) or is_remark(texts[0]) or _is_a_line(row):
        return False
    names = [text for text in texts if text not in timed and any(map(str.isalpha, text))]
    return any(map(known_kind, names)) or (bool(names) and any(map(months_if_any, timed)))


def _may_be_an_item(row: Row, timing: list[int]) -> bool:
    """Above the first sure item: one with a slip in its months, or a heading such as "Fruits"."""
    first = first_cell(row).text
    if is_labelled(row) or len(row) == 1:
        return bool(known_kind(first)) and len(first.split()) < 3
    slip = any(spells_months(text_at(row, column), 0.65) for column in timing)
    return slip or bool(known_kind(first) and not role_of(first))


def _turned(rows: list[Row]) -> tuple[list[Row], list[Row]] | None:
    """If the months run down the side, once each: the rows turned over, and those around them."""
    if len(rows) > 100:
        return None
    sides = [first_cell(row).text[:40] for row in rows]
    found = [index for index, text in enumerate(sides) if named_month(text)]
    months = [month for text in sides if (month := named_month(text))]
    if len(months) < 3 or len(set(months)) < len(months):
        return None
    # A misspelled month at either end is still part of the table, and no title or note.
    found += [
        index
        for index in (found[0] - 1, found[-1] + 1)
        if 0 <= index < len(rows) and len(rows[index]) > 1 and spells_months(sides[index])
    ]
    first, last = min(found), max(found)
    around = rows[: max(0, first - 1)] + rows[last + 1 :]
    above = rows[first - 1] if first else {}
    headings = [role_of(cell.text) for cell in above.values()]
    # A row for each item can happen to start with a different month each time.
    if (
        len(found) <= last - first
        or any(len(months_if_any(text)) > 1 for text in sides[first : last + 1])
        or all(
            len({named_month(c.text[:40]) for c in rows[i].values()} - {None}) > 1 for i in found
        )
        or ("name" in headings and any(b != a % 12 + 1 for a, b in pairwise(months)))
        or {"kind", "start"} & set(headings)
        or headings.count("months") > 1
        or any(len(row) > 1 and months_if_any(first_cell(row).text) for row in [above, *around])
    ):
        return None
    if len(above) > 1 or (above and min(above) > min(rows[first])):
        first -= 1
    across: dict[int, Row] = {}
    for index, row in enumerate(rows[first : last + 1], start=1):
        for column, cell in row.items():
            across.setdefault(column, {})[index] = cell
    return [across[column] for column in sorted(across)], rows[:first] + rows[last + 1 :]


def _trimmed(table: SheetTable) -> SheetTable:
    """The table with a month for each half-month column, and without its labelled rows."""
    # CSV leaves a merged heading in its first cell only.
    starts = sorted(table.months)
    widths = [after - before for before, after in pairwise(starts)]
    if len(starts) > 2 and min(widths) > 1:
        widths.append(max(widths))
        for start, width in zip(starts, widths, strict=True):
            for column in range(start + 1, start + min(width, 5)):
                if column in table.headings:
                    break
                table.months[column] = table.months[start]

    rows, after_header = [], True
    for row in table.rows:
        repeated = table.repeats_header(row)
        if not repeated and is_labelled(row):
            table.around.append(row)
        elif after_header and _names_the_halves(row, table):
            table.more_headings.append(row)
        else:
            rows.append(row)
        after_header = repeated
    table.rows = rows
    return table


def _names_the_halves(row: Row, table: SheetTable) -> bool:
    """Whether this is a second header, with "early" and "late" or 1 and 2 under each month."""
    months = set(table.months.values())
    if len(table.months) < 1.5 * len(months) or not months or table.months.keys() - row.keys():
        return False
    beside = [row[column].text for column in row.keys() - table.months]
    return all(map(role_of, beside)) and len({row[column].text for column in table.months}) > 1
