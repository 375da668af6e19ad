"""Whatever children and their teacher do at one device in `play`, nobody's work is lost."""

import json
import os
import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from lesson_editions import EDITIONS
from marking_examples import install
from screens import Page, fill, notice
from test_shared_device import YEAR, Device, at_once, bring_back, move_the_clock, ways_back

from seasonkit.hosts.server.visit import Visit

ANY = st.integers(0, 5)


def words_in(anything):
    return set(re.findall(r"word\d+x", str(anything)))


class AnyDevice(RuleBasedStateMachine):
    """Each thing that is typed is a new word, and each game is known by its id."""

    def __init__(self):
        super().__init__()
        self.temporary, self.patch = TemporaryDirectory(), pytest.MonkeyPatch()
        self.folder = Path(self.temporary.name)
        self.patch.setattr(Visit, "_run", at_once)
        self.patch.setenv(*install(self.folder, EDITIONS[0]).popitem())
        self.device = Device(self.folder / "play.sqlite")
        self.words = (f"word{number}x" for number in count())
        self.work = set()  # the children's words and games
        self.files = []  # each one handed in, with the words that it must hold
        self.marked, self.comments = set(), set()

    def teardown(self):
        try:
            self.restart()
            self.all_marking_is_there()
            self.all_work_can_be_brought_back()
        finally:
            self.device.server.store.close()
            self.patch.undo()
            self.temporary.cleanup()

    def child(self):
        return self.device.press("Carry on") if "Carry on?" in self.device.text else self.device

    def lesson_at(self, step):
        device = self.child()
        device.tap("tab", "lessons")
        if any(name.startswith(EDITIONS[0].title) for name in Page(device).buttons):
            device.press(EDITIONS[0].title)
        device.tap("lesson_step", step)
        return device

    # Children

    @rule(step=st.integers(0, 1), send=st.booleans())
    def write(self, step, send):
        """A draft is added to, and an answer that was sent is typed over."""
        device = self.lesson_at(step)
        if "answer" in Page(device).live:
            boxed = re.search(r"<textarea.*?</textarea>", device.view["html"], re.DOTALL)[0]
            draft = [] if "Saved." in device.text else sorted(words_in(boxed))
            fill(device, answer=" ".join([*draft, word := next(self.words)]))
            assert word in (device.press("Done") if send else device).text
            self.work.add(word)

    @rule()
    def play(self):
        device = self.lesson_at(2)
        if "Roll" in Page(device).buttons:
            game = device.press("Roll").visit.screen.page._open._game_in_sight()
            self.work.add(game.table.match.id)

    @rule(is_new=st.booleans(), name=st.sampled_from(["7", "8"]))
    def hand_in(self, is_new, name):
        device = self.lesson_at(0)
        if words := words_in(device.visit.screen.dump()):
            device.tap("handing_in", 1)
            device.tap("signer", int(not is_new))
            fill(device, name=name)
            if "together" in Page(device).live:
                fill(device, together=True)
            device.visit.download = lambda *file: self.files.append((file, words))
            device.tap("hand_in")
            assert "in your downloads" in device.text
            device.press("Back to the lesson")

    @rule(closes_the_bar=st.booleans())
    def start_fresh(self, closes_the_bar):
        device = self.child().press("Start fresh")
        assert not words_in(device.visit.screen.dump())
        if closes_the_bar:
            device.tap("decline")

    @rule(which=ANY)
    def bring_back(self, which):
        if pieces := self.pieces_of_earlier_work():
            bring_back(self.device, which % pieces)

    def pieces_of_earlier_work(self):
        if "Earlier work" not in Page(self.child()).buttons:
            return 0
        pieces = len(ways_back(self.device.press("Earlier work")))
        self.device.tap("earlier", 0)
        return pieces

    # The teacher

    @rule(edition=st.sampled_from(EDITIONS))
    def edit_the_lesson(self, edition):
        install(self.folder, edition)

    @rule(newest_first=st.booleans(), box=ANY)
    def mark(self, newest_first, box):
        """She opens the files, some of them again, and adds to one comment."""
        if not self.files:
            return
        desk = self.device.as_teacher()
        for file, words in self.files[:: -1 if newest_first else 1]:
            desk.tap("open", [file])
            self.marked |= words
        student = sorted(desk.papers)[box % len(desk.papers)]
        desk.tap("look", student, "")
        boxes = [name for name in Page(desk).live if name.startswith("[")]
        name, word = boxes[box % len(boxes)], next(self.words)
        before = desk.visit.screen.marking.book().remark(*json.loads(name)).comment
        fill(desk, **{name: before + word})
        assert not notice(desk)
        self.comments.add(word)
        desk.load()

    # The computer

    @rule()
    def restart(self):
        self.device.server.store.close()
        self.device = Device(self.folder / "play.sqlite")

    @rule(years=st.sampled_from([-1, 1]))
    def restart_with_a_wrong_clock(self, years):
        move_the_clock(self.patch, years * YEAR)
        self.restart()

    # What must hold. The first two are too slow for invariants, and what is lost stays lost.

    def all_marking_is_there(self):
        desk, found = self.device.as_teacher(), set()
        for student in desk.papers:
            desk.tap("look", student, "")
            found |= words_in(desk.text)
        assert self.marked | self.comments <= found
        desk.load()

    def all_work_can_be_brought_back(self):
        found = str(self.device.visit.screen.dump())
        for _piece in range(self.pieces_of_earlier_work()):
            bring_back(self.child(), -1)
            found += str(self.device.visit.screen.dump())
        assert [one for one in sorted(self.work) if one not in found] == []
        assert not self.comments & words_in(found)

    @invariant()
    def no_child_is_shown_a_comment(self):
        assert not self.comments & words_in(self.device.view)


TestAnyDevice = AnyDevice.TestCase
TestAnyDevice.settings = settings(
    max_examples=int(os.environ.get("SEASONKIT_EXAMPLES", "6")),
    stateful_step_count=30,
    phases=[Phase.generate],
)
