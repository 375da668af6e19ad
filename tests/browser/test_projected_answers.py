"""Nobody can scroll a projector, so the answers that a teacher chooses must all be on it."""

import pytest
from devices import as_a_command
from driving import free_port
from launching import showing
from marking_examples import install
from playwright.sync_api import expect

from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.marking.markbook import Exhibit
from seasonkit.questions.entries import LONGEST_WORDS
from seasonkit.questions.kinds.typed import typed
from seasonkit.questions.kinds.words import Words

SAID = "When my garden is empty I can pick for Owl, so no roll is wasted and we beat Winter. "


@pytest.mark.parametrize(
    ("count", "letters"), [(3, 400), pytest.param(6, LONGEST_WORDS, marks=pytest.mark.slow)]
)
def test_long_answers_all_fit(tmp_path, monkeypatch, new_page, count, letters):
    for name, value in install(tmp_path / "own").items():
        monkeypatch.setenv(name, value)
    lesson = next(one for one in all_lessons().values() if one.title == "Rolling along")
    question = next(q for q in lesson.questions if isinstance(q, Words) and not q.short)
    folder = ClassFolder(tmp_path / "class")
    room = folder.school.current
    room.lessons.assign(lesson)
    answers = {room.roster.add().id: typed((SAID * 300)[:letters]) for _ in range(count)}
    room.lessons.present(lesson.id, Exhibit(question.id, answers))
    room.announce(projected="answers")
    folder.store_changes()
    folder.close()

    with as_a_command(tmp_path / "class", free_port()) as server:
        page = new_page({"width": 1280, "height": 720})
        page.goto(server.teacher)
        page.goto(
            showing(page).get_by_role("link", name="Open the projector").evaluate("a => a.href")
        )
        shown = showing(page).get_by_role("listitem")
        expect(shown).to_have_count(count)
        for answer in shown.all():
            expect(answer).to_be_in_viewport(ratio=1)
            assert answer.evaluate("one => one.scrollHeight <= one.clientHeight")
