"""A lesson's plan and its worksheet, on a page each."""

from collections.abc import Callable

from seasonkit.core import art
from seasonkit.core.i18n import _, number
from seasonkit.core.paper.box import RULING
from seasonkit.core.paper.document import MARGIN, Box, Document
from seasonkit.core.paper.prose import Section, flow, on_one_page, write_sections
from seasonkit.lessons.paper.handouts import Handout, Task

PLAN_SIZES = (12, 11, 10.5, 10, 9.5, 9)  # one too long for the last runs on to a second page
QUESTION_SIZE = 12
GRAPH_ROWS, MOST_GRAPH_ROWS = 14, 40


def lesson_plan(paper: str, lesson: Handout) -> Document:
    sections = [Section(*part) for part in ((_("Materials"), lesson.materials), *lesson.plan)]
    note = _("Teacher's plan, with answers. Grades {grades}, {minutes} minutes.")
    note = note.format(grades=lesson.grades, minutes=lesson.minutes)
    credit = " ".join([_("Not for handing out."), lesson.credit])

    def draw(size: float) -> Document:
        document = Document(paper, lesson.title, credit)
        document.start_page("owl", note)
        write_sections(document, sections, size)
        return document

    return on_one_page(draw, PLAN_SIZES)


def worksheet(paper: str, lesson: Handout) -> Document:
    """Set once with the least room for each answer, then again with the rest shared out."""
    tight = _questions(paper, lesson, 1)
    if tight.pages_count > 1:
        return tight
    least = sum(map(_least, lesson.worksheet))
    spare = max(0, tight.page_break_trigger - tight.y - 1)  # rounding must not turn the page
    return _questions(paper, lesson, min(2.5, 1 + spare / max(least, 1)))


def name_line() -> str:
    return _("Name or team: {name}   Date: {date}").format(name="_" * 44, date="_" * 24)


def _questions(paper: str, lesson: Handout, stretch: float) -> Document:
    document = Document(paper, lesson.title, lesson.credit)
    document.start_page("seasons", name_line())
    for place, task in enumerate(lesson.worksheet, 1):
        if place > 1:
            document.set_y(document.y + 3)
        write_task(document, str(place), task, stretch)
    return document


def write_task(document: Document, place: str, task: Task, stretch: float) -> None:
    flow(document, f"{place}. {task.text}", MARGIN, QUESTION_SIZE)
    height = _least(task) * stretch
    if document.will_page_break(height):
        document.add_page()
    box = Box(MARGIN + 7, document.y, document.epw - 7, height)
    _SPACES[task.space][0](document, box.band(1, height - 1), task)
    document.set_y(box.bottom)


def _least(task: Task) -> float:
    if task.space == "table" and task.more:
        return 11 + RULING * len(task.more[0].split(", "))
    return _SPACES[task.space][1] + 12 * any("=" in label for label in task.labels)


def _show(document: Document, label: str, box: Box, *, bold: bool = False) -> None:
    """A picture's name, some words, or both as `picture=words`."""
    picture, _equals, words = label.partition("=")
    if picture not in art.names():
        document.label(label, box.inset(0.7), 11, bold=bold)
    elif words:
        document.picture(picture, box.band(0, box.h - 6))
        document.label(words, box.band(box.h - 6, 6), 11)
    else:
        document.picture(picture, box.inset(0.5))


def _lines(document: Document, box: Box, task: Task) -> None:
    document.rule_lines(box)


def _drawing(document: Document, box: Box, task: Task) -> None:
    document.frame(box, radius=3)


def _boxes(document: Document, box: Box, task: Task) -> None:
    for label, cell in zip(task.labels, box.cells(max(2, len(task.labels))), strict=False):
        cell = cell.centred(cell.w, min(cell.h, 24))
        document.frame(cell.band(0, cell.h - 6).centred(34, cell.h - 6), radius=2)
        _show(document, label, cell.band(cell.h - 6, 7))


def _graph(document: Document, box: Box, task: Task) -> None:
    """With no scale given, choosing one is part of the work. Writing the title always is."""
    scale, up, across = task.more or (f"{GRAPH_ROWS}/1", "", "")
    top, step = map(int, scale.split("/"))
    rows, labels = min(-(-top // step), MOST_GRAPH_ROWS), task.labels or ("",)
    plot = Box(box.x + 16, box.y + 8, box.w - 16, box.h - 23)
    document.label(_("Title: {title}").format(title="_" * 60), plot.band(-8, 6), 10)
    document.grid(plot, len(labels), rows)
    document.stroke(plot.x, plot.y, plot.x, plot.bottom, 0.6)
    document.stroke(plot.x, plot.bottom, plot.right, plot.bottom, 0.6)
    for row in range(rows + 1):
        y = plot.bottom - plot.h * row / rows
        document.stroke(plot.x - 1.5, y, plot.x, y, 0.3)
        if task.more or not row:
            document.label(number(row * step), Box(plot.x - 11, y - 2.5, 8.5, 5), 9, align="R")
    with document.rotation(90, box.x - 1, plot.bottom):
        document.label(up, Box(box.x - 1, plot.bottom, plot.h, 6), 10, bold=True)
    for label, cell in zip(labels, plot.band(plot.h + 0.5, 10).cells(len(labels)), strict=True):
        _show(document, label, cell)
    document.label(across, plot.band(plot.h + 10, 5), 10, bold=True)


def _table(document: Document, box: Box, task: Task) -> None:
    top, body, across = box.band(0, 11), box.band(11, box.h - 11), len(task.labels)
    names = task.more[0].split(", ") if task.more else [""] * max(4, int(body.h / RULING))
    document.shade(top)
    document.grid(top, across, 1, 0.3)
    document.grid(body, across, len(names), 0.3)
    cells = [*top.cells(across), *body.cells(across)[0].cells(1, len(names))]
    for label, cell in zip([*task.labels, *names], cells, strict=True):
        _show(document, label, cell.centred(cell.w, min(cell.h, 11)), bold=True)


def _probability_line(document: Document, box: Box, task: Task) -> None:
    cells = box.band(box.h - 10, 10).cells(len(task.labels))
    marks, y = [cell.x + cell.w / 2 for cell in cells], box.bottom - 12
    document.stroke(marks[0], y, marks[-1], y, 0.7)
    for label, cell, x in zip(task.labels, cells, marks, strict=True):
        document.stroke(x, y - 2, x, y + 2, 0.7)
        _show(document, label, cell)


def _choice(document: Document, box: Box, task: Task) -> None:
    for label, cell in zip(task.labels, box.cells(len(task.labels)), strict=True):
        _show(document, label, cell.centred(cell.w - 4, min(cell.h, 22)))


# How to draw each kind of space, and its least height.
_SPACES: dict[str, tuple[Callable[[Document, Box, Task], None], float]] = {
    "lines": (_lines, 16),
    "box": (_drawing, 32),
    "boxes": (_boxes, 18),
    "grid": (_graph, 66),
    "table": (_table, 38),
    "line": (_probability_line, 24),
    "choice": (_choice, 11),
}
