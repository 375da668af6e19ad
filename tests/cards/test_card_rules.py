"""Each rule of the card game, on small tables that are set by hand."""

import pytest

from seasonkit.cards import Rules
from seasonkit.cards.deck import build_deck
from seasonkit.cards.game import Game
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Market, Pair
from seasonkit.core.errors import IllegalMove
from seasonkit.produce.ontario import ontario

DECK = build_deck(ontario(), Rules(players=6))


def table(*hands, pile="Peas Beans Beets", pairs=(), **rules):
    """The first player's turn, with these hands."""
    game = Game.start(Rules(len(hands), **rules), DECK)
    hands = tuple(tuple(hand.split()) for hand in hands)
    return game._replace(hands=hands, pile=tuple(pile.split()), pairs=tuple(pairs))


def play(game, *moves):
    for move in moves:
        game = game.play(move)
    return game


@pytest.mark.parametrize("players", range(2, 7))
def test_everyone_is_dealt_five(players):
    game = Game.start(Rules(players), DECK)
    assert [len(hand) for hand in game.hands] == [5] * players
    assert (len(game.pile), game.player) == (len(DECK) - 5 * players, 0)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("players", value) for value in (1, 7, 2.5, "3", None, True)),
        ("market_month", "no"),
        ("fresh_from_field", None),
    ],
)
def test_impossible_rules_are_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        Rules(**{name: value})


def test_a_deal_must_leave_a_card_to_draw():
    with pytest.raises(ValueError, match="over 10 cards"):
        Game.start(Rules(), DECK[:10])


def test_the_asked_player_chooses_which_card_to_give():
    game = table("Fall", "Apples Corn Plums").play(Ask(1, "fruit"))
    assert (game.mover, game.moves) == (1, [Give("Apples"), Give("Plums")])
    game = game.play(Give("Plums"))
    assert game.hands == (("Fall", "Plums"), ("Apples", "Corn"))
    assert (game.mover, len(game.pile)) == (0, 3)


def test_a_failed_ask_draws_even_with_empty_hands():
    game = table("", "").play(Ask(1, "season"))
    assert (game.hands, game.pile) == ((("Peas",), ()), ("Beans", "Beets"))


def test_a_wrong_pair_may_be_laid_and_laying_ends_the_turn():
    game = play(table("Winter Corn", ""), Ask(1, "fruit"), Lay("Winter", "Corn"))
    assert (game.pairs, game.player) == ((Pair(0, "Winter", "Corn"),), 1)
    assert game.hands[0] == ("Peas",)


WRONG, RIGHT = Pair(1, "Winter", "Corn"), Pair(1, "Fall", "Corn")


@pytest.mark.parametrize("correction", ["Spring", "Summer"], ids=["wrong", "right"])
def test_calling_out_a_right_pair_costs_the_card_and_the_turn(correction):
    game = table(correction, "", pairs=[RIGHT]).play(CallOut(0, "Corn", correction))
    assert game.hands == ((), (correction,))
    assert (game.pairs, game.player) == ((RIGHT._replace(proven=True),), 1)
    assert game.log[-1].verdict.correction_right == (correction == "Summer")


@pytest.mark.parametrize(
    ("keep", "card", "replaced"), [("Corn", "Summer", "Winter"), ("Winter", "Apples", "Corn")]
)
def test_a_right_correction_takes_the_pair_and_plays_on(keep, card, replaced):
    game = table(card, "", pairs=[WRONG]).play(CallOut(0, keep, card))
    assert game.hands == ((replaced,), ())
    assert game.pairs == (Pair(0, keep, card, proven=True),)
    assert (game.player, game.phase) == (0, "ask")


def test_a_wrong_correction_of_a_wrong_pair_sends_all_cards_home():
    game = table("Spring", "", pairs=[WRONG]).play(CallOut(0, "Corn", "Spring"))
    assert game.hands == (("Spring",), ("Winter", "Corn"))
    assert (game.pairs, game.player) == ((), 1)


def test_a_call_out_shows_only_its_three_cards():
    game = table("Plums Apples", "", pairs=[WRONG, RIGHT]).play(CallOut(0, "Corn", "Plums"))
    assert set(game.shown) == {"Winter", "Corn", "Plums"}


ASKED = Ask(1, "fruit"), Give("Plums")


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([Ask(0, "fruit")], "Ask one of the players"),
        ([Ask(2, "fruit")], "Ask one of the players"),
        ([Ask(1.0, "fruit")], "Ask one of the players"),
        ([Ask(1, "nut")], "types"),
        ([Lay("Summer", "Apples")], "ask for a card, first"),
        ([Keep()], "ask for a card, first"),
        (["pass"], "ask for a card, first"),
        ([Market(7)], "ask for a card, first"),
        ([ASKED[0], Keep()], "must give"),
        ([ASKED[0], Give("Carrots")], "asked for a fruit"),
        ([ASKED[0], Give("Apples")], "no 'Apples' card"),
        ([*ASKED, Ask(1, "fruit")], "asked already"),
        ([*ASKED, CallOut(0, "Corn", "Summer")], "asked already"),
        ([*ASKED, Lay("Summer", "Spring")], "Two season cards"),
        ([*ASKED, Lay("Apples", "Apples")], "no 'Apples' card"),
        ([CallOut(-1, "Corn", "Summer")], "no pair -1"),
        ([CallOut(1, "Fall", "Apples")], "another player's"),
        ([CallOut(2, "Fall", "Apples")], "cannot be called again"),
        ([CallOut(0, "Peas", "Summer")], "Keep Winter or Corn"),
        ([CallOut(0, "Corn", "Carrots")], "no 'Carrots' card"),
        ([CallOut(0, "Winter", "Summer")], "Two season cards"),
        ([CallOut(0, "Corn", "Summer"), CallOut(2, "Pears", "Apples")], "one call-out a turn"),
    ],
)
def test_an_illegal_move_says_why(moves, why):
    pairs = WRONG, Pair(0, "Fall", "Grapes"), Pair(1, "Fall", "Pumpkin", proven=True)
    game = table(
        "Summer Spring Apples", "Plums Carrots", pairs=[*pairs, Pair(1, "Spring", "Pears")]
    )
    game = play(game, *moves[:-1])
    with pytest.raises(IllegalMove, match=why):
        game.play(moves[-1])


def test_whoever_draws_the_last_card_finishes_their_turn():
    game = table("Summer", "", pile="Peas").play(Ask(1, "fruit"))
    assert not game.over
    game = game.play(Lay("Summer", "Peas"))
    assert (game.over, game.winners, game.moves) == (True, [0], [])
    with pytest.raises(IllegalMove, match="over"):
        game.play(Ask(0, "fruit"))


def test_wrong_pairs_cost_nothing_and_a_tie_is_shared():
    pairs = Pair(0, "Fall", "Grapes"), RIGHT, WRONG, Pair(2, "Spring", "Pumpkin")
    game = play(table("", "", "", pile="Peas", pairs=pairs), Ask(1, "fruit"), Keep())
    assert (game.scores, game.winners) == ([1, 1, 0], [0, 1])


def pass_the_apples(game, turns):
    for _ in range(turns):
        holder = (game.player - 1) % game.rules.players
        game = play(game, Ask(holder, "fruit"), Give("Apples"), Keep())
    return game


@pytest.mark.parametrize("players", [2, 3, 6])
def test_after_three_rounds_with_no_draw_the_next_player_draws(players):
    game = table(*[""] * (players - 1), "Apples")
    for left in (3, 2):
        game = pass_the_apples(game, 3 * players - 1)
        assert len(game.pile) == left
        game = pass_the_apples(game, 1)
        assert (len(game.pile), game.phase) == (left - 1, "start")
    assert game.hands[0] == ("Peas", "Beans")


def test_any_draw_restarts_the_stall_count():
    game = pass_the_apples(table("", "Apples"), 4)
    game = play(game, Ask(1, "season"), Keep(), Ask(0, "vegetable"), Give("Peas"), Keep())
    assert len(pass_the_apples(game, 4).pile) == 2
    assert len(pass_the_apples(game, 5).pile) == 1


def test_a_stall_that_takes_the_last_card_still_gives_that_turn():
    game = pass_the_apples(table("", "Apples", pile="Peas"), 6)
    assert not game.over
    assert play(game, Ask(1, "season"), Keep()).over


@pytest.mark.parametrize(
    ("first", "month", "right"), [("Plums", 8, True), ("Plums", 1, False), ("Summer", 1, True)]
)
def test_the_market_month_judges_two_produce_cards_only(first, month, right):
    game = table(f"{first} Corn", "", market_month=True)
    game = play(game, Market(month), Ask(1, "fruit"), Lay(first, "Corn"))
    assert (game.scores[0], game.phase) == (right, "market")


def test_a_market_turn_begins_with_a_real_month():
    game = table("", "", market_month=True)
    for move, why in (Ask(1, "fruit"), "must be drawn"), (Market(13), "1 to 12"):
        with pytest.raises(IllegalMove, match=why):
            game.play(move)


@pytest.mark.parametrize(("laid_in", "now", "right"), [(8, 1, True), (1, 8, False)])
def test_a_call_out_is_judged_in_the_month_that_the_pair_was_laid(laid_in, now, right):
    game = table("Plums", "", pairs=[WRONG._replace(month=laid_in)], market_month=True)
    game = play(game, Market(now), CallOut(0, "Corn", "Plums"))
    assert game.pairs == ((Pair(0, "Corn", "Plums", laid_in, True),) if right else ())
