"""With a year's files, a tap stores and draws no more than it does with one class's."""

import json
import re

import pytest
from marking_examples import file
from report_examples import report_of, text, with_report
from screens import Page, fill, press

from seasonkit.hosts.keeper import Keeper
from seasonkit.hosts.store import Store
from seasonkit.lessons import open_answers


def kept_in(path):
    grid = open_answers()
    grid.session.attach(Keeper(Store(path), "teacher"), carry_on=True)
    grid.show()
    return grid


def names(grid):
    return [int(number) for number in re.findall(r"<span>No\. (\d+)<", grid.view["html"])]


@pytest.fixture
def grid(tmp_path):
    grid = kept_in(tmp_path / "kept")
    reports = [with_report(f"No. {n}", report_of([text(f"Idea {n}")]), why="Um.") for n in (1, 2)]
    grid.tap("open", [*reports, *(file(f"No. {n}", why="Um.") for n in range(3, 66))])
    return grid


def test_every_student_is_on_one_of_the_pages_and_all_are_counted(grid):
    assert names(grid) == [*range(1, 31)] and "65 of 65 answered" in Page(grid).text
    press(grid, "Next")
    assert names(grid) == [*range(31, 61)]
    fill(grid, page="60")
    assert names(grid) == [*range(61, 66)] and "Next" not in Page(grid).buttons
    press(grid, "✎For you to readUm.")
    assert names(grid) == [*range(61, 66)] and "65 of 65 answered" in Page(grid).text


def test_a_comment_stores_only_its_own_paper_and_all_is_there_tomorrow(grid, tmp_path, monkeypatch):
    press(grid, "No. 1")
    student, written = next(iter(grid.session.screen.pile.papers)), {}
    store = grid.session.keeper.store
    write = store.write
    monkeypatch.setattr(store, "write", lambda *args: (written.update(args[1]), write(*args)))
    fill(grid, **{json.dumps([student, "why"]): "Say more.", student: "No. 70"})
    assert written.keys() == {"about", f"now/paper/{student}"}
    assert "Idea" not in str(written)
    grid.tap("remove", list(grid.session.screen.pile.papers)[1])
    again = kept_in(tmp_path / "kept")
    press(again, "Undo")
    book = again.session.screen.book()
    first, last = book.submissions[0], book.submissions[-1]
    assert (first.name, last.name, book.remark(student, "why").comment) == (
        "No. 2",
        "No. 70",
        "Say more.",
    )
    assert "Idea 2" in first.report.packed and "Idea 1" in last.report.packed
