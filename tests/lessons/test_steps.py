"""Lessons in no-code mode, one step a screen."""

import html
import json
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from screens import Page, fill, notice, press

from seasonkit.harvest.match.match import Match
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.hosts.notebook.widgets.playroom import open_playroom
from seasonkit.lessons import ask_number
from seasonkit.lessons.lesson import all_lessons, read_lesson
from seasonkit.lessons.player.screen import LessonScreen, answers_in
from seasonkit.questions.answer import Answer
from seasonkit.questions.marks import RIGHT

SAMPLES = Path(__file__).parents[1] / "samples"
STEPPED = [lesson for lesson in all_lessons().values() if lesson.steps]


def opened(lesson):
    lesson = (
        next(one for one in STEPPED if one.id[:2] == lesson) if isinstance(lesson, str) else lesson
    )
    widget = ScreenWidget(partial(LessonScreen, lesson=lesson))
    return widget, widget.session.screen


def go_to(widget, question):
    steps = widget.session.screen.lesson.steps
    widget.tap("lesson_step", [step.question for step in steps].index(question))


def reopened(screen):
    widget, again = opened(screen.lesson)
    widget.session.update(lambda: again.restore(json.loads(json.dumps(screen.dump()))))
    assert not notice(widget)
    return widget, again


def choose(room, title):
    press(room, next(name for name in Page(room).buttons if name.startswith(title)))


@pytest.mark.parametrize("lesson", STEPPED, ids=lambda lesson: lesson.id)
def test_a_student_can_go_on_and_back_with_no_answer_and_is_sent_no_key_or_note(lesson):
    widget, screen = opened(lesson)
    seen = widget.view["html"]
    for name, moves in (
        ("Next", range(1, len(lesson.steps))),
        ("Back", range(len(lesson.steps) - 2, -1, -1)),
    ):
        for step in moves:
            press(widget, name)
            assert screen.step == step and not notice(widget)
            seen += widget.view["html"]
    keys = [question.dump()["key"] for question in lesson.questions]
    secrets = [key[part] for key in keys for part in ("hint", "praise") if part in key]
    secrets += [hint for key in keys for _about, hint in key.get("hints", ())]
    assert secrets and [text for text in secrets if html.escape(text) in seen] == []
    assert any(step.notes for step in lesson.steps) and "Discovery" in lesson.plan
    assert "Teacher." not in seen and "Discovery" not in seen


def test_a_note_is_at_the_step_that_it_is_about_and_a_graph_stays_for_its_questions():
    steps = {step.question: step for step in opened("02")[1].lesson.steps}
    assert "Apples last all year" in steps["cherry-card"].notes
    first, last = (
        [b["alt"] for b in steps[q].blocks if "alt" in b] for q in ("most-fruit", "more-fruit")
    )
    assert first == last and "Aug 16" in first[0]


def test_a_class_can_hold_a_student_at_a_step():
    widget, screen = opened("03")
    widget.session.update(lambda: screen.pace(4))
    widget.tap("lesson_step", 5)
    assert screen.step == 4 and not {"Next", "Back"} & Page(widget).buttons.keys()
    widget.session.update(lambda: screen.pace(None))
    press(widget, "Next")
    assert screen.step == 5


def test_typing_that_arrives_late_does_not_land_in_the_next_question():
    widget, screen = opened("02")
    go_to(widget, "more-fruit")
    widget.tap("answer_type", "july-fruit", {"answer": "13"}, live=True)
    assert screen.answers == {}


def test_a_percent_is_marked_against_the_students_own_games_here_and_by_the_teacher():
    widget, screen = opened("04")
    go_to(widget, "many-games")
    press(widget, "Play 10,000 games")
    wins = int(screen.answers["many-games"].entry["together"])
    press(widget, "Next")
    for text, reply in {wins: "number of wins", f"{wins} out of 10,000": "Yes!"}.items():
        fill(widget, answer=str(text))
        press(widget, "Check")
        assert reply in Page(widget).text
    answers = answers_in(screen.dump())
    asked = screen.lesson.question("together-percent")
    assert asked.mark(answers[asked.id].entry, answers).verdict == RIGHT


def test_one_game_shown_twice_is_one_game_and_outlasts_a_restart():
    widget, screen = opened("01")
    first, second = (n for n, s in enumerate(screen.lesson.steps) if "game" in s.blocks[0])
    widget.tap("lesson_step", first)
    press(widget, "Roll")
    game = screen.games["our game"].game
    widget.tap("lesson_step", second)
    assert game.steps and reopened(screen)[1].games["our game"].game.steps == game.steps


def test_a_student_plays_the_game_that_she_designed_last():
    widget, screen = opened("06")
    playing = max(n for n, s in enumerate(screen.lesson.steps) if "game" in s.blocks[0])
    for per_crop in (4, 5):
        go_to(widget, "fair-game")
        press(widget, "One more: Vegetables in a row")
        widget, screen = reopened(screen)
        widget.tap("lesson_step", playing)
        assert screen.games["my game"].game.rules.per_crop == per_crop


def test_a_game_made_with_an_earlier_design_can_be_played_on():
    widget, screen = opened("06")
    playing = max(n for n, s in enumerate(screen.lesson.steps) if "game" in s.blocks[0])
    played = []
    for _ in range(3):
        go_to(widget, "fair-game")
        press(widget, "One more: Vegetables in a row")
        widget.tap("lesson_step", playing)
        press(widget, "Roll")
        played += [screen.games["my game"].game]
    for game in (played[1], played[0], played[2]):
        press(widget, "My other game")
        widget, screen = reopened(screen)
        assert screen.games["my game"].game == game


def test_an_answer_that_cannot_be_read_costs_only_itself_and_stays_stored():
    _widget, screen = opened(read_lesson(SAMPLES / "lesson-v1.json"))
    parts = json.loads((SAMPLES / "lesson-work-v1.json").read_bytes())
    first, *others = answers_in(parts)
    screen.restore(parts | {f"answer/{first}": "odd"})
    assert list(screen.answers) == others
    assert "odd" in str(reopened(screen)[1].dump())


def test_lessons_are_listed_and_each_keeps_its_place():
    room = open_playroom()
    press(room, "Lessons")
    for title, steps in (("Likely or unlikely?", 3), ("Harvest together", 1)):
        choose(room, title)
        for _ in range(steps):
            press(room, "Next")
        press(room, "All lessons")
    again = open_playroom()
    again.session.update(lambda: again.session.screen.restore(room.session.screen.dump()))
    choose(again, "Likely or unlikely?")
    assert "Step 4 of" in Page(again).text


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 3', "newer Seasonkit"),
        ('"steps"', '"x"', "damaged"),
        ("{", "", "damaged"),
    ],
)
def test_a_lesson_that_cannot_be_read_is_named_and_the_rest_open(
    tmp_path, monkeypatch, old, new, said
):
    monkeypatch.setenv("SEASONKIT_LESSONS", str(tmp_path))
    (tmp_path / "steps").mkdir()
    text = (SAMPLES / "lesson-v1.json").read_text("utf-8")
    (tmp_path / "steps" / "bad.json").write_text(text.replace(old, new), "utf-8")
    shutil.copy(SAMPLES / "lesson-v1.json", tmp_path / "steps" / "good.json")
    room = open_playroom()
    press(room, "Lessons")
    assert re.search(f"{said}.*bad.json|bad.json.*{said}", Page(room).text)
    choose(room, "Heads or tails?")


def test_the_version_1_samples_open_whole(kernel):
    """A lesson with every kind of question, its work part done, and a student's sealed call."""
    widget, screen = opened(read_lesson(SAMPLES / "lesson-v1.json"))
    parts = json.loads((SAMPLES / "lesson-work-v1.json").read_bytes())
    screen.restore(parts)
    for name, part in screen.dump().items():
        if name.startswith("answer/"):
            kept = Answer.load(part)
            part = {"entry": kept.entry, "tries": [*kept.tries], "tried": kept.tried}
        elif name.endswith("/match"):  # whose file is written again in today's version
            assert json.loads(part["file"])["steps"] == json.loads(parts[name]["file"])["steps"]
            assert Match.from_file(parts[name]["file"]).to_file().decode() == part["file"]
            part |= {"file": parts[name]["file"]}
        assert part == parts[name]
    assert screen.dump().keys() == parts.keys()
    marks = [q.mark(screen.answers[q.id].entry, screen.answers) for q in screen.lesson.questions]
    assert "".join(one.verdict[0] for one in marks) == "oororwro"
    for step in range(len(screen.lesson.steps)):
        widget.tap("lesson_step", step)
        assert not notice(widget)
    sealed = ask_number("q", "?", sealed="1:eyJhbnN3ZXIiOjIxLCJoaW50IjoiQ291bnQuIn0=")
    assert sealed.question.dump()["key"] == {"answer": 21, "hint": "Count."}


def test_the_version_2_sample_opens_whole_with_its_pictures_and_its_game_in_sight():
    lesson = read_lesson(SAMPLES / "lesson-v2.json")
    assert lesson.question("picked-alone").about == ("basket",)
    widget, _screen = opened(lesson)
    widget.tap("lesson_step", 2)
    assert "Our harvest" not in Page(widget).text
    widget.tap("lesson_step", 1)
    press(widget, "Roll")
    widget.tap("lesson_step", 2)
    assert "Our harvest" in Page(widget).text and not notice(widget)


def test_the_steps_need_only_the_standard_library_and_their_games_only_numpy():
    code = """
import sys
for name in "numpy pandas matplotlib markdown_it nbformat IPython ipywidgets".split():
    sys.modules[name] = None
from unittest.mock import Mock
from seasonkit.questions.answer import Answer
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.player.screen import LessonScreen

for lesson in all_lessons().values():
    for step in range(len(lesson.steps)):
        screen = LessonScreen(Mock(), lesson)
        screen.pace(step)
        screen.stage()
del sys.modules["numpy"]
print(all_lessons()["04-does-helping-help"].question("ten-games").run({}, 10, 1))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "'together'" in done.stdout, done.stderr
