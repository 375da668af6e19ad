"""A markbook as an Excel workbook. Unlike a CSV file, it can say that 1/6 or =A1 is text."""

import io
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from seasonkit.core.i18n import _
from seasonkit.core.progress import counted
from seasonkit.lessons.marking.markbook import VERDICT_NAMES, Markbook, verdict_in_words
from seasonkit.lessons.marking.report.plain_text import plain_text
from seasonkit.questions.marks import RIGHT, WRONG

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

_Cells = Sequence[str | int | None]
_LONGEST = 16_000  # characters: a cell holds 32,767, and counts an emoji as two
_SIGNS = {RIGHT: "✓ ", WRONG: "✗ "}
_UNWRITABLE = dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - {9, 10}, " ")


def spreadsheet(book: Markbook) -> bytes:
    """A sheet each for students, answers and questions, and one for any reports."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    sheets = {_("Students"): _students, _("Answers"): _answers, _("Questions"): _questions}
    if any(one.report for one in book.submissions):
        sheets[_("Reports")] = _reports
    for title, rows in sheets.items():
        _fill(workbook.create_sheet(title), list(rows(book)))
    packed = io.BytesIO()
    workbook.save(packed)
    return packed.getvalue()


def _students(book: Markbook) -> Iterable[_Cells]:
    asked = [f"{book.number(q)}. {book.heading(q)}" for q in book.questions]
    criteria = [criterion.name for criterion in book.rubric]
    yield _("Student"), _("Right"), _("Out of"), _("Level"), _("Comment"), *criteria, *asked
    for one in book.submissions:
        whole = book.remark(one.student)
        answers = (_SIGNS.get(square.verdict, "") + square.words for square in book.row(one))
        yield one.name, *book.score(one), whole.level, whole.comment, *book.levels(one), *answers


def _answers(book: Markbook) -> Iterable[_Cells]:
    marks = _("Verdict"), _("Tries"), _("Level"), _("Comment")
    yield _("Student"), _("No."), _("Question"), _("Answer"), *marks
    for one in book.submissions:
        for square in book.squares(one):
            number = book.number(square.question)
            words = "\n\n".join([square.words, *square.findings(with_key=book.shows_keys)])
            asked = one.name, number, book.heading(square.question), words
            remark = square.remark.level, square.remark.comment
            yield *asked, verdict_in_words(square), square.answer.tried, *remark


def _questions(book: Markbook) -> Iterable[_Cells]:
    yield _("No."), _("Question"), _("Answer key"), *map(_, VERDICT_NAMES.values())
    for number, question in enumerate(book.questions, 1):
        verdicts = [square.verdict for square in book.column(question)]
        counts = map(verdicts.count, VERDICT_NAMES)
        yield number, book.heading(question), book.key(question), *counts


def _reports(book: Markbook) -> Iterable[_Cells]:
    """A row for each cell that she added or changed."""
    yield _("Student"), _("Report")
    for one in counted(book.submissions):
        for cell in one.report.cells() if one.report else ():
            text = plain_text(cell.nodes) if cell.own else ""
            yield from (
                (one.name, text[at : at + _LONGEST]) for at in range(0, len(text), _LONGEST)
            )


def _fill(sheet: "Worksheet", rows: list[_Cells]) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    wrapped = Alignment(wrap_text=True, vertical="top")
    for down, row in enumerate(rows, 1):
        for across, content in enumerate(row, 1):
            cell = sheet.cell(down, across)
            if isinstance(content, str) and content:
                cell.value = content.translate(_UNWRITABLE)
                cell.data_type, cell.quotePrefix = "s", True  # and still text after it is edited
            elif content != "":
                cell.value = content
            cell.alignment = wrapped
    for across, column in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, across).font = Font(bold=True)
        longest = max(len(str(content or "")) for content in column)
        sheet.column_dimensions[get_column_letter(across)].width = min(
            longest + 3, 40 if len(rows[0]) > 2 else 100
        )
    sheet.freeze_panes = "B2"
