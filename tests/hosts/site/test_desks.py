"""Desks on the site, where nothing shows who the teacher is and a child may come first."""

import json

import pytest
from marking_examples import file
from screens import Page, choose_pin, fill, notice, press
from test_browser_host import Tab

from seasonkit.hosts.site.libraries import Libraries

FILES = {name: file(name, why="No roll is wasted.") for name in ("Ana", "Ben", "Cy")}


class Browser:
    def __init__(self, folder):
        self.database, self.libraries = {}, Libraries([], folder / "none.zip", folder)

    def tab(self, owner="marking"):
        return Tab(self.database, self.libraries, owner=owner)

    def new_desk(self, pin):
        door = self.tab()
        if "Start a new desk" in Page(door).buttons:
            press(door, "Start a new desk")
        door.code = choose_pin(door, pin)
        return door

    def desk(self, pin):
        return type_in(self.tab(), pin)


@pytest.fixture
def browser(tmp_path):
    return Browser(tmp_path)


def type_in(door, digits):
    fill(door, pin=digits)
    press(door, "Go in")
    return door


def open_files(desk, *files):
    names, contents = zip(*files, strict=True)
    desk.session.take(json.dumps({"do": ["open"], "files": names}), contents)
    desk.settle()
    return desk


def test_only_her_pin_or_her_code_opens_her_desk(browser):
    code = open_files(browser.new_desk("246810"), FILES["Ana"]).code
    door = browser.desk("123456")
    assert notice(door) and not door.view["later"]
    press(door, "I forgot my PIN")
    assert not door.view["later"]
    for guess in ("", "246810", browser.new_desk("111111").code[:-1]):
        assert notice(type_in(door, guess))
    type_in(door, code)
    choose_pin(door, "111111")
    assert "Another desk" in notice(door)
    assert choose_pin(door, "135791") == code and "Ana" in door.text
    press(door, "Lock")
    assert "Ana" not in type_in(door, "246810").text
    assert "Ana" in type_in(door, "135791").text


def test_a_new_desk_neither_shows_nor_harms_a_locked_one(browser):
    press(open_files(browser.new_desk("246810"), FILES["Ana"]), "Start fresh")
    open_files(browser.desk("246810"), FILES["Ben"])
    other = browser.new_desk("111111")
    assert "Ben" not in other.text
    press(other, "Stored work")
    assert "Nothing is stored" in other.text
    assert "Ben" in browser.desk("246810").text


def test_what_a_child_deletes_at_the_first_desk_the_teacher_can_bring_back(browser):
    child = browser.tab("play")
    press(child, "Roll")
    played, prankster = child.session.screen.page.game, browser.new_desk("111111")
    for name in ("Stored work", "Delete all students’ work", "Delete"):
        press(prankster, name)
    child.send(browser="")
    assert "Earlier work" not in Page(child).buttons and not child.session.screen.summary()
    assert not [do for do in Page(prankster).buttons.values() if do[0] == "delete"]

    teacher = browser.new_desk("246810")
    press(teacher, "Stored work")
    teacher.tap(*next(do for do in Page(teacher).buttons.values() if do[0] == "put_back"))
    child = browser.tab("play")
    press(child, "Earlier work")
    child.tap(*next(do for do in Page(child).buttons.values() if do[0] == "bring_back"))
    assert child.session.screen.page.game == played


def test_marking_from_before_pins_reaches_the_teacher_though_a_child_came_first(browser):
    open_files(browser.new_desk("246810"), *FILES.values())
    before = browser.database.pop("marking, desk 1")
    browser.database["marking"] = {p: t for p, t in before.items() if p not in ("pin", "code")}
    first = browser.new_desk("111111")
    assert "Cy" in first.text and "It is mine" not in first.text
    for name in ("Start fresh", "Stored work"):
        press(first, name)
    first.tap(*next(do for do in Page(first).buttons.values() if do[0] == "delete"))
    press(first, "Delete for good")

    teacher = browser.new_desk("246810")
    for name in ("Ana", "Ben"):
        press(teacher, "It is mine")
        assert "two of its students’ files" in notice(teacher) and "Cy" not in teacher.text
        open_files(teacher, FILES[name])
    press(teacher, "It is mine")
    assert "Cy" in teacher.text and "Cy" in browser.desk("246810").text
