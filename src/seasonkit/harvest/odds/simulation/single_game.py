"""One game of a simulation, played again on the readable engine so that it can be looked at."""

import random
from dataclasses import replace
from typing import Any

import numpy as np

from seasonkit.core import seeds
from seasonkit.core.errors import whole_number
from seasonkit.core.progress import progress
from seasonkit.core.seeds import MOST_GAMES
from seasonkit.core.student_output import own_randomness, with_short_errors
from seasonkit.harvest import house_rule
from seasonkit.harvest.game import Game, Step
from seasonkit.harvest.odds import dice
from seasonkit.harvest.odds.exact.best_play import Player, next_pick, player_for
from seasonkit.harvest.odds.names import NameOrFunction, OneOrEach, checked_strategy
from seasonkit.harvest.odds.simulation import batch
from seasonkit.harvest.rules import STANDARD, Rules, rules_with


@with_short_errors
def play(
    strategy: OneOrEach = "together",
    rules: Rules = STANDARD,
    number: int = 0,
    seed: int | None = None,
    **rule_changes: Any,
) -> Game:
    """Play one game, and give the whole `Game`.

    With the strategy, rules and seed of a `simulate`, it is the very game of row `number`:

        games = harvest.simulate(seed=1)
        longest = harvest.play(seed=1, number=games.turns.idxmax())
    """
    rules = rules_with(rules, rule_changes)
    strategy = checked_strategy(strategy, rules)
    player = player_for(strategy, rules)
    number, seed = whole_number("number", number, 0, MOST_GAMES - 1), seeds.checked_seed(seed)
    first_whim = dice.stream(seeds.key(seed, "whims"), 0)
    with own_randomness(first_whim):
        untouched = _numpy_state()
        game = _game(strategy, player, rules, seed, number)
        if not number or _numpy_state() == untouched:
            return game
    # A simulation seeds np.random only once, so a strategy that uses it needs the earlier games.
    with own_randomness(first_whim), progress(number + 1) as tick:
        for earlier in range(number + 1):
            game = _game(strategy, player, rules, seed, earlier)
            tick(1)
    return game


def _game(strategy: NameOrFunction, player: Player, rules: Rules, seed: int, number: int) -> Game:
    random.seed(dice.stream(seeds.key(seed, "whims"), number))
    draws, die = dice.draws(seeds.key(seed, "draws"), number), rules.die
    game = Game.start(rules)
    steps: list[Step] = []
    rulings: list[house_rule.Chances] = []
    for race in ("planting", "harvest"):
        rolls = enumerate(dice.rolls(dice.stream(seeds.key(seed, race), number), len(die)))
        while not game.over and game.position.planting == (race == "planting"):
            count, side = next(rolls)
            if side == len(die):
                continue  # a cocked die
            game = replace(game, steps=(), rulings=()).play(die[side])  # so a long one stays quick
            while game.roll:
                if strategy == "random" and batch.supports(strategy, rules):
                    game = game.play(_at_random(game, seed, race, number, count))
                else:
                    game = game.play(next_pick(player, game))
            if game.chances:
                game = game.play(house_rule.drawn(game.chances, next(draws)))
            steps += game.steps
            rulings += game.rulings
    return replace(game, steps=tuple(steps), rulings=tuple(rulings))


def _at_random(game: Game, seed: int, race: str, number: int, roll: int) -> Step:
    """As batch.py picks: each pick of a turn has a stream, with 16 bits for every roll."""
    use = f"{race} choices {len(game.taken) + 1}" if game.taken else f"{race} choices"
    words, quarter = divmod(roll, 4)
    place = (dice.stream(seeds.key(seed, use), number) + words * dice.STRIDE) % 2**64
    draw = dice.scramble(place) >> 16 * quarter & 0xFFFF
    return game.moves[draw * len(game.moves) >> 16]


def _numpy_state() -> list[Any]:
    return [np.asarray(part).tolist() for part in np.random.get_state()]
