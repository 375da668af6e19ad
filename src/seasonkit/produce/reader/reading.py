"""Take a file, or a table, through the three stages to a calendar."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath

from seasonkit.core.i18n import _
from seasonkit.core.spelling import fold, tidy
from seasonkit.core.spreadsheets.csv_text import text_sheet
from seasonkit.core.spreadsheets.files import sheets_in
from seasonkit.core.spreadsheets.sheet import Sheet, line, quoted
from seasonkit.produce.calendar import OUR_CALENDAR, OUR_REGION, Calendar, Item
from seasonkit.produce.errors import ProduceError, as_produce_error
from seasonkit.produce.months import parse_hemisphere
from seasonkit.produce.reader.asides import fact_in, is_labelled, is_ruled
from seasonkit.produce.reader.columns import judge_columns
from seasonkit.produce.reader.items import Gatherer
from seasonkit.produce.reader.kinds import heading_kind
from seasonkit.produce.reader.layout import SheetTable, find_table, separator_fit, side_by_side
from seasonkit.produce.reader.leftovers import LEFT_OUT, settle_leftovers
from seasonkit.produce.reader.report import Doubt, Report, listed
from seasonkit.produce.reader.spans import months_named

# The kit's own file, saved over with another region's produce, often keeps its name.
_KITS_FILE = re.compile(r"(copy of |copie de )?ontario_produce")
_MOST_ASKED = 12  # a file that needs more answers than this is better mended in a spreadsheet


@dataclass(frozen=True)
class Reading:
    """The calendar, or else the problems; and the next thing that a person could settle."""

    calendar: Calendar | None
    problems: tuple[str, ...] = ()
    question: Doubt | None = None


def read_asking(data: bytes, file_name: str, answers: Mapping[str, str]) -> Reading:
    """Read a file's contents, given the `answers` to earlier questions. This never raises."""
    report = Report(answers)
    calendar, problems = None, tuple[str, ...]()
    try:
        calendar = _read_file(data, file_name, report)
    except ProduceError as error:
        problems = error.problems
    asked = list(report.questions.values())
    needed = [question for question in asked if question.assumed is None]
    if calendar is None:
        sheets = [question for question in asked if question.key == "sheet"]
        many = sum(not question.key.startswith(LEFT_OUT) for question in needed) > _MOST_ASKED
        asked = sheets + ([] if many else needed)
    return Reading(calendar, problems, next(iter(asked), None))


def read_file(data: bytes | str, file_name: str, hemisphere: str | None = None) -> Calendar:
    """The calendar in a file's contents. `hemisphere` places any seasons that the file names."""
    answers = {} if hemisphere is None else {"hemisphere": parse_hemisphere(hemisphere)}
    return _read_file(data, file_name, Report(answers))


def read_table(sheet: Sheet) -> Calendar:
    """The calendar in a pandas table, which a filter may have left empty."""
    sheet.by_the_kit = True
    return _calendar([(sheet, find_table(sheet))], "", Report({}))


def what_is_lacking(items: tuple[Item, ...]) -> list[str]:
    """Notes on the items with no kind, and on those with no months."""
    kindless = _(
        'These still need a kind, "fruit" or "vegetable", in a column headed "kind": {names}.'
    )
    never = _("These have no months, so they are never in season: {names}.")
    lacking = {
        kindless: [item.name for item in items if item.kind == "unknown"],
        never: [item.name for item in items if not item.months],
    }
    return [note.format(names=listed(names)) for note, names in lacking.items() if names]


@as_produce_error()
def _read_file(data: bytes | str, file_name: str, report: Report) -> Calendar:
    fit = separator_fit
    sheets = [text_sheet(data, fit)] if isinstance(data, str) else sheets_in(data, fit)
    for sheet in sheets:
        sheet.rows = [row for row in sheet.rows if not is_ruled(row)]
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise ProduceError(_("The file is empty. Start from the template, and add your produce."))
    tables = _chosen([(sheet, find_table(sheet)) for sheet in sheets], report)
    sheets[0].in_lines |= not file_name  # it was pasted
    if len(sheets) == 1:
        sheets[0].name = ""
    calendar = _calendar(tables, "" if _KITS_FILE.match(fold(file_name)) else file_name, report)
    if not any(item.months for item in calendar.items):
        raise ProduceError(
            _(
                "No item has any months. Under the header, give each item a row, "
                "and type x in each month that it is in season. Colours are read only in .xlsx."
            )
        )
    return calendar


def _chosen(
    tables: list[tuple[Sheet, SheetTable | None]], report: Report
) -> list[tuple[Sheet, SheetTable | None]]:
    """A sheet of fruits and a sheet of vegetables are one calendar; two regions are not."""
    found = [one for one in tables if one[1]]
    # Beside a real calendar, a sheet that only mentions a month is a "Read me".
    usable = [one for one in found if (one[1] and one[1].by_headings) or heading_kind(one[0].name)]
    best = usable or found or tables[:1]
    options = [best] if all(heading_kind(s.name) for s, _t in best) else [[one] for one in best]
    options += [[one] for one in found if one not in best]
    names = {str(at): " + ".join(s.name for s, _t in option) for at, option in enumerate(options)}
    question = _("Which sheet is your calendar?")
    chosen = options[int(report.ask("sheet", question, names, "0") or 0) if options[1:] else 0]
    others = [sheet for sheet, table in tables if (sheet, table) not in chosen]
    unread = _("These sheets were left out: {names}.")
    report.note(unread, (quoted(sheet.name) for sheet in others))
    return chosen


def _read_facts(table: SheetTable, report: Report) -> None:
    """The region, hemisphere and source. The first title stands in for a region."""
    facts = [(row, fact) for row in table.around if (fact := fact_in(row))]
    for row, (what, said) in sorted(facts, key=lambda fact: fact[1][0] == "title"):
        wanted = what != "title" or "region" not in report.facts
        if not said or (wanted and report.facts.setdefault(what, said) == said):
            report.use(row.values())
    for row in table.around if report.sheet.by_the_kit else []:  # the template's own hint
        if is_labelled(row) and not months_named(line(row)):
            report.use(row.values())


def _calendar(
    tables: list[tuple[Sheet, SheetTable | None]], file_name: str, report: Report
) -> Calendar:
    gatherer = Gatherer(report)
    for sheet, table in tables:
        if table is None:
            raise ProduceError(
                _(
                    "No months were found; the first row is {text}. Give each food a line with "
                    'its months, such as "Beans: July to September", or start from the template.'
                ).format(text=quoted(line(sheet.rows[0]) if sheet.rows else ""))
            )
        report.sheet, report.used = sheet, set()
        _read_facts(table, report)
        parts = [(part, judge_columns(part, report)) for part in side_by_side(table)]
        for part, columns in parts:
            if columns:
                gatherer.read(part, columns)
        if all(columns for _part, columns in parts):
            for name, months in settle_leftovers(report):
                gatherer.add(name, months)

    facts, problems = report.facts, report.problems
    try:
        hemisphere = parse_hemisphere(facts.get("hemisphere", "north"))
    except ProduceError as error:
        problems += error.problems
    if problems:
        raise ProduceError(*problems)
    items = gatherer.items()
    file_name = tidy(file_name)
    stem = PurePath(file_name).stem.replace("_", " ").strip()
    return Calendar(
        items,
        region=facts.get("region") or facts.get("title") or stem or OUR_REGION,
        source=facts.get("source") or file_name or OUR_CALENDAR,
        hemisphere=hemisphere,
        tells_field=gatherer.tells_field(),
        region_named="region" in facts,
        notes=(*report.notes, *what_is_lacking(items)),
    )
