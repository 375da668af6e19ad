"""Play computers and students' functions against each other at the card game."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pandas as pd

from seasonkit.cards.card import Card
from seasonkit.cards.computer import GUESSER, LEVELS, Computer, automatic_move
from seasonkit.cards.deck import build_deck
from seasonkit.cards.game import Game
from seasonkit.cards.rng import shuffled
from seasonkit.cards.rules import STANDARD, Rules, checked_rules
from seasonkit.cards.scores import COLUMNS, result_rows
from seasonkit.cards.student import Player, after_its_move
from seasonkit.core import seeds
from seasonkit.core.errors import whole_number
from seasonkit.core.progress import progress
from seasonkit.core.screen_words import word_to_type
from seasonkit.core.seeds import MOST_GAMES
from seasonkit.core.student_output import (
    first_lines_only,
    name_of,
    own_randomness,
    with_short_errors,
)
from seasonkit.produce.sources import Produce, as_calendar

Entrant = str | Player


@with_short_errors
def simulate(
    players: Entrant | Iterable[Entrant] = ("expert", "beginner"),
    rules: Rules = STANDARD,
    games: int = 500,
    seed: int | None = None,
    *,
    produce: Produce = None,
) -> pd.DataFrame:
    """Play card games. The table has a row for each player of each game.

    players: 2 to 6 of "beginner", "learner" and "expert", who know a third, two thirds and all of
        the cards, and "guesser", who knows nothing and lays any two produce cards. One name alone
        fills all of `rules.players` seats. They take turns going first.
        A player may also be your own `def player(view, moves)`, which returns one of `moves`:
        each is a `CallOut`, `Ask`, `Give`, `Lay` or `Keep`. `view` has only what that seat can
        see, such as `view.hand` and `view.phase`.
    seed: the same number gives the same games on any computer.
    produce: another calendar, as from `load_produce`.

    Columns: `game` (from 1), `player`, `seat` (1 went first), `right_pairs`, `wrong_pairs`,
    `won` (ties included), `win_share` (1 for a win, 1/2 for a tie of two, and so on) and `turns`.
    """
    entrants = _entrants(players, checked_rules(rules))
    rules, labels = replace(rules, players=len(entrants)), _labels(entrants)
    deck = build_deck(as_calendar(produce), rules)
    rng = Random(None if seed is None else whole_number("seed", seed, 0))
    games, rows = whole_number("games", games, 1, MOST_GAMES), []
    with progress(games) as tick, ExitStack() as watching:
        if own := dict.fromkeys(name_of(entrant) for entrant in entrants if callable(entrant)):
            watching.enter_context(own_randomness(seeds.key(seeds.checked_seed(seed), "whims")))
            watching.enter_context(first_lines_only(" and ".join(own)))
        for number in range(games):
            first = number % len(entrants)
            game = play_out(entrants[first:] + entrants[:first], rules, deck, rng)
            rows += result_rows(game, number + 1, labels[first:] + labels[:first])
            tick(1)
    return pd.DataFrame(rows, columns=COLUMNS)


def play_out(seated: Sequence[Entrant], rules: Rules, deck: Sequence[Card], rng: Random) -> Game:
    computers = [Computer.at_level(e, deck, rng) if isinstance(e, str) else None for e in seated]
    game = Game.start(rules, shuffled(deck, rng))
    while not game.over:
        if move := automatic_move(game, computers, rng):
            game = game.play(move)
        elif callable(player := seated[game.mover]):
            game = after_its_move(player, game)
    return game


def _entrants(players: Entrant | Iterable[Entrant], rules: Rules) -> list[Entrant]:
    known = (GUESSER, *LEVELS)
    listed = [players] * rules.players if isinstance(players, str) or callable(players) else players
    if not isinstance(listed, Iterable):
        raise ValueError(f'players must be a list like ["expert", "beginner"], not {players!r}.')
    entrants: list[Entrant] = list(listed)
    for entrant in entrants:
        if not callable(entrant) and entrant not in known:
            raise ValueError(
                f"There is no player {entrant!r}. Choose from {', '.join(known)}, "
                "or name a function of your own, with no brackets after it."
                + word_to_type(entrant, known)
            )
    if rules.players not in (STANDARD.players, len(entrants)):
        raise ValueError(f"players lists {len(entrants)}, but the rules are for {rules.players}.")
    return entrants


def _labels(entrants: list[Entrant]) -> list[str]:
    """Different players with one name must not be counted as one."""
    labels = []
    for entrant in entrants:
        name = name_of(entrant)
        namesakes = [
            e for at, e in enumerate(entrants) if name_of(e) == name and e not in entrants[:at]
        ]
        copy = namesakes.index(entrant) + 1
        labels.append(name if copy == 1 else f"{name} ({copy})")
    return labels
