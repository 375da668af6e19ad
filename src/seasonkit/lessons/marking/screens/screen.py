"""The grid and its pages, over any markbook. A pile of files and a class each supply theirs."""

import json
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.paper import PAPER_NAMES
from seasonkit.core.screens.html import Child, Html, action, button, menu, tag
from seasonkit.core.screens.screen import Host, Screen
from seasonkit.core.screens.styles import styles
from seasonkit.core.screens.toolbar import icon
from seasonkit.lessons.marking.hand_in import file_stem
from seasonkit.lessons.marking.markbook import Exhibit, Markbook, Remark, Submission
from seasonkit.lessons.marking.report.web_page import web_page
from seasonkit.lessons.marking.rubric import RUBRIC
from seasonkit.lessons.marking.screens import reading, report
from seasonkit.lessons.marking.screens.bars import MOST_SHOWN
from seasonkit.lessons.marking.screens.grid import Grid
from seasonkit.lessons.marking.spreadsheet import spreadsheet
from seasonkit.questions.entries import Entry, too_long

# A site that runs in the browser may lack these.
_HAS_EXCEL, _HAS_PDF = (find_spec(library) is not None for library in ("openpyxl", "fpdf"))


class MarkbookScreen(Screen):
    look = "sk-marking"
    own_css = styles("lessons/marking/screens/marking.css", "lessons/marking/screens/bars.css")
    picture = "owl"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._student = self._question = ""  # whose page, or which question's, is open
        self._chosen: dict[str, Entry] = {}  # by student, each as it was when she chose it
        # Comments too long to save stay in their boxes. By lesson, student and `filed_under`.
        self._unsaved: dict[tuple[str, str, str], str] = {}
        self.grid = Grid()
        self._paper = "letter"
        self._drawn: Markbook | None = None

    def book(self) -> Markbook:
        raise NotImplementedError

    def write(self, student: str, question_id: str, remark: Remark) -> None:
        raise NotImplementedError

    def present(self, exhibit: Exhibit) -> None:
        raise NotImplementedError

    def about(self, submission: Submission) -> Child:
        """More for the top of a student's page."""
        return None

    def open_page(self, book: Markbook) -> Child:
        """The question's or the student's page, or None for the grid."""
        self._drawn = book = self._with_unsaved(book)
        self._chosen = {s: entry for s, entry in self._chosen.items() if book.submission(s)}
        question, submission = book.question(self._question), book.submission(self._student)
        if question:
            page = reading.question_page(book, question, self._chosen, self._student, self.grid.at)
            return tag("div.page", page, data_key="question")
        if submission and book.rubric and self._question == RUBRIC:
            return tag("div.page", report.report_page(book, submission), data_key="report")
        if submission:
            page = reading.student_page(book, submission, self.about(submission))
            return tag("div.page", page, data_key="student")
        return None

    def exports(self) -> Html:
        offered = (
            (_HAS_EXCEL, action("spreadsheet"), _("Spreadsheet")),
            (_HAS_PDF, action("pages", "records"), _("Pages for your records")),
            (_HAS_PDF, action("pages", "students"), _("Pages to hand back")),
        )
        buttons = (
            button(do, icon("save"), label, look="sk-tool", data_always=True)
            for possible, do, label in offered
            if possible
        )
        note = _HAS_PDF and tag("p.sk-small", _("Pages to hand back show no score or level."))
        sizes = menu("paper", _("Paper"), {p: _(n) for p, n in PAPER_NAMES.items()}, self._paper)
        paper = _HAS_PDF and tag("form", sizes, data_live=action("paper"))
        return tag("div.exports", buttons, paper, note)

    def do_look(self, student: str, question_id: str) -> None:
        if question_id != self._question:
            self._chosen = {}
        self._student, self._question = student, question_id
        if student:
            places = (
                at for at, one in enumerate(self.book().submissions) if one.student == student
            )
            self.grid.at = next(places, 0)

    def do_page(self, at: int) -> None:
        self.grid.at = int(at)

    def do_pick_page(self, fields: dict[str, Any]) -> None:
        self.do_page(fields["page"])

    def do_paper(self, fields: dict[str, Any]) -> None:
        if fields["paper"] in PAPER_NAMES:
            self._paper = fields["paper"]

    def do_show_report(self, student: str) -> None:
        if (submission := self.book().submission(student)) and (shown := submission.report):
            self.host.download(f"#{report.frame_key(shown)}", web_page(shown, submission.name))

    def do_compact(self, wanted: int) -> None:
        self.grid.compact = bool(wanted)

    def do_level(self, student: str, question_id: str, level: int | None) -> None:
        self.write(student, *self.book().revised(student, question_id, level=level))

    def do_comment(self, fields: dict[str, Any]) -> None:
        for field, comment in fields.items():
            student, question_id = json.loads(field)
            book = self.book()
            place, remark = book.revised(student, question_id, comment=comment)
            if too_long(remark.comment):
                self._unsaved[book.lesson, student, place] = remark.comment
            else:
                self._unsaved.pop((book.lesson, student, place), None)
                self.write(student, place, remark)

    def _with_unsaved(self, book: Markbook) -> Markbook:
        for (lesson, student, place), comment in self._unsaved.items():
            if lesson == book.lesson:
                own = dict(book.remarks.get(student, {}))
                own[place] = replace(own.get(place, Remark()), comment=comment)
                book = replace(book, remarks={**book.remarks, student: own})
        return book

    def do_choose_answer(self, student: str, chosen: int) -> None:
        self._chosen.pop(student, None)
        if chosen and len(self._chosen) >= MOST_SHOWN:
            full = _("At most {most} answers fit. Tap a chosen one to put it back.")
            raise Refusal(full.format(most=MOST_SHOWN))
        book = self._drawn
        if chosen and book and (question := book.question(self._question)):
            entries = {one.submission.student: one.answer.entry for one in book.column(question)}
            self._chosen |= {student: entries[student]} if student in entries else {}

    def do_present(self, what: str) -> None:
        self.present(Exhibit(self._question, dict(self._chosen) if what == "answers" else {}))

    def do_spreadsheet(self) -> None:
        book = self.book()
        name = file_stem(book.lesson, _("marks")) + ".xlsx"
        self.host.work(partial(spreadsheet, book), partial(self.host.download, name))

    def do_pages(self, reader: str) -> None:
        book, hand_back = self.book(), reader == "students"
        name = file_stem(book.lesson, _("to hand back") if hand_back else _("records")) + ".pdf"
        self.host.say(_("One moment…"))
        job = partial(_pages, book, hand_back, self._paper)
        self.host.work(job, partial(self.host.download, name))


def _pages(book: Markbook, hand_back: bool, paper: str) -> bytes:
    from seasonkit.lessons.marking.student_pages import student_pages

    return student_pages(book, hand_back=hand_back, paper=paper)
