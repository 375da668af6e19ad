"""A class with no sockets: its real folder and screens, and a stand-in for the hub."""

import json
from concurrent.futures import Future
from functools import partial

from devices import MOVES
from screens import Page

from seasonkit.classroom.plans import Plan
from seasonkit.classroom.screens.student import StudentScreen
from seasonkit.classroom.screens.teacher.screen import TeacherScreen
from seasonkit.hosts.class_folder import ClassFolder
from seasonkit.hosts.server.classroom.network import Listeners
from seasonkit.hosts.server.classroom.visits import ClassVisit, Duties


class Browser(ClassVisit):
    def __init__(self, make, folder):
        super().__init__(
            make, None, "en", Duties(folder.store_changes, lambda code: None, str, bool)
        )
        self.update(lambda: None)

    def _send(self, frame):
        self.view = frame

    def _run(self, job):
        outcome = Future()
        outcome.set_result(job())
        return outcome

    @property
    def text(self):
        return Page(self).text

    @property
    def offered(self):
        buttons = (has for tag, has in Page(self).tags if tag == "button" and "data-do" in has)
        return [json.loads(has["data-do"]) for has in buttons if "disabled" not in has]

    def move(self, which=0):
        """A move in the game, if the page offers one."""
        if moves := [do for do in self.offered if do[0] in MOVES]:
            self.tap(*moves[which % len(moves)])
        return bool(moves)

    def typing(self, text, field="answer"):
        """The message that the page's script would hold, if it were offline."""
        return [*Page(self).live[field], {field: text}]

    def type(self, text, field="answer"):
        self.tap(*self.typing(text, field), live=True)


class Classroom:
    """A device is known by a name, and is online from when it is first used."""

    def __init__(self, path):
        self.path = path
        self._open()

    def _open(self):
        self.folder, self.browsers = ClassFolder(self.path), {}
        self.room = self.folder.school.current
        self.door = self.folder.school.doors[self.room.id]

    def __getitem__(self, device):
        if device not in self.browsers:
            self.room.online.add(device)
            self.room.arrive(device)
            make = partial(StudentScreen, room=self.room, door=self.door, device=device)
            self.browsers[device] = Browser(make, self.folder)
        self.browsers[device].refresh()
        return self.browsers[device]

    def teacher(self, tab):
        school = self.folder.school
        network = Listeners(school.parts, 0)  # which never listens
        make = partial(TeacherScreen, school=school, network=network, folder="", projector_link="")
        browser = Browser(make, self.folder)
        browser.tap("tab", tab)
        return browser

    def join(self, device):
        self[device].tap("join")
        return self.room.roster.at(device)[0]

    def scan(self, student, device, *, sharing=False):
        browser = self[device]
        self.door.claim(device, student, proved=True)
        browser.tap("use_card", int(sharing))

    def disconnect(self, device):
        self.browsers.pop(device, None)
        self.room.online.discard(device)

    def restart(self):
        self.folder.close()
        self._open()

    def assign(self, lesson_id):
        teacher = self.teacher("lessons")
        teacher.tap("see_lesson", lesson_id)
        teacher.tap("assign", self.room.round.number, 0)
        assert self.room.round.plan.lesson == lesson_id

    def start(self, activity, **plan):
        self.room.start(Plan(activity).choosing(**plan))
        self.folder.store_changes()

    def marking(self, student, lesson_id):
        """The teacher's page of one student's answers."""
        teacher = self.teacher("lessons")
        teacher.tap("see_lesson", lesson_id)
        teacher.tap("look", student.id, "")
        return teacher
