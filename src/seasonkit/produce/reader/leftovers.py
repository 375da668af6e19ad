"""Account for every cell that no stage has used, so that nothing is dropped without a word."""

from collections.abc import Iterator

from seasonkit.core.i18n import _
from seasonkit.core.spreadsheets.sheet import Cell, first_cell, line, quoted
from seasonkit.produce.reader.asides import is_dateline, is_labelled
from seasonkit.produce.reader.kinds import known_kind
from seasonkit.produce.reader.pasted import leading_name
from seasonkit.produce.reader.report import Report
from seasonkit.produce.reader.spans import months_named

LEFT_OUT = "left out"  # begins the key of each question that is asked here


def settle_leftovers(report: Report) -> Iterator[tuple[Cell, frozenset[int]]]:
    """List what is left out. Give the name and months of each leftover that she calls a food."""
    choices = {
        "food": _("It is a food"),
        "out": _("Leave it out"),
        "rest": _("Leave out all such lines"),
    }
    for whole in report.sheet.rows:
        row = {c: cell for c, cell in whole.items() if (cell.row, cell.column) not in report.used}
        if not row:
            continue
        text = line(row)
        cell, answer = first_cell(row)._replace(text=text), "out"
        months = months_named(text)
        if months:
            # A line that calls itself a note, or dates the file, holds nothing up.
            plain = is_labelled(row) or (is_dateline(text) and not known_kind(text))
            key = f"{LEFT_OUT} {report.sheet.name} {cell.row}"
            question = _("{text} names a month. Is it a food?").format(text=quoted(text))
            if key in report.answers or "rest" not in report.answers.values():
                assumed = "out" if plain else None
                answer = report.ask(key, question, choices, assumed, report.place(cell)) or ""
        if answer == "food":
            yield cell._replace(text=leading_name(text)), months
        elif answer:
            report.note(_("Left out as headings or notes: {names}."), [quoted(text)])
        else:
            unread = _(
                "{text} names a month, but was not read as a food. Write it like the others, "
                'or begin it with "Note:" to leave it out.'
            )
            report.problem(cell, unread)
