"""Play computer players against each other at the card game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

import pandas as pd

from seasonkit.cards.card import Card
from seasonkit.cards.computer import GUESSER, LEVELS, Computer, automatic_move
from seasonkit.cards.deck import build_deck
from seasonkit.cards.game import Game
from seasonkit.cards.results import COLUMNS, result_rows
from seasonkit.cards.rng import shuffled
from seasonkit.cards.rules import STANDARD, Rules, checked_rules
from seasonkit.errors import whole_number
from seasonkit.odds.progress import progress
from seasonkit.odds.simulate.simulation import MOST_GAMES
from seasonkit.produce import Produce, as_calendar


def simulate(
    players: str | Iterable[str] = ("expert", "beginner"),
    rules: Rules = STANDARD,
    games: int = 500,
    seed: int | None = None,
    *,
    produce: Produce = None,
) -> pd.DataFrame:
    """Play card games between computers. The table has a row for each player of each game.

    players: 2 to 6 of "beginner", "learner" and "expert", who know a third, two thirds and all of
        the cards, and "guesser", who knows nothing and lays any two produce cards. One name alone
        fills all of `rules.players` seats. They take turns going first.
    seed: the same number gives the same games on any computer.
    produce: another calendar, as from `load_produce`.

    Columns: `game` (from 1), `player`, `seat` (1 went first), `right_pairs`, `wrong_pairs`,
    `won` (ties included), `win_share` (1 for a win, 1/2 for a tie of two, and so on) and `turns`.
    """
    levels = _levels(players, checked_rules(rules))
    rules = replace(rules, players=len(levels))
    deck = build_deck(as_calendar(produce), rules)
    rng = Random(None if seed is None else whole_number("seed", seed, 0))
    games, rows = whole_number("games", games, 1, MOST_GAMES), []
    with progress(games) as tick:
        for number in range(games):
            first = number % len(levels)
            seated = levels[first:] + levels[:first]
            rows += result_rows(play_out(seated, rules, deck, rng), number + 1, seated)
            tick(1)
    return pd.DataFrame(rows, columns=COLUMNS)


def play_out(levels: Sequence[str], rules: Rules, deck: Sequence[Card], rng: Random) -> Game:
    computers = [Computer.at_level(level, deck, rng) for level in levels]
    game = Game.start(rules, shuffled(deck, rng))
    while move := automatic_move(game, computers, rng):
        game = game.play(move)
    return game


def _levels(players: str | Iterable[str], rules: Rules) -> list[str]:
    known = (GUESSER, *LEVELS)
    levels = [players] * rules.players if isinstance(players, str) else players
    if not isinstance(levels, Iterable):
        raise ValueError(f'players must be a list like ["expert", "beginner"], not {players!r}.')
    levels = list(levels)
    for level in levels:
        if level not in known:
            raise ValueError(f"There is no player {level!r}. Choose from {', '.join(known)}.")
    if rules.players not in (STANDARD.players, len(levels)):
        raise ValueError(f"players lists {len(levels)}, but the rules are for {rules.players}.")
    return levels
