"""Games played one at a time: how a student's own strategy is run."""

import random
from collections.abc import Iterator
from operator import sub

from seasonkit.core import seeds
from seasonkit.core.progress import Tick
from seasonkit.core.student_output import first_lines_only, name_of, own_randomness
from seasonkit.harvest import house_rule
from seasonkit.harvest.game import Game
from seasonkit.harvest.odds import dice
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact.best_play import Player, RuledBest, next_pick
from seasonkit.harvest.odds.simulation.function_race import QuickRace
from seasonkit.harvest.odds.simulation.ruled_race import RuledRace
from seasonkit.harvest.position import Garden, Position
from seasonkit.harvest.rules import Rules, overrides_the_engine

Gardens = tuple[Garden, ...]


def play(strategy: Player, rules: Rules, seed: int, tick: Tick, results: Array) -> None:
    """Fill three rows with each game's vegetables picked, vegetables planted and turns."""
    full, games = (rules.full_garden,) * rules.gardens, results.shape[1]
    race = _quickest(strategy, rules).run
    planting, harvest = (
        dice.rolls_by_game(seeds.key(seed, use), games, len(rules.die))
        for use in ("planting", "harvest")
    )
    whims, luck = seeds.key(seed, "whims"), seeds.key(seed, "draws")
    with own_randomness(dice.stream(whims, 0)), first_lines_only(name_of(strategy)):
        for game in range(games):
            random.seed(dice.stream(whims, game))
            sown, planting_turns, draws = full, 0, dice.draws(luck, game)
            if rules.planting:
                holes, planting_turns = race(full, next(planting), draws, planting=True)
                sown = tuple(tuple(map(sub, rules.full_garden, garden)) for garden in holes)
            left, turns = race(sown, next(harvest), draws, planting=False)
            planted = sum(map(sum, sown))
            results[:, game] = planted - sum(map(sum, left)), planted, planting_turns + turns
            tick(1)


def _quickest(strategy: Player, rules: Rules) -> "QuickRace | RuledRace | ReadableRace":
    # Under a house rule, best play depends on the whole turn, which only a `Game` holds.
    if isinstance(strategy, RuledBest) or overrides_the_engine(rules):
        return ReadableRace(strategy, rules)
    return (QuickRace if rules.after_turn is None else RuledRace)(strategy, rules)


class ReadableRace:
    """On the engine that the board uses, so it takes any rules at all."""

    def __init__(self, strategy: Player, rules: Rules) -> None:
        self.strategy, self.rules = strategy, rules

    def run(
        self, gardens: Gardens, rolls: Iterator[int], draws: Iterator[float], *, planting: bool
    ) -> tuple[Gardens, int]:
        """Play the planting or the harvest. Gives the gardens at its end, and its turns."""
        die, position = self.rules.die, Position(gardens, rules=self.rules, planting=planting)
        turns = 0
        while not position.over:
            if (side := next(rolls)) < len(die):  # or else the die is cocked
                game = Game(position, gardens, turns=turns).play(die[side])
                while game.roll:
                    game = game.play(next_pick(self.strategy, game))
                if game.chances:
                    game = game.play(house_rule.drawn(game.chances, next(draws)))
                position = game.last_turn.after if planting and game.last_turn else game.position
                turns = game.turns
        return position.gardens, turns
