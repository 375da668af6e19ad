import pytest
from reading import pages, text

from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.paper.handouts import Handout, Task
from seasonkit.lessons.paper.lesson_pages import lesson_plan, worksheet
from seasonkit.lessons.paper.question_pages import key_page, question_pages


def question(text, space, *labels):
    return Task(text, space, labels)


def lesson(plan=(), worksheet=()):
    facts = {"title": "Rolling", "grades": "3–5", "minutes": 40, "materials": "Dice"}
    return Handout(slug="rolling", plan=plan, worksheet=worksheet, **facts)


def test_wrapped_lines_join_and_lists_and_tables_keep_their_shape():
    markdown = (
        "One\ntwo.\n- a\n  b\n  - c\n\n2. d &amp; [e](f)\n\n|g|h|\n|-|-|\n|`i`|j|\n\n3.5 - <b>k"
    )
    shown = text(lesson_plan("a4", lesson([("Say", markdown)])))
    assert "One two. • a b • c 2. d & e g h i j 3.5 - <b>k" in shown


def test_a_plan_shows_its_words_without_their_markup():
    plan = [("Say", "**Roll** and run `2 ** 3 ** 1`, *then* **try `x`** at __5__.")]
    shown = text(lesson_plan("a4", lesson(plan)))
    assert "Materials Dice Say Roll and run 2 ** 3 ** 1, then try x at 5." in shown


def test_a_plan_too_long_for_a_page_runs_on_and_loses_nothing():
    steps = [f"Step{n}" for n in range(90)]
    shown = pages(lesson_plan("letter", lesson([("Timing", "\n".join(f"- {s}" for s in steps))])))
    assert len(shown) == 2
    assert [word for word in " ".join(shown).split() if word.startswith("Step")] == steps


def test_a_worksheet_draws_each_kind_of_space_on_one_page(drawn):
    questions = [
        question("Circle one.", "choice", "tomato", "yes"),
        question("Graph it.", "grid", "pea", "corn"),
        question("Fill it in.", "table", "Roll", "Count"),
        question("Place it.", "line", "impossible", "certain"),
        question("Draw it.", "box"),
    ]
    (shown,) = pages(worksheet("a4", lesson(worksheet=questions)))
    assert "1. Circle one. yes 2. Graph it." in shown
    assert "Roll Count 4. Place it. impossible certain 5. Draw it." in shown
    assert {"tomato", "pea", "corn"} <= {what for _, what, _ in drawn}
    assert "tomato" not in shown


@pytest.mark.parametrize("course", all_lessons().values(), ids=lambda course: course.id)
def test_every_question_is_on_paper_with_its_key_apart(course):
    blank, key = text(question_pages("letter", course)), text(key_page("letter", course))
    for number, asked in enumerate(course.questions, 1):
        assert f"{number}. {asked.prompt}" in blank and f"{number}. {asked.prompt}" in key
        if not getattr(asked, "change", ()):
            assert all(row.label in blank for row in asked.rows)
        for hint in (hint for _about, hint in asked.hints_in_words()):
            assert hint in key and hint not in blank
    assert "□" not in blank + key and "Teacher" not in blank


def test_a_prediction_is_not_on_the_page_that_shows_its_result():
    first, second, *_ = pages(question_pages("a4", all_lessons()["02-whats-in-season"]))
    assert "1. Which month" in first and "Read a bar graph" in second
    first, second, *_ = pages(question_pages("a4", all_lessons()["10-rabbits-four-baskets"]))
    assert "1. Which basket" in first and "Sort the food" in second


def test_a_long_sum_is_cut_short_so_that_the_key_fits_a_page():
    key = key_page("letter", all_lessons()["03-likely-or-unlikely"])
    assert "(their “tomato” + … + their “Winter”)" in text(key) and key.pages_count == 1
