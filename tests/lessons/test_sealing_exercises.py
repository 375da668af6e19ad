"""A student's copy has no model, no known mistake and no hidden result."""

import json

import pytest
from marking_examples import install
from nbformat import v4
from own_exercises import MEAN, Student, code, teachers

from seasonkit.cli import main
from seasonkit.hosts.site.builder.files import SiteFiles
from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.slides import make_deck
from seasonkit.lessons.builder.steps import make_lesson
from seasonkit.questions.keys import unseal

HALF = "def half(n):\n    return n / 2  # ANSWER\n\n\n"
CHECK = 'check("half", half, prompt="Halve it.", cases=[(3,)]{})'
SLIP = "def slip(n):\n    return n // 2"
WITH_SLIP = HALF + CHECK.format(', hints={slip: "Keep the half."}')


def everything_in(notebook):
    keys = notebook.metadata.seasonkit["keys"].values()
    return copies.as_text(notebook) + json.dumps([*map(unseal, keys)])


def sources(*cells):
    copy = copies.student_copy(teachers(*cells), "means")
    return [cell.source for cell in copy.cells[1:]]


def test_her_cell_has_the_prompt_and_the_visible_cases():
    assert sources(MEAN) == [
        "def mean(numbers):\n    # Write your code here.\n    ...\n\n\n"
        'check(\n    "mean",\n    mean,\n    prompt="Write mean(numbers).",\n'
        "    cases=[([9, 1, 2],), ([4],), ([1, 2],)],\n    sealed=True,\n)"
    ]


def test_nothing_secret_is_anywhere_in_her_copy():
    notebook = teachers(MEAN)
    hers = everything_in(copies.student_copy(notebook, "means"))
    for secret in ("2777.5", "0.3333", "middle_one", "sorted", "usual slip", "sum(numbers)"):
        assert secret in copies.as_text(notebook) and secret not in hers
    assert "1234, 4321" in hers and "Now divide." in hers


def test_hidden_results_are_not_on_the_page_of_keys_that_a_site_has():
    (question,) = make_lesson("means", teachers(MEAN)).questions
    assert "2777.5" in question.key_in_words()
    for public in (question.key_on_paper(()), str(question.for_students().dump())):
        assert "1.5" in public and "2777.5" not in public


def test_presenting_shows_the_model_only_when_it_is_asked_for(tmp_path):
    deck, copy = make_deck(teachers(MEAN), "means", tmp_path)
    (cell,) = deck.cells
    assert "sum(numbers)" in cell.model and "sum(numbers)" not in cell.source
    assert "middle_one" not in cell.model + everything_in(copy)


@pytest.mark.parametrize(
    "cells",
    [
        [SLIP, WITH_SLIP],
        [code(SLIP, "teacher"), WITH_SLIP],
        ["slip = lambda n: n // 2", WITH_SLIP],
        ["from math import isqrt as slip", WITH_SLIP],
        [
            "TWO = 2\ndef floor(n):\n    return n // TWO",
            "def slip(n):\n    return floor(n)",
            WITH_SLIP,
        ],
        [SLIP + '\n\nslips = {slip: "Keep the half."}', HALF + CHECK.format(", hints=slips")],
        [HALF + CHECK.format(', hints={lambda n: n // 2: "Keep the half."}')],
    ],
)
def test_a_mistake_is_left_out_however_it_is_written(cells):
    assert sources(*cells) == ["def half(n):\n    return ...\n\n\n" + CHECK.format(", sealed=True")]


def test_a_mistake_goes_even_if_its_name_is_used_inside_another_function():
    other = "def other(slip):\n    return [slip for slip in slip]"
    assert sources(SLIP, other, WITH_SLIP)[:-1] == [other]


def test_code_that_is_indented_with_tabs_is_blanked_too():
    assert "/ len" not in sources(MEAN.replace("    ", "\t"))[0]
    assert "n / 2" not in sources(HALF.replace("    ", "\t") + CHECK.format(""))[0]


def test_a_site_has_no_hidden_result(tmp_path, monkeypatch):
    for name, value in install(tmp_path, make_lesson("means", teachers(MEAN))).items():
        monkeypatch.setenv(name, value)
    steps = SiteFiles("en").add_lessons()["own/steps/means.json"]
    assert b"1234, 4321" in steps and b"2777.5" not in steps


def test_a_french_lesson_says_in_french_where_to_write(tmp_path):
    notebook = teachers("if False:\n    set_language('fr')", MEAN)
    (tmp_path / "teacher").mkdir()
    (tmp_path / "teacher" / "means.ipynb").write_text(copies.as_text(notebook), encoding="utf-8")
    assert main(["lessons", str(tmp_path)]) == 0
    assert "# Écris" in copies.read(tmp_path / "student" / "means.ipynb").cells[-1].source


def test_a_helper_that_the_model_needs_is_kept():
    helper = "def two():\n    return 2"
    cells = helper, SLIP.replace("2", "two()"), WITH_SLIP.replace("n / 2", "n / two()")
    assert sources(*cells)[:-1] == [helper]


def test_an_earlier_exercise_can_be_a_later_ones_mistake(kernel, tmp_path):
    double = (
        "def double(n):\n    # BEGIN ANSWER\n    return 2 * n\n    # END ANSWER\n\n"
        'check("double", double, prompt="Double it.", cases=[(3,)], hints={half: "Not half."})'
    )
    student = Student(teachers(HALF + CHECK.format("") + "\n" + double), tmp_path)
    assert student.writes("return n / 2") == "✗ Not yet. double(3) gave 1.5. Not half."


def test_cases_can_come_from_a_teachers_cell(kernel, tmp_path):
    exercise = HALF + CHECK.format(", hidden=odd").replace("[(3,)]", "odd[:1]")
    student = Student(teachers(code("odd = [(3,), (5,)]", "teacher"), exercise), tmp_path)
    student.cells[0] = student.cells[0].replace("...", "n * 0.5")
    assert student.writes().startswith("✓ Yes! It passes 1 case. Your teacher will mark 2 hidden")


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([HALF.replace("  # ANSWER", "") + CHECK.format("")], "see your whole solution"),
        ([CHECK.format("").replace(" half,", " lambda n: n / 2,")], "see your whole solution"),
        ([code(HALF, "teacher"), CHECK.format("")], "no half to finish"),
        (
            ["# BEGIN ANSWER\ndef half(n):\n    return n / 2\n# END ANSWER", CHECK.format("")],
            "no half",
        ),
        ([SLIP, "slip(3)", WITH_SLIP], "Students would see slip"),
        (
            ["if True:\n    def slip(n):\n        return n // 2", WITH_SLIP],
            "Students would see slip",
        ),
        ([HALF + "test = check\n" + CHECK.format("").replace("check", "test")], "one plain call"),
        ([HALF + CHECK.format(', **{"hidden": [(5,)]}')], "one plain call"),
        (
            [
                code("import numpy as np\nrow = np.arange(3)", "teacher"),
                HALF + CHECK.format(", hidden=[(row,)]"),
            ],
            "Students need row for hidden=",
        ),
    ],
)
def test_a_copy_that_would_leak_or_break_is_refused(cells, words):
    with pytest.raises(copies.LessonError, match=words):
        sources(*cells)


def test_two_exercises_cannot_share_a_name():
    with pytest.raises(copies.LessonError, match="Two questions are named “mean”"):
        make_lesson("means", teachers(MEAN, MEAN))


ANSWER, CASES, PRIVATE = "# BEGIN ANSWER", "hidden=", "the tag teacher"


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        (code("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"), ANSWER),
        (code("assert f()\n### BEGIN HIDDEN TESTS\nassert f() == 1\n### END HIDDEN TESTS"), CASES),
        (code("#begin hidden tests\r\nassert f() == 1\r\n"), CASES),
        (code("### HASHED AUTOTEST f(1)"), CASES),
        (v4.new_markdown_cell("Why?\n=== BEGIN MARK SCHEME ===\nLuck."), PRIVATE),
        (v4.new_markdown_cell("### BEGIN SOLUTION\nLuck."), PRIVATE),
        (v4.new_code_cell("x = 1", metadata={"nbgrader": {"solution": True}}), ANSWER),
        (code("x = 1 # SOLUTION"), ANSWER),
        (code("x = 1 # SOLUTION NO PROMPT"), ANSWER),
        (code("# BEGIN SOLUTION NO PROMPT\nx = 1"), ANSWER),
        (code('""" # BEGIN PROMPT\nx = ...\n"""; # END PROMPT'), "# ANSWER:"),
        (code("# HIDDEN\nf(1)"), CASES),
        (code("## Hidden Test ##\nf(1)"), CASES),
        (code('""" # BEGIN TEST CONFIG\nhidden: true\n""" # END TEST CONFIG'), CASES),
        (code("# IGNORE\nx = 1"), PRIVATE),
        (v4.new_raw_cell("# BEGIN TESTS", metadata={"tags": ["teacher"]}), CASES),
        (v4.new_raw_cell("# BEGIN QUESTION\nname: q1"), "prompt="),
        (v4.new_raw_cell("# ASSIGNMENT CONFIG\nfiles: []"), "Take it out"),
    ],
)
def test_other_tools_markers_are_refused_before_anything_runs(cell, advice, tmp_path):
    notebook = v4.new_notebook(cells=[cell])
    for make in (copies.student_copy, copies.refreshed):
        with pytest.raises(copies.LessonError, match="nbgrader") as refusal:
            make(notebook, tmp_path)
        assert advice in str(refusal.value)


def test_ordinary_words_are_not_their_markers():
    cells = [
        code("# Begin tests of the die here.\n# Hidden cards\n# Test\nx = 1"),
        v4.new_markdown_cell("## Begin question two\n## Hidden tests"),
        v4.new_markdown_cell("I took out ### BEGIN SOLUTION", metadata={"tags": ["teacher"]}),
    ]
    assert len(copies.student_copy(v4.new_notebook(cells=cells), "words").cells) == 2


def test_present_runs_no_model_solution_even_in_a_cell_that_follows_the_data():
    hers = teachers(code(HALF + CHECK.format(", hidden=[(7,)]"), "own-data"))
    exercise = make_deck(hers, "means", None)[0].cells[-1]
    assert "n / 2" not in exercise.runs and "sealed=True" in exercise.runs


def test_present_refuses_two_questions_that_would_share_one_key():
    hers = teachers(MEAN, MEAN)
    with pytest.raises(copies.LessonError, match="Two questions are named “mean”"):
        make_deck(hers, "means", None)
