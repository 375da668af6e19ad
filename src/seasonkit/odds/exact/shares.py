"""Strategies as the exact solver sees them: how many faces of the die lead to each pick.

Each is given `counts[garden, crop, board]` and answers `shares[garden, crop, board, player,
winter]`. The last two have length 1 when they make no difference. Other faces are passed.
"""

from functools import partial
from itertools import product

import numpy as np

from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import CROPS, Rules
from seasonkit.harvest.strategies import Strategy, StrategyError, choose
from seasonkit.odds.dice import Array
from seasonkit.odds.exact.best import Best
from seasonkit.odds.names import NameOrFunction, name_of


def shares(strategy: NameOrFunction, counts: Array, rules: Rules, planting: bool) -> Array:
    if isinstance(strategy, Best):
        return strategy.shares(counts)
    if callable(strategy):
        return _by_asking(strategy, counts, rules, planting)
    if strategy == "random":
        there = counts > 0
        on_its_colour = there / np.maximum(there.sum(0), 1)
        share: Array = on_its_colour + there / there.sum((0, 1))
        return share[..., None, None]

    gardens = range(rules.gardens)
    orders = [list(gardens)]
    if strategy == "alone":
        orders = [list(gardens[player :: rules.seats]) for player in range(rules.seats)]
    elif strategy == "own_first":
        orders = [
            sorted(gardens, key=lambda garden: (rules.owner(garden) - player) % rules.seats)
            for player in range(rules.seats)
        ]
    return np.stack([_first_that_fits(counts, order) for order in orders], axis=-1)[..., None]


def _first_that_fits(counts: Array, order: list[int]) -> Array:
    share = np.zeros(counts.shape, np.uint8)
    found = np.zeros(counts.shape[1:], bool)  # by crop, in an earlier garden
    for garden in order:
        there = counts[garden] > 0
        share[garden] = there & ~found
        on_star = np.flatnonzero(there.any(0) & ~found.any(0))
        share[garden, counts[garden][:, on_star].argmax(0), on_star] += 1
        found |= there
    return share


def _by_asking(strategy: Strategy, counts: Array, rules: Rules, planting: bool) -> Array:
    share = np.zeros((*counts.shape, rules.seats, rules.winter_pieces), np.uint8)
    for board, gardens in enumerate(counts.transpose(2, 0, 1).tolist()):
        for player, winter in product(range(rules.seats), range(rules.winter_pieces)):
            position = Position(gardens, winter, player, rules, planting=planting)
            for roll in filter(position.moves, rules.die):
                ask = partial(choose, strategy, position, roll)
                move = ask()
                if move != ask():
                    raise StrategyError(
                        f"The strategy {name_of(strategy)} gave two different moves in the same "
                        "position, so it cannot be solved exactly. Use harvest.simulate for it."
                    )
                if isinstance(move, tuple):
                    share[move.garden, CROPS.index(move.crop), board, player, winter] += 1
    return share
