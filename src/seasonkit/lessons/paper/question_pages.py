"""A lesson's questions on paper, as they are on screen, and their key on a page apart."""

import io
import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from html import unescape
from itertools import pairwise
from math import ceil

from fpdf.image_parsing import get_img_info

from seasonkit.core.i18n import _, listed, number
from seasonkit.core.paper.document import MARGIN, Box, Document
from seasonkit.core.paper.prose import flow, on_one_page, write_runs
from seasonkit.core.types import Json
from seasonkit.harvest.match.settings import OPTIONS
from seasonkit.lessons.lesson import Lesson, LessonStep
from seasonkit.lessons.paper.lesson_pages import RULING, name_line, rule_lines
from seasonkit.questions.question import CODE, Question, Row
from seasonkit.questions.wording import amount_in_words, key_in_words

SIZE = 11.5
INDENT = 7
TALLEST_PICTURE = 75
_MARKUP = r"<strong>(?:Teacher|Pour vous)\.</strong>|<[^>]*>"


def question_pages(paper: str, lesson: Lesson, credit: str = "") -> Document:
    document = Document(paper, lesson.title, credit)
    document.start_page(lesson.picture, name_line())
    if not lesson.steps:
        note = _("These questions go with the notebook, which has their story and their data.")
        write_runs(document, [("italic", note)], MARGIN, SIZE, 0.3)
    numbers = {question.id: place for place, question in enumerate(lesson.questions, 1)}
    title, pictures = lesson.title, set()
    guessed_on: dict[str, int] = {}  # each prediction's page, which must not show its result
    for step in _on_paper(lesson):
        blocks = [block for block in step.blocks if block.get("picture") not in pictures]
        pictures |= {block["picture"] for block in blocks if "picture" in block}
        question = lesson.question(step.question) if step.question else None
        need = 8 + sum(_height(document, block, question) for block in blocks)
        told = (name for block in blocks for name in _told_by(block, lesson))
        tells = document.page in map(guessed_on.get, told)
        if tells or (document.will_page_break(need) and need < document.eph - 25):
            document.add_page()
        if step.title != title:
            document.set_y(document.y + 1.5)
            write_runs(document, [("bold", title := step.title)], MARGIN, SIZE + 2)
        for block in blocks:
            if "markdown" in block:
                flow(document, block["markdown"], MARGIN, SIZE)
            elif "picture" in block:
                _picture(document, block)
        if question:
            _question(document, question, numbers)
            guessed_on |= {question.id: document.page} if question.kind == "prediction" else {}
    return document


def _told_by(block: Json, lesson: Lesson) -> list[str]:
    """The earlier questions whose results a picture shows, going by the questions about it."""
    asked = (s.question for s in lesson.steps if "picture" in block and block in s.blocks)
    return [name for one in asked if one for name in lesson.question(one).beside]


def key_page(paper: str, lesson: Lesson) -> Document:
    notes = {step.question: unescape(re.sub(_MARKUP, "", step.notes)) for step in lesson.steps}

    def draw(size: float) -> Document:
        document = Document(paper, lesson.title, _("Not for handing out."))
        document.start_page("owl", _("Answers and hints, numbered as on the page of questions."))
        for place, question in enumerate(lesson.questions, 1):
            write_runs(document, [("plain", f"{place}. {question.prompt}")], MARGIN, size, 0.03)
            write_runs(
                document,
                _key(question, lesson, notes.get(question.id, "")),
                MARGIN + INDENT,
                size,
                0.25,
            )
        return document

    return on_one_page(draw, (11, 10, 9, 8.5))


def _key(question: Question, lesson: Lesson, notes: str) -> Iterator[tuple[str, str]]:
    if question.kind == CODE:
        yield "italic", _("Checked in the notebook.")
    elif not question.has_key:
        yield "italic", " ".join([_("Answers vary."), *notes.split()])
    else:
        several = question.settings.get("several")
        yield "bold", _("Any {count} of: ").format(count=several) * (type(several) is int)
        yield "bold", key_in_words(question, lesson.questions)
        for about, hint in question.key.get("hints", ()):
            if isinstance(about, str):
                slip = question.label(about)
            else:
                slip = amount_in_words(question, about, lesson.questions)
            yield "plain", "\n" + _("If wrong ({slip}): {hint}").format(slip=slip, hint=hint)
        if "hint" in question.key:
            yield "plain", "\n" + _("Hint: {hint}").format(hint=question.key["hint"])


def _on_paper(lesson: Lesson) -> list[LessonStep]:
    """Without the title's step, the games, the steps that lead to them, or any after the last."""
    if not lesson.steps:
        return [LessonStep(lesson.title, ({"question": q.id},)) for q in lesson.questions]
    plays = [any("game" in block for block in step.blocks) for step in lesson.steps]
    skipped = [True, *(any(pair) for pair in pairwise([*plays[1:], False]))]
    steps = [s for s, skip in zip(lesson.steps, skipped, strict=True) if s.question or not skip]
    while steps and not steps[-1].question:
        steps.pop()
    return steps


def _height(document: Document, block: Json, question: Question | None) -> float:
    """Roughly, to keep a step on one page."""
    if "picture" in block:
        return _picture_size(document, block)[1] + 2
    if "markdown" in block:
        return sum(6 * (1 + len(line) // 90) for line in block["markdown"].split("\n") if line)
    assert question
    return 6 * (1 + len(question.prompt) // 75) + _SPACES[question.form][1](question) + 3


def _picture_size(document: Document, block: Json) -> tuple[float, float]:
    facts = get_img_info("", _picture_file(block))
    width, height = facts.width, facts.height
    tallest = TALLEST_PICTURE * (1.6 if height > 0.7 * width > 500 else 1)  # a long list of rows
    scale = min(0.2, document.epw / width, tallest / height)
    return scale * width, scale * height


def _picture_file(block: Json) -> io.BytesIO:
    return io.BytesIO(b64decode(block["picture"].partition(",")[2]))


def _picture(document: Document, block: Json) -> None:
    width, height = _picture_size(document, block)
    if document.will_page_break(height):
        document.add_page()
    top = document.y
    document.image(_picture_file(block), MARGIN, top, width, height, alt_text=block["alt"])
    document.set_y(top + height + 2)


def _question(document: Document, question: Question, numbers: dict[str, int]) -> None:
    draw, needs = _SPACES[question.form]
    height = needs(question)
    if document.will_page_break(height + 6):
        document.add_page()
    runs = [("bold", f"{numbers[question.id]}. {question.prompt}")]
    if earlier := sorted(numbers[name] for name in question.beside if name in numbers):
        runs.append(
            (
                "italic",
                " " + _("Look back at {numbers}.").format(numbers=listed([*map(str, earlier)])),
            )
        )
    write_runs(document, runs, MARGIN, SIZE)
    if document.will_page_break(height):
        document.add_page()
    box = Box(MARGIN + INDENT, document.y, document.epw - INDENT, height)
    draw(document, box, question)
    document.set_y(box.bottom + 4)


def _name(document: Document, row: Row, box: Box) -> None:
    side = min(box.h, 12) if row.picture else 0
    if row.picture:
        document.picture(row.picture, Box(box.x, box.y, side, box.h).inset(0.6))
    words = Box(box.x + side + 1, box.y, box.w - side - 2, box.h)
    document.label(row.label, words, 10.5, align="L")


def _across(question: Question) -> int:
    """How many options fit on a line."""
    widest = max(1.8 * min(len(row.label), 24) + 12 * bool(row.picture) for row in question.rows)
    return min(len(question.rows), int(180 / (widest + 10)))


def _options_height(question: Question) -> float:
    return ceil(len(question.rows) / _across(question)) * 12


def _options(document: Document, box: Box, question: Question) -> None:
    across = _across(question)
    cells = box.cells(across, ceil(len(question.rows) / across))
    for row, cell in zip(question.rows, cells, strict=False):
        tick = Box(cell.x, cell.y, 5, cell.h).centred(5, 5)
        document.frame(tick, radius=0 if question.settings.get("several") else 2.4)
        _name(document, row, Box(cell.x + 6, cell.y, cell.w - 6, cell.h))


def _number(document: Document, box: Box, question: Question) -> None:
    document.frame(Box(box.x, box.y, 50, box.h), radius=2)
    unit = Box(box.x + 53, box.y, 80, box.h)
    document.label(question.settings.get("unit", ""), unit, SIZE, align="L")


def _lines(document: Document, box: Box, question: Question) -> None:
    rule_lines(document, box)


def _table(document: Document, box: Box, columns: dict[str, float], rows: list[Row]) -> None:
    """`columns` has each heading's share of the width. The first holds the rows' names."""
    x = box.x
    document.shade(Box(box.x, box.y, box.w * sum(columns.values()), RULING))
    for place, (heading, share) in enumerate(columns.items()):
        column = Box(x, box.y, box.w * share, box.h)
        head, *cells = column.cells(1, len(rows) + 1)
        document.label(heading, head.inset(0.5), 10, bold=True)
        document.grid(column, 1, len(rows) + 1, 0.3)
        for row, cell in zip(rows, cells, strict=True) if not place else ():
            _name(document, row, cell)
        x = column.right


def _counts(document: Document, box: Box, question: Question) -> None:
    columns = {"": 0.3, _("Tally"): 0.5, _("Count"): 0.2}
    if question.kind == "prediction":
        columns = {"": 0.3, _("My prediction"): 0.25}
    elif question.settings.get("shape") == "line":  # readings, which nobody tallies
        columns = {
            question.settings.get("across", ""): 0.3,
            question.settings.get("up") or _("Count"): 0.3,
        }
    _table(document, box, columns, list(question.rows))


def _experiment_rows(question: Question) -> list[Row]:
    return [Row("", "")] * 6 if question.settings.get("change") else list(question.rows)


def _experiment(document: Document, box: Box, question: Question) -> None:
    """For real dice, or to copy from the big screen."""
    settings = question.settings
    trials = _("Wins in {count} games") if "games" in settings else _("Count in {count} tries")
    headings = [trials.format(count=number(size)) for size in settings["sizes"]]
    columns = {"": 0.3} | dict.fromkeys(headings, min(0.3, 0.7 / len(headings)))
    if changes := [_(OPTIONS[name].label) for name in settings.get("change", ())]:
        columns = dict.fromkeys([*changes, _("Percent won")], 1 / (len(changes) + 1))
    _table(document, box, columns, _experiment_rows(question))


def _line(document: Document, box: Box, question: Question) -> None:
    marks = question.settings["marks"]
    scale = Box(box.x + 0.3 * box.w, box.y, 0.7 * box.w, box.h)
    for mark, cell in zip(marks, scale.band(0, RULING).cells(len(marks)), strict=True):
        parts = mark.split("\n")
        for part, band in zip(parts, cell.cells(1, len(parts)), strict=True):
            document.label(part, band, 9, bold=True)
    for row, band in zip(question.rows, scale.cells(1, len(question.rows) + 1)[1:], strict=True):
        _name(document, row, Box(box.x, band.y, 0.3 * box.w, band.h))
        places = [cell.x + cell.w / 2 for cell in band.cells(len(marks))]
        y = band.y + band.h / 2
        document.stroke(places[0], y, places[-1], y, 0.4)
        for x in places:
            document.stroke(x, y - 1.5, x, y + 1.5, 0.4)


def _graph_height(question: Question) -> float:
    boxes: int = question.settings["top"] // question.settings["step"]
    return boxes * min(10, 80 / boxes, 10 if question.settings["pictures"] else 6) + 18


def _graph(document: Document, box: Box, question: Question) -> None:
    top, step, rows = question.settings["top"], question.settings["step"], question.rows
    plot = Box(box.x + 18, box.y + 2, min(box.w - 18, 32 * len(rows)), box.h - 18)
    document.grid(plot, len(rows), top // step)
    document.stroke(plot.x, plot.y, plot.x, plot.bottom, 0.6)
    document.stroke(plot.x, plot.bottom, plot.right, plot.bottom, 0.6)
    for level in range(0, top + 1, step):
        y = plot.bottom - plot.h * level / top
        document.label(number(level), Box(plot.x - 13, y - 2, 11.5, 4), 9, align="R")
    with document.rotation(90, box.x, plot.bottom):
        up = Box(box.x, plot.bottom, plot.h, 6)
        document.label(question.settings.get("up", ""), up, 10, bold=True)
    for row, cell in zip(rows, plot.band(plot.h + 1, 10).cells(len(rows)), strict=True):
        if row.picture:
            _name(document, row, cell)
        else:
            document.label(row.label, cell, 10.5)
    document.label(question.settings.get("across", ""), plot.band(plot.h + 11, 5), 10, bold=True)


def _rows_high(question: Question) -> float:
    return RULING * (1 + len(_experiment_rows(question)))


# How to draw each kind's space for the answer, and its height.
_SPACES: dict[
    str, tuple[Callable[[Document, Box, Question], None], Callable[[Question], float]]
] = {
    "choice": (_options, _options_height),
    "number": (_number, lambda question: 11),
    "words": (_lines, lambda question: RULING * (1 if question.settings["short"] else 3)),
    "counts": (_counts, _rows_high),
    "line": (_line, _rows_high),
    "graph": (_graph, _graph_height),
    "experiment": (_experiment, _rows_high),
    CODE: (_lines, lambda question: RULING * 3),
}
