"""The notebooks keep to the lesson format, and the student copies give nothing away."""

import json
import re

import pytest
from course_files import NAMES, NOTEBOOKS, cells, notebook, prose, questions

from seasonkit.lessons.builder import copies
from seasonkit.lessons.builder.cell_outputs import calls, shown_by, tags
from seasonkit.lessons.builder.sealed_calls import OWN_DATA
from seasonkit.lessons.builder.steps import make_lesson
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.paper.handouts import lessons, read_handout
from seasonkit.lessons.paper.lesson_pages import lesson_plan, worksheet
from seasonkit.lessons.paper.unit_pages import unit_text
from seasonkit.lessons.units import COURSE, UNITS
from seasonkit.produce.calendar import FOODLAND
from seasonkit.questions.kinds import KINDS
from seasonkit.questions.kinds.words import Words

each_notebook = pytest.mark.parametrize("name", NAMES)
each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)
SECRETS = r"\b(answer|hints?|praise|example|needs)="
PLAN_PARTS = "Discovery|Set up|Timing|Say|Wrong ideas|If it does not show|Easier, harder"


def test_students_get_the_start_page_and_the_units_lessons_and_nothing_else():
    given = [path.name for path in (NOTEBOOKS / "student").glob("[!.]*")]
    assert sorted(given) == [*(f"{name}.ipynb" for name in NAMES), "explore"]
    assert [lesson.slug for lesson in lessons()] == list(COURSE)
    assert sorted(COURSE) == NAMES[1:]


@each_notebook
def test_the_student_copy_and_the_steps_have_not_drifted(name):
    assert not copies.needs_refreshing(notebook(name)), "Run `seasonkit lessons`."
    assert make_lesson(name, notebook(name)) == all_lessons().get(name), "Run `seasonkit lessons`."
    made = copies.student_copy(notebook(name), name)
    assert notebook(name, "student") == made, "Run `seasonkit lessons`."


@each_notebook
def test_the_student_copy_leaks_nothing(name):
    text = (NOTEBOOKS / "student" / f"{name}.ipynb").read_text(encoding="utf-8")
    assert not re.search(r"ANSWER|Teacher\.|## Plan\b\\n|## Worksheet|Answer key", text)
    assert not re.search(r"[\w-]{60}", "".join(c.source for c in notebook(name, "student").cells))
    for cell in cells(name, "code", "student"):
        assert all(output.metadata["seasonkit"]["still"] for output in cell.outputs)
    assert not copies.has_been_run(notebook(name, "student"))
    code = "\n".join(cell.source for cell in cells(name, "code", "student"))
    assert set(re.findall(r"^answer = (.*)", code, re.M)) <= {'""'}
    # A key that follows a teacher's own calendar stays as code, with no figure in it.
    following = {cell.id for cell in cells(name, "code") if OWN_DATA in tags(cell)}
    assert bool(following) == name.startswith("05")
    for cell in cells(name, "code", "student"):
        secret = r"example=|answer=[\d\"]" if cell.id in following else SECRETS
        assert not re.search(secret, cell.source)
    in_code = "".join(cell.source for cell in cells(name, "code") if cell.id in following)
    for question in (q for q in questions(name) if f'"{q.id}"' not in in_code):
        said = [
            question.key and question.key.hint,
            *(hint for _, hint in question.hints_in_words()),
        ]
        assert not any(json.dumps(hint, ensure_ascii=False)[1:-1] in text for hint in said if hint)


@each_lesson
def test_no_result_from_the_answer_key_is_in_the_students_text_or_the_menu(lesson):
    results = re.findall(
        r"\d+%|\d+/\d+|0\.\d{3}|\d{3,}|ten times", dict(lesson.plan)["Worksheet answers"]
    )
    seen = prose(lesson.slug, "student") + prose("00", "student")
    assert [result for result in results if re.search(rf"(?<!\d){result}", seen)] == []


@each_notebook
def test_only_widgets_go_uncompared_and_each_has_a_picture(name):
    for cell in cells(name, "code"):
        if any(not shown or "game" in shown for shown in shown_by(cell)):
            assert copies.NOT_COMPARED in tags(cell)
            assert cell.outputs and all("<img" in one.data["text/html"] for one in cell.outputs)
        else:
            # nbval compares nothing in a cell that was saved unrun.
            assert cell.execution_count, "Run `seasonkit lessons --refresh`."
            assert "nbval" not in " ".join([*tags(cell), cell.source]).lower()


@each_lesson
def test_a_lesson_opens_on_its_story_and_gets_ready_in_one_short_cell(lesson):
    first, *others = cells(lesson.slug, "code")
    assert first.source.startswith("# Get ready.\n") and not first.outputs
    assert len(list(filter(None, first.source.splitlines()))) <= 10
    assert not any(re.search(r"^(import|from) ", cell.source, re.M) for cell in others)
    for cell in notebook(lesson.slug).cells:
        assert not re.search(r"Not compared|Show the question|▶", cell.source)
        assert cell.source.startswith("<details>") or not {"plan", "worksheet"} & set(tags(cell))


@each_notebook
def test_every_game_and_tally_is_kept_under_a_name_of_its_own(name):
    code = "\n".join(cell.source for cell in cells(name, "code", "student"))
    calls = re.findall(r"sk\.(?:play_\w+|class_tally)\(.*", code)
    assert len(set(re.findall(r'keep="(.+?)"', "\n".join(calls)))) == len(calls)


@each_notebook
def test_cells_are_short_and_questions_are_folded(name):
    for cell in cells(name, "code", "student"):
        folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert folded == any(calls(cell))
        lines = re.sub(r"import \([^)]*\)", "import", cell.source).splitlines()
        assert folded or len(lines) <= 15, cell.source


@each_notebook
def test_every_picture_and_chart_has_alt_text(name):
    for cell in cells(name, "markdown"):
        pictures = re.findall(r"!\[(.*?)\]\(attachment:(.*?)\)", cell.source)
        assert len(pictures) == cell.source.count("![")
        assert {file for alt, file in pictures if len(alt) > 20} == set(cell.get("attachments", ()))
    for cell in cells(name, "code"):
        for output in cell.outputs:
            if "image/png" in output.get("data", ()):
                assert len(output.metadata["image/png"]["alt"]) > 20


@each_notebook
def test_saved_outputs_are_right_answers_that_do_not_depend_on_library_versions(name):
    for cell in cells(name, "code"):
        shown = "".join(o.get("text") or o.data.get("text/plain", "") for o in cell.outputs)
        assert not re.search(r"dtype|np\.|<Axes|Warning", shown)
        judged = re.search(r"^check\(|enter_tournament\(", cell.source, re.M)
        # An exercise with cases is its own key, and shows that.
        assert ("✓ Yes!" in shown) == bool(judged and "cases=" not in cell.source)


def test_no_answer_needs_python_before_the_senior_unit_and_every_kind_of_question_is_used():
    course = list(all_lessons().values())
    coded = len(UNITS["senior"].lessons)
    assert [not lesson.steps for lesson in course] == [n in UNITS["senior"].lessons for n in COURSE]
    assert {q.kind for lesson in course[:-coded] for q in lesson.questions} == {
        kind.kind for kind in KINDS
    }
    assert all("code" in {q.kind for q in lesson.questions} for lesson in course[-coded:])
    for lesson in course[:-coded]:
        assert [s.question for s in lesson.steps if s.question] == [q.id for q in lesson.questions]
        words = " ".join(block.get("markdown", "") for s in lesson.steps for block in s.blocks)
        assert not re.search(r"\bcell\b|▶|`|[Ss]croll", words)
        assert not any("# ANSWER" in cell.source for cell in cells(lesson.id, "code"))


@each_notebook
def test_nothing_is_typed_in_a_raw_cell_and_every_prediction_is_shown_again(name):
    assert cells(name, "raw") == []
    again = {earlier for question in questions(name) for earlier in question.beside}
    assert {q.id for q in questions(name) if q.kind == "prediction"} <= again


@each_lesson
def test_a_notebook_ends_with_hand_in(lesson):
    assert cells(lesson.slug, "code", "student")[-1].source.endswith("\nhand_in()")


@each_lesson
def test_the_plan_is_whole_and_its_timing_fills_the_period(lesson):
    plan = dict(lesson.plan)
    assert "|".join(plan) == f"{PLAN_PARTS}|Exit question|Worksheet answers"
    assert sum(map(int, re.findall(r"\*\*(\d+) min\.", plan["Timing"]))) == lesson.minutes
    assert len(re.findall(r"^\d\. ", plan["Worksheet answers"], re.M)) == len(lesson.worksheet)
    assert not re.search(r"[.?!]”? [A-Z]", plan["If it does not show"])  # one sentence


@each_lesson
def test_the_plan_and_the_worksheet_each_fit_a_page(lesson):
    # Letter is the shorter paper.
    assert lesson_plan("letter", lesson).pages_count == worksheet("letter", lesson).pages_count == 1


@each_lesson
def test_the_menu_and_the_guide_agree_with_the_lesson(lesson):
    facts = f" | {lesson.grades} | {lesson.minutes} |"
    assert f"[{lesson.title}]({lesson.slug}.ipynb){facts}" in prose("00", "student")
    guide = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert f"{lesson.slug}.ipynb){facts}" in guide
    (unit,) = (name for name, unit in UNITS.items() if lesson.slug in unit.lessons)
    assert f"| {lesson.title} |" in unit_text(unit)


@each_lesson
def test_a_plan_cites_just_what_the_table_of_expectations_gives_it(lesson):
    rows = [row for row in unit_text("expectations").splitlines() if lesson.title in row]
    code = re.compile(r"[A-D]\d\.\d|strand E")
    cited = set(code.findall(dict(lesson.plan)["Discovery"]))
    assert cited and cited == set(code.findall("".join(rows)))


@pytest.mark.parametrize("name", UNITS["primary"].lessons[:4])
def test_a_child_who_cannot_read_answers_with_pictures_and_numbers(name):
    for question in questions(name):
        assert not isinstance(question, Words)
        assert all(row.picture or row.label.isdecimal() for row in question.rows)


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ("**Grades", "Grades", "must begin"),
        ('"plan"', '"x"', "tag plan"),
        ("[boxes: ", "", "space"),
    ],
)
def test_a_lesson_that_cannot_be_printed_says_why(tmp_path, old, new, fix):
    text = copies.as_text(notebook("01")).replace(old, new)
    (tmp_path / "01-mine.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=fix):
        read_handout(tmp_path / "01-mine.ipynb")


@each_notebook
def test_the_two_faces_are_the_snowflake_and_the_star(name):
    text = "\n".join(cell.source for cell in notebook(name).cells)
    assert re.findall(r"white|black|privilege", re.sub(r'color="\w+"', "", text), re.I) == []


@each_lesson
def test_a_lesson_with_ontarios_data_credits_it_on_paper(lesson):
    code = "\n".join(cell.source for cell in cells(lesson.slug, "code"))
    uses_it = "load_produce" in code or lesson.slug.startswith("10")  # whose picture has its data
    for page in (worksheet, lesson_plan):
        assert (FOODLAND in page("letter", lesson).credit) == uses_it
