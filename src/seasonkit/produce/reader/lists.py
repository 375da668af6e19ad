"""The layout with the items listed under each month, or beside it."""

import re
from itertools import pairwise

from seasonkit.i18n import _
from seasonkit.produce.reader import body
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.draft import Draft
from seasonkit.produce.reader.header import named_month, role_of
from seasonkit.produce.reader.kinds import heading_kind, known_kind, plain_kind
from seasonkit.produce.reader.marks import NO, is_mark, sure_meaning
from seasonkit.produce.reader.sheet import Cell, Row, first_cell, quoted, text_at
from seasonkit.produce.reader.spans import months_if_any
from seasonkit.produce.spelling import name_key

_COMMA = re.compile(r"[,;•](?![^()]{0,80}\))")  # but not inside brackets


def holds_names(columns: Columns) -> bool:
    """Whether the month columns hold names rather than marks."""
    months = columns.header.months
    texts = [text_at(row, c) for row in columns.rows[:200] if len(row) > 1 for c in months]
    texts = [text for text in texts if text and sure_meaning(text) != NO]
    if not columns.others():
        return not texts or not all(map(is_mark, texts))
    labels = [first_cell(row).text for row in columns.rows[:200] if len(row) > 1]
    if any(role_of(label) == "name" for label in labels[:3]) and not any(map(is_mark, texts)):
        return bool(texts)  # beside "Produce", or "Fruits" and "Vegetables"
    if sum(bool(known_kind(label)) for label in labels) > len(labels) / 2 and not any(
        map(known_kind, texts)
    ):
        return False  # a grid, whatever its marks turn out to be
    named = columns.header.columns("name")
    test = known_kind if named else lambda text: len(text) > 2 and not is_mark(text)
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def read_lists(columns: Columns, draft: Draft) -> None:
    months = columns.header.months
    notes_from = body.last_block(columns.rows)
    kinds: dict[int, str | None] = {}  # "Fruits" in a column heads the names below it
    left_out = []
    labels = [first_cell(row).text for row in columns.rows if min(row) not in months]
    choosy = any(role_of(label) == "name" for label in labels)  # "Produce", but not "Farm"
    for row in columns.rows:
        if body.repeats_header(row, columns) or body.is_labelled(row, draft) or body.is_rule(row):
            continue
        first = first_cell(row)
        labelled = min(row) < min(months)
        if labelled and heading_kind(first.text):
            kinds = dict.fromkeys(months, heading_kind(first.text))
        elif len(row) == 1 and plain_kind(first.text):
            kinds = dict.fromkeys(months, plain_kind(first.text))
        elif labelled and choosy and role_of(first.text) != "name":
            left_out.append({first.column: first})
            continue
        elif min(row) <= min(months) and _is_note(row, first.row >= notes_from, draft):
            left_out.append(row)
            continue
        for column, cell in sorted(row.items()):
            if column not in months:
                if column > min(months) and not columns.heading(column) and known_kind(cell.text):
                    stray = _("{text} is under no month. Move it, or delete it.")
                    draft.problem(cell, stray.format(text=quoted(cell.text)))
            elif plain_kind(cell.text):
                kinds[column] = plain_kind(cell.text)
            elif sure_meaning(cell.text) == NO:
                continue
            elif is_mark(cell.text):
                mark = _(
                    "{text} is a mark among names. List only names under the months, "
                    'or give the names a column of their own, headed "name".'
                )
                draft.problem(cell, mark.format(text=quoted(cell.text)))
            else:
                for name in _names(cell):
                    entry = draft.entry(cell._replace(text=name))
                    entry.heading_kind = kinds.get(column) or entry.heading_kind
                    entry.add([months[column]])
    body.leave_out(left_out, draft)


def _is_note(row: Row, at_the_end: bool, draft: Draft) -> bool:
    text = first_cell(row).text
    if name_key(text) in draft.entries:
        return False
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
    if len(rows) > 100:
        return None
    found = [
        (index, month)
        for index, row in enumerate(rows)
        if (month := named_month(first_cell(row).text[:40]))
    ]
    months = [month for _index, month in found]
    if len(months) < 3 or len(set(months)) < len(months):
        return None
    first, last = found[0][0], found[-1][0]
    around = rows[: max(0, first - 1)] + rows[last + 1 :]
    above = rows[first - 1] if first else {}
    headings = [role_of(cell.text) for cell in above.values()]
    # A row for each item can happen to start with a different month each time.
    if (
        len(found) <= last - first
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
