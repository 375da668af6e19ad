"""Follow every way that a race can go, carrying chances forward from board to board.

Every pick leaves one vegetable fewer, so boards are taken a layer at a time, fullest first, and
only two layers are ever held. A board is coded as one number, with a digit for each row of each
garden.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from seasonkit.harvest.faces import NOTHING, Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.odds.exact.shares import shares
from seasonkit.harvest.odds.names import NameOrFunction
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import Rules

# The chance that a pick has just led to each [board, player, winter], by what is left of its roll.
Arrivals = dict[Effect, Array]


class Layer(NamedTuple):
    """Boards with the same number of vegetables left, and the chance of each."""

    boards: Array
    chances: Array


def digits(rules: Rules) -> tuple[Array, Array]:
    """How many counts each row can have, and what one vegetable there adds to a board's code."""
    sizes = np.array([row + 1 for row in rules.rows] * rules.gardens, np.int64)
    return sizes, sizes.cumprod() // sizes


def board_of(position: Position) -> Array:
    """Its code, as a layer of one."""
    counts = [count for garden in position.gardens for count in garden[: position.rules.crops]]
    return np.array([counts @ digits(position.rules)[1]])


def counts_on(boards: Array, rules: Rules) -> Array:
    """What is left on each board, as [garden, crop, board]."""
    sizes, units = digits(rules)
    counts: Array = boards // units[:, None] % sizes[:, None]
    return counts.reshape(rules.gardens, rules.crops, -1)


def race_from(
    strategy: NameOrFunction, start: Position, rest: Effect | None = None
) -> Iterator[tuple[int, Layer]]:
    """`race` from a position: before its roll, or just after a pick with the `rest` to come."""
    here = {start.left: Layer(board_of(start), np.ones(1))}
    if start.over:
        return iter(here.items())
    picker = start.player - (rest is None)
    return race(
        strategy, start.rules, here, start.planting, (rest or NOTHING, picker, start.winter)
    )


def race(
    strategy: NameOrFunction,
    rules: Rules,
    starts: dict[int, Layer],
    planting: bool = False,
    spot: tuple[Effect, int, int] = (NOTHING, -1, 0),
) -> Iterator[tuple[int, Layer]]:
    """Where the race ends, by vegetables left, given where it starts, by vegetables left.

    spot: what is left of the roll, who has just picked, and the Winter pieces. A new race begins
        as if the last player had.
    """
    boards, nobody = np.zeros(0, np.int64), np.zeros((0, rules.seats, rules.winter_pieces))
    arrivals = dict.fromkeys(idle_turns.picking(rules).rests, nobody)
    for left in range(max(starts), -1, -1):
        if left in starts:
            boards, arrivals = _join(boards, arrivals, starts[left], *spot)
        if left == 0:
            yield left, Layer(boards, np.sum([c.sum((1, 2)) for c in arrivals.values()], 0))
        elif len(boards):
            ended, boards, arrivals = _pick(strategy, rules, planting, boards, arrivals)
            yield left, ended


def _join(
    boards: Array, arrivals: Arrivals, start: Layer, to_come: Effect, picker: int, winter: int
) -> tuple[Array, Arrivals]:
    """Add boards that start here."""
    joined, place = np.unique(np.concatenate([boards, start.boards]), return_inverse=True)
    together = {rest: np.zeros((len(joined), *c.shape[1:])) for rest, c in arrivals.items()}
    for rest, chances in arrivals.items():
        together[rest][place[: len(boards)]] = chances
    together[to_come][place[len(boards) :], picker, winter] += start.chances
    return joined, together


def _pick(
    strategy: NameOrFunction, rules: Rules, planting: bool, boards: Array, arrivals: Arrivals
) -> tuple[Layer, Array, Arrivals]:
    """From one layer: what the season ends there, and the next layer's boards and arrivals."""
    die, units, counts = idle_turns.picking(rules), digits(rules)[1], counts_on(boards, rules)
    in_garden, faces = counts.sum(1), np.array(die.colours, np.uint8)
    on_colour, on_star = shares(strategy, counts, rules, planting)
    on_colour = on_colour * faces[:, None, None, None]

    colours = faces @ counts.any(0)
    colours_passed = np.rint(colours[:, None, None] - on_colour.sum((0, 1), np.float32))
    star_passed = np.rint(1 - on_star[NOTHING].sum((0, 1), np.float32)) * bool(die.stars)
    passes = (2 * colours_passed + star_passed).reshape(len(boards), -1)
    kinds = np.vstack([colours, idle_turns.helpers(in_garden == 0, rules), passes.T]).astype(
        np.uint8
    )
    ready, ended = _end_turns(arrivals, star_passed)
    rolls = _wait(rules, ready.reshape(len(boards), -1), kinds)
    ended += rolls[:, -1]
    rolls = np.ascontiguousarray(rolls[:, :-1]).reshape(ready.shape)

    by_rolling = {rest: share * die.stars[rest] for rest, share in on_star.items()}
    by_rolling[NOTHING] += on_colour
    used = sum(on_star.values(), on_colour) if len(on_star) > 1 else by_rolling[NOTHING]
    pick, board = np.nonzero(used.any((3, 4)).reshape(len(units), -1))
    after, place = np.unique(boards[board] - units[pick], return_inverse=True)
    reached = {rest: np.zeros((len(after), *rolls.shape[1:])) for rest in die.rests}
    edges = np.searchsorted(pick, np.arange(len(units) + 1))
    # One pick at a time: then no two boards lead to the same one, and plain += is safe.
    for number in np.flatnonzero(np.diff(edges)):
        these, row = slice(edges[number], edges[number + 1]), divmod(number, rules.crops)
        sources, targets = board[these], place[these]
        finishing = in_garden[row[0]].take(sources) == 1
        for rest, chances in reached.items():
            moved = rolls.take(sources, 0)
            moved *= by_rolling[rest][row].take(sources, 0)
            if (earlier := rest.less(-1)) in arrivals:
                moved += arrivals[earlier].take(sources, 0) * on_star[rest][row].take(sources, 0)
            if finishing.any():
                moved[finishing], _never = _change_pieces(moved[finishing], rules.finishing)
            moved += chances.take(targets, 0)
            chances[targets] = moved
    return Layer(boards, ended), after, reached


def _end_turns(arrivals: Arrivals, star_passed: Array) -> tuple[Array, Array]:
    """Of the turns with no picks to come: the chances before the next roll, and of Winter."""
    ready, ended = arrivals[NOTHING], np.zeros(len(star_passed))
    for rest, chances in arrivals.items():
        if rest != NOTHING:
            over = chances * star_passed if rest.picks else chances
            going_on, covered = _change_pieces(over, rest.winter)
            ready, ended = ready + going_on, ended + covered
    return np.roll(ready, 1, axis=1), ended


def _wait(rules: Rules, ready: Array, kinds: Array) -> Array:
    """`waiting.rolls_made`, for each board's own chances. Boards of a kind share one matrix."""
    order = np.lexsort(kinds)
    kinds, ready = kinds.take(order, 1), ready.take(order, 0)
    rolls = np.empty((len(ready), ready.shape[1] + 1))
    for run in idle_turns.runs(kinds, rules):
        colours, helping, *passes = kinds[:, run.start].tolist()
        matrix = idle_turns.rolls_made(rules, colours, helping, bytes(passes))
        rolls[order[run]] = ready[run] @ matrix
    return rolls


def _change_pieces(chances: Array, change: int) -> tuple[Array, Array]:
    """Slide chances along their last axis. Gives those, and each board's that Winter ends."""
    pieces = chances.shape[-1]
    kept = max(pieces - abs(change), 0)
    after = np.zeros_like(chances)
    if change > 0:
        after[..., pieces - kept :] = chances[..., :kept]
        return after, chances[..., kept:].sum((1, 2))
    after[..., :kept] = chances[..., pieces - kept :]
    after[..., 0] += chances[..., : pieces - kept].sum(-1)
    return after, np.zeros(len(chances))
