"""A lesson's plan and its worksheet, on a page each. Like the lessons, they are in English."""

from collections.abc import Callable, Sequence

from seasonkit import art
from seasonkit.lessons.course import Handout
from seasonkit.paper.document import MARGIN, Box, Document
from seasonkit.printables.prose import Section, flow, on_one_page, write_sections

PLAN_SIZES = (11, 10.5, 10, 9.5, 9)  # a plan too long for the last runs on to a second page
QUESTION_SIZE = 12
RULING = 9  # between lines to write on
GRAPH_ROWS = 14  # a crop's whole harvest by ones, or a month's produce by fives


def lesson_plan(paper: str, lesson: Handout) -> Document:
    sections = [Section(*part) for part in (("Materials", lesson.materials), *lesson.plan)]
    note = f"Teacher's plan, with answers. Grades {lesson.grades}, {lesson.minutes} minutes."

    def draw(size: float) -> Document:
        document = Document(paper, lesson.title, f"Not for handing out. {lesson.credit}")
        document.start_page("owl", note)
        write_sections(document, sections, size)
        return document

    return on_one_page(draw, PLAN_SIZES)


def worksheet(paper: str, lesson: Handout) -> Document:
    """Set once with the least room for each answer, then again with the rest shared out."""
    tight = _questions(paper, lesson, 1)
    if tight.pages_count > 1:
        return tight
    least = sum(_SPACES[question.space][1] for question in lesson.worksheet)
    spare = max(0, tight.page_break_trigger - tight.y - 1)  # rounding must not turn the page
    return _questions(paper, lesson, min(2.5, 1 + spare / max(least, 1)))


def _questions(paper: str, lesson: Handout, stretch: float) -> Document:
    document = Document(paper, lesson.title, lesson.credit)
    document.start_page("seasons", f"Name or team: {'_' * 44}   Date: {'_' * 24}")
    for number, question in enumerate(lesson.worksheet, 1):
        draw, least = _SPACES[question.space]
        if number > 1:
            document.set_y(document.y + 3)
        flow(document, f"{number}. {question.text}", MARGIN, QUESTION_SIZE)
        height = least * stretch
        if document.will_page_break(height):
            document.add_page()
        box = Box(MARGIN + 7, document.y, document.epw - 7, height)
        draw(document, box.band(1, height - 1), question.labels)
        document.set_y(box.bottom)
    return document


def _show(document: Document, label: str, box: Box, *, bold: bool = False) -> None:
    if label in art.names():
        document.picture(label, box.inset(0.5))
    else:
        document.label(label, box.inset(0.7), 11, bold=bold)


def _lines(document: Document, box: Box, labels: Sequence[str]) -> None:
    for line in box.cells(1, max(1, round(box.h / RULING))):
        document.stroke(line.x, line.bottom, line.right, line.bottom)


def _drawing(document: Document, box: Box, labels: Sequence[str]) -> None:
    document.frame(box, radius=3)


def _graph(document: Document, box: Box, labels: Sequence[str]) -> None:
    """Room for a title and a scale is left blank: labelling a graph is part of the work."""
    plot = Box(box.x + 12, box.y + 7, box.w - 12, box.h - 18)
    document.label(f"Title: {'_' * 60}", plot.band(-7, 6), 10)
    document.grid(plot, len(labels), GRAPH_ROWS)
    document.stroke(plot.x, plot.y, plot.x, plot.bottom, 0.6)
    document.stroke(plot.x, plot.bottom, plot.right, plot.bottom, 0.6)
    for row in plot.cells(1, GRAPH_ROWS):
        document.stroke(row.x - 2, row.y, row.x, row.y, 0.3)
    document.label("0", Box(plot.x - 7, plot.bottom - 3, 5, 6), 10)
    for label, cell in zip(labels, plot.band(plot.h + 0.5, 11).cells(len(labels)), strict=True):
        _show(document, label, cell)


def _table(document: Document, box: Box, labels: Sequence[str]) -> None:
    top, body = box.band(0, 11), box.band(11, box.h - 11)
    document.shade(top)
    document.grid(top, len(labels), 1, 0.3)
    document.grid(body, len(labels), max(4, int(body.h / RULING)), 0.3)
    for label, cell in zip(labels, top.cells(len(labels)), strict=True):
        _show(document, label, cell, bold=True)


def _probability_line(document: Document, box: Box, labels: Sequence[str]) -> None:
    cells = box.band(box.h - 10, 10).cells(len(labels))
    marks, y = [cell.x + cell.w / 2 for cell in cells], box.bottom - 12
    document.stroke(marks[0], y, marks[-1], y, 0.7)
    for label, cell, x in zip(labels, cells, marks, strict=True):
        document.stroke(x, y - 2, x, y + 2, 0.7)
        _show(document, label, cell)


def _choice(document: Document, box: Box, labels: Sequence[str]) -> None:
    for label, cell in zip(labels, box.cells(len(labels)), strict=True):
        _show(document, label, cell.centred(cell.w - 4, min(cell.h, 20)))


# How to draw each kind of space, and its least height.
_SPACES: dict[str, tuple[Callable[[Document, Box, Sequence[str]], None], float]] = {
    "lines": (_lines, 16),
    "box": (_drawing, 32),
    "grid": (_graph, 62),
    "table": (_table, 38),
    "line": (_probability_line, 24),
    "choice": (_choice, 11),
}
