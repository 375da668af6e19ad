"""The best that can be done with a given freedom to choose, solved backwards from the last pick.

Think of a board as a *column* for each crop: how many of it each garden has. A *plan* says which
gardens a crop may be picked from next. With any garden allowed, the answer is best play itself;
the coach allows fewer, to keep the boards few.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import chain, pairwise
from operator import iadd

import numpy as np

from seasonkit.harvest.faces import NOTHING, Effect
from seasonkit.harvest.odds.dice import Array
from seasonkit.harvest.odds.exact import idle_turns
from seasonkit.harvest.position import Position
from seasonkit.harvest.rules import Rules

Column = tuple[int, ...]
Plan = Callable[[Column], Sequence[int]]


def columns_of(position: Position) -> list[Column]:
    return list(zip(*position.gardens, strict=True))[: position.rules.crops]


def any_garden(column: Column) -> list[int]:
    return [garden for garden, count in enumerate(column) if count]


def in_order(*orders: Sequence[int]) -> Plan:
    """The plan of finishing the gardens one after another, in any of these orders."""

    def plan(column: Column) -> list[int]:
        if not any(column):
            return []
        return sorted({next(garden for garden in order if column[garden]) for order in orders})

    return plan


class Crop:
    """Every column that a plan can reach from `starts`, numbered, and where each pick leads."""

    def __init__(self, starts: Sequence[Column], plan: Plan) -> None:
        self.columns = list(dict.fromkeys(starts))
        self.number = {column: number for number, column in enumerate(self.columns)}
        picks = []
        for column in self.columns:  # grows as we go
            after = [(*column[:g], column[g] - 1, *column[g + 1 :]) for g in plan(column)]
            for new in after:
                if new not in self.number:
                    self.number[new] = len(self.columns)
                    self.columns.append(new)
            picks.append([self.number[new] for new in after] or [self.number[column]])
        # Rows of one length: a pick is repeated where there are fewer.
        width = max(map(len, picks))
        self.picks = np.array([(row * width)[:width] for row in picks]).T


class Solution:
    """The chance to win from every board that these crops' columns make.

    The star takes the best pick that the plan allows; or, if `simple`, the pick of "together".
    """

    def __init__(
        self, crops: Sequence[Crop], rules: Rules, dtype: type = np.float64, *, simple: bool = False
    ) -> None:
        self.crops, self.rules = crops, rules
        self.shape = [len(crop.columns) for crop in crops]
        counts = [np.array(crop.columns) for crop in crops]
        left = self._combined(np.add, [count.sum(1).astype(np.uint16) for count in counts])
        faces = zip(counts, idle_turns.picking(rules).colours, strict=True)
        colours = self._combined(np.add, [np.uint8(n) * (c.sum(1) > 0) for c, n in faces])
        finished = np.array(
            [
                self._combined(np.logical_and, [count[:, garden] == 0 for count in counts])
                for garden in range(rules.gardens)
            ]
        )
        # Boards are ranked emptiest first, so that whatever a pick leads to is already solved.
        kinds = np.array([idle_turns.helpers(finished, rules), colours, left])
        order = np.lexsort(kinds)
        self.rank: Array = np.empty(len(order), np.int32)
        self.rank[order] = np.arange(len(order))

        leads_to = [rows.take(order, 1) for rows in self._picks(finished.sum(0, np.uint8))]
        on_star = leads_to
        if simple:
            crop = self._most_plentiful(counts).take(order)
            on_star = [np.choose(crop, leads_to)]
        self.values = self._solve(kinds.take(order, 1), leads_to, on_star, dtype)

    def _solve(
        self, kinds: Array, leads_to: list[Array], on_star: list[Array], dtype: type
    ) -> dict[Effect, Array]:
        """Two rows of chances a board: reached by a plain pick, and by one that finishes a garden.

        Each is by the spot of the player who picks. One more row of 0 is for a colour that is gone.
        There is such a table for each thing that can be left of the roll after that pick.
        """
        rules, boards, spots = self.rules, kinds.shape[1], idle_turns.spots(self.rules)
        die = idle_turns.picking(rules)
        values: dict[Effect, Array] = {
            rest: np.zeros((2 * boards + 1, spots), dtype) for rest in die.rests
        }
        pairs = {rest: table[:-1].reshape(boards, 2 * spots) for rest, table in values.items()}
        for pair in pairs.values():
            pair[0] = 1  # the empty board
        picked = np.concatenate([np.arange(spots), idle_turns.next_spot(rules, rules.finishing, 0)])

        @cache
        def matrix(change: int, helping: int, colours: int) -> Array:
            rolls = idle_turns.rolls_made(rules, colours, helping)[:, :-1]
            landing = idle_turns.next_spot(rules, change)[picked]
            return np.ascontiguousarray(np.vstack([rolls, np.zeros(spots)])[landing].T, dtype)

        def best(table: Array, picks: Iterable[Array], layer: slice) -> Array:
            return _greatest(table.take(row[layer], 0) for row in picks)

        for first, last in pairwise(np.flatnonzero(np.diff(kinds[2], append=0)) + 1):
            layer = slice(first, last)  # the boards with the same number of vegetables left
            by_colour = [best(values[NOTHING], rows, layer) for rows in leads_to]
            by_star = {
                rest: reduce(np.maximum, by_colour).copy()
                if rest == NOTHING and on_star is leads_to  # the same picks, so save the work
                else best(table, chain(*on_star), layer)
                for rest, table in values.items()
            }
            for rest in values:
                if rest.picks:
                    by_star[rest.less()].take(picked, 1, out=pairs[rest][layer], mode="clip")
            weighed = [(by_star[rest], faces) for rest, faces in die.stars.items()]
            all_faces = _total([*weighed, *zip(by_colour, die.colours, strict=True)])
            for run in idle_turns.runs(kinds[:2, layer], rules):
                kind = kinds[:2, first + run.start].tolist()
                for rest, pair in pairs.items():
                    if not rest.picks:
                        np.matmul(all_faces[run], matrix(rest.winter, *kind), out=pair[layer][run])
        return values

    def _combined(self, how: np.ufunc, by_crop: list[Array]) -> Array:
        """One value a board, from one a column."""
        combined = by_crop[-1]
        for values in reversed(by_crop[:-1]):
            combined = how.outer(values, combined).ravel()
        return combined

    def _most_plentiful(self, counts: list[Array]) -> Array:
        """On each board, the first garden's most plentiful crop."""
        scores = []
        for crop, count in enumerate(counts):
            garden = (count > 0).argmax(1)
            there = count[np.arange(len(count)), garden]
            # The lowest score has the first garden, then the most there, then the first crop.
            place = np.where(there, garden, self.rules.gardens) * (max(self.rules.rows) + 1) - there
            scores.append(place * len(counts) + crop)
        return self._combined(np.minimum, scores) % len(counts)

    def _picks(self, finished: Array) -> Iterator[Array]:
        """For each crop, the row of `values` that each pick on each board leads to."""
        rows, finished = 2 * self.rank.reshape(self.shape), finished.reshape(self.shape)
        for axis, crop in enumerate(self.crops):
            found: list[Array] = []
            for picks in crop.picks:
                row: Array = rows.take(picks, axis)
                row += finished.take(picks, axis) > finished
                row.swapaxes(0, axis)[crop.number[(0,) * self.rules.gardens]] = 2 * rows.size
                found.append(row.ravel())
            yield np.array(found)

    def covers(self, position: Position) -> bool:
        pairs = zip(self.crops, columns_of(position), strict=True)
        return all(column in crop.number for crop, column in pairs)

    def chance(self, position: Position, rest: Effect | None = None) -> float:
        """Before the roll; or just after a pick, with the `rest` of its roll still to come."""
        if position.winter == self.rules.winter_pieces:
            return 0.0
        board = 0
        for crop, column in zip(self.crops, columns_of(position), strict=True):
            board = board * len(crop.columns) + crop.number[column]
        picker = (position.player - (rest is None)) % self.rules.seats
        spot = picker * self.rules.winter_pieces + position.winter
        return min(float(self.values[rest or NOTHING][2 * self.rank[board], spot]), 1.0)


def _greatest(arrays: Iterable[Array]) -> Array:
    """It is worked out in the first of them."""
    return reduce(lambda most, other: np.maximum(most, other, out=most), arrays)


def _total(weighed: list[tuple[Array, int]]) -> Array:
    """The sum of some arrays, each so many times. They are used up."""
    parts = (part if times == 1 else np.multiply(part, times, out=part) for part, times in weighed)
    return reduce(iadd, parts)
