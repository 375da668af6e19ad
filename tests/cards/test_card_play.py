"""Whole games: random play, computer players, simulation and saved files."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from seasonkit import cards
from seasonkit.cards import Rules
from seasonkit.cards.card import Card
from seasonkit.cards.computer import LEVELS, Computer, automatic_move
from seasonkit.cards.deck import build_deck
from seasonkit.cards.game import Game
from seasonkit.cards.match.match import Match
from seasonkit.cards.moves import Ask, CallOut, Give, Keep, Lay, Market
from seasonkit.cards.odds import play_out
from seasonkit.cards.pairs import matches
from seasonkit.cards.rng import shuffled
from seasonkit.cards.view import view_of
from seasonkit.core.errors import IllegalMove
from seasonkit.core.json_files import SaveError
from seasonkit.produce.ontario import ontario

SAMPLE = (Path(__file__).parents[1] / "samples" / "cards-v1.json").read_bytes()


def new_game(seed):
    rng = Random(seed)
    rules = Rules(2 + seed % 5, market_month=seed % 2, fresh_from_field=seed % 3 == 0)
    return Game.start(rules, shuffled(build_deck(ontario(), rules), rng)), rng


@st.composite
def whole_games(draw):
    """Every position of one game at any table, with moves chosen at random."""
    rules = Rules(draw(st.integers(2, 6)), draw(st.booleans()), draw(st.booleans()))
    rng = Random(draw(st.integers(0, 2**32)))
    games = [Game.start(rules, shuffled(build_deck(ontario(), rules), rng))]
    while not games[-1].over:
        assert len(games) < 5000, "the game did not end"
        games.append(games[-1].play(rng.choice(games[-1].moves)))
    return games


def any_game(examples):
    slow = [HealthCheck.too_slow]
    return lambda test: settings(max_examples=examples, suppress_health_check=slow)(
        given(whole_games())(test)
    )


@any_game(30)
def test_random_play_keeps_every_card_ends_and_replays(games):
    for game in games:
        laid = [name for pair in game.pairs for name in pair.cards]
        everywhere = Counter([*sum(game.hands, ()), *game.pile, *laid])
        assert everywhere == Counter(card.name for card in game.deal)
        assert all(game.is_right(pair) for pair in game.pairs if pair.proven)
    assert Game.start(game.rules, game.deal, game.steps) == game


@any_game(5)
def test_exactly_the_listed_moves_are_legal(games):
    for game in games[::7]:
        names = {*game.hands[game.mover], *game.pile[:1]}
        tries = {Keep(), *map(Market, range(14)), *map(Give, names)}
        tries |= {Ask(p, kind) for p in range(7) for kind in ("season", "fruit", "vegetable")}
        tries |= {Lay(first, second) for first in names for second in names}
        pairs = enumerate(game.pairs)
        tries |= {CallOut(n, keep, card) for n, p in pairs for keep in p.cards for card in names}
        accepted = set()
        for move in tries:
            with suppress(IllegalMove):
                game.play(move)
                accepted.add(move)
        listed = set(game.moves)
        assert accepted == listed | {Lay(m.second, m.first) for m in listed if type(m) is Lay}


@any_game(5)
def test_a_view_is_the_same_whatever_is_hidden(games):
    for game in games:
        secret = iter(reversed([*sum(game.hands[1:], ()), *game.pile]))
        hands = game.hands[0], *(tuple(next(secret) for _ in hand) for hand in game.hands[1:])
        known = {name: Card(name, game.cards[name].kind, frozenset()) for name in game.hands[0]}
        known |= {name: game.cards[name] for name in game.shown}
        other = game._replace(hands=hands, pile=tuple(secret), deal=(), cards=known, log=())
        assert view_of(other, 0) == view_of(game, 0)


def test_what_a_computer_knows_does_not_depend_on_the_deal():
    deal = new_game(0)[0].deal
    one, other = (Computer.at_level("learner", d, Random(1)) for d in (deal, deal[::-1]))
    assert one == other


@pytest.mark.parametrize("level", LEVELS)
def test_computers_never_bluff(level):
    seen = Counter()
    for seed in range(20):
        game, rng = new_game(seed)
        computers = [Computer.at_level(level, game.deal, rng) for _ in game.hands]
        while move := automatic_move(game, computers, rng):
            belief = computers[game.mover].beliefs | {n: game.cards[n] for n in game.shown}
            if isinstance(move, Lay):
                assert matches(belief[move.first], belief[move.second], game.month)
            if isinstance(move, CallOut):
                pair = game.pairs[move.pair]
                assert not game.is_right(pair)
                assert matches(belief[move.keep], belief[move.card], pair.month)
            seen[type(move)] += 1
            game = game.play(move)
    assert seen[Lay] > 100
    assert bool(seen[CallOut]) == (level != "expert")  # experts lay no wrong pair to call out


def test_the_guesser_lays_two_produce_cards_whenever_it_has_them():
    rules = Rules(market_month=True)
    ended = play_out(["guesser"] * 2, rules, build_deck(ontario()), Random(1))
    game = Game.start(rules, ended.deal)
    for move in ended.steps:
        produce = [name for name in game.hands[game.mover] if game.cards[name].kind != "season"]
        if game.phase == "lay":
            assert move == Keep() if len(produce) < 2 else {move.first, move.second} <= {*produce}
        game = game.play(move)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("level", LEVELS)
def test_a_game_takes_45_to_60_turns_at_any_table(players, level):
    turns = cards.simulate(level, Rules(players), games=200, seed=1).turns.mean()
    assert 45 <= turns <= 60


def test_simulate_has_a_row_for_each_player_and_rotates_the_seats():
    table = cards.simulate(["guesser", "learner", "expert"], games=30, seed=2)
    assert set(table.groupby(["player", "seat"]).size()) == {10}
    assert table.groupby("game").win_share.sum().tolist() == pytest.approx([1] * 30)
    assert table.won.equals(table.right_pairs == table.groupby("game").right_pairs.transform("max"))


def test_a_seed_gives_the_games_that_checked_notebooks_have_saved():
    table = cards.simulate(rules=Rules(market_month=True), games=3, seed=1)
    assert (table.right_pairs.tolist(), table.turns.tolist()[::2]) == (
        [15, 4, 6, 14, 12, 7],
        [68, 71, 66],
    )
    assert not table.equals(cards.simulate(rules=Rules(market_month=True), games=3, seed=2))


def shares(*players, **rules):
    return cards.simulate(players, Rules(**rules), 150, seed=3).groupby("player").win_share.mean()


def test_knowing_the_seasons_pays():
    assert shares("expert", "learner").expert > 0.7 < shares("learner", "beginner").learner


def test_the_market_month_stops_the_guesser():
    assert shares("guesser", "beginner").guesser > 0.35
    assert shares("guesser", "beginner", market_month=True).guesser < 0.05


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"players": ["expert", "wizard"]}, "no player 'wizard'"),
        ({"players": ["expert"]}, "players must be"),
        ({"players": 3}, "players must be a list"),
        ({"rules": Rules(4)}, "lists 2, but the rules are for 4"),
        ({"games": 0}, "games must be"),
        ({"seed": "seven"}, "seed must be"),
    ],
)
def test_simulate_refuses_nonsense(arguments, why):
    with pytest.raises(ValueError, match=why):
        cards.simulate(**arguments)


def test_the_version_1_sample_opens_and_saves_unchanged():
    match = Match.from_file(SAMPLE)
    assert {type(move) for move in match.game.steps} == {Market, CallOut, Ask, Give, Lay, Keep}
    assert (match.game.over, match.game.scores, match.settings.names[0]) == (True, [1, 12], "Zoë")
    assert json.loads(match.to_file()) == json.loads(SAMPLE)


def places(value, path=()):
    """The path to every value in a file, with long lists cut short."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("junk", [None, -1, 1.5, True, "", "\ud800", [], {}, [[]]], ids=ascii)
def test_a_damaged_file_gives_only_a_save_error(junk):
    refused = 0
    for *path, last in list(places(json.loads(SAMPLE)))[1:]:
        fields = holder = json.loads(SAMPLE)
        del fields["moves"][8:]
        for key in path:
            holder = holder[key]
        holder[last] = junk
        try:
            match = Match.from_file(json.dumps(fields).encode())
        except SaveError:
            refused += 1
        else:
            if match.automatic:
                match.play_automatic(match.version)
            assert Match.from_file(match.to_file()).id == match.id
    assert refused > 50
