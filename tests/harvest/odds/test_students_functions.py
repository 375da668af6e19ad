"""A student's function in either game: what it is shown, and what she is shown of it."""

import random
import subprocess
import sys

import pytest

from seasonkit import cards, harvest
from seasonkit.cards.deck import build_deck
from seasonkit.cards.odds import play_out
from seasonkit.produce.sources import as_calendar


def careful(view, moves):
    for move in moves:
        if isinstance(move, cards.Lay) and cards.is_right(
            move.first, move.second, month=view.month
        ):
            return move
    return moves[-1]


def last(seen, moves):
    return moves[-1]


def whimsical(view, moves):
    return random.choice(moves)


def test_a_card_player_can_be_a_function():
    games = cards.simulate([careful, "guesser"], cards.Rules(market_month=True), games=20, seed=1)
    players = games.groupby("player")
    assert players.wrong_pairs.sum()["careful"] == 0
    assert players.win_share.mean()["careful"] > 0.8
    assert games[games.player == "careful"].seat.tolist() == [1, 2] * 10


def test_functions_repeat_under_a_seed_and_namesakes_are_kept_apart():
    players = [whimsical, lambda v, m: m[0], lambda v, m: m[-1], whimsical]
    before, games = random.getstate(), cards.simulate(players, games=2, seed=1)
    assert random.getstate() == before
    random.random()
    assert games.equals(cards.simulate(players, games=2, seed=1))
    assert games.player[:4].tolist() == ["whimsical", "<lambda>", "<lambda> (2)", "whimsical"]
    assert set(cards.simulate(last, cards.Rules(3), games=1).seat) == {1, 2, 3}


def test_a_card_player_is_shown_no_card_but_its_own_and_those_face_up():
    rules, shown = cards.Rules(3), []
    deck = build_deck(as_calendar(None), rules)

    def spy(view, moves):
        shown.append((view, repr((tuple(view), moves))))
        return moves[len(shown) % len(moves)]

    end = play_out([spy] * 3, rules, deck, random.Random(1))
    game = type(end).start(rules, end.deal)
    for (view, text), step in zip(shown, end.steps, strict=True):
        public = {*game.shown, *(card for pair in game.pairs for card in pair.cards)}
        assert (view.seat, view.hand) == (game.mover, game.hands[game.mover])
        assert {card.name for card in deck if repr(card.name) in text} == {*view.hand, *public}
        assert view.shown.keys() == set(game.shown)
        game = game.play(step)


@pytest.mark.parametrize(
    ("player", "problem"),
    [
        (lambda view, moves: None, "return` missing"),
        (lambda view, moves: view.hand[0], "returned '"),
        (lambda view, moves: moves[0].first, r"AttributeError.*line \d+.*moves\[0\].first"),
        (lambda view, moves: cards.Keep(), "Call out a pair, or ask for a card, first"),
        (lambda view, moves: cards.Ask(0, "fruit"), r"Ask one of the players \[1\]"),
        (lambda view: None, "takes 1 positional argument"),
    ],
)
def test_a_faulty_card_player_is_shown_its_view(player, problem):
    with pytest.raises(cards.StrategyError, match=rf"(?s){problem}.*view.hand = .*one of these"):
        cards.simulate([player, "expert"], games=1, seed=1)


def chatty(seen, moves):
    print("I can pick", len(moves))
    return moves[-1]


@pytest.mark.parametrize(
    "run",
    [
        lambda: harvest.simulate(chatty, games=20),
        lambda: harvest.league(chatty, games=20),
        lambda: harvest.win_chance(chatty, harvest.Rules(1, per_crop=1)),
        lambda: harvest.harvest_chances(chatty, harvest.Rules(1, per_crop=1)),
        lambda: cards.simulate([chatty, "expert"], games=1),
    ],
)
def test_only_the_first_lines_that_a_function_prints_are_shown(run, capsys):
    run()
    print("after")
    *first, note, after = capsys.readouterr().out.splitlines()
    assert [line[:10] for line in first] == ["I can pick"] * 10
    assert note.endswith("more lines that chatty printed.")
    assert after == "after"


def test_hidden_lines_are_counted_and_one_endless_line_is_cut(capsys):
    picks = harvest.simulate(chatty, games=20, seed=1).picked.sum()
    assert f"... and {picks - 10} more lines" in capsys.readouterr().out
    harvest.simulate(chatty, harvest.Rules(1, crops=2, per_crop=5, winter_pieces=99), games=1)
    assert "more" not in capsys.readouterr().out
    harvest.simulate(lambda position, moves: print(moves, end="") or moves[0], games=20)
    assert len(capsys.readouterr().out) < 4100


BROKEN = """from seasonkit import cards, harvest
import random
def helper(moves):
    return random.choice(moves[99:])
def mine(seen, moves):
    return helper(moves)
"""


@pytest.mark.parametrize("call", ["harvest.league(mine)", "cards.simulate([mine, 'expert'])"])
def test_an_error_is_short_and_has_the_students_own_line(call, tmp_path):
    (tmp_path / "mine.py").write_text(BROKEN + call, "utf-8")
    told = subprocess.run([sys.executable, "mine.py"], cwd=tmp_path, capture_output=True).stderr
    assert len(told.splitlines()) < 35
    assert told.count(b"seasonkit/") + told.count(b"seasonkit\\") == 0

    in_a_cell = (
        f"from IPython import InteractiveShell as S; S.instance().run_cell({BROKEN + call!r})"
    )
    told = subprocess.run([sys.executable, "-c", in_a_cell], capture_output=True, text=True).stdout
    assert len(told.splitlines()) < 10
    assert "on line 4, in helper:\n      return random.choice(moves[99:])" in told
