"""A lesson's questions on paper, as they are on screen, and their key on a page apart."""

import io
import re
from base64 import b64decode
from collections.abc import Iterator
from html import unescape
from itertools import pairwise

from fpdf.image_parsing import get_img_info

from seasonkit.core.i18n import _, listed
from seasonkit.core.paper.document import MARGIN, Box, Document
from seasonkit.core.paper.prose import flow, on_one_page, write_runs
from seasonkit.core.types import Json
from seasonkit.lessons.lesson import Lesson, LessonStep
from seasonkit.lessons.paper.lesson_pages import name_line
from seasonkit.questions.question import Question

SIZE = 11.5
INDENT = 7
TALLEST_PICTURE = 75
ABOUT = 9  # the side of a picture of what a question is about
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
        blocks = [b for b in step.blocks if b.get("picture") not in pictures and "recall" not in b]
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
            guessed_on |= {question.id: document.page} if question.is_prediction else {}
    return document


def _told_by(block: Json, lesson: Lesson) -> list[str]:
    """The earlier questions whose results a picture shows, going by the questions about it."""
    asked = {s.question for s in lesson.steps if "picture" in block and block in s.blocks}
    about_it = (one for one in lesson.questions if asked & {one.id, *one.beside})
    return [name for one in about_it for name in one.beside]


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

    return on_one_page(draw, (11, 10, 9, 8.5, 8))


def _key(question: Question, lesson: Lesson, notes: str) -> Iterator[tuple[str, str]]:
    if question.is_code and not question.key:
        yield "italic", _("Checked in the notebook.")
    elif not question.key:
        yield "italic", " ".join([_("Answers vary."), *notes.split()])
    else:
        yield "bold", question.key_on_paper(lesson.questions)
        for slip, hint in question.hints_in_words(lesson.questions):
            yield "plain", "\n" + _("If wrong ({slip}): {hint}").format(slip=slip, hint=hint)
        if question.key.hint:
            yield "plain", "\n" + _("Hint: {hint}").format(hint=question.key.hint)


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
    prompt = max(6 * (1 + len(question.prompt) // 75), ABOUT * bool(question.about))
    return prompt + question.paper_height() + 3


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
    height, about = question.paper_height(), ABOUT * bool(question.about)
    if document.will_page_break(height + max(6, about)):
        document.add_page()
    top, page = document.y, document.page
    for place, name in enumerate(question.about):
        document.picture(name, Box(MARGIN + place * about, top, about - 1, about - 1))
    document.set_y(top + about / 6)
    runs = [("bold", f"{numbers[question.id]}. {question.prompt}")]
    if earlier := sorted(numbers[name] for name in question.beside if name in numbers):
        runs.append(
            (
                "italic",
                " " + _("Look back at {numbers}.").format(numbers=listed([*map(str, earlier)])),
            )
        )
    write_runs(document, runs, MARGIN + about * len(question.about), SIZE)
    if document.page == page:
        document.set_y(max(document.y, top + about))
    if document.will_page_break(height):
        document.add_page()
    box = Box(MARGIN + INDENT, document.y, document.epw - INDENT, height)
    question.on_paper(document, box)
    document.set_y(box.bottom + 4)
