"""Whatever happens in a class, work that was shown as kept can be reached until it is deleted."""

import json
import os
from collections import defaultdict
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from classroom import Classroom
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from lesson_editions import EDITIONS
from marking_examples import install
from screens import Page, notice

from seasonkit.core.screens import notices
from seasonkit.harvest import Rules
from seasonkit.harvest.match.settings import Settings

DEVICES = st.sampled_from("abc")
ANY = st.integers(0, 5)  # picks from a list, whose length may depend on the dice
LESSON = EDITIONS[0].id


def one_of(things, which):
    things = list(things)
    return things[which % len(things)] if things else None


def trouble(browser):
    """An edit that changes a step's kind of game sets the old one aside, and says so."""
    return notice(browser).removesuffix(notices.unreadable())


class AnyClass(RuleBasedStateMachine):
    """Each thing that is typed is a new word, and each game is known by its id."""

    def __init__(self):
        super().__init__()
        self.temporary, self.patch = TemporaryDirectory(), pytest.MonkeyPatch()
        self.lessons = Path(self.temporary.name, "own")
        for name, value in install(self.lessons, EDITIONS[0]).items():
            self.patch.setenv(name, value)
        self.class_ = Classroom(Path(self.temporary.name, "class"))
        self.words = (f"word{number}x" for number in count())
        self.marking = defaultdict(set)  # by student: her words, and the teacher's about her
        self.own = defaultdict(set)  # by student: her own screens' games and inventions
        self.tables = defaultdict(set)  # by game: all who have sat at it
        self.drafts = {}  # by sitting and box
        self.held = {}  # by device that is offline: what was typed there, and by whom

    def teardown(self):
        try:
            for device in list(self.held):
                self.at(device)
            self.restart()
            self.marking_is_on_the_teachers_page()
        finally:
            self.class_.folder.close()
            self.patch.undo()
            self.temporary.cleanup()

    @property
    def room(self):
        return self.class_.room

    def student(self, which):
        return one_of(sorted(self.room.roster.students.values(), key=lambda s: s.animal), which)

    def at(self, device):
        """Its page, once it is online and has delivered what it held."""
        browser = self.class_[device]
        if device in self.held:
            message, word, typists = self.held.pop(device)
            browser.tap(*message, live=True)
            self.drafts[browser.screen._task, *message[:-1]] = message[-1]["answer"]
            for student in filter(None, map(self.room.roster.find, typists)):
                self.marking[student.id].add(word)
        return browser

    def ids_at(self, device):
        return [student.id for student in self.room.roster.at(device)]

    def tap(self, browser, *do):
        browser.tap(*do)
        assert not trouble(browser)

    @initialize(activity=st.sampled_from(["own", "tables"]), ends_in_a_lesson=st.booleans())
    def begin(self, activity, ends_in_a_lesson):
        """With something of each kind to lose, so that short runs are worth having."""
        self.join("a"), self.join("b"), self.join("b")
        self.start_a_round(activity)
        self.play("a", 3, 0), self.play("b", 3, 0)
        self.start_a_round("lesson")
        for device in "ab":
            self.play(device, 1, 0)
            self.write(device, 0, "send" if device == "a" else "")
        self.write("b", 1, "offline")
        if not ends_in_a_lesson:
            self.start_a_round(activity)

    # Students

    @rule(device=DEVICES)
    def join(self, device):
        browser = self.at(device)
        self.tap(browser, "add_partner" if self.ids_at(device) else "join")
        self.tap(browser, "show", "")

    @rule(which=ANY, device=DEVICES, sharing=st.booleans())
    def scan_a_card(self, which, device, sharing):
        self.at(device)
        if (student := self.student(which)) and not student.removed:
            self.class_.scan(student, device, sharing=sharing)

    @rule(device=DEVICES, which=ANY)
    def leave(self, device, which):
        browser = self.at(device)
        if student := one_of(self.room.roster.at(device), which):
            self.tap(browser, "leave", student.animal)

    @rule(device=DEVICES, step=st.integers(0, 1), then=st.sampled_from(["", "send", "offline"]))
    def write(self, device, step, then):
        """A draft is added to. An answer that was sent, or is another's, is typed over."""
        if not self.room.round.plan.lesson:
            self.start_a_round("lesson")
        browser = self.at(device)
        self.tap(browser, "lesson_step", step)
        if "answer" not in Page(browser).live:
            return
        word, ids = next(self.words), self.ids_at(device)
        box = browser.screen._task, *Page(browser).live["answer"]
        draft = self.drafts.get(box, "") + word
        message, self.drafts[box] = browser.typing(draft), "" if then == "send" else draft
        if then == "offline":
            self.held[device] = message, word, ids
            return self.class_.disconnect(device)
        self.tap(browser, *message)
        assert word in browser.view["html"]
        if then:
            self.tap(browser, *next(do for do in browser.offered if do[0] == "answer_send"))
        for student in ids:
            self.marking[student].add(word)

    @rule(device=DEVICES, moves=st.sampled_from([1, 3, 40]), which=ANY)
    def play(self, device, moves, which):
        browser = self.at(device)
        self.tap(browser, "lesson_step", 2)
        if not sum(browser.move(which) for _move in range(moves)):
            return
        assert not trouble(browser)
        if table := self.room.table_at(device):
            self.tables[table.match.id] |= set(table.students)
        else:
            task = browser.screen._task
            game = task._game_in_sight() if self.room.round.plan.lesson else task
            for student in self.ids_at(device):
                self.own[student].add(game.table.match.id)

    @rule(device=DEVICES)
    def invent(self, device):
        browser = self.at(device)
        if self.room.round.plan.activity == "invent" and Page(browser).fields.get("name") == "":
            browser.type(word := next(self.words), "name")
            for student in self.ids_at(device):
                self.own[student].add(word)

    @rule(device=DEVICES, which=ANY)
    def take_up_earlier_work(self, device, which):
        browser = self.at(device)
        self.tap(browser, "show", "me")
        earlier = [do for do in browser.offered if do[0] == "take_up"]
        self.tap(browser, *one_of(earlier, which) or ("show", ""))

    # The teacher

    @rule(
        activity=st.sampled_from(["lesson", "lesson", "free", "own", "tables", "teams", "invent"])
    )
    def start_a_round(self, activity):
        if activity == "lesson":
            self.class_.assign(LESSON)
        else:
            self.class_.start(activity, board=Settings(Rules(gardens=2, per_crop=1)))

    @rule(which=ANY)
    def go_back(self, which):
        self.room.go_back(one_of(self.room.rounds, which))

    @rule(step=st.sampled_from([None, 0, 1]), paused=st.sampled_from([False, False, True]))
    def pace_and_pause(self, step, paused):
        if self.room.round.plan.lesson:
            self.room.announce(step=step)
        self.room.pause(paused)
        for device in list(self.held):
            self.at(device)
        self.room.pause(False)

    @rule(which=ANY, box=ANY)
    def comment(self, which, box):
        if student := self.student(which):
            teacher, word = self.class_.marking(student, LESSON), next(self.words)
            boxes = [name for name in Page(teacher).live if student.id in name]
            if name := one_of(boxes, box):
                remark = teacher.screen.page.book().remark(*json.loads(name))
                self.tap(teacher, *teacher.typing(remark.comment + word, name))
                self.marking[student.id].add(word)

    @rule(edition=st.sampled_from(EDITIONS), saves=st.integers(0, 99))
    def edit_the_lesson(self, edition, saves):
        install(self.lessons, replace(edition, plan=" " * saves + next(self.words)))

    @rule(mistaken=ANY, real=ANY)
    def merge(self, mistaken, real):
        mistaken, real = self.student(mistaken), self.student(mistaken + 1 + real % 2)
        if mistaken is not real and not real.removed:
            self.tap(self.class_.teacher("students"), "really", mistaken.id, real.id)
            for kept in (self.marking, self.own):
                kept[real.id] |= kept.pop(mistaken.id, set())
            for players in self.tables.values():
                players |= {real.id} if mistaken.id in players else set()

    @rule(which=ANY, do=st.sampled_from(["remove", "put_back", "put_back", "delete"]))
    def remove_or_delete(self, which, do):
        if not (student := self.student(which)):
            return
        self.tap(self.class_.teacher("students"), do, student.id)
        if do != "put_back":  # she is shut out, and so is what she has yet to send
            for _message, _word, typists in self.held.values():
                typists[:] = [one for one in typists if one not in (student.id, *student.also)]
        if do == "delete":
            self.marking.pop(student.id, None), self.own.pop(student.id, None)
            for game in [game for game, players in self.tables.items() if student.id in players]:
                del self.tables[game]
            assert student.id not in str(self.room.parts.stored)

    # The network and the server

    @rule(device=DEVICES)
    def disconnect(self, device):
        self.class_.disconnect(device)

    @rule()
    def restart(self):
        self.class_.folder.store_changes()
        self.class_.restart()

    # What must hold

    @invariant()
    def pages_follow_the_class(self):
        for device in list(self.class_.browsers):
            assert not trouble(self.class_[device])
        for table in self.room.round.tables.values():
            if table.match.id in self.tables:
                self.tables[table.match.id] |= set(table.students)

    @rule()  # too slow for an invariant, and what is lost stays lost
    def marking_is_on_the_teachers_page(self):
        for student, words in self.marking.items():
            page = words and self.class_.marking(self.room.roster[student], LESSON).text
            assert [word for word in sorted(words) if word not in page] == []

    @invariant()
    def her_own_work_is_on_her_screen_or_on_offer(self):
        for student, kept in self.own.items():
            parts = [self.room.parts.under(f"{at}/{student}") for at in ("work", "put aside")]
            assert [one for one in sorted(kept) if one not in str(parts)] == []

    @invariant()
    def a_tables_game_is_counted_or_can_be_carried_on(self):
        found = set(self.room.results.records)
        for one in self.room.rounds.values():
            for table in one.tables.values():
                is_somebodys = table.students or any(map(table.waits_for, table.left))
                if is_somebodys or one.plan.activity != "own":
                    found.add(table.match.id)
        assert self.tables.keys() <= found

    @invariant()
    def a_game_is_counted_once(self):
        """Or once by each of a pair who parted before its end."""
        records = self.room.results.records
        counted = [
            (entry.id[:5], student)
            for _tally, entry in self.room.results.entries()
            for student in {one for seat in records[entry.id]["seats"] for one in seat}
        ]
        assert len(counted) == len(set(counted))

    @invariant()
    def each_device_has_a_seat_to_itself(self):
        this = self.room.round
        for device in self.room.online if this.plan.activity in ("own", "tables") else ():
            if ids := self.ids_at(device):
                mates = this.table_of(ids[0]).seat_mates(ids[0])
                assert {mate for mate in mates if self.room.roster[mate].device} == set(ids)


TestAnyClass = AnyClass.TestCase
TestAnyClass.settings = settings(
    max_examples=int(os.environ.get("SEASONKIT_EXAMPLES", "15")),
    stateful_step_count=40,
    phases=[Phase.generate],
)
