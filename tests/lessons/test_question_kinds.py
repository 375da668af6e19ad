"""Each kind of question is one class, and all that is stored of it is checked by its type."""

import inspect
import io
import json
import re
from functools import partial
from pathlib import Path

import pytest
from pypdf import PdfReader
from screens import Page, fill, press

from seasonkit.core.screens.html import join
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.lessons import public
from seasonkit.lessons.lesson import Lesson, LessonStep
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.markbook import Markbook, Submission
from seasonkit.lessons.marking.screens.grid import Grid
from seasonkit.lessons.paper.question_pages import key_page, question_pages
from seasonkit.lessons.player.screen import LessonScreen
from seasonkit.questions.answer import Answer
from seasonkit.questions.keys import seal
from seasonkit.questions.kinds import KINDS, load_question
from seasonkit.questions.kinds.number import Number, NumberKey

ROOT = Path(__file__).parents[2]
SAMPLE = json.loads((ROOT / "tests/samples/lesson-v1.json").read_bytes())["questions"]


@pytest.fixture
def ask_spelling(monkeypatch, kernel):
    """The manual's own example, added to the list."""
    manual = (ROOT / "docs/developers/contributing.md").read_text("utf-8")
    module = {"__name__": __name__}
    exec(re.search(r"## A new kind of question.*?```python\n(.*?)```", manual, re.S)[1], module)
    monkeypatch.setitem(KINDS, module["Spelling"], module["ask_spelling"])
    return public.ask_spelling


def words_on(document):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(document.output())).pages)


def test_a_ninth_kind_goes_through_a_step_a_hand_in_the_grid_and_paper(ask_spelling):
    asked = ask_spelling("red", "Spell the red fruit.", capitals=True, answer="Tomato").question
    sealed = ask_spelling("red", asked.prompt, capitals=True, sealed=seal(asked.dump()["key"]))
    assert sealed.question == asked and "capitals" in inspect.signature(ask_spelling).parameters
    steps = (LessonStep("Spell", ({"question": "red"},)),)
    made = Lesson("spell", "Spelling", "2", 5, "", (asked,), steps)
    lesson = Lesson.load(json.loads(json.dumps(made.dump())))

    step = ScreenWidget(partial(LessonScreen, lesson=lesson))
    for text, reply in {"tomato": "Not yet. Check each letter.", "Tomato": "Yes!"}.items():
        assert "Tomato" not in step.view["html"]
        fill(step, answer=text)
        press(step, "Check")
        assert reply in Page(step).text

    file = HandIn.now(
        "1", "Ana", "", "spell", {"red": asked}, step.session.screen.answers
    ).to_file()
    work = HandIn.load(json.loads(file))
    assert work.questions == (asked.without_key(),)
    ana = Submission("1", "Ana", "", work.answers)
    book = Markbook.of(lesson, [ana], {}, ())
    assert book.score(ana) == (1, 1) and re.search("Tomato.*×2", join(Grid().draw(book)))

    blank, key = (words_on(pages("letter", lesson)) for pages in (question_pages, key_page))
    assert "1. Spell the red fruit." in blank and "Tomato" not in blank and "Tomato" in key


def test_the_public_calls_are_those_in_the_list():
    from seasonkit import lessons

    calls = {name for name in lessons.__all__ if name.startswith("ask_")}
    assert calls == {f"ask_{kind.kind}" for kind in KINDS}
    for ask in KINDS.values():
        call = getattr(lessons, ask.__name__)
        assert (call.__doc__, inspect.signature(call)) == (ask.__doc__, inspect.signature(ask))


@pytest.mark.parametrize("saved", SAMPLE, ids=lambda saved: saved["id"])
def test_a_stored_question_is_written_again_as_it_was(saved):
    assert load_question(saved).dump() == saved


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("riddle", {}),
        ("number", {"prompt": 7}),
        ("number", {"settings": {"most": "ten"}}),
        ("number", {"settings": {"share": "no"}}),
        ("number", {"key": {"answer": float("nan")}}),
        ("number", {"key": {"hint": "No answer."}}),
        ("choice", {"key": {"answer": "not a list"}}),
        ("choice", {"rows": [{"id": "a", "label": ["b"]}]}),
        ("counts", {"settings": {"shape": "pie"}}),
        ("line", {"settings": {"marks": ["one"]}}),
        ("experiment", {"settings": {"games": {"a": {"strategy": "alone"}}}}),
    ],
)
def test_a_field_of_the_wrong_type_is_refused(kind, change):
    saved = Number("q", "?").dump() | {"kind": kind, "settings": {}}
    if kind in ("number", "choice", "counts", "experiment"):
        assert load_question(saved).kind == kind
    with pytest.raises((ValueError, TypeError)):
        load_question(saved | change)


def test_the_class_is_charted_when_an_answer_can_no_longer_be_read():
    """A hand-in has no unit, so "3 sacks" is unread once its question has left the lesson."""
    asked = Number("q", "?", unit="sacks", key=NumberKey(3))
    students = []
    for text in ("3 sacks", "3"):
        answers = {"q": Answer().with_entry({"answer": text}, asked).sent()}
        work = HandIn.now(text, "Ana", "", "gone", {"q": asked}, answers)
        students.append(Submission(text, "Ana", "", work.answers))
    book = Markbook.of(Lesson("gone", "Gone", "", 0, "", (), ()), students, {}, ())
    [spread] = book.spreads(book.questions[0])
    assert [(bar.label, bar.size) for bar in spread.columns] == [("3", 1)]
