"""A notebook that is handed in as a report: what it carries, and that none of it does anything."""

import io
import json
import re
from base64 import b64decode, b64encode
from dataclasses import replace
from pathlib import Path

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from marking_examples import GOOD, LESSON, answer, file, install
from own_exercises import MEAN, Student, teachers
from PIL import Image
from pypdf import PdfReader
from report_examples import cells, code, encoded, prints, report_of, shows, text, with_report
from screens import Page, fill, notice, press

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import speaking
from seasonkit.harvest import Position
from seasonkit.hosts.notebook import places
from seasonkit.hosts.notebook.widgets import marking
from seasonkit.lessons import hand_in, open_answers
from seasonkit.lessons.builder.rubrics import rubric_in
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.marking.report.contents import LARGEST, MOST_TEXT
from seasonkit.lessons.marking.report.web_page import web_page
from seasonkit.lessons.marking.rubric import criteria
from seasonkit.lessons.marking.uploads import open_files
from seasonkit.lessons.paper.unit_pages import unit_text
from seasonkit.questions.kinds.words import Words

SAMPLES = Path(__file__).parents[2] / "samples"
RUBRIC = ("Thinking", "Unclear.", "Testable.", "Fair.", "Isolates a cause."), ("Graph", *"abcd")


def shown(report):
    return BeautifulSoup(web_page(report, "Ana"), "html.parser").main


def grid_of(*files):
    grid = open_answers()
    grid.files = []
    grid.send = lambda message, buffers: grid.files.append((message["download"], *buffers))
    grid.tap("open", list(files))
    return grid


def given(grid, button):
    press(grid, button)
    return grid.files[-1][1]


def pdf_text(data):
    return " ".join(" ".join(p.extract_text() for p in PdfReader(io.BytesIO(data)).pages).split())


def test_text_mathematics_code_tables_and_charts_are_carried():
    lessons_own, words, loop, table, chart = shown(report_of(cells())).find_all("section")
    assert ("own" in words["class"], lessons_own.get("class")) == (True, None)
    assert (lessons_own.h2.text, words.strong.text) == ("Report", "storm")
    assert [part.text for part in words.math.mfrac] == ["11", "25"]
    printed = [pre.text for pre in loop.find_all("pre")]
    assert printed == ["for die in dice:\n    print(solve(die) < 1)", "True\n"]
    assert (table.td.text, "text-align" in table.text) == ("0.435", False)
    assert Image.open(io.BytesIO(b64decode(chart.img["src"].partition(",")[2]))).size == (60, 40)


@pytest.mark.parametrize(
    ("tex", "rows"),
    [
        (r"$$\begin{aligned}a &= b \\ &= c\end{aligned}$$", ["a=b", "=c"]),
        ("$$\na < b \\\\ c\n$$", ["a<b", "c"]),
        ("\\begin{align}\na &= b\\\\c\n\\end{align}", ["a=b", "c"]),
        (r"So $f = \begin{cases}1 & \text{if<b>}\\0\end{cases}$.", ["1if<b>", "0"]),
    ],
)
def test_mathematics_of_several_lines_keeps_them(tex, rows):
    assert [row.text for row in shown(report_of([text(tex)])).find_all("mtr")] == rows


def test_mathematics_that_cannot_be_read_is_shown_as_typed():
    assert shown(report_of([text("$x^$")])).code.text == "$x^$"


def test_only_her_own_work_and_her_answers_are_carried():
    asking = 'ask_words("why", "Why?", sealed="1:c2VjcmV0")'
    note = shows({"text/html": "Tap Carry on"}, seasonkit={"owner": "question why"})
    notebook = [
        text("The key is 21.", metadata={"tags": ["teacher"]}),
        code(asking, note),
        code("board()", shows({"text/html": "A still"}, seasonkit={"still": True})),
        code("preview()", prints("The lesson's"), run=None),
        code("# Hand in my answers.\nhand_in()"),
    ]
    answers = {"why": answer("No roll\nis wasted.").asked_as(Words("why", "**Why?**"))}
    page = shown(report_of(notebook, answers=answers, given={asking, "preview()"}))
    words = [section.get_text("|") for section in page.find_all("section")]
    assert words == ["Why?|No roll|is wasted.", "board()", "preview()"]


def test_a_photo_is_made_small_and_upright_and_says_nothing_of_where_it_was_taken(tmp_path):
    facts = Image.Exif()
    facts.update({0x0112: 6, 0x010E: "12 Maple Street"})  # on its side, and a description
    photo = encoded(Image.new("RGB", (3200, 800)), "JPEG", exif=facts)
    (tmp_path / "my tree.jpg").write_bytes(b64decode(photo))
    pasted = text("![a](attachment:a.jpg)", attachments={"a.jpg": {"image/jpeg": photo}})
    page = shown(report_of([pasted, text("![b](my%20tree.jpg) ![gone](gone.png)")], tmp_path))
    pictures = [b64decode(picture["src"].partition(",")[2]) for picture in page.find_all("img")]
    assert [Image.open(io.BytesIO(data)).size for data in pictures] == [(400, 1600)] * 2
    assert b"Maple" not in b"".join(pictures)
    assert "not in the notebook: gone" in page.text


def svg(inside):
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>'
    return f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"


TYPED = r"""[my source](https://example.invalid/a) ![far](https://example.invalid/b.png)
<script>ran()</script><p onclick="ran()" style="background:url(c.png)">Still here</p>
<iframe src="d.html"></iframe><form action="e"><button>Go</button></form>

$\href{https://example.invalid/f}{x}$"""
EDITED = [
    ["script", {}, "ran()"],
    ["a", {"href": "https://example.invalid/a"}, "my source"],
    ["img", {"src": "https://example.invalid/b.png", "onerror": "ran()"}],
    ["img", {"src": 'data:image/png;base64,AA" onerror="ran()'}],
    ["img", {"src": "data:image/png;base64,AAAA"}],
    ["img", {"src": svg('<a href="https://example.invalid"><rect width="9" height="9"/></a>')}],
    ["img", {"src": svg('<image href="b.png" width="9" height="9"/>')}],
    [
        "img",
        {"src": svg('<script>ran()</script><style>@import "b.png";</style><g onload="ran()"/>')},
    ],
    ["img", {"src": svg("<unclosed>")}],
    ["meta", {"http-equiv": "refresh", "content": "0"}],
    ["p onclick=ran()", {}, "</p><script>"],
    ["p", {"style": "color:red", "class": 'own" x="', "classes": "x"}, "Still here"],
    ["math", {"href": "f"}, ["mfrac", {}], ["mtable", {}], ["msub", {}, "x"], ["mroot", {}]],
    ["table", {}, ["tr", {}], ["tr", {}, ["td", {"colspan": "99", "rowspan": "99"}]]],
    ["ol", {"start": "x"}, "loose", ["li", {}, ["h6", {}]]],
]


def edited(report):
    saved = json.loads(file("Ana", **GOOD)[1]) | {"report": report}
    return "ana.json", json.dumps(saved).encode()


@pytest.mark.parametrize("by_hand", [False, True])
def test_no_script_link_or_outside_picture_is_left_on_screen_or_on_paper(by_hand):
    made = with_report("Ana", report_of([text(TYPED)]), **GOOD)
    grid = grid_of(edited([{"own": True, "nodes": EDITED}]) if by_hand else made)
    paper = PdfReader(io.BytesIO(pages := given(grid, "Pages for your records")))
    assert "Still here" in pdf_text(pages)
    assert not any("/Annots" in page or page.images for page in paper.pages)
    press(grid, "✎For you to readReport")
    [frame] = [has for tag, has in Page(grid).tags if tag == "iframe"]
    grid.tap(*json.loads(frame["data-asks"]), live=True)
    name, page = grid.files[-1]
    assert (frame["sandbox"], name) == ("", f"#{frame['data-key']}")
    assert page == given(grid, "Save the report") and b"default-src &#x27;none&#x27;" in page
    main = BeautifulSoup(page, "html.parser").main
    assert "my source" in main.text and "Still here" in main.text and "ran()" not in main.text
    assert not main.select("script, a, iframe, form, button, meta")
    attributes = {key for part in main.find_all() for key in part.attrs}
    assert attributes <= {"class", "src", "colspan", "rowspan", "display", "alttext"}
    for kind, _comma, data in (picture["src"].partition(",") for picture in main.find_all("img")):
        assert kind.startswith("data:image/")
        assert not re.search(rb"ran\(|b\.png|example", b64decode(data))


def test_a_board_is_carried_and_printed_and_is_the_same_report_when_it_is_opened():
    report = report_of(
        [code("position", shows({"text/html": Position([(1, 2, 0, 0)])._repr_html_()}))]
    )
    grid = grid_of(with_report("Ana", report, **GOOD))
    assert grid.session.screen.book().submissions[0].report == report
    printed = pdf_text(given(grid, "Pages to hand back"))
    assert "Fox’s turn" in printed and "cannot be printed" not in printed


@pytest.mark.parametrize(
    ("nodes", "problem"),
    [
        ([7], "damaged"),
        ([["p", []]], "damaged"),
        ([["img", {"src": 7}]], "damaged"),
        (["a" * MOST_TEXT], "at most 5 MB, of which 1 MB may be text"),
        ([["img", {"src": "data:image/png;base64," + "A" * LARGEST}]], "at most 5 MB"),
    ],
    ids=range(5),
)
def test_a_damaged_or_oversized_report_is_named_and_stops_no_other(nodes, problem):
    delivery = open_files([edited([{"own": True, "nodes": nodes}]), file("Bo", **GOOD)])
    assert len(delivery.papers) == 1 and problem in delivery.problems[0]


@pytest.fixture
def form(tmp_path, monkeypatch):
    """Hand in, in a teacher's own lesson that has no questions."""
    monkeypatch.setattr(places, "this_notebook", lambda: tmp_path / "mine.ipynb")
    monkeypatch.setattr(marking, "gathered", lambda: ("mine", {}, {}))
    form = hand_in()
    form.files = []
    form.send = lambda message, buffers: form.files.append((message["download"], *buffers))
    fill(form, name="Ana")
    return form


def send(form, notebook, size=True):
    """As the page does."""
    data = json.dumps(notebook).encode() if size else b""
    message = {"do": ["hand_in"], "files": ["cells"], "sizes": [len(data) or None], "piece": 0}
    form.session.receive(message, [data])
    return form.files and open_files(form.files[-1:]).papers[0].work


def test_too_much_is_refused_with_where_to_look_and_can_be_mended(form):
    endless = code("while True: print(1)", prints("1\n" * MOST_TEXT))
    assert not send(form, [*cells(), endless])
    assert re.search("at most 5 MB.* begins “while True: print.* Nothing is lost", notice(form))
    assert not send(form, cells(), size=None) and "at most 5 MB" in notice(form)
    work = send(form, cells())
    assert (work.name, work.number, len(work.report.cells())) == ("Ana", 1, 5)
    assert "as it stands" in Page(form).text


def test_the_next_student_does_not_hand_in_the_last_ones_report(form):
    send(form, [text("Ana's idea.")])
    press(form, "I am someone else")
    fill(form, name="Bo")
    assert send(form, [text("Ana's idea.")]).name == "Ana" and "someone else’s" in notice(form)
    words = shown(send(form, [text("Ana's idea."), text("Bo's idea.")]).report).text
    assert "Bo's idea." in words and "Ana's" not in words


def test_another_editor_hands_in_the_saved_file_and_says_so(form):
    places.this_notebook().write_text(json.dumps({"cells": cells()}), "utf-8")
    press(form, "Hand in")
    assert "storm" in shown(open_files(form.files).papers[0].work.report).text
    assert "as it was last saved" in Page(form).text


@pytest.mark.parametrize(
    ("lesson", "chosen", "carries"),
    [
        *[("16-a-rule-of-your-own", None, True), ("07-break-the-card-game", None, True)],
        *[("04-does-helping-help", None, False), ("04-does-helping-help", True, True)],
        *[("mine", None, True), ("mine", False, False)],
    ],
)
def test_senior_lessons_and_her_own_carry_a_report(monkeypatch, lesson, chosen, carries):
    monkeypatch.setattr(places, "lesson_of", lambda _notebook: lesson)
    assert ("data-notebook" in hand_in(report=chosen).view["html"]) is carries


@pytest.fixture
def marked(tmp_path):
    install(tmp_path / "own lessons", replace(LESSON, rubric=RUBRIC))
    grid = grid_of(with_report("Ana", report_of(cells()), **GOOD), file("Bo", **GOOD))
    for button in ("✎For you to readReport", "3 Fair.", "2 b", "The grid"):
        press(grid, button)
    return grid


def levels(grid):
    rows = grid.answers.query("kind == 'criterion'").dropna(subset="level")
    return dict(zip(rows.prompt, rows.level, strict=True))


def test_levels_and_the_report_are_in_every_export(marked):
    assert levels(marked) == levels(grid_of(("saved", given(marked, "Save"))))
    assert levels(marked) == {"Thinking": 3, "Graph": 2}
    workbook = openpyxl.load_workbook(io.BytesIO(given(marked, "Spreadsheet")))
    students = [row[5:7] for row in workbook["Students"].values]
    assert students == [("Thinking", "Graph"), (3, 2), (None, None)]
    assert ("Ana", r"One storm costs more: $p = \frac{11}{25}$.") in workbook["Reports"].values
    fill(marked, paper="a4")
    records, back = (given(marked, f"Pages {to}") for to in ("for your records", "to hand back"))
    assert "Thinking: Level 3 (considerable) · Fair." in pdf_text(records)
    assert "Level" not in pdf_text(back)
    for data in (records, back):
        _answers, report, _bo = PdfReader(io.BytesIO(data)).pages
        assert (round(report.mediabox.width), len(report.images)) == (595, 1)
        assert re.search(r"storm costs.*11 ?25.*print\(solve.*Blizzard 0\.435", pdf_text(data))


def test_levels_follow_their_criteria_through_french_and_a_changed_rubric(marked, tmp_path):
    install(tmp_path / "own lessons", LESSON)
    assert levels(marked) == {"Thinking": 3, "Graph": 2}
    with speaking("fr"):
        assert levels(marked) == {"Habiletés de la pensée": 3, "Graph": 2}


def test_a_newer_report_is_to_be_read_again_and_the_earlier_is_kept(marked):
    assert "●Answered3 2" in Page(marked).buttons
    marked.tap("open", [with_report("Ana", report_of([text("Second try.")]), 2, **GOOD)])
    press(marked, "✎For you to read3 2")
    assert "Changed since you marked it." in Page(marked).text
    assert b"Second try." in given(marked, "Save the report")
    press(marked, "Answers")
    assert b"storm" in given(marked, "Save the report")


def test_the_samples_open_whole():
    for kind in ("answers", "marking"):
        grid = grid_of(("a", (SAMPLES / f"{kind}-v2-report.json").read_bytes()))
        [paper] = grid.session.screen.pile.papers.values()
        page = shown(paper.work.report)
        assert (page.strong.text, page.td.text, len(page.select("img, math"))) == (
            "storm",
            "0.435",
            2,
        )
    assert levels(grid) == {"Thinking": 3}


def test_answers_in_the_four_boxes_that_lesson_16_once_had_still_open():
    grid = grid_of(("a", (SAMPLES / "answers-v1-lesson-16.json").read_bytes()))
    answered = grid.answers.query("answer != ''").set_index("question").answer
    assert answered.to_dict() == {
        "report-method": "Five stars and a blizzard.",
        "report-results": "0.672 and 0.670 agree.",
        "report-conclusion": "Print it.",
        "exit": "It leaves out choices.",
    }
    press(grid, "Zoé")
    assert "Method: describe your die" in Page(grid).text and "Print it." in Page(grid).text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_lesson_16_is_marked_against_the_rubric_that_is_printed(language):
    with speaking(language):
        printed = rubric_in(rubric_cell(unit_text("senior-task")))
        assert all_lessons()["16-a-rule-of-your-own"].rubric == printed
        ids = [criterion.id for criterion in criteria(printed, ())]
    assert ids == [criterion.id for criterion in criteria((), ())]


def rubric_cell(table):
    return [nbformat.v4.new_markdown_cell(table, metadata={"tags": ["rubric"]})]


def test_a_lessons_rubric_is_its_tagged_table_from_either_end():
    table = "Marks\n\n| | {} |\n|-|-|-|-|-|\n| **Graph** | {} |"
    for heads, cells_ in (("1|2|3|4", "a|b|c|d"), ("Level 4|Level 3|Level 2|Level 1", "d|c|b|a")):
        assert rubric_in(rubric_cell(table.format(heads, cells_))) == RUBRIC[1:]
    with pytest.raises(Refusal, match="five columns"):
        rubric_in(rubric_cell("| | Poor | Good |\n|-|-|-|\n| Graph | a | b |"))


@pytest.mark.parametrize("python", [{}, {"version": "3.11"}], ids=["unrun", "run elsewhere"])
def test_her_cells_are_known_in_a_teachers_lesson_edited_elsewhere(kernel, tmp_path, python):
    copy = Student(teachers(MEAN, "if False: hand_in()"), tmp_path).copy
    copy.cells.append(nbformat.v4.new_markdown_cell("My finding."))
    copy.metadata.language_info.update(python)
    nbformat.write(copy, tmp_path / "lesson.ipynb")
    report = marking._carry(None, {}, ()).report
    assert [cell.own for cell in report.cells()] == [False, False, False, True]
