"""What a child who does not read yet needs of every step."""

import re
from functools import partial

import pytest
from screens import Page, press

from seasonkit.core.screens.html import picture
from seasonkit.hosts.notebook.widget import ScreenWidget
from seasonkit.lessons import ask_choice, ask_graph
from seasonkit.lessons.lesson import all_lessons
from seasonkit.lessons.player.with_hand_in import LessonToHandIn
from seasonkit.questions.answer import Answer

STEPPED = [lesson for lesson in all_lessons().values() if lesson.steps]


def opened(lesson):
    return ScreenWidget(partial(LessonToHandIn, lesson=lesson))


@pytest.mark.parametrize("lesson", STEPPED, ids=lambda lesson: lesson.id)
def test_every_step_and_hand_in_has_one_language_button(lesson):
    widget = opened(lesson)
    for step in range(len(lesson.steps)):
        widget.tap("lesson_step", step)
        assert widget.view["html"].count("sk-language") == 1, step
    widget.tap("handing_in", 1)
    assert Page(widget).buttons["Français"] == ["language", "fr"]


def test_a_tap_on_a_graphs_top_filled_box_empties_it(kernel):
    graph = ask_graph("graph", "Fill it.", ["pea", "corn"], top=5, pictures=True)
    for box, height in ((1, 1), (1, 0), (3, 3), (3, 2), (1, 1)):
        press(graph, f"pea: {box}")
        assert graph.value == {"pea": height, "corn": 0}


def test_a_question_shows_what_it_is_about_and_stays_the_same_question(kernel):
    plain = ask_choice("where", "Where do the cherries go?", ["up", "down"])
    pictured = ask_choice("where", "Where do the cherries go?", ["up", "down"], about="cherries")
    assert picture("cherry") in pictured.view["html"]
    assert pictured.question.edition == plain.question.edition
    with pytest.raises(ValueError, match="There is no picture 'sleigh'"):
        ask_choice("where", "Where?", ["up", "down"], about=["pea", "sleigh"])


@pytest.mark.parametrize(
    ("name", "asked", "alt"),
    [
        ("02-whats-in-season", "fruit-bars", "February: Apples, Pears, Strawberries."),
        ("02-whats-in-season", "exit", "Peaches"),
        ("03-likely-or-unlikely", "theoretical", "six faces"),
        ("03-likely-or-unlikely", "banana-word", "six faces"),
        ("10-rabbits-four-baskets", "basket-counts", "winter: nothing."),
    ],
)
def test_a_step_holds_the_picture_that_it_asks_about(name, asked, alt):
    (step,) = (step for step in all_lessons()[name].steps if step.question == asked)
    assert any(alt in block.get("alt", "") for block in step.blocks)


def test_no_step_sends_her_back_since_at_the_teachers_pace_she_cannot_go():
    for lesson in STEPPED:
        words = [block.get("markdown", "") for step in lesson.steps for block in step.blocks]
        words += [str(question.dump()) for question in lesson.questions]
        assert not re.search(r"[Gg]o back|\*\*Back", " ".join(words)), lesson.id


def test_each_slip_in_an_experimental_probability_has_a_hint_of_its_own():
    question = all_lessons()["03-likely-or-unlikely"].question("experimental")

    def mark(typed, winters):
        rolls = Answer.of({"Winter": str(winters), "pea": str(30 - winters)})
        return question.mark({"answer": typed}, {"our-rolls": rolls})

    slips = [mark(typed, 4) for typed in ("4", "30/4", "4/26", "26/30", "1/6", "9/30")]
    assert {slip.verdict for slip in slips} == {"wrong"}
    assert len({slip.hint for slip in slips}) == len(slips)
    assert {mark(*right).verdict for right in (("4/30", 4), ("1/6", 5), ("0/30", 0))} == {"right"}
    assert mark("1/30", 0).verdict == "wrong"
