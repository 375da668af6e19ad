"""What the workshop tells an inventor: her game's chance and its length. It needs NumPy alone."""

from typing import Literal, NamedTuple

import numpy as np

from seasonkit.harvest.faces import ANY, CROPS
from seasonkit.harvest.game import Game
from seasonkit.harvest.odds.exact.chances import exact_chance
from seasonkit.harvest.odds.simulation import batch
from seasonkit.harvest.rules import Rules, can_clear, rough_rolls
from seasonkit.harvest.strategies import SIMPLE

GAMES, ROLLS = 100_000, 10_000_000  # it simulates so many games, or fewer if they are long
SEED = 1  # always the same dice, so that a figure moves only because a rule did
SOLVING = 1.0  # counted seconds
FAIR = (47, 53)  # percent, as in the lesson "Design a fair game"
ROUNDING = 1e-12

Likelihood = Literal["impossible", "unlikely", "even", "likely", "certain"]


class Forecast(NamedTuple):
    chance: float
    exact: bool
    likelihood: Likelihood
    games: int  # simulated, for the turns and for a chance that is not exact
    turns: float  # the mean
    usual_turns: tuple[int, int]  # at least 8 games in 10 take from so many to so many


def forecast(way: str, rules: Rules) -> Forecast:
    games = min(GAMES, int(ROLLS / max(rough_rolls(rules), 1)) // 1000 * 1000)
    picked, planted, turns = results = np.zeros((3, games), np.int64)
    batch.play(way, rules, SEED, lambda _games: None, results)
    exact = exact_chance(way, rules, SOLVING)
    chance = float(np.mean((picked == planted) & (planted > 0))) if exact is None else exact
    few, many = np.sort(turns)[[games // 10, -1 - games // 10]].tolist()
    likelihood = _likelihood(chance, exact is not None, way, rules)
    return Forecast(chance, exact is not None, likelihood, games, float(turns.mean()), (few, many))


def _likelihood(chance: float, exact: bool, way: str, rules: Rules) -> Likelihood:
    """A chance that only rounds to 0 or 1 is not impossible or certain, so the die is asked too."""
    cold = {name for name in rules.die if rules.effects[name].winter > 0}
    safely = {face.crop for face in rules.die_effects if face.picks and face.winter <= 0}
    luck_wins = ANY in safely or safely.issuperset(CROPS[: rules.crops])
    if not (can_clear(rules) or rules.planting) or (exact and chance < ROUNDING and not luck_wins):
        return "impossible"
    sure = exact and chance > 1 - ROUNDING and all(_wins_on(face, way, rules) for face in cold)
    if sure or not cold:
        return "certain"
    shown = round(100 * chance)
    return "unlikely" if shown < FAIR[0] else "likely" if shown > FAIR[1] else "even"


def _wins_on(face: str, way: str, rules: Rules) -> bool:
    """Is the game won even if every roll is this face, which puts pieces on?"""
    game = Game.start(rules)
    if not rules.effects[face].picks:
        return False
    while not game.over:
        game = game.play(SIMPLE[way](game.position, game.moves) if game.roll else face)
    return game.won
