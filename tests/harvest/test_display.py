"""Pictures, text forms and the table of a game; and the replay."""

import base64
from collections import Counter
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from screens import Page, fill, press

import seasonkit as sk
from seasonkit import cards, harvest
from seasonkit.core import art
from seasonkit.core.i18n import speaking
from seasonkit.harvest import Face, Game, Position, Rules

SVG = "{http://www.w3.org/2000/svg}"
DIE = ["tomato", "any", "winter", Face("<b>&", 2, 1)]


def rabbit(turn):
    if turn.roll == "winter":
        return turn.after.replace(gardens=[(3, 3, 3, 3)])


def star_thaws(turn):
    if turn.roll == "any":
        return {turn.after.replace(winter=0): 0.5, turn.after.replace(winter=1): 0.5}


def picture(thing):
    (image,) = BeautifulSoup(thing._repr_html_(), "html.parser").contents
    kind, data = image["src"].split(",")
    assert (image.name, kind) == ("img", "data:image/svg+xml;base64")
    return ElementTree.fromstring(base64.b64decode(data)), image["alt"]


def shown(thing, *names):
    """How many of each piece of art are drawn in full colour."""
    svg, _alt = picture(thing)
    paths = {f"#{g.get('id')}": [p.get("d") for p in g.iter(f"{SVG}path")] for g in svg[0]}
    uses = Counter(str(paths[u.get("href")]) for u in svg.iter(f"{SVG}use") if not u.get("opacity"))
    wanted = (ElementTree.fromstring(art.svg(name)).iter(f"{SVG}path") for name in names)
    return [uses[str([path.get("d") for path in some])] for some in wanted]


def a_view():
    views = []
    cards.simulate([lambda view, moves: views.append(view) or moves[-1], "expert"], games=1, seed=2)
    return next(view for view in views if view.pairs)


def test_a_position_shows_what_is_left_and_says_so_in_both_languages():
    position = Position([(1, 0, 2, 0), (0, 1, 0, 0)], winter=4)
    assert shown(position, *harvest.CROPS, "snowflake") == [1, 1, 2, 0, 4]
    assert picture(position)[1] == (
        "Fox’s turn. Fox has 1 tomato and 2 carrots to pick. Owl has 1 pea pod to pick. "
        "Winter pieces: 4 of 6."
    )
    with speaking("fr"):
        assert "Renard a 1 tomate et 2 carottes à cueillir." in picture(position)[1]
    holes = Position([(1, 3, 3, 3)], 2, rules=Rules(1, planting=True), planting=True)
    assert shown(holes, "tomato", "hole", "leaf") == [2, 10, 2]


def test_a_view_shows_its_hand_and_the_table():
    view = a_view()
    assert all(name in picture(view)[1] for name in (*view.hand, *view.pairs[0].cards))
    assert len(list(picture(view)[0].iter(f"{SVG}use"))) == len(view.hand) + 2 * len(view.pairs)
    assert len(repr(view)) < 200


@pytest.mark.parametrize(
    "changes",
    [{}, {"planting": True}, {"faces": DIE, "crops": 1}, {"per_crop": 50, "winter_pieces": 200}],
)
def test_any_game_is_small_in_a_notebook(changes):
    game = harvest.play(seed=1, **changes)
    for thing in (game, game.position, game.rules):
        assert picture(thing)[1] and len(thing._repr_html_()) < 32_000 and len(repr(thing)) < 200


def test_text_forms_can_be_typed_back_in():
    rules = Rules(gardens=1, per_crop=(3, 1, 2, 1), faces=DIE, after_turn=rabbit)
    for thing in (Rules(), rules, Game.start(rules).position, Position([(1, 0, 2, 0)], winter=4)):
        assert eval(repr(thing)) == thing
    assert repr(Game.start(Rules(1), ["winter", "pea"])) == (
        "<Game in play after 1 turn: 0 of 12 picked, winter 1 of 6, roll='pea'>"
    )


def test_the_table_has_a_row_a_turn_as_a_house_rule_left_it():
    steps = ["pea", (0, "pea"), "winter", "any", (0, "corn"), "corn"]
    table = Game.start(Rules(1, after_turn=rabbit), steps).to_frame()
    assert list(table) == ["turn", "player", "roll", "garden", "crop", "left", "winter"]
    assert table.values.tolist() == [
        [1, 0, "pea", 0, "pea", 11, 0],
        [2, 0, "winter", pd.NA, pd.NA, 12, 1],
        [3, 0, "any", 0, "corn", 11, 1],
    ]
    assert Game.start().to_frame().empty
    game = harvest.play(seed=1, gardens=1, planting=True, faces=DIE)
    assert len(game.to_frame()) == game.turns and set(game.to_frame().planting) == {True, False}


def test_the_replay_steps_through_a_game():
    game = Game.start(Rules(2), ["pea", (1, "pea"), "winter"])
    replay = sk.replay(game)
    press(replay, "Back")
    assert (replay.turn, replay.position) == (0, Game.start(Rules(2)).position)
    press(replay, "Next")
    assert "Turn 1 of 2. Fox rolled: Pea. Fox picked a pea pod." in Page(replay).text
    fill(replay, turn="2")
    assert replay.position == game.position and "1 Winter piece goes on." in Page(replay).text
    replay.turn = 1
    assert Page(replay).fields["turn"] == "1"
    with pytest.raises(TypeError, match=r"harvest\.play"):
        sk.replay(game.to_frame())


@pytest.mark.parametrize("rule", [None, star_thaws])
@pytest.mark.parametrize("way", ["together", "alone"])
def test_its_chances_are_close_to_the_exact_ones(rule, way):
    rules = Rules(2, crops=1, per_crop=2, winter_pieces=2, after_turn=rule)
    replay = sk.replay(harvest.play(way, rules, seed=2), helping=way != "alone")
    screen = replay.session.screen
    exact = [harvest.win_chance(way, position) for position in screen._positions]
    assert screen._known == pytest.approx(exact, abs=0.04)


@pytest.mark.parametrize(
    "game",
    [
        Game.start(Rules(1)),
        Game.start(Rules(1, planting=True), ["winter"]),
        Game.start(Rules(1, planting=True, winter_pieces=1), ["winter"]),
        Game.at(Position([(1, 0, 0, 0)], winter=5)).play("winter"),
    ],
)
def test_a_game_with_little_in_it_is_replayed(game):
    replay = sk.replay(game)
    replay.turn = 9
    assert replay.turn == game.turns and replay.position == game.position
    assert "<img" in replay._repr_mimebundle_()[0]["text/html"]
