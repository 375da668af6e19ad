"""Games played one at a time on the readable engine: how a student's own strategy is run."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from operator import sub

import numpy as np

from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import ANY, CROPS, WINTER, Rules
from seasonkit.harvest.strategies import Strategy, choose
from seasonkit.odds import dice
from seasonkit.odds.dice import Array
from seasonkit.odds.progress import Tick


def play(strategy: Strategy, rules: Rules, seed: int, tick: Tick, results: Array) -> None:
    """Fill three rows with each game's vegetables picked, vegetables planted and turns."""
    full = (rules.full_garden,) * rules.gardens
    unplanted, ripe = Position(full, rules=rules, planting=True), Position(full, rules=rules)
    planting, harvest, whims = (dice.key(seed, use) for use in ("planting", "harvest", "whims"))
    with _own_randomness(dice.stream(whims, 0)):
        for game in range(results.shape[1]):
            random.seed(dice.stream(whims, game))
            start, planting_turns = ripe, 0
            if rules.planting:
                holes, planting_turns = _race(strategy, unplanted, dice.stream(planting, game))
                sown = [[*map(sub, rules.full_garden, garden)] for garden in holes.gardens]
                start = Position(sown, rules=rules)
            end, turns = _race(strategy, start, dice.stream(harvest, game))
            results[:, game] = start.left - end.left, start.left, planting_turns + turns
            tick(1)


def _race(strategy: Strategy, position: Position, stream: int) -> tuple[Position, int]:
    """Play to the end of the planting or the harvest. Gives the last position and the turns."""
    die, pieces = position.rules.die, position.rules.winter_pieces
    left = dict(zip(CROPS, map(sum, zip(*position.gardens, strict=True)), strict=True))
    left[ANY] = position.left
    rolls = (die[face] for face in dice.rolls(stream, len(die)) if face < len(die))
    turns = 0
    while left[ANY] and position.winter < pieces:
        roll = next(rolls)
        if roll == WINTER:
            position = position.after_snowflake()
        elif left[roll]:
            move = choose(strategy, position, roll)
            position = position.after(move)
            if isinstance(move, tuple):
                left[move.crop] -= 1
                left[ANY] -= 1
        else:
            continue  # that colour is gone: roll again
        turns += 1
    return position, turns


@contextmanager
def _own_randomness(seed: int) -> Iterator[None]:
    """Let a strategy that uses `random` or `np.random` repeat, and put both back as they were."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
