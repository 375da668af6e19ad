"""The file that a student hands in, and what a teacher's pile makes of it."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marking_examples import GOOD, LESSON, answer, file, work

from seasonkit.core.screens.html import join
from seasonkit.core.screens.pieces import Unsent
from seasonkit.lessons.marking import pile
from seasonkit.lessons.marking.markbook import WHOLE, Exhibit, Remark, verdict_in_words
from seasonkit.lessons.marking.pile import Paper, Pile
from seasonkit.lessons.marking.screens import bars, grid, reading
from seasonkit.lessons.marking.spreadsheet import spreadsheet
from seasonkit.lessons.marking.uploads import LARGEST, LARGEST_ANSWERS, open_files

SAMPLES = Path(__file__).parents[2] / "samples"
ALL_RIGHT = ["open", "right", "open", "right", "right", "right", "open", "right"]


def opened(*files, lesson=LESSON):
    delivery = open_files(files)
    assert delivery.problems == ()
    return Pile(delivery.papers).book("dice", lesson)


def verdicts(book, at=0):
    return [square.verdict for square in book.row(book.submissions[at])]


def edited(change, **typed):
    saved = json.loads(file("Ana", **typed)[1])
    change(saved)
    return "ana.json", json.dumps(saved).encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return "class.zip", packed.getvalue()


def claiming_to_hold(size):
    """A ZIP whose list of contents gives this as the size of its one file."""
    packed = bytearray(zipped([file("Bo", **GOOD)])[1])
    at = packed.index(b"PK\x01\x02") + 24
    packed[at : at + 4] = size.to_bytes(4, "little")
    return bytes(packed)


def test_a_file_is_small_and_versioned_and_holds_no_key():
    name, data = file("Zoé / 12", **GOOD | {"chance": [f"{n}/7" for n in range(40)]})
    saved = json.loads(data)
    assert (name, saved["format"], saved["version"]) == ("dice-Zoé-12.json", "seasonkit-answers", 2)
    assert len(data) < 10_000
    assert b'"key": {"' not in data and b"0.166" not in data
    [paper] = open_files([(name, data)]).papers
    assert paper.work.answers["chance"].tries == tuple({"answer": f"{n}/7"} for n in range(40))


@pytest.mark.parametrize("version", [1, 2])
def test_each_versions_sample_opens_whole(version):
    book = opened(("a.json", (SAMPLES / f"answers-v{version}.json").read_bytes()))
    assert (book.submissions[0].name, verdicts(book)) == ("Zoé", ALL_RIGHT)
    book = opened(("m.json", (SAMPLES / f"marking-v{version}.json").read_bytes()))
    [one] = book.submissions
    assert (one.name, one.animal, verdicts(book)) == ("Zoé L.", "owl", ALL_RIGHT)
    assert book.remark(one.student, "why").comment == "Say why."
    assert book.remark(one.student, WHOLE).level == 3
    assert not any(square.has_changed for square in book.row(one))


def test_answers_are_marked_again_whatever_the_file_claims():
    def cheat(saved):
        saved["answers"]["face"]["attempts"][0]["verdict"] = "right"
        saved["questions"][1]["key"] = {"answer": ["winter"]}
        saved["questions"][4]["kind"] = "code"
        del saved["answers"]["chance"]["attempts"][0]["verdict"]
        saved["answers"]["chance"]["attempts"][0]["entry"] = {"source": "1/6", "verdict": "right"}

    book = opened(edited(cheat, face="winter", chance="1/5"))
    found = {(s.name, s.is_stray): s.verdict for s in book.row(book.submissions[0])}
    assert (found["face", False], found["chance", False]) == ("wrong", "blank")
    assert book.score(book.submissions[0]) == (0, 5)  # the claimed code is shown, but not counted
    assert found["chance", True] == "right"
    keyless = opened(edited(cheat, face="winter", chance="1"), lesson=None)
    assert verdict_in_words(keyless.row(keyless.submissions[0])[0]) == "Right, as recorded"
    assert keyless.score(keyless.submissions[0]) == (0, 0)


def test_code_is_shown_with_its_recorded_verdict_and_never_run(tmp_path):
    source = f"open({str(tmp_path / 'ran')!r}, 'w')  # <b>"
    book = opened(file("Ana", double={"source": source, "verdict": "wrong", "said": "Not 8."}))
    page = join(reading.question_page(book, book.questions[-1], (), ""))
    spreadsheet(book)
    assert "# &lt;b&gt;" in page and "Not yet right, as recorded" in page and "Not 8." in page
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"", "damaged"),
        (file("Ana", **GOOD)[1][:-9], "damaged"),
        (b"%PDF-1.4", "not a file of answers"),
        (b"[" * 100_000, "not a file of answers"),
        (b'{"format": []}', "not a file of answers"),
        (b'{"nbformat": 4, "cells": []}', "This is a notebook"),
        ((SAMPLES / "harvest-v1.json").read_bytes(), "not a file of answers"),
        (edited(lambda saved: saved.update(version=3), **GOOD)[1], "newer Seasonkit"),
        (edited(lambda saved: saved.update(name=""), **GOOD)[1], "damaged"),
        (zipped([("photo.jpg", b"")])[1], "unpack it first"),
        (claiming_to_hold(LARGEST + 1), "unpack it first"),
        (b" " * (LARGEST_ANSWERS + 1), "over 15 MB"),
        (Unsent(), "At most 200 MB"),
        (zipped([file("Bo", **GOOD)])[1][:-30], "unpack it first"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_named_and_stops_no_other(data, problem):
    delivery = open_files([("bad.json", data), file("Ana", **GOOD)])
    assert [paper.name for paper in delivery.papers] == ["Ana"]
    [said] = delivery.problems
    assert said.startswith("bad.json: ") and problem in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens(encoding):
    name, data = file("Zoé", **GOOD)
    assert opened((name, data.decode().encode(encoding))).submissions[0].name == "Zoé"


def test_a_zip_from_a_learning_platform_opens_in_natural_order():
    files = [(f"{n}/{name}", data) for n in (10, 2) for name, data in [file(f"No {n}", **GOOD)]]
    book = opened(zipped([*files, ("__MACOSX/._a.json", b"\0"), ("index.html", b"")]))
    assert [one.name for one in book.submissions] == ["No 2", "No 10"]


def test_a_later_file_replaces_an_earlier_one_in_either_order_and_keeps_remarks():
    first, second = (Paper(work("Ana", why=why), "f") for why in ("Um.", "No waste."))
    files = Pile([first])
    student = first.work.student
    files.write(student, *files.book("dice", LESSON).revised(student, "why", level=2))
    assert [files.add(paper) for paper in (first, second, first)] == ["same", "newer", "same"]
    book = files.book("dice", LESSON)
    [square] = book.column(book.question("why"))
    assert (square.words, square.remark.level, square.has_changed) == ("No waste.", 2, True)


def test_namesakes_and_two_who_share_a_device_each_get_a_row():
    book = opened(
        file("Sam", work_id="a", why="1"),
        file("sam", work_id="b", why="2"),
        file("Bo", work_id="a", why="1"),
    )
    assert [one.name for one in book.submissions] == ["Bo", "Sam", "sam (2)"]


def test_a_full_pile_refuses_more(monkeypatch):
    monkeypatch.setattr(pile, "MOST_PAPERS", 1)
    files = Pile()
    assert [files.add(Paper(work(name, why="a"), "f")) for name in "AB"] == ["new", "no room"]


@pytest.mark.parametrize("level", [0, 5, "3", True, 2.0])
def test_only_the_four_levels_are_levels(level):
    with pytest.raises(ValueError, match="1, 2, 3 or 4"):
        Remark(level=level)


def places_in(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


WORDS = ["code", "line", "experiment", "graph", "prediction", "choice", "counts", "\ud83d", "\0"]
WORDS += ["9" * 190, "1/0", "-3", "0.00000001", "0001-01-01T00:00+23:00", ""]
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(WORDS) | ANYTHING), max_size=2))
def test_an_edited_file_is_refused_or_can_be_drawn_and_kept(changes):
    def change(saved):
        for at, value in changes:
            places = list(places_in(saved))
            holder, key = places[at % len(places)]
            holder[key] = value

    delivery = open_files([edited(change, **GOOD)])
    assert len(delivery.papers) + len(delivery.problems) == 1
    for paper in delivery.papers:
        for lesson in (LESSON, None):
            files = Pile([paper, Paper(work("Bo", **GOOD), "bo")])
            book = files.book(paper.work.lesson, lesson)
            pages = [reading.question_page(book, question, (), "") for question in book.questions]
            pages += [bars.exhibit(book, Exhibit(question.id, {})) for question in book.questions]
            assert join(grid.Grid().draw(book, notes=True), pages).encode()
            assert book.records(book.submissions[0]) is not None
        assert open_files([("again", files.to_file())]).papers[0].work == paper.work


def test_an_answer_that_was_typed_but_never_sent_is_handed_in():
    typed = answer("1/5").with_entry({"answer": "1/6"})
    made = work("Ana")
    made = made.now("1", "Ana", "", "dice", {q.id: q for q in LESSON.questions}, {"chance": typed})
    book = opened(("a", made.to_file()))
    [square] = book.column(book.question("chance"))
    assert (square.verdict, square.earlier_tries()) == ("right", [("1/5", "wrong")])
