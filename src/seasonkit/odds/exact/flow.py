"""Follow every way that a race can go, carrying chances forward from board to board.

Every pick leaves one vegetable fewer, so boards are taken a layer at a time, fullest first, and
only two layers are ever held. A board is coded as one number, with a digit for each row of each
garden.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from seasonkit.harvest.rules import Rules
from seasonkit.odds.dice import Array
from seasonkit.odds.exact import waiting
from seasonkit.odds.exact.shares import shares
from seasonkit.odds.names import NameOrFunction


class Layer(NamedTuple):
    """Boards with the same number of vegetables left, and the chance of each."""

    boards: Array
    chances: Array


def digits(rules: Rules) -> Array:
    """What one vegetable adds to a board's code, by garden and then by crop."""
    return np.array([(rules.per_crop + 1) ** n for n in range(rules.gardens * rules.crops)])


def full_board(rules: Rules) -> Array:
    return np.array([rules.per_crop * digits(rules).sum()])


def race(
    strategy: NameOrFunction, rules: Rules, starts: dict[int, Layer], planting: bool = False
) -> Iterator[tuple[int, Layer]]:
    """Where the race ends, by vegetables left, given where it starts, by vegetables left."""
    boards, arrivals = np.zeros(0, np.int64), np.zeros((0, waiting.spots(rules)))
    for left in range(max(starts), -1, -1):
        if left in starts:
            boards, arrivals = _join(boards, arrivals, starts[left])
        if left == 0:
            yield left, Layer(boards, arrivals.sum(1))
        elif len(boards):
            ended, boards, arrivals = _pick(strategy, rules, planting, boards, arrivals)
            yield left, ended


def _join(boards: Array, arrivals: Array, start: Layer) -> tuple[Array, Array]:
    """Add boards that start here, with the first player and no pieces."""
    joined, place = np.unique(np.concatenate([boards, start.boards]), return_inverse=True)
    together = np.zeros((len(joined), arrivals.shape[1]))
    together[place[: len(boards)]] = arrivals
    together[place[len(boards) :], 0] += start.chances
    return joined, together


def _pick(
    strategy: NameOrFunction, rules: Rules, planting: bool, boards: Array, arrivals: Array
) -> tuple[Layer, Array, Array]:
    """From one layer: what the season ends there, and the next layer's boards and arrivals."""
    units = digits(rules)
    counts = (boards // units[:, None] % (rules.per_crop + 1)).reshape(
        rules.gardens, rules.crops, -1
    )
    in_garden = counts.sum(1)
    share = shares(strategy, counts, rules, planting)
    share = share.reshape(len(units), *share.shape[2:])

    colours = counts.any(0).sum(0)
    passes = np.rint(colours[:, None] + 1 - share.sum(0).reshape(len(boards), -1))
    helping = waiting.helpers(in_garden == 0, rules)
    rolls = _wait(rules, arrivals, np.vstack([colours, helping, passes.T]).astype(np.uint8))
    rolls = rolls.reshape(len(boards), rules.seats, rules.winter_pieces)
    last_piece = rolls[:, :, -1] * (helping[:, None] >> np.arange(rules.seats) & 1 == 0)

    pick, board = np.nonzero(share.any((2, 3)))
    after, place = np.unique(boards[board] - units[pick], return_inverse=True)
    reached = np.zeros((len(after), *rolls.shape[1:]))
    edges = np.searchsorted(pick, np.arange(len(units) + 1))
    # One pick at a time: then no two boards lead to the same one, and plain += is safe.
    for number in np.flatnonzero(np.diff(edges)):
        these = slice(edges[number], edges[number + 1])
        moved = rolls.take(board[these], 0)
        moved *= share[number].take(board[these], 0)
        if rules.finish_bonus:
            _take_a_piece_off(moved, in_garden[number // rules.crops].take(board[these]) == 1)
        moved += reached.take(place[these], 0)
        reached[place[these]] = moved
    next_player = np.roll(reached, 1, axis=1)
    return Layer(boards, last_piece.sum(1)), after, next_player.reshape(len(after), -1)


def _wait(rules: Rules, arrivals: Array, kinds: Array) -> Array:
    """How often each face is rolled at each spot. Boards of a kind share one matrix."""
    order = np.lexsort(kinds)
    kinds, arrivals = kinds.take(order, 1), arrivals.take(order, 0)
    rolls = np.empty_like(arrivals)
    for run in waiting.runs(kinds, rules):
        colours, helping, *passes = kinds[:, run.start].tolist()
        matrix = waiting.rolls_made(rules, colours, helping, bytes(passes))
        rolls[order[run]] = arrivals[run] @ matrix
    return rolls


def _take_a_piece_off(chances: Array, finishing: Array) -> None:
    if finishing.any():
        before = chances[finishing]
        after = np.zeros_like(before)
        after[..., :-1] = before[..., 1:]
        after[..., 0] += before[..., 0]
        chances[finishing] = after
