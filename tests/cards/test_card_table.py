"""The card table, played through its buttons."""

import gc
import json
import re
import weakref
from html import unescape
from pathlib import Path
from random import Random

import pytest
from screens import Page, downloaded, fill, notice, press

import seasonkit as sk
from seasonkit.cards.moves import CallOut, Pair
from seasonkit.cards.screens.faces import card_picture
from seasonkit.core import art
from seasonkit.produce.calendar import Calendar, Item

SAMPLES = Path(__file__).parents[1] / "samples"
TOOLS = {"undo", "dialog", "save", "open", "language", "full_screen"}


def game_of(table):
    return match_of(table).game


def match_of(table):
    return table.session.screen.table.match


def scene(table):
    return table.session.screen.sitting.scene


def offered(table):
    if later := table.view["later"]:
        return [json.loads(later[1])]
    return [do for do in Page(table).buttons.values() if do[0] not in TOOLS]


def taps(table, seed=0):
    """Tap anything on offer until the scores show, stopping at each screen."""
    rng = Random(seed)
    while scene(table) != "ending":
        yield
        actions = offered(table)
        eager = [do for do in actions if do[0] == "lay"] or [d for d in actions if d[0] != "keep"]
        table.tap(*rng.choice(eager if eager and rng.random() < 0.8 else actions))
        assert not notice(table)


def finish(table):
    for _ in taps(table):
        pass
    return game_of(table)


def arranged(*hands, pairs=(), **options):
    """A table on which the first player has lifted the curtain, with these hands."""
    table = sk.play_cards(**{"players": len(hands)} | options)
    hands = tuple(tuple(hand.split()) for hand in hands)
    game = game_of(table)._replace(hands=hands, pairs=tuple(pairs), pile=("Peas", "Beans"))
    match_of(table).game = game
    table.tap("lift_curtain")
    return table


def tap_all(table, *names):
    for name in names:
        press(table, name)


def can_undo(table):
    return "Undo" in Page(table).buttons


def strips(table):
    return [has["aria-label"] for _, has in Page(table).tags if has.get("class") == "strip"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"whole_class": True, "market_month": True},
        {"players": 2, "fresh_from_field": True},
        {"players": 3, "computers": 3, "market_month": True},
    ],
    ids=str,
)
def test_every_button_is_legal_and_nothing_hidden_is_in_the_widgets_state(options):
    table = sk.play_cards(seed=1, **options)
    pictures = {name: card_picture(card) for name, card in game_of(table).cards.items()}
    assert not any(f"sk-art-{art.for_produce(name, None)}" in table._css for name in pictures)
    for _ in taps(table):
        game = game_of(table)
        alone = len(match_of(table).settings.people) == 1
        seen = {name for pair in game.pairs for name in pair.cards}
        if scene(table) == "choose" or (alone and scene(table) == "watch"):
            seen |= set(game.hands[0 if alone else game.mover])
        if scene(table) == "verdict":
            seen |= set(game.log[-1].verdict.cards)
        assert table.view["html"].count('class="strip"') == 4 * (scene(table) == "verdict")
        state = " ".join(map(str, table.view.values()))
        for name, picture in pictures.items():
            words = state if "Sweet" in name else state.replace("Sweet Potatoes", "")
            assert (name in words) <= (name in seen) >= (picture in state), name
    assert [key for key in table.get_state() if key[0] != "_" and key != "view"] == [
        key for key in ("layout", "tabbable", "tooltip") if key in table.get_state()
    ]


def test_the_asked_player_gives_behind_the_curtain():
    table = arranged("Fall", "Apples Corn Plums")
    press(table, "Ask Owl for a fruit card")
    assert offered(table) == [["lift_curtain"]]
    press(table, "I am Owl. Show my cards.")
    assert offered(table) == [["give", 0], ["give", 2]]
    tap_all(table, "Give Plums to Fox", "I am Fox. Show my cards.")
    assert "Owl gives you a card: Plums." in table.view["say"]


def test_a_last_card_is_handed_over_without_passing_the_device():
    table = arranged("Fall", "Plums")
    press(table, "Ask Owl for a fruit card")
    assert (scene(table), game_of(table).hands) == ("choose", (("Fall", "Plums"), ()))


def test_a_second_season_card_is_not_offered():
    table = arranged("Fall Winter", "")
    tap_all(table, "Ask Owl for a fruit card", "Fall, season")
    assert offered(table) == [["keep"], ["pick", 0], ["pick", 2]]


@pytest.mark.parametrize(
    ("season", "card", "says", "months"),
    [
        ("Fall", "Spring", "The pair is right! Owl keeps it and gets", ("Sep–Nov", "Mar–May")),
        ("Fall", "Summer", "Both are right", ("Sep–Nov", "Jun–Aug")),
        (
            "Winter",
            "Summer",
            "Fox takes the new pair and the card “Winter”",
            ("Dec–Feb", "Jun–Aug"),
        ),
        ("Winter", "Spring", "Owl and Fox take their cards back", ("Dec–Feb", "Mar–May")),
    ],
)
def test_a_call_out_shows_its_months_and_explains(season, card, says, months):
    table = arranged(card, "", pairs=[Pair(1, season, "Corn")])
    tap_all(table, "Call out a pair", f"Call out {season} and Corn, laid by Owl")
    assert offered(table) == [["stay", 1]]
    tap_all(table, "Keep Corn", f"Correct the pair with {card}")
    assert says in table.view["say"]
    assert strips(table) == [months[0], "Jul–Oct", "Jul–Oct", months[1]]
    assert not can_undo(table)
    press(table, "Next")
    assert (scene(table), strips(table)) == ("curtain", [])


def test_undo_takes_back_a_pair_until_the_next_hand_is_seen():
    table = sk.play_cards(players=2, seed=1)
    next(_ for _ in taps(table) if (game_of(table).phase, scene(table)) == ("lay", "choose"))
    assert not can_undo(table)
    cards = [name for name, do in Page(table).buttons.items() if do[0] == "pick"]
    before, lay = game_of(table), (*cards[-2:], "Lay this pair")
    tap_all(table, *lay, "Undo")
    assert (game_of(table), scene(table)) == (before, "curtain")
    tap_all(table, "I am Fox. Show my cards.", *lay, "I am Owl. Show my cards.")
    assert not can_undo(table)


@pytest.mark.parametrize("players", [1, 2])
def test_undo_never_goes_past_anything_revealed(players):
    table, undone = sk.play_cards(players=players, computers=1, market_month=True, seed=2), set()
    for _ in taps(table):
        log, match = game_of(table).log, match_of(table)
        kept = len(log) if match.undoer is None else match.last_choice
        undone |= {(type(played.move).__name__, played.player < players) for played in log[kept:]}
        assert len(log) - kept <= (scene(table) != "choose")
    assert undone == {("Give", True), ("Lay", True), ("Keep", True)}


def test_the_whole_class_gets_time_to_talk_over_the_computers_pair():
    for whole_class in (True, False):
        table = sk.play_cards(whole_class=whole_class, seed=1)
        next(_ for _ in taps(table) if "Robot lays a pair." in Page(table).text)
        assert (table.view["later"] is None) == whole_class


def test_the_end_shows_every_pair_with_why_and_then_the_whole_list():
    table = sk.play_cards(players=2, seed=4)
    game, reasons, months = finish(table), [], []
    while "Next" in Page(table).buttons:
        press(table, "Next")
        reasons += re.findall(r'class="why">(Right|Wrong)', table.view["html"])
        months += strips(table)
    assert (len(reasons), reasons.count("Right")) == (len(game.pairs), sum(game.scores))
    assert len(months) == 2 * len(game.pairs) + len(game.cards)
    assert "Foodland Ontario" in Page(table).text


def test_results_count_each_finished_game_once():
    table = sk.play_cards(players=["Zoë"], seed=1)
    assert table.results.empty
    game, saved = finish(table), downloaded(table)
    press(table, "Play again")
    assert game_of(table).deal != game.deal
    press(table, "Open", [("game.json", saved)])
    assert table.results.player.tolist() == ["Zoë", "Robot"]
    assert table.results.right_pairs.tolist() == game.scores


def test_a_saved_game_opens_behind_the_curtain_on_another_calendar():
    months = frozenset({1, 2})
    items = tuple(Item(f"<i>Kiwi {n}", "fruit", months, months) for n in range(20))
    first = sk.play_cards(Calendar(items, "Otago", "our club", "south"), players=2, seed=1)
    next(_ for _ in taps(first) if any(isinstance(m, CallOut) for m in game_of(first).steps))
    second = sk.play_cards()
    press(second, "Open", [("game.json", downloaded(first))])
    assert (game_of(second), scene(second)) == (game_of(first), "curtain")
    finish(second)
    press(second, "The list")
    assert "Otago · Source: our club" in Page(second).text
    assert "<i>Kiwi" in Page(second).text


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"\xff\x00", "not a saved Seasonkit game"),
        ((SAMPLES / "harvest-v1.json").read_bytes(), "saved harvest game"),
        ((SAMPLES / "cards-v1.json").read_bytes()[:900], "damaged"),
    ],
    ids=["foreign", "harvest", "cut short"],
)
def test_a_bad_file_is_explained_and_leaves_the_game_alone(data, says):
    table = sk.play_cards()
    before = match_of(table)
    press(table, "Open", [("game.json", data)])
    assert says in notice(table)
    assert match_of(table) is before


def change(table, **fields):
    fill(table, **fields)
    assert not notice(table)


def test_settings_start_a_new_game_and_undo_brings_back_the_old():
    table = sk.play_cards()
    old = game_of(table)
    press(table, "Settings")
    change(table, people="3")
    assert Page(table).fields["computers"] == "0"
    change(table, computers="3", level="expert", name1="<b>Zoë</b>", market_month=True)
    change(table, people="4")
    table.tap("new_game")
    match = match_of(table)
    assert match.settings.computers == ("",) * 4 + ("expert",) * 2
    assert match.game.rules == sk.cards.Rules(6, market_month=True)
    assert "<b>Zoë</b>" in Page(table).text
    press(table, "Undo")
    assert game_of(table) == old


def test_a_small_calendar_offers_only_what_it_can():
    months = frozenset({7})
    kinds = ["fruit"] * 12 + ["unknown"]
    table = sk.play_cards(
        Calendar(tuple(Item(f"Fig {n}", k, months, months) for n, k in enumerate(kinds)))
    )
    before = match_of(table)
    press(table, "Settings")
    assert "fresh_from_field" not in Page(table).fields
    assert "fruit or vegetable: Fig 12" in Page(table).text
    fill(table, people="6")
    table.tap("new_game")
    assert "16 more items" in unescape(notice(table))
    assert match_of(table) is before


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"players": 7}, "players must be"),
        ({"players": []}, "players must be"),
        ({"computers": 0}, "computers must be a whole number from 1 to 5"),
        ({"players": 4, "computers": 3}, "computers must be a whole number from 0 to 2"),
        ({"level": "wizard"}, "level must be"),
        ({"players": 2, "whole_class": True}, "one hand"),
        ({"market_month": "yes"}, "market_month must be"),
    ],
)
def test_impossible_tables_are_refused_by_name(options, says):
    with pytest.raises(ValueError, match=says):
        sk.play_cards(**options)


def test_the_table_switches_to_french_in_the_middle_of_a_game():
    table = arranged("Summer Corn", "")
    press(table, "Français")
    assert {"Demander une carte de fruit à Hibou", "English"} <= set(Page(table).buttons)
    assert "Été" in Page(table).text
    assert "Maïs" in Page(table).text


def test_finished_games_are_not_kept():
    table = sk.play_cards(seed=1)
    finish(table)
    first = weakref.ref(match_of(table))
    press(table, "Play again")
    table.tap(*offered(table)[0])
    gc.collect()
    assert first() is None


def test_no_move_is_taken_with_the_curtain_down():
    table = sk.play_cards(players=2)
    table.tap("ask", 1, "fruit")
    assert ("not your turn" in notice(table), game_of(table).log) == (True, ())


def test_undo_brings_back_each_game_that_a_file_replaced():
    table = sk.play_cards(seed=1)
    press(table, "Ask Robot for a fruit card")
    live = game_of(table)
    for _ in range(2):
        press(table, "Open", [("game.json", (SAMPLES / "cards-v1.json").read_bytes())])
    tap_all(table, "Undo", "Undo")
    assert game_of(table) == live


def test_the_whole_class_does_not_wipe_the_names_and_names_need_no_new_game():
    table = sk.play_cards(players=["Zoë", "Sam"])
    dealt = game_of(table)
    press(table, "Settings")
    assert "type that name first" in Page(table).text
    change(table, whole_class=True, class_name="Room 5")
    change(table, whole_class=False, name1="Ali")
    assert (Page(table).fields["name0"], Page(table).fields["computers"]) == ("Zoë", "0")
    press(table, "Back to the game")
    assert (match_of(table).settings.names, game_of(table)) == (("Zoë", "Ali"), dealt)


def test_a_pair_shows_its_market_month_only_where_that_counts():
    pairs = [Pair(1, "Fall", "Corn", 2), Pair(1, "Apples", "Plums", 3)]
    table = arranged("Peaches", "", pairs=pairs, market_month=True)
    press(table, "Call out a pair")
    assert {
        "Call out Fall and Corn, laid by Owl",
        "Call out Apples and Plums (March), laid by Owl",
    } <= set(Page(table).buttons)
    assert "Feb" not in Page(table).text
    tap_all(table, "Call out Fall and Corn, laid by Owl", "Keep Fall")
    assert "does not count" in Page(table).text and "market month is" not in table.view["say"]
    tap_all(table, "Back", "Keep Corn")  # now the correction would be two produce cards
    assert "The market month is February." in table.view["say"]


def test_the_table_shows_that_fresh_from_the_field_is_on():
    for fresh in (True, False):
        assert ("Fresh from the field" in Page(sk.play_cards(fresh_from_field=fresh)).text) == fresh


def test_laid_pairs_with_no_picture_show_their_names():
    months = frozenset({7})
    odd = Calendar(tuple(Item(f"Zorp{n}", "fruit", months, months) for n in range(20)))
    table = arranged("Fall", "", pairs=[Pair(1, "Zorp1", "Zorp2")], produce=odd)
    assert "Zorp1" in Page(table).text and "Zorp2" in Page(table).text
