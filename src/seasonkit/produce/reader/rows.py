"""The layouts that write months in cells: as text, as a start and an end, or a row for each."""

from collections import Counter

from seasonkit.i18n import _
from seasonkit.produce.calendar import SOURCES
from seasonkit.produce.months import month_range
from seasonkit.produce.reader import body
from seasonkit.produce.reader.columns import Columns, headed_source
from seasonkit.produce.reader.draft import Draft, Gathered
from seasonkit.produce.reader.header import heading_words
from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.reader.marks import NO, YES, Marks, is_mark, sure_meaning, unclear_mark
from seasonkit.produce.reader.sheet import Cell, Row, cell_at, quoted, text_at
from seasonkit.produce.reader.spans import dated_month, months_if_any
from seasonkit.produce.spelling import word_set

_SAYS_WHETHER = word_set(
    "available availability season inseason status value mark present harvest "
    "disponible disponibilite saison statut valeur"
)
_SAYS_WHENCE = word_set("source provenance how from grown")


def read_rows(columns: Columns, name: int, draft: Draft) -> None:
    sources = columns.sources()
    pairs = list(zip(columns.header.columns("start"), columns.header.columns("end"), strict=False))
    texts = _month_columns(columns, sources)
    if pairs and (not texts or columns.share(pairs[0][0], _is_one_month) > 0.5):
        texts = []
    else:
        pairs = []
    timing = [*texts, *sources, *(column for pair in pairs for column in pair)]
    if not timing:
        timing = texts = columns.header.columns("months")[:1]
    rows = list(body.items(columns, name, timing, draft))
    times = Counter(entry.name for entry, _row in rows)
    flags = _flag_columns(columns, name, texts, set(times.values())) if texts else []
    marks = {flag: Marks([[text_at(row, flag) for _entry, row in rows]]) for flag in flags}
    draft.tells_field |= bool(sources)
    last, kind = max(columns.header.cells), columns.kind(name)
    for entry, row in rows:
        source = _source(entry, row, marks, draft)
        months = _spilled(entry, row, timing, last, kind, draft)
        for start, end in pairs:
            found = _between(cell_at(row, start), cell_at(row, end), entry, draft)
            whence = headed_source(columns.heading(start))
            entry.add(found, whence or YES)
            draft.tells_field |= bool(whence)
        if texts:
            months |= _in_text(entry, row, texts, columns, draft)
        # In a row for each item and month, an empty month is a gap and not an item without any.
        if texts and not row.keys() & timing and (texts[0] < name or times[entry.name] > 1):
            draft.problem(cell_at(row, texts[0]), _missing_month(), entry.name)
        if source != NO:
            entry.add(months, source)
        for column, said in sources.items():
            entry.add(draft.months(cell_at(row, column), entry.name), said)


def _is_one_month(text: str) -> bool:
    return bool(dated_month(text) or months_if_any(text))


def _missing_month() -> str:
    return _("The month is missing. Type it in, even if it is the same as its neighbour.")


def _month_columns(columns: Columns, sources: dict[int, str]) -> list[int]:
    """The columns headed like months that do hold months: "Season" may hold only "summer"."""
    timed = [column for column in columns.header.columns("months") if column not in sources]
    headed = [column for column in timed if not headed_source(columns.heading(column))]
    full = [c for c in headed if columns.share(c, months_if_any) and columns.share(c, is_mark) < 1]
    filled = [column for column in headed if columns.share(column, bool)]
    return full or sorted(filled, key=lambda c: -columns.share(c, months_if_any))[:1]


def _in_text(
    entry: Gathered, row: Row, texts: list[int], columns: Columns, draft: Draft
) -> frozenset[int]:
    readings = [draft.months(cell_at(row, column), entry.name) for column in texts]
    headings = [heading_words(columns.heading(column)) for column in texts]
    numbered = any(word.isdigit() for heading in headings for word in heading)  # Season 1, Season 2
    if not numbered and len(set(filter(None, readings))) > 1:
        draft.problem(
            cell_at(row, texts[-1]),
            _(
                "The columns {columns} give different months. Keep just one, "
                'or head the others "notes".'
            ).format(columns=", ".join(quoted(columns.heading(column)) for column in texts)),
            entry.name,
        )
    return frozenset().union(*readings)


def _flag_columns(columns: Columns, name: int, texts: list[int], repeats: set[int]) -> list[int]:
    """With a row for each item and month, other columns may say "no", or "storage"."""
    flags = []
    headed = len(columns.header.columns("months")) > len(texts)
    monthly = columns.share(texts[0], lambda text: len(months_if_any(text)) > 1) == 0
    for column in columns.others():
        words = set(heading_words(columns.heading(column)))
        whence = words & _SAYS_WHENCE and columns.share(column, _is_a_source) > 0.8
        # If every item has all twelve rows, some column says which count, whatever its heading.
        telling = words & _SAYS_WHETHER or (
            repeats == {12} and not headed and _varies(columns, column, name)
        )
        whether = monthly and telling and columns.share(column, is_mark) > 0.5
        if column not in (name, *texts) and (whence or whether):
            flags.append(column)
    return flags


def _varies(columns: Columns, column: int, name: int) -> bool:
    """Whether a column changes from one row of an item to the next, as "organic" would not."""
    pairs = {(text_at(row, name), text_at(row, column)) for row in columns.rows}
    return len(pairs) > len({item for item, _value in pairs})


def _is_a_source(text: str) -> bool:
    return sure_meaning(text) in SOURCES


def _source(entry: Gathered, row: Row, marks: dict[int, Marks], draft: Draft) -> str:
    """NO if the row is marked as not in season; otherwise its source, or YES."""
    source = YES
    for column, key in marks.items():
        cell = cell_at(row, column)
        meaning = key.meaning(cell.text)
        if not cell.text and key.uses(NO, *SOURCES):
            if not key.uses(*SOURCES):
                empty = _('The cell is empty, which could mean yes or no. Type "yes" or "no".')
                draft.problem(cell, empty, entry.name)
        elif meaning is None:
            draft.problem(cell, unclear_mark(cell.text), entry.name)
        elif meaning == NO:
            return NO
        elif meaning in SOURCES:
            source, draft.tells_field = meaning, True
    return source


def _spilled(
    entry: Gathered, row: Row, timing: list[int], last: int, kind: int | None, draft: Draft
) -> frozenset[int]:
    """Months that ran over into the next cells, as an unquoted "May-Jun, Sep" does in CSV."""
    beyond = [cell for column, cell in sorted(row.items()) if column > last]
    if timing == [last]:
        # Among them, a short word that is no month is a slip and not a remark.
        monthly = [c for c in beyond if _is_one_month(c.text) or _is_a_slip(c.text)]
        return frozenset().union(*(draft.months(cell, entry.name) for cell in monthly))
    after = max(timing) + 1
    if months_if_any(text_at(row, after)) and (beyond or after == kind or after > last):
        spilled = _(
            "{text} seems to belong with the months before it. Put them all in one cell; "
            "in a CSV file, put quotation marks around them."
        )
        draft.problem(row[after], spilled.format(text=quoted(row[after].text)), entry.name)
    return frozenset()


def _is_a_slip(text: str) -> bool:
    parts = text.split("-")
    return (
        text.isdecimal()
        or any(map(months_if_any, parts))
        or (len(text) == 3 and not known_kind(text))
    )


def _between(start: Cell, end: Cell, entry: Gathered, draft: Draft) -> frozenset[int]:
    ends = []
    for cell in (start, end):
        month = dated_month(cell.text)
        ends.append(frozenset([month]) if month else draft.months(cell, entry.name))
    first, last = ends
    if len(first) == len(last) == 1:
        return month_range(min(first), min(last))
    if len(first) > 1 and last in (first, frozenset()):  # "year-round", typed under Start
        return first
    for cell, months in zip((start, end), ends, strict=True):
        if len(months) > 1:
            several = _("{text} is more than one month. Give one to start and one to end.")
            draft.problem(cell, several.format(text=quoted(cell.text)), entry.name)
        elif (
            (first or last) and not months and cell.text.strip("-–—").lower() in ("", "n/a", "none")
        ):
            draft.problem(cell, _missing_month(), entry.name)
    return frozenset()
