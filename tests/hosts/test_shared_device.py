"""Children and a teacher take turns at one device, and nobody's work is lost."""

import json
import sqlite3
import time
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking_examples import LESSON, file, install
from screens import Page, choose_pin, fill, notice, press

from seasonkit.core.screens.screen import SHORT_PAUSE
from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.server.app import Server
from seasonkit.hosts.server.visit import Visit
from seasonkit.hosts.site.store import BrowserStore
from seasonkit.hosts.store import Store
from seasonkit.lessons.lesson import LessonStep
from seasonkit.playroom.screen import PlayroomScreen

SAMPLES = Path(__file__).parents[1] / "samples"
YEAR = 365 * 24 * 60 * 60


class Device:
    """A browser on a newly started `play`."""

    def __init__(self, path, name="a", server=None):
        self.server = server or Server(PlayroomScreen, Store(path), "en")
        self.visit = self.server.visit(name * 32)
        self.visit.connections.add(self)
        self.load()

    def load(self):
        self.asker = object()
        self.send(browser="")

    def deliver(self, message, data=None):
        self.view = message.get("view") or self.view

    def send(self, **message):
        self.visit.receive(message | {"asker": self.asker})

    def tap(self, *do, live=False):
        self.send(do=do, live=live)

    def press(self, *names):
        for name in names:
            press(self, next(one for one in Page(self).buttons if one.startswith(name)))
        return self

    @property
    def text(self):
        return Page(self).text

    def as_teacher(self):
        if "Carry on?" in self.text:
            self.press("Carry on")
        self.press("Lessons", "For teachers")
        if "Teacher’s code" in self.text:
            fill(self, pin=self.server.desk.code)
            self.press("Go in")
            choose_pin(self, "246810")
        else:
            fill(self, pin="246810")
            self.press("Go in")
        assert not notice(self)
        return self

    def mark(self, *names):
        self.tap("open", [file(name, why="No roll is wasted.") for name in names])
        for student in self.papers:
            self.tap("comment", {json.dumps([student, "why"]): "Say more."}, live=True)
        return self

    @property
    def papers(self):
        return self.visit.screen.marking.pile.papers

    @property
    def comments(self):
        return sorted((p.name, r.comment) for p in self.papers.values() for r in p.remarks.values())


def at_once(_visit, job):
    outcome = Future()
    outcome.set_result(job())
    return outcome


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(Visit, "_run", at_once)
    monkeypatch.setenv("SEASONKIT_LESSONS", install(tmp_path / "own")["SEASONKIT_LESSONS"])
    return tmp_path / "play.sqlite"


def move_the_clock(monkeypatch, seconds):
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)


def answer(device, words):
    device.press("Lessons", "Rolling along")
    fill(device, answer=words)
    return device


def ways_back(device):
    return [
        has["data-do"] for _, has in Page(device).tags if "bring_back" in has.get("data-do", "")
    ]


def bring_back(device, at):
    device.press("Earlier work").tap(*json.loads(ways_back(device)[at]))


# Children


def test_every_fresh_start_can_be_taken_back_after_the_bar_is_closed(path):
    device = Device(path)
    for child in range(15):
        answer(device, str(child)).press("Start fresh")
    device = Device(path).press("Close")
    assert ways_back(device) == []
    for child in range(15):
        bring_back(device, -1)
        assert Page(device).fields["answer"] == str(child)


@given(st.lists(st.sampled_from(["own", "shared", "unshare", "fresh", 0, -1]), max_size=30))
def test_whatever_was_kept_can_be_reached_just_once(taps):
    store, written = BrowserStore({}), []
    for at, tap in enumerate(taps):
        keeper = Keeper(store, "device")
        work, shared = keeper.work(), keeper.about.get("shared", {})
        if tap == "fresh":
            keeper.put_aside()
        elif tap == "unshare":
            keeper.keep(work, keeper.about | {"shared": {}, "untouched": not work})
        elif isinstance(tap, str):
            written += [f"{tap}/{at}"]
            shared |= {"shared": "A tally."} if tap == "shared" else {}
            keeper.keep(work | {written[-1]: at}, {"summary": "", "shared": shared})
        elif earlier := list(keeper.earlier()):
            keeper.bring_back(earlier[tap])
        reached = [part for held in (keeper, *keeper.earlier()) for part in held.work()]
        assert sorted(reached) == sorted(written)


def test_a_tap_carries_nothing_that_is_set_aside(path):
    device, sizes = Device(path), set()
    for _ in range(5):
        answer(device, "7").press("Start fresh")
        sizes.add(len(device.server.store.read(device.visit.keeper.owner)))
    assert len(sizes) == 1
    device.server.store.read = None  # a tap that read any would fail
    assert not notice(device.press("Roll"))


def test_work_with_no_summary_is_set_aside_but_an_untouched_screen_is_not(path):
    device = Device(path).press("Start fresh", "Start fresh")
    assert "Earlier work" not in Page(device).buttons
    fill(device.press("Class tally"), team="half typed")
    assert device.visit.screen.summary() == ""
    assert Page(device.press("Start fresh", "Bring it back")).fields["team"] == "half typed"


def test_the_tally_and_the_calendar_outlast_a_childs_fresh_start(path):
    device = Device(path).press("Class tally", "We beat Winter", "What’s in season", "Your own")
    device.tap("load", [("Otago.csv", b"name,kind,months\nFigs,fruit,Feb-Mar\n")])
    fill(device, region="Otago")
    device.tap("use")
    device.press("Harvest game", "Roll", "Start fresh", "Class tally", "Winter came")
    device = Device(path).press("Harvest game", "Bring it back")
    assert device.visit.screen.page.game.steps
    assert "Otago" in device.press("What’s in season", "Pick a month").text
    assert len(device.press("Class tally").visit.screen.page.results) == 2
    assert len(device.press("Start fresh", "Class tally").visit.screen.page.results) == 0
    assert len(device.press("Bring it back").visit.screen.page.results) == 2


def test_a_page_that_cannot_be_restored_costs_only_itself_and_stays_stored(path):
    device = answer(Device(path).press("Roll"), "seventy")
    device.server.store.write(device.visit.keeper.owner, {"now/harvest/match": '"odd"'})
    device = Device(path)
    assert "could not be opened" in notice(device) and Page(device).fields["answer"] == "seventy"
    assert not notice(device.press("Harvest game", "Roll"))
    assert "odd" in str(Device(path).visit.keeper.work())


@pytest.mark.parametrize("edit", [{"game": "cards"}, {"name": "another"}])
def test_editing_a_steps_game_costs_no_answer_and_the_game_returns_with_the_step(path, edit):
    def write_lesson(**changes):
        step = LessonStep("Play", ({"game": "harvest", "name": "ours"} | changes,), "")
        install(path.parent / "own", replace(LESSON, steps=(LESSON.steps[0], step)))

    write_lesson()
    device = answer(Device(path), "seventy").press("Next", "Roll")
    played = device.visit.screen.page._open.games["ours"].game
    write_lesson(**edit)
    assert Page(Device(path).press("Back")).fields["answer"] == "seventy"
    write_lesson()
    device = Device(path).press("Next")
    if "game" in edit:
        device.press("My other game")
    assert device.visit.screen.page._open.games["ours"].game == played


@pytest.mark.parametrize("seconds", [YEAR, -YEAR])
def test_typing_is_kept_when_it_arrives_after_a_long_pause(path, monkeypatch, seconds):
    device = answer(Device(path), "3")
    typing = Page(device).live["answer"]
    move_the_clock(monkeypatch, seconds)
    device.tap(*typing, {"answer": "36"}, live=True)
    assert "Carry on?" in device.text
    assert Page(Device(path).press("Carry on")).fields["answer"] == "36"


def test_nothing_is_called_saved_while_the_store_is_failing(path):
    device = answer(Device(path), "seventy")
    device.server.store._open().execute("PRAGMA query_only = ON")
    device.server.store._disconnect = lambda: None  # so that it stays that way
    device.tap(*next(do for do in Page(device).buttons.values() if do[0].startswith("answer")))
    assert "Work is not being kept" in device.text
    assert "Saved" not in str(device.view) and "is kept" not in str(device.view)
    device.server.store._open().execute("PRAGMA query_only = OFF")
    assert "Saved" in device.press("Next", "Back").text


# The teacher


@pytest.mark.parametrize("seconds", [YEAR, -YEAR])
def test_marking_outlasts_children_and_any_clock_and_is_never_offered(path, monkeypatch, seconds):
    device = Device(path).as_teacher().mark("Ana", "Ben").press("Lock")
    for _ in range(12):
        seen = device.press("Harvest game", "Roll", "Start fresh").text
        seen += device.press("Earlier work").text
        assert "Marking" not in seen and "Ana" not in seen
        device.press("Back")
    device.tap("bring_back", "marking")
    assert "Ana" not in device.text
    move_the_clock(monkeypatch, seconds)
    assert Device(path, "b").as_teacher().comments == [("Ana", "Say more."), ("Ben", "Say more.")]


@pytest.mark.parametrize("how", ["lock", "reload", "pause", "left in sight"])
def test_the_desk_shuts_when_she_leaves_it(path, monkeypatch, how):
    device = Device(path).as_teacher().mark("Ana")
    device.send(browser="")  # as on coming back from choosing files
    assert "Ana" in device.text
    if how == "lock":
        device.press("Lock")
    elif how == "reload":
        device.load()
    elif how == "pause":
        move_the_clock(monkeypatch, SHORT_PAUSE + 1)
        device.send(browser="")
    else:
        device.tap(*json.loads(device.view["later"][1]))
    assert "Choose a lesson" in device.text
    device.press("For teachers")
    for guess in ("", "123456"):
        fill(device, pin=guess)
        assert notice(device.press("Go in")) and "Ana" not in device.text


def test_only_the_teachers_code_sets_a_pin_and_forgetting_one_loses_nothing(path):
    child = Device(path).press("Lessons", "For teachers")
    child.tap("minute")
    fill(child, pin="00000")
    assert "not the teacher’s code" in notice(child.press("Go in"))
    Device(path).as_teacher().mark("Ana")
    device = Device(path).press("For teachers", "I forgot")
    fill(device, pin=device.server.desk.code)
    device.press("Go in")
    for pin, again in (("123", "123"), ("abcdef", "abcdef"), ("135791", "135790")):
        fill(device, pin=pin, again=again)
        assert notice(device.press("Go in"))
    choose_pin(device, "135 791")
    assert device.comments == [("Ana", "Say more.")]


def test_a_child_cannot_hide_a_report_of_damage_from_the_teacher(path):
    device = Device(path)
    device.server.store.report("renamed", name="play (1).sqlite")
    assert "play (1)" in device.press("Roll").text
    assert "play (1)" not in device.press("Close").text
    assert "play (1)" in device.as_teacher().text
    assert "play (1)" not in device.press("Close", "Lock").text


def test_a_paper_that_cannot_be_read_costs_only_itself_and_stays_stored(path):
    device = Device(path).as_teacher().mark("Ana", "Ben")
    device.server.store.write("marking", {f"now/paper/{next(iter(device.papers))}": '"odd"'})
    device = Device(path).press("For teachers")
    fill(device, pin="246810")
    assert "could not be opened" in notice(device.press("Go in"))
    device = Device(path).as_teacher()
    assert device.comments == [("Ben", "Say more.")] and "odd" in str(device.visit.keeper.work())


def test_undo_brings_back_a_removed_file_after_a_restart(path):
    device = Device(path).as_teacher().mark("Ana")
    device.tap("remove", *device.papers)
    assert Device(path).as_teacher().press("Undo").comments == [("Ana", "Say more.")]


def test_the_teacher_sees_what_has_piled_up_and_deletes_only_what_she_agrees_to(path):
    child = answer(Device(path), "first child").press("Start fresh")
    answer(child, "second child")
    teacher = Device(path, "b", child.server).as_teacher().mark("Ana").press("Start fresh")
    teacher.mark("Ben").press("Stored work")
    assert teacher.text.count("Rolling along") == 2 and "Browser AAAA · set aside" in teacher.text
    assert "Yours · set aside" in teacher.text
    assert teacher.press("Delete all", "Keep it").text.count("Rolling along") == 2
    teacher.press("Delete students’ set-aside", "Delete for good")
    assert teacher.text.count("Rolling along") == 1
    assert not any(b"first child" in f.read_bytes() for f in path.parent.rglob("*") if f.is_file())

    teacher.press("Delete all")
    fill(child, answer="second child, still at work")
    assert "Rolling along" in teacher.press("Delete for good").text
    teacher.press("Delete all", "Delete for good")
    child.tap("roll")
    assert not notice(child) and "Earlier work" not in Page(child).buttons
    assert "second child" not in str(Device(path).visit.keeper.work())
    assert teacher.press("Marking").comments == [("Ben", "Say more.")]
    assert teacher.press("Bring it back").comments == [("Ana", "Say more.")]


def test_marking_inside_version_1_work_goes_to_the_teacher_whole(path):
    """The sample has marking in use, marking set aside, and marking set aside as damaged."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / "play-v1.sql").read_text("utf-8"))
    Device(path)  # and then once more, which must add nothing
    teacher = Device(path, "c").as_teacher()
    piles = [teacher.comments]
    for _ in range(2):
        bring_back(teacher, -1)
        piles += [teacher.comments]
        assert {paper.remarks["why"].level for paper in teacher.papers.values()} == {3}
    assert len(ways_back(teacher.press("Earlier work"))) == 2
    assert piles == [
        [("Ana", "Set aside by a child."), ("Ben", "Set aside by a child.")],
        [("Ana", "Set aside as damaged.")],
        [("Ana", "Still in use.")],
    ]
    for name in "ab":
        child = Device(path, name)
        assert "Marking" not in child.text
        child.tap("carry_on")
        if name == "a":
            bring_back(child, 0)
        assert child.press("Harvest game").visit.screen.page.game.steps
        keeper = child.visit.keeper
        assert not any("Ana" in str(held.work()) for held in (keeper, *keeper.earlier()))


def test_the_version_2_sample_opens_whole(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / "play-v2.sql").read_text("utf-8"))
    child = Device(path)
    child.tap("carry_on")
    assert Page(child).fields["answer"] == "Zoë’s second"
    assert child.press("Harvest game").visit.screen.page.game.steps
    bring_back(child, 0)
    assert Page(child).fields["answer"] == "Set aside"
    teacher = Device(path, "c").press("Lessons", "For teachers")
    fill(teacher, pin="246810")
    assert teacher.press("Go in").comments == [("Ana", "Say more."), ("Ben", "Say more.")]


def test_version_1_work_in_lesson_4_resumes_at_its_question_with_both_boards(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((SAMPLES / "lesson-4-v1.sql").read_text("utf-8"))
    for _start in range(2):
        device = Device(path)
        device.tap("carry_on")
        assert "Step 16 of 17" in device.text and "No roll is wasted." in device.text
    for step in (1, 4):
        device.tap("lesson_step", step)
        assert len(device.visit.screen.page._open._game_in_sight().game.steps) == 1
