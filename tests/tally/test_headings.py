"""A typed sheet's every heading is understood, named as unused, or asked about."""

import io

import openpyxl
import pytest
from screens import Page, press

import seasonkit as sk
from seasonkit.core.i18n import _, speaking
from seasonkit.harvest import Rules
from seasonkit.harvest.match.settings import OPTIONS
from seasonkit.harvest.match.wording import strategy_name
from seasonkit.tally.entries import WAYS
from seasonkit.tally.file import read_tally
from seasonkit.tally.headings import column_named, way_named
from seasonkit.tally.tally import Tally


def opened(*sheets):
    tally = sk.class_tally()
    files = [(f"room{at}.csv", sheet.encode()) for at, sheet in enumerate(sheets)]
    press(tally, "Open games or a tally", files)
    return tally


@pytest.mark.parametrize(
    "sheet",
    [
        "Team,Way to play,Number of gardens,Won\nA,Own first,2,no",
        "Équipe;Façon de jouer;Nombre de jardins;Gagné?\nA;Le sien d'abord;2;non",
        "Game #,Group,How we played,# of gardens,Result\n1,A,own_first,2,Winter came",
        "Team,Alone,Own first,Together,Beat Winter? Yes or no,Gardens\nA,,X,,No,2",
        "Équipe,Chacun pour soi,Le sien d’abord,Avant l’hiver? Oui ou non,Jardins\nA,,x,non,2",
    ],
)
def test_headings_are_read_as_people_write_them(sheet):
    (game,) = Tally(read_tally(sheet.encode())).entries
    assert (game.team, game.strategy, game.rules, game.won) == ("A", "own_first", Rules(2), False)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_kits_own_labels_are_all_known(language):
    with speaking(language):
        for name in OPTIONS.keys() & vars(Rules()).keys():
            assert column_named(_(OPTIONS[name].label)) == name
        assert [way_named(strategy_name(way)) for way in WAYS] == list(WAYS)


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        ("Team,Won,Gardens finished\nA,no,2", "Gardens finished"),
        ("Team,Won,Game\nA,no,quick", "Game"),
        ("Team,Won,Notes\nA,no,we had 2 gardens", "Notes"),
        ("Team,Won\nA,no,solo", "solo"),
        ("Playing together\nTeam,Won\nA,no", "Playing together"),
        ("Team,Won\nAlone\nA,no", "Alone"),
    ],
)
def test_what_may_change_the_game_is_asked_about(sheet, named):
    tally = opened(sheet)
    assert tally.results.empty
    assert f'does not know."{named}"' in Page(tally).text
    waiting = Tally(read_tally(sheet.encode()))
    assert Tally.load(waiting.dump()).questions == waiting.questions
    press(tally, "Count it without them")
    assert tally.results.team.tolist() == ["A"]


def test_what_cannot_change_the_game_is_named(tmp_path):
    (path := tmp_path / "room.csv").write_text(sheet := "Room 5\nTeam,Won,Date\nA,no,May 5")
    for tally in opened(sheet), sk.class_tally(path=path):
        assert len(tally.results) == 1
        assert '.csv: "Room 5", "Date".' in Page(tally).text


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ("Team,Won,Gardens,Jardins\nA,no,2,3", "mean the same"),
        ("Team,Won,Alone,Together\nA,no,x,x", "Row 2: It has more than one way"),
    ],
)
def test_a_sheet_that_says_two_things_is_refused(sheet, why):
    with pytest.raises(ValueError, match=why):
        read_tally(sheet.encode())


def test_every_table_of_a_workbook_is_read_by_its_own_headings():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in ("Team", "Won"), ("A", "no"), ("Won", "Team"), ("yes", "B"):
        book.active.append(row)
    second = book.create_sheet("Room 6")
    for row in ("Team", "Won"), ("C", "no"):
        second.append(row)
    book.save(data)
    games = [(game.team, game.won) for game in read_tally(data.getvalue()).entries]
    assert games == [("A", False), ("B", True), ("C", False)]


@pytest.mark.parametrize("ids", [("",) * 4, "1234"])
def test_two_rooms_sheets_of_four_losses_are_asked_about(ids):
    sheet = "id,team,won\n" + "".join(f"{number},,no\n" for number in ids)
    tally = opened(sheet, sheet)
    assert "Is it the same one?" in Page(tally).text
    press(tally, "Another sheet: count all")
    assert tally.results.deal.nunique() == 8
    press(tally, "Undo")
    press(tally, "Leave it out")
    assert len(tally.results) == 4
