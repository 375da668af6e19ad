"""A page for each student: her answers to one lesson, what her teacher wrote, and her report."""

from collections.abc import Iterator

from seasonkit.core.i18n import _, ngettext
from seasonkit.core.paper.document import MARGIN, Box, Document
from seasonkit.core.progress import counted
from seasonkit.lessons.marking.markbook import (
    LEVELS,
    Markbook,
    Marked,
    Remark,
    Submission,
    verdict_in_words,
)
from seasonkit.lessons.marking.report.paper import write_report
from seasonkit.questions.marks import BLANK, OPEN, RIGHT, WRONG

_SIGNS = {RIGHT: "✓", WRONG: "✗"}
_INDENT = 8  # millimetres
_SIZES = (13, 11.5, 10.5, 9.5, 8.5)  # points
_PAGE, _LINE = 500, 1100  # about how many lines fit a page, and letters a line, in 1-point type


def student_pages(book: Markbook, *, hand_back: bool, paper: str = "letter") -> bytes:
    """To hand back, there is no score, level, key or count of tries."""
    document = Document(paper, book.title)
    for submission in counted(book.submissions):
        _page(document, book, submission, hand_back)
        if submission.report:
            title = _joined([book.title, _("Report")])
            document.start_page(submission.animal or "basket", title, submission.name)
            write_report(document, submission.report)
    return bytes(document.output())


def _page(document: Document, book: Markbook, submission: Submission, hand_back: bool) -> None:
    squares, whole = book.squares(submission), book.remark(submission.student)
    right, out_of = book.score(submission)
    score = _("{count} of {all} right").format(count=right, all=out_of) if out_of else ""
    facts = [book.title] if hand_back else [book.title, score, _level(whole)]
    document.start_page(submission.animal or "basket", _joined(facts), submission.name)
    size = _size_for(squares)
    if whole.comment.strip():
        _write(document, _comment(whole), size + 1, "italic", indent=0)
    levels = [] if hand_back else list(_rubric(book, submission))
    for line in levels:
        _write(document, line, size, indent=0)
    for number, square in enumerate(squares, 1):
        if document.will_page_break(1.5 * size):
            document.add_page()
        elif number > 1 or levels or whole.comment.strip():
            document.set_y(document.y + 0.12 * size)
            document.stroke(MARGIN, document.y, document.w - MARGIN, document.y)
            document.set_y(document.y + 0.12 * size)
        _answer(document, book, square, size, hand_back)


def _rubric(book: Markbook, submission: Submission) -> Iterator[str]:
    for criterion, level in zip(book.rubric, book.levels(submission), strict=True):
        if level:
            named = _("{name}: {value}").format(
                name=criterion.name, value=_level(Remark("", level))
            )
            yield _joined([named, *criterion.levels[level - 1 : level]])
    if book.report_has_changed(submission):
        yield _("Changed since you marked it.")


def _answer(
    document: Document, book: Markbook, square: Marked, size: float, hand_back: bool
) -> None:
    question, tried, top = square.question, square.answer.tried, document.y
    number = book.number(question)
    document.label(f"{number}.", Box(MARGIN, top, _INDENT, 0.44 * size), size, bold=True, align="L")
    document.set_y(top)
    _write(document, book.heading(question), size, "bold")
    if square.verdict != BLANK:
        _write(document, square.words, size, "code" if question.is_code else "plain")
    verdict = f"{_SIGNS.get(square.verdict, '')} {verdict_in_words(square)}".strip()
    facts = [verdict] * (square.verdict != OPEN)
    if not hand_back:
        key = book.key(question) if square.verdict != RIGHT and not question.is_code else ""
        tries = ngettext("{count} try", "{count} tries", tried).format(count=tried)
        facts += [tries] * (tried > 1) + [key and _("Answer key: {key}").format(key=key)]
        facts += [_level(square.remark)] + [_("Changed since you marked it.")] * square.has_changed
    found = square.findings(with_key=book.shows_keys and not hand_back)
    _write(document, "\n".join([_joined(facts), *found]), size - 1)
    if square.remark.comment.strip():
        _write(document, _comment(square.remark), size, "italic")


def _size_for(squares: list[Marked]) -> float:
    """Smaller type, where that is likely to save a second page."""
    texts = (t for s in squares for t in (s.question.prompt, s.words, s.remark.comment) if t)
    lengths = [len(line) for text in texts for line in text.split("\n")]

    def fits(size: float) -> bool:
        lines = 1.6 * len(squares) + sum(1 + length * size // _LINE for length in lengths)
        return (lines + 3) * size <= _PAGE

    return next(filter(fits, _SIZES), _SIZES[-1])


def _write(
    document: Document, text: str, size: float, face: str = "plain", indent: float = _INDENT
) -> None:
    document.write_as_typed(text, size, face, MARGIN + indent)


def _comment(remark: Remark) -> str:
    return _("From your teacher: {comment}").format(comment=remark.comment.strip())


def _level(remark: Remark) -> str:
    if not remark.level:
        return ""
    level = _("Level {level}").format(level=remark.level)
    return f"{level} ({_(LEVELS[remark.level])})"


def _joined(facts: list[str]) -> str:
    return " · ".join(filter(None, facts))
