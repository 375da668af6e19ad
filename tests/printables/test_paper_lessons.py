from reading import pages, text

from seasonkit.lessons.course import Handout, Task
from seasonkit.printables.lesson_pages import lesson_plan, worksheet
from seasonkit.printables.prose import paragraphs


def question(text, space, *labels):
    return Task(text, space, labels)


def lesson(plan=(), worksheet=()):
    facts = {"title": "Rolling", "grades": "3–5", "minutes": 40, "materials": "Dice"}
    return Handout(slug="rolling", plan=plan, worksheet=worksheet, **facts)


def test_wrapped_lines_join_and_lists_keep_their_marks():
    markdown = "One\ntwo.\n- a\n  b\n- c\n\n2. d\n\n**Say** 3.5 - no list"
    assert list(paragraphs(markdown)) == [
        ("", "One two."),
        ("•", "a b"),
        ("•", "c"),
        ("2.", "d"),
        ("", "**Say** 3.5 - no list"),
    ]


def test_a_plan_shows_its_words_without_their_markup():
    plan = [("Say", "**Roll** and run `2 ** 3 ** 1`, *then* **try `x`** at __5__.")]
    shown = text(lesson_plan("a4", lesson(plan)))
    assert "Materials Dice Say Roll and run 2 ** 3 ** 1, then try x at __5__." in shown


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
