"""The workshop, with no browser."""

import io
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from pypdf import PdfReader
from screens import Page, fill, notice, press

import seasonkit as sk
from seasonkit.harvest import Face, Rules, win_chance
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.odds.forecast import forecast
from seasonkit.harvest.screens.workshop.screen import FIRST_GAME

STORM, HURRY = Face("storm", winter=2), Face("hurry", 2, 1)


def start(widget, words):
    """Tap the first button whose name starts so."""
    press(widget, next(name for name in Page(widget).buttons if name.startswith(words)))


def predict(widget, likelihood="Even chance"):
    press(widget, "Is it fair?")
    press(widget, likelihood)
    return Page(widget).text


@pytest.fixture
def workshop():
    return sk.what_if(invent=True)


def test_the_explorer_leads_to_the_workshop_and_back():
    explorer = sk.what_if(gardens=1, per_crop=(3, 1, 2, 1))
    press(explorer, "Invent a game")
    assert explorer.invention.rules == explorer.rules
    press(explorer, "Sliders")
    fill(explorer, winter_pieces="3")
    assert (explorer.rules.per_crop, explorer.invention.rules.winter_pieces) == ((3, 1, 2, 1), 6)


def test_taps_build_the_rules_and_undo_takes_them_back(workshop):
    assert workshop.invention is None
    start(workshop, "Storm")
    start(workshop, "Pea Pick")
    for name in ("Take off: Corn", "Tomato: more", "Gardens: fewer", "Winter pieces: more"):
        press(workshop, name)
    fill(workshop, name=" <i>Gale  force ", finish_bonus=False)
    faces = ["tomato", "pea", "pea", "carrot", "any", "winter", STORM]
    rules = Rules(1, None, 4, (3, 2, 2, 2), 5, False, faces=faces)
    assert workshop.invention == Invention("<i>Gale force", rules)
    press(workshop, "Start over")
    assert workshop.invention.rules == FIRST_GAME
    press(workshop, "Undo")
    assert workshop.invention == Invention("<i>Gale force", rules)
    assert "<i>Gale force" in predict(workshop)
    assert "<i>Gale" not in workshop.view["html"]


def test_a_die_that_cannot_end_says_so_and_goes_no_further(workshop):
    for face in ("Star", "Winter snowflake", "Pea"):
        press(workshop, f"Take off: {face}")
    assert "could go on for ever" in Page(workshop).text
    assert (
        not {"Is it fair?", "Predict", "Find out", "Play", "Print"} & Page(workshop).buttons.keys()
    )
    for face in ("Tomato", "Carrot", "Corn"):
        press(workshop, f"Take off: {face}")
    assert ("Tap some faces" in Page(workshop).text, workshop.invention) == (True, None)
    for _face in range(21):
        start(workshop, "Star")
    assert "at most 20 faces" in notice(workshop)
    assert workshop.invention.rules.faces == ("any",) * 20


def test_a_face_of_ones_own(workshop):
    press(workshop, "Make your own face")
    press(workshop, "Winter pieces: fewer")
    for name, problem in (
        (" ", "Give your face a name"),
        ("Storm", "already a face"),
        ("star", "already a face"),
        ("pass", "another"),
    ):
        fill(workshop, face_name=name)
        workshop.tap("make_face")
        assert problem in notice(workshop)
    fill(workshop, face_name="Goat ")
    workshop.tap("make_face")
    start(workshop, "Goat")
    assert workshop.invention.rules.faces[6:] == (Face("Goat", 1, -1),) * 2


def test_the_answer_waits_for_a_prediction_which_then_stands(workshop):
    start(workshop, "Storm")
    press(workshop, "Find out")
    assert "%" not in Page(workshop).text
    press(workshop, "Certain")
    chance = win_chance("together", workshop.invention.rules)
    told = f"Chance to beat Winter: {chance:.0%}. You predicted “Certain”. It is “Unlikely”."
    assert told in workshop.view["say"]
    assert "The chance is exact." in Page(workshop).text
    assert workshop.view["html"].count("sk-art-sun") == round(100 * chance)
    press(workshop, "Predict")
    assert "Unlikely" not in Page(workshop).buttons

    press(workshop, "Build")
    fill(workshop, way="alone")
    alone = win_chance("alone", workshop.invention.rules)
    assert f"Chance to beat Winter: {alone:.0%}." in predict(workshop, "Unlikely")
    start(workshop, f"{chance:.0%}")
    assert "You predicted “Certain”" in Page(workshop).text


@pytest.mark.parametrize(
    ("rules", "likelihood", "figure"),
    [
        (Rules(faces=["pea", "winter"]), "impossible", "0%"),
        (Rules(1, winter_pieces=2, faces=[HURRY]), "impossible", "0%"),
        (Rules(winter_pieces=1, faces=["any", *["winter"] * 19]), "unlikely", "< 1%"),
        (Rules(1, per_crop=1, faces=[HURRY]), "certain", "100%"),
        (Rules(per_crop=8, faces=["any"]), "certain", "100%"),
        (
            Rules(1, per_crop=1, winter_pieces=15, faces=["any"] * 19 + ["winter"]),
            "likely",
            "> 99%",
        ),
        (Rules(1, per_crop=1, winter_pieces=4, faces=["any", "winter"]), "even", "50%"),
        (Rules(per_crop=8, winter_pieces=12, faces=[*Rules().die, HURRY]), "unlikely", "about"),
    ],
)
def test_only_what_is_so_is_called_impossible_certain_or_exact(rules, likelihood, figure):
    assert forecast("together", rules).likelihood == likelihood
    text = predict(sk.what_if(rules, invent=True))
    assert f"Chance to beat Winter: {figure}" in text
    assert ("It is fair!" in text) == (likelihood == "even")


def test_the_length_is_that_of_the_game():
    found = forecast("together", Rules(1, per_crop=2, faces=[Face("two", 2), Face("nap")]))
    assert found.turns == pytest.approx(8, abs=0.05)  # four picking turns, each one roll in two
    assert found.usual_turns == (5, 12)


def test_it_is_played_goes_on_after_a_look_at_the_bench_and_is_kept(workshop):
    start(workshop, "Hurry")
    fill(workshop, name="Rush")
    predict(workshop)
    press(workshop, "Play it")
    press(workshop, "Roll")
    screen = workshop.session.screen
    steps = json.loads(screen.dump()["workshop/board/match"]["file"])["steps"]
    press(workshop, "Build")
    fill(workshop, name="Rush hour")
    press(workshop, "Play")
    saved = json.loads(screen.dump()["workshop/board/match"]["file"])
    assert (saved["steps"], saved["title"], len(steps)) == (steps, "Rush hour", 1)

    again = sk.what_if()
    again.session.screen.restore(json.loads(json.dumps(screen.dump())))
    assert again.session.screen.stage() == screen.stage()
    press(workshop, "Find out")
    again.tap("workshop_step", "find")
    assert again.session.screen.stage() == screen.stage()


def test_print_gives_the_games_own_pdf(workshop):
    start(workshop, "Storm")
    fill(workshop, name="Tempête **2**/..")
    sent = []
    workshop.send = lambda message, buffers: sent.append((message, *buffers))
    press(workshop, "Print")
    ((message, pdf),) = sent
    assert "tempete-2.pdf" in message.values()
    text = " ".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())
    assert "Tempête **2**/.." in text
    assert "Storm 2 Winter pieces go on." in text


def test_the_boards_settings_change_the_one_game_that_is_named_solved_and_printed(workshop):
    start(workshop, "Storm")
    fill(workshop, name="Gale")
    built = workshop.invention
    press(workshop, "Play")
    assert not any(name.startswith("Short game") for name in Page(workshop).buttons)
    press(workshop, "Settings")
    fill(workshop, gardens="1", winter_pieces="9", helping=True)
    workshop.tap("settle")
    rules = replace(built.rules, gardens=1, winter_pieces=9)
    assert workshop.invention == Invention("Gale", rules)
    sent = []
    workshop.send = lambda message, buffers: sent.extend(buffers)
    press(workshop, "Print")
    text = " ".join(PdfReader(io.BytesIO(sent[0])).pages[0].extract_text().split())
    assert "9 Winter pieces" in text
    press(workshop, "Predict")
    press(workshop, "Even chance")
    assert f"{win_chance('alone', rules):.0%}" in Page(workshop).text
    press(workshop, "Build")
    press(workshop, "Undo")
    assert workshop.invention == built


def test_no_prediction_is_forgotten(workshop):
    press(workshop, "Gardens: fewer")
    for _try in range(13):
        press(workshop, "Winter pieces: more")
        predict(workshop)
        press(workshop, "Build")
    for _try in range(12):
        press(workshop, "Winter pieces: fewer")
    press(workshop, "Find out")
    assert "Even chance" not in Page(workshop).buttons


def test_building_and_playing_load_no_numpy():
    script = """
import sys
import seasonkit as sk
workshop = sk.what_if(invent=True)
workshop.tap("add_face", "basket"), workshop.tap("workshop_step", "play"), workshop.tap("roll")
assert "numpy" not in sys.modules
workshop.tap("workshop_step", "predict"), workshop.tap("predict", "even")
assert "The chance is exact" in workshop.view["html"]
assert not {"pandas", "matplotlib"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
