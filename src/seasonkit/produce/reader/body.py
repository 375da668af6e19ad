"""Tell the rows that are items from the titles, headings and notes around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from seasonkit.i18n import _
from seasonkit.produce.reader.columns import Columns
from seasonkit.produce.reader.draft import Draft, Gathered
from seasonkit.produce.reader.kinds import heading_kind, known_kind
from seasonkit.produce.reader.marks import is_mark
from seasonkit.produce.reader.sheet import MAX_NAME, Row, cell_at, first_cell, quoted, text_at
from seasonkit.produce.reader.spans import months_if_any
from seasonkit.produce.spelling import fold

_LABEL = re.compile(
    r"[#*(\s]*(?:data )?(source|region|hemisphere|note|legend|key|legende|remarque|total|totaux"
    r"|grand total|count|n\.?b\.?)s?\s*(:|$|- )"
)
_CREDIT = re.compile(r"(?:data|adapted|taken) from (.+)|(?:tiré de|d['’]après) (.+)", re.IGNORECASE)
_REMARK = re.compile(
    r"[*#†©(]|https?:|www\.|.{1,12} = |(sources?|notes?|data|based on|from|last|updated|compiled"
    r"|prepared|printed|generated|exported|page|total|mise? a jour)\b"
)
_DENIAL = re.compile(
    r"(?:^|[\s,;:(])(\S) ?(?:=|means) ?(?:not|no\b|out|off|unavail|non\b|pas|hors)"
)


def line(row: Row) -> str:
    """A row as one line: CSV splits a title at its commas."""
    return ", ".join(dict.fromkeys(cell.text for _column, cell in sorted(row.items())))


def is_labelled(row: Row, draft: Draft) -> bool:
    """Whether this is a line such as "Source: the market". What it says is kept."""
    found = _LABEL.match(fold(first_cell(row).text[:MAX_NAME]))
    if found and found[1] in ("source", "region", "hemisphere"):
        said = re.split(r"[:,]| [-–—] ", line(row), maxsplit=1)[1:]
        if said and (value := said[0].strip(" ,")):
            draft.facts.setdefault(found[1], value[: 2 * MAX_NAME])
    if credit := _CREDIT.match(first_cell(row).text):
        draft.facts.setdefault(
            "source", line(row)[credit.start(credit.lastindex or 0) :][:MAX_NAME]
        )
    return bool(found or credit)


def read_titles(rows: Sequence[Row], draft: Draft) -> None:
    for row in rows:
        if not is_labelled(row, draft) and not is_remark(line(row)) and not is_rule(row):
            draft.facts.setdefault("title", line(row)[:MAX_NAME])


def is_remark(text: str) -> bool:
    return bool(_REMARK.match(fold(text[:MAX_NAME])))


def is_rule(row: Row) -> bool:
    return all(len(cell.text) > 2 and not cell.text.strip("-=_:` ") for cell in row.values())


def repeats_header(row: Row, columns: Columns) -> bool:
    same = [c for c, cell in row.items() if fold(cell.text) == fold(columns.heading(c))]
    return len(same) >= max(2, len(columns.header.cells) - 1)


def denied_marks(rows: Sequence[Row]) -> set[str]:
    """The marks that a key explains as "x = not available"."""
    texts = (cell.text for row in rows for cell in row.values() if len(cell.text) > 4)
    return {mark for text in texts for mark in _DENIAL.findall(text[:MAX_NAME].lower())}


def last_block(rows: Sequence[Row]) -> int:
    """The number of the row that follows the last empty one: notes are likely from there on."""
    numbers = [first_cell(row).row for row in rows]
    gaps = [after for before, after in pairwise(numbers) if after > before + 1]
    return max(gaps, default=max(numbers, default=0) + 1)


def leave_out(rows: Sequence[Row], draft: Draft) -> None:
    draft.note(
        _("Left out as headings or notes, since they have no months: {names}."),
        (quoted(text) for text in map(line, rows) if not is_remark(text) or text.count(" ") < 2),
    )


def items(
    columns: Columns, name: int, timing: Sequence[int], draft: Draft
) -> Iterator[tuple[Gathered, Row]]:
    """Each row that is an item, with its entry. The `timing` columns hold its months."""
    kind, french = columns.kind(name), columns.first("french")
    notes_from = last_block(columns.rows)
    section = heading_kind(draft.sheet.name)
    regions, left_out = set(), []
    for row in columns.rows:
        first = first_cell(row)
        if repeats_header(row, columns):
            section = heading_kind(text_at(row, name))
            continue
        if is_labelled(row, draft) or is_rule(row):
            continue
        texts = [row[column].text for column in timing if column in row]
        if not any(is_mark(text) or months_if_any(text) for text in texts):
            if len(row) == 1 and heading_kind(first.text):
                section = heading_kind(first.text)
                continue
            shaded = {draft.sheet.shades.get((first.row, column)) for column in (name, *timing)}
            if len(shaded) == 1 and _is_aside(row, name, bool(texts), first.row >= notes_from):
                section = None
                left_out.append(row)
                continue
        entry = draft.entry(cell_at(row, name), row.get(kind or 0))
        entry.heading_kind = section
        if french != name:
            entry.french_name = text_at(row, french)[:MAX_NAME] or entry.french_name
        if region := row.get(columns.first("region") or 0):
            if entry.region not in ("", region.text):
                twice = _("It is listed for two regions. Give each region a file of its own.")
                draft.problem(region, twice, entry.name)
            entry.region = region.text
            regions.add(region.text)
        if hemisphere := text_at(row, columns.first("hemisphere")):
            draft.facts.setdefault("hemisphere", hemisphere)
        yield entry, row
    if len(regions) == 1:
        draft.facts["region"] = regions.pop()[:MAX_NAME]
    leave_out(left_out, draft)


def _is_aside(row: Row, name: int, has_timing: bool, at_the_end: bool) -> bool:
    """Whether a row with no months that can be read is a heading or a note, and not an item."""
    text = first_cell(row).text
    wordy = len(text.split()) > 3
    if has_timing:  # a note that CSV split at its commas, or else an item with a mistake in it
        return (is_remark(text) or (wordy and at_the_end)) and not known_kind(text)
    if name not in row or is_remark(text):
        return True
    return (len(row) == 1 or (at_the_end and wordy)) and (wordy or not known_kind(text))
