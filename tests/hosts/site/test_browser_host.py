"""The site's Python, with a stand-in for worker.js. release/test_site.py runs it in browsers."""

import importlib
import json
import sys
import zipfile
from importlib.util import find_spec

import pytest
from screens import Page, fill, notice, press

from seasonkit.hosts import session as any_session
from seasonkit.hosts.site.libraries import Libraries, NotYetError
from seasonkit.hosts.site.session import BrowserSession
from seasonkit.lessons.lesson import all_lessons

LESSON = next(iter(all_lessons().values()))


class Tab:
    """`database` stands for IndexedDB; None refuses every write."""

    def __init__(self, database, libraries, language="en", owner="play"):
        self.database = database
        self.session = BrowserSession(owner, language, json.dumps(database or {}), libraries)
        self.send(browser="")

    def send(self, **message):
        if self.database:
            self.session.reread(json.dumps(self.database))
        self.session.take(json.dumps(message))
        self.settle()

    def settle(self):
        while self.session.has_work():
            self.session.work_once()
        if changes := json.loads(self.session.unsaved()):
            for owner, parts in changes.items() if self.database is not None else ():
                merged = self.database.get(owner, {}) | parts
                self.database[owner] = {p: text for p, text in merged.items() if text is not None}
            self.session.saved(self.database is not None)
        for text, _data in self.session.outbox():
            self.view = json.loads(text)["view"]

    def tap(self, *do, live=False):
        self.send(do=do, live=live)

    def go(self, place):
        self.send(place=place, language="en")

    @property
    def text(self):
        return Page(self).text


@pytest.fixture
def libraries(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    libraries = Libraries(["on_its_way"], tmp_path / "libraries.zip", tmp_path / "libraries")
    libraries.install()
    yield libraries
    sys.modules.pop("on_its_way", None)


def arrive(tmp_path):
    with zipfile.ZipFile(tmp_path / "libraries.zip", "w") as archive:
        archive.writestr("on_its_way/__init__.py", "ANSWER = 42")


def test_work_outlasts_a_reload_and_a_second_tab_catches_up(libraries):
    database = {}
    first, second = Tab(database, libraries), Tab(database, libraries)
    untouched = first.text
    press(first, "Roll")
    assert first.text != untouched
    assert Tab(database, libraries).text == first.text
    second.send(browser="")
    assert second.text == first.text


def test_a_browser_that_keeps_nothing_says_so_and_later_gets_all_the_work(libraries):
    tab = Tab(None, libraries)
    press(tab, "Roll")
    assert "is not keeping your work" in tab.text
    tab.database = {}
    tab.tap("dismiss")
    assert "is not keeping your work" not in tab.text
    assert Tab(tab.database, libraries).text == tab.text


def test_no_drawing_says_saved_of_what_the_browser_then_refuses(libraries):
    tab = Tab({}, libraries)
    lesson, at = next(
        (lesson, at)
        for lesson in all_lessons().values()
        for at, step in enumerate(lesson.steps)
        if step.question
        and (asked := lesson.question(step.question))
        and asked.kind == "words"
        and not asked.key
    )
    tab.go(f"lesson/{lesson.id}")
    tab.tap("lesson_step", at)
    fill(tab, answer="Because.")
    send = next(do for do in Page(tab).buttons.values() if do[0].startswith("answer"))
    tab.session.take(json.dumps({"do": send}))
    tab.session.saved(False)
    [(drawing, _data)] = tab.session.outbox()
    assert "is not keeping your work" in drawing and "Saved" not in drawing
    tab.tap("dismiss")
    assert "Saved" in tab.text


def test_the_caution_stays_until_it_is_closed(libraries):
    tab = Tab({}, libraries)
    assert "may clear your work" in tab.text
    tab.tap("cautioned")
    assert "may clear your work" not in Tab(tab.database, libraries).text


def test_a_job_waits_for_its_library_and_taps_go_on(libraries, tmp_path):
    assert find_spec("on_its_way")
    with pytest.raises(NotYetError):
        importlib.import_module("on_its_way")
    tab, got = Tab({}, libraries), []
    tab.session.work(lambda: importlib.import_module("on_its_way").ANSWER, got.append)
    press(tab, "Roll")
    assert got == [] and not notice(tab)
    tab.session.update(lambda: importlib.import_module("on_its_way"))
    tab.settle()
    assert "still being downloaded" in notice(tab)
    arrive(tmp_path)
    tab.settle()
    assert got == [42]


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("lessons", "Choose a lesson"),
        (f"lesson/{LESSON.id}", LESSON.steps[0].title),
        ("lesson/no-such-lesson", "Choose a lesson"),
        ("play", "Roll"),
        ("<b>", "Roll"),
    ],
)
def test_links_lead_to_their_places(libraries, place, shown):
    tab = Tab({}, libraries)
    tab.go(place)
    assert shown in tab.text and not notice(tab)
    assert "Marking" not in tab.text


def test_the_next_days_child_starts_fresh_where_her_link_leads(libraries, monkeypatch):
    tab = Tab({}, libraries)
    press(tab, "Roll")
    monkeypatch.setattr(any_session, "LONG_PAUSE", 0)
    tab.go(f"lesson/{LESSON.id}")
    assert "Carry on?" in tab.text
    press(tab, "Start fresh")
    assert LESSON.steps[0].title in tab.text
