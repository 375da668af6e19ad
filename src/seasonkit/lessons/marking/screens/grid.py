"""The grid of students by questions, and the small pieces that the other pages share."""

from collections.abc import Sequence

from seasonkit.core.i18n import N_, _, language
from seasonkit.core.screens.html import Child, Html, action, button, sprite, tag
from seasonkit.lessons.marking.markbook import (
    VERDICT_NAMES,
    Markbook,
    Marked,
    Submission,
    is_marked,
)
from seasonkit.lessons.marking.rubric import RUBRIC
from seasonkit.lessons.marking.screens.paging import page_of
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, UNCLEAR, WRONG
from seasonkit.questions.question import Question

TO_READ = "to-read"
_SIGNS = {RIGHT: "✓", WRONG: "✗", OPEN: "●", UNCLEAR: "?", BLANK: "–", TO_READ: "✎"}
_NAMES = VERDICT_NAMES | {TO_READ: N_("For you to read")}
_GLIMPSE = 60  # letters


def sign(verdict: str) -> Html:
    return tag(f"b.sign.{verdict}", _SIGNS[verdict], aria_hidden="true")


def who(submission: Submission) -> Child:
    return submission.animal and sprite(submission.animal), tag("span", submission.name)


def tally(book: Markbook, question: Question) -> str:
    counts = book.counts(question)
    if is_marked(question) or counts[RIGHT] or counts[WRONG]:
        return _("{count} of {all} right").format(count=counts[RIGHT], all=counts.total())
    answered = counts.total() - counts[BLANK]
    return _("{count} of {all} answered").format(count=answered, all=counts.total())


class Grid:
    """A class's grid is drawn several times a second, so a row is kept until it changes."""

    def __init__(self) -> None:
        self.compact = False
        self.at = 0  # the place of a student on the page that is in sight
        self._rows: dict[str, tuple[object, Html]] = {}

    def draw(self, book: Markbook, *, notes: bool = False, current: str | None = None) -> Child:
        """`notes` shows each one's under her name. `current` is the question the class is on."""
        students, pager = page_of(book.submissions, self.at)
        self._rows = {one.student: self._row(book, one, notes) for one in students}
        reports = bool(book.rubric) and _reports_head(book, students)
        heads = [_head(book, question, question.id == current) for question in book.questions]
        totals = tag("th", _("Right"), scope="col"), tag("th", _("Level"), scope="col")
        fit = button(
            action("compact", int(not self.compact)),
            _("Small rows"),
            look="sk-tool",
            aria_pressed=str(self.compact).lower(),
            data_key="compact",
        )
        table = tag(
            "table",
            tag("thead", tag("tr", tag("td", fit), reports, heads, totals)),
            tag("tbody", (row for _made_from, row in self._rows.values())),
            aria_label=_("Students by questions"),
        )
        return pager, tag("div.grid", table, classes={"compact": self.compact}), _legend(book)

    def _row(self, book: Markbook, one: Submission, notes: bool) -> tuple[object, Html]:
        made_from = one, book.questions, book.rubric, book.remarks.get(one.student), language()
        kept = self._rows.get(one.student)
        return kept if kept and kept[0] == made_from else (made_from, _row(book, one, notes))


def _legend(book: Markbook) -> Html:
    key = (tag("li", sign(verdict), _(name)) for verdict, name in _NAMES.items())
    code = any(question.is_code for question in book.questions) and tag(
        "li", _("Code is never run here. Its results come from the file, which can be edited.")
    )
    return tag("ul.legend", key, tag("li", tag("b", "×3"), _("Tries")), code)


def _head(book: Markbook, question: Question, current: bool) -> Html:
    prompt = book.heading(question)
    face = tag("span.asked", tag("b", book.number(question)), " ", prompt[: 2 * _GLIMPSE])
    look = button(
        action("look", "", question.id),
        face,
        tag("small", tally(book, question)),
        look="head",
        title=prompt,
        data_always=True,
    )
    return tag("th", look, scope="col", classes={"current": current})


def _reports_head(book: Markbook, students: Sequence[Submission]) -> Html:
    """It leads to the first one in sight that is still to be marked."""
    first = next((one for one in students if _report_state(book, one) == TO_READ), students[0])
    count = sum(bool(one.report) for one in book.submissions)
    handed = _("{count} of {all} handed in").format(count=count, all=len(book.submissions))
    face = tag("span.asked", tag("b", _("Report"))), tag("small", handed)
    look = button(action("look", first.student, RUBRIC), face, look="head", data_always=True)
    return tag("th", look, scope="col")


def _report_state(book: Markbook, submission: Submission) -> str:
    if not submission.report:
        return BLANK
    is_done = all(book.levels(submission)) and not book.report_has_changed(submission)
    return OPEN if is_done else TO_READ


def _report_square(book: Markbook, submission: Submission) -> Html:
    levels = book.levels(submission)
    glimpse = any(levels) and " ".join(str(level or "–") for level in levels)
    words = glimpse or (_("Report") if submission.report else "")
    return _button(submission, RUBRIC, _report_state(book, submission), words)


def _row(book: Markbook, submission: Submission, notes: bool) -> Html:
    art, name = submission.animal and sprite(submission.animal), submission.name
    face = art, tag("span", name, notes and tag("small", submission.note))
    look = button(action("look", submission.student, ""), face, look="who", data_always=True)
    right, out_of = book.score(submission)
    return tag(
        "tr",
        tag("th", look, scope="row"),
        bool(book.rubric) and _report_square(book, submission),
        map(_square, book.row(submission)),
        tag("td.total", f"{right}/{out_of}" if out_of else ""),
        tag("td.total", book.remark(submission.student).level),
        data_key=submission.student,
    )


def _square(square: Marked) -> Html:
    state = TO_READ if square.is_to_read else square.verdict
    tried, level = square.answer.tried, square.remark.level
    more = [
        *[f"×{tried}"]
        * (tried > 1 and (is_marked(square.question) or square.verdict in (RIGHT, WRONG))),
        *[_("Level {level}").format(level=level)] * bool(level),
    ]
    words = square.question.glimpse(square.answer.entry)
    glimpse = " ".join(words[:_GLIMPSE].split())
    under = bool(more) and tag("small", " · ".join(more))
    return _button(square.submission, square.question.id, state, (glimpse, under))


def _button(submission: Submission, column: str, state: str, glimpse: Child) -> Html:
    look = button(
        action("look", submission.student, column),
        sign(state),
        tag("span.sk-spoken", _(_NAMES[state])),
        tag("span.glimpse", glimpse),
        look=state,
        data_always=True,
    )
    return tag("td", look)
