"""The eight questions in a notebook: answering, keeping, and writing them."""

import json

import pytest
from screens import Page, fill, notice, press

import seasonkit as sk
from seasonkit import harvest
from seasonkit.hosts.notebook.answers import gathered
from seasonkit.lessons import (
    ask_choice,
    ask_counts,
    ask_experiment,
    ask_graph,
    ask_line,
    ask_number,
    ask_prediction,
    ask_words,
    check,
)
from seasonkit.questions.entries import LONGEST_WORDS
from seasonkit.questions.keys import seal

pytestmark = pytest.mark.usefixtures("kernel")


def said(question):
    assert not notice(question)
    return Page(question).text


def answer(question, text):
    fill(question, answer=text)
    press(question, "Check" if question.question.key else "Done")
    return said(question)


def test_a_choice_has_pictures_and_hints_and_keeps_its_tries():
    asked = ask_choice("q", "Which?", ["fox", "owl", "bear"], answer="owl", hints={"fox": "Fly!"})
    assert asked.view["html"].count("sk-picture") == 3 and "Fly" not in asked.view["html"]
    for option, reply in {"fox": "Not yet. Fly!", "bear": "Try again", "owl": "Yes!"}.items():
        press(asked, option)
        press(asked, option)
        assert reply in said(asked)
    assert (asked.value, asked.tries) == ("owl", ["fox", "bear", "owl"])


def test_several_may_be_chosen():
    every = ask_choice("all", "Even?", [1, 2, 4], several=True, answer=[2, 4])
    two = ask_choice("two", "?", list("abcd"), several=2, answer=list("abc"), needs={"A!": "a"})
    for asked, turns in (
        (every, {"2": "find more", "1": "Look at “1”", "14": "Yes!"}),
        (two, {"b": "You have 1", "d": "Look at “d”", "dc": "A!", "ca": "Yes!"}),
    ):
        for taps, reply in turns.items():
            for option in taps:
                press(asked, option)
            press(asked, "Check")
            assert reply in said(asked)
    assert (every.value, two.value) == (["2", "4"], ["a", "b"])


def test_a_number_has_a_hint_for_each_slip_and_an_empty_try_is_no_try():
    asked = ask_number("q", "Chance?", answer="25%", hints={"3/4": "The rest."}, hint="Count.")
    assert "Give your answer first" in answer(asked, "  ")
    replies = {"75": "The rest.", "1/3": "Count.", "dunno": "Write one fraction", "25": "Yes!"}
    for text, reply in replies.items():
        assert reply in answer(asked, text)
    assert asked.tries == [0.75, pytest.approx(1 / 3), None, 0.25]
    fill(asked, answer="2")
    assert "Yes!" not in said(asked)


def test_words_stay_text_and_count_without_being_sent():
    asked = ask_words("q", "Why <b>?")
    fill(asked, answer="\n</textarea><img src=x> \ud83d")
    assert "<img" not in asked.view["html"] and "<b>?" not in asked.view["html"]
    assert gathered()[2]["q"].entry == {"answer": "\n</textarea><img src=x> ?"}


def test_a_prediction_is_shown_beside_the_result_and_then_stands():
    guess = ask_prediction("guess", "How many?", most=30)
    result = ask_number("result", "And really?", answer=5, beside=guess)
    assert "Not answered yet" in said(result)
    assert "from 0 to 30" in answer(guess, "300")
    assert "Saved" in answer(guess, "Twelve") and "Twelve" in said(result)
    answer(result, "5")
    fill(guess, answer="5")
    assert guess.value == 12 and "stays as it is" in said(guess)


def test_a_prediction_filled_in_late_stands_only_once_it_is_sent():
    guess = ask_prediction("guess", "How many?", most=30)
    answer(ask_number("result", "And really?", answer=5, beside=guess), "5")
    fill(guess, answer="1")
    guess.session.screen.restore(json.loads(json.dumps(guess.session.screen.dump())))
    fill(guess, answer="12")
    press(guess, "Done")
    fill(guess, answer="5")
    assert guess.value == 12 and "stays as it is" in said(guess)


def test_a_long_report_is_saved_whole_and_too_long_a_one_is_refused_but_left_in_its_box():
    asked, report = ask_words("report", "Report."), "é" * LONGEST_WORDS
    assert "Saved" in answer(asked, report) and asked.value == report
    reply = answer(asked, report + "z")
    assert "Not saved" in reply and "the most is 20,000" in reply and "Saved" not in reply
    assert "éz</textarea>" in asked.view["html"] and asked.tries == [report]
    assert f'maxlength="{3 * LONGEST_WORDS}"' in asked.view["html"]  # or a browser would cut it
    assert "Saved" in answer(asked, "Short.")


def test_too_long_a_cell_is_checked_and_is_said_not_to_be_saved(kernel, capsys):
    for length in (5000, LONGEST_WORDS + 1):
        kernel.cell["content"]["code"] = "#" * length
        check("market-share", "29%")
    assert [len(one["source"]) for one in gathered()[2]["market-share"].tries] == [5000]
    assert "too long to save" in capsys.readouterr().err and len(kernel.shown) == 2


def test_a_question_edited_in_a_notebook_is_asked_afresh_beside_the_old_answer(kernel):
    answer(ask_number("q", "The chance of Winter?", answer="1/6"), "1/6")
    kernel.restart()
    again = ask_number("q", "The chance of a crop?", sealed=seal({"answer": 0.5}))
    assert again.value is None and "Not yet" not in said(again)
    assert "The chance of Winter?" in said(again) and "✓" in said(again)
    answer(again, "1/2")
    kernel.restart()
    record = gathered()[2]["q"]
    assert [(one.verdict, one.question.key) for one in record.attempts] == [("right", None)] * 2


def test_counts_are_tapped_or_typed_and_drawn_as_they_are_read():
    asked = ask_counts("q", "Count.", ["a", "b", "c"], total=10)
    assert asked.value == {"a": 0, "b": 0, "c": 0}
    press(asked, "One less: a")
    fill(asked, **{"row 0": "07", "row 1": "lots"})
    press(asked, "Done")
    assert "one whole number for “b”" in said(asked)
    fill(asked, **{"row 1": "||"})
    press(asked, "One more: b")
    press(asked, "One more: c")
    press(asked, "Done")
    assert "add up to 11, not 10" in said(asked)
    assert asked.value == {"a": 7, "b": 3, "c": 1}
    bars = [has["height"] for name, has in Page(asked).tags if name == "rect"]
    assert bars == ["87.50%", "37.50%", "12.50%"]  # of 8


def test_events_are_placed_on_the_line():
    asked = ask_line("q", "Place.", ["six", "any"], answer=["1/6", 1], hints={"six": "One face."})
    for spot, reply in {
        "six: 2/6": "1 more",
        "any: 1\ncertain": "One face",
        "six: 1/6": "Yes!",
    }.items():
        press(asked, spot)
        press(asked, "Check")
        assert reply in said(asked)
    assert asked.value == {"six": 1 / 6, "any": 1}


def test_a_graph_is_marked_against_the_students_own_counts():
    ours = ask_counts("ours", "Count.", ["a", "b"])
    graph = ask_graph("graph", "Build.", ["a", "b"], top=10, step=2, answer=ours)
    press(graph, "a: 10")
    press(graph, "One more: a")
    press(graph, "Check")
    assert "Finish those" in said(graph)
    fill(ours, **{"row 0": "10", "row 1": "3"})
    press(graph, "b: 4")
    press(graph, "Check")
    assert "Look at “b”. It has too many." in said(graph)
    press(graph, "One less: b")
    press(graph, "Check")
    assert "Yes!" in said(graph) and graph.value == ours.value


def test_each_run_has_its_own_dice_and_can_be_repeated_from_its_seed():
    asked = ask_experiment("q", "Roll.", range(1, 7), dice=2, times=[10, 36_000])
    for _ in range(2):
        press(asked, "Roll 36,000 times")
    first, second = asked.tries
    assert first != second and list(first) == [str(total) for total in range(2, 13)]
    assert all(abs(first[str(n)] - 1000 * (6 - abs(n - 7))) < 450 for n in range(2, 13))
    entry = gathered()[2]["q"].entry
    assert asked.question.run({}, 36_000, int(entry["#seed"])) == entry
    asked.tap("answer_run", "q", 10**9)
    assert len(asked.tries) == 2


def test_a_design_is_changed_by_tapping_and_marked_by_its_own_games():
    asked = ask_experiment(
        "q",
        "Make it fair.",
        strategies="together",
        times=5000,
        change=["per_crop", "winter_pieces", "finish_bonus"],
        answer=("45%", "55%"),
        example={"per_crop": 5, "winter_pieces": 7},
    )
    press(asked, "Play 5,000 games")
    assert "too high" in said(asked)
    for name in ("Vegetables in a row", "Vegetables in a row", "Winter pieces"):
        press(asked, f"One more: {name}")
    assert "too high" not in said(asked)
    press(asked, "Play 5,000 games")
    assert "Yes!" in said(asked) and "No change" in said(asked)
    assert asked.rules == harvest.Rules(per_crop=5, winter_pieces=7)


def test_an_answer_is_there_tomorrow_before_any_page_has_shown_it(kernel):
    answer(ask_number("q", "How many?", sealed=seal({"answer": 6000})), "6,000")
    kernel.restart()
    _lesson, questions, answers = gathered()
    assert answers["q"].entry == {"answer": "6,000"} and not questions["q"].key
    again = ask_number("q", "How many?", sealed=seal({"answer": 6000}))
    assert again.value == 6000 and "Yes!" in said(again)


def test_a_script_or_nbval_leaves_nothing(kernel, tmp_path):
    kernel.cell = {}
    answer(ask_number("q", "How many?"), "3")
    check("market-share", "29%")
    assert list(tmp_path.iterdir()) == [] and set(gathered()[2]) == {"q", "market-share"}


def test_check_records_the_code_and_its_verdict(kernel, tmp_path):
    (tmp_path / "lesson.ipynb").write_text(json.dumps({"metadata": {"seasonkit": {"lesson": "9"}}}))
    for typed in ("", "81%", "29%"):
        kernel.cell["content"]["code"] = f'check("market-share", "{typed}")'
        check("market-share", typed)
        kernel.restart()
    lesson, questions, answers = gathered()
    tries = answers["market-share"].tries
    assert lesson == "9" and tries[-1]["source"] == 'check("market-share", "29%")'
    assert [questions["market-share"].mark(entry).verdict for entry in tries] == ["wrong", "right"]


def test_only_a_teachers_copy_has_the_key_in_its_text_and_its_value(kernel):
    teachers = ask_number("t", "How many?", answer=4321, hint="Secret.")
    students = ask_number("s", "How many?", sealed=seal(teachers.question.dump()["key"]))
    assert (teachers.value, students.value) == (4321, None)
    assert "Key: 4,321" in kernel.shown[0]["text/plain"]
    seen = str(kernel.shown[1]) + teachers.view["html"] + students.view["html"]
    assert "4321" not in seen and "4,321" not in seen and "Secret" not in seen


def test_the_controls_are_in_french_and_so_is_the_number():
    asked = ask_number("q", "?", share=True, answer=0.5)
    sk.set_language("fr")
    fill(asked, answer="0,5")
    press(asked, "Vérifier")
    assert "Oui!" in said(asked) and asked.value == 0.5


FAIR = {"strategies": "together", "change": ["per_crop"], "answer": (0.47, 0.53), "times": 1000}


@pytest.mark.parametrize(
    ("write", "fix"),
    [
        (lambda: ask_choice("q", "?", ["cat", "dog"], answer="Cat"), "Spell it the same"),
        (lambda: ask_choice("q", "?", "cat, dog"), "must be a list"),
        (lambda: ask_choice("q", "?", {"a": "unicorn", "b": ""}), "no picture"),
        (lambda: ask_choice("q", "?", [1, 2, 3], several=2, answer=1), "its own key"),
        (lambda: ask_choice("q", "?", [1, 2], hint="Look."), "no answer"),
        (lambda: ask_number("How many are there?", "q"), "short name"),
        (lambda: ask_number("q", "?", answer="a few"), "not a number"),
        (lambda: ask_number("q", "?", answer=75, share=True), "its own key"),
        (lambda: ask_number("q", "?", answer=3, example=4), "its own key"),
        (lambda: ask_number("q", "?", beside="guess"), "earlier ask_"),
        (lambda: ask_number("q", "?", sealed="1:e30x!"), "Ctrl \\+ Z"),
        (lambda: ask_number("q", "?", sealed="2:e30="), "Update Seasonkit"),
        (lambda: ask_counts("q", "?", ["a", "b"], answer=[1]), "one for each"),
        (lambda: ask_counts("q", "?", ["a"], answer=[1.5]), "its own key"),
        (lambda: ask_line("q", "?", ["a"], answer=["1/4"]), "marks"),
        (lambda: ask_graph("q", "?", ["a"], answer=[11]), "Raise top"),
        (lambda: ask_experiment("q", "?"), "faces or strategies"),
        (lambda: ask_experiment("q", "?", **FAIR), "example of rules"),
        (lambda: ask_experiment("q", "?", **FAIR, example={"per_crop": 1}), "its own key"),
    ],
)
def test_a_question_that_cannot_work_says_what_to_change(write, fix):
    with pytest.raises(ValueError, match=fix):
        write()
