"""What each column of a table is. Its heading suggests it, but the cells under it settle it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from seasonkit.core.i18n import _
from seasonkit.core.spelling import fold, name_key, word_set
from seasonkit.core.spreadsheets.sheet import first_cell, quoted, text_at
from seasonkit.produce.calendar import SOURCES
from seasonkit.produce.months import ALL_YEAR, runs, span_text
from seasonkit.produce.reader.headings import headed_source, heading_words, named_period, role_of
from seasonkit.produce.reader.kinds import known_kind, plain_kind, stated_kind
from seasonkit.produce.reader.layout import SAMPLE, SheetTable
from seasonkit.produce.reader.marks import NO, is_mark, sure_meaning
from seasonkit.produce.reader.report import Report
from seasonkit.produce.reader.spans import (
    counted_from_zero,
    dated_month,
    months_if_any,
    near_months,
    spells_months,
    unknown_month,
)

_SAYS_WHETHER = word_set(
    "available availability season inseason status value mark present harvest "
    "disponible disponibilite saison statut valeur"
)
_SAYS_WHENCE = word_set("source provenance how from grown")
_EARLY = word_set("early earliest opens opening tot hatif hative")
_LATE = word_set("late latest closes closing tard tardif tardive")


@dataclass
class Columns:
    """Column numbers, by what they hold."""

    months: dict[int, frozenset[int]]  # marks or names, under a heading that gives the months
    name: int | None = None  # none if the names are listed under the months
    kind: int | None = None
    french: int | None = None
    region: int | None = None
    hemisphere: int | None = None
    spans: list[int] = field(default_factory=list)  # months as text
    ends: list[tuple[int, int]] = field(default_factory=list)  # a start and an end
    sources: dict[int, str] = field(default_factory=dict)  # months as text, from one source
    flags: list[int] = field(default_factory=list)  # "no" or "storage", for the row's month

    def read(self) -> set[int]:
        """Those whose every cell, in an item's row, is read or else is a problem."""
        facts = {self.name, self.french, self.region, self.hemisphere}
        return {*filter(None, facts), *self.timing(), *self.sources, *self.flags}

    def timing(self) -> list[int]:
        ends = [column for pair in self.ends for column in pair]
        return list(self.months) or [*self.spans, *self.sources, *ends]


def judge_columns(table: SheetTable, report: Report) -> Columns | None:
    """None if the report says why the table cannot be read."""
    if table.months:
        _settle_month_headings(table, report)
        for column in _others(table):  # a list under "All year", beside the others
            if named_period(table.heading(column)) == ALL_YEAR and table.share(column, known_kind):
                table.months[column] = ALL_YEAR
        if _holds_names(table):
            return Columns(table.months)
    corner = first_cell(table.headings or table.rows[0])
    if (name := _name(table)) is None:
        report.problem(corner, _('No column holds the names. Add one, with the heading "name".'))
        return None
    french, region, hemisphere = (
        next(iter(table.headed(role)), None) for role in ("french", "region", "hemisphere")
    )
    columns = Columns(table.months, name, _kind(table, name), french, region, hemisphere)
    columns.sources = _sources(table)
    if not table.months:
        _find_timing(table, columns, report)
        if not columns.timing():
            timeless = _('No column says when each item is in season. Head one "months".')
            report.problem(corner, timeless)
            return None
        columns.flags = _flags(table, name, columns.spans) if columns.spans else []
    return columns


def _others(table: SheetTable) -> list[int]:
    """The columns that are not headed by months, with or without a heading."""
    used = {column for row in [table.headings, *table.rows[:SAMPLE]] for column in row}
    return sorted(used - table.months.keys())[:100]


# Names and kinds


def _holds_names(table: SheetTable) -> bool:
    """Whether the month columns hold names rather than marks."""
    rows = [row for row in table.rows[:SAMPLE] if len(row) > 1]
    texts = [text_at(row, column) for row in rows for column in table.months]
    texts = [text for text in texts if text and sure_meaning(text) != NO]
    if not _others(table):
        return not texts or not all(map(is_mark, texts))
    labels = [first_cell(row).text for row in rows]
    if any(role_of(label) == "name" for label in labels[:3]) and not any(map(is_mark, texts)):
        return bool(texts)  # beside "Produce", or "Fruits" and "Vegetables"
    foods = sum(bool(known_kind(label)) for label in labels)
    if foods > len(labels) / 2 and not any(map(known_kind, texts)):
        return False  # a grid, whatever its marks turn out to be
    test = known_kind if table.headed("name") else lambda text: len(text) > 2 and not is_mark(text)
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def _name(table: SheetTable) -> int | None:
    """Of the columns that could hold names, the one with most produce in it."""

    def claim(column: int) -> tuple[int, ...]:
        heading, foods = table.heading(column), table.share(column, known_kind)
        role, exact = role_of(heading), fold(heading) in ("name", "nom")
        lesser = role == "french" or (role != "name" and foods <= 0.5)
        return exact and foods > 0, not lesser, round(foods * 2), role == "name", role is None

    named = table.headed("name")
    likely = [c for c in _others(table) if table.share(c, _is_wordy) > 0.5]
    likely += [c for c in named if table.share(c, lambda t: t.isdigit() or _is_dated(t)) < 0.5]
    likely = [column for column in likely if not _holds_kinds(table, column)]
    likely += [column for column in named if fold(table.heading(column)) in ("name", "nom")]
    return max(likely or named, key=claim, default=None)


def _is_wordy(text: str) -> bool:
    return any(map(str.isalpha, text)) and not is_mark(text) and not _is_dated(text)


def _is_dated(text: str) -> bool:
    return bool(months_if_any(text) or dated_month(text))


def _kind(table: SheetTable, name: int) -> int | None:
    likely = table.headed("kind") + [c for c in _others(table) if _holds_kinds(table, c)]
    likely = [column for column in likely if column != name]
    return max(likely, key=lambda column: table.share(column, stated_kind), default=None)


def _holds_kinds(table: SheetTable, column: int) -> bool:
    return table.share(column, lambda text: plain_kind(text) or text == "unknown") > 0.5


# Months as headings


def _settle_month_headings(table: SheetTable, report: Report) -> None:
    """A month that is misspelled, repeated or skipped would quietly change every item."""
    months, before = table.months, len(report.problems)
    corner = table.headings[min(months)]
    if corner.text == "0":
        error = counted_from_zero("0")
        report.problem(corner, error.cause)
    for column in _others(table):
        if table.heading(column) and not role_of(table.heading(column)):
            _settle_odd_heading(table, column, report)
    south = {c: named_period(table.heading(c), "south") for c in months}
    seasonal = {c: moved for c, moved in south.items() if moved != named_period(table.heading(c))}
    if seasonal and report.ask_hemisphere(assume=True) == "south":
        months |= seasonal

    # Weeks and half-months give most months several columns, side by side.
    groups = [list(same) for _months, same in groupby(sorted(months), months.get)]
    parted = sum(len(group) > 1 for group in groups) > len(groups) / 2
    seen: set[int] = set()
    for group in groups:
        for column in group[:1] if parted else group:
            if seen & months[column]:
                twice = _("{text} heads two columns. Give each month one column.")
                report.problem(table.headings[column], twice)
            seen |= months[column]
    missing = ALL_YEAR - seen
    if missing and len(report.problems) == before:
        if len(runs(missing)) == 1 and runs(months[max(months)])[0][1] % 12 + 1 in missing:
            part_year = _("There is no column for {names}, so nothing is in season then.")
            report.note(part_year, [span_text(missing)])
        elif report.sheet.labels is None:
            gap = _("There is no column for {months}. Add it, even if it stays empty.")
            report.problem(corner, gap.format(months=span_text(missing)))


def _settle_odd_heading(table: SheetTable, column: int, report: Report) -> None:
    """Beside the months, a heading may be "Sep/Oct", a misspelling, or a thing like "U-Pick"."""
    months, heading = table.months, table.heading(column)
    missing = ALL_YEAR.difference(*months.values())
    first, last = min(months), max(months)
    if not missing or not first - 1 <= column <= last + 1:
        return
    near = sorted(missing.intersection(near_months(heading)))
    marked = table.share(column, is_mark) > 0.5
    if (period := months_if_any(heading)) and period <= missing and spells_months(heading):
        months[column] = period
    elif month := report.ask_month(heading, near, report.place(table.headings[column])):
        months[column] = frozenset([month])
    elif near or first < column < last or (marked and (len(missing) == 1 or len(heading) < 3)):
        error = unknown_month(heading, heading)
        report.problem(table.headings[column], error.cause, message=str(error))


# Months in the cells


def _sources(table: SheetTable) -> dict[int, str]:
    """Columns such as "Storage months" or "Greenhouse", each with its source."""
    found = {}
    for column in _others(table):
        heading = table.heading(column)
        if (source := headed_source(heading)) and role_of(heading) in ("months", None):
            # Numbers there are more likely how long it keeps, or which field it grows in.
            spelled = table.share(column, lambda t: not t[0].isdigit() and months_if_any(t))
            if spelled or ("months" in heading_words(heading) and not table.share(column, bool)):
                found[column] = source
    return found


def _find_timing(table: SheetTable, columns: Columns, report: Report) -> None:
    """Fill in `spans` or `ends`. A heading is not enough: "Season" may hold only "summer"."""
    ends = list(zip(table.headed("start"), table.headed("end"), strict=False))
    headed = [c for c in table.headed("months") if not headed_source(table.heading(c))]
    headed = [column for column in headed if column != columns.name]
    spans = [c for c in headed if table.share(c, months_if_any) and table.share(c, is_mark) < 1]
    early, late = (_dates_headed(table, words, spans) for words in (_EARLY, _LATE))
    if ends and table.share(ends[0][0], _is_dated) > 0.5:
        columns.ends = ends
    elif early and late:
        columns.ends = [(early[0], late[-1])]
    elif spans or (not columns.sources and (spans := _plainly_months(table, columns, report))):
        columns.spans, columns.ends = _reconciled(table, spans, report)
    elif filled := [column for column in headed if table.share(column, bool)]:
        columns.spans = filled[:1]
    elif ends or columns.sources:
        columns.ends = ends
    else:
        columns.spans = table.headed("months")[:1]


def _dates_headed(table: SheetTable, words: frozenset[str], spans: list[int]) -> list[int]:
    """Columns of early or late dates. "Early season" over plain months may be another crop."""

    def is_date(text: str) -> bool:
        dated = bool(dated_month(text)) and any(map(str.isdigit, text))
        return dated or (len(months_if_any(text)) == 1 and not spans)

    return [
        column
        for column in _others(table)
        if words.intersection(heading_words(table.heading(column)))
        and role_of(table.heading(column)) in (("months",) if spans else ("months", None))
        and table.share(column, is_date) > 0.5
    ]


def _plainly_months(table: SheetTable, columns: Columns, report: Report) -> list[int]:
    """The columns that hold months under an unknown heading, or under none."""

    def is_months(text: str) -> bool:
        return spells_months(text) or (len(months_if_any(text)) > 1 and "-" in text)

    found = [c for c in _others(table) if c != columns.name and table.share(c, is_months) >= 0.5]
    found = [c for c in found if c <= max(table.headings, default=c)] or found[:1]
    roles = {column: role_of(table.heading(column)) for column in found}
    if {"start", "end"} & set(roles.values()) and table.headed("start") and table.headed("end"):
        return []
    if plain := [column for column in found if roles[column] != "other time"]:
        return [column for column in plain if roles[column] != "other"] or plain
    for column in found:  # "Planting" or "Peak"
        question = _("Do the months under {text} say when it is in season?")
        question = question.format(text=quoted(table.heading(column)))
        if report.ask(f"column {column}", question, {"yes": _("Yes"), "no": _("No")}) == "yes":
            return [column]
    return []


def _reconciled(
    table: SheetTable, spans: list[int], report: Report
) -> tuple[list[int], list[tuple[int, int]]]:
    """Several columns of months may be parts of a whole, its two ends, or rivals."""
    if len(spans) == 1:
        return spans, []
    words = [set(heading_words(table.heading(column))) for column in spans]
    ends = [(spans[0], spans[-1])]
    single = all(table.share(c, lambda t: len(months_if_any(t)) > 2) < 0.5 for c in ends[0])
    numbered = any(word.isdigit() for heading in words for word in heading)  # Season 1, Season 2
    differing = [
        row
        for row in table.rows
        if len({months_if_any(text_at(row, column)) for column in spans} - {frozenset()}) > 1
    ]
    # With no headings, the cells after a range are more spells: "May and June, September".
    ranged = not table.headings and table.share(spans[0], lambda t: len(months_if_any(t)) > 1)
    ragged = ranged and any(spans[-1] not in row for row in table.rows)
    if numbered or ragged or not differing:
        return spans, []
    example = differing[0]
    labels = {c: quoted(table.heading(c) or text_at(example, c)) for c in spans}
    choices = {str(column): _("Only {text}").format(text=labels[column]) for column in spans}
    choices["all"] = _("All of them")
    if single:
        span = _("From {start} to {end}")
        choices["ends"] = span.format(start=labels[spans[0]], end=labels[spans[-1]])
    answer = report.ask("columns", _("Which columns say when it is in season?"), choices)
    if answer is None:
        cause = _(
            "The columns {columns} give different months. Keep just one, "
            'or head two of them "start" and "end".'
        )
        for row in differing:
            cell = row[max(row.keys() & spans)]
            report.problem(cell, cause, message=cause.format(columns=", ".join(labels.values())))
    if answer == "ends":
        return [], ends
    return [int(answer)] if answer and answer.isdigit() else spans, []


def _flags(table: SheetTable, name: int, spans: list[int]) -> list[int]:
    """With a row for each item and month, other columns may say "no", or "storage"."""
    rows = [row for row in table.rows if name in row and months_if_any(text_at(row, spans[0]))]
    repeats = Counter(name_key(row[name].text) for row in rows)
    # If every item has all twelve rows, some column says which count, whatever its heading.
    complete = set(repeats.values()) == {12} and len(table.headed("months")) <= len(spans)
    monthly = table.share(spans[0], lambda text: len(months_if_any(text)) > 1) == 0

    def varies(column: int) -> bool:  # within an item, as "organic" would not
        return len({(name_key(row[name].text), text_at(row, column)) for row in rows}) > len(
            repeats
        )

    flags = []
    for column in (c for c in _others(table) if c not in (name, *spans)):
        words = set(heading_words(table.heading(column)))
        sourced = table.share(column, lambda text: sure_meaning(text) in SOURCES) > 0.8
        marked = monthly and table.share(column, is_mark) > 0.5
        telling = words & _SAYS_WHETHER or (complete and varies(column))
        if (sourced and words & _SAYS_WHENCE) or (marked and telling):
            flags.append(column)
    return flags
