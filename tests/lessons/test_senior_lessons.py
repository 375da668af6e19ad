"""The lessons with code in sight still hold when a student changes what they invite her to."""

import pytest
from course_files import cells

from seasonkit import harvest
from seasonkit.harvest.screens.face_pictures import face_marks, face_picture

RABBIT = """
def my_rule(turn):
    if turn.roll == "❄" and turn.after.left < 6:
        return turn.after.replace(gardens=[(turn.after.left + 1, 0, 0, 0)])
"""


def run(lesson, until, old="", new=""):
    """The student's copy, with one edit, as far as the cell that makes the name `until`."""
    names = {}
    for cell in cells(lesson, "code", "student"):
        exec(cell.source.replace(old, new), names)
        if until in names:
            return names


def test_a_second_snowflake_changes_double_troubles_theory_and_its_experiment(kernel):
    names = run("13", "table", '"corn", "star"', '"snowflake", "star"')
    assert list(names["exact"]["Squares"]) == [4 * 4, 2 * 4 * 2, 2 * 2]
    assert list(names["table"]["Computer"]) == pytest.approx(list(names["table"]["Theory"]), abs=2)


def test_a_rule_that_puts_a_vegetable_back_is_simulated_and_solved_alike(kernel):
    results = run("16", "results", "story(game(my_die, my_rule), number=17)", RABBIT)["results"]
    assert results["Theoretical"]["My rule"] < results["Theoretical"]["Plain"] - 0.05
    assert ((results["Experimental"] - results["Theoretical"]).abs() < results["Margin"]).all()


def test_no_options_show_unrun_until_a_prediction_is_last_looked_back_at():
    (cell,) = (one for one in cells("04", "code", "student") if "spare-rolls" in one.source)
    still = cell.outputs[0].data["text/html"]
    assert "On your graph" in still and "up to Together" not in still


def test_a_face_looks_like_the_star_only_if_it_does_what_the_star_does():
    faces = [harvest.Face("★", picks=1), harvest.Face("❄", winter=1)]
    effects = harvest.Rules(faces=faces).effects
    assert [face_picture(name, effects[name]) for name in "★❄"] == ["die-any", "die-winter"]
    assert face_marks("★", effects["★"]) == ("", "")
    assert face_picture("★", effects["❄"]) == "die-storm"
