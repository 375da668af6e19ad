"""Strategies as the exact solver sees them: which pick each face of the die leads to.

Each is given `counts[garden, crop, board]` and answers with `share[garden, crop, board, player,
winter]`: 1 for the pick that it makes, or a fraction if it chooses at random. The last two have
length 1 when they make no difference. Where no pick has a share, the roll is passed.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from seasonkit.core.errors import StrategyError
from seasonkit.core.student_output import name_of
from seasonkit.harvest.faces import ANY, CROPS, Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.position import Move, Pass, Position
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import Strategy, choose, garden_order


class Shares(NamedTuple):
    on_colour: Array  # when that crop's own face is rolled
    on_star: dict[Effect, Array]  # when any crop will do, by what is left of the roll afterwards


def shares(strategy: NameOrFunction, counts: Array, rules: Rules, planting: bool) -> Shares:
    if isinstance(strategy, Best):
        return Shares(*strategy.shares(counts))
    if callable(strategy):
        colour, star = _by_asking(strategy, counts, rules, planting)
    elif strategy == "random":
        there = (counts > 0)[..., None, None]
        colour, star = there / np.maximum(there.sum(0), 1), there / there.sum((0, 1))
    else:
        orders = [garden_order(strategy, rules, player) for player in range(rules.seats)]
        alike = all(order == orders[0] for order in orders)
        by_player = [_first_that_fits(counts, order) for order in orders[: 1 if alike else None]]
        colour, star = np.stack(by_player, axis=-1)[..., None]
    return Shares(colour, dict.fromkeys(idle_turns.picking(rules).rests, star))


def steady_choice(strategy: Strategy, position: Position, roll: str) -> Move | Pass:
    """A function's move, if it gives the same one twice."""
    move = choose(strategy, position, roll)
    if move != choose(strategy, position, roll):
        raise StrategyError(
            f"The strategy {name_of(strategy)} gave two different moves in the same "
            "position, so it cannot be solved exactly. Use harvest.simulate for it."
        )
    return move


def _first_that_fits(counts: Array, order: list[int]) -> Array:
    colour, star = both = np.zeros((2, *counts.shape), np.uint8)
    found = np.zeros(counts.shape[1:], bool)  # by crop, in an earlier garden
    for garden in order:
        there = counts[garden] > 0
        colour[garden] = there & ~found
        boards = np.flatnonzero(there.any(0) & ~found.any(0))
        star[garden, counts[garden][:, boards].argmax(0), boards] = 1
        found |= there
    return both


def _by_asking(strategy: Strategy, counts: Array, rules: Rules, planting: bool) -> Array:
    both = np.zeros((2, *counts.shape, rules.seats, rules.winter_pieces), np.uint8)
    # A strategy is not told the roll, so one face stands for all that take the same crops.
    rolls = {rules.effects[roll].crop: roll for roll in rules.die if rules.effects[roll].picks}
    for board, gardens in enumerate(counts.transpose(2, 0, 1).tolist()):
        for player, winter in product(range(rules.seats), range(rules.winter_pieces)):
            position = Position(gardens, winter, player, rules, planting=planting)
            for wanted, roll in rolls.items():
                move = position.moves(roll) and steady_choice(strategy, position, roll)
                if isinstance(move, tuple):
                    share = both[int(wanted == ANY)]
                    share[move.garden, CROPS.index(move.crop), board, player, winter] = 1
    return both
