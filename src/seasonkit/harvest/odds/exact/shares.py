"""Strategies as the exact solver sees them: which pick each face of the die leads to.

Each is given `counts[garden, crop, board]` and answers with `share[garden, crop, board, player,
winter]`: 1 for the pick that it makes, or a fraction if it chooses at random. The last two have
length 1 when they make no difference. Where no pick has a share, the roll is passed.
"""

from typing import NamedTuple

import numpy as np

from seasonkit.harvest.faces import ANY, CROPS, Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.odds.exact.best import Best
from seasonkit.harvest.odds.names import NameOrFunction, by_seat
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import Rules
from seasonkit.harvest.strategies import Strategy, garden_order, steady_choice


class Shares(NamedTuple):
    on_colour: Array  # when that crop's own face is rolled
    on_star: dict[Effect, Array]  # when any crop will do, by what is left of the roll afterwards


def shares(strategy: NameOrFunction, counts: Array, rules: Rules, planting: bool) -> Shares:
    if isinstance(strategy, Best):
        return Shares(*strategy.shares(counts))
    seats = by_seat(strategy, rules)
    if strategy in ("together", "random"):
        seats = seats[:1]  # whose turn it is makes no difference
    each = [_one_players(s, player, counts, rules, planting) for player, s in enumerate(seats)]
    both: Array = np.stack(np.broadcast_arrays(*each), axis=-2)
    return Shares(both[0], dict.fromkeys(idle_turns.picking(rules).rests, both[1]))


def _one_players(
    strategy: NameOrFunction, player: int, counts: Array, rules: Rules, planting: bool
) -> Array:
    """As [colour or star, garden, crop, board, winter]."""
    if callable(strategy):
        return _by_asking(strategy, player, counts, rules, planting)
    if strategy == "random":
        there = (counts > 0)[..., None]
        return np.array([there / np.maximum(there.sum(0), 1), there / there.sum((0, 1))])
    return _first_that_fits(counts, garden_order(strategy, rules, player))[..., None]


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


def _by_asking(
    strategy: Strategy, player: int, counts: Array, rules: Rules, planting: bool
) -> Array:
    both = np.zeros((2, *counts.shape, rules.winter_pieces), np.uint8)
    # A strategy is not told the roll, so one face stands for all that take the same crops.
    rolls = {rules.effects[roll].crop: roll for roll in rules.die if rules.effects[roll].picks}
    for board, gardens in enumerate(counts.transpose(2, 0, 1).tolist()):
        for winter in range(rules.winter_pieces):
            position = Position(gardens, winter, player, rules, planting=planting)
            for wanted, roll in rolls.items():
                move = position.moves(roll) and steady_choice(strategy, position, roll)
                if isinstance(move, tuple):
                    share = both[int(wanted == ANY)]
                    share[move.garden, CROPS.index(move.crop), board, winter] = 1
    return both
