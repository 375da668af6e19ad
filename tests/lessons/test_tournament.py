"""Students enter in their own kernels, and the teacher's side ranks what they hand in."""

import io
import json
import random
import re
from dataclasses import replace
from pathlib import Path

import matplotlib.pyplot as plt
import pytest
from house_rules import star_rolls_again
from marking_examples import install
from openpyxl import load_workbook
from screens import Page, fill, press

from seasonkit import harvest
from seasonkit.core import i18n, progress
from seasonkit.harvest import Rules
from seasonkit.harvest.display import choice_picture
from seasonkit.hosts.notebook import answers
from seasonkit.lessons import enter_tournament, hand_in, open_answers, open_tournament
from seasonkit.lessons.lesson import Lesson
from seasonkit.lessons.marking.hand_in import HandIn
from seasonkit.lessons.marking.spreadsheet import spreadsheet
from seasonkit.lessons.tournament import standings
from seasonkit.lessons.tournament.chart import Standing, places_chart

FACES = ["tomato", "tomato", "any", "winter", "winter"]
RULES = Rules(gardens=2, crops=2, per_crop=(2, 1), winter_pieces=3, faces=FACES)
SAMPLE = Path(__file__).parents[1] / "samples" / "answers-v2-tournament.json"


def rarity(move):
    return FACES.count(move.crop)


def careful(position, moves):
    return min(moves, key=lambda move: (sum(position.gardens[move.garden]), rarity(move)))


def first(position, moves):
    return moves[0]


def last(position, moves):
    return moves[-1]


def exact(strategy, rules=RULES):
    return pytest.approx(harvest.win_chance(strategy, rules=rules), abs=1e-9)


@pytest.fixture
def hands_in(kernel, tmp_path):
    """A student tries some strategies in turn, and her file goes in `hands_in.folder`."""

    def student(name, animal, *strategies, rules=RULES, edit=None):
        answers.ANSWERS.clear()
        for strategy in strategies:
            enter_tournament("cup", strategy, rules, goal=0.5)
        work = HandIn.now(name + animal, name, animal, "mine", answers.QUESTIONS, answers.ANSWERS)
        saved = json.loads(work.to_file())
        if edit:
            saved["answers"]["cup"]["attempts"][-1]["entry"] |= edit
        (student.folder / work.filename).write_text(json.dumps(saved), encoding="utf-8")

    student.folder = tmp_path / "handed-in"
    student.folder.mkdir()
    return student


@pytest.fixture
def projected(monkeypatch):
    """What a leaderboard shows: its chart, and the page under it."""

    def show(shown):
        outputs = []
        monkeypatch.setattr(standings, "display", lambda output, **_: outputs.append(output))
        shown._ipython_display_()
        return outputs[0], outputs[1]["text/html"]

    return show


def ranked(shown):
    return shown.leaderboard.dropna().set_index("strategy")


def test_hand_in_carries_her_table_with_her_code_and_its_helpers(kernel, tmp_path):
    entry = enter_tournament("cup", careful, RULES, goal=0.5)
    assert entry.chance == exact(careful)
    assert f"{entry.chance:.1%}. You reached the goal" in kernel.shown[-1]["text/plain"]
    kernel.restart()
    button, files = hand_in(), []
    button._receive(button, {"browser": "b"}, [])
    button.send = lambda _message, buffers: files.extend(buffers)
    fill(button, name="Ada")
    press(button, "Hand in")
    (tmp_path / "ada.json").write_bytes(files[0])
    hers = open_tournament("cup", RULES, tmp_path / "ada.json", by="name").entries["Ada"]
    assert hers.chance == entry.chance and hers.choices.equals(entry.choices)
    assert all(part in hers.code for part in ("def careful", "def rarity", "FACES = ['tomato'"))


def test_a_fault_is_shown_with_its_position_and_a_blank_is_no_try(kernel):
    assert enter_tournament("cup", lambda position, moves: None, RULES).chance is None
    assert "Your turn" in kernel.shown[-1]["text/plain"] and not answers.ANSWERS
    entry = enter_tournament("cup", lambda position, moves: random.choice(moves), RULES)
    assert re.search(r"two answers.*<img.*position.gardens = ", kernel.shown[-1]["text/html"], re.S)
    assert entry.choices.empty and "Enter a strategy that works" in repr(entry.costliest())
    recorded = answers.ANSWERS["cup"]
    assert recorded.latest.question.glimpse(recorded.entry) == "No entry"


def test_the_costliest_choices_are_pictured_with_the_solvers_chances(kernel):
    rules = replace(RULES, players=1)  # who cannot pass, as the solver's "best" never does
    shown = enter_tournament("cup", first, rules).costliest(2)
    assert shown._repr_html_().count("<img") == 2
    position = harvest.Position([(1, 1), (2, 1)], rules=rules)
    chances = harvest.move_chances(position, "any").set_index(["garden", "crop"]).chance
    hers, best = f"{chances[0, 'tomato']:.1%}", f"{chances.max():.1%}"
    said = f"{position.gardens} ✗ Tomato in garden 0: {hers} ✓ Pea in garden 0: {best}"
    assert said in repr(shown)
    marks = {harvest.Move(0, "tomato"): False, harvest.Move(0, "pea"): True}
    assert choice_picture(position, "any", marks) in shown._repr_html_()


def test_the_leaderboard_is_exact_and_a_bad_entry_stops_no_other(hands_in, projected):
    hands_in("Ada", "fox", first, careful)
    hands_in("Bo", "owl", first, edit={"verdict": "right", "said": "100%", "source": "1 / 0"})
    hands_in("Cy", "bear", first)
    hands_in("Di", "lion", careful, lambda position, moves: moves[9])
    hands_in("Ed", "duck", lambda position, moves: ...)
    hands_in("Flo", "bee", careful, rules=Rules(2, crops=2, per_crop=(2, 1), winter_pieces=3))
    hands_in("Gus", "crab", careful, edit={"table 1": "1:AAAA"})
    (hands_in.folder / "Hal.json").write_text("{", encoding="utf-8")
    tournament = open_tournament("cup", RULES, hands_in.folder, beside={"Last": last})
    assert ranked(tournament)["rank"].to_dict() == {"Fox": 1, "Owl": 2, "Bear": 2}
    chances = tournament.leaderboard.set_index("strategy").chance
    assert chances.is_monotonic_decreasing and chances.index[0] == "Best play"
    others = {"Fox": careful, "Owl": first, "Last": last, "Random": "random", "Alone": "alone"}
    assert all(chances[label] == exact(strategy) for label, strategy in others.items())
    reasons = {"Lion": "not work", "Duck": "no entry", "Bee": "other rules", "Crab": "damaged"}
    assert tournament.left_out.keys() == reasons.keys()
    assert all(why in tournament.left_out[who] for who, why in reasons.items())
    chart, page = projected(tournament)
    assert [bar.get_width() for bar in chart.axes[0].patches] == [*chances]
    assert "Left out: Lion, Duck, Bee, Crab and 1 unreadable file</b>" in page
    assert "Hal.json" in page and not re.search(r"\b(Ada|Bo|Di|Gus)\b", page + chart.alt)


def test_every_student_has_a_label_of_her_own_and_a_name_stays_text(hands_in, projected):
    odd = "<i>$a$"
    for name, animal in ("Ada", "fox"), ("Bo", "fox"), (odd, ""), ("Together", ""), ("", "owl"):
        hands_in(name, animal, first)
    names = open_tournament("cup", RULES, hands_in.folder).names
    assert len(names) == 5 and (names["Fox"], names["Fox (2)"]) == ("Ada", "Bo")
    assert not {odd, "Together"} & names.keys()
    by_name = open_tournament("cup", RULES, hands_in.folder, by="name")
    assert by_name.entries.keys() == {"Ada", "Bo", odd, "Together (2)", "Owl"}
    chart, page = projected(by_name)
    assert "&lt;i&gt;$a$" in page
    assert r"1. <i>\$a\$" in [label.get_text() for label in chart.axes[0].get_yticklabels()]


def test_partners_have_the_chances_of_sitting_together(hands_in, monkeypatch):
    strategies = {"Fox": first, "Owl": last, "Bear": careful, "Bee": careful}
    for label, strategy in strategies.items():
        hands_in("", label.lower(), strategy)
    tournament, said = open_tournament("cup", RULES, hands_in.folder), []
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(progress, "REDRAW", 0)
    monkeypatch.setattr(progress._TerminalBar, "show", lambda _bar, _share, text: said.append(text))
    partners = tournament.partners()
    assert said == [f"{done} of 12 pairings" for done in range(1, 13)]
    ways = [harvest.win_chance(seats, rules=RULES) for seats in ([first, last], [last, first])]
    assert partners.pairs.loc["Fox", "Owl"] == pytest.approx(sum(ways) / 2, abs=1e-9)
    assert partners.pairs.loc["Bear", "Bee"] == exact(careful)
    assert ranked(partners).chance["Fox"] == pytest.approx(
        partners.pairs.loc["Fox", ["Owl", "Bear", "Bee"]].mean()
    )
    assert ranked(partners)["rank"][["Bear", "Bee"]].tolist() == [1, 1]


def test_the_grid_solves_an_entry_again_and_its_files_make_a_tournament(
    hands_in, tmp_path, monkeypatch
):
    hands_in("Ada", "", careful)
    hands_in("Bo", "", first, edit={"verdict": "right"})
    hands_in("Cy", "", lambda position, moves: moves[9], edit={"verdict": "right"})
    lesson = Lesson("mine", "Mine", questions=(answers.QUESTIONS["cup"],))
    monkeypatch.setenv(*install(tmp_path / "lessons", lesson).popitem())
    grid = open_answers(hands_in.folder)
    assert grid.answers.verdict.tolist() == ["right", "wrong", "wrong"]
    assert f"{harvest.win_chance(careful, rules=RULES):.1%}" in Page(grid).text
    assert [*open_tournament("cup", RULES, grid, by="name").entries] == ["Ada", "Bo"]
    sheet = load_workbook(io.BytesIO(spreadsheet(grid.session.screen.book())))["Answers"]
    for row, strategy in ((2, careful), (3, first)):
        assert f"is {harvest.win_chance(strategy, rules=RULES):.1%}" in sheet.cell(row, 4).value


def test_a_house_rule_is_the_teachers_own(hands_in):
    rules = Rules(2, crops=2, per_crop=1, winter_pieces=3, after_turn=star_rolls_again)
    hands_in("", "fox", last, rules=rules)
    tournament = open_tournament("cup", rules, hands_in.folder)
    assert tournament.entries["Fox"].chance == exact(last, rules)


def test_before_any_file_has_come_there_is_the_game_to_look_at(tmp_path, projected):
    with i18n.speaking("fr"):
        tournament = open_tournament("cup", RULES, tmp_path / "remis")
        assert "Aucune inscription" in projected(tournament)[1]
    assert len(tournament.leaderboard) == 5 and tournament.partners().leaderboard.empty
    assert tournament.chart(ax=(axes := plt.Figure().subplots())) is axes


def test_a_whole_class_fits_on_a_projector():
    places = [Standing(at, f"Hummingbird ({at})", "", 0.6 - at / 100) for at in range(1, 42)]
    chart = places_chart("The tournament", places, 0.6, "exact chances")
    chart.draw_without_rendering()
    assert chart.bbox.width <= 1280 and chart.bbox.height <= 600
    for axes in chart.axes:
        labels = [label.get_window_extent() for label in axes.get_yticklabels()]
        assert axes.bbox.width > 120 and all(one.count_overlaps(labels) == 1 for one in labels)


def test_the_sample_file_still_opens():
    assert open_tournament("cup", RULES, SAMPLE).entries["Fox"].chance == exact(careful)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: enter_tournament(first, first, RULES), "name comes first"),
        (lambda: enter_tournament("cup", first, RULES, goal=55), "from 0 to 1"),
        (lambda: enter_tournament("cup", first, RULES, goal=0.99), "Nobody can reach"),
        (lambda: enter_tournament("cup", first, Rules()), "too big"),
        (lambda: open_tournament("cap", RULES, SAMPLE), "They have: cup"),
        (lambda: open_tournament("cup", RULES, "lost.zip"), "no file lost.zip"),
        (lambda: open_tournament("cup", RULES, by="number"), "by must be"),
        (lambda: open_tournament("cup", RULES, beside=[first]), "beside must be"),
        (lambda: open_tournament("cup", RULES, beside={"Mine": max}), "Mine: Your function"),
        (lambda: open_tournament("cup", Rules(1, per_crop=1)).partners(), "one player"),
    ],
)
def test_a_slip_in_a_call_is_named(call, said):
    with pytest.raises(ValueError, match=said):
        call()
