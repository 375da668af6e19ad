"""A child who sits down after a game has ended had no part in it, and is in the next."""

from itertools import count

import pytest
from classroom import Classroom


@pytest.mark.parametrize(
    ("activity", "game"), [("tables", "harvest"), ("tables", "cards"), ("teams", "harvest")]
)
def test_an_ending_belongs_to_those_who_played(tmp_path, activity, game):
    school = Classroom(tmp_path)
    school.join("first")
    school.start(activity, game=game, length="short")
    table = school.room.round.tables[1]
    for turn in count():
        if table.match.over:
            break
        if not school["first"].move(turn):
            school.room.play_computer(table)
    ending = school["first"].view["html"]
    late = school.join("late")
    assert late.id in table.students
    assert school["first"].view["html"] == ending
    school.restart()
    assert "You are in the next game!" in school["late"].text
    assert "You are in the next game!" not in school["first"].text
    if activity == "teams":
        school.room.next_game(school.room.round.tables[1])
    else:
        assert ["again"] in school["late"].offered
        school["late"].tap("again")
        assert "Waiting for Fox" in school["late"].text
        school["first"].tap("again")
    assert "next game" not in school["late"].text and late.name in school["late"].text
    school.folder.close()
