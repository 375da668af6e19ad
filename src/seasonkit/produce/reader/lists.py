"""The layout with the items listed under each month, or beside it."""

import re

from seasonkit.produce.reader import body
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.draft import Draft
from seasonkit.produce.reader.header import named_month, role_of
from seasonkit.produce.reader.kinds import heading_kind, known_kind
from seasonkit.produce.reader.marks import NO, is_mark, sure_meaning
from seasonkit.produce.reader.sheet import Cell, Row, first_cell, quoted, text_at
from seasonkit.words import _

_COMMA = re.compile(r"[,;•](?![^()]{0,80}\))")  # but not inside brackets


def holds_names(columns: Columns) -> bool:
    """Whether the month columns hold names rather than marks."""
    months = columns.header.months
    texts = [text_at(row, c) for row in columns.rows[:200] if len(row) > 1 for c in months]
    texts = [text for text in texts if text and sure_meaning(text) != NO]
    if not columns.others():
        return not texts or not all(map(is_mark, texts))
    named = columns.header.columns("name") and not columns.share(columns.others()[0], heading_kind)
    test = known_kind if named else lambda text: len(text) > 2 and not is_mark(text)
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def read_lists(columns: Columns, draft: Draft) -> None:
    months = columns.header.months
    notes_from = body.last_block(columns.rows)
    kinds: dict[int, str | None] = {}  # "Fruits" in a column heads the names below it
    left_out = []
    for row in columns.rows:
        if body.repeats_header(row, columns) or body.is_labelled(row, draft) or body.is_rule(row):
            continue
        first = first_cell(row)
        if heading_kind(first.text) and (len(row) == 1 or min(row) not in months):
            kinds = dict.fromkeys(months, heading_kind(first.text))
        elif min(row) <= min(months) and _is_note(row, first.row >= notes_from):
            left_out.append(row)
            continue
        for column, cell in sorted(row.items()):
            if column not in months:
                if column > min(months) and not columns.heading(column) and known_kind(cell.text):
                    stray = _("{text} is under no month. Move it, or delete it.")
                    draft.problem(cell, stray.format(text=quoted(cell.text)))
            elif heading_kind(cell.text):
                kinds[column] = heading_kind(cell.text)
            elif sure_meaning(cell.text) != NO:
                for name in _names(cell):
                    entry = draft.entry(cell._replace(text=name))
                    entry.heading_kind = kinds.get(column) or entry.heading_kind
                    entry.add([months[column]])
    body.leave_out(left_out, draft)


def _is_note(row: Row, at_the_end: bool) -> bool:
    text = first_cell(row).text
    if any(known_kind(cell.text) for cell in row.values()):
        return len(row) == 1 and len(text.split()) > 5 and len(_names(first_cell(row))) == 1
    return len(row) <= 3 and (body.is_remark(text) or (at_the_end and len(text.split()) > 2))


def _names(cell: Cell) -> list[str]:
    """The items in one cell. "Apples, Pears" is two, but "Onions, red" is one."""
    names = []
    for line in cell.lines or [cell.text]:
        parts = [re.sub(r"^(and|et|-) ", "", part.strip()) for part in _COMMA.split(line)]
        parts = [part for part in parts if part]
        several = len(parts) > 2 or all(map(known_kind, parts))
        names += parts if several else [line]
    return names


def turned(rows: list[Row]) -> tuple[list[Row], list[Row]] | None:
    """If the months run down the side, once each: the rows turned over, and those around them."""
    found = [
        (index, month)
        for index, row in enumerate(rows[:100])
        if (month := named_month(first_cell(row).text[:40]))
    ]
    months = [month for _index, month in found]
    if len(months) < 3 or len(set(months)) < len(months):
        return None
    first, last = found[0][0], found[-1][0]
    if len({min(row) for row in rows[first : last + 1]}) > 1:
        return None
    if any(len(row) > 1 and not body.is_remark(body.line(row)) for row in rows[last + 1 :]):
        return None
    above = rows[first - 1] if first else {}
    headings = [role_of(cell.text) for cell in above.values()]
    if "kind" in headings or headings.count("months") > 1:
        return None  # a row for each item and month, which happens to use each month once
    if len(above) > 1 or (above and min(above) > min(rows[first])):
        first -= 1
    across: dict[int, Row] = {}
    for index, row in enumerate(rows[first : last + 1], start=1):
        for column, cell in row.items():
            across.setdefault(column, {})[index] = cell
    return [across[column] for column in sorted(across)], rows[:first] + rows[last + 1 :]
